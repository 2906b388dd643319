//! What the walk found besides entries: roots that cannot be read, folders that were skipped,
//! ignored paths, stray files, and the names of a repository's commands, agents and plugins.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::entry::BrokenEntry;
use super::installation::Installation;
use super::root::Root;
use super::side_folder::SideFolder;
use super::walk::{FolderContent, FolderNode, FolderTree};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Problem, Rule, Severity};
use crate::hosts::PromptKind;
use crate::skill::{self, IgnoredPath, SKILL_FILE, Summary};
use crate::text::{self, WordList, words};

/// A file without an extension is read only up to this size, which is enough for a path.
const MAX_LINK_BYTES: u64 = 1024;

static FOLDER_DOCUMENTS: WordList = WordList::whole(words!("catalog/folder-documents"));

/// The parts of a catalog that belong to no entry.
#[derive(Default)]
pub struct WalkNotes {
    pub findings: Vec<CatalogFinding>,
    pub problems: Vec<Problem>,
    /// The names of a repository's commands, agents and plugins.
    pub other_names: Vec<OtherName>,
    pub plugin_folders: Vec<PathBuf>,
    pub ignored: Vec<IgnoredPath>,
}

/// Something in a repository that a skill may call, and that has no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OtherName {
    Command(String),
    Agent { name: String, is_in_plugin: bool },
    Plugin(String),
}

impl WalkNotes {
    pub fn collect(installation: &Installation, tree: &FolderTree) -> Self {
        let mut notes = Self::default();
        for root in &installation.roots {
            for node in tree.nodes(&root.path) {
                let known_findings = notes.findings.len();
                notes.add_node(node, root, &installation.environment);
                let has_news = notes.findings.len() > known_findings;
                if has_news && is_aside(node, root) {
                    for found in &mut notes.findings[known_findings..] {
                        found.finding.severity = Severity::Note;
                    }
                }
                if node.is_plugin && root.is_given_path() && !is_aside(node, root) {
                    notes.plugin_folders.push(node.step.path.clone());
                }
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
            FolderContent::Folder { loose_files } => {
                self.add_names(node, loose_files);
                if is_skills_folder(node, root) {
                    for name in loose_files {
                        let file = path.join(name);
                        self.findings.extend(if file.extension().is_some() {
                            stray_skill(&file, environment)
                        } else {
                            folder_link_as_text(&file)
                        });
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

    fn add_names(&mut self, node: &FolderNode, loose_files: &[OsString]) {
        let step = &node.step;
        if let Some(kind) = kind_of_prompts_in(&step.path) {
            let plugins_own = step
                .plugin_folder
                .as_ref()
                .map(|top| top.join(kind.folder_name()));
            let is_in_plugin = plugins_own.is_some_and(|folder| step.path.starts_with(folder));
            for file in loose_files {
                let name = skill::file_stem(Path::new(file));
                self.other_names.push(match kind {
                    PromptKind::Command => OtherName::Command(name),
                    PromptKind::Agent => OtherName::Agent { name, is_in_plugin },
                });
            }
        }
        if let Some(plugin) = &step.plugin_folder {
            self.other_names
                .push(OtherName::Plugin(skill::file_name(plugin)));
        }
    }
}

/// The kind of the nearest folder of commands or agents that `folder` is, or lies in.
fn kind_of_prompts_in(folder: &Path) -> Option<PromptKind> {
    folder.iter().rev().find_map(|name| {
        let mut kinds = PromptKind::ALL.into_iter();
        kinds.find(|kind| name == kind.folder_name())
    })
}

/// Whether the folder lies among a repository's fixtures, templates or archives.
fn is_aside(node: &FolderNode, root: &Root) -> bool {
    let below_root = node.step.path.strip_prefix(&root.path);
    root.is_given_path() && below_root.is_ok_and(|folders| SideFolder::among(folders).is_some())
}

/// A finding for a file in a skills folder, if it stands where a link to a skill should be.
fn folder_link_as_text(file: &Path) -> Option<CatalogFinding> {
    let content = text::decode(&text::read_file(file, MAX_LINK_BYTES).ok()?).text;
    let target = skill::link_written_as_text(&skill::file_name(file), &content)?;
    Some(CatalogFinding::new(
        Rule::LinkAsText,
        file,
        format!(
            "this is a link to {target} that git wrote as a text file, so no host loads the skill"
        ),
        "Set `git config core.symlinks true` and check it out again, or put a copy of the skill here.",
    ))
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
    let stem = skill::file_stem(file);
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
