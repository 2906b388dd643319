//! The browser: the full-screen program that `skilltop` starts when it is given no command.
//!
//! Data flows one way. The `runtime` turns keys and the results of background work into messages.
//! The `app` hands each message to the part of the screen that it concerns: the `list`, the detail
//! pane with its `tabs`, the `reader`, the `editor`, or one of the `dialogs`. A part reads the
//! shared `context`, changes only its own state, and returns what else it wants done. Whatever
//! touches the disk goes back to the runtime as an effect, and mostly runs as one of the `jobs`.

// What the parts are made of.
mod context;
mod draw;
mod effect;
mod focus;
mod highlight;
mod jobs;
mod keys;
mod notice;
mod options;

// The parts of the screen.
mod bars;
mod dialogs;
mod editor;
mod list;
mod reader;
mod tabs;

// What joins them.
mod app;
mod message;
mod runtime;

pub use options::Options;
pub use runtime::browse;
