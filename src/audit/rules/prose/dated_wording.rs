//! The rule about wording that holds only at the time when it is written.

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::text::Pattern;

/// `dated-wording`: the first phrase such as "as of 2025" on each line of prose.
pub fn check(checker: &mut Checker, document: &Document) {
    static DATED: Pattern = Pattern::new(concat!(
        r"\b(?:[Aa]s of (?:\w+ )?20\d\d|[Aa]t the time of writing|[Ff]or now",
        r"|[Ll]atest version|[Nn]ew in v?\d+)\b",
    ));
    let source = &document.source;
    let mut reported_line = None;
    for range in DATED.find_all(&document.outline().bare) {
        let line = source.line_at(range.start);
        if reported_line == Some(line) {
            continue;
        }
        reported_line = Some(line);
        let phrase = &source.text[range.clone()];
        checker.findings.report_at(
            Rule::DatedWording,
            source,
            range,
            format!("\"{phrase}\" will go out of date unnoticed"),
            "Name the version that it holds for, or say how to check.",
        );
    }
}
