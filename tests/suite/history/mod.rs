//! The history of the installed skills: `changes`, its store, and `H` in the browser.

mod browser;
mod changes;
mod fixture;
mod store;
