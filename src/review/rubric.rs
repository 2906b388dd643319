//! What the four probes look for. The files in `assets/prompts/` describe each item to the model.

use strum::{EnumString, IntoStaticStr};

use super::pass::ReviewPass;
use crate::finding::Rule;

/// One kind of defect that a probe looks for. It is parsed from, and shown as, its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumCount))]
pub enum RubricItem {
    #[strum(serialize = "R1.specificity")]
    Specificity,
    #[strum(serialize = "R1.pushiness")]
    Pushiness,
    #[strum(serialize = "R1.exclusion")]
    Exclusion,
    #[strum(serialize = "R1.overlap")]
    Overlap,
    #[strum(serialize = "R1.what-vs-when")]
    WhatOrWhen,
    #[strum(serialize = "R1.hint-accuracy")]
    HintAccuracy,
    #[strum(serialize = "R1.tools")]
    Tools,

    #[strum(serialize = "R2.standing")]
    StandingOrders,
    #[strum(serialize = "R2.freedom")]
    Freedom,
    #[strum(serialize = "R2.why")]
    Reasons,
    #[strum(serialize = "R2.default")]
    DefaultChoice,
    #[strum(serialize = "R2.shape")]
    Shape,
    #[strum(serialize = "R2.self-contained")]
    SelfContained,
    #[strum(serialize = "R2.contradiction")]
    Contradiction,

    #[strum(serialize = "R3.known")]
    AlreadyKnown,
    #[strum(serialize = "R3.verbosity")]
    Verbosity,
    #[strum(serialize = "R3.repetition")]
    Repetition,
    #[strum(serialize = "R3.link-blurbs")]
    LinkBlurbs,
    #[strum(serialize = "R3.empty-section")]
    EmptySection,
    #[strum(serialize = "R3.terminology")]
    Terminology,
    #[strum(serialize = "R3.language")]
    Language,

    #[strum(serialize = "R4.earns-it")]
    EarnsItsPlace,
    #[strum(serialize = "R4.cold-read")]
    ColdRead,
    #[strum(serialize = "R4.granularity")]
    Granularity,
    #[strum(serialize = "R4.toc-quality")]
    ContentsQuality,
    #[strum(serialize = "R4.solve-dont-defer")]
    SolveDontDefer,
    #[strum(serialize = "R4.constants")]
    Constants,
    #[strum(serialize = "R4.deps")]
    Dependencies,
    #[strum(serialize = "R4.prerequisites")]
    Prerequisites,
    #[strum(serialize = "R4.execute-or-read")]
    ExecuteOrRead,
    #[strum(serialize = "R4.mcp-names")]
    McpNames,
}

impl RubricItem {
    /// The code that the rubric gives it, such as `R2.why`.
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Whether both items describe one defect. Two probes ask whether a file can be read alone.
    pub fn is_same_defect(self, other: Self) -> bool {
        let asks_about_reading_alone = |item| matches!(item, Self::SelfContained | Self::ColdRead);
        self == other || (asks_about_reading_alone(self) && asks_about_reading_alone(other))
    }

    /// The built-in rule whose finding already says what a finding of this item would.
    pub fn equivalent_rule(self) -> Option<Rule> {
        match self {
            Self::WhatOrWhen | Self::Pushiness => Some(Rule::DescriptionNoTrigger),
            Self::HintAccuracy => Some(Rule::ArgumentHintMissing),
            Self::EmptySection => Some(Rule::EmptySection),
            Self::Repetition => Some(Rule::RepeatedParagraph),
            Self::Language => Some(Rule::PolishText),
            Self::LinkBlurbs => Some(Rule::IndexTwice),
            Self::EarnsItsPlace => Some(Rule::OrphanFile),
            Self::ContentsQuality => Some(Rule::NoContentsList),
            Self::Dependencies => Some(Rule::UndeclaredImport),
            Self::ExecuteOrRead => Some(Rule::RunOrRead),
            _ => None,
        }
    }
}

/// The rubric of a pass: a Markdown list with a line `- CODE: description` for each item.
///
/// The judge has none, because its questions are part of its own template.
pub fn rubric_text(pass: ReviewPass) -> &'static str {
    match pass {
        ReviewPass::Routing => include_str!("../../assets/prompts/p1.md"),
        ReviewPass::Instructions => include_str!("../../assets/prompts/p2.md"),
        ReviewPass::Prose => include_str!("../../assets/prompts/p3.md"),
        ReviewPass::Bundle => include_str!("../../assets/prompts/p4.md"),
        ReviewPass::Judge => "",
    }
}

/// The items that a pass may report, in the order of its rubric.
pub fn rubric_items(pass: ReviewPass) -> impl Iterator<Item = RubricItem> {
    listed_codes(pass).filter_map(|code| code.parse().ok())
}

fn listed_codes(pass: ReviewPass) -> impl Iterator<Item = &'static str> {
    rubric_text(pass).lines().filter_map(|line| {
        let (code, _description) = line.strip_prefix("- ")?.split_once(':')?;
        Some(code)
    })
}

#[cfg(test)]
mod tests {
    use strum::EnumCount;

    use super::*;

    #[test]
    fn the_enum_and_the_rubric_files_list_the_same_items() {
        let codes: Vec<_> = ReviewPass::ALL.into_iter().flat_map(listed_codes).collect();
        for code in &codes {
            assert!(code.parse::<RubricItem>().is_ok(), "{code} has no variant");
        }
        assert_eq!(codes.len(), RubricItem::COUNT);
    }
}
