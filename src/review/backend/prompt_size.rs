//! What can be said of a prompt's tokens without the model's own tokenizer.

use crate::text::Pattern;

/// The most bytes of Chinese, Japanese and the like that a token holds on average.
const MAX_NON_ASCII_BYTES_PER_TOKEN: usize = 12;

/// The share of the pieces that is counted on, since a tokenizer may join a few of them.
const SAFE_PERCENT: usize = 90;

/// How far a full context's count may be from its size, since a server keeps a few tokens aside.
const CONTEXT_SLACK: u64 = 4;

/// The fewest tokens that any model would make of `prompt`.
pub fn fewest_tokens(prompt: &str) -> u64 {
    // Tokenizers first split a text into pieces like these, and make at least one token of each.
    static PIECE: Pattern = Pattern::new(r"[[:punct:]]?[A-Za-z]+|[0-9]{1,3}|[[:punct:]]+");
    let non_ascii_bytes = prompt.bytes().filter(|byte| !byte.is_ascii()).count();
    let pieces = PIECE.find_all(prompt).count() + non_ascii_bytes / MAX_NON_ASCII_BYTES_PER_TOKEN;
    (pieces * SAFE_PERCENT / 100) as u64
}

/// Whether `count` is near a size that people give a context, such as 4,096 or 10,000.
pub fn is_usual_context_size(count: u64) -> bool {
    let raised = count.saturating_add(CONTEXT_SLACK);
    let is_near_multiple = |unit| raised >= unit && raised % unit <= 2 * CONTEXT_SLACK;
    is_near_multiple(1024) || is_near_multiple(1000)
}
