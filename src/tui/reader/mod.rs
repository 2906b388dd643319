//! The reader, which shows one file on the whole screen, rendered or as its source.

mod draw;
mod keys;
mod scrolling;
mod state;
mod stepping;

pub use keys::ReaderRequest;
pub use state::Reader;
