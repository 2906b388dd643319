//! Reads a frontmatter as people really write it: as YAML, and key by key where that fails.
//!
//! Parsing never fails. What is wrong is kept as a list of flaws, beside the keys that were read.

mod comparison;
mod flaw;
mod parsed;
mod recovery;

pub use flaw::FrontmatterFlaw;
pub use parsed::Frontmatter;
