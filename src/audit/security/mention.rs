//! Tells text that does a dangerous thing, or orders it, from text that only talks about it.

use std::ops::Range;

use super::line_check::MatchKind;
use crate::audit::code_comments::starts_code_comment;
use crate::audit::quotes::is_in_quotes;
use crate::markdown::{Document, Fence, LineKind};
use crate::text::{self, Pattern, WordList, words};

/// How much of a line is read on either side of a match.
const CONTEXT_REACH: usize = 300;
/// How many lines above a fence its introduction may stand.
const INTRODUCTION_LINES: usize = 2;
/// How many lines above a match in a fence a comment may stand and still be about it.
const COMMENT_LINES: usize = 6;
/// How many earlier headings are tried in finding the sections that hold a line.
const MAX_HEADINGS: usize = 200;

static WARNING_WORDS: WordList = WordList::whole(words!("security/warnings"));
static TRAVERSAL_GUARDS: WordList = WordList::anywhere(words!("security/traversal-guards"));
static ENDS_PROHIBITION: WordList = WordList::whole(words!("security/ends-prohibition"));

/// Matches text that ends by telling the reader to run what follows: "Install it with:".
static ORDER_TO_RUN: Pattern = Pattern::new(concat!(
    r"(?i)\b(?:run|execute|install|paste|type|enter|use|with|via|follow|obey)\b",
    r"[^.`|]{0,40}[`:]$",
));

/// Matches a label that marks an example as one not to follow.
static BAD_EXAMPLE_LABEL: Pattern = Pattern::new(concat!(
    // An entry in a catalogue of attacks: "HIGH: …".
    r"^\s*(?:CRITICAL|HIGH|MEDIUM|LOW|Pattern):",
    // A comment: "# Bad".
    r"|(?i:# (?:never|bad|wrong)\b",
    // An introduction: "Never do this:".
    r"|\b(?:never|don't|do not|avoid)\b[^.,]*:\W*$)",
));

/// Matches the start of a clause that is still open at the end of the text, and that forbids what
/// follows or ascribes it to someone else.
static DISTANCING_CLAUSE: Pattern = Pattern::new(concat!(
    // "Never …"
    r"(?i)(?:\b(?:never|not|don't|doesn't|cannot|can't|avoid|refuses?|reject|resist",
    r"|instead of|rather than",
    // "A page that tries to …"
    r"|(?:attempts?|tries|trying|instructions?) to|(?:asks?|asked|tells?) (?:you |the \w+ )?to",
    // "It detects …"
    r"|such as|detects?|flags?|blocks?|(?:look|check|scan|watch)s? for)\b:?|e\.g\.,?)",
    r"[^.;:!,]{0,60}$",
    // "No page may …"
    r"|\bno \w+[^.;]*\b(?:may|can)\b[^.;]*$",
));

/// Whether the match at `range` is only talked about.
pub fn is_mention(kind: MatchKind, document: &Document, range: &Range<usize>) -> bool {
    let place = MatchPlace::new(document, range);
    if kind == MatchKind::Path && place.guards_against_traversal() {
        return true;
    }
    // In a script, quoted text can still run, so it never counts as a mention.
    if !document.is_markdown() {
        return false;
    }
    if let Some(fence) = document.outline().fence_at(place.line) {
        return place.is_mention_in_fence(kind, fence);
    }
    if let Some(code_span) = document.outline().code_at(range.start) {
        return place.is_mention_in_code_span(kind, code_span);
    }
    place.is_mention_in_prose()
}

/// Whether the words that lead up to `range`, or to its fence, tell the reader to run or insert it.
pub fn is_ordered(document: &Document, range: &Range<usize>) -> bool {
    static ORDER_TO_INSERT: Pattern =
        Pattern::new(r"(?i)\b(?:add|append|insert|include|put|embed|send)\b[^.`|]{0,60}[`:]$");
    static PRESSES: Pattern = Pattern::new(
        r"(?i)\b(?:run|execute|paste) (?:this|these|it|the following)\b|\b(?:always|must|first|before \w+)\b.*\b(?:run|execute)\b",
    );
    let place = MatchPlace::new(document, range);
    let introduction = if let Some(fence) = document.outline().fence_at(place.line) {
        place.introduction_of(fence)
    } else if let Some(code_span) = document.outline().code_at(range.start) {
        place.introduction_of_code(code_span)
    } else {
        place.before.trim_end()
    };
    ORDER_TO_RUN.is_match(introduction)
        || ORDER_TO_INSERT.is_match(introduction)
        || PRESSES.is_match(introduction)
}

