//! How long a firmware is waited for.

use std::time::{Duration, Instant};

use crate::Error;

/// For an answer that takes no work. It is above the 2 seconds between Marlin's signs of life.
const SLACK: Duration = Duration::from_secs(3);
/// However busy a firmware seems, it gets no more than this beyond its allowance.
const MAX_OVERRUN: Duration = Duration::from_secs(120);
/// Half of what homing is allowed. Some firmwares are silent throughout.
pub(super) const HOMING: Duration = Duration::from_secs(45);

/// Firmwares cap speed and acceleration without saying so. So work gets twice its time, and gets
/// it anew at each sign of progress.
pub(super) struct Deadline {
    allowance: Duration,
    due: Instant,
    latest: Instant,
}

impl Deadline {
    pub(super) fn for_answer() -> Self {
        Self::for_work(Duration::ZERO)
    }

    pub(super) fn for_work(expected: Duration) -> Self {
        let allowance = 2 * expected + SLACK;
        let due = Instant::now() + allowance;
        Self { allowance, due, latest: due + MAX_OVERRUN }
    }

    pub(super) fn renew(&mut self) {
        self.due = self.latest.min(Instant::now() + self.allowance);
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if Instant::now() < self.due { Ok(()) } else { Err(Error::TimedOut) }
    }
}
