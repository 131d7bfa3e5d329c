//! One arm, which any thread may command or stop.

use std::sync::{Arc, Mutex};

use crate::controller::Controller;
use crate::halt::{StopLatch, lock};
use crate::{Connection, Driver, Error, Firmware, Limits, Move, Position, route};

const MAX_JOG_MM: f32 = 10.0;
const JOG_MM_PER_S: f32 = 15.0;

/// After a stop or any fault, an arm stays halted until [`start`](Self::start).
pub struct Arm {
    /// The command lock, held for as long as the arm moves.
    controller: Mutex<Controller>,
    latch: Arc<StopLatch>,
    limits: Mutex<Option<Limits>>,
    confirmed: Arc<Mutex<Option<Position>>>,
    homes: bool,
}

impl Arm {
    /// Opens the port and verifies the firmware. Nothing moves.
    pub fn connect(connection: &Connection) -> Result<Self, Error> {
        Ok(Self::driven_by(Firmware::named(&connection.firmware)?.connect(connection)?, connection.homes))
    }

    /// An arm that homes.
    pub fn new(driver: Box<dyn Driver>) -> Self {
        Self::driven_by(driver, true)
    }

    fn driven_by(driver: Box<dyn Driver>, homes: bool) -> Self {
        let (latch, confirmed) = (StopLatch::new(driver.brake()), Arc::default());
        let controller = Mutex::new(Controller::new(driver, Arc::clone(&confirmed)));
        Self { controller, latch, limits: Mutex::new(None), confirmed, homes }
    }

    pub fn set_limits(&self, limits: Option<Limits>) {
        *lock(&self.limits) = limits;
    }

    /// Call only when the user allows motion. An arm that homes does so, and parks if it has limits. Any other assumes
    /// that it is at the parking place, or with no limits at the origin.
    pub fn start(&self) -> Result<(), Error> {
        let (ticket, limits) = (self.latch.ticket(), *lock(&self.limits));
        limits.map_or(Ok(()), |limits| limits.check(&[]))?;
        let mut controller = lock(&self.controller);
        self.latch.set(ticket, Some(Error::NotStarted))?;
        let started = controller.recover().and_then(|()| {
            // Recovering releases the brake, even one that was applied a moment before.
            self.latch.check_ticket(ticket)?;
            if self.homes {
                controller.home(limits)?;
            } else {
                controller.assume(limits.map_or(Position::new(0.0, 0.0, 0.0), |limits| limits.park))?;
            }
            self.latch.set(ticket, None)
        });
        started.inspect_err(|cause| self.latch.fail(cause))
    }

    /// Makes all of `moves`, or none if any is outside the limits. Returns once the arm has arrived.
    pub fn perform(&self, moves: &[Move]) -> Result<(), Error> {
        self.command(|_, limits| {
            limits.ok_or(Error::NoLimits)?.check(moves)?;
            Ok(moves.to_vec())
        })
    }

    /// A slow move from the present place, within the limits if there are any.
    pub fn jog(&self, by_mm: [f32; 3]) -> Result<(), Error> {
        if !by_mm.iter().all(|mm| mm.abs() <= MAX_JOG_MM) {
            return Err(Error::LongJog);
        }
        self.command(|controller, limits| {
            let mut to = controller.here().shifted(by_mm);
            let mut checked = to;
            if controller.lifts_pen() {
                to.z = if by_mm[2] == 0.0 { to.z } else { route::pen_height(by_mm[2]) };
                // A pen has two heights, and neither can be too low.
                checked.z = limits.map_or(to.z, |limits| limits.park.z);
            }
            let slowly = |to| [Move::To { to, mm_per_s: JOG_MM_PER_S }];
            limits.map_or(Ok(()), |limits| limits.check(&slowly(checked)))?;
            Ok(slowly(to).into())
        })
    }

    /// Brakes at once, whatever another thread is doing with the arm.
    pub fn stop(&self) {
        self.latch.stop();
    }

    /// The last place that the firmware confirmed.
    pub fn position(&self) -> Option<Position> {
        *lock(&self.confirmed)
    }

    /// Why the arm will not move now.
    pub fn halt(&self) -> Option<Error> {
        self.latch.cause()
    }

    /// A refusal by `plan` sends nothing, so it does not halt the arm. Any later failure does.
    fn command(
        &self,
        plan: impl FnOnce(&Controller, Option<Limits>) -> Result<Vec<Move>, Error>,
    ) -> Result<(), Error> {
        let free = || self.halt().map_or(Ok(()), Err);
        let ticket = self.latch.ticket();
        free()?;
        let mut controller = lock(&self.controller);
        free()?;
        self.latch.check_ticket(ticket)?;
        let limits = *lock(&self.limits);
        let moves = plan(&controller, limits)?;
        controller.follow(&moves).inspect_err(|cause| self.latch.fail(cause))
    }
}

impl Drop for Arm {
    /// Every command ends at rest or braked, so only one that a panic cut short leaves the arm moving.
    fn drop(&mut self) {
        if self.controller.is_poisoned() {
            self.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
    use std::time::Duration;

    use super::*;

    /// Reports each call, and blocks in `recover` until it is released.
    struct FakeDriver {
        calls: SyncSender<&'static str>,
        recovered: Receiver<()>,
    }

    impl Driver for FakeDriver {
        fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
            let calls = self.calls.clone();
            Arc::new(move || calls.send("brake").unwrap_or_default())
        }

        fn recover(&mut self) -> Result<(), Error> {
            self.calls.send("recover").unwrap();
            self.recovered.recv().map_err(|_| Error::TimedOut)
        }

        fn home(&mut self) -> Result<(), Error> {
            self.calls.send("home").map_err(|_| Error::Unplugged)
        }

        fn queue(&mut self, _: &Move) -> Result<(), Error> {
            Ok(())
        }

        /// Unwinds in mid-move, without the panic hook.
        fn wait(&mut self, _: Duration) -> Result<(), Error> {
            resume_unwind(Box::new(()))
        }

        fn position(&mut self) -> Result<Position, Error> {
            Ok(Position::new(0.0, 0.0, 0.0))
        }
    }

    fn fake_arm() -> (Arm, Receiver<&'static str>, SyncSender<()>) {
        let ((calls, received), (let_go, recovered)) = (sync_channel(9), sync_channel(1));
        (Arm::new(Box::new(FakeDriver { calls, recovered })), received, let_go)
    }

    #[test]
    fn a_stop_that_recovery_released_still_holds() {
        let (arm, calls, let_go) = fake_arm();
        std::thread::scope(|scope| {
            let starting = scope.spawn(|| arm.start());
            assert_eq!(calls.recv(), Ok("recover"));
            arm.stop();
            let_go.send(()).unwrap();
            assert_eq!(starting.join().unwrap(), Err(Error::Stopped));
        });
        assert_eq!(calls.try_iter().collect::<Vec<_>>(), ["brake", "brake"]);
        assert_eq!(arm.halt(), Some(Error::Stopped));
    }

    #[test]
    fn an_arm_that_is_dropped_in_mid_move_brakes() {
        let (arm, calls, let_go) = fake_arm();
        let_go.send(()).unwrap();
        arm.start().unwrap();
        assert!(catch_unwind(AssertUnwindSafe(move || arm.jog([1.0; 3]))).is_err());
        assert_eq!(calls.try_iter().collect::<Vec<_>>(), ["recover", "home", "brake"]);
    }
}
