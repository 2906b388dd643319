//! Connects the app to the terminal and to the threads that work for it.

mod burst;
mod clipboard;
mod input;
mod main_loop;
mod outside_editor;
mod session;
#[cfg(unix)]
mod signals;
mod terminal;
mod wakeup;

pub use main_loop::browse;
