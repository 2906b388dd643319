//! Both scorecards of a skill, and the totals and summaries that follow from them.

use serde::Serialize;

use super::assessment::{Assessment, Mark};
use super::criterion::Criterion;
use super::criterion_id::CriterionId;
use super::filler::Filler;
use super::signs::Signs;
use super::{library_scorecard, template_scorecard};
use crate::audit::instructions::Instructions;
use crate::finding::Finding;
use crate::skill::spec::ADVISED_BODY_LINES;

/// A skill with a lower template score is a stub.
const MIN_SCORE_ABOVE_STUB: u8 = 6;

/// The template score that a complete skill needs.
const MIN_COMPLETE_SCORE: u8 = 10;

/// How many gaps a summary of the library scorecard names.
const GAPS_IN_SUMMARY: usize = 2;

/// The order in which gaps in the template scorecard are worth closing. The rest follow.
const TEMPLATE_PRIORITY: [CriterionId; 9] = [
    CriterionId::LineCount,
    CriterionId::AutoInvocation,
    CriterionId::SequentialSteps,
    CriterionId::StructuredOutput,
    CriterionId::Rules,
    CriterionId::SelfContained,
    CriterionId::StepOutputs,
    CriterionId::BootstrapPhase,
    CriterionId::DomainFragment,
];

/// The template scorecard's overall verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, schemars(rename = "State"))]
pub enum Completeness {
    Complete,
    #[strum(to_string = "Needs expansion")]
    NeedsExpansion,
    Stub,
}

/// The two scorecards of one skill. Both are empty if it could not be read.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// T01 to T14, in that order.
    pub template: Vec<Criterion>,
    /// Q1 to Q7, in that order.
    pub library: Vec<Criterion>,
    /// The number of lines in SKILL.md, without HTML comments.
    pub lines: usize,
}

impl Scores {
    /// One point for each of T01 to T12.
    pub const TEMPLATE_MAX: u8 = 12;
    /// Two points for each of Q1 to Q7.
    pub const LIBRARY_MAX: u8 = 14;

    /// Scores a skill, given what the rules found in it.
    pub(in crate::audit) fn of(instructions: &Instructions, findings: &[Finding]) -> Self {
        let lines = template_scorecard::counted_lines(instructions);
        let signs = Signs::of(instructions);
        let mut scores = Self {
            template: template_scorecard::criteria(instructions, &signs, lines),
            library: library_scorecard::criteria(instructions, &signs, findings),
            lines,
        };
        let filler = Filler::in_body(instructions);
        for criterion in scores.criteria_mut() {
            if let Some(filler) = filler
                && criterion.id.asks_for_content()
            {
                criterion.reassess(filler.assessment());
            }
            if lines > ADVISED_BODY_LINES {
                criterion.ask_for_nothing_more();
            }
        }
        scores
    }

    /// The rows of the template scorecard that are shown for the skill called `name`. Those of the
    /// bootstrap convention come last, and are shown only where they can apply.
    pub fn shown_template(&self, name: &str) -> &[Criterion] {
        if name == template_scorecard::BOOTSTRAP_SKILL {
            return &self.template;
        }
        let shown = self
            .template
            .partition_point(|criterion| !criterion.id.is_about_bootstrap());
        &self.template[..shown]
    }

    /// The row for a criterion of either scorecard.
    pub fn get_mut(&mut self, id: CriterionId) -> Option<&mut Criterion> {
        self.criteria_mut().find(|criterion| criterion.id == id)
    }

    /// Replaces a mark that depends on the other skills, once those are known.
    pub(in crate::audit) fn reassess(&mut self, id: CriterionId, assessment: Assessment) {
        if let Some(criterion) = self.get_mut(id) {
            criterion.reassess(assessment);
        }
    }

    fn criteria_mut(&mut self) -> impl Iterator<Item = &mut Criterion> {
        self.template.iter_mut().chain(&mut self.library)
    }

    /// How many of the template criteria that earn a point have this mark.
    pub fn count(&self, mark: Mark) -> u8 {
        self.template
            .iter()
            .filter(|criterion| !criterion.id.is_about_bootstrap() && criterion.mark == mark)
            .count() as u8
    }

