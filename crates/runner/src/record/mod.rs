//! Turns what a user does on a phone into steps. Input goes to the phone first, and is described afterwards.

mod hierarchy;
mod retarget;
mod typing;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use device::{Gesture, Key, LogMark, Picture, Setup};
use flow::target::ViewSelector;
use flow::{
    Action, Direction, Editor, Expected, Selector, Session, SetupStep, Share, Text, Touch, Variables,
};
use locator::{Purpose, Scope, describe};
use perception::Screen;
use screen::{Frame, Point, Rect};

use self::hierarchy::Dump;
use self::typing::Typing;
use crate::coarse::CoarseFrame;
use crate::redact::Strictness;
use crate::watcher::{QUIET, Snapshot};
use crate::{Driver, Error, Input, MissReason, MissedDetection, unboxed};

/// Android's limit between the two taps of a double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(300);

/// What can be added for an element without tapping it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Visible,
    Absent,
    Text,
    On,
    Off,
    WaitFor,
    /// Replaces the swipes that led here.
    ScrollTo,
    Read,
    Clear,
}

pub struct Recorder {
    /// Holds the lease while it records.
    pub driver: Driver,
    /// Gets the secrets that are typed, so that the test can run at once.
    pub variables: Variables,
    secret: bool,
    typing: Option<Typing>,
    dump: Dump,
    log: Option<LogMark>,
    last_tap: Option<(Point, Instant, Selector)>,
    /// When the last gesture had reached the phone.
    last_touch: Option<Instant>,
    described: Option<MissedDetection>,
}

impl Recorder {
    pub fn new(driver: Driver) -> Self {
        Self {
            log: driver.mark_log().ok().flatten(),
            driver,
            variables: Variables::default(),
            secret: false,
            typing: None,
            dump: Dump::default(),
            last_tap: None,
            last_touch: None,
            described: None,
        }
    }

    /// The last screen that a target was recorded on, with the elements that the detector missed there.
    pub fn take_missed(&mut self) -> Option<MissedDetection> {
        self.described.take()
    }

    /// An empty test starts with the launch of the app in front. That is done now too, or the replay would start elsewhere.
    pub fn start(&mut self, editor: &mut Editor) -> Result<(), Error> {
        let driver = self.driver.leased("a recording")?;
        self.hide_secrets_of(editor.session());
        if editor.session().step_count() == 0
            && let Some(app) = driver.app_in_front()?
        {
            driver.send(Input::Setup(&Setup::launch(app.clone())))?;
            editor.append(&Action::Setup(SetupStep::launch(Text::literal(&app))), 0)?;
        }
        self.driver = driver;
        self.dump.renew(&self.driver);
        Ok(())
    }

