//! A channel that holds only its newest message.
//!
//! A job can hold a whole catalog. In a queue, those that wait behind a slow one would fill the
//! memory, although only the last of them will ever be run.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::arrivals::arrivals_until;

pub struct MailboxSender<T> {
    slot: Arc<Mutex<Option<T>>>,
    bell: Sender<()>,
}

pub struct Mailbox<T> {
    slot: Arc<Mutex<Option<T>>>,
    bell: Receiver<()>,
}

pub fn mailbox<T>() -> (MailboxSender<T>, Mailbox<T>) {
    let slot = Arc::new(Mutex::new(None));
    let (ringer, bell) = mpsc::channel();
    let sender = MailboxSender {
        slot: Arc::clone(&slot),
        bell: ringer,
    };
    (sender, Mailbox { slot, bell })
}

impl<T> MailboxSender<T> {
    /// Drops the message that is waiting, if there is one.
    pub fn send(&self, message: T) {
        if let Ok(mut slot) = self.slot.lock() {
            *slot = Some(message);
        }
        self.bell.send(()).ok();
    }
}

impl<T> Mailbox<T> {
    /// Waits for a message. Returns `None` once the sender has gone and nothing is left.
    pub fn receive(&self) -> Option<T> {
        self.bell.iter().find_map(|()| self.take())
    }

    /// Waits until the deadline, or until the sender has gone. Returns the newest message by then,
    /// which is `message` if no other has come.
    pub fn newest_by(&self, deadline: Instant, mut message: T) -> T {
        for () in arrivals_until(&self.bell, deadline) {
            message = self.take().unwrap_or(message);
        }
        message
    }

    fn take(&self) -> Option<T> {
        self.slot.lock().ok()?.take()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_waiting_message_is_freed_when_the_next_is_sent() {
        let (sender, mailbox) = mailbox();
        let first = Arc::new("first");
        sender.send(Arc::clone(&first));
        sender.send(Arc::new("second"));
        assert_eq!(Arc::strong_count(&first), 1);
        assert_eq!(mailbox.receive().as_deref(), Some(&"second"));
    }

    #[test]
    fn the_last_message_outlives_its_sender_and_comes_once() {
        let (sender, mailbox) = mailbox();
        sender.send(1);
        sender.send(2);
        drop(sender);
        assert_eq!(mailbox.receive(), Some(2));
        assert_eq!(mailbox.receive(), None);
    }

    #[test]
    fn a_wait_for_newer_messages_ends_with_the_sender() {
        let (sender, mailbox) = mailbox();
        assert_eq!(mailbox.newest_by(Instant::now(), 1), 1);
        sender.send(2);
        sender.send(3);
        drop(sender);
        let tomorrow = Instant::now() + Duration::from_secs(24 * 60 * 60);
        assert_eq!(mailbox.newest_by(tomorrow, 1), 3);
    }
}
