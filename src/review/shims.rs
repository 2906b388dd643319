//! SHIM: the former names, kept until their users have moved.
#![allow(deprecated)]

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::exchange::PassProgress;
use super::failure::PassFailure;
use super::model::ReviewModel;
use super::pass::ReviewPass;
use super::plan::ReviewPlan;
use super::record::Review;
use super::skill_fingerprint::skill_fingerprint;
use crate::config::ReviewSettings;
use crate::skill::Skill;

#[deprecated(note = "use CancelFlag")]
pub type Cancel = Arc<AtomicBool>;
#[deprecated(note = "use ReviewModel")]
pub type Model = ReviewModel;
#[deprecated(note = "use ReviewPlan")]
pub type Plan = ReviewPlan;
#[deprecated(note = "use ReviewPass")]
pub type Probe = ReviewPass;
#[deprecated(note = "use PassProgress")]
pub type Progress = PassProgress;

#[deprecated(note = "use Review::is_current_for")]
pub fn fingerprint(skill: &Skill) -> String {
    skill_fingerprint(skill)
}

impl ReviewModel {
    #[deprecated(note = "use ReviewModel::from_settings")]
    pub fn choose(settings: &ReviewSettings) -> Result<Self, String> {
        Self::from_settings(settings).map_err(|error| error.to_string())
    }
}

impl ReviewPlan {
    #[deprecated(note = "use ReviewPlan::estimate_cost")]
    pub fn cost(&self) -> (usize, usize) {
        let cost = self.estimate_cost();
        (cost.requests, cost.tokens)
    }

    #[deprecated(note = "use ReviewPlan::send")]
    pub fn run(&self, cancel: &Cancel, progress: &(dyn Fn(Probe, Progress) + Sync)) -> Review {
        self.send(&cancel.clone().into(), progress)
    }
}

impl Review {
    #[deprecated(note = "use Review::not_started")]
    pub fn not_run(why: &str) -> Self {
        Self::not_started(PassFailure::Backend(why.to_owned()))
    }
}
