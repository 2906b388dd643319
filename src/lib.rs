//! The inside of the `skilltop` program. This crate offers no Rust API: every item here may change
//! in any release.
//!
//! docs/architecture.md gives the job of each module, and the order in which they may import from
//! each other.

mod audit;
mod catalog;
mod cli;
mod config;
mod edit;
mod finding;
mod history;
mod hosts;
mod inspect;
#[doc(hidden)]
pub mod internal;
mod lsp;
mod markdown;
mod powers;
#[cfg(test)]
mod property_tests;
mod report;
mod review;
mod search;
mod skill;
mod text;
mod tui;
mod watch;

#[doc(hidden)]
pub use cli::run;
#[cfg(test)]
pub(crate) use property_tests::seeded;
