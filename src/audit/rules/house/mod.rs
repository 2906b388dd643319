//! The House family: the conventions of particular libraries.
//!
//! Every rule here runs on every skill. The second stage of the audit then keeps only the findings
//! whose convention the skill's library follows. `polish-text` is among the prose rules.

mod body;
mod keys;
mod security_gates;

use super::checker::Checker;

pub fn check(checker: &mut Checker) {
    body::check(checker);
    keys::check(checker);
    security_gates::check(checker);
}
