//! Findings and their fixes, and the table of the rules that raise them.

mod collector;
mod counts;
mod explanation;
mod fix;
mod narrowing;
mod problem;
mod record;
mod rule;
mod rule_facts;
mod rule_set;
mod unquoted;

pub use collector::FindingCollector;
pub use counts::Counts;
pub use explanation::explain;
pub use fix::{Change, Edit, Fix};
pub use narrowing::Narrowing;
pub use problem::Problem;
pub use record::{CatalogFinding, Finding, Origin, Risk};
pub use rule::Rule;
pub use rule_facts::{Convention, Family, Priority, Severity};
pub use rule_set::RuleSet;
pub use unquoted::UnquotedContent;
