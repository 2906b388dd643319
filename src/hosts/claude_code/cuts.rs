//! The settings that take skills and plugins out of Claude Code's listing.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::folders::{self, LOCAL_SETTINGS};
use super::settings::{ENABLED_KEY, OVERRIDES_KEY};
use crate::config::Environment;
use crate::hosts::listing::{Cut, CutTarget, Snippet, json_snippet};

const INSTRUCTION: &str = "Merge these keys into it. The model no longer sees a skill that is cut, \
                           but its /name still starts it. A plugin is switched off whole.";

pub fn write(cuts: &[Cut], environment: &Environment) -> Vec<Snippet> {
    let mut by_file: BTreeMap<PathBuf, Value> = BTreeMap::new();
    for cut in cuts {
        let settings = by_file.entry(file_for(cut, environment)).or_default();
        match &cut.target {
            CutTarget::Skill { name, .. } => {
                settings[OVERRIDES_KEY][name] = json!("user-invocable-only");
            }
            CutTarget::Plugin(plugin) => settings[ENABLED_KEY][&plugin.id] = json!(false),
        }
    }
    let files = by_file.into_iter();
    files
        .map(|(file, settings)| json_snippet(file, &settings, INSTRUCTION))
        .collect()
}

/// The repository's local file outranks every other of the user's, and is not shared with others.
fn file_for(cut: &Cut, environment: &Environment) -> PathBuf {
    let user_file = folders::user_settings(environment);
    if cut.is_of_project || cut.ruled_by.is_some_and(|file| file != user_file) {
        environment.project_root().join(LOCAL_SETTINGS)
    } else {
        user_file
    }
}