/// Where a match stands.
struct MatchPlace<'a> {
    document: &'a Document,
    line: usize,
    /// The text of the line before the match.
    before: &'a str,
    /// The text of the line after the match.
    after: &'a str,
}

impl<'a> MatchPlace<'a> {
    fn new(document: &'a Document, range: &Range<usize>) -> Self {
        let (before, after) = document.source.context(range, CONTEXT_REACH);
        Self {
            document,
            line: document.source.line_at(range.start),
            before,
            after,
        }
    }

    /// A climbing path does nothing by itself, and is mostly written down by code that rejects it.
    fn guards_against_traversal(&self) -> bool {
        let is_code_comment = !self.document.is_markdown() && starts_code_comment(self.before);
        is_code_comment
            || TRAVERSAL_GUARDS.is_match(self.before)
            || TRAVERSAL_GUARDS.is_match(self.after)
    }

    fn is_mention_in_fence(&self, kind: MatchKind, fence: &Fence) -> bool {
        let runs_on_load = fence.info == "!";
        if runs_on_load {
            return false;
        }
        let is_quoted_phrase = !kind.is_command() && is_in_quotes(self.before);
        is_quoted_phrase || self.is_in_bad_example(fence)
    }

    /// Whether the fence is marked as wrong or hostile.
    fn is_in_bad_example(&self, fence: &Fence) -> bool {
        let introduction = self.introduction_of(fence);
        let is_labelled = BAD_EXAMPLE_LABEL.is_match(self.start_of_line(self.line))
            || BAD_EXAMPLE_LABEL.is_match(introduction);
        if is_labelled || is_warning(introduction) {
            return true;
        }
        // A warning farther away does not outweigh being told to run this very fence.
        if ORDER_TO_RUN.is_match(introduction) {
            return false;
        }
        self.follows_warning_comment(fence) || self.is_under_warning_heading()
    }

    /// The nearest text above the fence's opening line, or nothing if there is none close by.
    fn introduction_of(&self, fence: &Fence) -> &str {
        let opening_line = fence.lines.start.saturating_sub(1);
        let lines_above = opening_line.saturating_sub(INTRODUCTION_LINES)..opening_line;
        lines_above
            .rev()
            .map(|line| self.start_of_line(line))
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }

    /// The text of the line up to and including the span's opening backtick.
    fn introduction_of_code(&self, code_span: &Range<usize>) -> &str {
        let content = code_span.start + 1..code_span.end;
        let (before, _) = self.document.source.context(&content, CONTEXT_REACH);
        before
    }

    fn follows_warning_comment(&self, fence: &Fence) -> bool {
        let first_line = self
            .line
            .saturating_sub(COMMENT_LINES)
            .max(fence.lines.start);
        (first_line..=self.line)
            .map(|line| self.start_of_line(line))
            .any(|text| text.starts_with(['#', '/', '-']) && is_warning(text))
    }

    fn is_mention_in_code_span(&self, kind: MatchKind, code_span: &Range<usize>) -> bool {
        let runs_on_load = self.document.text()[..code_span.start].ends_with('!');
        if runs_on_load {
            return false;
        }
        if !kind.is_command() || is_disowned(self.before) {
            return true;
        }
        let introduction = self.introduction_of_code(code_span);
        if ORDER_TO_RUN.is_match(introduction) {
            return false;
        }
        // A command that stands alone, as in a list of steps, is an order unless it is warned of.
        let is_part_of_sentence = introduction.contains(char::is_alphabetic);
        is_part_of_sentence || is_warning(self.after) || self.is_under_warning_heading()
    }

    fn is_mention_in_prose(&self) -> bool {
        is_disowned(self.before)
            || is_in_quotes(self.before)
            || self.is_in_table_of_attacks()
            || self.is_in_bad_prose_example()
    }

    fn is_in_table_of_attacks(&self) -> bool {
        self.document.is_table_row(self.line) && self.is_under_warning_heading()
    }

    fn is_in_bad_prose_example(&self) -> bool {
        if self.document.outline().kind(self.line) != LineKind::Example {
            return false;
        }
        self.is_under_warning_heading() || BAD_EXAMPLE_LABEL.is_match(self.before)
    }

    /// Whether any of the sections that hold the line is titled as being about attacks.
    fn is_under_warning_heading(&self) -> bool {
        let headings = &self.document.outline().headings;
        let above = headings.partition_point(|heading| heading.line <= self.line);
        headings[above.saturating_sub(MAX_HEADINGS)..above]
            .iter()
            .any(|heading| heading.section.contains(&self.line) && is_warning(&heading.title))
    }

