//! The network's threads, beside a window that must stay quick.

use rayon::ThreadPoolBuilder;
use thread_priority::{ThreadPriority, ThreadPriorityValue};

/// Out of 99: below the usual, and above retraining's.
const DETECTION_PRIORITY: u8 = 38;

/// Lets decoding and painting go first, and leaves them a core where that leaves the network two. To be
/// called before the network is used.
pub fn share_cores() {
    let (mut threads, cores) =
        (yielding(DETECTION_PRIORITY), std::thread::available_parallelism().map_or(1, usize::from));
    if cores > 2 && std::env::var_os("RAYON_NUM_THREADS").is_none() {
        threads = threads.num_threads(cores - 1);
    }
    threads.build_global().ok();
}

pub(crate) fn yielding(priority: u8) -> ThreadPoolBuilder {
    let priority = ThreadPriorityValue::try_from(priority).map(ThreadPriority::Crossplatform);
    ThreadPoolBuilder::new().start_handler(move |_| _ = priority.clone().map(ThreadPriority::set_for_current))
}
