//! The language server: the same audit, in the user's own editor.
//!
//! `stdio` starts the protocol and runs the loop, and `server` handles each message. A `workspace`
//! holds the open documents, and audits a skill with their text in place of its files. The answers
//! are made by `diagnostic`, `quick_fix`, `hover` and `completion`.

mod audited_file;
mod catalogs;
mod client;
mod columns;
mod completion;
mod diagnostic;
mod document;
mod hover;
mod quick_fix;
mod server;
mod stdio;
mod workspace;

pub use stdio::serve_stdio;
