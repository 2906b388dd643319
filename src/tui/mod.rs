//! The browser. Messages change the state and ask for effects; views only draw it.

mod action;
mod colours;
mod input;
mod jobs;
mod message;
mod runtime;
mod shims;
mod state;
mod terminal;
mod theme;
mod update;
mod view;

pub use runtime::browse;
#[allow(deprecated)]
pub use shims::run; // SHIM

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub query: String,
    pub read_only: bool,
    pub in_colour: bool,
    pub is_demo: bool,
}
