//! The House family: the conventions of particular libraries.
//!
//! The rules here run together, unless all are idle. The second stage of the audit then keeps only
//! the findings whose convention the skill's library follows. `polish-text` is among the prose rules.

mod body;
mod keys;
mod security_gates;

use super::checker::Checker;
use crate::finding::{Family, Rule};

pub fn check(checker: &mut Checker) {
    let mut rules = Rule::all().filter(|rule| rule.family() == Family::House);
    if rules.all(|rule| checker.idle_rules.contains(rule)) {
        return;
    }
    body::check(checker);
    keys::check(checker);
    security_gates::check(checker);
}
