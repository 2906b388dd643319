//! Chooses the Markdown files whose paths the agent is meant to follow.

use std::iter;

use crate::audit::purpose::FilePurpose;
use crate::audit::rules::checker::Checker;
use crate::markdown::Document;

/// SKILL.md, and then each bundled Markdown file that its author wrote for the agent.
pub fn followed_files<'a>(checker: &Checker<'a>) -> Vec<&'a Document> {
    let bundled = checker.files_for(FilePurpose::Instructions);
    iter::once(&*checker.skill.main)
        .chain(bundled.map(|(_, document)| document))
        .collect()
}
