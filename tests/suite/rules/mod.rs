//! The rules, as the `audit` and `doctor` commands apply them.

mod every_rule;
mod example;
mod fixes;
mod library;
mod paths;
mod unmarked_utf16;
mod unread_code;
