//! Which parts of a skill are indexed, and how much a word counts in each.

use super::postings::Field;
use super::segment::{SegmentBuilder, Weighting};
use crate::markdown::{Document, LineKind};
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList, words};

/// How much of a description is read. A host cuts one long before this.
const MAX_DESCRIPTION_CHARS: usize = 4000;

/// How much of one skill's references is read.
const MAX_REFERENCE_BYTES: usize = 1 << 20;

const fn weighting(field: Field, halves: u8, keeps_pairs: bool) -> Weighting {
    Weighting {
        field,
        halves,
        keeps_pairs,
    }
}

// These were fitted to authors' own requests. docs/search.md has the method.
const NAME: Weighting = weighting(Field::Head, 4, true);
const DESCRIPTION: Weighting = weighting(Field::Head, 2, true);
const EXCLUSION: Weighting = weighting(Field::Exclusion, 2, false);
const HEADING: Weighting = weighting(Field::Body, 8, false);
const PURPOSE: Weighting = weighting(Field::Body, 6, true);
const OPENING: Weighting = weighting(Field::Body, 4, true);
const PROSE: Weighting = weighting(Field::Body, 2, false);
const CODE: Weighting = weighting(Field::Body, 1, false);
const ASIDE: Weighting = weighting(Field::Reference, 2, false);

impl SegmentBuilder {
    /// Adds a document that is only a name and a description, as in a host's listing.
    pub fn add_listed(&mut self, name: &str, description: &str) {
        self.add_head(name, description);
        self.end_document();
    }

    /// Adds a document with all the text of a skill, a command or an agent.
    pub fn add_whole(&mut self, name: &str, description: &str, skill: &Skill) {
        self.add_head(name, description);
        for sentence in split_description(description).purpose {
            self.add_text(sentence, PROSE);
        }
        if let Some(when) = skill.frontmatter.text("when_to_use") {
            self.add_text(when, DESCRIPTION);
        }
        self.add_body(skill);

        let mut room = MAX_REFERENCE_BYTES;
        for reference in skill
            .bundled_documents()
            .filter(|document| is_searched_reference(document))
        {
            let text = reference.text();
            let text = &text[..text.floor_char_boundary(room)];
            self.add_text(text, ASIDE);
            room -= text.len();
        }
        self.end_document();
    }

    fn add_head(&mut self, name: &str, description: &str) {
        self.add_text(name, NAME);
        let parts = split_description(description);
        for sentence in parts.purpose {
            self.add_text(sentence, DESCRIPTION);
        }
        for clause in parts.exclusions {
            self.add_text(clause, EXCLUSION);
        }
    }

    fn add_body(&mut self, skill: &Skill) {
        let main = &skill.main;
        let mut headings = main.outline().headings.iter().enumerate().peekable();
        let mut section = OPENING;
        for line in skill.body_lines() {
            let text = main.source.line(line);
            if let Some((index, heading)) = headings.next_if(|(_, heading)| heading.line <= line) {
                let is_title = index == 0 && heading.level == 1;
                section = if is_title {
                    OPENING
                } else {
                    weighting_under(&heading.title)
                };
                self.add_text(text, HEADING);
            } else if main.outline().kind(line) == LineKind::Fence {
                self.add_text(text, CODE);
            } else {
                self.add_text(text, section);
            }
        }
    }
}

fn weighting_under(title: &str) -> Weighting {
    static EXCLUSION_TITLES: WordList = WordList::anywhere(words!("search/exclusion-titles"));
    static PURPOSE_TITLES: WordList = WordList::anywhere(words!("search/purpose-titles"));
    if EXCLUSION_TITLES.is_match(title) {
        ASIDE
    } else if PURPOSE_TITLES.is_match(title) {
        PURPOSE
    } else {
        PROSE
    }
}

/// Whether a bundled file is text to read. Evals are left out, since they hold the answers to the
/// trigger test.
pub fn is_searched_reference(document: &Document) -> bool {
    static NOT_FOR_READING: Pattern = Pattern::new(concat!(
        r"(?i)(?:^|/)(?:evals?|tests?|fixtures|benchmarks?)[/.]",
        r"|(?:^|/)(?:licen[cs]e|trigger-)[^/]*$|evals?\.\w+$",
    ));
    let name = document.name();
    let is_prose =
        document.is_markdown() || name.ends_with(".txt") || name.starts_with("references/");
    is_prose && !NOT_FOR_READING.is_match(name)
}

/// A description, parted into what its skill is for and what it is not for.
#[derive(Debug, Default, PartialEq)]
pub struct DescriptionParts<'a> {
    pub purpose: Vec<&'a str>,
    pub exclusions: Vec<&'a str>,
}

pub fn split_description(description: &str) -> DescriptionParts<'_> {
    static EXCLUSIONS: WordList = WordList::whole(words!("search/exclusions"));
    // "For tables, use pdf-tables."
    static SENDS_ELSEWHERE: Pattern =
        Pattern::new(r"(?i)\binstead\.?\s*$|^\s*for [^.]*, (?:use|see) [`/]?\w+[-:]");
    let description = text::first_chars(description, MAX_DESCRIPTION_CHARS);
    let sentences = description
        .split_inclusive(['。', '\n'])
        .flat_map(|text| text.split_inclusive(". "));
    let mut parts = DescriptionParts::default();
    for sentence in sentences {
        if let Some((found, _)) = EXCLUSIONS.find_all(sentence).next() {
            parts.purpose.push(&sentence[..found.start]);
            parts.exclusions.push(&sentence[found.end..]);
        } else if SENDS_ELSEWHERE.is_match(sentence) {
            parts.exclusions.push(sentence);
        } else {
            parts.purpose.push(sentence);
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_skill_is_not_for_is_set_apart() {
        let parts =
            split_description("Brews tea, not for coffee. Use daily. For cocoa, use warm-milk.");
        assert_eq!(parts.purpose, ["Brews tea, ", "Use daily. "]);
        assert_eq!(parts.exclusions, [" coffee. ", "For cocoa, use warm-milk."]);
    }
}
