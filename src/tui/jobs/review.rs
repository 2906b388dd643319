//! Prepares a model review, so that the user can agree to it.

use std::sync::Arc;

use super::audit::AuditInput;
use crate::audit::Auditor;
use crate::catalog::{Catalog, EntryId};
use crate::review::{ReviewCost, ReviewModel, ReviewPlan};
use crate::skill::Skill;

/// A review that is ready to be sent.
#[derive(Clone)]
pub struct PlannedReview {
    pub id: EntryId,
    pub plan: Arc<ReviewPlan>,
    /// Working this out reads the cache, so it is done once and not for each frame.
    pub cost: ReviewCost,
}

impl PlannedReview {
    pub fn new(
        model: ReviewModel,
        input: &AuditInput,
        auditor: &Auditor,
        neighbours: Option<&Catalog>,
        skill: Skill,
    ) -> Self {
        let entry = &input.entry;
        let audit = auditor.audit_saved(entry, &skill);
        let plan = ReviewPlan::new(model, &input.catalog, neighbours, entry, skill, &audit);
        Self {
            id: entry.id(),
            cost: plan.estimate_cost(),
            plan: Arc::new(plan),
        }
    }
}
