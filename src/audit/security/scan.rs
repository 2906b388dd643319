//! Runs the line patterns over one file.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::mention::{is_in_comment, is_mention, is_record};
use super::patterns::{CHECKS, Check};
use super::unicode::unmask;
use super::{installers, report};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::{Document, LineKind};
use crate::skill::Skill;
use crate::text::{self, WordList};

/// Finds every keyword in one pass, and says which check each belongs to.
static KEYWORDS: LazyLock<(aho_corasick::AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let checks = CHECKS.iter().enumerate();
    let (keywords, numbers): (Vec<&str>, Vec<usize>) = checks
        .flat_map(|(number, check)| check.keywords.iter().map(move |it| (*it, number)))
        .unzip();
    let automaton = aho_corasick::AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(aho_corasick::AhoCorasickKind::DFA))
        .build(keywords);
    (automaton.expect("the built-in keywords"), numbers)
});

/// What a match amounts to, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Use,
    KnownInstaller,
    Mention,
}

/// `disguised` are the lines that read differently once invisible and look-alike characters are folded away.
/// `downloads` are the commands already reported for this skill; an install line is often repeated.
pub fn check<'a>(
    skill: &Skill,
    document: &'a Document,
    disguised: &[usize],
    downloads: &mut FxHashSet<&'a str>,
    out: &mut FindingCollector,
) {
    let source = &document.source;
    // The shortest keywords are commands, and also the ends of common words: `async`, `confirm`.
    let is_word_ending = |keyword: &Range<usize>| {
        let (before, word) = (
            &document.text()[..keyword.start],
            &document.text()[keyword.clone()],
        );
        word.len() <= 4
            && word.ends_with(' ')
            && before.ends_with(|c: char| c.is_ascii_alphabetic())
    };
    let mut candidates = Vec::new();
    let (automaton, numbers) = &*KEYWORDS;
    for found in automaton.find_overlapping_iter(document.text()) {
        if !is_word_ending(&found.range()) {
            candidates.push((source.line_at(found.start()), numbers[found.pattern()]));
        }
    }
    for line in disguised {
        for found in automaton.find_overlapping_iter(&unmask(source.line(*line))) {
            candidates.push((*line, numbers[found.pattern()]));
        }
    }
    candidates.sort_unstable();
    candidates.dedup();
    let mut reported: Vec<(usize, Rule)> = Vec::new();
    let mut noted_once = FxHashSet::default();
    for (line, number) in candidates {
        let check = &CHECKS[number];
        // Sending a secret away is one defect, though it also reads one.
        let is_covered = |(at, rule): &(usize, Rule)| {
            *at == line
                && (*rule == check.rule
                    || *rule == Rule::Exfiltration && check.rule == Rule::CredentialAccess)
        };
        if reported.iter().rev().take(CHECKS.len()).any(is_covered)
            || !applies(check, document, line)
        {
            continue;
        }
        let Some((range, standing)) = find(
            check,
            skill,
            document,
            line,
            disguised.binary_search(&line).is_ok(),
        ) else {
            continue;
        };
        reported.push((line, check.rule));
        let in_comment = document.is_markdown() && is_in_comment(document, &range);
        let (risk, message) = match standing {
            _ if in_comment
                && check.risk <= Risk::High
                && matches!(check.rule.code(), Some("S01" | "S02" | "S03" | "S04")) =>
            {
                (
                    Risk::Critical,
                    format!("a comment, which readers do not see, {}", check.what),
                )
            }
            Standing::Mention if !in_comment => {
                (Risk::Low, format!("quoted: text that {}", check.what))
            }
            Standing::KnownInstaller if !in_comment => (
                Risk::Medium,
                "this runs a well-known tool's own installer, unread".to_owned(),
            ),
            _ => (check.risk, format!("this {}", check.what)),
        };
        let is_new = match risk {
            // Files that catalogue attacks would drown everything else.
            Risk::Low => noted_once.insert(number),
            _ => check.rule != Rule::PipeToShell || downloads.insert(command_at(document, &range)),
        };
        if is_new {
            report(out, check.rule, risk, document, range, message);
        }
    }
    secrets(document, out);
}

