//! The frontmatter keys that the specification or some host gives a meaning.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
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

impl Key {
    pub fn is_flag(&self) -> bool {
        self.values == ["true", "false"]
    }
}

pub fn keys() -> &'static [Key] {
    #[derive(Deserialize)]
    struct File {
        keys: Vec<Key>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/keys.toml")).expect("the built-in keys")
    });
    &FILE.keys
}

pub fn key_named(name: &str) -> Option<&'static Key> {
    keys().iter().find(|key| key.name == name)
}
