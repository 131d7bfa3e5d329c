//! Looking until a target is there, is gone, or says what it should. Only the search is ever retried.

use std::time::Duration;

use locator::{Candidate, Search, Target, View};
use screen::{Point, Rect};

use super::watch::Sight;
use super::{Halt, Run};
use crate::Session;
use crate::step::{Aim, Share};

/// How long a target in strange surroundings waits for the screen that it was recorded on.
const DOUBT: Duration = Duration::from_millis(1500);
/// A search is made again at least this often, as a change may be too slight to notice.
const RETRY: Duration = Duration::from_secs(1);

/// What one look at the screen came to.
pub(super) enum Attempt<T> {
    Done(T, Vec<Rect>),
    NotYet(String, Vec<Candidate>),
}

impl<'a> Run<'_, 'a> {
    pub(super) fn target(&self, aim: &Aim, session: &Session) -> Result<Target, Halt> {
        aim.target(session.recorded(aim), |text| self.fill(text, session))
    }

    /// Tries on each settled screen until `attempt` is done or the time is up.
    pub(super) fn retry<T>(
        &mut self,
        timeout: Duration,
        mut attempt: impl FnMut(&mut Self, &Sight, &View) -> Result<Attempt<T>, Halt>,
    ) -> Result<(T, Sight), Halt> {
        let (deadline, locator) = (self.watch.clock.now() + timeout, self.runner.locator);
        loop {
            let sight = self.watch.settle()?;
            let tried = match sight.is_black {
                true => {
                    Attempt::NotYet("the screen is black, as a secure one is to any capture".into(), vec![])
                }
                false => attempt(self, &sight, &locator.view(sight.picture.frame.clone()))?,
            };
            let left = deadline.saturating_duration_since(self.watch.clock.now());
            match tried {
                Attempt::Done(value, marks) => {
                    self.show(&sight, marks);
                    return Ok((value, sight));
                }
                Attempt::NotYet(..) if !left.is_zero() => _ = self.watch.changes(&sight, left.min(RETRY))?,
                Attempt::NotYet(message, candidates) => {
                    self.show(&sight, candidates.iter().map(|candidate| candidate.bounds).collect());
                    return Err(Halt::Missed { message, aim: 0, candidates });
                }
            }
        }
    }

    /// Where to touch `aim`, and the picture in which that is.
    pub(super) fn point(
        &mut self,
        aim: &Aim,
        session: &Session,
        timeout: Duration,
        whatever_it_says: bool,
    ) -> Result<(Point, Sight), Halt> {
        if let Some(at) = aim.bare_place() {
            let sight = self.watch.settle()?;
            let point = place(at, &sight);
            self.show(&sight, vec![spot(point, &sight)]);
            return Ok((point, sight));
        }
        let (target, mut doubted) = (self.target(aim, session)?, false);
        self.retry(timeout, |run, sight, view| {
            let search = match aim.class.as_ref().zip(aim.at) {
                Some((class, at)) => view.find_at(class, place(at, sight))?,
                None => view.find(&target)?,
            };
            let search = match search {
                Search::Absent(_) if whatever_it_says && aim.at.is_none() => view.find_slot(&target)?,
                search => search,
            };
            let Search::Found { candidate, familiar } = search else { return Ok(not_found(search)) };
            if !familiar && !std::mem::replace(&mut doubted, true) && run.watch.changes(sight, DOUBT)? {
                return Ok(Attempt::NotYet("the screen changed as it was found".into(), vec![candidate]));
            }
            run.unboxed = (!view.is_boxed(&candidate.bounds)?).then_some(candidate.bounds);
            Ok(match run.watch.holds_still(sight, &candidate.bounds)? {
                true => Attempt::Done(candidate.point, vec![candidate.bounds]),
                false => {
                    Attempt::NotYet("it does not hold still, so it was not touched".into(), vec![candidate])
                }
            })
        })
    }
}

pub(super) fn not_found<T>(search: Search) -> Attempt<T> {
    match search {
        Search::Ambiguous(candidates) => Attempt::NotYet(
            format!(
                "{} places match it equally well. Tell them apart with `near`, or pick it again",
                candidates.len()
            ),
            candidates,
        ),
        Search::Dimmed(candidate) => {
            Attempt::NotYet("it is dimmed, as behind a dialog".into(), vec![candidate])
        }
        Search::Absent(nearest) => Attempt::NotYet("it is not on the screen".into(), nearest),
        Search::Found { candidate, .. } => Attempt::NotYet("it is on the screen".into(), vec![candidate]),
    }
}

/// Never quite on the edge, which is not on the screen.
pub(super) fn place([x, y]: Share, sight: &Sight) -> Point {
    let size = sight.picture.frame.size();
    let within = |share: f32, side: u32| (share * side as f32).clamp(0.0, side as f32 - 1.0);
    Point::new(within(x, size.width), within(y, size.height))
}

pub(super) fn spot(point: Point, sight: &Sight) -> Rect {
    let side = 0.03 * sight.picture.frame.size().width as f32;
    Rect::around(point, side, side)
}
