//! What the other threads send to the main loop.

use super::burst::BurstPart;
use crate::tui::message::Message;

/// Which library a session shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionId {
    /// The one that the user asked for.
    Own,
    /// The samples that are shown for as long as the user has no skills.
    Samples,
}

/// A reason for the main loop to wake.
pub enum Wakeup {
    /// Keys and clicks, for whichever session is on the screen.
    Input(Vec<BurstPart>),
    Message(SessionId, Message),
    #[cfg(unix)]
    Suspend,
    Stop,
}
