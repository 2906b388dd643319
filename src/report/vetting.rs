//! All that `vet` found out about one target. Its page and its JSON are written from this.

use std::path::PathBuf;

use serde::Serialize;

use crate::audit::SecurityVerdict;
use crate::catalog::Entry;
use crate::finding::CatalogFinding;
use crate::powers::Powers;

pub struct Vetting {
    pub folder: PathBuf,
    pub kind: TargetKind,
    pub contents: TargetContents,
    pub powers: Powers,
    /// The security findings, with the riskiest first.
    pub findings: Vec<CatalogFinding>,
    pub tokens_always: usize,
    pub overlaps: Vec<Overlap>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum TargetKind {
    Skill,
    Plugin,
    /// A repository, a marketplace or any other folder.
    Folder,
}

/// How many of each thing a target holds.
pub struct TargetContents {
    pub plugins: usize,
    pub skills: usize,
    pub commands: usize,
    pub agents: usize,
}

/// How one of the target's skills or commands meets what is installed.
pub struct Overlap {
    pub name: String,
    pub namesakes: Vec<Namesake>,
    pub rivals: Vec<String>,
}

/// An installed entry with the name of one that is being vetted.
pub struct Namesake {
    pub entry: Entry,
    pub is_identical: bool,
    /// Whether neither has a plugin's prefix, so that one would hide the other.
    pub clashes: bool,
}

impl Vetting {
    pub fn verdict(&self) -> SecurityVerdict {
        SecurityVerdict::of(self.findings.iter().map(|found| &found.finding))
    }
}
