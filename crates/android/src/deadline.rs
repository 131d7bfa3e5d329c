//! Time-outs for `adb_client`, which blocks forever on a frozen phone. Each call runs on a thread that can be
//! abandoned.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use tokio::sync::Semaphore;

/// With this many calls stuck, further ones fail at once and hold no thread.
const MAX_UNFINISHED: usize = 16;

#[derive(Clone)]
pub(crate) struct Deadlines(Arc<Semaphore>);

impl Default for Deadlines {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MAX_UNFINISHED)))
    }
}

impl Deadlines {
    pub(crate) fn within<T: Send + 'static>(
        &self,
        limit: Duration,
        call: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let permit = self.0.clone().try_acquire_owned().ok()?;
        let (sender, receiver) = sync_channel(1);
        std::thread::spawn(move || {
            let result = call();
            drop(permit);
            sender.send(result).ok();
        });
        receiver.recv_timeout(limit).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stuck_calls_are_left_behind_but_only_so_many() {
        let (calls, mut releases) = (Deadlines::default(), vec![]);
        assert_eq!(calls.within(Duration::from_secs(60), || 7), Some(7));
        for _ in 0..MAX_UNFINISHED {
            let (release, stuck) = sync_channel::<()>(0);
            releases.push(release);
            assert!(calls.within(Duration::ZERO, move || stuck.recv()).is_none());
        }
        assert_eq!(calls.within(Duration::from_secs(60), || 7), None);
    }
}
