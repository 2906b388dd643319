//! Reads a folder that holds a SKILL.md: the file's summary, and the skill's own subfolders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::{MAX_FOLDERS_IN_SKILL, MAX_LEVELS, MAX_LINKS_IN_FOLDER};
use super::link::{LinkEnd, follow_link};
use super::listing::{FolderListing, ListedName};
use super::node::{FolderContent, FolderNode};
use super::step::WalkStep;
use crate::catalog::entry::BrokenEntry;
use crate::skill::{Summary, is_skill_file};

/// Fills in `node` for the skill in `folder`, and returns the steps to the skills nested in it.
pub fn read_skill_folder(
    node: &mut FolderNode,
    folder: &WalkStep,
    listing: &FolderListing,
    skill_file: &ListedName,
) -> Vec<WalkStep> {
    node.content = read_skill_file(&folder.real_path, skill_file, &mut node.link_targets);
    if let Some(bundle) = linked_bundle(&node.content) {
        search_linked_bundle(node, &bundle);
    }
    search_bundle(node, &folder.real_path, listing)
        .iter()
        .map(|relative| WalkStep {
            enclosing_skill: Some(folder.path.as_path().into()),
            ..folder.below(relative)
        })
        .collect()
}

fn read_skill_file(
    folder: &Path,
    skill_file: &ListedName,
    link_targets: &mut Vec<PathBuf>,
) -> FolderContent {
    let is_link = skill_file.file_type.is_symlink();
    let mut path = folder.join(&skill_file.name);
    if is_link {
        path = match follow_link(&path, link_targets) {
            LinkEnd::Resolved(real) => real,
            LinkEnd::Broken(cause) => return FolderContent::Broken(cause),
            LinkEnd::Gone => return FolderContent::Broken(BrokenEntry::Directory),
        };
    }
    FolderContent::Skill {
        file_name: skill_file.name.clone(),
        summary: Arc::new(Summary::read(&path)),
        real: path.into(),
        is_link,
    }
}

/// If the SKILL.md is a link to another SKILL.md, the skill's files are beside that one.
fn linked_bundle(content: &FolderContent) -> Option<PathBuf> {
    let FolderContent::Skill { real, is_link, .. } = content else {
        return None;
    };
    if !is_link || !is_skill_file(real.file_name()?) {
        return None;
    }
    real.parent().map(Path::to_owned)
}

fn search_linked_bundle(node: &mut FolderNode, bundle: &Path) {
    let Ok(listing) = FolderListing::read(bundle) else {
        return;
    };
    node.note_conventional_folders(&listing);
    node.folders.push(bundle.to_owned());
    // A host that follows the link to the file does not see the skills nested beside it.
    search_bundle(node, bundle, &listing);
}

/// Records the folders and links below `top` in `node`, without going through the links.
/// Returns the folders that hold skills of their own, relative to `top`.
fn search_bundle(node: &mut FolderNode, top: &Path, listing: &FolderListing) -> Vec<PathBuf> {
    let mut nested_skills = Vec::new();
    let mut pending = Vec::new();
    note_links(node, top, listing);
    queue_subfolders(&mut pending, Path::new(""), listing);
    while let Some(relative) = pending.pop() {
        if node.folders.len() >= MAX_FOLDERS_IN_SKILL {
            break;
        }
        let folder = top.join(&relative);
        let listing = FolderListing::read(&folder).unwrap_or_default();
        if listing.skill_file().is_some() {
            nested_skills.push(relative);
            continue;
        }
        note_links(node, &folder, &listing);
        node.folders.push(folder);
        if relative.components().count() <= MAX_LEVELS {
            queue_subfolders(&mut pending, &relative, &listing);
        }
    }
    nested_skills
}

fn queue_subfolders(pending: &mut Vec<PathBuf>, parent: &Path, listing: &FolderListing) {
    pending.extend(listing.subfolders().map(|child| parent.join(&child.name)));
}

/// A dangling link in a skill is a finding, so the place that each link points at is watched too.
fn note_links(node: &mut FolderNode, folder: &Path, listing: &FolderListing) {
    let links = listing.links().filter(|link| !is_skill_file(&link.name));
    for link in links.take(MAX_LINKS_IN_FOLDER) {
        follow_link(&folder.join(&link.name), &mut node.link_targets);
    }
}
