//! Searches a skill's own subfolders: for the skills nested in them, for links, and for what git
//! ignores there.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::{MAX_FOLDERS_IN_SKILL, MAX_LEVELS, MAX_LINKS_IN_FOLDER, MAX_POINTER_STEPS};
use super::link::follow_link;
use super::listing::FolderListing;
use super::node::FolderNode;
use crate::catalog::ignore::{FoundName, IgnoreScope, SkillPointers, Standing};
use crate::skill::{IgnoredPath, is_skill_file, is_skipped_folder};

/// Records the folders, links and ignored paths below `top` in `node`, without going through the
/// links. `scope` holds in `top`. Returns the folders that hold skills of their own.
pub fn search_bundle(
    node: &mut FolderNode,
    top: &Path,
    listing: &FolderListing,
    scope: Option<IgnoreScope>,
) -> Vec<PathBuf> {
    let mut search = BundleSearch {
        node,
        top,
        pending: Vec::new(),
        nested_skills: Vec::new(),
        unfollowed: Vec::new(),
        hidden: Vec::new(),
    };
    let folder = PendingFolder {
        path: top.to_owned(),
        depth: 0,
        scope,
        hidden_folder: None,
    };
    search.add_listing(&folder, listing);
    search.read_pending();
    if !search.hidden.is_empty() {
        let skill_file = listing.skill_file().map(|file| top.join(&file.name));
        let repository = folder.scope.as_ref().and_then(IgnoreScope::repository_top);
        let repository = repository.unwrap_or(top);
        let pointers = SkillPointers::new(&skill_file.unwrap_or_default(), top, repository);
        search.reveal_what_is_pointed_to(pointers);
    }
    search.finish()
}

struct PendingFolder {
    path: PathBuf,
    /// How many levels it lies below the skill's folder.
    depth: usize,
    scope: Option<IgnoreScope>,
    /// See [`FoundName::hidden_folder`]. It may be this folder itself.
    hidden_folder: Option<Arc<Path>>,
}

/// A name that git ignores, with what is needed to read it after all.
struct HiddenName {
    found: FoundName,
    depth: usize,
    scope: IgnoreScope,
}

struct BundleSearch<'a> {
    node: &'a mut FolderNode,
    top: &'a Path,
    pending: Vec<PendingFolder>,
    nested_skills: Vec<PathBuf>,
    /// The files that are part of the skill, and that nothing has been seen to point to yet.
    unfollowed: Vec<FoundName>,
    hidden: Vec<HiddenName>,
}

