//! The two scorecards. They disagree by design, and are never blended.

mod library;
mod template;

use schemars::JsonSchema;
use serde::Serialize;

use super::reading::Reading;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Missing,
    Partial,
    Met,
    NotApplicable,
    /// Never counts as passed.
    NotChecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Basis {
    Fact,
    Estimate,
    /// By a model, with a quotation that was verified.
    Judged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Complete,
    #[strum(to_string = "Needs expansion")]
    NeedsExpansion,
    Stub,
}

/// What a criterion asks, whatever the skill.
#[derive(Debug)]
pub struct Question {
    pub id: &'static str,
    pub label: &'static str,
    /// What to do when it is not met.
    pub action: &'static str,
}

#[derive(Clone, Debug)]
pub struct Criterion {
    pub question: &'static Question,
    /// For the library score: missing is 0 points, partial 1 and met 2.
    pub mark: Mark,
    pub basis: Basis,
    pub evidence: Box<str>,
    /// Where in SKILL.md, from 1.
    pub line: Option<u32>,
}

impl Criterion {
    fn new(question: &'static Question, basis: Basis, (mark, evidence, line): Answer) -> Self {
        Self {
            question,
            mark,
            basis,
            evidence: text::mask(&evidence).into(),
            line: line.map(|line| line as u32 + 1),
        }
    }

    pub fn points(&self) -> Option<u8> {
        match self.mark {
            Mark::Missing => Some(0),
            Mark::Partial => Some(1),
            Mark::Met => Some(2),
            Mark::NotApplicable | Mark::NotChecked => None,
        }
    }

    pub fn falls_short(&self) -> bool {
        self.mark < Mark::Met
    }

    pub fn action(&self) -> &'static str {
        let is_long = self.question.id == "T01" && self.evidence.contains("split");
        if is_long {
            "Split it: move what only some tasks need into references/."
        } else {
            self.question.action
        }
    }
}

/// A mark, the evidence for it, and the index of the line that shows it.
type Answer = (Mark, String, Option<usize>);

fn not_english() -> Answer {
    (
        Mark::NotChecked,
        "not checked: the word lists are English".to_owned(),
        None,
    )
}

#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// T01 to T14; empty if there was nothing to score.
    pub template: Vec<Criterion>,
    /// Q1 to Q7.
    pub library: Vec<Criterion>,
    /// Without HTML comments.
    pub lines: usize,
}

impl Scores {
    pub const TEMPLATE_MAX: u8 = 12;
    pub const LIBRARY_MAX: u8 = 14;

    pub(super) fn of(reading: &Reading, lacks_load_trigger: bool) -> Self {
        let lines = template::counted_lines(reading);
        Self {
            template: template::criteria(reading, lines),
            library: library::criteria(reading, lacks_load_trigger),
            lines,
        }
    }

    pub fn criterion_mut(&mut self, id: &str) -> Option<&mut Criterion> {
        self.template
            .iter_mut()
            .chain(&mut self.library)
            .find(|criterion| criterion.question.id == id)
    }

    /// How many of T01 to T12 have this mark.
    pub fn count(&self, mark: Mark) -> u8 {
        self.template
            .iter()
            .take(Self::TEMPLATE_MAX.into())
            .filter(|criterion| criterion.mark == mark)
            .count() as u8
    }

    pub fn template_score(&self) -> u8 {
        self.count(Mark::Met) + self.count(Mark::NotApplicable)
    }

    pub fn library_score(&self) -> u8 {
        self.library.iter().filter_map(Criterion::points).sum()
    }

    pub fn state(&self) -> State {
        // What was not checked earns no point, but does not make a stub either.
        if self.lines < 50 || self.template_score() + self.count(Mark::NotChecked) < 6 {
            State::Stub
        } else if self.template_score() >= 10
            && self
                .template
                .iter()
                .all(|criterion| criterion.mark != Mark::Missing)
        {
            State::Complete
        } else {
            State::NeedsExpansion
        }
    }

    /// The state, with the reason where a fair score would not explain it.
    pub fn template_summary(&self) -> String {
        match self.state() {
            State::Stub if self.template_score() >= 6 => "stub: under 50 lines".into(),
            state => state.to_string().to_lowercase(),
        }
    }

    /// The template's criteria that fall short, most important first.
    pub fn template_gaps(&self) -> Vec<&Criterion> {
        const ORDER: [&str; 9] = [
            "T01", "T02", "T04", "T07", "T06", "T03", "T05", "T13", "T14",
        ];
        let mut gaps: Vec<_> = self
            .template
            .iter()
            .filter(|criterion| criterion.falls_short())
            .collect();
        gaps.sort_by_key(|gap| {
            (
                gap.mark,
                ORDER
                    .iter()
                    .position(|id| *id == gap.question.id)
                    .unwrap_or(ORDER.len()),
            )
        });
        gaps
    }

    /// The library's criteria that fall short, weakest first. The role line is a matter of style, so it comes last.
    pub fn library_gaps(&self) -> Vec<&Criterion> {
        let mut gaps: Vec<_> = self
            .library
            .iter()
            .filter(|criterion| criterion.falls_short())
            .collect();
        gaps.sort_by_key(|gap| (gap.question.id == "Q2", gap.mark));
        gaps
    }

    /// `no examples, weak gotchas`.
    pub fn library_summary(&self) -> String {
        let word = |gap: &&Criterion| {
            format!(
                "{} {}",
                if gap.mark == Mark::Missing {
                    "no"
                } else {
                    "weak"
                },
                gap.question.label.to_lowercase()
            )
        };
        let mut words: Vec<_> = self.library_gaps().iter().take(2).map(word).collect();
        let unchecked = self
            .library
            .iter()
            .filter(|criterion| criterion.mark == Mark::NotChecked)
            .count();
        words.extend((unchecked > 0).then(|| format!("{unchecked} not checked")));
        words
            .join(", ")
            .replace("no routing", "few triggers")
            .replace("no token", "poor token")
    }

    pub(super) fn drop_evidence(&mut self) {
        self.template
            .iter_mut()
            .chain(&mut self.library)
            .for_each(|criterion| criterion.evidence = Box::default());
    }
}
