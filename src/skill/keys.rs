//! The frontmatter keys that the specification or some host gives a meaning.
//!
//! They are data, in `assets/keys.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

/// A frontmatter key that has a meaning.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownKey {
    pub name: String,
    pub origin: KeyOrigin,
    /// What it does, in a sentence or two for the author of a skill.
    pub meaning: String,
    /// The values that it accepts. This is empty unless they are few.
    #[serde(default)]
    pub values: Vec<String>,
    /// Which of those holds without the key.
    pub default: Option<String>,
}

/// Who gives a key its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyOrigin {
    Specification,
    Host,
}

impl KnownKey {
    /// Whether its value is true or false.
    pub fn is_flag(&self) -> bool {
        self.values == ["true", "false"]
    }
}

/// The layout of `assets/keys.toml`.
#[derive(Deserialize)]
struct KeysFile {
    keys: Vec<KnownKey>,
}

/// Every known key, those of the specification first.
pub fn known_keys() -> &'static [KnownKey] {
    static FILE: LazyLock<KeysFile> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/keys.toml")).expect("the built-in keys are valid")
    });
    &FILE.keys
}

/// The known key that is spelled exactly `name`.
pub fn known_key(name: &str) -> Option<&'static KnownKey> {
    known_keys().iter().find(|key| key.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skill::spec::{MAX_COMPATIBILITY_CHARS, MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS};
    use crate::text::with_commas;

    #[test]
    fn the_meanings_quote_the_limits_that_are_checked() {
        for (name, limit) in [
            ("name", MAX_NAME_CHARS),
            ("description", MAX_DESCRIPTION_CHARS),
            ("compatibility", MAX_COMPATIBILITY_CHARS),
        ] {
            let meaning = &known_key(name).unwrap().meaning;
            let quoted = format!(" to {} ", with_commas(limit));
            assert!(meaning.contains(&quoted), "{meaning}");
        }
    }
}
