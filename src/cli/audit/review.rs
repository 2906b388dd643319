//! The flag `--review`, which has a model read each audited skill.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::TERM_SIGNALS;

use crate::audit::Auditor;
use crate::catalog::{Catalog, Entry};
use crate::cli::args::AuditArguments;
use crate::cli::printer;
use crate::config::{Backend, ReviewSettings};
use crate::report::{AuditRun, AuditedSkill};
use crate::review::{CancelFlag, ModelChoiceError, PassFailure, Review, ReviewModel, ReviewPlan};
use crate::text;

/// The configured settings, with the flags laid over them.
pub fn settings(configured: &ReviewSettings, arguments: &AuditArguments) -> ReviewSettings {
    let mut settings = configured.clone();
    if let Some(backend) = backend_from_flags(arguments) {
        // A model or URL that was set for another backend means nothing to this one, and that
        // URL must not be sent this backend's key.
        if configured.backend.is_some_and(|other| other != backend) {
            settings.model = None;
            settings.url = None;
        }
        settings.backend = Some(backend);
    }
    settings.model = arguments.review_model.clone().or(settings.model);
    settings.url = arguments.review_url.clone().or(settings.url);
    settings.command = arguments.review_command.clone().or(settings.command);
    settings
}

fn backend_from_flags(arguments: &AuditArguments) -> Option<Backend> {
    if let Some(Some(backend)) = arguments.review {
        Some(backend)
    } else if arguments.review_command.is_some() {
        Some(Backend::Command)
    } else {
        None
    }
}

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
            review.apply(&mut skill.audit, |finding| {
                auditor.apply_settings(entry, finding)
            });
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
        announce(&plan, entry);
        Ok(plan.send(&self.cancel, &|_pass, _progress| {}))
    }
}

/// A flag that Ctrl-C and its like set. A backend runs in a process group of its own, which those
/// signals do not reach, so skilltop must live on to stop it.
fn cancel_on_signals() -> CancelFlag {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        // If this fails, the signal ends the process in the usual way.
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag.into()
}

/// Tells the user what is about to be sent, and where. With every reply cached, nothing is.
fn announce(plan: &ReviewPlan, entry: &Entry) {
    let cost = plan.estimate_cost();
    if cost.requests == 0 {
        return;
    }
    printer::notify(&format!(
        "reviewing {}: {}, about {} tokens, to {}",
        entry.full_name(),
        text::count(cost.requests, "request"),
        text::short_count(cost.tokens),
        plan.model.destination()
    ));
}

/// Why the first pass that was not answered failed, if there is one.
pub fn first_failure<'a>(run: &'a AuditRun) -> Option<&'a PassFailure> {
    let reviews = run.skills.iter().filter_map(|skill| skill.review.as_ref());
    let (_pass, failure) = reviews.flat_map(Review::failures).next()?;
    Some(failure)
}
