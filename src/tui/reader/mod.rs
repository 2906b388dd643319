//! The reader, which shows one file on the whole screen, rendered or as its source.

mod draw;
mod finding;
mod keys;
mod scrolling;
mod state;

pub use keys::ReaderRequest;
pub use state::Reader;
