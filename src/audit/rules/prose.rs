//! Matters of taste in the prose of every Markdown file.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use crate::audit::reading::is_in_quotes;
use crate::finding::{Findings, Rule};
use crate::skill::{Document, LineKind, Skill};
use crate::text::{self, Pattern};

pub fn check(skill: &Skill, out: &mut Findings) {
    static DATED: Pattern = Pattern::new(
        r"\b(?:[Aa]s of (?:\w+ )?20\d\d|[Aa]t the time of writing|[Ff]or now|[Ll]atest version|[Nn]ew in v?\d+)\b",
    );
    let mut paragraphs = FxHashMap::default();
    for document in skill.markdown().filter(|document| !is_generated(document)) {
        let source = &document.source;
        let (shouts, lines) = (shouted_words(document), source.line_count().max(1));
        let rate = (shouts as f64 * 500.0 / lines as f64).round() / 10.0;
        if shouts >= 3 && rate > 1.0 {
            let message = format!("{shouts} words are shouted in capitals, {rate:.1} per 50 lines");
            out.on(
                Rule::Shouting,
                document.name(),
                message,
                "Give the reason for each rule instead; current models overreact to capitals.",
            );
        }
        let mut last_line = None;
        for range in DATED
            .find_all(&document.outline.bare)
            .filter(|it| last_line.replace(source.line_at(it.start)) != Some(source.line_at(it.start)))
        {
            let message = format!("\"{}\" will go out of date unnoticed", &source.text[range.clone()]);
            out.at(
                Rule::DatedWording,
                source,
                range,
                message,
                "Name the version that it holds for, or say how to check.",
            );
        }
        if let [first, rest @ ..] = &polish_lines(document)[..] {
            let message =
                format!("{} in Polish, in a library that is kept in English", text::count(rest.len() + 1, "line"));
            out.at(Rule::PolishText, source, source.line_range(*first), message, "Translate them.");
        }
        for (range, hash) in long_paragraphs(document) {
            let (first, line) = *paragraphs.entry(hash).or_insert((document.name(), source.line_at(range.start)));
            if (first, line) != (document.name(), source.line_at(range.start)) {
                out.at(
                    Rule::RepeatedParagraph,
                    source,
                    range,
                    format!("this paragraph is also at {first}:{}", line + 1),
                    "Keep one copy, and point to it.",
                );
            }
        }
    }
}

pub fn is_generated(document: &Document) -> bool {
    text::head(document.text(), 600).to_ascii_lowercase().contains("<!-- generated")
}

pub fn shouted_words(document: &Document) -> usize {
    static SHOUT: Pattern = Pattern::new(r"MUST|ALWAYS|NEVER|CRITICAL|IMPORTANT|MANDATORY|REQUIRED|DO NOT");
    let bare = &document.outline.bare;
    let joins = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    SHOUT
        .find_all(bare)
        .filter(|found| !bare[..found.start].ends_with(joins) && !bare[found.end..].starts_with(joins))
        .count()
}

/// The indices of the lines that read as Polish, quotations aside.
pub fn polish_lines(document: &Document) -> Vec<usize> {
    const WORDS: [&str; 14] = [
        "nie", "jest", "oraz", "aby", "się", "żeby", "który", "która", "tylko", "przez", "można", "należy", "jako",
        "wtedy",
    ];
    // Polish letters begin with one of two bytes in UTF-8, which spares looking at most lines.
    static SUSPECT: Pattern = Pattern::new(r"[\xC4\xC5]| nie | oraz | aby | tylko | przez | jako | wtedy ");
    let mut lines: Vec<_> =
        SUSPECT.find_all(&document.outline.bare).map(|found| document.source.line_at(found.start)).collect();
    lines.dedup();
    lines.retain(|line| {
        let line = text::head(document.bare_line(*line), 500);
        let unquoted: String =
            line.char_indices().filter(|(at, _)| !is_in_quotes(&line[..*at])).map(|(_, c)| c).collect();
        let unquoted = unquoted.to_lowercase();
        let words = unquoted.split(|c: char| !c.is_alphabetic()).filter(|word| WORDS.contains(word)).count();
        words >= 2 || unquoted.matches(|c| "ąćęłńśźż".contains(c)).count() >= 3
    });
    lines
}

/// Each prose paragraph of 80 characters or more, with a hash that ignores its white space.
fn long_paragraphs(document: &Document) -> Vec<(Range<usize>, u64)> {
    let source = &document.source;
    let mut paragraphs = Vec::new();
    let mut start = None;
    for line in 0..=source.line_count() {
        let is_text = document.outline.kind(line) == LineKind::Prose && !source.line(line).trim_ascii().is_empty();
        match (is_text, start) {
            (true, None) => start = Some(source.line_range(line).start),
            (false, Some(first)) => {
                let range = first..source.line_range(line - 1).end;
                let (mut hash, mut length) = (FxHasher::default(), 0);
                if range.len() >= 80 {
                    for word in source.text[range.clone()].split_ascii_whitespace() {
                        word.hash(&mut hash);
                        length += word.len() + 1;
                    }
                }
                paragraphs.extend((length > 80).then(|| (range, hash.finish())));
                start = None;
            }
            _ => {}
        }
    }
    paragraphs
}
