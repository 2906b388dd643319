//! The Frontmatter family: frontmatter that parses, but does not say what its author meant, or does
//! not say it to every host.

mod argument_hint;
mod flow_style;
mod keys;
pub mod misspelling;
pub mod quoting;
pub mod unquoted;
mod values;
mod wording;

use super::checker::Checker;

pub fn check(checker: &mut Checker) {
    keys::check(checker);
    values::check(checker);
    argument_hint::check(checker);
    flow_style::check(checker);
    wording::check(checker);
}
