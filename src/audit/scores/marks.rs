//! The marks of a skill without their evidence, which take a sixteenth of the room.

use super::assessment::{Assessment, Mark};
use super::criterion::Criterion;
use super::criterion_id::CriterionId;
use super::scorecards::Scores;

/// Enough of a skill's [`Scores`] to work out their totals again.
#[derive(Clone, Debug)]
pub struct Marks {
    template: Box<[(CriterionId, Mark)]>,
    library: Box<[(CriterionId, Mark)]>,
    lines: usize,
}

impl Marks {
    pub fn of(scores: &Scores) -> Self {
        let mark_of = |criterion: &Criterion| (criterion.id, criterion.mark);
        Self {
            template: scores.template.iter().map(mark_of).collect(),
            library: scores.library.iter().map(mark_of).collect(),
            lines: scores.lines,
        }
    }

    /// The scores have the right totals, but their rows have no evidence to show.
    pub fn to_scores(&self) -> Scores {
        let bare_row =
            |&(id, mark): &(CriterionId, Mark)| Criterion::estimate(id, Assessment::new(mark, ""));
        Scores {
            template: self.template.iter().map(bare_row).collect(),
            library: self.library.iter().map(bare_row).collect(),
            lines: self.lines,
        }
    }
}
