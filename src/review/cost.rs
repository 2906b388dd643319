//! Estimates what some prompts will cost, so that the user can be told before they are sent.

use super::cache::ReplyCache;
use crate::text;

/// What sending a plan would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReviewCost {
    pub requests: usize,
    /// An estimate of the tokens of all those requests together.
    pub tokens: usize,
}

impl ReviewCost {
    /// A prompt whose reply is in the cache costs nothing.
    pub(super) fn of<'a>(prompts: impl Iterator<Item = &'a str>, cache: &ReplyCache) -> Self {
        let mut cost = Self::default();
        for prompt in prompts {
            if cache.read(prompt).is_none() {
                cost.requests += 1;
                cost.tokens += text::estimate_tokens(prompt.chars().count());
            }
        }
        cost
    }
}
