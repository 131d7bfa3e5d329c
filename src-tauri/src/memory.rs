//! How the window gets its memory, and gives it back.

// The system allocator unmaps large feature maps after each layer, and then page-faults them in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A huge page stays whole while any of it is in use, so frames that come and go would strand more and more
/// memory. The allocator has started by now, so the kernel must be told as well.
#[cfg(target_os = "linux")]
pub(crate) fn use_small_pages() {
    mimalloc::option_set_enabled(mimalloc::sys::mi_option_allow_thp, false);
    nix::sys::prctl::set_thp_disable(true).ok();
}
