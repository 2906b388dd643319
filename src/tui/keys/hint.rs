//! One entry of the hint bar.

/// A key and what it does. A hint without a key, for an action that has none, is not shown.
pub struct KeyHint {
    pub key: String,
    pub meaning: &'static str,
}

impl KeyHint {
    pub fn new(key: impl Into<String>, meaning: &'static str) -> Self {
        Self {
            key: key.into(),
            meaning,
        }
    }
}
