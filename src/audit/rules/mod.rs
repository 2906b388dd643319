//! The rules that need only one skill, grouped by family.
//!
//! A rule is a short function that looks at the [`checker::Checker`] and reports to it. Each file
//! of rules has a `check` function that calls its rules in turn, and [`check_skill`] calls every
//! family. To add a rule, write its function beside its relatives and call it from their `check`.
//! Then give it a row in `src/finding/rule.rs` and an explanation in `assets/rules.toml`.

mod checker;
mod evals;
mod fences;
mod frontmatter;
mod house;
mod links;
mod prose;
mod rewriting;
mod run;
mod scripts;
mod structure;
mod validation;

pub use evals::eval_invalid;
pub use prose::{ProseCounts, shouting_rate};
pub use run::check_skill;
pub use validation::files::unread_finding;
