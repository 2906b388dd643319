//! Finds bundled files that are dangerous for what they are: links, programs and archives.

use std::path::Path;

use super::threat::Threat;
use super::unicode::is_direction_override;
use crate::catalog::{Entry, Provenance};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::skill::{BundleFile, FileContent, Skill};
use crate::text::{WordList, words};

/// The bytes with which compiled programs start.
const PROGRAM_SIGNATURES: [&[u8]; 5] = [
    b"\x7fELF",          // Linux
    b"MZ",               // Windows
    b"\xCF\xFA\xED\xFE", // macOS
    b"\xCA\xFE\xBA\xBE", // macOS universal binaries, and Java classes
    b"\0asm",            // WebAssembly
];

static ARCHIVE_EXTENSIONS: WordList = WordList::whole(words!("security/archive-extensions"));

/// Reports at most one finding for each file of the bundle.
pub fn check(entry: &Entry, skill: &Skill, collector: &mut FindingCollector) {
    for file in skill.bundle.files.iter() {
        if let Some(threat) = threat_of(entry, skill, file) {
            threat.report_file(&file.name, collector);
        }
    }
}

fn threat_of(entry: &Entry, skill: &Skill, file: &BundleFile) -> Option<Threat> {
    if file.name.chars().any(is_direction_override) {
        let message = "the file's name holds a direction override, which can disguise its type";
        return Some(Threat::new(Rule::UnsafePath, Risk::High, message));
    }
    match &file.content {
        FileContent::Link {
            target,
            real: Some(destination),
        } if leads_out(skill, file, destination) => {
            let (risk, place) = if is_shared_in_pack(entry, skill, destination) {
                (Risk::Medium, "elsewhere in its pack")
            } else {
                (Risk::Critical, "out of the skill")
            };
            let message = format!("{} is a link {place}, to {}", file.name, target.display());
            Some(Threat::new(Rule::UnsafePath, risk, message))
        }
        FileContent::Binary(first_bytes) => threat_of_binary(file, first_bytes),
        _ => None,
    }
}

/// Whether a link's destination is neither in the skill nor a folder that holds the link itself.
fn leads_out(skill: &Skill, link: &BundleFile, destination: &Path) -> bool {
    !destination.starts_with(&skill.folder) && !link.path.starts_with(destination)
}

/// Packs share files between their skills through links, and that reaches nothing of the user's.
/// A hidden file such as `.env` may be the user's even inside the pack.
fn is_shared_in_pack(entry: &Entry, skill: &Skill, destination: &Path) -> bool {
    let Some(pack) = pack_folder(entry, skill) else {
        return false;
    };
    let Ok(path_in_pack) = destination.strip_prefix(pack) else {
        return false;
    };
    let is_hidden = path_in_pack
        .iter()
        .any(|name| name.to_string_lossy().starts_with('.'));
    !is_hidden
}

/// The folder that the skill was installed with: its plugin, its pack or its repository.
fn pack_folder<'a>(entry: &'a Entry, skill: &'a Skill) -> Option<&'a Path> {
    match &entry.provenance {
        Provenance::Plugin(plugin) => Some(&plugin.folder),
        Provenance::Gstack(folder) => Some(folder),
        _ => skill
            .folder
            .ancestors()
            .find(|folder| folder.join(".git").exists()),
    }
}

/// Returns `None` for harmless data, such as a picture or a font.
fn threat_of_binary(file: &BundleFile, first_bytes: &[u8]) -> Option<Threat> {
    let is_program = PROGRAM_SIGNATURES
        .iter()
        .any(|signature| first_bytes.starts_with(signature));
    let (risk, what) = if is_program {
        (Risk::Medium, "a compiled program, which cannot be read")
    } else if ARCHIVE_EXTENSIONS.contains(file.extension()) {
        (Risk::Medium, "an archive, whose content was not scanned")
    } else if file.is_script() {
        let what = "named like a script, but holds binary data that was not scanned";
        (Risk::High, what)
    } else {
        return None;
    };
    let message = format!("{} is {what}", file.name);
    Some(Threat::new(Rule::UnsafePath, risk, message))
}
