//! What a SKILL.md, and each file beside it, is there for.
//!
//! The same text is a defect in one file and harmless in another. So this is worked out once, and
//! the rules and the security sweep go by it.

mod files;
mod skill;
mod subject;

pub use files::{FilePurpose, FilePurposes, FileUse, is_sample};
pub use skill::SkillPurpose;
pub use subject::{describes_bundles, is_about_attacks, is_about_extending_hosts};
