//! Takes a driver along a route, and believes no arrival until the firmware confirms it.

use std::sync::{Arc, Mutex};

use crate::halt::lock;
use crate::route::{self, PEN_UP};
use crate::{Driver, Error, Limits, Move, Position};

pub(crate) struct Controller {
    driver: Box<dyn Driver>,
    /// Added to our coordinates to give the firmware's. It is zero for an arm that homes.
    offset: [f32; 3],
    /// The last target that was reached, rather than the report of it, so that jogs gather no rounding.
    here: Position,
    confirmed: Arc<Mutex<Option<Position>>>,
}

impl Controller {
    pub(crate) fn new(driver: Box<dyn Driver>, confirmed: Arc<Mutex<Option<Position>>>) -> Self {
        Self { driver, offset: [0.0; 3], here: Position::new(0.0, 0.0, 0.0), confirmed }
    }

    pub(crate) fn here(&self) -> Position {
        self.here
    }

    pub(crate) fn lifts_pen(&self) -> bool {
        self.driver.lifts_pen()
    }

    pub(crate) fn recover(&mut self) -> Result<(), Error> {
        self.driver.recover()
    }

    pub(crate) fn home(&mut self, limits: Option<Limits>) -> Result<(), Error> {
        self.lift_pen()?;
        self.driver.home()?;
        let home = self.driver.position()?;
        self.arrive(home);
        limits.map_or(Ok(()), |limits| self.follow(&route::to_park(home, &limits, self.lifts_pen())))
    }

    /// Takes the present place to be `place`.
    pub(crate) fn assume(&mut self, mut place: Position) -> Result<(), Error> {
        self.lift_pen()?;
        let found = self.driver.position()?;
        if self.lifts_pen() {
            place.z = found.z;
        }
        self.offset = [found.x - place.x, found.y - place.y, found.z - place.z];
        self.arrive(place);
        Ok(())
    }

    pub(crate) fn follow(&mut self, moves: &[Move]) -> Result<(), Error> {
        // The arm may have restarted, or been moved, while it stood idle.
        self.confirm(self.here)?;
        let moves = if self.lifts_pen() { route::for_pen(self.here, moves) } else { moves.to_vec() };
        for leg in route::legs(self.here, &moves) {
            for step in leg {
                self.driver.queue(&match *step {
                    Move::To { to, mm_per_s } => Move::To { to: to.shifted(self.offset), mm_per_s },
                    dwell => dwell,
                })?;
            }
            self.driver.wait(route::duration(self.here, leg))?;
            self.confirm(leg.iter().rev().find_map(Move::target).unwrap_or(self.here))?;
        }
        Ok(())
    }

    /// A servo cannot say where it is, so it is lifted before anything else moves.
    fn lift_pen(&mut self) -> Result<(), Error> {
        if !self.lifts_pen() {
            return Ok(());
        }
        let to = Position { z: PEN_UP, ..self.driver.position()? };
        self.driver.queue(&Move::To { to, mm_per_s: route::PARKING_MM_PER_S })?;
        self.driver.wait(Default::default())
    }

    fn confirm(&mut self, expected: Position) -> Result<(), Error> {
        let found = self.driver.position()?.shifted(self.offset.map(|mm| -mm));
        if found.distance(expected) <= self.driver.tolerance_mm() {
            self.arrive(expected);
            Ok(())
        } else {
            self.arrive(found);
            Err(Error::Astray { expected, found })
        }
    }

    fn arrive(&mut self, place: Position) {
        self.here = place;
        *lock(&self.confirmed) = Some(place);
    }
}
