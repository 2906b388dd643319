//! What Claude Code does to the body before the model sees it: it puts in arguments and variables,
//! and runs commands. It does so in fences and comments too. All of this was seen on the real host.

mod arguments;
mod commands;
mod variables;

pub use self::arguments::first_meant_argument;
use super::checker::Checker;

pub fn check(checker: &mut Checker) {
    commands::check(checker);
    if checker.skill.body().contains('$') {
        arguments::check(checker);
        variables::check(checker);
    }
}
