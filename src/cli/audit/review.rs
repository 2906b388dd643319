//! The flag `--review`, which has a model read each audited skill.

use crate::audit::Auditor;
use crate::catalog::Catalog;
use crate::cli::model::{announce, cancel_on_signals};
use crate::config::ReviewSettings;
use crate::report::{AuditRun, AuditedSkill};
use crate::review::{CancelFlag, ModelChoiceError, PassFailure, Review, ReviewModel, ReviewPlan};

/// Reviews skills one after another, until a signal tells it to stop.
pub struct Reviewer<'a> {
    /// If no model can be chosen, the audit is still printed, and each review says why it failed.
    model: Result<ReviewModel, ModelChoiceError>,
    catalog: &'a Catalog,
    neighbours: Option<&'a Catalog>,
    cancel: CancelFlag,
}

impl<'a> Reviewer<'a> {
    /// From here on, Ctrl-C cancels the reviews and no longer ends the process.
    pub fn new(
        settings: &ReviewSettings,
        catalog: &'a Catalog,
        neighbours: Option<&'a Catalog>,
    ) -> Self {
        Self {
            model: ReviewModel::from_settings(settings),
            catalog,
            neighbours,
            cancel: cancel_on_signals(),
        }
    }

    /// Reviews each skill of `run`, and adds what the model found to its audit.
    pub fn review_all(&self, run: &mut AuditRun, auditor: &Auditor) {
        for skill in &mut run.skills {
            let entry = skill.entry;
            if !entry.has_skill_file() {
                continue;
            }
            let review = self.review(skill).unwrap_or_else(Review::not_started);
            review.apply(&mut skill.audit, entry, auditor);
            skill.review = Some(review);
        }
    }

    fn review(&self, skill: &AuditedSkill) -> Result<Review, PassFailure> {
        let AuditedSkill { entry, audit, .. } = skill;
        let model = self.model.clone()?;
        let loaded = entry
            .load()
            .map_err(|error| PassFailure::SkillUnreadable(error.to_string()))?;
        if self.cancel.is_cancelled() {
            return Err(PassFailure::Cancelled);
        }
        let plan = ReviewPlan::new(model, self.catalog, self.neighbours, entry, loaded, audit);
        announce(
            &format!("reviewing {}", entry.full_name()),
            plan.estimate_cost(),
            &plan.model,
        );
        Ok(plan.send(&self.cancel, &|_pass, _progress| {}))
    }
}

/// Why the first pass that was not answered failed, if there is one.
pub fn first_failure<'a>(run: &'a AuditRun) -> Option<&'a PassFailure> {
    let reviews = run.skills.iter().filter_map(|skill| skill.review.as_ref());
    let (_pass, failure) = reviews.flat_map(Review::failures).next()?;
    Some(failure)
}
