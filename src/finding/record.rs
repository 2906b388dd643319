//! One finding: which rule it breaks, where, and how to repair it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use serde::Serialize;

use super::fix::Fix;
use super::rule::Rule;
use super::rule_facts::Severity;
use super::unquoted::UnquotedContent;
use crate::text::{self, Excerpt, Source, Span};

/// How bad a security finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Risk {
    Critical,
    High,
    Medium,
    Low,
}

impl Risk {
    fn severity(self) -> Severity {
        match self {
            Self::Critical => Severity::Error,
            Self::High => Severity::Warning,
            Self::Medium | Self::Low => Severity::Note,
        }
    }
}

/// Who raised a finding: one of skilltop's rules, or the model in a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Rule,
    Model,
}

/// One defect in one file of a skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    /// The label that a published audit has for it. This is only ever shown.
    pub code: Option<&'static str>,
    pub severity: Severity,
    /// Set for security findings only.
    pub risk: Option<Risk>,
    /// The path from the skill's folder.
    pub file: String,
    /// `None` if the finding is about the whole file.
    pub span: Option<Span>,
    pub message: String,
    pub evidence: Excerpt,
    /// What it is about but does not quote. This is no part of its fingerprint.
    pub unquoted: Option<UnquotedContent>,
    /// What the author should do, in words.
    pub repair: String,
    pub fix: Option<Fix>,
    pub origin: Origin,
    /// The user has seen it and accepts it, so it is shown dimmed and not counted.
    pub acknowledged: bool,
    /// Set if other skills may have a finding for the same reason.
    pub shared: Option<Box<SharedCause>>,
}

/// What lets the findings of several skills be reported as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedCause {
    /// Two findings of one rule in one library have the same cause if they share any of these.
    pub keys: Vec<String>,
    /// The files in other skills for which this finding stands.
    pub also_in: Vec<PathBuf>,
}

impl Finding {
    /// A finding about the whole of `file`, at the rule's usual severity.
    pub fn new(
        rule: Rule,
        file: &str,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            code: rule.code(),
            severity: rule.severity(),
            risk: None,
            file: file.to_owned(),
            span: None,
            message: message.into(),
            evidence: Excerpt::default(),
            unquoted: None,
            repair: repair.into(),
            fix: None,
            origin: Origin::Rule,
            acknowledged: false,
            shared: None,
        }
    }

    /// Places the finding at `range`, and quotes that line as its evidence.
    pub fn at(mut self, source: &Source, range: &Range<usize>) -> Self {
        self.span = Some(source.span(range));
        self.evidence = source.excerpt(range);
        self
    }

    /// Names what a finding without a line is about. A baseline tells findings apart by this.
    pub fn about(&mut self, subject: &str) {
        self.evidence = Excerpt {
            text: text::mask(subject).into_owned(),
            mark: 0..0,
        };
    }

    /// Gives it another severity than its rule's usual one.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Names its cause, such as the missing file, which other skills may share.
    pub fn caused_by(mut self, keys: impl IntoIterator<Item = String>) -> Self {
        self.shared = Some(Box::new(SharedCause {
            keys: keys.into_iter().collect(),
            also_in: Vec::new(),
        }));
        self
    }

    /// Sets the risk, and the severity that follows from it.
    pub fn set_risk(&mut self, risk: Risk) {
        self.risk = Some(risk);
        self.severity = risk.severity();
    }

    /// The line where it starts, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.map(|span| span.start.line)
    }

    /// `SKILL.md:14`, or the file alone if there is no line.
    pub fn place(&self) -> String {
        match self.line() {
            Some(line) => format!("{}:{line}", self.file),
            None => self.file.clone(),
        }
    }

    /// Whether it is an error or warning that the user has not accepted. Only such a finding
    /// marks a row or fails a run.
    pub fn needs_attention(&self) -> bool {
        !self.acknowledged && self.severity != Severity::Note
    }

    /// Whether it keeps its skill from being called safe, as even a note can.
    pub fn asks_for_review(&self) -> bool {
        let is_high_risk = match self.risk {
            Some(risk) => risk <= Risk::High,
            // Such a finding says that a file was not read.
            None => self.rule.guards_security(),
        };
        is_high_risk && !self.acknowledged
    }

    /// Identifies the finding by its content, so that it survives moved lines and reworded messages.
    pub fn fingerprint(&self, skill: &str) -> String {
        let line = text::one_line(&self.evidence.text);
        let marked = text::one_line(self.evidence.marked());
        text::fingerprint([skill, self.rule.id(), &self.file, &line, &marked])
    }

    /// Masks the message, the repair and the fix's title, which quote the skill and so may quote a
    /// secret.
    pub fn mask_secrets(&mut self) {
        let title = self.fix.as_mut().map(|fix| &mut fix.title);
        for text in [&mut self.message, &mut self.repair]
            .into_iter()
            .chain(title)
        {
            if let Cow::Owned(masked) = text::mask(text) {
                *text = masked;
            }
        }
    }
}

/// A finding that belongs to no skill, with the absolute path of what it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogFinding {
    pub path: PathBuf,
    pub finding: Finding,
}

impl CatalogFinding {
    pub fn new(
        rule: Rule,
        path: impl Into<PathBuf>,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> Self {
        let path = path.into();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let finding = Finding::new(rule, &file, message, repair);
        Self { path, finding }
    }

    /// See [`Finding::about`].
    pub fn about(mut self, subject: &str) -> Self {
        self.finding.about(subject);
        self
    }
}
