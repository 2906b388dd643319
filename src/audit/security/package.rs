//! Runs the security sweep over the files that a plugin or a project has apart from its skills.

use super::sweep::sweep;
use crate::audit::purpose::FilePurposes;
use crate::catalog::Entry;
use crate::finding::{Finding, FindingCollector};
use crate::hosts::Package;
use crate::skill::{Bundle, SKILL_FILE, Skill};
use crate::text;

/// The findings name their files from the package's folder.
pub fn sweep_package(package: &Package, parts: &Bundle) -> Vec<Finding> {
    // The host comes to these files by itself, so they count as those of a skill that names all.
    let mut index = String::new();
    for file in parts.files.iter() {
        index += &format!("`{}`\n\n", file.name);
    }
    let main_file = package.folder().join(SKILL_FILE);
    let skill = Skill::with_bundle(&main_file, text::decode(index.as_bytes()), parts.clone());
    let mut collector = FindingCollector::default();
    sweep(
        &Entry::unsaved(&main_file),
        &skill,
        &FilePurposes::of(&skill),
        &mut collector,
    );
    let mut findings = collector.into_list();
    findings.retain(|finding| finding.file != SKILL_FILE);
    findings
}
