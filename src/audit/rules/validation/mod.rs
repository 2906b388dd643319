//! The Validation family: what is broken on the disk, or breaks the specification.

mod description;
pub mod encoding;
mod field_types;
pub mod files;
mod messages;
mod name;
mod opening;
mod required_key;
mod yaml;

pub use self::files::is_link_as_text;
use super::checker::Checker;

/// The rules about how the skill is stored. They hold even if its text cannot be read.
pub fn check_storage(checker: &mut Checker) {
    encoding::check(checker);
    files::check(checker);
}

/// The rules about the frontmatter.
pub fn check(checker: &mut Checker) {
    yaml::check(checker);
    field_types::check(checker);
    name::check(checker);
    description::check(checker);
}
