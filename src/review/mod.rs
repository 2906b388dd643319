//! Asks a language model to review a skill, and keeps only what the model can prove by quoting it.
//!
//! A review has five passes, each of which is one prompt. Four are *probes*, which look for defects
//! that a rubric lists. The fifth is the *judge*, which settles the criteria that the scores can
//! only estimate.
//!
//! A caller chooses a [`ReviewModel`], prepares a [`ReviewPlan`], shows the user its cost, sends
//! it, and applies the resulting [`Review`] to the skill's audit.

mod apply;
mod backend;
mod cache;
mod cancel;
mod choice;
mod cost;
mod exchange;
mod failure;
mod judgement;
mod merge;
mod model;
mod pass;
mod plan;
mod prompt;
mod quotation;
mod record;
mod repair;
mod reply;
mod rubric;
mod skill_fingerprint;
mod verify;

pub use backend::ModelChoiceError;
pub use cancel::CancelFlag;
pub use choice::ChoicePlan;
pub use cost::ReviewCost;
pub use exchange::PassProgress;
pub use failure::PassFailure;
pub use model::ReviewModel;
pub use pass::ReviewPass;
pub use plan::ReviewPlan;
pub use record::{PassOutcome, Review};
