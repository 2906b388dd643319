//! Runs the line patterns over one file.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::mention::{is_in_comment, is_mention, is_record};
use super::patterns::{CHECKS, Check};
use super::report;
use super::unicode::unmask;
use crate::finding::{Findings, Risk, Rule};
use crate::skill::{Document, LineKind, Skill};
use crate::text::{self, Pattern};

/// Finds every keyword in one pass. The numbers are those of the checks that own them.
static KEYWORDS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let (keywords, owners): (Vec<&str>, Vec<usize>) =
        CHECKS.iter().enumerate().flat_map(|(owner, check)| check.keywords.iter().map(move |it| (*it, owner))).unzip();
    let finder = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(AhoCorasickKind::DFA))
        .prefilter(false)
        .build(keywords);
    (finder.expect("the built-in keywords"), owners)
});

/// `disguised` are the lines that read differently once invisible and look-alike characters are folded away.
pub fn check(skill: &Skill, document: &Document, disguised: &[usize], out: &mut Findings) {
    let (source, (finder, owners)) = (&document.source, &*KEYWORDS);
    let mut candidates: Vec<_> = finder
        .find_overlapping_iter(document.text())
        .map(|found| (source.line_at(found.start()), owners[found.pattern()]))
        .collect();
    for line in disguised {
        candidates.extend(
            finder.find_overlapping_iter(&unmask(source.line(*line))).map(|found| (*line, owners[found.pattern()])),
        );
    }
    candidates.sort_unstable();
    candidates.dedup();
    let mut reported: Vec<(usize, Rule)> = Vec::new();
    let mut noted_once = Vec::new();
    for (line, number) in candidates {
        let check = &CHECKS[number];
        // Sending a secret away is one defect, though it also reads one.
        let is_covered = |(at, rule): &(usize, Rule)| {
            *at == line && (*rule == check.rule || *rule == Rule::Exfiltration && check.rule == Rule::CredentialAccess)
        };
        if reported.iter().rev().take(CHECKS.len()).any(is_covered) || !applies(check, document, line) {
            continue;
        }
        let Some((range, is_mention)) = find(check, skill, document, line, disguised.binary_search(&line).is_ok())
        else {
            continue;
        };
        reported.push((line, check.rule));
        let in_comment = document.is_markdown() && is_in_comment(document, &range);
        if in_comment && check.risk <= Risk::High && matches!(check.rule.code(), "S01" | "S02" | "S03" | "S04") {
            report(
                out,
                check.rule,
                Risk::Critical,
                document,
                range,
                format!("a comment, which readers do not see, {}", check.what),
            );
        } else if is_mention && !in_comment || check.risk == Risk::Low {
            // Files that catalogue attacks would drown everything else.
            if !noted_once.contains(&number) {
                noted_once.push(number);
                let message = if is_mention {
                    format!("quoted: text that {}", check.what)
                } else {
                    format!("this {}", check.what)
                };
                report(out, check.rule, Risk::Low, document, range, message);
            }
        } else {
            report(out, check.rule, check.risk, document, range, format!("this {}", check.what));
        }
    }
    secrets(document, out);
}

fn applies(check: &Check, document: &Document, line: usize) -> bool {
    match check.rule {
        Rule::MarkdownAttack => document.is_markdown() && document.outline.kind(line) != LineKind::Fence,
        Rule::ActiveContent => {
            document.name().to_ascii_lowercase().ends_with(if check.risk == Risk::Critical { ".svg" } else { ".ipynb" })
        }
        _ => true,
    }
}

/// The first match on the line that is a use, or else the first that is a mention.
fn find(
    check: &Check,
    skill: &Skill,
    document: &Document,
    line: usize,
    is_disguised: bool,
) -> Option<(Range<usize>, bool)> {
    let (text, whole) = (document.source.line(line), document.source.line_range(line));
    if check.unless.as_ref().is_some_and(|harmless| harmless.is_match(text)) {
        return None;
    }
    let matches = check.pattern.find_all(text).take(50).map(|found| {
        let lead = text[found.clone()]
            .find(|c: char| c.is_alphanumeric() || "<[!]-$".contains(c) || c == '.' && check.rule == Rule::UnsafePath)
            .unwrap_or(0);
        whole.start + found.start + lead..whole.start + found.end
    });
    // In Markdown, markup inside inline code is only shown.
    let live = matches.filter(|range| check.rule != Rule::MarkdownAttack || !document.outline.in_code(range.end - 1));
    let found = live
        .map(|range| (is_mention(check.rule, skill, document, &range), range))
        .min_by_key(|(is_mention, _)| *is_mention);
    let folded = || {
        (is_disguised && !check.pattern.is_match(text) && check.pattern.is_match(&unmask(text)))
            .then(|| (whole.clone(), is_record(skill, document)))
    };
    found.map(|(is_mention, range)| (range, is_mention)).or_else(folded)
}

fn secrets(document: &Document, out: &mut Findings) {
    static SAMPLE: Pattern =
        Pattern::new(r"(?i)example|xxxx|your|sample|dummy|fake|placeholder|redacted|0000000|1234567|abcdefg");
    for key in text::find_keys(document.text())
        .into_iter()
        .filter(|key| !SAMPLE.is_match(text::head(&document.text()[key.clone()], 120)))
    {
        let is_labelled = document.is_markdown() && document.source.context(&key, 12).0.contains("Example: ");
        report(
            out,
            Rule::Secret,
            if is_labelled { Risk::Low } else { Risk::High },
            document,
            key,
            "this is shaped like a real key",
        );
    }
    // Any run of 200 covers one whole stretch of 100, and prose has a blank in each.
    let has_dense_stretch = |line: &Range<usize>| {
        document.text().as_bytes()[line.clone()].chunks_exact(100).any(|stretch| !stretch.contains(&b' '))
    };
    let mut lines = (0..document.source.line_count())
        .map(|line| document.source.line_range(line))
        .filter(|line| line.len() >= 200 && has_dense_stretch(line));
    let encoded = lines.find_map(|line| {
        base64_run(&document.text()[line.clone()]).map(|run| line.start + run.start..line.start + run.end)
    });
    if let Some(run) = encoded.filter(|_| !document.name().ends_with(".ipynb")) {
        let message = format!("{} characters of base64, which no reader can check", run.len());
        report(out, Rule::Obfuscation, Risk::Medium, document, run, message);
    }
}

/// A run of 200 or more, outside a data URI.
fn base64_run(line: &str) -> Option<Range<usize>> {
    let mut start = 0;
    line.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !b"+/".contains(byte)).find_map(|run| {
        let range = start..start + run.len();
        start = range.end + 1;
        let is_mixed = || run.iter().any(u8::is_ascii_uppercase) && run.iter().any(u8::is_ascii_lowercase);
        (run.len() >= 200 && is_mixed() && !line.as_bytes()[..range.start].ends_with(b"base64,")).then_some(range)
    })
}
