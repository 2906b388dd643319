//! What a finding and a fix are.

mod collect;
mod explain;
mod fix;
mod rule;

pub use collect::Findings;
pub use explain::{Explanation, explain};
pub use fix::{Change, Edit, Fix};
pub use rule::{Family, Rule};

use std::ops::Range;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::text::{self, Excerpt, Source, Span};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Error => "✗",
            Self::Warning => "⚠",
            Self::Note => "·",
        }
    }
}

/// How bad a security finding is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Risk {
    Critical,
    High,
    Medium,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Rule,
    Model,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    /// The criterion of a published audit that this answers; empty if there is none.
    pub code: &'static str,
    pub severity: Severity,
    pub risk: Option<Risk>,
    /// The path from the skill's folder.
    pub file: String,
    pub span: Option<Span>,
    pub message: String,
    pub evidence: Excerpt,
    pub repair: String,
    pub fix: Option<Fix>,
    pub origin: Origin,
    /// The user has seen it and accepts it: it is shown dimmed and not counted.
    pub acknowledged: bool,
}

impl Finding {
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
            repair: repair.into(),
            fix: None,
            origin: Origin::Rule,
            acknowledged: false,
        }
    }

    pub fn at(mut self, source: &Source, range: &Range<usize>) -> Self {
        self.span = Some(source.span(range));
        self.evidence = source.excerpt(range);
        self
    }

    /// Names what a finding without a line is about, which also tells it from others of its rule in a baseline.
    pub fn about(&mut self, subject: &str) -> &mut Self {
        self.evidence = Excerpt {
            text: text::mask(subject).into_owned(),
            mark: 0..0,
        };
        self
    }

    pub fn set_risk(&mut self, risk: Risk) -> &mut Self {
        self.risk = Some(risk);
        self.severity = match risk {
            Risk::Critical => Severity::Error,
            Risk::High => Severity::Warning,
            Risk::Medium | Risk::Low => Severity::Note,
        };
        self
    }

    pub fn line(&self) -> Option<usize> {
        self.span.map(|span| span.start.line)
    }

    /// `SKILL.md:14`, or the file alone.
    pub fn place(&self) -> String {
        self.line()
            .map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }

    /// Whether it marks a row and can fail a run.
    pub fn counts(&self) -> bool {
        !self.acknowledged && self.severity != Severity::Note
    }

    /// Identifies the finding by its content, so that it survives moved lines and reworded messages.
    pub fn fingerprint(&self, skill: &str) -> String {
        let Excerpt { text, mark } = &self.evidence;
        let (line, marked) = (text::one_line(text), text::one_line(&text[mark.clone()]));
        text::fingerprint([skill, self.rule.id(), &self.file, &line, &marked])
    }

    /// Messages quote the skill, so they may quote a secret.
    pub fn mask_secrets(&mut self) {
        for text in [&mut self.message, &mut self.repair] {
            if let std::borrow::Cow::Owned(masked) = text::mask(text) {
                *text = masked;
            }
        }
    }
}

/// A finding that belongs to no skill.
#[derive(Clone, Debug, PartialEq)]
pub struct PathFinding {
    pub path: PathBuf,
    pub finding: Finding,
}

impl PathFinding {
    pub fn new(
        rule: Rule,
        path: impl Into<PathBuf>,
        message: impl Into<String>,
        repair: impl Into<String>,
    ) -> Self {
        let path = path.into();
        let finding = Finding::new(
            rule,
            &path.file_name().unwrap_or_default().to_string_lossy(),
            message,
            repair,
        );
        Self { path, finding }
    }

    pub fn about(mut self, subject: &str) -> Self {
        self.finding.about(subject);
        self
    }
}

/// A root or configuration file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: PathBuf,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self {
            path: path.into(),
            message: message.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
}

impl Counts {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut counts = Self::default();
        for finding in findings.into_iter().filter(|finding| !finding.acknowledged) {
            match finding.severity {
                Severity::Error => counts.errors += 1,
                Severity::Warning => counts.warnings += 1,
                Severity::Note => counts.notes += 1,
            }
        }
        counts
    }

    /// What marks the row: notes do not.
    pub fn worst(self) -> Option<Severity> {
        (self.errors > 0)
            .then_some(Severity::Error)
            .or((self.warnings > 0).then_some(Severity::Warning))
    }
}
