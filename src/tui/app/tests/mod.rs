//! The app and all its parts together, on the sample library, without threads or a terminal.

mod driver;
mod random_input;
mod screens;
