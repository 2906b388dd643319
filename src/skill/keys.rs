//! The frontmatter keys that the specification or some host gives a meaning.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownKey {
    pub name: String,
    pub origin: KeyOrigin,
    pub meaning: String,
    /// The values that it accepts, if they are few.
    #[serde(default)]
    pub values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyOrigin {
    Specification,
    Host,
}

impl KnownKey {
    pub fn is_flag(&self) -> bool {
        self.values == ["true", "false"]
    }
}

pub fn known_keys() -> &'static [KnownKey] {
    #[derive(Deserialize)]
    struct File {
        keys: Vec<KnownKey>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/keys.toml")).expect("the built-in keys")
    });
    &FILE.keys
}

pub fn known_key(name: &str) -> Option<&'static KnownKey> {
    known_keys().iter().find(|key| key.name == name)
}
