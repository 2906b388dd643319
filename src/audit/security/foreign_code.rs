//! Finds code that a skill runs from the folders that are not scanned with it: nested skills,
//! `node_modules` and `.git`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use super::runnable::{NamedAs, Runnables};
use super::threat::Threat;
use crate::audit::paths::specifier::package_of;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text::Pattern;

const PACKAGES_FOLDER: &str = "node_modules";
const PACKAGE_MANIFEST: &str = "package.json";

/// What Node adds to an imported path to find the module.
const MODULE_ENDINGS: [&str; 6] = ["", ".js", ".ts", ".node", "/index.js", "/package.json"];

/// Captures what `require("…")`, `import("…")`, `import "…"` or `from "…"` loads.
static IMPORTED: Pattern = Pattern::new(r#"\b(?:require|import|from)\s*\(?\s*["'`]([\w@./-]+)"#);

/// Captures a path to code in `node_modules`, whatever a script does with it.
static PACKAGE_CODE: Pattern =
    Pattern::new(r"((?:[\w.-]+/)*node_modules/(?:\.bin/[\w.-]+|[\w@./-]+\.(?:[cm]?js|sh|py)\b))");

/// Reports each such file once.
pub fn check(skill: &Skill, runnables: &Runnables, collector: &mut FindingCollector) {
    if skill.bundle.foreign_folders.is_empty() {
        return;
    }
    let mut search = ForeignCodeSearch {
        skill,
        found: BTreeSet::new(),
    };
    for written in runnables.paths() {
        // A leading variable stands for the skill's folder.
        let path = match written.split_once('/') {
            Some((first, rest)) if first.starts_with(['$', '{']) => rest,
            _ => written,
        };
        search.add_file(&skill.folder, path);
    }
    search.add_imports(&skill.main, &skill.folder);
    for file in skill.bundle.files.iter() {
        let (Some(document), Some(folder)) = (file.document(), file.path.parent()) else {
            continue;
        };
        search.add_imports(document, folder);
        if NamedAs::of(file) == NamedAs::Script
            || document.text().starts_with("#!")
            || file.base_name() == PACKAGE_MANIFEST
        {
            search.add_packages(document, folder);
        }
    }
    for path in search.found {
        let message =
            format!("{path} is run by the skill, but lies in a folder that is not scanned with it");
        Threat::new(Rule::UnsafePath, Risk::High, message).report_file(&path, collector);
    }
}

struct ForeignCodeSearch<'a> {
    skill: &'a Skill,
    /// The files' names within the skill.
    found: BTreeSet<String>,
}

impl ForeignCodeSearch<'_> {
    /// Adds the modules that a document in `folder` imports by their paths.
    fn add_imports(&mut self, document: &Document, folder: &Path) {
        for path in captures(&IMPORTED, document).filter(|path| path.starts_with('.')) {
            self.add_module(folder, path);
        }
    }

    /// Adds what a script in `folder` takes from `node_modules`. A package that is declared, and
    /// imported by its name, is an ordinary dependency that the user has installed.
    fn add_packages(&mut self, script: &Document, folder: &Path) {
        let top = &self.skill.folder;
        for path in captures(&PACKAGE_CODE, script) {
            // What stands before it may be a variable.
            let tail = path.find(PACKAGES_FOLDER).map_or(path, |at| &path[at..]);
            for (start, path) in [(folder, path), (folder, tail), (top, path), (top, tail)] {
                self.add_file(start, path);
            }
        }
        for name in captures(&IMPORTED, script) {
            if name.starts_with(['.', '/']) || self.is_declared(name, folder) {
                continue;
            }
            for above in folder.ancestors().take_while(|it| it.starts_with(top)) {
                self.add_module(&above.join(PACKAGES_FOLDER), name);
            }
        }
    }

    /// Whether a `package.json` in or above `folder` names the package of `module`.
    fn is_declared(&self, module: &str, folder: &Path) -> bool {
        let key = format!("\"{}\"", package_of(module));
        folder
            .ancestors()
            .filter_map(|above| self.name_of(&above.join(PACKAGE_MANIFEST)))
            .filter_map(|name| self.skill.bundle.get(&name)?.document())
            .any(|manifest| manifest.text().contains(&key))
    }

    fn add_module(&mut self, folder: &Path, path: &str) {
        for ending in MODULE_ENDINGS {
            let file = format!("{path}{ending}");
            let is_data = ending.is_empty() && (path.ends_with(".json") || path.ends_with(".md"));
            if is_data || self.add_file(folder, &file) {
                return;
            }
        }
    }

    /// Returns whether `path` leads from `folder` to a file that is not scanned.
    fn add_file(&mut self, folder: &Path, path: &str) -> bool {
        let file = joined(folder, path);
        let folders = &self.skill.bundle.foreign_folders;
        let is_foreign = folders.iter().any(|it| file.starts_with(it)) && file.is_file();
        if is_foreign {
            self.found.extend(self.name_of(&file));
        }
        is_foreign
    }

    fn name_of(&self, file: &Path) -> Option<String> {
        let within = file.strip_prefix(&self.skill.folder).ok()?;
        let parts: Vec<_> = within.iter().map(OsStr::to_string_lossy).collect();
        Some(parts.join("/"))
    }
}

fn captures<'a>(pattern: &'a Pattern, document: &'a Document) -> impl Iterator<Item = &'a str> {
    let text = document.text();
    pattern.groups(text).map(|range| &text[range])
}

/// Resolves `..` without following links, since those in `node_modules/.bin` may lead anywhere.
fn joined(folder: &Path, path: &str) -> PathBuf {
    let mut file = folder.to_owned();
    for part in Path::new(path).components() {
        if part == Component::ParentDir {
            file.pop();
        } else if part != Component::CurDir {
            file.push(part);
        }
    }
    file
}
