//! Prepares a file for the reader, in two steps so that its start is on the screen at once.

use rustc_hash::FxHashMap;

use super::audit::AuditInput;
use super::links::{Destination, resolve_links};
use super::preview::why_not_shown;
use crate::catalog::EntryId;
use crate::finding::Finding;
use crate::markdown::Document;
use crate::report::Tone;
use crate::report::markdown::{self, Passage};
use crate::skill::Skill;
use crate::tui::highlight::{markdown_tones, paint_code};

/// How much of a file the first step renders.
const OPENING_BYTES: usize = 64 * 1024;

pub struct FileToRead {
    pub input: AuditInput,
    /// The file's path from the entry's folder.
    pub name: String,
    /// Whether an older text is on the screen, so that there is no need for the first step.
    pub is_shown: bool,
}

/// One file, in both of the reader's forms.
pub struct ReadingText {
    pub id: EntryId,
    pub name: String,
    pub rendered: Vec<Passage>,
    pub source: Vec<Passage>,
    /// Where each target of a link leads.
    pub destinations: FxHashMap<String, Destination>,
    /// Those in this file, by line.
    pub findings: Vec<Finding>,
    /// It is false after the first step, which leaves out the colours of code, the findings and
    /// the rest of a long file.
    pub is_complete: bool,
}

impl FileToRead {
    pub fn read(&self, send: impl Fn(ReadingText)) {
        let skill = match self.input.entry.load() {
            Ok(skill) => skill,
            Err(error) => return send(self.stand_in(format!("This file {error}"))),
        };
        let Some(document) = skill.document(&self.name) else {
            return send(self.stand_in(why_not_shown(&skill, &self.name)));
        };
        if !self.is_shown {
            let opening = Document::new(&self.name, opening_of(document.text()).to_owned());
            send(self.prepare(&skill, &opening, &markdown_tones(&opening)));
        }
        let mut tones = markdown_tones(document);
        paint_code(&mut tones, document);
        let mut whole = self.prepare(&skill, document, &tones);
        whole.findings = self.findings(&skill);
        whole.is_complete = true;
        send(whole);
    }

    fn findings(&self, skill: &Skill) -> Vec<Finding> {
        let Some(audit) = self.input.audit_saved(Some(skill)) else {
            return Vec::new();
        };
        let mut findings = audit.findings;
        findings.retain(|finding| finding.file == self.name && !finding.acknowledged);
        findings.sort_by_key(Finding::line);
        findings
    }

    fn prepare(&self, skill: &Skill, document: &Document, tones: &[Tone]) -> ReadingText {
        let mut text = self.text_of(document, tones);
        text.destinations = resolve_links(&mut text.rendered, &self.name, skill, &self.input);
        text
    }

    /// A text that says why the file cannot be shown.
    fn stand_in(&self, why: String) -> ReadingText {
        ReadingText {
            is_complete: true,
            ..self.text_of(&Document::new("", why), &[])
        }
    }

    fn text_of(&self, document: &Document, tones: &[Tone]) -> ReadingText {
        ReadingText {
            id: self.input.entry.id(),
            name: self.name.clone(),
            rendered: markdown::rendered(document, tones),
            source: markdown::numbered(document, tones),
            destinations: FxHashMap::default(),
            findings: Vec::new(),
            is_complete: false,
        }
    }
}

/// The start of `text`. It ends between two words, since half of a secret would not be masked.
fn opening_of(text: &str) -> &str {
    if text.len() <= OPENING_BYTES {
        return text;
    }
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    &opening[..opening.rfind(char::is_whitespace).unwrap_or(0)]
}
