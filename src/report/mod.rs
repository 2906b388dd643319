//! Turns what the layers below found into text, Markdown, JSON and SARIF.
//!
//! A report for people is written to a [`Page`] of [`Line`]s, which the commands print and the
//! browser draws. Each report has a module of its own, with a function for each of its sections.
//! Nothing here prints.

// What reports are made of.
mod audit_run;
mod badge;
pub mod cells;
mod diagnostic;
mod line;
pub mod markdown;
mod markup;
mod page;
mod powers;
pub mod review_coverage;
pub mod shared_causes;
pub mod summary;
mod tone;
pub mod vetting;

// Reports for people.
pub mod budget;
pub mod card;
pub mod changes;
pub mod craft;
pub mod doctor;
pub mod findings;
pub mod found;
pub mod library;
pub mod listing;
pub mod long_listing;
pub mod rules;
pub mod template;
pub mod triggers;
pub mod vet;

// Reports for programs.
pub mod github;
pub mod json;
mod line_hash;
pub mod patch;
pub mod sarif;

#[cfg(test)]
mod generated_docs;

pub use audit_run::{AuditRun, AuditedSkill, LocatedFinding};
pub use badge::Badge;
pub use line::Line;
pub use page::Page;
pub use tone::Tone;
