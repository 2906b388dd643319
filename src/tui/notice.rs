//! The short messages that appear at the foot of the screen.

use std::time::{Duration, Instant};

use crate::report::Tone;

const SHOWN_FOR: Duration = Duration::from_secs(6);

/// A message for the user that goes away by itself.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    pub expires: Instant,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
            expires: Instant::now() + SHOWN_FOR,
        }
    }
}
