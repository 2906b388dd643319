//! Earlier names, kept until their last users have moved.

use super::body_format::BodyFormat;
use super::bundle::FileContent;
use super::frontmatter::FrontmatterFlaw;
use super::keys::{KnownKey, known_key, known_keys};
use super::paths::is_skipped_folder;

// SHIM
#[deprecated(note = "use FileContent")]
pub type Content = FileContent;

// SHIM
#[deprecated(note = "use BodyFormat")]
pub type Format = BodyFormat;

// SHIM
#[deprecated(note = "use KnownKey")]
pub type Key = KnownKey;

// SHIM
#[deprecated(note = "use FrontmatterFlaw")]
pub type Flaw = FrontmatterFlaw;

// SHIM
#[deprecated(note = "use known_keys")]
pub fn keys() -> &'static [KnownKey] {
    known_keys()
}

// SHIM
#[deprecated(note = "use known_key")]
pub fn key_named(name: &str) -> Option<&'static KnownKey> {
    known_key(name)
}

// SHIM
#[deprecated(note = "use is_skipped_folder")]
pub fn skipped_folder(name: &std::ffi::OsStr) -> bool {
    is_skipped_folder(name)
}
