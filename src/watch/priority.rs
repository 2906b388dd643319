//! Keeps bulk work from slowing typing and drawing.

/// Lets the other threads go before the calling one.
#[cfg(target_os = "linux")]
pub fn lower_thread_priority() {
    const BACKGROUND_NICENESS: i32 = 10;
    // If the system refuses, the work merely competes on equal terms.
    rustix::process::nice(BACKGROUND_NICENESS).ok();
}

/// Does nothing, because only Linux gives each thread a niceness of its own.
#[cfg(not(target_os = "linux"))]
pub fn lower_thread_priority() {}
