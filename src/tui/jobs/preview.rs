//! Prepares one file of a skill for the Source and Files tabs.

use crate::catalog::EntryId;
use crate::report::{Line, Tone};
use crate::skill::{FileContent, Skill};
use crate::tui::highlight::highlighted_lines;

/// The coloured lines of one file, or one line that says why it cannot be shown.
pub struct FilePreview {
    pub id: EntryId,
    pub name: String,
    pub lines: Vec<Line>,
}

impl FilePreview {
    pub fn new(id: EntryId, skill: &Skill, name: String) -> Self {
        let lines = match skill.document(&name) {
            Some(document) => highlighted_lines(document),
            None => vec![Line::new(why_not_shown(skill, &name), Tone::Dim)],
        };
        Self { id, name, lines }
    }
}

pub(super) fn why_not_shown(skill: &Skill, name: &str) -> String {
    match skill.bundle.get(name).map(|file| &file.content) {
        Some(FileContent::Link { target, .. }) => format!("A link to {}", target.display()),
        Some(FileContent::Unread(error)) => format!("This file {error}"),
        Some(FileContent::Skipped) => "Not read: the skill holds too much text".to_owned(),
        None => "There is no such file".to_owned(),
        _ => "Not text".to_owned(),
    }
}
