//! One-character marks that sum up a skill or a criterion.

use super::line::Line;
use super::tone::Tone;
use crate::audit::Mark;
use crate::finding::{Counts, Severity};

/// A glyph and the tone that it is shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Badge {
    pub glyph: &'static str,
    pub tone: Tone,
}

impl Badge {
    /// The badge of a skill with these findings: that of its worst, or else a tick.
    pub fn of_counts(counts: Counts) -> Self {
        match counts.worst() {
            Some(worst) => Self::of_severity(worst),
            None => Self::new("✓", Tone::Good),
        }
    }

    pub fn of_severity(severity: Severity) -> Self {
        Self::new(severity.glyph(), severity.into())
    }

    /// The badge of a criterion, which shows how far it is met.
    pub fn of_mark(mark: Mark) -> Self {
        match mark {
            Mark::Met => Self::new("●", Tone::Good),
            Mark::Partial => Self::new("◐", Tone::Warning),
            Mark::Missing => Self::new("○", Tone::Error),
            Mark::NotApplicable => Self::new("–", Tone::Dim),
            Mark::NotChecked => Self::new("?", Tone::Dim),
        }
    }

    /// The glyph and a blank, to begin a line with.
    pub fn bullet(self) -> Line {
        Line::new(format!("{} ", self.glyph), self.tone)
    }

    /// The glyph between two blanks, to begin a line under a heading with.
    pub fn indented_bullet(self) -> Line {
        Line::new(format!(" {} ", self.glyph), self.tone)
    }

    fn new(glyph: &'static str, tone: Tone) -> Self {
        Self { glyph, tone }
    }
}
