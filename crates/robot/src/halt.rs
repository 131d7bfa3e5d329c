//! Why an arm will not move, and the stop that reaches every arm.

use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use crate::Error;

static LIVE: Mutex<Vec<Weak<StopLatch>>> = Mutex::new(Vec::new());

/// Stops every arm of this process. A panic on any thread does the same.
pub fn stop_all() {
    let latches: Vec<_> = lock(&LIVE).iter().filter_map(Weak::upgrade).collect();
    latches.iter().for_each(|latch| latch.stop());
}

/// Stopping has to work after a panic, so a poisoned lock is taken all the same.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds an arm still from a stop or a fault until the next start.
pub(crate) struct StopLatch {
    brake: Arc<dyn Fn() + Send + Sync>,
    state: Mutex<State>,
}

struct State {
    cause: Option<Error>,
    stops: u64,
}

/// Taken when a command is given, and void after any stop. So a command that was still waiting for
/// its turn at a stop never runs.
#[derive(Clone, Copy)]
pub(crate) struct Ticket(u64);

impl State {
    fn check_ticket(&self, ticket: Ticket) -> Result<(), Error> {
        if ticket.0 == self.stops { Ok(()) } else { Err(Error::Stopped) }
    }
}

impl StopLatch {
    pub(crate) fn new(brake: Arc<dyn Fn() + Send + Sync>) -> Arc<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                stop_all();
                earlier(panic);
            }));
        });
        let state = Mutex::new(State { cause: Some(Error::NotStarted), stops: 0 });
        let latch = Arc::new(Self { brake, state });
        let mut live = lock(&LIVE);
        live.retain(|latch| latch.strong_count() > 0);
        live.push(Arc::downgrade(&latch));
        latch
    }

    pub(crate) fn cause(&self) -> Option<Error> {
        lock(&self.state).cause.clone()
    }

    pub(crate) fn ticket(&self) -> Ticket {
        Ticket(lock(&self.state).stops)
    }

    pub(crate) fn check_ticket(&self, ticket: Ticket) -> Result<(), Error> {
        lock(&self.state).check_ticket(ticket)
    }

    pub(crate) fn stop(&self) {
        let mut state = lock(&self.state);
        state.stops += 1;
        // Keep an earlier fault, which says more about what to fix.
        if matches!(state.cause, None | Some(Error::NotStarted)) {
            state.cause = Some(Error::Stopped);
        }
        drop(state);
        (self.brake)();
    }

    /// Brakes, since what the firmware still has queued can no longer be watched.
    pub(crate) fn fail(&self, cause: &Error) {
        lock(&self.state).cause = Some(cause.clone());
        (self.brake)();
    }

    /// Sets the cause, or with `None` frees the arm, unless it was stopped since `ticket`.
    pub(crate) fn set(&self, ticket: Ticket, cause: Option<Error>) -> Result<(), Error> {
        let mut state = lock(&self.state);
        state.check_ticket(ticket)?;
        state.cause = cause;
        Ok(())
    }
}
