//! The network's threads, beside a window that must stay quick.

/// Keeps the network off one core, where that leaves it two. To be called before the network is used.
pub fn share_cores() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if cores > 2 && std::env::var_os("RAYON_NUM_THREADS").is_none() {
        rayon::ThreadPoolBuilder::new().num_threads(cores - 1).build_global().ok();
    }
}
