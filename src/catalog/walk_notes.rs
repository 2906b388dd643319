//! What the walk found besides entries: roots that cannot be read, folders that were skipped,
//! ignored paths, stray files, and the names of a repository's commands, agents and plugins.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::entry::BrokenEntry;
use super::installation::Installation;
use super::root::Root;
use super::walk::{FolderContent, FolderNode, FolderTree};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Problem, Rule};
use crate::hosts::PromptKind;
use crate::skill::{self, IgnoredPath, SKILL_FILE, Summary};
use crate::text::{WordList, words};

static FOLDER_DOCUMENTS: WordList = WordList::whole(words!("catalog/folder-documents"));

/// The parts of a catalog that belong to no entry.
#[derive(Default)]
pub struct WalkNotes {
    pub findings: Vec<CatalogFinding>,
    pub problems: Vec<Problem>,
    /// The names of a repository's commands, agents and plugins.
    pub other_names: Vec<String>,
    pub ignored: Vec<IgnoredPath>,
}

impl WalkNotes {
    pub fn collect(installation: &Installation, tree: &FolderTree) -> Self {
        let mut notes = Self::default();
        for root in &installation.roots {
            for node in tree.nodes(&root.path) {
                notes.add_node(node, root, &installation.environment);
                notes.ignored.extend_from_slice(&node.ignored);
            }
        }
        if let Some(rules) = tree.ignore_rules() {
            notes.problems.extend(rules.problems());
        }
        notes.forget_ignored_but_read(tree);
        notes
    }

    /// A folder that was skipped on one way may have been read on another, as a PATH or by a link.
    fn forget_ignored_but_read(&mut self, tree: &FolderTree) {
        if self.ignored.is_empty() {
            return;
        }
        let folders = tree.all_nodes().filter_map(|node| node.folders.first());
        let read: FxHashSet<&PathBuf> = folders.collect();
        self.ignored.retain(|ignored| !read.contains(&ignored.path));
        self.ignored.sort();
        self.ignored.dedup();
    }

    fn add_node(&mut self, node: &FolderNode, root: &Root, environment: &Environment) {
        let path = &node.step.path;
        match &node.content {
            FolderContent::Skill { .. } => {}
            FolderContent::Broken(broken) => self.add_broken(node, broken),
            FolderContent::Skipped(why) => self.findings.push(CatalogFinding::new(
                Rule::ScanLimit,
                path,
                format!("not searched for skills: {why}"),
                "Move its skills nearer to the root, or link each of them there.",
            )),
            FolderContent::Folder { markdown_files } => {
                self.add_names(node, markdown_files);
                if is_skills_folder(node, root) {
                    for name in markdown_files {
                        self.findings
                            .extend(stray_skill(&path.join(name), environment));
                    }
                }
            }
        }
    }

    /// A broken link directly in a root needs no note, because it is an entry.
    fn add_broken(&mut self, node: &FolderNode, broken: &BrokenEntry) {
        let step = &node.step;
        if step.depth == 0 {
            self.problems
                .push(Problem::new(&step.path, broken.description()));
        } else if step.depth > 1
            && let BrokenEntry::Loop(target) = broken
        {
            let target = target.display();
            self.findings.push(CatalogFinding::new(
                Rule::SymlinkLoop,
                &step.path,
                format!("this link loops through {target}, so it was not followed"),
                "Delete the link, or point it at a skill.",
            ));
        }
    }

    fn add_names(&mut self, node: &FolderNode, markdown_files: &[OsString]) {
        if holds_prompts(&node.step.path) {
            for file in markdown_files {
                self.other_names.push(stem_of(Path::new(file)));
            }
        }
        if let Some(plugin) = &node.step.plugin_folder {
            self.other_names.push(skill::file_name(plugin));
        }
    }
}

/// Whether `folder` is, or lies in, a folder of commands or agents.
fn holds_prompts(folder: &Path) -> bool {
    PromptKind::ALL
        .iter()
        .any(|kind| folder.iter().any(|name| name == kind.folder_name()))
}

fn is_skills_folder(node: &FolderNode, root: &Root) -> bool {
    if root.is_given_path() {
        node.step.path.ends_with("skills")
    } else {
        node.step.depth == 0
    }
}

/// A finding for a Markdown file in a skills folder, if it looks like a skill without a folder.
fn stray_skill(file: &Path, environment: &Environment) -> Option<CatalogFinding> {
    let stem = stem_of(file);
    if is_about_its_folder(&stem) {
        return None;
    }
    let summary = Summary::read(file);
    if summary.unreadable.is_some() || summary.description.is_empty() {
        return None;
    }
    let name = summary.name.filter(|name| is_safe_folder_name(name));
    let folder = file.with_file_name(name.unwrap_or(stem));
    let destination = folder.join(SKILL_FILE);
    let fault = if file.ends_with(SKILL_FILE) {
        "lies directly in a skills folder, where Claude Code ignores it and Copilot CLI loads nothing else"
    } else {
        "looks like a skill, but no host loads a loose file"
    };
    let message = format!(
        "{fault}; it belongs at {}",
        environment.shorten(&destination)
    );
    let repair = format!(
        "mkdir -p {} && mv -n {} {}",
        environment.quoted(&folder),
        environment.quoted(file),
        environment.quoted(&destination)
    );
    Some(CatalogFinding::new(Rule::StrayFile, file, message, repair))
}

/// Whether a file of this name describes the folder, or is a template for the skills in it.
fn is_about_its_folder(stem: &str) -> bool {
    let is_template = stem.contains("template") || stem.contains("Template");
    is_template || FOLDER_DOCUMENTS.contains(&stem.to_uppercase())
}

fn is_safe_folder_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '-')
}

/// A file's name without its extension.
fn stem_of(file: &Path) -> String {
    skill::file_name(&file.with_extension(""))
}
