//! The inside of the `skilltop` program. This crate offers no Rust API: every item here may change in any release.

// A module imports only from those above it.
mod text;

mod finding;

mod config;

mod skill;

mod catalog;

mod inspect;

mod audit;

mod search;

mod edit;

mod review;

mod report;

mod live;

mod lsp;
mod tui;

mod cli;

#[doc(hidden)]
pub use cli::run;
