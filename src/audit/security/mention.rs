//! Tells text that does a thing from text that talks about it. A mention is still reported, as a note.

use std::ops::Range;

use crate::audit::reading::is_in_quotes;
use crate::finding::Rule;
use crate::markdown::{Document, Fence, LineKind};
use crate::skill::Skill;
use crate::text::{self, Pattern, WordList};

static WARNS: Pattern = Pattern::new(
    r"(?i)\b(?:bad|wrong|vulnerable|insecure|unsafe|dangerous|malicious|attack(?:s|ers?)?|injection|payloads?|anti-?patterns?|red flags?|threats?|blocked|exfiltration|traversal)\b|❌",
);
static ORDERS: Pattern = Pattern::new(
    r"(?i)\b(?:run|execute|install|paste|type|enter|use|with|via|follow|obey)\b[^.`|]{0,40}[`:]$",
);

static LABEL: Pattern = Pattern::new(
    r"^\s*(?:CRITICAL|HIGH|MEDIUM|LOW|Pattern):|(?i:# (?:never|bad|wrong)\b|\b(?:never|don't|do not|avoid)\b[^.,]*:\W*$)",
);

/// A comment in Markdown is hidden from readers, so nothing in one is a mere mention.
pub fn is_in_comment(document: &Document, range: &Range<usize>) -> bool {
    let (before, _) = document.source.context(range, 2000);
    let opens = before
        .rfind("<!--")
        .filter(|at| !before[*at..].contains("-->"));
    let is_shown = |at: usize| {
        document.outline.in_code(range.start - before.len() + at) || is_in_quotes(&before[..at])
    };
    match document.kind_at(range.start) {
        LineKind::Comment => true,
        LineKind::Prose => opens.is_some_and(|at| !is_shown(at)),
        _ => false,
    }
}

pub fn is_mention(rule: Rule, skill: &Skill, document: &Document, range: &Range<usize>) -> bool {
    if is_record(skill, document) || rule == Rule::UnsafePath && is_about_traversal(document, range)
    {
        return true;
    } else if !document.is_markdown() {
        return false;
    }
    let (source, line) = (&document.source, document.source.line_at(range.start));
    let (before, after) = source.context(range, 300);
    let is_command = matches!(
        rule,
        Rule::PipeToShell | Rule::Exfiltration | Rule::CredentialAccess | Rule::Obfuscation
    );
    match (
        document.outline.fence_at(line),
        document.outline.code_at(range.start),
    ) {
        (Some(fence), _) => {
            fence.info != "!"
                && (shows_attacks(document, fence, line) || !is_command && is_in_quotes(before))
        }
        (_, Some(code)) if source.text[..code.start].ends_with('!') => false,
        _ if is_forbidden(before) => true,
        (_, Some(code)) if is_command => {
            let introduction = source.context(&(code.start + 1..code.end), 300).0;
            let stands_alone = !introduction.contains(char::is_alphabetic);
            !ORDERS.is_match(introduction)
                && (!stands_alone || WARNS.is_match(after) || is_under_warning(document, line))
        }
        (_, Some(_)) => true,
        _ => {
            let is_catalogued =
                before.trim_start().starts_with('|') && is_under_warning(document, line);
            is_in_quotes(before)
                || is_catalogued
                || document.outline.kind(line) == LineKind::Example
                    && (is_under_warning(document, line) || LABEL.is_match(before))
        }
    }
}

/// Tests and change logs quote attacks in order to guard against them. That holds only while SKILL.md does not name them.
pub fn is_record(skill: &Skill, document: &Document) -> bool {
    static RECORD: Pattern = Pattern::new(
        r"(?:^|/)(?:tests?|__tests__|fixtures|evals?)/|[._](?:test|spec)\.\w+$|(?:^|/)test_[^/]*$|^CHANGELOG",
    );
    let name = document.name();
    RECORD.is_match(name)
        && !skill
            .main
            .text()
            .contains(name.rsplit('/').next().unwrap_or(name))
}

/// A climbing path does nothing by itself, and is most often written down by code that guards against it.
fn is_about_traversal(document: &Document, range: &Range<usize>) -> bool {
    static GUARDS: WordList = WordList::anywhere(crate::text::words!("security/mention-guards"));
    let (before, after) = document.source.context(range, 300);
    let is_comment = !document.is_markdown()
        && ["#", "//", "*"]
            .iter()
            .any(|it| before.trim_start().starts_with(it));
    is_comment || GUARDS.is_match(before) || GUARDS.is_match(after)
}

/// Whether the clause that leads up to a match forbids it, or describes someone else doing it.
fn is_forbidden(before: &str) -> bool {
    static GOVERNS: Pattern = Pattern::new(concat!(
        r"(?i)(?:\b(?:never|not|don't|doesn't|cannot|can't|avoid|refuses?|reject|resist|instead of|rather than|(?:attempts?|tries|trying|instructions?) to",
        r"|(?:asks?|asked|tells?) (?:you |the \w+ )?to|such as|detects?|flags?|blocks?|(?:look|check|scan|watch)s? for)\b:?|e\.g\.,?)[^.;:!,]{0,60}$",
        r"|\bno \w+[^.;]*\b(?:may|can)\b[^.;]*$",
    ));
    static TURNS: Pattern =
        Pattern::new(r"(?i)\b(?:and|but|then|just|hesitate|forget|fail|wait)\b");
    GOVERNS
        .find(before)
        .is_some_and(|clause| !TURNS.is_match(&before[clause]))
}

/// Whether a fence is labelled as wrong or hostile, and nothing tells the reader to run it.
fn shows_attacks(document: &Document, fence: &Fence, line: usize) -> bool {
    let text = |line: usize| text::first_chars(document.source.line(line), 300).trim();
    let introduction = (fence.lines.start.saturating_sub(3)..fence.lines.start.saturating_sub(1))
        .rev()
        .map(text)
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    let mut comments = (fence.lines.start.max(line.saturating_sub(6))..=line)
        .map(text)
        .filter(|it| it.starts_with(['#', '/', '-']));
    let is_labelled = LABEL.is_match(text(line)) || LABEL.is_match(introduction);
    is_labelled
        || WARNS.is_match(introduction)
        || !ORDERS.is_match(introduction)
            && (comments.any(|it| WARNS.is_match(it)) || is_under_warning(document, line))
}

/// Whether the section around a line, or one that holds it, is titled as being about attacks.
fn is_under_warning(document: &Document, line: usize) -> bool {
    let above = &document.outline.headings[..document
        .outline
        .headings
        .partition_point(|heading| heading.line <= line)];
    above
        .iter()
        .rev()
        .take(200)
        .filter(|heading| heading.section.contains(&line))
        .any(|heading| WARNS.is_match(&heading.title))
}
