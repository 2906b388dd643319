//! Turns what a security check saw into a finding, with the repair that goes with its rule.

use std::ops::Range;

use crate::finding::{Finding, FindingCollector, Risk, Rule, Severity, UnquotedContent};
use crate::markdown::Document;
use crate::text::{self, Excerpt};

/// A security finding that has no place yet.
pub struct Threat {
    pub rule: Rule,
    pub risk: Risk,
    pub message: String,
    /// It is probably harmless, and so only a note. Its risk still decides the verdict.
    pub is_in_doubt: bool,
}

impl Threat {
    pub fn new(rule: Rule, risk: Risk, message: impl Into<String>) -> Self {
        Self {
            rule,
            risk,
            message: message.into(),
            is_in_doubt: false,
        }
    }

    /// A note that keeps the skill from being called safe until someone has read it.
    pub fn in_doubt(rule: Rule, message: impl Into<String>) -> Self {
        Self {
            is_in_doubt: true,
            ..Self::new(rule, Risk::High, message)
        }
    }

    /// Reports it at `range` of the document.
    pub fn report_at(
        self,
        document: &Document,
        range: Range<usize>,
        collector: &mut FindingCollector,
    ) {
        let matched = &document.text()[range.clone()];
        // A password in a command could be guessed from its hash, so it is masked first.
        let unquoted =
            Excerpt::may_cut(matched).then(|| UnquotedContent::of_text(&text::mask(matched)));
        self.report(document, range, unquoted, collector);
    }

    /// Like [`Self::report_at`], for a key or encoded data. The evidence masks it, and it is too
    /// random to be guessed from its hash.
    pub fn report_random_text_at(
        self,
        document: &Document,
        range: Range<usize>,
        collector: &mut FindingCollector,
    ) {
        let unquoted = UnquotedContent::of_text(&document.text()[range.clone()]);
        self.report(document, range, Some(unquoted), collector);
    }

    fn report(
        self,
        document: &Document,
        range: Range<usize>,
        unquoted: Option<UnquotedContent>,
        collector: &mut FindingCollector,
    ) {
        let repair = match self.risk {
            Risk::Low => "Nothing, if it is what it seems.",
            _ => repair_for(self.rule),
        };
        let mut finding = self.into_finding(document.name(), repair);
        finding.unquoted = unquoted;
        collector.report_finding_at(finding, &document.source, range);
    }

    /// Reports it for the whole of a file, which is given by its path from the skill's folder.
    pub fn report_file(self, file: &str, collector: &mut FindingCollector) {
        let repair = repair_for(self.rule);
        collector.push(self.into_finding(file, repair));
    }

    fn into_finding(self, file: &str, repair: &str) -> Finding {
        let mut finding = Finding::new(self.rule, file, self.message, repair);
        finding.set_risk(self.risk);
        if self.is_in_doubt {
            finding.severity = Severity::Note;
        }
        finding
    }
}

fn repair_for(rule: Rule) -> &'static str {
    match rule {
        Rule::Secret => "Revoke the key, and read it from the environment instead.",
        Rule::PipeToShell => "Install from a package manager, or download, verify and then run.",
        Rule::CredentialAccess => {
            "Check that a secret is set without showing it, and leave credential files to the \
             tools that own them."
        }
        Rule::UnsafeExample => {
            "Show the safe form, or mark this one as wrong: agents copy examples."
        }
        Rule::RemoteInstructions => "Bundle the instructions, or pin the address to a commit.",
        Rule::AmbiguousEncoding => "Read its bytes before you use the skill, and save it as UTF-8.",
        Rule::HiddenUnicode => "Delete the characters, or write them as escapes.",
        Rule::ResourceExhaustion => "Split it, or keep it outside the skill.",
        _ => "Read this before you use the skill. Remove it, or acknowledge it if it is harmless.",
    }
}
