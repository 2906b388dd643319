//! Works out which of a skill's files it leads a reader to: those that its SKILL.md, scripts and
//! manifests name, those that these name in turn, and the targets of its links.

use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::path_set::PathSet;
use super::written_paths::{TextKind, WrittenPaths, folded};
use crate::config::real_path;
use crate::markdown::is_markdown;
use crate::skill::{SKILL_FILE, TEXT_LIMIT, is_script_extension, is_skipped_folder};
use crate::text::{self, WordList, words};

static CODE_EXTENSIONS: WordList = WordList::whole(words!("security/code-extensions"));
static MANIFESTS: WordList = WordList::whole(words!("ignore/manifests"));
static TOOL_FOLDERS: WordList = WordList::whole(words!("ignore/tool-folders"));
static TOOL_FOLDER_MARKERS: WordList = WordList::whole(words!("ignore/tool-folder-markers"));

/// The extensions of compiled modules, which are imported like scripts.
const COMPILED_MODULES: [&str; 5] = ["pyc", "pyd", "so", "node", "class"];
/// The stems of the modules that are loaded by the name of their folder.
const FOLDER_MODULES: [&str; 3] = ["index", "__init__", "__main__"];

/// How many names in one ignored folder are looked at for a file that is named without its folder.
const MAX_NAMES_SEARCHED: usize = 5000;

/// A file, folder or link in a skill.
#[derive(Debug)]
pub struct FoundName {
    /// The folders above it hold no links.
    pub path: PathBuf,
    pub file_type: FileType,
    /// The outermost ignored folder above it that was entered only because the skill points into it.
    pub hidden_folder: Option<Arc<Path>>,
}

/// What one skill points to, as far as its texts have been read.
pub struct SkillPointers<'a> {
    /// The skill's folder.
    top: &'a Path,
    repository: &'a Path,
    written: WrittenPaths,
    /// The places that are pointed to for certain, such as the targets of links.
    targets: PathSet,
}

impl<'a> SkillPointers<'a> {
    /// Reads `skill_file`, which is that of the skill in `top`, and those of the packs around it.
    pub fn new(skill_file: &Path, top: &'a Path, repository: &'a Path) -> Self {
        let mut pointers = Self {
            top,
            repository,
            written: WrittenPaths::default(),
            targets: PathSet::default(),
        };
        pointers.read(skill_file, TextKind::SkillFile);
        let above = top.ancestors().skip(1);
        for folder in above.take_while(|folder| folder.starts_with(repository)) {
            pointers.read(&folder.join(SKILL_FILE), TextKind::Markdown);
        }
        pointers
    }

    /// Whether there is more text than is searched, so that anything may be pointed to.
    pub fn has_too_much_text(&self) -> bool {
        self.written.is_over_limit()
    }

    /// Takes note that one of the skill's links leads to `target`.
    pub fn add_link_target(&mut self, target: &Path) {
        if target.starts_with(self.top) && target != self.top {
            self.targets.insert(target.to_owned());
        }
    }

    /// Adds what a file that is pointed to points to, if it is one that an agent reads or runs.
    pub fn follow(&mut self, file: &Path) {
        let name = folded_name(file);
        if is_code(&name) || !name.contains('.') {
            self.read(file, TextKind::Script);
        } else if is_markdown(&name) || name.ends_with(".txt") {
            self.read(file, TextKind::Markdown);
        }
    }

    /// Whether what `file` names counts. Code needs no pointer, as `make` or `npm start` finds it.
    pub fn must_follow(&self, file: &FoundName) -> bool {
        (is_code(&folded_name(&file.path)) && !self.is_within_tool_folder(&file.path))
            || self.lead_to(file)
    }

