//! Reads the body of a frame as a message, or says what is wrong with it.

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, from_value};

use crate::text::Pattern;

/// An escaped backslash, a surrogate pair, or, as the group, half of a pair.
static SURROGATE_ESCAPES: Pattern =
    Pattern::new(r"(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})");

/// Something from the editor that is not a message of the protocol.
#[derive(Debug, thiserror::Error)]
pub enum BadMessage {
    #[error("a message has no usable Content-Length")]
    NoLength,
    #[error("a message is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("a message is neither a request nor a notification: {cause}")]
    WrongShape { id: Value, cause: serde_json::Error },
}

impl BadMessage {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NoLength | Self::NotJson(_) => ErrorCode::ParseError,
            Self::WrongShape { .. } => ErrorCode::InvalidRequest,
        }
    }

    /// The id to answer under, which is null if none could be read.
    pub fn id(&self) -> &Value {
        match self {
            Self::WrongShape { id, .. } if id.is_number() || id.is_string() => id,
            _ => &Value::Null,
        }
    }
}

/// The result is `None` for a response, because the server asks nothing.
///
/// A buffer may hold bytes that are not UTF-8, or half of an emoji. Each becomes U+FFFD, so that
/// the rest of its text is still audited.
pub fn parse_message(body: &[u8]) -> Result<Option<Message>, BadMessage> {
    let json = without_lone_surrogates(&String::from_utf8_lossy(body));
    let value: Value = serde_json::from_str(&json).map_err(BadMessage::NotJson)?;
    let has = |key| value.get(key).is_some();
    if !has("method") && (has("result") || has("error")) {
        return Ok(None);
    }
    let id = value["id"].clone();
    let message = if id.is_null() {
        from_object(value).map(Message::Notification)
    } else {
        from_object(value).map(Message::Request)
    };
    match message {
        Ok(message) => Ok(Some(message)),
        Err(cause) => Err(BadMessage::WrongShape { id, cause }),
    }
}

/// serde would also take a list for the fields in their order.
fn from_object<T: serde::de::DeserializeOwned>(value: Value) -> serde_json::Result<T> {
    from_value(Value::Object(from_value(value)?))
}

fn without_lone_surrogates(json: &str) -> String {
    let mut repaired = json.to_owned();
    for escape in SURROGATE_ESCAPES.groups(json) {
        // Both escapes are as long, so the later ranges stay right.
        repaired.replace_range(escape, r"\ufffd");
    }
    repaired
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_of_a_surrogate_pair_is_replaced() {
        let cases = [
            (r"\ud83e!", r"\ufffd!"),
            (r"\uDED6\uD83E", r"\ufffd\ufffd"),
            (r"\ud83e\ud83e\uded6", r"\ufffd\ud83e\uded6"),
            (r"\\ud83e \\\ud83e", r"\\ud83e \\\ufffd"),
            (r"\ud7ff \u00e9", r"\ud7ff \u00e9"),
        ];
        for (json, repaired) in cases {
            assert_eq!(without_lone_surrogates(json), repaired);
        }
    }
}
