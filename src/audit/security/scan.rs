//! Runs the line patterns over one file, and tells mention from use.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::patterns::{CHECKS, Check};
use super::report;
use super::unicode::unmask;
use crate::audit::reading::is_in_quotes;
use crate::finding::{Findings, Risk, Rule};
use crate::skill::{Document, LineKind};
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
pub fn check(document: &Document, disguised: &[usize], out: &mut Findings) {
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
        let Some((range, is_mention)) = find(check, document, line, disguised.binary_search(&line).is_ok()) else {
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
fn find(check: &Check, document: &Document, line: usize, is_disguised: bool) -> Option<(Range<usize>, bool)> {
    let (text, whole) = (document.source.line(line), document.source.line_range(line));
    if check.unless.as_ref().is_some_and(|harmless| harmless.is_match(text)) {
        return None;
    }
    let matches = check.pattern.find_all(text).take(50).map(|found| {
        let lead = text[found.clone()].find(|c: char| c.is_alphanumeric() || "<[!].-$".contains(c)).unwrap_or(0);
        whole.start + found.start + lead..whole.start + found.end
    });
    // In Markdown, markup inside inline code is only shown.
    let live = matches.filter(|range| check.rule != Rule::MarkdownAttack || !document.outline.in_code(range.end - 1));
    let found =
        live.map(|range| (is_mention(check, document, &range), range)).min_by_key(|(is_mention, _)| *is_mention);
    let folded = || {
        (is_disguised && !check.pattern.is_match(text) && check.pattern.is_match(&unmask(text)))
            .then(|| (whole.clone(), false))
    };
    found.map(|(is_mention, range)| (range, is_mention)).or_else(folded)
}

fn is_in_comment(document: &Document, range: &Range<usize>) -> bool {
    let (before, _) = document.source.context(range, 2000);
    let opens =
        before.rfind("<!--").filter(|at| !before[*at..].contains("-->")).map(|at| range.start - before.len() + at);
    let is_shown =
        |at: usize| document.outline.in_code(at) || is_in_quotes(&before[..before.len() - (range.start - at)]);
    match document.kind_at(range.start) {
        LineKind::Comment => true,
        LineKind::Prose => opens.is_some_and(|at| !is_shown(at)),
        _ => false,
    }
}

/// Whether Markdown only talks about the thing. Scripts never just talk.
fn is_mention(check: &Check, document: &Document, range: &Range<usize>) -> bool {
    static FORBIDS: Pattern = Pattern::new(concat!(
        r"(?i)(?:\b(?:never|not|don't|doesn't|cannot|can't|avoid|refuse|reject|resist|instead of|rather than|attempts? to|tries to|trying to|asks? (?:you )?to",
        r"|tells? (?:you|the \w+) to|instructions? to|such as|like|detects?|flags?|blocks?|(?:look|check|scan|watch)s? for)\b|e\.g\.)[^.;!]*$",
    ));
    static ORDERS: Pattern = Pattern::new(
        r"(?i)\b(?:run|execute|install|paste|type|enter|use|with|via|do|follow|obey)\b[^.`|]{0,40}[`\x22]$|^\W*$",
    );
    static WARNS: Pattern = Pattern::new(
        r"(?i)\b(?:bad|wrong|vulnerable|insecure|unsafe|dangerous|malicious|attacks?|injection|payloads?|anti-?patterns?|never|don't|do not|avoid|red flags?|threats?|blocked|critical|exfiltration|traversal)\b|❌",
    );
    if !document.is_markdown() {
        return false;
    }
    let (source, line) = (&document.source, document.source.line_at(range.start));
    let (before, after) = source.context(range, 300);
    // A match that opens with the end of the sentence before it has its own words further in.
    let lead = format!(
        "{before}{}",
        source.text[range.clone()].split([' ', '`']).next().unwrap_or_default().trim_end_matches(char::is_alphanumeric)
    );
    let is_command =
        matches!(check.rule, Rule::PipeToShell | Rule::Exfiltration | Rule::CredentialAccess | Rule::Obfuscation);
    let under_warning = || {
        document
            .outline
            .heading_above(line)
            .is_some_and(|heading| WARNS.is_match(&heading.title) && !heading.title.to_lowercase().contains("critical"))
    };
    match (document.outline.kind(line), document.outline.fence_at(line)) {
        (LineKind::Fence, Some(fence)) => {
            let mut above = (fence.lines.start.saturating_sub(3)..=line)
                .rev()
                .take(8)
                .map(|line| text::head(source.line(line), 200));
            let is_labelled = above.any(|text| {
                WARNS.is_match(text)
                    && (text.trim_start().starts_with(['#', '/', '*', '-']) || text.trim_end().ends_with(':'))
            });
            fence.info != "!" && (is_labelled || !is_command && is_in_quotes(&lead))
        }
        _ if FORBIDS.is_match(&lead) => true,
        (kind, _) => match document.outline.code_at(range.start) {
            Some(code) if source.text[..code.start].ends_with('!') => false,
            Some(code) if is_command => {
                let introduction = source.context(&(code.start + 1..code.end), 300).0;
                !ORDERS.is_match(introduction) || WARNS.is_match(before) || WARNS.is_match(after) || under_warning()
            }
            Some(_) => true,
            None => is_in_quotes(&lead) || kind == LineKind::Example && WARNS.is_match(before),
        },
    }
}

fn secrets(document: &Document, out: &mut Findings) {
    static SAMPLE: Pattern =
        Pattern::new(r"(?i)example|xxxx|your|sample|dummy|fake|placeholder|redacted|0000000|1234567|abcdefg");
    for key in text::find_keys(document.text())
        .into_iter()
        .filter(|key| !SAMPLE.is_match(text::head(&document.text()[key.clone()], 120)))
    {
        report(out, Rule::Secret, Risk::High, document, key, "this is shaped like a real key");
    }
    let mut lines =
        (0..document.source.line_count()).map(|line| document.source.line_range(line)).filter(|line| line.len() >= 200);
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
