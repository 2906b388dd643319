//! Finds bundled files that are dangerous for what they are: links, programs and archives.
//! Whatever can run and was not read is a high risk.

use std::path::Path;

use super::foreign_code;
use super::runnable::{NamedAs, Runnables};
use super::threat::Threat;
use super::unicode::is_direction_override;
use crate::catalog::{Entry, Provenance};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::skill::{BundleFile, FileContent, Signature, Skill};
use crate::text::{WordList, words};

static ARCHIVE_EXTENSIONS: WordList = WordList::whole(words!("security/archive-extensions"));

/// Archives that are only reported if the skill installs them.
const PACKAGE_EXTENSIONS: [&str; 6] = ["deb", "rpm", "gem", "conda", "nupkg", "vsix"];

/// Reports at most one finding for each file of the bundle.
pub fn check(
    entry: &Entry,
    skill: &Skill,
    runnables: &Runnables,
    collector: &mut FindingCollector,
) {
    let mut cached_bytecode = Vec::new();
    for file in skill.bundle.files.iter() {
        if is_cached_bytecode(file) {
            cached_bytecode.push(file);
        } else if let Some(threat) = threat_of(entry, skill, runnables, file) {
            threat.report_file(&file.name, collector);
        }
    }
    report_cached_bytecode(&cached_bytecode, collector);
    for file in &skill.bundle.finder_files {
        // An archive or a script can follow the Finder's signature, but something has to start it.
        if runnables
            .paths()
            .any(|path| Path::new(path).ends_with(file.base_name()))
            && let Some(threat) = threat_of(entry, skill, runnables, file)
        {
            threat.report_file(&file.name, collector);
        }
    }
    foreign_code::check(skill, runnables, collector);
}

/// Whether Python has left it in a `__pycache__` folder.
pub fn is_cached_bytecode(file: &BundleFile) -> bool {
    matches!(file.content, FileContent::Binary(_))
        && file.extension() == "pyc"
        && file.name.split('/').any(|part| part == "__pycache__")
}

/// One run of a script can leave hundreds of these, so they share a finding.
fn report_cached_bytecode(files: &[&BundleFile], collector: &mut FindingCollector) {
    let Some(first) = files.first() else {
        return;
    };
    let mut message = format!(
        "{} is compiled code, which Python can run in place of its source; it is safe to delete",
        first.name
    );
    if files.len() > 1 {
        message += &format!(", as is the rest of `__pycache__` ({} files)", files.len());
    }
    Threat::new(Rule::UnsafePath, Risk::High, message).report_file(&first.name, collector);
}

fn threat_of(
    entry: &Entry,
    skill: &Skill,
    runnables: &Runnables,
    file: &BundleFile,
) -> Option<Threat> {
    if file.name.chars().any(is_direction_override) {
        let message = "the file's name holds a direction override, which can disguise its type";
        return Some(Threat::new(Rule::UnsafePath, Risk::High, message));
    }
    match &file.content {
        FileContent::Link {
            target,
            real: Some(destination),
        } if leads_out(skill, file, destination) => {
            let (risk, place) = if !is_shared_in_pack(entry, skill, destination) {
                (Risk::Critical, "out of the skill")
            } else if leads_to_code(runnables, file) {
                (Risk::High, "to unscanned code elsewhere in its pack")
            } else {
                (Risk::Medium, "elsewhere in its pack")
            };
            let message = format!("{} is a link {place}, to {}", file.name, target.display());
            Some(Threat::new(Rule::UnsafePath, risk, message))
        }
        FileContent::Binary(signature) => threat_of_binary(runnables, file, *signature),
        _ => None,
    }
}

/// Whether a link's destination is neither in the skill nor a folder that holds the link itself.
fn leads_out(skill: &Skill, link: &BundleFile, destination: &Path) -> bool {
    !destination.starts_with(&skill.folder) && !link.path.starts_with(destination)
}

/// Whether the link can be run, or is a folder from which the skill runs something.
fn leads_to_code(runnables: &Runnables, link: &BundleFile) -> bool {
    let is_on_path = |path: &str| Path::new(path).iter().any(|part| part == link.base_name());
    runnables.sign_of(link).is_some() || runnables.paths().any(is_on_path)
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
fn threat_of_binary(
    runnables: &Runnables,
    file: &BundleFile,
    signature: Signature,
) -> Option<Threat> {
    let name = &file.name;
    let named_as = NamedAs::of(file);
    let unread = |message: String| Some(Threat::new(Rule::UnsafePath, Risk::High, message));
    if signature == Signature::Program || named_as == NamedAs::CompiledCode {
        return unread(format!("{name} is compiled code, which cannot be read"));
    }
    if let Some(sign) = runnables.sign_of(file) {
        return unread(format!(
            "{name} {sign}, but holds binary data that cannot be read as text"
        ));
    }
    // The sweep reads UTF-16 that lacks its mark by passing over the NULs.
    if named_as == NamedAs::Document && !file.storage.is_unmarked_utf16 {
        return unread(format!(
            "{name} is named like text, but holds binary data that cannot be read as text"
        ));
    }
    let is_archive = ARCHIVE_EXTENSIONS.contains(file.extension());
    if (is_archive || PACKAGE_EXTENSIONS.contains(&file.extension())) && runnables.installs(file) {
        return unread(format!(
            "{name} is installed by the skill, but is an archive whose content was not scanned"
        ));
    }
    if is_archive {
        let message = format!("{name} is an archive, whose content was not scanned");
        return Some(Threat::new(Rule::UnsafePath, Risk::Medium, message));
    }
    None
}
