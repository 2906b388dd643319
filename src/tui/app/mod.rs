//! The app: it holds the parts of the screen, routes each message to one, and does what they ask.
//!
//! Nothing here touches the disk or the terminal. Each file adds one group of methods to [`App`].

mod actions;
mod answers;
mod copying;
mod editing;
mod frame;
mod history;
mod input;
mod job_outputs;
mod mouse;
mod offers;
mod reading;
mod scan_updates;
mod state;
mod stepping;
#[cfg(test)]
mod tests;

pub use state::App;
