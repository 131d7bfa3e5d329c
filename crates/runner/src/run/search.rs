//! Looking until a target is there, is gone, or says what it should. Only the search is ever retried.

use std::time::Duration;

use flow::{DEFAULT_TIMEOUT, Selector, Session, Share};
use locator::{Candidate, Doubt, Locator, Scope, Search, Selector as Target};
use perception::has_emoji;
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
    /// Words that were computed are checked only now.
    pub(super) fn resolve(&self, selector: &Selector, session: &Session) -> Result<Target, StepError> {
        let target = session.resolve(selector, |text, is_pattern| self.fill_as(text, is_pattern, session))?;
        self.runner.check_target(&target).map(|()| target).map_err(StepError::Failed)
    }

    /// For a target that is to be found.
    pub(super) fn target(&mut self, selector: &Selector, session: &Session) -> Result<Target, StepError> {
        let target = self.resolve(selector, session)?;
        target
            .flattened()
            .into_iter()
            .flat_map(|part| [&part.text, &part.contains])
            .flatten()
            .for_each(|text| self.note_emoji(text));
        Ok(target)
    }

    pub(super) fn note_emoji(&mut self, sought: &str) {
        if has_emoji(sought) {
            self.notes.unverified = Some("its emoji is not read, only its words");
        }
    }

    pub(super) fn locator(&self, snapshot: &Snapshot, target: &Target) -> Result<Locator, StepError> {
        Ok(self.driver.locator(&snapshot.picture, target, self.uses_hierarchy)?)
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
            let snapshot = if quiet == QUIET { self.settle()? } else { self.watcher.settle_for(quiet)? };
            let locator = self.locator(&snapshot, target)?;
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
            return outcome.map(|value| (value, snapshot)).map_err(StepError::missed);
        }
    }

    pub(super) fn await_visible(&mut self, target: &Target, timeout: Duration) -> Result<(), StepError> {
        let attempt = self.retry(target, timeout, |run, snapshot, locator| {
            Ok(match locator.find(target)? {
                search @ (Search::Found { .. } | Search::Ambiguous(_)) => {
                    run.note_found(snapshot, &search);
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

    /// Fails as soon as `target` may be there. It does not wait for the screen to rest, since a toast would be gone by then.
    pub(super) fn watch_absent(
        &mut self,
        target: &Target,
        scope: Scope,
        time: Duration,
    ) -> Result<(), StepError> {
        let end = self.watcher.now() + time;
        while self.watcher.now() < end {
            let snapshot = self.watcher.still()?;
            match self.locator(&snapshot, target)?.rule_out(target, scope)? {
                Search::Absent(..) | Search::Unsure(Doubt::Unready(_), _) => {}
                search => {
                    self.show(&snapshot, bounds(search.candidates()));
                    return Err(StepError::missed(if matches!(search, Search::Unsure(..)) {
                        search.to_string()
                    } else {
                        "it appeared".into()
                    }));
                }
            }
            self.watcher
                .wait_for_change(&snapshot, end.saturating_duration_since(self.watcher.now()).min(RETRY))?;
        }
        Ok(())
    }

    /// Whether `target` comes to be visible, or else absent, within `patience`. A doubt is no answer, and is waited out for longer.
    pub(super) fn comes_to(
        &mut self,
        visible: bool,
        target: &Target,
        patience: Duration,
    ) -> Result<bool, StepError> {
        let (deadline, quiet) = (self.watcher.now() + patience, if visible { QUIET } else { LONG_QUIET });
        let answer = self.retry_after(quiet, target, patience + DEFAULT_TIMEOUT, |run, _, locator| {
            let is_late = run.watcher.now() >= deadline;
            let search = if visible && !is_late {
                locator.find(target)?
            } else {
                locator.rule_out(target, Scope::Whole)?
            };
            let holds = match search {
                Search::Found { .. } | Search::Ambiguous(_) => Some(visible),
                Search::Absent(..) => Some(!visible),
                Search::Dimmed(_) => Some(false),
                Search::Unsure(..) => None,
            };
            Ok(match holds {
                Some(holds) if holds || is_late => Attempt::Done(holds, bounds(search.candidates())),
                _ => Attempt::NotFound(search),
            })
        });
        answer.map(|(holds, _)| holds)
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
            let snapshot = self.settle()?;
            let point = place(at, &snapshot);
            self.show(&snapshot, vec![spot(point, &snapshot)]);
            return Ok((point, snapshot));
        }
        let (target, mut has_waited) = (self.target(selector, session)?, false);
        self.retry(&target, timeout, |run, snapshot, locator| {
            let search = if is_field { locator.find_field(&target)? } else { locator.find(&target)? };
            run.note_found(snapshot, &search);
            let Search::Found { candidate, familiar, .. } = search else {
                return Ok(Attempt::NotFound(search));
            };
            // Other neighbours than were recorded may mean that the right page is late. That is waited for once.
            if !familiar
                && !std::mem::replace(&mut has_waited, true)
                && run.watcher.wait_for_change(snapshot, NEIGHBOUR_WAIT)?
            {
                return Ok(Attempt::NotYet("the screen changed as it was found".into(), vec![candidate]));
            }
            // A view is no element that the detector should have boxed.
            run.notes.unboxed =
                (!target.has_id() && !run.uses_hierarchy && !locator.screen.is_boxed(&candidate.bounds))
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

pub(super) fn bounds(candidates: &[Candidate]) -> Vec<Rect> {
    candidates.iter().map(|candidate| candidate.bounds).collect()
}

pub(super) fn place(at: Share, snapshot: &Snapshot) -> Point {
    Target::point_of(at, snapshot.picture.frame.size())
}

pub(super) fn spot(point: Point, snapshot: &Snapshot) -> Rect {
    let side = 0.03 * snapshot.picture.frame.size().width as f32;
    Rect::around(point, side, side)
}
