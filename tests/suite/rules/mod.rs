//! The rules, as the `audit` and `doctor` commands apply them.

mod breakage;
mod every_rule;
mod example;
mod fixes;
mod library;
mod manifests;
mod paths;
mod purposes;
mod unmarked_utf16;
mod unread_code;
