//! Scrolls the page, or one list on it, until a target is visible.

use std::time::Duration;

use device::Gesture;
use flow::Direction;
use locator::{Search, Selector as Target};
use perception::Screen;
use perception::layout::{holds, padded};
use screen::{Point, Rect};

use super::search::{Attempt, bounds};
use super::{Run, StepError};
use crate::Snapshot;

/// A share of what scrolls. Swipes are short and slow, so that no row passes unseen.
const SCROLL_SHARE: f32 = 0.4;
/// Pages that lie side by side snap back, unless they are dragged past the middle.
const PAGING_SHARE: f32 = 0.7;
const SCROLL_TIME: Duration = Duration::from_millis(600);
/// In shorter sides of the screen. A box that is longer is the list itself, and not one of its items.
const MIN_LIST: f32 = 0.6;
/// How far a list is taken to reach around an item, likewise.
const AROUND_ITEM: f32 = 0.3;

/// A list that scrolls within the page.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// A point that is surely on it.
    grip: Point,
    area: Rect,
}

impl Lane {
    fn of(screen: &Screen, named: Rect, direction: Direction) -> Self {
        let (side, whole) = (screen.side(), screen.whole());
        let is_sideways = matches!(direction, Direction::Left | Direction::Right);
        let item = screen
            .groups_of(&named)
            .first()
            .map_or(padded(&named, AROUND_ITEM * side, 0.5 * AROUND_ITEM * side), |group| group.bounds);
        let area = match is_sideways {
            true if named.width() > MIN_LIST * side => named,
            true => Rect::new(0.0, item.y0, whole.x1, item.y1),
            false if named.height() > 0.5 * MIN_LIST * side => named,
            false => Rect::new(item.x0, 0.0, item.x1, whole.y1),
        };
        Self { grip: named.centre(), area: area.intersection(&whole) }
    }

    /// Nothing says where a list ends up or down, so there the finger starts on its item, and moves little.
    fn stroke(&self, direction: Direction, share: f32) -> [Point; 2] {
        let (area, [x, y]) = (self.area, direction.by(share));
        let by: Point = Point::new(x * area.width(), y * area.height().min(1.5 * area.width()) / 2.0);
        let from = Point::new(if x == 0.0 { self.grip.x } else { area.centre().x + by.x / 2.0 }, self.grip.y);
        [from, Point::new(from.x - by.x, (from.y - by.y).clamp(area.y0, area.y1 - 1.0))]
    }
}

impl Run<'_, '_> {
    /// It is found only once, since the item that names it scrolls away.
    pub(super) fn lane_of(
        &mut self,
        list: &Target,
        direction: Direction,
        timeout: Duration,
    ) -> Result<Lane, StepError> {
        let found = self.retry(list, timeout, |_, _, locator| {
            Ok(match locator.find(list)? {
                Search::Found { candidate, .. } => {
                    Attempt::Done(Lane::of(&locator.screen, candidate.bounds, direction), vec![])
                }
                search => Attempt::NotFound(search),
            })
        });
        found.map(|(lane, _)| lane).map_err(|error| error.of_second_target("its list"))
    }

    /// Where the page ends, it goes on in the direction `turn`.
    pub(super) fn scroll_to(
        &mut self,
        target: &Target,
        (mut direction, mut turn): (Direction, Option<Direction>),
        lane: Option<Lane>,
        centre: bool,
        timeout: Duration,
    ) -> Result<(), StepError> {
        let (deadline, mut swipes_in_vain, mut share) = (self.watcher.now() + timeout, 0, SCROLL_SHARE);
        loop {
            if let Some(back) = turn.take_if(|_| swipes_in_vain == 2) {
                (direction, swipes_in_vain) = (back, 0);
            }
            let snapshot = self.settle()?;
            let search = self.locator(&snapshot, target)?.find(target)?;
            let is_in_lane = |place: &Rect| lane.is_none_or(|lane| holds(&lane.area, place));
            let (places, stroke) = (bounds(search.candidates()), || {
                lane.map_or_else(
                    || self.page_stroke(&snapshot, direction, share),
                    |lane| lane.stroke(direction, share),
                )
            });
            if let Some(place) = places
                .iter()
                .copied()
                .find(is_in_lane)
                .filter(|_| !matches!(search, Search::Absent(..) | Search::Unsure(..)))
            {
                if centre {
                    self.bring_to_middle(place, stroke(), &snapshot)?;
                }
                return self.await_visible(target, deadline.saturating_duration_since(self.watcher.now()));
            }
            // A second try gives a list the time to load more.
            if swipes_in_vain == 2 || self.watcher.now() > deadline {
                self.show(&snapshot, places);
                return Err(StepError::missed(match swipes_in_vain {
                    2 => "the page scrolls no further, and it is not there",
                    _ => "it did not come in time. Raise `timeout`",
                }));
            }
            let [from, to] = stroke();
            let after = self.gesture(Gesture::Swipe { from, to, duration: SCROLL_TIME }, &snapshot)?;
            swipes_in_vain =
                if snapshot.coarse.changes(&after.coarse).is_empty() { swipes_in_vain + 1 } else { 0 };
            if swipes_in_vain > 0 && matches!(direction, Direction::Left | Direction::Right) {
                share = PAGING_SHARE;
            }
        }
    }

    /// Above the keyboard.
    fn page_stroke(&self, snapshot: &Snapshot, direction: Direction, share: f32) -> [Point; 2] {
        let whole: Rect = snapshot.picture.frame.size().rect();
        let bottom = self.driver.keyboard(&snapshot.picture).map_or(whole.y1, |keyboard| keyboard.y0);
        let [x, y] = direction.by(share / 2.0);
        [1.0, -1.0].map(|sign| Point::new((0.5 + sign * x) * whole.x1, (0.5 + sign * y) * bottom))
    }

    /// Goes on along `stroke`, as far as `place` is from the screen's middle.
    fn bring_to_middle(
        &mut self,
        place: Rect,
        [from, to]: [Point; 2],
        snapshot: &Snapshot,
    ) -> Result<(), StepError> {
        let (middle, length) =
            (snapshot.picture.frame.size().rect::<screen::Screen>().centre(), from.distance(to));
        let share = ((middle.x - place.centre().x) * (to.x - from.x)
            + (middle.y - place.centre().y) * (to.y - from.y))
            / (length * length);
        // A shorter swipe could be taken for a press.
        if share > 0.25 {
            self.gesture(
                Gesture::Swipe { from, to: from.towards(to, share.min(1.0)), duration: 2 * SCROLL_TIME },
                snapshot,
            )?;
        }
        Ok(())
    }
}
