//! Finds paths that lead through a host's skills folder, such as `~/.claude/skills/tea/brew.py`.

use std::ops::Range;

use crate::markdown::Document;
use crate::text::Pattern;

/// A path to a file of an installed skill.
pub struct InstallPath<'a> {
    pub range: Range<usize>,
    /// All of it from the host's folder on, as in `.claude/skills/tea/brew.py`.
    pub written: &'a str,
    /// The part up to the skill's folder, as in `.claude/skills/tea`.
    pub folder: &'a str,
    pub skill: &'a str,
    /// The path from the skill's folder.
    pub file: &'a str,
    /// Whether it starts from the project, and not from a home folder.
    pub is_in_project: bool,
}

/// Each such path in the prose and the fences of `document`.
pub fn install_paths(document: &Document) -> impl Iterator<Item = InstallPath<'_>> {
    static INSTALL_PATH: Pattern =
        Pattern::new(r"(\.[a-z]+/skills/[a-z0-9][\w-]*/[\w./-]+\.[a-z]\w*)(?:[^\w/{<*$-]|$)");
    let text = document.text();
    INSTALL_PATH.groups(text).filter_map(move |range| {
        let before = &text[..range.start];
        let is_text = document.kind_at(range.start).is_prose_or_fence();
        if !is_text || before.ends_with(char::is_alphanumeric) {
            return None;
        }
        let written = &text[range.clone()];
        let (_, below_root) = written.split_once("/skills/")?;
        let (skill, file) = below_root.split_once('/')?;
        Some(InstallPath {
            folder: &written[..written.len() - file.len() - 1],
            is_in_project: !before.ends_with('/') || before.ends_with("./"),
            range,
            written,
            skill,
            file,
        })
    })
}