impl BundleSearch<'_> {
    fn read_pending(&mut self) {
        while let Some(mut folder) = self.pending.pop() {
            if self.node.folders.len() >= MAX_FOLDERS_IN_SKILL {
                self.pending.clear();
                return;
            }
            let listing = FolderListing::read(&folder.path).unwrap_or_default();
            if let Some(scope) = &mut folder.scope {
                listing.add_rules_to(scope, &folder.path);
            }
            if listing.shows_skill_file(folder.scope.as_ref(), &folder.path) {
                self.nested_skills.push(folder.path);
            } else {
                self.add_listing(&folder, &listing);
                self.node.folders.push(folder.path);
            }
        }
    }

    fn add_listing(&mut self, folder: &PendingFolder, listing: &FolderListing) {
        let mut links = 0;
        for listed in listing.names() {
            let is_main = folder.depth == 0 && is_skill_file(&listed.name);
            if is_skipped_folder(&listed.name) || (is_main && !listed.file_type.is_dir()) {
                continue;
            }
            let found = || FoundName {
                path: folder.path.join(&listed.name),
                file_type: listed.file_type,
                hidden_folder: folder.hidden_folder.clone(),
            };
            let depth = folder.depth + 1;
            let scope = folder.scope.as_ref();
            let standing = listed.standing(scope, &folder.path);
            if let Some(scope) = scope
                && standing == Standing::Hidden
            {
                self.hidden.push(HiddenName {
                    found: found(),
                    depth,
                    scope: scope.for_subfolder(standing),
                });
            } else if listed.file_type.is_dir() {
                self.queue(PendingFolder {
                    path: found().path,
                    depth,
                    scope: scope.map(|scope| scope.for_subfolder(standing)),
                    hidden_folder: None,
                });
            } else if listed.file_type.is_symlink() {
                links += 1;
                if links <= MAX_LINKS_IN_FOLDER {
                    self.note_link(&found().path);
                }
            } else if scope.is_some() {
                self.unfollowed.push(found());
            }
        }
    }

    fn queue(&mut self, folder: PendingFolder) {
        if folder.depth <= MAX_LEVELS + 1 {
            self.pending.push(folder);
        }
    }

    /// A dangling link in a skill is a finding, so the place that each link points at is watched too.
    fn note_link(&mut self, link: &Path) {
        follow_link(link, &mut self.node.link_targets);
    }

    /// Follows the skill's pointers from file to file. If they do not end in time, nothing stays
    /// hidden.
    fn reveal_what_is_pointed_to(&mut self, mut pointers: SkillPointers) {
        let hidden = self.hidden.iter().map(|hidden| &hidden.found);
        let (folders, files): (Vec<_>, Vec<_>) = hidden.partition(|found| found.file_type.is_dir());
        let known = self.unfollowed.iter().chain(files);
        pointers.seek_bare_names(
            known.map(|file| file.path.as_path()),
            folders.iter().map(|folder| folder.path.as_path()),
        );
        for _ in 0..MAX_POINTER_STEPS {
            let has_found_more = self.follow_one_step(&mut pointers);
            if pointers.has_too_much_text() {
                break;
            }
            if !has_found_more {
                return;
            }
        }
        while let Some(hidden) = self.hidden.pop() {
            self.reveal(hidden);
            self.read_pending();
        }
    }

    /// Reads the files and reveals the names that `pointers` lead to. Returns whether there were any.
    fn follow_one_step(&mut self, pointers: &mut SkillPointers) -> bool {
        for target in &self.node.link_targets {
            pointers.add_link_target(target);
        }
        let files = self
            .unfollowed
            .extract_if(.., |file| pointers.must_follow(file));
        let files: Vec<FoundName> = files.collect();
        for file in &files {
            pointers.follow(&file.path);
        }
        let names = self
            .hidden
            .extract_if(.., |name| pointers.lead_to(&name.found));
        let names: Vec<HiddenName> = names.collect();
        let has_found_more = !files.is_empty() || !names.is_empty();
        for name in names {
            self.reveal(name);
        }
        self.read_pending();
        has_found_more
    }

    fn reveal(&mut self, hidden: HiddenName) {
        let found = hidden.found;
        if found.file_type.is_dir() {
            let outermost = found
                .hidden_folder
                .unwrap_or_else(|| found.path.as_path().into());
            self.queue(PendingFolder {
                path: found.path,
                depth: hidden.depth,
                scope: Some(hidden.scope),
                hidden_folder: Some(outermost),
            });
        } else if found.path.file_name().is_some_and(is_skill_file) {
            self.nested_skills
                .extend(found.path.parent().map(Path::to_owned));
        } else if found.file_type.is_symlink() {
            self.note_link(&found.path);
        } else {
            self.unfollowed.push(found);
        }
    }

    /// A nested skill that was revealed late has been searched as a part of this one. What was
    /// found in it is dropped, because it is searched again as itself.
    fn finish(mut self) -> Vec<PathBuf> {
        self.nested_skills.sort();
        self.nested_skills
            .dedup_by(|inner, outer| inner.starts_with(outer));
        for HiddenName { found, .. } in mem::take(&mut self.hidden) {
            let mut above = found.path.ancestors().take_while(|path| *path != self.top);
            let nested = &self.nested_skills;
            if !above.any(|path| nested.binary_search_by(|it| it.as_path().cmp(path)).is_ok()) {
                self.node.ignored.push(IgnoredPath {
                    path: found.path,
                    is_folder: found.file_type.is_dir(),
                    part_of: found.hidden_folder,
                });
            }
        }
        self.node.ignored.sort();
        self.nested_skills
    }
}
