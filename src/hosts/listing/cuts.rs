//! The settings that take skills out of a listing. They are for the user to copy, and skilltop
//! writes none of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::hosts::plugin::Plugin;
use crate::hosts::switch::Switch;

/// Something that is to leave a listing.
pub struct Cut<'a> {
    pub target: CutTarget<'a>,
    /// Whether it belongs to the project, so that other projects should be left alone.
    pub is_of_project: bool,
    /// The strongest file that has a rule about it already, which a new rule must outrank.
    pub ruled_by: Option<&'a Path>,
}

/// What a [`Cut`] removes.
pub enum CutTarget<'a> {
    Skill {
        /// The name by which the host calls it.
        name: String,
        /// The real file.
        file: &'a Path,
    },
    /// Only for a host that cannot split plugins.
    Plugin(&'a Plugin),
}

/// Text to add to one settings file.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub file: PathBuf,
    pub text: String,
    /// A sentence on how to add it, and what it does.
    pub instruction: &'static str,
}

/// A snippet that holds `settings` as indented JSON.
pub fn json_snippet(file: PathBuf, settings: &Value, instruction: &'static str) -> Snippet {
    Snippet {
        file,
        text: format!("{settings:#}\n"),
        instruction,
    }
}

/// The snippets for a host that keeps one list of disabled names in each file. A new list replaces
/// the old, so it repeats the names of that file's `switches`. `to_settings` puts it under its key.
pub fn name_list_snippets(
    cuts: &[Cut],
    switches: &[Switch],
    file_for: impl Fn(&Cut) -> PathBuf,
    to_settings: fn(BTreeSet<&str>) -> Value,
) -> Vec<Snippet> {
    const INSTRUCTION: &str = "Merge this key into it. The list holds its old names too.";
    let mut snippets = Vec::new();
    for (file, mut names) in names_by_file(cuts, file_for) {
        names.extend(Switch::names_in(switches, &file));
        snippets.push(json_snippet(file, &to_settings(names), INSTRUCTION));
    }
    snippets
}

/// The names of the skills among `cuts`, by the file that `file_for` chooses for each.
pub fn names_by_file<'a>(
    cuts: &'a [Cut],
    file_for: impl Fn(&Cut) -> PathBuf,
) -> BTreeMap<PathBuf, BTreeSet<&'a str>> {
    let mut by_file: BTreeMap<PathBuf, BTreeSet<&str>> = BTreeMap::new();
    for cut in cuts {
        if let CutTarget::Skill { name, .. } = &cut.target {
            by_file.entry(file_for(cut)).or_default().insert(name);
        }
    }
    by_file
}
