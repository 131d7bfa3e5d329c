//! The time-out and other settings that a step inherits from the steps that hold or run it, in runs and exports alike.

use std::time::Duration;

use crate::Session;
use crate::step::{Action, Step};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// Short, since an optional step's target is often absent.
const OPTIONAL_TIMEOUT: Duration = Duration::from_secs(2);
pub const LONG_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub session: &'a Session,
    pub optional: bool,
    timeout: Option<Duration>,
}

impl<'a> StepContext<'a> {
    pub fn top(session: &'a Session) -> Self {
        Self { session, optional: false, timeout: session.flow.timeout }
    }

    /// For `step` itself, and for the steps that it holds or runs.
    pub fn step(self, step: &Step) -> Self {
        let (session, timeout) = match &step.action {
            Action::Run { path, .. } => {
                let child = &*self.session.children[path];
                (child, child.flow.timeout.or(self.timeout))
            }
            _ => (self.session, self.timeout),
        };
        // The time-out of an `if` or a `while` is only for its condition.
        let own = step.timeout.filter(|_| step.action.condition().is_empty());
        Self { session, optional: self.optional || step.optional, timeout: own.or(timeout) }
    }

    pub fn timeout_of(self, step: &Step) -> Duration {
        step.timeout.unwrap_or(match step.action {
            Action::WaitFor(_) | Action::ScrollTo { .. } | Action::Script { .. } => {
                LONG_TIMEOUT.max(self.timeout.unwrap_or_default())
            }
            Action::If { .. } | Action::While { .. } => OPTIONAL_TIMEOUT,
            _ if step.optional => OPTIONAL_TIMEOUT,
            _ => self.timeout.unwrap_or(if self.optional { OPTIONAL_TIMEOUT } else { DEFAULT_TIMEOUT }),
        })
    }
}