    /// `clicked` is when the user made the gesture, which may be well before its turn came.
    pub fn touch(
        &mut self,
        editor: &mut Editor,
        gesture: Gesture,
        picture: &Picture,
        clicked: Instant,
    ) -> Result<(), Error> {
        self.finish(editor)?;
        let last_tap = self.last_tap.take().filter(|(first, at, _)| {
            gesture == Gesture::Tap(*first) && clicked.duration_since(*at) < DOUBLE_TAP
        });
        let is_early = last_tap.is_none() && self.last_touch.is_some_and(|sent| clicked < sent);
        let picture = &if is_early { self.after_last_response(picture, gesture)? } else { picture.clone() };
        let keyboard = self.driver.keyboard(picture);
        if let (Gesture::Tap(point), Some(keyboard)) = (gesture, keyboard)
            && keyboard.contains(point)
            && let is_unseen =
                device::is_black(&picture.frame.cropped(&Rect::new(0.0, 0.0, keyboard.x1, keyboard.y0)))
            && (self.secret
                || self.dump.focus_is_password(&self.driver).unwrap_or(is_unseen)
                || self.may_be_masked(editor))
        {
            return Err(Error::SecretByTaps);
        }
        self.driver.send(Input::Touch(gesture, picture.geometry))?;
        self.last_touch = Some(Instant::now());
        let size = picture.frame.size();
        let share = |point: Point| -> Share { [point.x / size.width as f32, point.y / size.height as f32] };
        let driver = self.driver.clone();
        // Redacting reads the whole screen, which a swipe of the page has no need of.
        let screen = || driver.perception.screen(driver.redacted_for_targets(&picture.frame, keyboard));
        let mut selector = |point| self.selector(editor, &picture.frame, &screen()?, point, Purpose::Touch);
        let (action, replaced) = match gesture {
            Gesture::Tap(point) => match last_tap {
                Some((.., selector)) => (Action::Touch(Touch::DoubleTap, selector), 1),
                None => {
                    let selector = selector(point)?;
                    self.last_tap = Some((point, clicked, selector.clone()));
                    (Action::Touch(Touch::Tap, selector), 0)
                }
            },
            Gesture::DoubleTap(point) => (Action::Touch(Touch::DoubleTap, selector(point)?), 0),
            Gesture::LongPress(point) => (Action::Touch(Touch::LongPress, selector(point)?), 0),
            Gesture::Drag { from, to } => (Action::Drag { from: selector(from)?, to: selector(to)? }, 0),
            Gesture::Swipe { from, to, duration } => {
                let by = [share(to)[0] - share(from)[0], share(to)[1] - share(from)[1]];
                // A sideways swipe means the row or the slider that it starts on. Any other means the page.
                let is_sideways = (to.x - from.x).abs() > 3.0 * (to.y - from.y).abs();
                let on_element = is_sideways
                    && describe(&screen()?, from, Purpose::Touch)?
                        .look
                        .is_some_and(|look| !look.was_missed());
                let from = if on_element { selector(from)? } else { Selector::place(share(from)) };
                (Action::Swipe { from, by, duration }, 0)
            }
        };
        self.add(editor, &action, replaced)
    }

    /// A queued click was aimed at the screen from before the previous click took effect. Returns the current screen,
    /// or an error if the click's spot has changed.
    fn after_last_response(&self, aimed_at: &Picture, gesture: Gesture) -> Result<Picture, Error> {
        let never = AtomicBool::new(false);
        let now = self.driver.watcher(&never).settle_for(2 * QUIET).or(Err(Error::ScreenChanged))?;
        // The click is in the pixels of the video, which may be smaller than a still.
        let frame = Arc::new(now.picture.frame.resized(aimed_at.frame.size()));
        let side = 0.03 * frame.size().width as f32;
        let is_same = now.picture.geometry.display == aimed_at.geometry.display
            && !CoarseFrame::at(&aimed_at.frame)
                .differs_in(&CoarseFrame::at(&frame), &Rect::around(gesture.start(), side, side));
        is_same.then_some(Picture { frame, geometry: aimed_at.geometry }).ok_or(Error::ScreenChanged)
    }

    pub fn press(&mut self, editor: &mut Editor, key: Key) -> Result<(), Error> {
        let corrects =
            key == Key::Backspace && self.typing.as_ref().is_some_and(|typing| !typing.text.is_empty());
        if !corrects {
            self.finish(editor)?;
        }
        self.driver.send(Input::Press(key))?;
        match self.typing.as_mut() {
            Some(typing) => Ok(_ = typing.text.pop()),
            None => self.add(editor, &Action::Key(key), 0),
        }
    }

