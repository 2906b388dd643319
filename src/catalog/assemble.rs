//! Turns what the walk found into rows: one for each real SKILL.md, however many ways lead to it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::walk::{Content, Node};
use super::{
    Body, BrokenEntry, Entry, Installation, LibraryId, Provenance, Root, RootKind, Route, Scope,
    Tree,
};
use crate::finding::{PathFinding, Problem, Rule};
use crate::skill::{self, Format, SKILL_FILE, Summary};

#[derive(Default)]
pub struct Assembly {
    pub entries: Vec<Entry>,
    pub findings: Vec<PathFinding>,
    pub problems: Vec<Problem>,
    /// The names of a repository's commands, agents and plugins.
    pub other_names: Vec<String>,
}

pub fn assemble(installation: &Installation, tree: &Tree) -> Assembly {
    let mut assembly = Assembly::default();
    let mut rows: FxHashMap<&OsStr, usize> = FxHashMap::default();
    for root in &installation.roots {
        let root_path: Arc<Path> = root.path.as_path().into();
        for node in tree.nodes(&root.path) {
            assembly.note(installation, root, node);
            let Some((real, route, body)) = sighting(root, tree, node) else {
                continue;
            };
            let index = *rows.entry(real.as_os_str()).or_insert_with(|| {
                assembly
                    .entries
                    .push(new_entry(real, &route, body, node, &root_path));
                assembly.entries.len() - 1
            });
            assembly.entries[index].routes.push(route);
        }
    }
    for entry in &mut assembly.entries {
        trace(entry, installation);
    }
    assembly
}

/// The real path, route and body of the row that a node gives, if any.
fn sighting<'a>(root: &Arc<Root>, tree: &Tree, node: &'a Node) -> Option<(&'a Path, Route, Body)> {
    let step = &node.step;
    let in_skills_folder = || {
        step.path
            .parent()
            .is_some_and(|parent| parent.ends_with("skills"))
    };
    let is_listed = step.depth == 1 && !matches!(root.kind, RootKind::Path | RootKind::Synced(_));
    let (real, path, body) = match &node.content {
        Content::Skill {
            file_name, real, ..
        } => (&**real, step.path.join(file_name), Body::Skill),
        Content::Broken(_) if step.depth == 0 && !root.may_be_skill() => return None,
        // Elsewhere, a dead link is a row only where a skill was surely meant.
        Content::Broken(husk)
            if step.depth == 1 || !node.folders.is_empty() || in_skills_folder() =>
        {
            (&*step.real, step.path.clone(), Body::Broken(husk.clone()))
        }
        Content::Folder { .. } | Content::Skipped(_)
            if is_listed && !tree.has_row_below(&root.path, &step.path) =>
        {
            (
                node.folders.first().map_or(&*step.real, |real| real),
                step.path.clone(),
                Body::Broken(BrokenEntry::Directory),
            )
        }
        _ => return None,
    };
    let route = Route {
        root: root.clone(),
        path,
        folder_name: skill::file_name(&step.path),
        depth: step.depth,
        through_folder_link: step.is_link || step.behind.is_some(),
        through_file_link: matches!(node.content, Content::Skill { is_link: true, .. }),
        pack: step.pack.clone(),
        plugin_folder: step.plugin_folder.clone(),
    };
    Some((real, route, body))
}

fn new_entry(real: &Path, route: &Route, body: Body, node: &Node, root_path: &Arc<Path>) -> Entry {
    let (path, summary) = match (&node.content, &body) {
        (Content::Skill { real, summary, .. }, _) => (real.clone(), summary.clone()),
        (_, Body::Broken(husk)) => (real.into(), Arc::new(describe(husk))),
        _ => (real.into(), Arc::default()),
    };
    let library = match route.root.kind {
        RootKind::Path => node
            .step
            .repository
            .clone()
            .unwrap_or_else(|| node.step.real.parent().unwrap_or(real).into()),
        _ => node.step.pack.clone().unwrap_or_else(|| root_path.clone()),
    };
    let entry = Entry::new(String::new(), body, route.root.scope, path, summary);
    Entry {
        library_id: LibraryId::Folder(library.clone()),
        library,
        has_scripts: node.has_scripts,
        has_references: node.has_references,
        routes: Vec::with_capacity(1),
        ..entry
    }
}

fn describe(husk: &BrokenEntry) -> Summary {
    match husk {
        BrokenEntry::Directory => Summary {
            format: Format::Directory,
            ..Summary::described("Directory without SKILL.md")
        },
        BrokenEntry::Dangling(target) => {
            Summary::described(format!("Broken link to {}", target.display()))
        }
        BrokenEntry::Loop(target) => {
            Summary::described(format!("Link that loops through {}", target.display()))
        }
        BrokenEntry::Unreadable(cause) => {
            Summary::described(format!("Folder that cannot be read: {cause}"))
        }
    }
}

