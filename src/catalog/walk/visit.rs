//! Reads one folder of a walk: what it is, and which folders follow from it.

use std::path::Path;

use super::limits::SkipReason;
use super::link::{LinkEnd, follow_link, is_absent};
use super::listing::{FolderListing, ListedName};
use super::node::{FolderContent, FolderNode};
use super::skill_folder::{read_skill_file, read_skill_folder};
use super::step::WalkStep;
use crate::catalog::entry::BrokenEntry;
use crate::catalog::ignore::{GIT_FOLDER, Standing};
use crate::skill::SKILL_FILE;
use crate::text::{WordList, words};

static REPOSITORY_MARKERS: WordList = WordList::whole(words!("walk/repository-markers"));

/// A folder that has been read, and the folders to read because of it.
pub struct VisitedFolder {
    pub node: FolderNode,
    pub children: Vec<WalkStep>,
}

impl VisitedFolder {
    /// A folder at which the walk goes no further.
    fn dead_end(node: FolderNode, content: FolderContent) -> Self {
        Self {
            node: FolderNode { content, ..node },
            children: Vec::new(),
        }
    }

    fn broken(node: FolderNode, cause: BrokenEntry) -> Self {
        Self::dead_end(node, FolderContent::Broken(cause))
    }
}

/// Reads the folder that `step` names. The result is `None` if it is gone, or is not a folder.
pub fn visit(step: WalkStep) -> Option<VisitedFolder> {
    // The node keeps the step as it was given. `inside` gains what holds within the folder.
    let mut inside = step.clone();
    let mut node = FolderNode::empty(step);
    if inside.is_link {
        match follow_link(&inside.real_path, &mut node.link_targets) {
            LinkEnd::Resolved(real) if !real.is_dir() => return None,
            LinkEnd::Resolved(real) if leads_back_up(&inside, &real) => {
                return Some(VisitedFolder::broken(node, BrokenEntry::Loop(real)));
            }
            LinkEnd::Resolved(real) => inside.real_path = real,
            LinkEnd::Broken(cause) => return Some(VisitedFolder::broken(node, cause)),
            LinkEnd::Gone => return None,
        }
    }
    node.folders.push(inside.real_path.clone());
    match FolderListing::read(&inside.real_path) {
        Ok(listing) => Some(read_listed_folder(node, inside, &listing)),
        Err(error) if is_absent(&error) => None,
        Err(error) => {
            let cause = BrokenEntry::Unreadable(error.to_string());
            Some(VisitedFolder::broken(node, cause))
        }
    }
}

/// Whether `link` points at a folder that holds it, so that following it would never end.
fn leads_back_up(link: &WalkStep, target: &Path) -> bool {
    !link.is_root() && link.real_path.starts_with(target)
}

fn read_listed_folder(
    mut node: FolderNode,
    mut inside: WalkStep,
    listing: &FolderListing,
) -> VisitedFolder {
    node.note_conventional_folders(listing);
    let is_second_link = inside.is_link && inside.first_link.is_some();
    if inside.is_link && !inside.is_root() && !is_second_link {
        inside.first_link = Some(inside.path.as_path().into());
    }
    node.is_plugin = listing.holds_plugin_marker();
    if node.is_plugin {
        inside.plugin_folder = Some(inside.path.as_path().into());
    }
    enter_ignore_scope(&mut inside, listing);
    if inside.may_be_skill
        && let Some(skill_file) = listing.skill_file()
    {
        let scope = inside.ignore_scope.as_ref();
        if inside.is_named() || listing.shows_skill_file(scope, &inside.real_path) {
            let children = read_skill_folder(&mut node, &inside, listing, skill_file);
            return VisitedFolder { node, children };
        }
        node.note_ignored(&inside.real_path, skill_file);
    }
    if !inside.may_be_skill
        && let Some(file) = listing.skill_file().filter(|file| file.name == SKILL_FILE)
    {
        let content = read_skill_file(&inside.real_path, listing, file, &mut node.link_targets);
        node.root_file = matches!(content, FolderContent::Skill { .. }).then(|| Box::new(content));
    }
    if is_second_link {
        let content = FolderContent::Skipped(SkipReason::LinkBehindLink);
        return VisitedFolder::dead_end(node, content);
    }
    if starts_repository(&inside, listing) {
        inside.repository = Some(inside.real_path.as_path().into());
    }
    read_plain_folder(node, &inside, listing)
}

fn read_plain_folder(
    mut node: FolderNode,
    inside: &WalkStep,
    listing: &FolderListing,
) -> VisitedFolder {
    let mut loose_files = Vec::new();
    for file in listing.loose_files(&inside.real_path) {
        if judge(&mut node, inside, file) != Standing::Hidden {
            loose_files.push(file.name.clone());
        }
    }
    node.content = FolderContent::Folder { loose_files };

    let mut children = Vec::new();
    for child in listing.subfolders_and_links() {
        let standing = judge(&mut node, inside, child);
        if standing != Standing::Hidden {
            let scope = inside.ignore_scope.as_ref();
            children.push(WalkStep {
                is_link: child.file_type.is_symlink(),
                ignore_scope: scope.map(|scope| scope.for_subfolder(standing)),
                ..inside.below(Path::new(&child.name))
            });
        }
    }
    node.ignored.sort();
    node.ignored.dedup();
    VisitedFolder { node, children }
}

/// Asks the ignore rules about a name in `folder`, and records in `node` if it is to be skipped.
fn judge(node: &mut FolderNode, folder: &WalkStep, listed: &ListedName) -> Standing {
    let standing = listed.standing(folder.ignore_scope.as_ref(), &folder.real_path);
    if standing == Standing::Hidden {
        node.note_ignored(&folder.real_path, listed);
    }
    standing
}

/// Turns the rules of the folders above into those that hold within the folder.
fn enter_ignore_scope(inside: &mut WalkStep, listing: &FolderListing) {
    let is_named = inside.is_named();
    if let Some(scope) = &mut inside.ignore_scope {
        if is_named {
            *scope = scope.for_named(&inside.real_path);
        }
        listing.add_rules_to(scope, &inside.real_path);
    }
}

/// A real repository may lie inside another, but one that is only guessed at may not.
fn starts_repository(folder: &WalkStep, listing: &FolderListing) -> bool {
    if listing.holds(GIT_FOLDER) {
        return true;
    }
    folder.repository.is_none() && REPOSITORY_MARKERS.entries().any(|name| listing.holds(name))
}