    /// Looks in the ignored `folders` for each script or document that SKILL.md names without a
    /// folder, unless it is one of the `known` files. An agent would look for it too.
    pub fn seek_bare_names<'b>(
        &mut self,
        known: impl Iterator<Item = &'b Path>,
        folders: impl Iterator<Item = &'b Path>,
    ) {
        let names = self.written.bare_file_names.iter();
        let mut sought: FxHashSet<&String> = names.filter(|name| is_instructive(name)).collect();
        sought.remove(&folded(SKILL_FILE));
        for file in known {
            sought.remove(&folded_name(file));
        }
        if sought.is_empty() {
            return;
        }
        for folder in folders {
            let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
            let walk = walk.filter_entry(|found| {
                let is_folder = found.file_type().is_dir();
                !is_folder
                    || !(is_skipped_folder(found.file_name()) || is_tool_folder(found.path()))
            });
            for found in walk.flatten().take(MAX_NAMES_SEARCHED) {
                if sought.contains(&folded_name(found.path())) {
                    self.targets.insert(found.into_path());
                }
            }
        }
    }

    /// Whether the skill points to `found` or, if that is a folder, to anything in it.
    pub fn lead_to(&self, found: &FoundName) -> bool {
        if self.targets.touches(&found.path) {
            return true;
        }
        (self.is_named(found) || self.is_in_named_folder(found) || self.may_be_loaded(found))
            && !self.is_machines_python(found)
    }

    /// Whether the skill's code names `found`, or names an ignored folder in which it is code.
    /// The rest of such a folder is taken for output.
    fn may_be_loaded(&self, found: &FoundName) -> bool {
        let name = folded_name(&found.path);
        if name.starts_with(".env") || name == folded(SKILL_FILE) {
            return false;
        }
        let is_named = |path: &Path| self.written.code_names(&folded_name(path));
        let is_module_named = module_name(&name).is_some_and(|module| {
            self.written.code_names(module)
                || (FOLDER_MODULES.contains(&module) && found.path.parent().is_some_and(is_named))
        });
        let is_in_named_folder = found.hidden_folder.as_ref().is_some_and(|outermost| {
            let way = found.path.ancestors();
            way.take_while(|it| it.starts_with(outermost)).any(is_named)
        });
        let is_loaded = is_named(&found.path)
            || is_module_named
            || (is_in_named_folder && (found.file_type.is_dir() || is_code(&name)))
            || (found.hidden_folder.is_none() && MANIFESTS.contains(&name));
        is_loaded && !self.is_within_tool_folder(&found.path)
    }

    fn is_within_tool_folder(&self, path: &Path) -> bool {
        let mut way = path.ancestors().take_while(|path| *path != self.top);
        way.any(is_tool_folder)
    }

    /// Whether a path goes from `folder` to `name`, or to the script that is called so.
    fn steps_to(&self, folder: &str, name: &str) -> bool {
        let written = &self.written;
        written.has_step(folder, name)
            || module_name(name).is_some_and(|module| written.has_step(folder, module))
            || (is_script(name) && written.globs_folder(folder))
    }

    fn is_named(&self, found: &FoundName) -> bool {
        let written = &self.written;
        let name = folded_name(&found.path);
        // In an ignored folder a name alone says too little: `.venv/bin` holds a `pip`.
        if found.hidden_folder.is_some() {
            let folder = found.path.parent().map(folded_name).unwrap_or_default();
            return self.steps_to(&folder, &name);
        }
        if found.file_type.is_dir() {
            return self.names_contents_of(&found.path) || self.leads_through(found, &name);
        }
        if written.has_name(&name) {
            return true;
        }
        let Some((stem, extension)) = name.rsplit_once('.') else {
            return false;
        };
        // A module is imported without its extension.
        (is_script(&name) && !stem.is_empty() && written.has_name(stem))
            || (is_instructive(&name) && written.globs_extension(extension))
    }

    /// Whether a path goes on from `folder` to something that is in it.
    fn leads_through(&self, folder: &FoundName, name: &str) -> bool {
        if !self.written.passes_through(name) {
            return false;
        }
        let mut children = folder.path.read_dir().into_iter().flatten().flatten();
        children.any(|child| self.steps_to(name, &folded_name(&child.path())))
    }

    /// Whether a folder above `found` is named as a whole, with no tool's folder in between.
    fn is_in_named_folder(&self, found: &FoundName) -> bool {
        let way = found.path.ancestors().take_while(|path| *path != self.top);
        let way: Vec<&Path> = way.collect();
        let mut above = way.iter().skip(1);
        let Some(position) = above.position(|folder| self.names_contents_of(folder)) else {
            return false;
        };
        !way[..=position].iter().any(|path| is_tool_folder(path))
    }

    fn names_contents_of(&self, folder: &Path) -> bool {
        let name = folded_name(folder);
        let written = &self.written;
        written.markdown_globs_folder(&name)
            || ((written.globs_folder(&name) || written.names_folder(&name))
                && !is_tool_folder(folder))
    }

    /// A virtual environment links to the interpreter that made it, which is no part of the skill.
    fn is_machines_python(&self, found: &FoundName) -> bool {
        let is_python = |path: &Path| folded_name(path).starts_with("python");
        if !found.file_type.is_symlink() || !is_python(&found.path) {
            return false;
        }
        let environment = found.path.ancestors().nth(2);
        environment.is_some_and(is_tool_folder)
            && real_path(&found.path)
                .is_ok_and(|real| is_python(&real) && !real.starts_with(self.repository))
    }

    fn read(&mut self, file: &Path, kind: TextKind) {
        if self.has_too_much_text() {
            return;
        }
        // The audit reports a file that cannot be read.
        if let Ok(bytes) = text::read_file(file, TEXT_LIMIT) {
            self.written.add_text(&text::decode(&bytes).text, kind);
        }
    }
}

fn folded_name(path: &Path) -> String {
    folded(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn is_script(name: &str) -> bool {
    let parts = name.rsplit_once('.');
    parts.is_some_and(|(_, extension)| is_script_extension(extension))
}

fn is_source(name: &str) -> bool {
    let parts = name.rsplit_once('.');
    is_script(name) || parts.is_some_and(|(_, extension)| CODE_EXTENSIONS.contains(extension))
}

fn is_code(name: &str) -> bool {
    is_source(name) || MANIFESTS.contains(name)
}

/// The name by which a file is imported, such as `a` for `a.py` or `a.abi3.so`.
fn module_name(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    if COMPILED_MODULES.contains(&extension) {
        return stem.split('.').next();
    }
    is_source(name).then_some(stem)
}

/// Whether a file of this name tells an agent or a machine what to do.
fn is_instructive(name: &str) -> bool {
    is_script(name) || is_markdown(name)
}

/// Whether `path` is a virtual environment or a cache.
pub(super) fn is_tool_folder(path: &Path) -> bool {
    let mut markers = TOOL_FOLDER_MARKERS.entries();
    TOOL_FOLDERS.contains(&folded_name(path)) || markers.any(|name| path.join(name).is_file())
}
