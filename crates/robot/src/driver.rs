//! The contract between an [`Arm`](crate::Arm) and one firmware.

use std::sync::Arc;
use std::time::Duration;

use crate::{Error, Move, Position};

/// A driver only translates. The limits, the checks on arrival and the halting belong to the arm.
/// It never sends a move twice, and no call waits for ever.
pub trait Driver: Send {
    /// What stops all motion at once. It is called from any thread, also from the panic hook, so it
    /// must not wait for a call in progress. After it, calls give [`Error::Stopped`] until `recover`.
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync>;

    /// Releases the brake, drops whatever was queued, and clears alarms. It moves nothing.
    fn recover(&mut self) -> Result<(), Error>;

    /// Finds the arm's place, and returns at rest.
    fn home(&mut self) -> Result<(), Error>;

    /// Adds a step to the queue. It need not begin before `wait`.
    fn queue(&mut self, step: &Move) -> Result<(), Error>;

    /// Returns when the queue is done, which at the speeds asked for takes `expected`.
    fn wait(&mut self, expected: Duration) -> Result<(), Error>;

    /// Asks the firmware where the arm is.
    fn position(&mut self) -> Result<Position, Error>;

    /// How far `position` may be from a target that was reached.
    fn tolerance_mm(&self) -> f32 {
        0.3
    }

    /// Whether a servo stands for the Z axis, so that Z is only ever 0 (down) or 5 (up).
    fn lifts_pen(&self) -> bool {
        false
    }
}
