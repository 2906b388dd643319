//! What a skill consists of: its files, how a reader comes to each, and its measurements.

use super::metrics::Metrics;
use super::reach::Reach;

/// The files and measurements of one skill. Reports show them, and no verdict depends on them.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The number of lines in SKILL.md, frontmatter included.
    pub lines: usize,
    /// SKILL.md, and then the bundled files in their own order.
    pub files: Vec<InventoryFile>,
    pub metrics: Metrics,
}

/// One file of a skill.
#[derive(Clone, Debug)]
pub struct InventoryFile {
    /// The path from the skill's folder.
    pub name: String,
    /// In bytes.
    pub size: u64,
    pub reach: Reach,
}
