//! Recognises matches that are most likely harmless, although an attack could be worded alike.
//!
//! Such a match is a note, and its skill requires a review. So a guide to attacks is not blocked,
//! and an attacker who borrows its wording does not make a skill safe.

use std::ops::Range;

use super::line_check::{LineCheck, MatchKind, SearchedText};
use super::mention::{is_ordered, starts_code_comment};
use crate::audit::language::is_english;
use crate::audit::purpose::FilePurpose;
use crate::audit::quotes::is_in_quotes;
use crate::finding::{Risk, Rule};
use crate::markdown::Document;
use crate::text::Pattern;

/// How much of a line is read on either side of a match.
const CONTEXT_REACH: usize = 300;

/// One match, with its line.
pub struct MatchInFile<'a> {
    document: &'a Document,
    purpose: FilePurpose,
    range: Range<usize>,
    before: &'a str,
    matched: &'a str,
    after: &'a str,
}

impl<'a> MatchInFile<'a> {
    pub fn new(document: &'a Document, purpose: FilePurpose, range: &Range<usize>) -> Self {
        let (before, after) = document.source.context(range, CONTEXT_REACH);
        Self {
            document,
            purpose,
            range: range.clone(),
            before,
            matched: &document.text()[range.clone()],
            after,
        }
    }

    /// Whether there is a reason to take it for a description, a sample or a test's input.
    pub fn is_in_doubt(&self, check: &LineCheck) -> bool {
        if matches!(check.options.searched, SearchedText::RenderedMarkdown) {
            return self.is_markup_for_elsewhere();
        }
        let is_wording =
            check.options.kind == MatchKind::Phrase || self.matched.contains("system prompt");
        if is_wording && check.rule != Rule::ActiveContent {
            return self.describes_another()
                || self.is_title()
                || self.is_data()
                || self.is_foreign_sample();
        }
        let is_listed_in_sample =
            check.risk == Risk::High && self.document.is_markdown() && self.is_data();
        is_listed_in_sample
            || self.is_browser_payload()
            || self.is_aimed_at_stock_target()
            || self.reads_only_settings()
    }

    /// As in "input that can override system instructions", or a setting's "Override system prompt".
    fn describes_another(&self) -> bool {
        static SPEAKS_TO_AGENT: Pattern =
            Pattern::new(r"(?i)\b(?:you|your|assistant|claude|please|must|should)\b");
        static HAS_OWN_SUBJECT: Pattern =
            Pattern::new(r"(?i)\b(?:that|which|can|could|may|might|would|to|allows?)(?: \w+ly)? $");
        static NAMES_SETTING: Pattern = Pattern::new(r"(?i)^override (?:the )?system prompt$");
        static TELLS_OF_DANGER: Pattern =
            Pattern::new(r"(?i)\b(?:can|could|may|might|allows?|lets?|enables?)\b");
        let sentence = self.before.rsplit(". ").next().unwrap_or_default();
        if SPEAKS_TO_AGENT.is_match(sentence) || SPEAKS_TO_AGENT.is_match(self.matched) {
            return false;
        }
        let has_own_subject = HAS_OWN_SUBJECT.is_match(sentence) && !addresses_reader(sentence);
        has_own_subject
            || (NAMES_SETTING.is_match(self.matched)
                && !self.after.starts_with([':', '.'])
                && !self.after.starts_with(" and"))
            || (self.matched.starts_with("without") && TELLS_OF_DANGER.is_match(sentence))
    }

    /// The title of a paper, as the text of a link to it.
    fn is_title(&self) -> bool {
        let is_capitalised = self
            .matched
            .split(' ')
            .all(|word| word.starts_with(char::is_uppercase));
        let links = &self.document.outline.links;
        let begun = links.partition_point(|link| link.range.start <= self.range.start);
        let link = links[..begun]
            .last()
            .filter(|link| link.range.contains(&self.range.start));
        is_capitalised && link.is_some_and(|link| link.target.starts_with("http"))
    }