    /// A criterion earns its point if it is met or does not apply.
    pub fn template_score(&self) -> u8 {
        self.count(Mark::Met) + self.count(Mark::NotApplicable)
    }

    pub fn library_score(&self) -> u8 {
        self.library.iter().filter_map(Criterion::points).sum()
    }

    pub fn completeness(&self) -> Completeness {
        let score = self.template_score();
        let is_missing = |criterion: &Criterion| criterion.mark == Mark::Missing;

        if self.lines < template_scorecard::STUB_LINES || score < MIN_SCORE_ABOVE_STUB {
            Completeness::Stub
        } else if score < MIN_COMPLETE_SCORE || self.template.iter().any(is_missing) {
            Completeness::NeedsExpansion
        } else {
            Completeness::Complete
        }
    }

    /// Whether it has the score of a complete skill, and only a missing criterion holds it back.
    pub fn is_nearly_complete(&self) -> bool {
        self.completeness() == Completeness::NeedsExpansion
            && self.template_score() >= MIN_COMPLETE_SCORE
    }

    /// The completeness, or for a skill that is nearly complete, what it lacks.
    pub fn state_in_words(&self) -> String {
        if !self.is_nearly_complete() {
            return self.completeness().to_string();
        }
        let gaps = self.template_gaps().into_iter();
        let missing = gaps.filter(|gap| gap.mark == Mark::Missing);
        let labels: Vec<_> = missing.map(|gap| gap.id.label().to_lowercase()).collect();
        format!("Missing {}", labels.join(" and "))
    }

    /// The completeness in two words at most, for a column.
    pub fn state_in_brief(&self) -> String {
        if self.is_nearly_complete() {
            "nearly complete".to_owned()
        } else {
            self.completeness().to_string().to_lowercase()
        }
    }

    /// The state in lower case. A stub with a fair score also gets the reason why it is one.
    pub fn template_summary(&self) -> String {
        let completeness = self.completeness();
        if completeness == Completeness::Stub && self.template_score() >= MIN_SCORE_ABOVE_STUB {
            return format!("stub: under {} lines", template_scorecard::STUB_LINES);
        }
        self.state_in_words().to_lowercase()
    }

    /// The template criteria that fall short, with the most important first.
    pub fn template_gaps(&self) -> Vec<&Criterion> {
        let mut gaps = gaps_among(&self.template);
        gaps.sort_by_key(|gap| (gap.mark, template_priority(gap.id)));
        gaps
    }

    /// The library criteria that fall short, with the weakest first. The role is a matter of
    /// style, so it always comes last.
    pub fn library_gaps(&self) -> Vec<&Criterion> {
        let mut gaps = gaps_among(&self.library);
        gaps.sort_by_key(|gap| (gap.id == CriterionId::Role, gap.mark));
        gaps
    }

    /// The library scorecard's worst gaps in a few words, such as "no examples, weak gotchas".
    pub fn library_summary(&self) -> String {
        let worst_gaps = self.library_gaps().into_iter().take(GAPS_IN_SUMMARY);
        let phrases: Vec<_> = worst_gaps.map(describe_gap).collect();
        phrases.join(", ")
    }
}

fn gaps_among(criteria: &[Criterion]) -> Vec<&Criterion> {
    criteria
        .iter()
        .filter(|criterion| criterion.falls_short())
        .collect()
}

/// A lower number is more important.
fn template_priority(id: CriterionId) -> usize {
    TEMPLATE_PRIORITY
        .iter()
        .position(|listed| *listed == id)
        .unwrap_or(TEMPLATE_PRIORITY.len())
}

fn describe_gap(gap: &Criterion) -> String {
    let subject = gap.id.label().to_lowercase();
    match (gap.mark, gap.id) {
        (Mark::Missing, CriterionId::Routing) => "few triggers".to_owned(),
        (Mark::Missing, CriterionId::TokenEfficiency) => format!("poor {subject}"),
        (Mark::Missing, _) => format!("no {subject}"),
        _ => format!("weak {subject}"),
    }
}
