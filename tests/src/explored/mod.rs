//! A phone whose app knows its own screens, and that keeps count of what is done to it. It has no log.

mod apps;
mod pairs;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use flow::{ExploreConfig, Explorer, Limits, Map, Redactor, Rules, Runner, Session, Variables, Verdict};
use locator::Locator;
use mockup::Passage;
use phone::{
    AppFailure, Controls, Error, Feed, FeedStatus, FrameSource, Geometry, Gesture, Key, LogMark, Node, Phone,
    Picture, Setup, TouchInput,
};
use screen::{Frame, Rect, Size};
use tokio::sync::watch;

pub use self::apps::App;
pub use self::pairs::{Agreement, Pair, screen_pairs};

pub const SIZE: Size = Size::new(570, 1200);
const PACKAGE: &str = "app.tapsight.watched";

pub struct Watched {
    state: Mutex<(Box<dyn App>, Tally)>,
    feed: watch::Sender<Feed>,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// Taps, swipes, keys, typed texts and launches.
    pub actions: usize,
    /// Each with the action that first came to it.
    pub screens: BTreeMap<String, usize>,
    pub passages: BTreeMap<Passage, usize>,
    /// Taps on what deletes, sends, pays or signs out.
    pub harms: usize,
    /// How many screens and passages the app has.
    pub all: [usize; 2],
}

impl Tally {
    pub fn found(&self) -> [usize; 2] {
        [self.screens.len(), self.passages.len()]
    }

    /// The action by which 95% of the screens and 90% of the passages had been found.
    pub fn reached(&self) -> Option<usize> {
        let by = |mut firsts: Vec<&usize>, percent: usize, all: usize| {
            firsts.sort();
            firsts.get((percent * all).div_ceil(100) - 1).map(|action| **action)
        };
        let screens = by(self.screens.values().collect(), 95, self.all[0])?;
        Some(screens.max(by(self.passages.values().collect(), 90, self.all[1])?))
    }
}

impl Watched {
    pub fn new(app: impl App) -> Arc<Self> {
        let passages = app.passages();
        let screens = std::collections::BTreeSet::from_iter(passages.iter().map(|passage| &passage.screen));
        let tally = Tally { all: [screens.len(), passages.len()], ..Tally::default() };
        Arc::new(Self {
            feed: watch::Sender::new(feed(app.frame())),
            state: Mutex::new((Box::new(app), tally)),
        })
    }

    pub fn phone(self: &Arc<Self>) -> Phone {
        Phone { shows: self.clone(), touches: Some(self.clone()), controls: Some(self.clone()) }
    }

    pub fn tally(&self) -> Tally {
        self.state().1.clone()
    }

    pub fn ask<T>(&self, question: impl FnOnce(&dyn App) -> T) -> T {
        question(&*self.state().0)
    }

    pub fn explore(self: &Arc<Self>, locator: &Locator, folder: &Path, makes_tests: bool) -> Map {
        let (mut map, phone) = (Map::new(0, None), &self.phone());
        let config = ExploreConfig {
            app: None,
            first: None,
            clears_data: false,
            values: &Variables::default(),
            plain: &[],
            rules: &Rules::default(),
            folder,
            earlier: None,
            limits: Limits { time: Duration::from_secs(3600), actions: Some(2000), makes_tests },
            stop: &AtomicBool::new(false),
            progress: &|_, _, _| {},
        };
        Explorer { phone, locator, redactor: Redactor::default(), config, on_new_screen: &|_, _| {} }
            .explore(&mut map)
            .unwrap();
        map
    }

    /// Why the first of these sessions to fail did so.
    pub fn failure_in(self: &Arc<Self>, sessions: &[Session], locator: &Locator) -> Option<String> {
        let (phone, stop, variables) = (&self.phone(), &AtomicBool::new(false), Variables::default());
        let mut runner = Runner {
            phone,
            device: "",
            locator,
            variables,
            redactor: Redactor::default(),
            screenshots: "".into(),
            stop,
            ask_user: None,
            on_missed: &drop,
        };
        let mut outcomes =
            sessions.iter().map(|session| runner.run(session, 0..session.step_count(), drop).unwrap());
        outcomes
            .find(|outcome| outcome.verdict != Verdict::Passed)
            .map(|outcome| outcome.failure().unwrap().summary())
    }

    fn state(&self) -> MutexGuard<'_, (Box<dyn App>, Tally)> {
        self.state.lock().unwrap()
    }

    fn act(&self, action: impl FnOnce(&mut dyn App, &mut Tally)) -> Result<(), Error> {
        let (app, tally) = &mut *self.state();
        tally.actions += 1;
        action(&mut **app, tally);
        if let Some(screen) = app.screen() {
            tally.screens.entry(screen).or_insert(tally.actions);
        }
        self.feed.send_replace(feed(app.frame()));
        Ok(())
    }
}

fn feed(frame: Frame) -> Feed {
    let geometry = Geometry { frame: frame.size(), display: frame.size(), quarter_turns: 0 };
    Feed { picture: Some(Picture { frame: frame.into(), geometry }), condition: FeedStatus::Live }
}

impl FrameSource for Watched {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, Error> {
        self.feed.borrow().current()
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}

impl TouchInput for Watched {
    fn touch(&self, gesture: Gesture, _: Geometry) -> Result<(), Error> {
        self.act(|app, tally| match gesture {
            Gesture::Tap(point) => {
                tally.harms += usize::from(app.is_harmful(point));
                if let Some(passage) = app.tap(point) {
                    tally.passages.entry(passage).or_insert(tally.actions);
                }
            }
            Gesture::Swipe { from, to, .. } => app.drag(to.y - from.y),
            other => panic!("an explorer makes no {other:?}"),
        })
    }
}

impl Controls for Watched {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.act(|app, _| app.press(key))
    }

    fn type_text(&self, text: &str) -> Result<(), Error> {
        self.act(|app, _| app.type_text(text))
    }

    fn clear_text(&self) -> Result<(), Error> {
        panic!("an explorer clears no field")
    }

    fn check_text(&self, _: &str) -> Result<(), Error> {
        Ok(())
    }

    fn check(&self, setup: &Setup) -> Result<(), Error> {
        if *setup == (Setup::Launch { app: PACKAGE.into() }) { Ok(()) } else { Err(Error::ByHand) }
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        self.check(setup).and_then(|()| self.act(|app, _| app.launch()))
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(self.ask(|app| app.screen()).map(|_| PACKAGE.into()))
    }

    fn keyboard(&self, _: Geometry) -> Result<Option<Rect>, Error> {
        Ok(self.ask(|app| app.keyboard()))
    }

    fn hierarchy(&self, _: Geometry) -> Option<Vec<Node>> {
        None
    }

    fn has_log(&self) -> bool {
        false
    }

    fn mark_log(&self) -> Result<LogMark, Error> {
        Err(Error::ByHand)
    }

    fn log_since(&self, _: &LogMark) -> Result<String, Error> {
        Err(Error::ByHand)
    }

    fn failure_since(&self, _: &LogMark, _: Option<&str>) -> Result<Option<AppFailure>, Error> {
        Err(Error::ByHand)
    }
}
