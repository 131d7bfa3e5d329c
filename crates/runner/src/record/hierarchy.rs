//! The phone's own hierarchy, which takes seconds to get. It is fetched while the user looks at the screen, and no touch waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use device::Node;
use parking_lot::Mutex;
use screen::{Frame, Rect};

use crate::Driver;
use crate::coarse::CoarseFrame;

/// A screen that moves on by itself, as after a slow load, is dumped again. One that never rests is not.
const MAX_TRIES: usize = 3;

#[derive(Default)]
pub(super) struct Dump {
    latest: Arc<Fetch>,
    /// A phone makes one dump at a time.
    turn: Arc<Mutex<()>>,
}

#[derive(Default)]
struct Fetch {
    is_outdated: AtomicBool,
    result: OnceLock<Option<(Arc<CoarseFrame>, Vec<Node>)>>,
}

impl Dump {
    /// Starts fetching the hierarchy of the screen that follows an input.
    pub(super) fn renew(&mut self, driver: &Driver) {
        std::mem::take(&mut self.latest).is_outdated.store(true, Ordering::Relaxed);
        let fetch = self.latest.clone();
        let turn = self.turn.clone();
        let mut driver = driver.clone();
        // A dump may outlast the recording.
        driver.release();
        std::thread::spawn(move || {
            let _turn = turn.lock();
            let mut watcher = driver.watcher(&fetch.is_outdated);
            let mut tries = 0;
            let dumped = loop {
                tries += 1;
                let Ok(snapshot) = watcher.settled_feed() else { break None };
                let Some((_, nodes)) = driver.hierarchy() else { break None };
                if tries == MAX_TRIES
                    || !watcher.wait_for_change(&snapshot, std::time::Duration::ZERO).unwrap_or_default()
                {
                    break Some((snapshot.coarse, nodes));
                }
            };
            fetch.result.get_or_init(|| dumped);
        });
    }

    /// The nodes if they have arrived, and the areas of `frame` that have changed since.
    pub(super) fn nodes_of(&self, frame: &Frame) -> Option<(&[Node], Vec<Rect>)> {
        let (coarse, nodes) = self.latest.result.get()?.as_ref()?;
        Some((nodes, coarse.changes(&CoarseFrame::at(frame))))
    }

    /// `None` if the phone does not say. Fetches a fresh hierarchy, since a leak is worse than a wait.
    pub(super) fn focus_is_password(&mut self, driver: &Driver) -> Option<bool> {
        std::mem::take(&mut self.latest).is_outdated.store(true, Ordering::Relaxed);
        let _turn = self.turn.lock();
        let dumped = self.latest.result.get_or_init(|| {
            let (picture, nodes) = driver.hierarchy()?;
            Some((Arc::new(CoarseFrame::at(&picture.frame)), nodes))
        });
        let focused = dumped.iter().flat_map(|(_, nodes)| nodes).filter(|node| node.focused);
        focused
            .filter(|node| node.password || node.class.contains("EditText"))
            .map(|node| node.password)
            .max()
    }
}

impl Drop for Dump {
    fn drop(&mut self) {
        self.latest.is_outdated.store(true, Ordering::Relaxed);
    }
}
