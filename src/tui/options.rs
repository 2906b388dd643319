//! What the command line asks of the browser.

use std::path::PathBuf;

/// How the browser starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The text that the search box starts with.
    pub query: String,
    /// The folders that were named as arguments. Their projects' settings apply.
    pub named_folders: Vec<PathBuf>,
    /// Whether editing is switched off.
    pub read_only: bool,
    /// Whether Enter ends the browser with the selected entry's file.
    pub picks: bool,
    pub in_colour: bool,
    /// Whether the skills are the samples, which are deleted when the program ends.
    pub is_demo: bool,
}
