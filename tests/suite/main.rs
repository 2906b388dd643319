//! Tests of the real binary, which runs with a cleared environment on made-up homes, and of the
//! shape of its source. Links, signals and terminals make them Unix only.
#![cfg(unix)]
#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a failed step is a failed test"
)]

mod acknowledgements;
mod attacks;
mod audit;
mod baselines;
mod browser;
mod budget;
mod catalog;
mod clipboard;
mod compatibility;
#[cfg(target_os = "linux")]
mod conformance;
mod copies;
mod drafts;
mod editor;
mod find;
mod finder_files;
mod history;
mod home;
mod hosts;
mod ignored_code;
mod ignoring;
mod imports;
mod keyboard;
mod layering;
mod limits;
mod lsp;
mod narrowing;
mod offers;
mod output;
mod pre_commit;
mod published_reports;
mod reader;
mod rescan;
mod review;
mod rules;
mod sarif;
mod scores;
mod security;
mod shell;
mod terminal;
mod triggers;
mod vet;
#[cfg(target_os = "linux")]
mod watching;
