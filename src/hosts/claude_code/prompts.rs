//! Claude Code's commands and agents: where they are, what they are called, and which one wins.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::folders::{self, CLAUDE_FOLDER};
use crate::config::{Environment, real_path};
use crate::hosts::package::Package;
use crate::hosts::plugin::Plugin;
use crate::hosts::prompt::{Prompt, PromptKind, PromptRank};
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;
use crate::skill::{self, Defect, Summary, is_finder_file, is_skipped_folder};
use crate::text;

const MAX_DEPTH: usize = 12;
const MAX_FILES_AND_FOLDERS: usize = 20_000;

/// The defects for which Claude Code skips an agent's file.
const FATAL_FOR_AGENTS: [Defect; 4] = [
    Defect::NoFrontmatter,
    Defect::BadYaml,
    Defect::NoName,
    Defect::NoDescription,
];

/// A folder of prompts of one kind. A plugin may also name a single file.
struct PromptFolder {
    path: PathBuf,
    kind: PromptKind,
    scope: Scope,
    plugin: Option<Arc<Plugin>>,
}

/// Every command and agent. A file that is reached twice under one name is returned once.
pub fn read(reader: &mut ConfigReader, plugins: &[Arc<Plugin>]) -> Vec<Prompt> {
    let mut folders = Vec::new();
    for kind in PromptKind::ALL {
        folders.extend(own_folders(kind, reader.environment));
        folders.extend(plugin_folders(kind, plugins));
    }
    read_folders(reader, &folders)
}

pub fn read_package(reader: &mut ConfigReader, package: &Package) -> Vec<Prompt> {
    let parent = match package {
        Package::Project(folder) => folder.join(CLAUDE_FOLDER),
        Package::Plugin(folder) => folder.clone(),
    };
    let folders = PromptKind::ALL.map(|kind| PromptFolder {
        path: parent.join(kind.folder_name()),
        kind,
        scope: Scope::Path,
        plugin: None,
    });
    read_folders(reader, &folders)
}

fn read_folders(reader: &mut ConfigReader, folders: &[PromptFolder]) -> Vec<Prompt> {
    let mut prompts = Vec::new();
    let mut seen = FxHashSet::default();
    for folder in folders {
        for path in markdown_files(reader, &folder.path) {
            let prompt = folder.read_prompt(reader, &path);
            let is_new = seen.insert((prompt.kind, prompt.file.clone(), prompt.name.clone()));
            if is_new {
                prompts.push(prompt);
            }
        }
    }
    prompts
}

/// The user's command beats a project's. For agents it is the other way round, and the nearest
/// project wins. A plugin's prompts have a prefix, so they have no rank.
pub fn rank(kind: PromptKind, scope: Scope, file: &Path) -> Option<PromptRank> {
    let (scopes, project_depth) = match kind {
        PromptKind::Command => ([Scope::Managed, Scope::User, Scope::Project], 0),
        PromptKind::Agent => (
            [Scope::Managed, Scope::Project, Scope::User],
            claude_folder_depth(file),
        ),
    };
    Some(PromptRank {
        scope: scopes.iter().position(|ranked| *ranked == scope)?,
        project_depth: Reverse(project_depth),
    })
}

pub fn why_agent_is_skipped(name: &str, summary: &Summary) -> Option<&'static str> {
    for defect in &summary.defects {
        if FATAL_FOR_AGENTS.contains(defect) {
            return Some(defect.describe());
        }
    }
    if name.contains(':') || name.starts_with('-') {
        return Some("its name has a colon or a leading hyphen");
    }
    None
}

/// How many parts the path of the nearest `.claude` folder above `file` has, or 0 without one.
fn claude_folder_depth(file: &Path) -> usize {
    file.ancestors()
        .find(|folder| folder.ends_with(CLAUDE_FOLDER))
        .map_or(0, |folder| folder.components().count())
}

