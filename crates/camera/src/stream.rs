//! Keeps a camera running. Every shot is taken off it at once, so that none grows stale in a buffer, and
//! only those that are asked for are decoded.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use screen::Frame;

use crate::Error;

const BETWEEN_TRIES: Duration = Duration::from_millis(700);
/// A stream that has given nothing for this long is opened again.
const STALL: Duration = Duration::from_secs(5);

/// A photo that is yet to be decoded.
pub type Shot = Box<dyn FnOnce() -> Result<Frame, Error> + Send>;
/// Waits for the next shot. `None` means that there is none yet.
pub type Shutter = Box<dyn FnMut() -> Result<Option<Shot>, Error>>;

/// Its thread ends when this is dropped.
pub struct Camera(Arc<Shared>);

struct Shared {
    open: Box<dyn Fn() -> Result<Shutter, Error> + Send + Sync>,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    shot: Option<(Instant, Shot)>,
    fault: Option<Error>,
    heard: Instant,
    /// The number of the current reader thread. One that is stuck in a read cannot be ended, only replaced.
    reader: u32,
}

impl Camera {
    /// `open` is called again whenever the camera fails.
    pub fn start(open: impl Fn() -> Result<Shutter, Error> + Send + Sync + 'static) -> Self {
        let state = Mutex::new(State { shot: None, fault: None, heard: Instant::now(), reader: 0 });
        let camera = Self(Arc::new(Shared { open: Box::new(open), state, changed: Condvar::new() }));
        camera.read_as(0);
        camera
    }

    /// The newest photo with the moment at which it arrived, if one comes within `patience`. Each is given once.
    pub fn next(&self, patience: Duration) -> Result<Option<(Instant, Frame)>, Error> {
        let mut state = self.0.state.lock();
        self.0.changed.wait_while_for(&mut state, |state| state.shot.is_none(), patience);
        if let Some((arrived, shot)) = state.shot.take() {
            drop(state);
            return Ok(Some((arrived, shot()?)));
        }
        if state.heard.elapsed() > STALL {
            (state.heard, state.reader) = (Instant::now(), state.reader + 1);
            state.fault.get_or_insert(Error::Silent);
            self.read_as(state.reader);
        }
        state.fault.clone().map_or(Ok(None), Err)
    }

    fn read_as(&self, reader: u32) {
        let shared = Arc::downgrade(&self.0);
        std::thread::spawn(move || read(&shared, reader));
    }
}

fn read(shared: &Weak<Shared>, reader: u32) -> Option<()> {
    let tell = |news: Result<Option<Shot>, Error>| {
        let shared = shared.upgrade()?;
        let mut state = Some(shared.state.lock()).filter(|state| state.reader == reader)?;
        (state.heard, state.fault) = (Instant::now(), news.as_ref().err().cloned());
        state.shot = news.ok().and_then(|shot| Some((state.heard, shot?))).or(state.shot.take());
        shared.changed.notify_all();
        Some(())
    };
    loop {
        let opened = (shared.upgrade()?.open)();
        let fault = match opened {
            Ok(mut shutter) => loop {
                match shutter() {
                    Ok(shot) => tell(Ok(shot))?,
                    Err(fault) => break fault,
                }
            },
            Err(fault) => fault,
        };
        tell(Err(fault))?;
        std::thread::sleep(BETWEEN_TRIES);
    }
}
