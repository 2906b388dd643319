//! Decides what git's ignore rules keep out of a walk below a PATH.
//!
//! The patterns are matched as ripgrep matches them, but an ignore file must not be a way to hide
//! something from the audit. So a match is void for what git tracks, for an installed skill, and
//! for what a skill's own text points to.
//!
//! One walk shares one [`IgnoreRules`]. Each folder has an [`IgnoreScope`], which judges the names
//! in it. Within a skill, [`SkillPointers`] then takes back what the skill leads a reader to.

mod installed;
mod path_set;
mod pointers;
mod repository;
mod rules;
mod scope;
mod written_paths;

pub use pointers::{FoundName, SkillPointers};
pub use repository::{GIT_FOLDER, IGNORE_FILE};
pub use rules::IgnoreRules;
pub use scope::{IgnoreScope, Standing};
