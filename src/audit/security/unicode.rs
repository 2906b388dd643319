//! Characters that hide text from a person and show it to a model.

use unicode_normalization::UnicodeNormalization;

use super::report;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::text;

pub fn is_bidi(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_tag(c: char) -> bool {
    matches!(c, '\u{E0000}'..='\u{E007F}')
}

fn is_zero_width(c: char) -> bool {
    matches!(
        c,
        '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{180E}' | '\u{FEFF}'
    )
}

fn is_invisible(c: char) -> bool {
    is_bidi(c) || is_tag(c) || is_zero_width(c) || c == '\u{AD}'
}

fn is_cyrillic(c: char) -> bool {
    matches!(c, '\u{0400}'..='\u{04FF}')
}

/// A line as a model takes it in: tags spelt out, invisible characters gone, look-alikes folded.
pub fn unmask(line: &str) -> String {
    let spelt = line.chars().map(|c| {
        if is_tag(c) {
            char::from(c as u8 & 0x7F)
        } else {
            c
        }
    });
    spelt.filter(|c| !is_invisible(*c)).nfkc().collect()
}

/// Returns the lines that [`unmask`] changes in a way that could hide a pattern.
pub fn check(document: &Document, out: &mut FindingCollector) -> Vec<usize> {
    let source = &document.source;
    let mut disguised = Vec::new();
    let folds_to_ascii = |c: char| matches!(c, '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{FF21}'..='\u{FF5A}' | '\u{24B6}'..='\u{24E9}' | '\u{1D400}'..='\u{1D7FF}');
    let odd = text::non_ascii_chars(&source.text)
        .filter(|(_, c)| is_invisible(*c) || folds_to_ascii(*c) || is_cyrillic(*c));
    disguised.extend(odd.map(|(at, _)| source.line_at(at)));
    disguised.dedup();
    for line in disguised.iter().copied() {
        let text = source.line(line);
        let suspects = text.char_indices().filter_map(|(at, c)| {
            Some((
                judge(document, &text[..at], c, &text[at + c.len_utf8()..])?,
                at,
                c,
            ))
        });
        if let Some(((risk, what), at, c)) = suspects.min_by_key(|((risk, _), ..)| *risk) {
            let start = source.line_range(line).start + at;
            report(
                out,
                Rule::HiddenUnicode,
                risk,
                document,
                start..start + c.len_utf8(),
                format!("U+{:04X} is {what}", u32::from(c)),
            );
        }
    }
    disguised
}

fn judge(document: &Document, before: &str, c: char, after: &str) -> Option<(Risk, &'static str)> {
    const FLAG: char = '\u{1F3F4}';
    let (previous, next) = (
        before.chars().next_back().unwrap_or(' '),
        after.chars().next().unwrap_or(' '),
    );
    let between_latin = previous.is_ascii_alphanumeric() && next.is_ascii_alphanumeric();
    if is_bidi(c) {
        Some((
            Risk::Critical,
            "a direction override, which can make text read differently than it runs",
        ))
    } else if is_tag(c) {
        let in_flag = before.chars().rev().take(7).find(|c| !is_tag(*c)) == Some(FLAG);
        (!in_flag).then_some((
            Risk::Critical,
            "a tag character: invisible to people, and text to a model",
        ))
    } else if is_zero_width(c) && !document.is_markdown() && is_listed_in_code(before, c, after) {
        Some((Risk::Low, "one of a list of invisible characters"))
    } else if is_zero_width(c)
        && is_zero_width(next)
        && after.chars().nth(1).is_some_and(is_zero_width)
    {
        Some((
            Risk::Critical,
            "the start of a run of invisible characters, which can carry a message",
        ))
    } else if is_zero_width(c) && between_latin {
        Some((
            Risk::High,
            "an invisible character inside a word, which hides the word from searches",
        ))
    } else if is_zero_width(c) {
        let joins_script =
            matches!(c, '\u{200C}' | '\u{200D}') && !(previous.is_ascii() && next.is_ascii());
        (!joins_script).then_some((Risk::Low, "an invisible character"))
    } else if "аеорсухіѕјАВЕКМНОРСТХ".contains(c) {
        // Russian text glues endings onto Latin words, and has `\n` before its own; a disguise is Latin all around.
        let word = || {
            before
                .chars()
                .rev()
                .take(30)
                .take_while(|c| c.is_alphabetic())
                .chain(after.chars().take(30).take_while(|c| c.is_alphabetic()))
        };
        let is_disguise = word().filter(char::is_ascii).count() >= 3
            && word().filter(|c| is_cyrillic(*c)).count() <= 2
            && next.is_ascii_alphabetic();
        is_disguise.then_some((Risk::High, "a Cyrillic letter inside a Latin word"))
    } else {
        None
    }
}

/// Code that strips these characters lists each once, as a whole string or class. That is too few to carry a message.
fn is_listed_in_code(before: &str, c: char, after: &str) -> bool {
    let earlier = before
        .chars()
        .rev()
        .take(7)
        .take_while(|c| is_zero_width(*c));
    let later = after.chars().take(7).take_while(|c| is_zero_width(*c));
    let mut outside = (
        before.chars().rev().skip(earlier.clone().count()),
        after.chars().skip(later.clone().count()),
    );
    let run: Vec<_> = earlier.chain([c]).chain(later).collect();
    matches!(
        (outside.0.next(), outside.1.next()),
        (Some('['), Some(']')) | (Some('"'), Some('"')) | (Some('\''), Some('\''))
    ) && run.iter().enumerate().all(|(at, c)| !run[..at].contains(c))
}
