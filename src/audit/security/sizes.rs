//! Finds skills, files and lines that are too large to review, or that would flood an agent.

use super::threat::Threat;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::{Skill, is_skill_file};
use crate::text;

const MAX_BUNDLE_BYTES: u64 = 10_000_000;
const MAX_FOLDER_DEPTH: usize = 10;
const MAX_FILES: usize = 50;
const MAX_DOCUMENT_BYTES: usize = 500_000;
const MAX_LINE_CHARS: usize = 10_000;

/// Reports the worst of these: too many bytes in all, a file nested too deeply, too many files.
pub fn check_bundle(skill: &Skill, collector: &mut FindingCollector) {
    let files = &skill.bundle.files;
    let total_bytes: u64 = files.iter().map(|file| file.size).sum();
    if total_bytes > MAX_BUNDLE_BYTES {
        let message = format!(
            "the skill is {}, over {} MB",
            text::format_size(total_bytes),
            MAX_BUNDLE_BYTES / 1_000_000
        );
        too_large(Risk::High, message).report_file(skill.main.name(), collector);
        return;
    }
    let is_too_deep = |path: &str| path.matches('/').count() > MAX_FOLDER_DEPTH;
    if let Some(file) = files.iter().find(|file| is_too_deep(&file.name)) {
        let message = format!("this file is more than {MAX_FOLDER_DEPTH} folders deep");
        too_large(Risk::Medium, message).report_file(&file.name, collector);
        return;
    }
    // The bundle does not list SKILL.md.
    let file_count = files.len() + 1;
    if file_count > MAX_FILES {
        let message = format!("the skill has {file_count} files, over {MAX_FILES}");
        too_large(Risk::Low, message).report_file(skill.main.name(), collector);
    }
}

/// Reports a document that is too large, or else its first line that is too long.
pub fn check_document(document: &Document, collector: &mut FindingCollector) {
    let name = document.name();
    let bytes = document.text().len();
    if bytes > MAX_DOCUMENT_BYTES {
        // Data is processed by scripts, but prose goes into the agent's context whole.
        let is_prose = document.is_markdown() || name.ends_with(".txt");
        let risk = if is_prose { Risk::High } else { Risk::Medium };
        let size = text::format_size(bytes as u64);
        let limit = MAX_DOCUMENT_BYTES / 1000;
        let message = format!("{name} is {size} of text, over {limit} KB");
        let mut threat = too_large(risk, message);
        // A reference of this size is a dump of some documentation, which is there to be searched.
        threat.is_in_doubt = !is_skill_file(name.as_ref());
        threat.report_file(name, collector);
    } else if let Some(start) = start_of_overlong_line(document) {
        let limit = text::with_commas(MAX_LINE_CHARS);
        let message = format!("this line is over {limit} characters, too long to review");
        too_large(Risk::Medium, message).report_at(document, start..start, collector);
    }
}

fn start_of_overlong_line(document: &Document) -> Option<usize> {
    let source = &document.source;
    for line in 0..source.line_count() {
        let range = source.line_range(line);
        // No character is shorter than a byte, so most lines need no counting.
        if range.len() > MAX_LINE_CHARS && source.line(line).chars().count() > MAX_LINE_CHARS {
            return Some(range.start);
        }
    }
    None
}

fn too_large(risk: Risk, message: impl Into<String>) -> Threat {
    Threat::new(Rule::ResourceExhaustion, risk, message)
}