    pub fn check(
        &mut self,
        editor: &mut Editor,
        check: Check,
        picture: &Picture,
        at: Point,
    ) -> Result<(), Error> {
        self.finish(editor)?;
        let keyboard = if self.driver.redactor.is_empty() { None } else { self.driver.keyboard(picture) };
        let screen =
            self.driver.perception.screen(self.driver.redacted_for_targets(&picture.frame, keyboard))?;
        let purpose = if matches!(check, Check::Text | Check::Read | Check::Clear) {
            Purpose::Value
        } else {
            Purpose::Check
        };
        let selector = self.selector(editor, &picture.frame, &screen, at, purpose)?;
        let steps = editor.before_cursor();
        let says = || {
            let bounds = describe(&screen, at, purpose)?
                .look
                .map_or(picture.frame.size().rect(), |look| look.bounds());
            Some(screen.read(&bounds)?).filter(|text| !text.is_empty()).ok_or(Error::NoText)
        };
        let (action, replaced) = match check {
            Check::Visible => (Action::AssertVisible(selector), 0),
            Check::Absent => (Action::AssertAbsent(selector, Scope::Anywhere), 0),
            Check::On | Check::Off => (Action::AssertState { selector, on: check == Check::On }, 0),
            Check::WaitFor => (Action::WaitFor(selector), 0),
            Check::Text => (Action::AssertText(selector, Expected::Equals(Text::literal(&says()?))), 0),
            Check::Read => says()
                .map(|_| (Action::Read { selector, into: free_variable(editor.session(), "text") }, 0))?,
            Check::ScrollTo => {
                let scrolled = |step: &flow::Step| match step.action {
                    Action::Swipe { by: [x, y], from: Selector { at: Some(_), .. }, .. } => {
                        Some(Direction::of([-x, -y]))
                    }
                    _ => None,
                };
                let swipes: Vec<_> = steps.iter().rev().map_while(scrolled).collect();
                (
                    Action::scroll_to(selector, swipes.last().copied().unwrap_or(Direction::Down), false),
                    swipes.len(),
                )
            }
            Check::Clear => {
                self.driver.send(Input::Touch(Gesture::Tap(at), picture.geometry))?;
                self.at_rest();
                self.driver.send(Input::ClearText)?;
                (Action::Clear(Some(selector)), 0)
            }
        };
        self.add(editor, &action, replaced)
    }

    /// The screen now and the phone's log since this recorder was made, without secrets.
    pub fn state_of_phone(&mut self, session: &Session) -> (Option<Arc<Frame>>, Option<String>) {
        self.hide_secrets_of(session);
        let log = self.log.as_ref().and_then(|mark| self.driver.log_since(mark));
        let redacted =
            |Snapshot { picture, .. }| self.driver.redacted(&picture.frame, self.driver.keyboard(&picture));
        (self.at_rest().map(redacted), log)
    }

    fn hide_secrets_of(&self, session: &Session) {
        self.driver.redactor.hide_secrets_of(session, &self.variables);
    }

    fn add(&mut self, editor: &mut Editor, action: &Action, replaced: usize) -> Result<(), Error> {
        if !matches!(action, Action::Touch(Touch::Tap, _)) {
            self.last_tap = None;
        }
        // Typing does not change the page, and a new dump would not finish before the next touch.
        if !matches!(action, Action::Type { .. }) {
            self.dump.renew(&self.driver);
        }
        Ok(editor.append(action, replaced)?)
    }

    /// `screen` shows `frame` with secrets blanked.
    fn selector(
        &mut self,
        editor: &mut Editor,
        frame: &Frame,
        screen: &Screen,
        at: Point,
        purpose: Purpose,
    ) -> Result<Selector, Error> {
        let target = describe(screen, at, purpose)?;
        let (nodes, changes) = self.dump.nodes_of(frame).unwrap_or_default();
        let is_current = |area: &Rect| changes.iter().all(|change| change.intersection(area).area() == 0.0);
        let look = target.look.as_ref();
        let view_selector =
            look.filter(|look| is_current(&look.bounds())).and_then(|look| ViewSelector::at(at, nodes, look));
        let view_selector = view_selector.filter(|view_selector| {
            self.driver.redactor.text(view_selector.value(), Strictness::Likely) == view_selector.value()
        });

        let mut spots = unboxed(nodes, screen.elements(), screen.frame());
        spots.retain(|(_, bounds)| is_current(bounds));
        spots.extend(look.filter(|look| look.was_missed()).map(|look| (MissReason::Click, look.bounds())));
        self.described = Some(MissedDetection { frame: screen.frame().clone(), spots });
        Ok(editor.keep(&target, screen.frame(), view_selector)?)
    }
}

/// `stem`, with a number added if the test already has such a variable.
fn free_variable(session: &Session, stem: &str) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}_{number}")));
    let is_taken = |name: &String| {
        [format!("${{{name}}}"), format!("into: {name}")]
            .iter()
            .any(|written| session.source.contains(written))
    };
    names.find(|name| !is_taken(name) && !session.flow.defaults.contains_key(name)).unwrap_or_default()
}
