//! Audits one entry on a background thread.

use std::sync::Arc;

use crate::audit::{Audit, Auditor};
use crate::catalog::{Catalog, Entry, Kind};
use crate::review::Review;
use crate::skill::Skill;

/// All that a job needs in order to audit one entry.
#[derive(Clone)]
pub struct AuditInput {
    pub catalog: Arc<Catalog>,
    pub entry: Entry,
    /// There is none until the first scan has ended.
    pub auditor: Option<Auditor>,
    /// The entry's finished model review, which may be of older text.
    pub review: Option<Arc<Review>>,
}

impl AuditInput {
    /// Audits the entry as it is on the disk. `skill` is `None` if its file could not be read.
    pub fn audit_saved(&self, skill: Option<&Skill>) -> Option<Audit> {
        let auditor = self.auditor()?;
        let Some(skill) = skill else {
            return Some(auditor.audit(&self.entry));
        };
        let mut audit = auditor.audit_saved(&self.entry, skill);
        self.add_review(&mut audit, auditor, skill);
        Some(audit)
    }

    /// Audits a skill that holds unsaved text.
    pub fn audit_unsaved(&self, skill: &Skill) -> Option<Audit> {
        let auditor = self.auditor()?;
        let mut audit = auditor.audit_loaded(&self.entry, skill);
        self.add_review(&mut audit, auditor, skill);
        Some(audit)
    }

    /// Whether there is a review, but of other text than that of `skill`.
    pub fn is_review_stale(&self, skill: Option<&Skill>) -> bool {
        let Some(review) = &self.review else {
            return false;
        };
        !skill.is_some_and(|skill| review.is_current_for(skill))
    }

    /// Only skills are audited.
    fn auditor(&self) -> Option<&Auditor> {
        if self.entry.kind() != Kind::Skill {
            return None;
        }
        self.auditor.as_ref()
    }

    fn add_review(&self, audit: &mut Audit, auditor: &Auditor, skill: &Skill) {
        if let Some(review) = &self.review
            && review.is_current_for(skill)
        {
            review.apply(audit, &self.entry, auditor);
        }
    }
}
