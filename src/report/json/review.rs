//! What a model review did, as `audit` prints it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::review::{PassOutcome, Review, ReviewPass};

const DONE: &str = "done";
const NOT_CHECKED: &str = "not-checked";

/// How far a review got. Its findings are among the skill's.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Review"))]
pub struct JsonReview<'a> {
    model: Option<&'a str>,
    /// Findings and verdicts that failed verification.
    dropped: usize,
    /// Polish past the cap of ten.
    cut: usize,
    reruns: usize,
    /// `done` or `not-checked`, for P1 to P4.
    probes: BTreeMap<String, &'static str>,
    /// The same for the pass that settles criteria.
    judge: &'static str,
    /// Why each pass that is not checked failed.
    failures: BTreeMap<String, String>,
    left_out: &'a [String],
}

impl<'a> JsonReview<'a> {
    pub fn new(review: &'a Review) -> Self {
        let mut probes = BTreeMap::new();
        let mut judge = NOT_CHECKED;
        let mut failures = BTreeMap::new();
        for PassOutcome { pass, failure } in &review.passes {
            let status = if failure.is_some() { NOT_CHECKED } else { DONE };
            if *pass == ReviewPass::Judge {
                judge = status;
            } else {
                probes.insert(pass.to_string(), status);
            }
            if let Some(reason) = failure {
                failures.insert(pass.to_string(), reason.to_string());
            }
        }
        Self {
            model: review.model_name.as_deref(),
            dropped: review.dropped,
            cut: review.cut,
            reruns: review.reruns,
            probes,
            judge,
            failures,
            left_out: &review.left_out,
        }
    }
}
