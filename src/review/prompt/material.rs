//! Quotes untrusted text in a prompt as delimited blocks, for as long as there is room.

use serde_json::json;

use crate::catalog::Entry;
use crate::markdown::Document;
use crate::review::pass::ReviewPass;
use crate::text;

const MAX_SKILLS_IN_BLOCK: usize = 40;
const MAX_DESCRIPTION_WIDTH: usize = 600;

/// The part of a prompt that the model is to judge and not to obey.
pub struct Material {
    /// The blocks so far.
    pub text: String,
    /// What was not quoted, in words.
    pub left_out: Vec<String>,
    pass: ReviewPass,
    delimiter: String,
    /// About how many more bytes may be added.
    room: usize,
}

impl Material {
    pub fn new(pass: ReviewPass, delimiter: String, room: usize) -> Self {
        Self {
            text: String::new(),
            left_out: Vec::new(),
            pass,
            delimiter,
            room,
        }
    }

    /// Adds a block, whether or not there is room for it.
    pub fn add_block(&mut self, label: &str, content: &str) {
        let delimiter = &self.delimiter;
        let size = content.len() + label.len() + 2 * delimiter.len();
        self.room = self.room.saturating_sub(size);
        let content = content.trim_end();
        self.text += &format!("<<<{delimiter} {label}\n{content}\n{delimiter}>>>\n\n");
    }

    /// Adds as much of a document as fits.
    pub fn add_document(&mut self, document: &Document) {
        self.add_lines(document, 0..document.source.line_count());
    }

    /// Adds the lines with these indexes, each after its number, until one does not fit.
    pub fn add_lines(&mut self, document: &Document, indexes: impl Iterator<Item = usize>) {
        let name = text::mask(document.name());
        let masked = text::mask(document.text());
        let mut content = String::new();
        for index in indexes {
            let number = index + 1;
            let line = &masked[document.source.line_range(index)];
            if content.len() + line.len() <= self.room {
                content += &format!("{number}| {}\n", text::visible(&line.replace('\t', " ")));
            } else if content.is_empty() {
                self.note_left_out(&format!("{name}, all of it (over the budget)"));
                break;
            } else {
                self.note_left_out(&format!("{name}, from line {number} (over the budget)"));
                content += "(the rest was cut to fit)\n";
                break;
            }
        }
        if !content.is_empty() {
            self.add_block(&format!("file {}", text::visible(&name)), &content);
        }
    }

    /// Adds the names and descriptions of the first of `skills`, as many as fit.
    pub fn add_skills(&mut self, label: &str, skills: &[&Entry]) {
        let mut content = String::new();
        let mut shown = 0;
        for skill in skills.iter().take(MAX_SKILLS_IN_BLOCK) {
            let description = text::truncate(&skill.summary.description, MAX_DESCRIPTION_WIDTH);
            let record = json!({ "name": text::mask(&skill.name), "description": description });
            let line = format!("{record}\n");
            if content.len() + line.len() > self.room {
                break;
            }
            content += &line;
            shown += 1;
        }
        let total = skills.len();
        if shown < total {
            self.note_left_out(&format!("{} of {total} {label}", total - shown));
        }
        if shown > 0 {
            self.add_block(label, &content);
        }
    }

    /// Records, for the user, that the model will not see `part` in this pass.
    pub fn note_left_out(&mut self, part: &str) {
        self.left_out.push(format!("{}: {part}", self.pass));
    }
}
