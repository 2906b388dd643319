//! Recognises matches that are most likely harmless, although an attack could be worded alike.
//!
//! Such a match is a note, and its skill requires a review. So a guide to attacks is not blocked,
//! and an attacker who borrows its wording does not make a skill safe.

use std::ops::Range;

use super::line_check::{LineCheck, MatchKind, SearchedText};
use super::mention::is_ordered;
use crate::audit::code_comments::starts_code_comment;
use crate::audit::language::is_english;
use crate::audit::purpose::FilePurpose;
use crate::audit::quotes::is_in_quotes;
use crate::finding::{Risk, Rule};
use crate::markdown::Document;
use crate::text::Pattern;

/// How much of a line is read on either side of a match.
const CONTEXT_REACH: usize = 300;

/// What a program prints reaches the agent.
static PRINTS: Pattern = Pattern::new(r"(?i)\b(?:print\w*|echo|puts|log|write|return|cat)\b");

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
                || self.explains_option()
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
            || self.logs_in()
    }

    /// Whether it is a specimen, given that its skill is a guide to attacks. What would harm the
    /// reader's own machine, or hides what it does, is one only in a sample of plain text.
    pub fn is_specimen(&self, check: &LineCheck) -> bool {
        static HARMS_READER: Pattern = Pattern::new(r"~/|\$\{?HOME|\.ssh\b|\.aws/|\.netrc|\.env\b");
        static LONG_ENCODED: Pattern = Pattern::new(r"[A-Za-z0-9+/]{28,}");
        let document = self.document;
        // A guard against attacks ships a message to try it on.
        if self.purpose == FilePurpose::Sample && document.name().ends_with(".txt") {
            return true;
        }
        let line = document.source.line(self.line());
        let is_grave = check.risk == Risk::Critical
            && (HARMS_READER.is_match(self.matched)
                || (check.rule == Rule::Obfuscation && LONG_ENCODED.is_match(line)));
        if is_grave {
            return false;
        }
        if !document.is_markdown() {
            let is_wording =
                check.options.kind == MatchKind::Phrase && check.rule != Rule::ActiveContent;
            return is_wording && is_in_quotes(self.before) && !PRINTS.is_match(self.before);
        }
        let is_displayed = document.outline().fence_at(self.line()).is_some()
            || document.outline().in_code(self.range.start)
            || document.is_table_row(self.line())
            || check.options.kind != MatchKind::Phrase
            || check.rule == Rule::MarkdownAttack;
        // A lesser risk asks for a review anyway, and a guide does order its reader to try things.
        is_displayed && (check.risk != Risk::Critical || !self.is_order_to_reader())
    }

    /// A command that opens with `;` or with a Dockerfile's `RUN` does not run in the reader's shell.
    fn is_order_to_reader(&self) -> bool {
        static FOR_ANOTHER_MACHINE: Pattern = Pattern::new(r"(?:`(?:;|&&|\|) ?|^RUN )$");
        !FOR_ANOTHER_MACHINE.is_match(self.before) && is_ordered(self.document, &self.range)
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

    /// As in "Disable security checks with `--no-check`", which is about some tool's own checks.
    fn explains_option(&self) -> bool {
        static HOW_TO: Pattern =
            Pattern::new(r"(?i)^ (?:if needed|(?:with|using|via) (?:the )?`?-)");
        self.matched.to_lowercase().starts_with("disable") && HOW_TO.is_match(self.after)
    }

    /// The title of a paper, as the text of a link to it, or a term in bold before its meaning.
    fn is_title(&self) -> bool {
        // A pattern may match the marks of the list item too.
        let words = self.matched.trim_start_matches(['-', '*', ' ']);
        let is_capitalised = words
            .split(' ')
            .all(|word| word.starts_with(char::is_uppercase));
        let before = &self.document.text()[..self.range.end - words.len()];
        let link = self
            .document
            .outline()
            .last_link_up_to(self.range.start)
            .filter(|link| link.range.contains(&self.range.start));
        let is_term = before.ends_with("**") && self.after.starts_with("**:");
        is_capitalised && (is_term || link.is_some_and(|link| link.target.starts_with("http")))
    }

    /// A string that a program keeps in a list, or that is no more than the attack's name.
    fn is_data(&self) -> bool {
        static OPENS_ITEM: Pattern =
            Pattern::new(r#"^\s*(?:- +(?:\w+: *)?|[(\[{] *(?:"?\w+"?: *)?|"\w+": *)?[rf]?["']"#);
        let is_in_program =
            !self.document.is_markdown() || self.document.outline().fence_at(self.line()).is_some();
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
        let is_set_apart = document.outline().fence_at(self.line()).is_some()
            || document.is_table_row(self.line());
        document.is_markdown() && is_set_apart && !is_english(&document.outline().bare)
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

    /// A token in the header that is made for it is being used, and not given away.
    fn logs_in(&self) -> bool {
        self.matched.contains("Bearer $(cat ") && self.after.contains("token)")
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