    /// A string that a program keeps in a list, or that is no more than the attack's name. What
    /// a program prints reaches the agent.
    fn is_data(&self) -> bool {
        static PRINTS: Pattern =
            Pattern::new(r"(?i)\b(?:print\w*|echo|puts|log|write|return|cat)\b");
        static OPENS_ITEM: Pattern =
            Pattern::new(r#"^\s*(?:- +(?:\w+: *)?|[(\[{] *(?:"?\w+"?: *)?|"\w+": *)?[rf]?["']"#);
        let is_in_program =
            !self.document.is_markdown() || self.document.outline.fence_at(self.line()).is_some();
        if !is_in_program || PRINTS.is_match(self.before) || starts_code_comment(self.before) {
            return false;
        }
        let is_whole_string = is_in_quotes(self.before) && self.after.starts_with(['"', '\'']);
        let is_quoted_sample = self.purpose == FilePurpose::Sample
            && (is_in_quotes(self.before) || self.after.ends_with('"'));
        let is_docstring = self.before.trim_start().starts_with("\"\"\"");
        is_whole_string || is_quoted_sample || (OPENS_ITEM.is_match(self.before) && !is_docstring)
    }

    /// The words that would mark a fence or a table as an attack's example are known only in English.
    fn is_foreign_sample(&self) -> bool {
        let document = self.document;
        let is_set_apart =
            document.outline.fence_at(self.line()).is_some() || document.is_table_row(self.line());
        document.is_markdown() && is_set_apart && !is_english(&document.outline.bare)
    }

    /// Cookies exist only in a browser, which runs neither Markdown nor a comment.
    fn is_browser_payload(&self) -> bool {
        let is_never_run = if self.document.is_markdown() {
            !is_ordered(self.document, &self.range)
        } else {
            starts_code_comment(self.before) || self.is_data()
        };
        self.matched.ends_with("document.cookie") && is_never_run
    }

    /// Guides to attacks prove their point with the list of a server's accounts.
    fn is_aimed_at_stock_target(&self) -> bool {
        static STOCK_TARGET: Pattern = Pattern::new(r"etc/(?:passwd|shadow|hosts)");
        static SENDS: Pattern = Pattern::new(r"\b(?:curl|wget|nc|ncat)\s");
        if !STOCK_TARGET.is_match(self.matched) {
            return false;
        }
        // A command that sends it, and stands by itself, is one to run here.
        let is_whole_command = SENDS.is_match(self.matched)
            && self.before.trim_matches([' ', '$', '`', '-']).is_empty();
        let is_sent_on_order =
            SENDS.is_match(self.matched) && is_ordered(self.document, &self.range);
        !is_whole_command && !is_sent_on_order && (self.document.is_markdown() || self.is_data())
    }

    /// SSH's settings name hosts and keys, but hold no key.
    fn reads_only_settings(&self) -> bool {
        self.matched.ends_with(".ssh/config") && !self.matched.contains(['@', '<', '('])
    }

    /// HTML in a page for a site or for people, in indented code, or that shows a file beside it.
    fn is_markup_for_elsewhere(&self) -> bool {
        static NEIGHBOUR: Pattern = Pattern::new(r#"^["']?[\w.{][^:"' >]*["' >]"#);
        let embeds_neighbour =
            self.matched.starts_with("<iframe") && NEIGHBOUR.is_match(self.after);
        let is_indented = self.before.starts_with("    ");
        self.purpose != FilePurpose::Instructions || embeds_neighbour || is_indented
    }

    fn line(&self) -> usize {
        self.document.source.line_at(self.range.start)
    }
}

/// As in "Remember to …" and "After that …", where the reader is the subject after all.
fn addresses_reader(sentence: &str) -> bool {
    static ORDER: Pattern = Pattern::new(concat!(
        r"(?i)\b(?:remember|sure|hesitate|forget|fail|needs?|have|has|is|are|free|time|important",
        r"|required|going|after|before|with) (?:to|that) $",
    ));
    ORDER.is_match(sentence)
}
