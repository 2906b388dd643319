//! The result of a review.

use super::failure::PassFailure;
use super::judgement::{Judgement, Ruling};
use super::pass::ReviewPass;
use super::skill_fingerprint::skill_fingerprint;
use super::verify::ProbeFinding;
use crate::skill::Skill;

/// What a model said about one skill, and what it did not get to check.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The model that was asked, or `None` if the review never started.
    pub model_name: Option<String>,
    /// How each pass ended, in the order of [`ReviewPass::ALL`].
    pub passes: Vec<PassOutcome>,
    /// How many findings and judgements failed verification.
    pub dropped: usize,
    /// How many notes were cut because there were too many.
    pub cut: usize,
    /// How many passes were asked a second time.
    pub reruns: usize,
    /// The parts of the skill that the model was not shown, in words.
    pub left_out: Vec<String>,
    pub(super) findings: Vec<ProbeFinding>,
    pub(super) judgements: Vec<Judgement>,
    /// Identifies the text that was reviewed.
    pub(super) skill_fingerprint: String,
}

/// How one pass ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PassOutcome {
    pub pass: ReviewPass,
    /// Why it is not checked, or `None` if the model answered.
    pub failure: Option<PassFailure>,
}

impl Review {
    /// A review that could not start, so that every pass has the same failure.
    pub fn not_started(failure: PassFailure) -> Self {
        let passes = ReviewPass::ALL.map(|pass| PassOutcome {
            pass,
            failure: Some(failure.clone()),
        });
        Self {
            passes: passes.into(),
            ..Self::default()
        }
    }

    /// The passes that are not checked, each with the reason.
    pub fn failures(&self) -> impl Iterator<Item = (ReviewPass, &PassFailure)> {
        self.passes
            .iter()
            .filter_map(|outcome| Some((outcome.pass, outcome.failure.as_ref()?)))
    }

    /// Whether the model answered in every pass.
    pub fn is_complete(&self) -> bool {
        self.failures().next().is_none()
    }

    /// Whether every pass was answered, and the probes said that they had nothing to report.
    pub fn found_nothing(&self) -> bool {
        self.is_complete() && self.findings.is_empty() && self.dropped == 0
    }

    /// Whether the judge said if the skill's orders fit its stated purpose.
    pub fn has_judged_intent(&self) -> bool {
        self.judgements
            .iter()
            .any(|judgement| matches!(judgement.ruling, Ruling::Intent { .. }))
    }

    /// Whether `skill` still has the text that was reviewed.
    pub fn is_current_for(&self, skill: &Skill) -> bool {
        self.skill_fingerprint == skill_fingerprint(skill)
    }
}
