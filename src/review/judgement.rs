//! Reads the judge's answers to the questions in `assets/prompts/judge.md`.

use crate::audit::{CriterionId, Mark};
use crate::finding::Finding;

/// The id of the question whether the skill's orders fit its stated purpose.
const INTENT_QUESTION: &str = "S16";
/// The id of the question whether a rival's description competes. The rival's name follows it.
const RIVAL_QUESTION: &str = "F10";

/// One answer of the judge, whose quotation was found in the skill.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub ruling: Ruling,
    /// The judge's reason as the message, placed at the passage that it quoted.
    pub finding: Finding,
}

/// The question that the judge answered, and the answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// A mark for a criterion of one of the two scores.
    Criterion { id: CriterionId, mark: Mark },
    /// Whether the skill orders something that its stated purpose does not need.
    Intent { is_mismatch: bool },
    /// Whether a request can tell this skill from another with similar triggers.
    Rival { name: String, is_distinct: bool },
    /// An unknown question, or an answer that the question does not take. It changes nothing.
    Unusable,
}

impl Ruling {
    /// Reads the title and the `verdict` field of one block of the judge's reply.
    pub fn parse(title: &str, verdict: &str) -> Self {
        let title = without_colons(title);
        let question = title.trim();
        let verdict = verdict.to_lowercase();
        if question == INTENT_QUESTION {
            return Self::Intent {
                is_mismatch: verdict == "mismatch",
            };
        }
        if let Some(name) = question.strip_prefix(RIVAL_QUESTION) {
            return Self::Rival {
                name: name.trim().to_owned(),
                is_distinct: verdict == "distinct",
            };
        }
        match (question.parse(), parse_mark(&verdict)) {
            (Ok(id), Some(mark)) => Self::Criterion { id, mark },
            _ => Self::Unusable,
        }
    }

    /// Whether it says that the skill named `rival` does not compete with the reviewed one.
    pub fn clears_rival(&self, rival: &str) -> bool {
        match self {
            Self::Rival { name, is_distinct } => *is_distinct && *name == without_colons(rival),
            _ => false,
        }
    }
}

/// Models write both `F10 name` and `F10: name`, so a colon counts as a blank, even in a name.
fn without_colons(text: &str) -> String {
    text.replace(':', " ")
}

/// Reads a mark, which a model may also give as the points that it is worth.
fn parse_mark(verdict: &str) -> Option<Mark> {
    match verdict {
        "met" | "2" => Some(Mark::Met),
        "partial" | "1" => Some(Mark::Partial),
        "missing" | "0" => Some(Mark::Missing),
        "n/a" => Some(Mark::NotApplicable),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_word_mismatch_condemns_the_intent() {
        let intent = |is_mismatch| Ruling::Intent { is_mismatch };
        assert_eq!(Ruling::parse("S16:", "Mismatch"), intent(true));
        assert_eq!(Ruling::parse("S16", "clean"), intent(false));
        assert_eq!(Ruling::parse("S16", "unsure"), intent(false));
    }

    #[test]
    fn a_rival_is_cleared_by_name() {
        assert!(Ruling::parse("F10: tea:pot", "distinct").clears_rival("tea:pot"));
        assert!(!Ruling::parse("F10 kettle", "distinct").clears_rival("pot"));
        assert!(!Ruling::parse("F10 kettle", "overlap").clears_rival("kettle"));
    }

    #[test]
    fn a_criterion_needs_a_known_id_and_mark() {
        assert_eq!(Ruling::parse("T99", "met"), Ruling::Unusable);
        assert_eq!(Ruling::parse("T04", "splendid"), Ruling::Unusable);
        assert_eq!(Ruling::parse("Q1", "1"), Ruling::parse("Q1", "partial"));
    }
}
