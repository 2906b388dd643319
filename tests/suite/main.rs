//! The real binary, run with a cleared environment on made-up homes. Links, signals and terminals make it Unix only.
#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a failed step is a failed test")]

mod audit;
mod browser;
mod catalog;
mod editor;
mod home;
mod hosts;
mod limits;
mod lsp;
mod review;
mod rules;
mod security;
mod terminal;
