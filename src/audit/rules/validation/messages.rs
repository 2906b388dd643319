//! Wording that the validation rules share.

use crate::hosts::host_reactions;
use crate::skill::Defect;

/// Adds to a message what each host does with a skill that has this defect.
pub fn with_host_reactions(message: &str, defect: Defect) -> String {
    format!("{message}. {}", host_reactions(defect))
}
