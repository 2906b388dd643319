//! A skill's two scorecards, as `audit` prints them.

use serde::Serialize;

use crate::audit::{Basis, Completeness, Criterion, Mark, Scores};

/// The two scorecards. Their criteria are empty if the skill could not be read.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Scores"))]
pub struct JsonScores<'a> {
    template: JsonTemplateScore<'a>,
    library: JsonLibraryScore<'a>,
}

impl<'a> JsonScores<'a> {
    pub fn new(scores: &'a Scores) -> Self {
        let template = JsonTemplateScore {
            score: scores.template_score(),
            max: Scores::TEMPLATE_MAX,
            state: scores.completeness(),
            criteria: scores
                .template
                .iter()
                .map(JsonTemplateCriterion::new)
                .collect(),
        };
        let library = JsonLibraryScore {
            score: scores.library_score(),
            max: Scores::LIBRARY_MAX,
            criteria: scores
                .library
                .iter()
                .map(JsonLibraryCriterion::new)
                .collect(),
        };
        Self { template, library }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "TemplateScore"))]
struct JsonTemplateScore<'a> {
    score: u8,
    max: u8,
    state: Completeness,
    criteria: Vec<JsonTemplateCriterion<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "LibraryScore"))]
struct JsonLibraryScore<'a> {
    score: u8,
    max: u8,
    criteria: Vec<JsonLibraryCriterion<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "TemplateCriterion"))]
struct JsonTemplateCriterion<'a> {
    id: &'static str,
    status: Mark,
    basis: Basis,
    evidence: &'a str,
    line: Option<u32>,
}

impl<'a> JsonTemplateCriterion<'a> {
    fn new(criterion: &'a Criterion) -> Self {
        Self {
            id: criterion.id.code(),
            status: criterion.mark,
            basis: criterion.basis,
            evidence: &criterion.evidence,
            line: criterion.line,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "LibraryCriterion"))]
struct JsonLibraryCriterion<'a> {
    id: &'static str,
    /// Null if it was not checked.
    points: Option<u8>,
    basis: Basis,
    evidence: &'a str,
    line: Option<u32>,
}

impl<'a> JsonLibraryCriterion<'a> {
    fn new(criterion: &'a Criterion) -> Self {
        Self {
            id: criterion.id.code(),
            points: criterion.points(),
            basis: criterion.basis,
            evidence: &criterion.evidence,
            line: criterion.line,
        }
    }
}
