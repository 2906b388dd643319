//! The audit: findings and scores for a skill.
//!
//! It runs in two stages. The first, [`SkillAnalysis`], reads one skill and runs `rules/`,
//! `security/` and `scores/` on it. The second, [`Auditor::complete`], compares that skill with the
//! others through `library/`, and applies the user's [`Policy`]. The first stage does nearly all the
//! work, so callers keep its result and repeat only the second when another skill changes.

mod analysis;
mod auditor;
mod baseline;
mod code_comments;
mod fixes;
mod instructions;
mod inventory;
mod language;
mod library;
mod manifests;
mod metrics;
mod outcome;
mod paths;
mod policy;
mod portable;
mod purpose;
mod quotes;
mod reach;
mod rules;
mod scores;
mod sections;
mod security;
mod steps;
#[cfg(test)]
mod tests;
mod triggers;
mod unread_files;

pub use analysis::SkillAnalysis;
pub use auditor::Auditor;
pub use baseline::{
    AcknowledgeError, AcknowledgementChange, Acknowledgements, Baseline, BaselineSite,
    FindingOwner, ProjectBaseline,
};
pub use fixes::CombinedFixes;
pub use inventory::Inventory;
pub use library::LibraryProfile;
pub use metrics::Metrics;
pub use outcome::{Audit, Tallies, Tally};
pub use paths::relative::normalize;
pub use policy::Policy;
pub use purpose::{FilePurpose, FilePurposes, FileUse};
pub use quotes::quoted_phrases;
pub use reach::Reach;
pub use rules::eval_invalid;
pub use scores::{Basis, Completeness, Criterion, CriterionId, Mark, Scores};
pub use security::{SecurityVerdict, sweep_package};
pub use triggers::Triggers;
