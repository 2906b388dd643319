//! Takes what a channel brings while a thread rests.

use std::iter;
use std::sync::mpsc::Receiver;
use std::time::Instant;

/// Yields each message as it comes, until `deadline` has passed and none is waiting.
///
/// A thread that slept instead would keep them all in memory, and each can hold a whole catalog.
pub fn arrivals_until<T>(inbox: &Receiver<T>, deadline: Instant) -> impl Iterator<Item = T> {
    iter::from_fn(move || {
        let time_left = deadline.saturating_duration_since(Instant::now());
        inbox.recv_timeout(time_left).ok()
    })
}
