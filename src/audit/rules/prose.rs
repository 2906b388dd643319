//! Matters of taste in the prose of every Markdown file.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::audit::reading::is_in_quotes;
use crate::finding::{FindingCollector, Rule};
use crate::markdown::{Document, LineKind};
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList};

/// What the metrics report of the prose, over all files.
#[derive(Clone, Copy, Default)]
pub struct ProseCounts {
    pub shouted_words: usize,
    pub polish_lines: usize,
}

pub fn check(skill: &Skill, out: &mut FindingCollector) -> ProseCounts {
    let mut paragraphs = FxHashMap::default();
    let mut counts = ProseCounts::default();
    for document in skill.markdown().filter(|document| !is_generated(document)) {
        let source = &document.source;
        let cues = Cues::of(document);
        let (shouts, lines) = (cues.shouted_words, source.line_count().max(1));
        let rate = (shouts as f64 * 500.0 / lines as f64).round() / 10.0;
        if shouts >= 3 && rate > 1.0 {
            let message = format!("{shouts} words are shouted in capitals, {rate:.1} per 50 lines");
            out.report_file(
                Rule::Shouting,
                document.name(),
                message,
                "Give the reason for each rule instead; current models overreact to capitals.",
            );
        }
        for range in dated_wording(document, cues.dated) {
            let message = format!(
                "\"{}\" will go out of date unnoticed",
                &source.text[range.clone()]
            );
            out.report_at(
                Rule::DatedWording,
                source,
                range,
                message,
                "Name the version that it holds for, or say how to check.",
            );
        }
        let polish = polish_lines(document, cues.polish);
        counts.shouted_words += shouts;
        counts.polish_lines += polish.len();
        if let [first, rest @ ..] = &polish[..] {
            let message = format!(
                "{} in Polish, in a library that is kept in English",
                text::count(rest.len() + 1, "line")
            );
            out.report_at(
                Rule::PolishText,
                source,
                source.line_range(*first),
                message,
                "Translate them.",
            );
        }
        paragraphs.reserve(source.text.len() / 200);
        for range in long_paragraphs(document) {
            let (first, line) = *paragraphs
                .entry(Paragraph(&source.text[range.clone()]))
                .or_insert((document.name(), source.line_at(range.start)));
            if (first, line) != (document.name(), source.line_at(range.start)) {
                out.report_at(
                    Rule::RepeatedParagraph,
                    source,
                    range,
                    format!("this paragraph is also at {first}:{}", line + 1),
                    "Keep one copy, and point to it.",
                );
            }
        }
    }
    counts
}

pub fn is_generated(document: &Document) -> bool {
    static STAMP: WordList = WordList::anywhere(crate::text::words!("rules/prose-stamp"));
    STAMP.is_match(text::first_chars(document.text(), 600))
}

/// What one pass over the prose finds for three rules.
#[derive(Default)]
struct Cues {
    shouted_words: usize,
    /// Where wording may be dated, and where a word may be Polish.
    dated: Vec<usize>,
    polish: Vec<usize>,
}

impl Cues {
    fn of(document: &Document) -> Self {
        static CUE: Pattern = Pattern::new(concat!(
            "MUST|ALWAYS|NEVER|CRITICAL|IMPORTANT|MANDATORY|REQUIRED|DO NOT",
            "|As of |as of |of writing|r now|st version|ew in ",
            "|nie |oraz |aby |tylko |przez |jako |wtedy ",
        ));
        let (bare, mut cues) = (&document.outline.bare, Self::default());
        let joins = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        for found in CUE.find_all(bare) {
            match &bare[found.clone()] {
                "nie " | "oraz " | "aby " | "tylko " | "przez " | "jako " | "wtedy " => {
                    cues.polish.push(found.start)
                }
                word if word.ends_with(|c: char| c.is_ascii_uppercase()) => {
                    let is_whole = !bare[..found.start].ends_with(joins)
                        && !bare[found.end..].starts_with(joins);
                    cues.shouted_words += usize::from(is_whole);
                }
                _ => cues.dated.push(found.start),
            }
        }
        cues
    }
}

/// The first on each line.
fn dated_wording(document: &Document, cues: Vec<usize>) -> impl Iterator<Item = Range<usize>> {
    static DATED: Pattern = Pattern::new(
        r"\b(?:[Aa]s of (?:\w+ )?20\d\d|[Aa]t the time of writing|[Ff]or now|[Ll]atest version|[Nn]ew in v?\d+)\b",
    );
    document.find_in_prose(cues, &DATED)
}

/// The indices of the lines that read as Polish, quotations aside.
fn polish_lines(document: &Document, cues: Vec<usize>) -> Vec<usize> {
    const WORDS: [&str; 14] = [
        "nie", "jest", "oraz", "aby", "się", "żeby", "który", "która", "tylko", "przez", "można",
        "należy", "jako", "wtedy",
    ];
    // Polish letters begin with one of two bytes in UTF-8; that and the cues spare looking at most lines.
    let bare = &document.outline.bare;
    let suspects = memchr::memchr2_iter(0xC4, 0xC5, bare.as_bytes()).chain(cues);
    let mut lines: Vec<_> = suspects.map(|at| document.source.line_at(at)).collect();
    lines.sort_unstable();
    lines.dedup();
    lines.retain(|line| {
        let line = text::first_chars(document.bare_line(*line), 500);
        let unquoted: String = line
            .char_indices()
            .filter(|(at, _)| !is_in_quotes(&line[..*at]))
            .map(|(_, c)| c)
            .collect();
        let unquoted = unquoted.to_lowercase();
        let words = unquoted
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| WORDS.contains(word))
            .count();
        words >= 2 || unquoted.matches(|c| "ąćęłńśźż".contains(c)).count() >= 3
    });
    lines
}

/// A paragraph of prose. Two are equal if only their white space differs.
struct Paragraph<'a>(&'a str);

impl PartialEq for Paragraph<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0
            .split_ascii_whitespace()
            .eq(other.0.split_ascii_whitespace())
    }
}

impl Eq for Paragraph<'_> {}

impl Hash for Paragraph<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // A sum is blind to white space without splitting, and the ends tell most of the rest apart.
        let weight = |byte: u8| u16::from(byte.saturating_sub(b' ')).pow(2);
        hasher.write_u16(self.0.bytes().map(weight).fold(0, u16::wrapping_add));
        let mut words = self.0.split_ascii_whitespace();
        (words.next(), words.next_back()).hash(hasher);
    }
}

/// Where each prose paragraph of 80 characters or more is.
fn long_paragraphs(document: &Document) -> impl Iterator<Item = Range<usize>> {
    let source = &document.source;
    let is_text = |line: &usize| {
        document.outline.kind(*line) == LineKind::Prose
            && !source.line(*line).trim_ascii().is_empty()
    };
    let mut lines = 0..source.line_count();
    let paragraphs = std::iter::from_fn(move || {
        let first = lines.find(is_text)?;
        let last = lines.by_ref().take_while(is_text).last().unwrap_or(first);
        Some(source.line_range(first).start..source.line_range(last).end)
    });
    paragraphs.filter(|range| {
        range.len() >= 240
            || range.len() >= 80 && source.text[range.clone()].trim().chars().count() >= 80
    })
}
