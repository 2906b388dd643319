//! What the hosts' parsers of a SKILL.md have in common. Each host's own is in its module.

mod block;
mod dialect;
mod fields;
mod flaw;
mod reading;

pub use block::{FrontmatterBlock, is_delimiter};
pub use dialect::YamlDialect;
pub use fields::{FieldValue, Fields};
pub use flaw::ReadFlaw;
pub use reading::{NameParts, Reading, Restriction, SkillFiles, SkillParser};
