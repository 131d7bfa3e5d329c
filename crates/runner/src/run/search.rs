//! Looking until a target is there, is gone, or says what it should. Only the search is ever retried.

use std::time::Duration;

use flow::{Selector, Session, Share};
use locator::{Candidate, Locator, Scope, Search, Selector as Target};
use screen::{Point, Rect};

use super::{Run, StepError};
use crate::watcher::{LONG_QUIET, QUIET, Snapshot};

/// How long to wait for the recorded screen when the target is found among different neighbours.
const NEIGHBOUR_WAIT: Duration = Duration::from_millis(1500);
/// A search is made again at least this often, as a change may be too slight to notice.
const RETRY: Duration = Duration::from_secs(1);

const STILL_MOVING: &str = "unsure: the page seems to be still loading, since a part of it keeps moving";

/// What one look at the screen came to.
pub(super) enum Attempt<T> {
    Done(T, Vec<Rect>),
    /// Done, if nothing changes before the time-out.
    DoneIfItLasts(T),
    NotYet(String, Vec<Candidate>),
    /// It is explained only at the time-out, since that needs the whole screen read.
    NotFound(Search),
}

impl<'a> Run<'_, 'a> {
    pub(super) fn target(&self, selector: &Selector, session: &Session) -> Result<Target, StepError> {
        session.resolve(selector, |text| self.fill(text, session))
    }

    /// Tries on each settled screen until `attempt` is done or the time is up.
    pub(super) fn retry<T>(
        &mut self,
        target: &Target,
        timeout: Duration,
        attempt: impl FnMut(&mut Self, &Snapshot, &Locator) -> Result<Attempt<T>, StepError>,
    ) -> Result<(T, Snapshot), StepError> {
        self.retry_after(QUIET, target, timeout, attempt)
    }

    fn retry_after<T>(
        &mut self,
        quiet: Duration,
        target: &Target,
        timeout: Duration,
        mut attempt: impl FnMut(&mut Self, &Snapshot, &Locator) -> Result<Attempt<T>, StepError>,
    ) -> Result<(T, Snapshot), StepError> {
        let deadline = self.watcher.now() + timeout;
        loop {
            let snapshot = self.watcher.settle_for(quiet)?;
            let locator = self.driver.locator(&snapshot, target)?;
            let tried = match device::is_black(&snapshot.picture.frame) {
                true => {
                    Attempt::NotYet("the screen is black, as a secure one is to any capture".into(), vec![])
                }
                false => attempt(self, &snapshot, &locator)?,
            };
            let left = deadline.saturating_duration_since(self.watcher.now());
            let (outcome, marks) = match tried {
                Attempt::Done(value, marks) => (Ok(value), marks),
                _ if !left.is_zero() => {
                    self.watcher.wait_for_change(&snapshot, left.min(RETRY))?;
                    continue;
                }
                Attempt::DoneIfItLasts(value) => (Ok(value), vec![]),
                Attempt::NotYet(message, candidates) => (Err(message), bounds(&candidates)),
                Attempt::NotFound(search) => {
                    let search = locator.explain(target, search);
                    (Err(search.to_string()), bounds(search.candidates()))
                }
            };
            self.show(&snapshot, marks);
            return outcome
                .map(|value| (value, snapshot))
                .map_err(|message| StepError::Missed { message, selector: 0 });
        }
    }

    pub(super) fn await_visible(&mut self, target: &Target, timeout: Duration) -> Result<(), StepError> {
        let attempt = self.retry(target, timeout, |_, _, locator| {
            Ok(match locator.find(target)? {
                search @ (Search::Found { .. } | Search::Ambiguous(_)) => {
                    Attempt::Done((), bounds(search.candidates()))
                }
                search => Attempt::NotFound(search),
            })
        });
        attempt.map(drop)
    }

    pub(super) fn await_absent(
        &mut self,
        target: &Target,
        scope: Scope,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let attempt = self.retry_after(LONG_QUIET, target, timeout, |_, snapshot, locator| {
            match locator.rule_out(target, scope)? {
                Search::Absent(..) => {}
                Search::Ambiguous(all) => {
                    return Ok(Attempt::NotYet(format!("it is on the screen {} times", all.len()), all));
                }
                search => return Ok(Attempt::NotFound(search)),
            }
            for &bounds in &snapshot.motion {
                if !locator.screen.is_content(&bounds)? {
                    let spinner = Candidate { bounds, point: bounds.centre(), score: 0.0 };
                    return Ok(Attempt::NotYet(STILL_MOVING.into(), vec![spinner]));
                }
            }
            Ok(if locator.screen.is_bare() { Attempt::DoneIfItLasts(()) } else { Attempt::Done((), vec![]) })
        });
        attempt.map(drop)
    }

    /// Where to touch `selector`, and the picture in which that is. A field is also found by its label.
    pub(super) fn point(
        &mut self,
        selector: &Selector,
        session: &Session,
        timeout: Duration,
        is_field: bool,
    ) -> Result<(Point, Snapshot), StepError> {
        if let Some(at) = selector.bare_place() {
            let snapshot = self.watcher.settle()?;
            let point = place(at, &snapshot);
            self.show(&snapshot, vec![spot(point, &snapshot)]);
            return Ok((point, snapshot));
        }
        let (target, mut has_waited) = (self.target(selector, session)?, false);
        self.retry(&target, timeout, |run, snapshot, locator| {
            let search = if is_field { locator.find_field(&target)? } else { locator.find(&target)? };
            let Search::Found { candidate, familiar } = search else { return Ok(Attempt::NotFound(search)) };
            // Other neighbours than were recorded may mean that the right page is late. That is waited for once.
            if !familiar
                && !std::mem::replace(&mut has_waited, true)
                && run.watcher.wait_for_change(snapshot, NEIGHBOUR_WAIT)?
            {
                return Ok(Attempt::NotYet("the screen changed as it was found".into(), vec![candidate]));
            }
            // A view is no element that the detector should have boxed.
            run.unboxed = (target.id.is_none() && !locator.screen.is_boxed(&candidate.bounds))
                .then_some(candidate.bounds);
            Ok(match run.watcher.holds_still(snapshot, &candidate.bounds)? {
                true => Attempt::Done(candidate.point, vec![candidate.bounds]),
                false => {
                    Attempt::NotYet("it does not hold still, so it was not touched".into(), vec![candidate])
                }
            })
        })
    }
}

fn bounds(candidates: &[Candidate]) -> Vec<Rect> {
    candidates.iter().map(|candidate| candidate.bounds).collect()
}

pub(super) fn place(at: Share, snapshot: &Snapshot) -> Point {
    Target::point_of(at, snapshot.picture.frame.size())
}

pub(super) fn spot(point: Point, snapshot: &Snapshot) -> Rect {
    let side = 0.03 * snapshot.picture.frame.size().width as f32;
    Rect::around(point, side, side)
}