/// The folders of the administrator, the user and the projects.
fn own_folders(kind: PromptKind, environment: &Environment) -> Vec<PromptFolder> {
    let mut parents = Vec::new();
    if let Some(managed) = folders::managed_folder(environment) {
        parents.push((managed.join(CLAUDE_FOLDER), Scope::Managed));
    }
    parents.push((folders::user_folder(environment), Scope::User));
    for project in &environment.project_folders {
        if *project != environment.home {
            parents.push((project.join(CLAUDE_FOLDER), Scope::Project));
        }
    }
    parents
        .into_iter()
        .map(|(parent, scope)| PromptFolder {
            path: parent.join(kind.folder_name()),
            kind,
            scope,
            plugin: None,
        })
        .collect()
}

fn plugin_folders(kind: PromptKind, plugins: &[Arc<Plugin>]) -> Vec<PromptFolder> {
    let mut folders = Vec::new();
    for plugin in plugins {
        let paths = match kind {
            PromptKind::Command => &plugin.commands,
            PromptKind::Agent => &plugin.agents,
        };
        for path in paths {
            folders.push(PromptFolder {
                path: path.clone(),
                kind,
                scope: Scope::Plugin,
                plugin: Some(Arc::clone(plugin)),
            });
        }
    }
    folders
}

/// The Markdown files at or below `top`, as they are reached from there.
fn markdown_files(reader: &mut ConfigReader, top: &Path) -> Vec<PathBuf> {
    if !reader.exists(top) {
        return Vec::new();
    }
    let walk = WalkDir::new(top)
        .follow_links(true)
        .max_depth(MAX_DEPTH)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|found| !is_skipped_folder(found.file_name()));

    let mut files = Vec::new();
    for (index, found) in walk.enumerate() {
        if index == MAX_FILES_AND_FOLDERS {
            let limit = text::with_commas(MAX_FILES_AND_FOLDERS);
            let message =
                format!("holds more than {limit} files and folders; the rest was skipped");
            reader.report(top, message);
            break;
        }
        match found {
            Ok(found) if found.file_type().is_dir() => reader.watch_contents(found.path()),
            Ok(found) if is_finder_file(found.path()) => {}
            Ok(found) if is_markdown(found.path()) => files.push(found.into_path()),
            Ok(_) => {}
            Err(error) => report_walk_error(reader, top, &error),
        }
    }
    files
}

fn is_markdown(path: &Path) -> bool {
    path.extension() == Some("md".as_ref())
}

fn report_walk_error(reader: &mut ConfigReader, top: &Path, error: &walkdir::Error) {
    let cause = match error.io_error() {
        Some(cause) => cause.to_string(),
        None => "it is a link that loops".to_owned(),
    };
    let path = error.path().unwrap_or(top);
    reader.report(path, format!("cannot be read: {cause}"));
}

impl PromptFolder {
    fn read_prompt(&self, reader: &mut ConfigReader, path: &Path) -> Prompt {
        let file = real_path(path).unwrap_or_else(|_| path.to_owned());
        reader.watch(&file);
        let mut summary = Summary::read(&file);
        if self.kind == PromptKind::Command && summary.description.is_empty() {
            summary.description = first_line_as_description(&skill::read_opening(&file)).into();
        }
        Prompt {
            kind: self.kind,
            name: self.prompt_name(path, &summary),
            scope: self.scope,
            file,
            summary,
            plugin: self.plugin.clone(),
        }
    }

    /// A command is named after its path in the folder, so `db/seed.md` is `db:seed`. An agent
    /// goes by the `name` in its frontmatter, and keeps its subfolders only in a plugin.
    fn prompt_name(&self, path: &Path, summary: &Summary) -> String {
        let mut name = skill::file_stem(path);
        if self.kind == PromptKind::Agent {
            name = summary.name.clone().unwrap_or(name);
            if self.plugin.is_none() {
                return name;
            }
        }
        let mut parts = self.subfolders_above(path);
        parts.push(name);
        parts.join(":")
    }

    /// The names of the folders between this one and the file at `path`.
    fn subfolders_above(&self, path: &Path) -> Vec<String> {
        let Some(between) = path.strip_prefix(&self.path).ok().and_then(Path::parent) else {
            return Vec::new();
        };
        between
            .iter()
            .map(|part| skill::file_name(Path::new(part)))
            .collect()
    }
}

fn first_line_as_description(body: &str) -> String {
    let first_line = body.lines().next().unwrap_or_default();
    text::mask(first_line.trim_start_matches(['#', ' '])).into_owned()
}