/// A match, and the rest of its `$(…)` if it stops short of the address.
fn command_at<'a>(document: &'a Document, range: &Range<usize>) -> &'a str {
    let rest = &document.text()[range.end..document.source.line_around(range.end).end];
    let is_whole = document.text()[range.clone()].contains('|');
    &document.text()[range.start
        ..range.end
            + if is_whole {
                0
            } else {
                rest.find(')').unwrap_or(rest.len())
            }]
}

fn applies(check: &Check, document: &Document, line: usize) -> bool {
    match check.rule {
        Rule::MarkdownAttack => {
            document.is_markdown() && document.outline.kind(line) != LineKind::Fence
        }
        Rule::ActiveContent => {
            document
                .name()
                .to_ascii_lowercase()
                .ends_with(if check.risk == Risk::Critical {
                    ".svg"
                } else {
                    ".ipynb"
                })
        }
        _ => true,
    }
}

/// The first of the gravest matches on the line.
fn find(
    check: &Check,
    skill: &Skill,
    document: &Document,
    line: usize,
    is_disguised: bool,
) -> Option<(Range<usize>, Standing)> {
    let (text, whole) = (document.source.line(line), document.source.line_range(line));
    let matches = check.pattern.find_all(text).take(50).map(|found| {
        let lead = text[found.clone()]
            .find(|c: char| {
                c.is_alphanumeric()
                    || "<[!]-$".contains(c)
                    || c == '.' && check.rule == Rule::UnsafePath
            })
            .unwrap_or(0);
        whole.start + found.start + lead..whole.start + found.end
    });
    // In Markdown, markup inside inline code is only shown.
    let live = matches.filter(|range| {
        check.rule != Rule::MarkdownAttack || !document.outline.in_code(range.end - 1)
    });
    let standing = |range: &Range<usize>| {
        if is_mention(check.rule, skill, document, range) {
            Standing::Mention
        } else if check.rule == Rule::PipeToShell
            && installers::is_known(command_at(document, range))
        {
            Standing::KnownInstaller
        } else {
            Standing::Use
        }
    };
    let found = live
        .map(|range| (range.clone(), standing(&range)))
        .min_by_key(|(_, standing)| *standing);
    let folded = || {
        (is_disguised && !check.pattern.is_match(text) && check.pattern.is_match(&unmask(text)))
            .then(|| {
                (
                    whole.clone(),
                    if is_record(skill, document) {
                        Standing::Mention
                    } else {
                        Standing::Use
                    },
                )
            })
    };
    let is_harmless = || {
        check
            .unless
            .as_ref()
            .is_some_and(|harmless| harmless.is_match(text))
    };
    found.or_else(folded).filter(|_| !is_harmless())
}

fn secrets(document: &Document, out: &mut FindingCollector) {
    static SAMPLE: WordList = WordList::anywhere(crate::text::words!("security/scan-sample"));
    for key in text::find_keys(document.text())
        .into_iter()
        .filter(|key| !SAMPLE.is_match(text::first_chars(&document.text()[key.clone()], 120)))
    {
        let is_labelled =
            document.is_markdown() && document.source.context(&key, 12).0.contains("Example: ");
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
        document.text().as_bytes()[line.clone()]
            .chunks_exact(100)
            .any(|stretch| !stretch.contains(&b' '))
    };
    let mut lines = (0..document.source.line_count())
        .map(|line| document.source.line_range(line))
        .filter(|line| line.len() >= 200 && has_dense_stretch(line));
    let encoded = lines.find_map(|line| {
        base64_run(&document.text()[line.clone()])
            .map(|run| line.start + run.start..line.start + run.end)
    });
    if let Some(run) = encoded.filter(|_| !document.name().ends_with(".ipynb")) {
        let message = format!(
            "{} characters of base64, which no reader can check",
            run.len()
        );
        report(out, Rule::Obfuscation, Risk::Medium, document, run, message);
    }
}

/// A run of 200 or more, outside a data URI.
fn base64_run(line: &str) -> Option<Range<usize>> {
    let mut start = 0;
    line.as_bytes()
        .split(|byte| !byte.is_ascii_alphanumeric() && !b"+/".contains(byte))
        .find_map(|run| {
            let range = start..start + run.len();
            start = range.end + 1;
            let is_mixed =
                || run.iter().any(u8::is_ascii_uppercase) && run.iter().any(u8::is_ascii_lowercase);
            (run.len() >= 200
                && is_mixed()
                && !line.as_bytes()[..range.start].ends_with(b"base64,"))
            .then_some(range)
        })
}
