//! Hands freed memory back to the system, for a program that stays open.

use std::ffi::c_long;

use mimalloc::sys;

/// A scan frees much, in less than the second that the allocator would otherwise wait.
const PURGE_DELAY_MILLISECONDS: c_long = 10;
const PURGED_AT_ONCE_KIB: c_long = 64;
const SMALLEST_PURGE_KIB: c_long = 1;

/// Makes the allocator return memory soon after it is freed, and in small pieces too. That slows
/// an audit by a few percent, so commands that end at once do without it.
pub fn release_memory_promptly() {
    mimalloc::option_set(sys::mi_option_purge_delay, PURGE_DELAY_MILLISECONDS);
    mimalloc::option_set(
        sys::mi_option_arena_purge_immediate_size,
        PURGED_AT_ONCE_KIB,
    );
    mimalloc::option_set(sys::mi_option_arena_purge_min_size, SMALLEST_PURGE_KIB);
}

/// Each thread has a heap of its own, which keeps what was freed for as long as the thread sleeps.
/// So a thread calls this when it has finished a piece of bulk work.
pub fn release_free_memory() {
    mimalloc::collect(true);
}
