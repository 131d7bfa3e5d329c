//! A phone whose app knows its own screens, and that keeps count of what is done to it. It has no log.

mod apps;
mod pairs;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use device::{
    Apps, Error, Feed, FrameSource, Geometry, Gesture, Key, Keys, Phone, Picture, Setup, TouchInput,
};
use explorer::{Ending, ExploreConfig, Explorer, Limits, Map, Rules};
use flow::{Session, Variables};
use mockup::Passage;
use perception::Perception;
use runner::{Clock, Driver, Redactor, Runner, Verdict};
use screen::{Frame, Rect, Size};
use tokio::sync::watch;

pub use self::apps::App;
pub use self::pairs::{Agreement, Pair, screen_pairs};

pub const SIZE: Size = Size::new(570, 1200);
const PACKAGE: &str = "app.tapsight.watched";

pub struct Watched {
    state: Mutex<(Box<dyn App>, Tally)>,
    feed: watch::Sender<Feed>,
    /// The numbers of the touches that fail, and how many have been asked for.
    failing: Mutex<(Range<usize>, usize)>,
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
            failing: Mutex::default(),
        })
    }

    pub fn fail_touches(&self, numbers: Range<usize>) {
        *self.failing.lock().unwrap() = (numbers, 0);
    }

    pub fn phone(self: &Arc<Self>) -> Phone {
        Phone::interactive(self.clone())
    }

    pub fn tally(&self) -> Tally {
        self.state().1.clone()
    }

    pub fn ask<T>(&self, question: impl FnOnce(&dyn App) -> T) -> T {
        question(&*self.state().0)
    }

    pub fn explore(self: &Arc<Self>, perception: &Arc<Perception>, folder: &Path, makes_tests: bool) -> Map {
        explore(self.phone(), perception, folder, makes_tests)
    }

    /// Why the first of these sessions to fail did so.
    pub fn failure_in(
        self: &Arc<Self>,
        sessions: &[Session],
        perception: &Arc<Perception>,
    ) -> Option<String> {
        let (driver, stop) =
            (Driver::new("", self.phone(), perception.clone(), Redactor::default()), AtomicBool::new(false));
        let mut runner = Runner::new(&driver, Variables::default(), "".into(), &stop);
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
    Feed::live(Picture::exact(frame))
}

/// A clock on which a sleep takes no time. It suits only a phone that has answered once its input returns.
#[derive(Default)]
struct FakeClock(Mutex<Duration>);

impl Clock for FakeClock {
    fn now(&self) -> Instant {
        Instant::now() + *self.0.lock().unwrap()
    }

    fn sleep(&self, duration: Duration) {
        *self.0.lock().unwrap() += duration;
    }
}

/// To its end, on a fake clock.
pub fn explore(phone: Phone, perception: &Arc<Perception>, folder: &Path, makes_tests: bool) -> Map {
    let (map, ending) = try_to_explore(phone, perception, folder, makes_tests);
    assert_eq!(ending.unwrap(), Ending::Done);
    map
}

pub fn try_to_explore(
    phone: Phone,
    perception: &Arc<Perception>,
    folder: &Path,
    makes_tests: bool,
) -> (Map, Result<Ending, explorer::Error>) {
    let mut driver = Driver::new("", phone, perception.clone(), Redactor::default());
    driver.clock = Arc::new(FakeClock::default());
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
    let mut map = Map::new(0, None);
    let ending = Explorer { driver: &driver, config, on_new_screen: &|_, _| {} }.explore(&mut map);
    (map, ending)
}

impl FrameSource for Watched {
    fn feed(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    fn still(&self) -> Result<Picture, Error> {
        self.feed.borrow().current()
    }
}

impl TouchInput for Watched {
    fn touch(&self, gesture: Gesture, _: Geometry) -> Result<(), Error> {
        let (failing, asked) = &mut *self.failing.lock().unwrap();
        *asked += 1;
        if failing.contains(asked) {
            return Err(Error::Backend("the touch was refused".into()));
        }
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

impl Keys for Watched {
    fn press(&self, key: Key) -> Result<(), Error> {
        self.act(|app, _| demo::app_key(key).into_iter().for_each(|key| app.press(key)))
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

    fn keyboard(&self, _: Geometry) -> Result<Option<Rect>, Error> {
        Ok(self.ask(|app| app.keyboard()))
    }
}

impl Apps for Watched {
    fn check(&self, setup: &Setup) -> Result<(), Error> {
        if *setup == (Setup::launch(PACKAGE)) { Ok(()) } else { Err(Error::ByHand) }
    }

    fn set_up(&self, setup: &Setup) -> Result<(), Error> {
        self.check(setup).and_then(|()| self.act(|app, _| app.launch()))
    }

    fn app_in_front(&self) -> Result<Option<String>, Error> {
        Ok(self.ask(|app| app.screen()).map(|_| PACKAGE.into()))
    }
}
