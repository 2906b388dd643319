//! The reasons why a pass of a review can end without an answer.

use super::backend::ModelChoiceError;
use super::reply::ReplyFormatError;

/// Why a pass is reported as not checked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PassFailure {
    #[error(transparent)]
    NoModel(#[from] ModelChoiceError),
    /// It holds the message of the error that loading the skill gave.
    #[error("SKILL.md {0}")]
    SkillUnreadable(String),
    #[error("cancelled")]
    Cancelled,
    /// It holds the backend's complaint, shortened and with its secrets masked.
    #[error("{0}")]
    Backend(String),
    #[error("the reply was cut off; a thinking model may need a higher `max_output_tokens`")]
    CutOff,
    /// It holds the backend's complaint about the second request.
    #[error("the reply was cut off, and asking with a higher limit failed: {0}")]
    RaisedLimitFailed(String),
    #[error(transparent)]
    MalformedReply(#[from] ReplyFormatError),
    #[error("the reply names no listed skill for request {0}")]
    NoChoice(usize),
    #[error("the listing is about {0} tokens, which is over `max_input_tokens`")]
    ListingTooLong(usize),
    #[error("it crashed")]
    Crashed,
}
