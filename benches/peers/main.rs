//! Measures whole processes side by side, in one run. A peer that is not on PATH is skipped.
//!
//! usage: cargo bench --bench peers -- FOLDER…
//!
//! A FOLDER is a scratch home with `.claude/skills` in it, or a folder of skills, around which a home is made.
//! One probe skill is added to a scratch project, and nothing in FOLDER is changed.
#![allow(clippy::unwrap_used, reason = "a failed step ends the benchmark")]

#[cfg(unix)]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/terminal.rs"]
mod terminal;

#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod memory;

fn main() {
    #[cfg(unix)]
    for folder in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
    {
        measure::report(&std::fs::canonicalize(folder).unwrap());
    }
}