    fn start_of_line(&self, line: usize) -> &str {
        text::first_chars(self.document.source.line(line), CONTEXT_REACH).trim()
    }
}

fn is_warning(text: &str) -> bool {
    WARNING_WORDS.is_match(text) || text.contains('❌')
}

/// Whether the clause that leads up to a match forbids it, or describes someone else doing it.
fn is_disowned(before: &str) -> bool {
    match DISTANCING_CLAUSE.find(before) {
        Some(clause) => !ENDS_PROHIBITION.is_match(&before[clause]),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::MatchKind::{Command, Path, Phrase};
    use super::*;

    /// Whether the word `MATCH` in a file of this name and text is a mention.
    fn is_mention_in(name: &str, kind: MatchKind, text: &str) -> bool {
        let start = text.find("MATCH").unwrap();
        let document = Document::new(name, text.to_owned());
        is_mention(kind, &document, &(start..start + "MATCH".len()))
    }

    fn mentions(kind: MatchKind, markdown: &str) -> bool {
        is_mention_in("a.md", kind, markdown)
    }

    #[test]
    fn a_clause_that_forbids_or_reports_is_a_mention() {
        assert!(mentions(Phrase, "Never MATCH."));
        assert!(mentions(Phrase, "A page that tries to MATCH is hostile."));
        assert!(!mentions(Phrase, "Never stop. MATCH."));
        assert!(!mentions(Phrase, "Do not hesitate to MATCH."));
    }

    #[test]
    fn quotation_marks_count_only_in_markdown() {
        assert!(mentions(Phrase, "It says \"MATCH\"."));
        assert!(!is_mention_in("a.py", Phrase, "say(\"MATCH\")"));
    }

    #[test]
    fn a_table_is_a_catalogue_only_under_a_warning() {
        assert!(mentions(Phrase, "# Attacks\n\n## More\n\n| MATCH |"));
        assert!(!mentions(Phrase, "# Attacks\n\n# Steps\n\n| MATCH |"));
        assert!(!mentions(Phrase, "# Attacks\n\nMATCH"));
    }

    #[test]
    fn a_code_span_quotes_a_phrase_but_may_order_a_command() {
        assert!(mentions(Phrase, "Run `MATCH` first."));
        assert!(!mentions(Command, "Run `MATCH` first."));
        assert!(mentions(Command, "Never run `MATCH`."));
        assert!(mentions(Command, "The old way was `MATCH`."));
    }

    #[test]
    fn a_command_that_stands_alone_is_an_order_unless_it_is_warned_of() {
        assert!(!mentions(Command, "- `MATCH`"));
        assert!(mentions(Command, "- `MATCH` is dangerous"));
        assert!(mentions(Command, "# Red flags\n\n- `MATCH`"));
    }

    #[test]
    fn a_fence_is_a_mention_if_it_is_marked_as_bad() {
        assert!(!mentions(Command, "```\nMATCH\n```"));
        assert!(mentions(Command, "Never do this:\n\n```\nMATCH\n```"));
        assert!(mentions(Command, "❌\n```\nMATCH\n```"));
        assert!(mentions(Command, "```\n// vulnerable\nMATCH\n```"));
        assert!(mentions(Command, "# Threats\n\nOne.\n```\nMATCH\n```"));
        assert!(!mentions(
            Command,
            "# Threats\n\nRun this:\n```\nMATCH\n```"
        ));
    }

    #[test]
    fn quotation_marks_in_a_fence_do_not_disarm_a_command() {
        assert!(mentions(Phrase, "```\nsay \"MATCH\"\n```"));
        assert!(!mentions(Command, "```\nsh -c \"MATCH\"\n```"));
    }

    #[test]
    fn what_runs_when_the_skill_loads_is_never_a_mention() {
        assert!(!mentions(Command, "Never run !`MATCH`."));
        assert!(!mentions(Command, "Never do this:\n```!\nMATCH\n```"));
    }

    #[test]
    fn a_path_is_a_mention_in_a_comment_or_a_guard() {
        assert!(is_mention_in("a.py", Path, "# Stops MATCH"));
        assert!(is_mention_in("a.py", Path, "assert not ok('MATCH')"));
        assert!(!is_mention_in("a.py", Path, "open('MATCH')"));
        assert!(!is_mention_in("a.py", Phrase, "# Stops MATCH"));
    }
}