/// Settles an entry's name, scope and source once all of its routes are known.
fn trace(entry: &mut Entry, installation: &Installation) {
    // The route by which it was installed comes first: in a root that hosts read, not nested, not linked.
    entry.routes.sort_by_key(|route| {
        (
            matches!(route.root.kind, RootKind::Archive),
            route.pack.is_some(),
            route.is_linked(),
        )
    });
    entry
        .routes
        .dedup_by(|a, b| a.path == b.path && !matches!(a.root.kind, RootKind::Plugin(_)));
    let Some(first) = entry.routes.first() else {
        return;
    };
    entry.name = entry
        .summary
        .name
        .clone()
        .unwrap_or_else(|| first.folder_name.clone());
    let plugins = entry.routes.iter().filter_map(|it| {
        if let RootKind::Plugin(plugin) = &it.root.kind {
            Some(plugin)
        } else {
            None
        }
    });
    let lock = entry
        .routes
        .iter()
        .find_map(|route| installation.locks.for_route(route).next())
        .cloned();
    let (provenance, library) =
        if let Some(plugin) = plugins.min_by_key(|plugin| plugin.disabled.is_some()) {
            (
                Provenance::Plugin(plugin.clone()),
                Some(LibraryId::Plugin(plugin.id.as_str().into())),
            )
        } else if let Some(pack) = gstack_folder(entry, installation) {
            (
                Provenance::Gstack(pack.clone()),
                Some(LibraryId::Folder(pack.into())).filter(|_| first.root.scope != Scope::Path),
            )
        } else if let Some(source) = &entry.summary.gh_source {
            (
                Provenance::GhSkill(lock),
                Some(LibraryId::source(&super::mask_credentials(source))),
            )
        } else if let Some(lock) = lock {
            (
                Provenance::Locked(lock.clone()),
                Some(LibraryId::source(&lock.source)),
            )
        } else if let RootKind::Synced(service) = first.root.kind {
            (Provenance::Synced(service), None)
        } else {
            (
                if first.root.scope == Scope::Managed {
                    Provenance::Managed
                } else {
                    Provenance::Local
                },
                None,
            )
        };
    entry.scope = if matches!(provenance, Provenance::Plugin(_)) {
        Scope::Plugin
    } else {
        first.root.scope
    };
    entry.provenance = provenance;
    if let Some(library) = library {
        entry.library = match &library {
            LibraryId::Folder(folder) => folder.clone(),
            other => Path::new(&other.to_string()).into(),
        };
        entry.library_id = library;
    }
}

fn gstack_folder(entry: &Entry, installation: &Installation) -> Option<PathBuf> {
    let is_pack = |folder: &&Path| folder.ends_with("gstack") || folder.ends_with(".gstack");
    let mentioned = entry
        .path
        .as_os_str()
        .as_encoded_bytes()
        .windows(6)
        .any(|part| part == b"gstack");
    // A project that is itself named gstack does not make its own skills part of the pack.
    let holds_root = |folder: &&Path| {
        entry
            .routes
            .iter()
            .any(|route| route.root.path.starts_with(folder) && route.root.scope != Scope::Path)
    };
    let pack = mentioned
        .then(|| {
            entry
                .path
                .ancestors()
                .filter(is_pack)
                .find(|folder| !holds_root(folder))
        })
        .flatten();
    let copied = || {
        entry
            .routes
            .first()
            .map(|route| route.root.path.join("gstack"))
            .filter(|_| !installation.is_of_paths())
    };
    pack.map(Path::to_owned)
        .or_else(|| entry.summary.generated_by_gstack.then(copied).flatten())
}

impl Assembly {
    /// Records what a node says besides its row.
    fn note(&mut self, installation: &Installation, root: &Root, node: &Node) {
        let path = &node.step.path;
        match &node.content {
            Content::Broken(husk) if node.step.depth == 0 => self
                .problems
                .push(Problem::new(path, describe(husk).description)),
            Content::Broken(BrokenEntry::Loop(target)) if node.step.depth > 1 => {
                let message = format!(
                    "this link loops through {}, so it was not followed",
                    target.display()
                );
                self.findings.push(PathFinding::new(
                    Rule::SymlinkLoop,
                    path,
                    message,
                    "Delete the link, or point it at a skill.",
                ));
            }
            Content::Skipped(why) => {
                let repair = "Move its skills nearer to the root, or link each of them there.";
                self.findings.push(PathFinding::new(
                    Rule::ScanLimit,
                    path,
                    format!("not searched for skills: {why}"),
                    repair,
                ));
            }
            Content::Folder { loose } => {
                if path
                    .iter()
                    .any(|part| part == "commands" || part == "agents")
                {
                    self.other_names.extend(
                        loose
                            .iter()
                            .map(|name| skill::file_name(&Path::new(name).with_extension(""))),
                    );
                }
                self.other_names
                    .extend(node.step.plugin_folder.as_deref().map(skill::file_name));
                let is_skills_folder = if matches!(root.kind, RootKind::Path) {
                    path.ends_with("skills")
                } else {
                    node.step.depth == 0
                };
                if is_skills_folder {
                    self.findings.extend(
                        loose
                            .iter()
                            .filter_map(|name| stray(installation, &path.join(name))),
                    );
                }
            }
            _ => {}
        }
    }
}

fn stray(installation: &Installation, file: &Path) -> Option<PathFinding> {
    let summary = Summary::read(file);
    let stem = skill::file_name(&file.with_extension(""));
    let is_about_the_folder = ["README", "INDEX", "CLAUDE", "AGENTS"]
        .contains(&stem.to_uppercase().as_str())
        || stem.contains("emplate");
    if summary.unreadable.is_some() || summary.description.is_empty() || is_about_the_folder {
        return None;
    }
    let is_safe = |name: &String| name.chars().all(|c| c.is_alphanumeric() || c == '-');
    let folder = file.with_file_name(summary.name.filter(is_safe).unwrap_or(stem));
    let (environment, home) = (&installation.environment, folder.join(SKILL_FILE));
    let message = format!(
        "looks like a skill, but no host loads a loose file; it belongs at {}",
        environment.shorten(&home)
    );
    let repair = format!(
        "mkdir -p {} && mv -n {} {}",
        environment.quoted(&folder),
        environment.quoted(file),
        environment.quoted(&home)
    );
    Some(PathFinding::new(Rule::StrayFile, file, message, repair))
}
