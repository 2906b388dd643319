//! Hands memory back to the system when a thread has finished a piece of bulk work.

/// Each thread has a heap of its own, which keeps what was freed for as long as the thread sleeps.
pub fn release_free_memory() {
    mimalloc::collect(true);
}
