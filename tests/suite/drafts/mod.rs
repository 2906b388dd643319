//! Unsaved text when windows share a file, when files move, and when they cannot be written.

mod fixture;
mod moves;
mod obstacles;
mod recovery;
