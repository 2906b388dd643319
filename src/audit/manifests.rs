//! The rules about the manifests of the plugins and marketplaces below a PATH.

use std::path::Path;

use super::purpose::SkillPurpose;
use crate::catalog::{Catalog, Kind, Scope};
use crate::finding::{CatalogFinding, Finding, Rule};
use crate::hosts::{ManifestEffect, ManifestFault, ManifestKind};
use crate::skill::{self, TEXT_LIMIT};
use crate::text::{self, ReadError, Source};

/// The findings in every manifest that the catalog's walk came by.
pub fn check(catalog: &Catalog) -> Vec<CatalogFinding> {
    let mut folders: Vec<&Path> = catalog.plugin_folders.iter().map(AsRef::as_ref).collect();
    // A plugin of one skill may have its manifest in that skill's own folder.
    for entry in catalog.of_kind(Kind::Skill) {
        if entry.scope == Scope::Path && SkillPurpose::by_place(entry) == SkillPurpose::Skill {
            folders.push(entry.folder());
        }
    }
    folders.sort();
    folders.dedup();
    let mut findings = Vec::new();
    for folder in folders {
        for kind in ManifestKind::ALL {
            let path = folder.join(kind.path());
            let of_file = check_file(kind, &path, folder).into_iter();
            findings.extend(of_file.map(|finding| CatalogFinding {
                path: path.clone(),
                finding,
            }));
        }
    }
    findings
}

fn check_file(kind: ManifestKind, path: &Path, folder: &Path) -> Vec<Finding> {
    if !path.exists() {
        return Vec::new();
    }
    let name = skill::file_name(path);
    let source = match text::read_file(path, TEXT_LIMIT) {
        Ok(bytes) => Source::new(&name, text::decode(&bytes).text),
        Err(error) => return vec![unread(&name, &error)],
    };
    let mut faults = kind.check(&source.text, folder);
    faults.sort_by_key(|fault| fault.range.start);
    // A habit, such as leaving out `./`, is one cause however many entries show it.
    let mut kinds: Vec<(ManifestFault, usize)> = Vec::new();
    for fault in faults {
        let is_alike =
            |first: &ManifestFault| first.effect == fault.effect && first.repair == fault.repair;
        match kinds.iter_mut().find(|(first, _)| is_alike(first)) {
            Some((_, more)) => *more += 1,
            None => kinds.push((fault, 0)),
        }
    }
    kinds
        .iter()
        .map(|(fault, more)| finding_of(fault, *more, &source))
        .collect()
}

fn unread(name: &str, error: &ReadError) -> Finding {
    Finding::new(
        Rule::ManifestFlaw,
        name,
        format!("{name} {error}, so it was not checked"),
        "Make it an ordinary file that you can read.",
    )
}

fn finding_of(fault: &ManifestFault, more: usize, source: &Source) -> Finding {
    let rule = match fault.effect {
        ManifestEffect::Refused => Rule::ManifestInvalid,
        ManifestEffect::PassedOver | ManifestEffect::FailsValidation => Rule::ManifestFlaw,
    };
    let mut message = format!("{}, {}", fault.cause, fault.effect);
    if more > 0 {
        message += &format!(" (and {more} more like it in this file)");
    }
    let mut finding =
        Finding::new(rule, &source.name, message, &fault.repair).at(source, &fault.range);
    finding.mask_secrets();
    finding
}
