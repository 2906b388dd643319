//! The language server: the same audit, in the user's own editor.

mod assist;
mod convert;
mod server;
mod workspace;

pub use server::serve;
