//! Reads a folder that holds a SKILL.md: the file's summary, and the skill's own subfolders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle_search::search_bundle;
use super::link::{LinkEnd, follow_link};
use super::listing::{FolderListing, ListedName};
use super::node::{FolderContent, FolderNode};
use super::step::WalkStep;
use crate::catalog::entry::BrokenEntry;
use crate::catalog::ignore::IgnoreScope;
use crate::hosts::HostReadings;
use crate::skill::{Summary, is_skill_file};

/// Fills in `node` for the skill in `folder`, and returns the steps to the skills nested in it.
pub fn read_skill_folder(
    node: &mut FolderNode,
    folder: &WalkStep,
    listing: &FolderListing,
    skill_file: &ListedName,
) -> Vec<WalkStep> {
    node.content = read_skill_file(
        &folder.real_path,
        listing,
        skill_file,
        &mut node.link_targets,
    );
    if let Some(bundle) = linked_bundle(&node.content) {
        search_linked_bundle(node, &bundle, folder.ignore_scope.as_ref());
    }
    let scope = folder.ignore_scope.clone();
    search_bundle(node, &folder.real_path, listing, scope)
        .iter()
        .filter_map(|nested| nested.strip_prefix(&folder.real_path).ok())
        .map(|relative| WalkStep {
            enclosing_skill: Some(folder.path.as_path().into()),
            ..folder.below(relative)
        })
        .collect()
}

/// Reads the `skill_file` in the listed `folder`, and notes where it leads if it is a link.
pub fn read_skill_file(
    folder: &Path,
    listing: &FolderListing,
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
        readings: Arc::new(HostReadings::of_skill(folder, |name| listing.holds(name))),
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

fn search_linked_bundle(node: &mut FolderNode, bundle: &Path, scope: Option<&IgnoreScope>) {
    let Ok(listing) = FolderListing::read(bundle) else {
        return;
    };
    node.note_conventional_folders(&listing);
    node.folders.push(bundle.to_owned());
    let mut scope = scope.map(|scope| scope.for_named(bundle));
    if let Some(scope) = &mut scope {
        listing.add_rules_to(scope, bundle);
    }
    // A host that follows the link to the file does not see the skills nested beside it.
    search_bundle(node, bundle, &listing, scope);
}
