//! Claude Code's other prompts: legacy commands, agents, and what is built in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::reader::Reader;
use super::{Body, Entry, Kind, Plugin, Provenance, Scope};
use crate::config::real_path;
use crate::skill::{self, Summary, skipped_folder};
use crate::text;

const DEPTH_LIMIT: usize = 12;
const ENTRY_LIMIT: usize = 20_000;

pub fn read(reader: &mut Reader, plugins: &[Arc<Plugin>]) -> Vec<Entry> {
    let environment = reader.environment;
    let managed = environment
        .managed_folder()
        .map(|folder| (folder.join(".claude"), Scope::Managed));
    let projects = environment
        .project_folders
        .iter()
        .filter(|folder| **folder != environment.home);
    let projects = projects.map(|folder| (folder.join(".claude"), Scope::Project));
    let folders: Vec<_> = managed
        .into_iter()
        .chain([(environment.claude_folder(), Scope::User)])
        .chain(projects)
        .collect();
    let mut entries = Vec::new();
    for (kind, name) in [(Kind::Command, "commands"), (Kind::Agent, "agents")] {
        for (folder, scope) in &folders {
            entries.extend(below(reader, &folder.join(name), kind, *scope));
        }
        for plugin in plugins {
            for path in if kind == Kind::Command {
                &plugin.commands
            } else {
                &plugin.agents
            } {
                let (provenance, enabled) = (
                    Provenance::Plugin(plugin.clone()),
                    plugin.disabled.is_none(),
                );
                let found = below(reader, path, kind, Scope::Plugin).into_iter();
                entries.extend(found.map(|entry| Entry {
                    provenance: provenance.clone(),
                    enabled,
                    ..entry
                }));
            }
        }
    }
    let mut seen = FxHashSet::default();
    entries.retain(|entry| seen.insert((entry.id(), entry.name.clone())));
    entries
}

/// The Markdown files at or below `top`.
fn below(reader: &mut Reader, top: &Path, kind: Kind, scope: Scope) -> Vec<Entry> {
    if !reader.exists(top) {
        return Vec::new();
    }
    let walk = WalkDir::new(top)
        .follow_links(true)
        .max_depth(DEPTH_LIMIT)
        .sort_by_file_name()
        .into_iter();
    let mut entries = Vec::new();
    for (index, found) in walk
        .filter_entry(|entry| !skipped_folder(entry.file_name()))
        .enumerate()
    {
        match found {
            _ if index == ENTRY_LIMIT => {
                reader.complain(
                    top,
                    "holds more than 20,000 files and folders; the rest was skipped",
                );
                break;
            }
            Ok(found) if found.file_type().is_dir() => reader.listed.push(found.into_path()),
            Ok(found)
                if found
                    .path()
                    .extension()
                    .is_some_and(|extension| extension == "md") =>
            {
                let real = real_path(found.path()).unwrap_or_else(|_| found.path().to_owned());
                reader.inputs.push(real.clone());
                let relative = found
                    .path()
                    .strip_prefix(top)
                    .ok()
                    .filter(|path| !path.as_os_str().is_empty());
                entries.push(entry(
                    relative.unwrap_or(Path::new(found.file_name())),
                    real,
                    kind,
                    scope,
                ));
            }
            Ok(_) => {}
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or("it is a link that loops".to_owned(), ToString::to_string);
                reader.complain(
                    error.path().unwrap_or(top),
                    format!("cannot be read: {cause}"),
                );
            }
        }
    }
    entries
}

fn entry(relative: &Path, real: PathBuf, kind: Kind, scope: Scope) -> Entry {
    let mut summary = Summary::read(&real);
    let mut parts: Vec<_> = relative
        .with_extension("")
        .iter()
        .map(|part| skill::file_name(Path::new(part)))
        .collect();
    // An agent goes by its `name`, and only a plugin's agents keep their folder as a prefix.
    if let (Kind::Agent, Some(stem)) = (kind, parts.last_mut()) {
        *stem = summary.name.clone().unwrap_or_else(|| stem.clone());
        parts.drain(
            ..if scope == Scope::Plugin {
                0
            } else {
                parts.len() - 1
            },
        );
    }
    if summary.description.is_empty() && kind == Kind::Command {
        summary.description = text::mask(
            summary
                .opening
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches(['#', ' ']),
        )
        .into_owned();
    }
    let body = if kind == Kind::Command {
        Body::Command
    } else {
        Body::Agent
    };
    Entry::new(parts.join(":"), body, scope, real.into(), Arc::new(summary))
}

pub fn builtins() -> impl Iterator<Item = Entry> {
    let rows = include_str!("../../assets/builtins.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| {
        let [name, aliases, kind, description] =
            row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let summary = Arc::new(Summary::described(description));
        let entry = Entry::new(
            name.to_owned(),
            Body::Builtin { kind, aliases },
            Scope::Builtin,
            Path::new("").into(),
            summary,
        );
        Some(Entry {
            enabled: !kind.starts_with("removed"),
            ..entry
        })
    })
}
