//! The rules that need only one skill, grouped by family.
//!
//! A rule is a short function that looks at the [`checker::Checker`] and reports to it. Each file
//! of rules has a `check` function that calls its rules in turn, and [`check_skill`] calls every
//! family. To add a rule, write its function beside its relatives and call it from their `check`.
//! Then give it a row in `src/finding/rule.rs` and an explanation in `assets/rules.toml`.
//!
//! `paths` and `reach` hold no rules. They work out what several families need to know.

mod checker;
mod frontmatter;
mod house;
mod links;
mod paths;
mod prose;
mod reach;
mod run;
mod scripts;
mod structure;
mod validation;

pub use paths::link_target::linked_files;
pub use paths::resolver::PathLookup;
pub use prose::ProseCounts;
pub use reach::Reach;
pub use run::check_skill;
pub use validation::files::unread_finding;
