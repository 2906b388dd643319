//! Decides what a server's successful response amounts to.

use serde_json::Value;

use super::client::ModelAnswer;
use super::error::BackendError;

// Gateways translate between the APIs, so each one's words are accepted from all. Servers have
// many words for a natural end, so any other counts as one. The reply's own count checks that.
const OUT_OF_TOKENS: [&str; 4] = [
    "length",
    "model_length",
    "max_tokens",
    "model_context_window_exceeded",
];
const NO_ANSWER: [&str; 9] = [
    "content_filter",
    "refusal",
    "safety",
    "error",
    "abort",
    "tool_calls",
    "tool_use",
    "function_call",
    "pause_turn",
];

/// The parts of a successful response that matter. Each API keeps them in its own place.
pub struct Completion<'a> {
    /// A string, or a list of blocks.
    pub content: &'a Value,
    pub stop_reason: Option<&'a str>,
    /// How many tokens of the prompt the model read, if the server counts them.
    pub prompt_tokens: Option<u64>,
}

impl Completion<'_> {
    /// The model's answer. `body` is the whole response, for an error to quote.
    pub fn into_answer(self, body: &str) -> Result<ModelAnswer, BackendError> {
        let reason = self.stop_reason.unwrap_or_default().to_ascii_lowercase();
        if OUT_OF_TOKENS.contains(&reason.as_str()) {
            return Ok(ModelAnswer::CutOff);
        }
        if NO_ANSWER.contains(&reason.as_str()) {
            return Err(BackendError::Stopped { reason });
        }
        match text_of(self.content) {
            Some(text) => Ok(ModelAnswer::Complete(text)),
            None => Err(BackendError::NoMessage {
                body: body.to_owned(),
            }),
        }
    }
}

/// The text of a message, without blocks of other kinds, such as the model's thinking.
fn text_of(content: &Value) -> Option<String> {
    if let Some(text) = content.as_str() {
        return Some(text.to_owned());
    }
    let mut text = String::new();
    for block in content.as_array()? {
        if block["type"] == "text" || block["type"] == "output_text" {
            text += block["text"].as_str().unwrap_or_default();
        }
    }
    Some(text)
}
