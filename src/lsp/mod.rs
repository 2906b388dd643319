//! The language server: the same audit, in the user's own editor.
//!
//! `stdio` starts the protocol and runs the loop, `framing` and `incoming` read each message, and
//! `server` handles it. A `workspace` holds the open documents, and audits a skill with their text
//! in place of its files. The answers are made by `diagnostic`, `quick_fix`, `hover` and
//! `completion`, and sent by `client`.

mod audited_file;
mod catalogs;
mod client;
mod columns;
mod completion;
mod diagnostic;
mod document;
mod framing;
mod hover;
mod incoming;
mod parameters;
mod quick_fix;
mod server;
mod stdio;
mod uri;
mod workspace;

pub use stdio::serve_stdio;
