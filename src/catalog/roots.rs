//! The folders that skills are sought in, and which hosts read each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::Reader;
use super::{CLAUDE_CODE, Host, host, hosts};
use super::{Plugin, Scope};
use crate::config::Environment;
use crate::hosts::{CLAUDE_AI, RootPattern, SyncService};

#[derive(Clone, Debug)]
pub struct Root {
    pub path: PathBuf,
    pub kind: RootKind,
    pub scope: Scope,
    /// The project folder that it belongs to.
    pub project: Option<PathBuf>,
    /// Each host that reads it, and its rank there. The lowest rank wins a clash.
    #[deprecated(note = "use Root::hosts")]
    pub readers: Vec<(&'static Host, usize)>,
}

#[derive(Clone, Debug)]
pub enum RootKind {
    Skills,
    /// Skills from claude.ai, one folder deeper than usual.
    Synced(&'static SyncService),
    Archive,
    Plugin(Arc<Plugin>),
    /// Given on the command line.
    Path,
}

impl Root {
    pub fn new(path: PathBuf, kind: RootKind, scope: Scope) -> Self {
        Self {
            path,
            kind,
            scope,
            project: None,
            readers: Vec::new(),
        }
    }

    /// The hosts that read it.
    pub fn hosts(&self) -> impl Iterator<Item = &'static Host> {
        self.readers.iter().map(|(host, _)| *host)
    }

    pub fn rank_in(&self, host: &Host) -> Option<usize> {
        self.readers
            .iter()
            .find(|(reader, _)| reader.id == host.id)
            .map(|(_, rank)| *rank)
    }

    /// Whether a SKILL.md directly in it makes it a skill.
    pub fn may_be_skill(&self) -> bool {
        matches!(self.kind, RootKind::Plugin(_) | RootKind::Path)
    }
}

/// Every root that exists.
pub fn find(
    reader: &mut Reader,
    installed: &[&Host],
    plugins: &[Arc<Plugin>],
    extra: &[PathBuf],
) -> Vec<Root> {
    const LAST: usize = usize::MAX;
    let environment = reader.environment;
    let mut roots: Vec<Root> = Vec::new();
    let mut add = |root: Root, reader: Option<(&'static Host, usize)>| {
        let is_plugin = matches!(root.kind, RootKind::Plugin(_));
        match roots
            .iter_mut()
            .find(|known| known.path.as_os_str() == root.path.as_os_str() && !is_plugin)
        {
            Some(known) => {
                known.readers.extend(reader);
                // Started in home, the project's roots are the user's.
                known.scope = if root.scope == Scope::User {
                    Scope::User
                } else {
                    known.scope
                };
                known.project = known.project.take().or(root.project);
            }
            None => roots.push(Root {
                readers: reader.into_iter().collect(),
                ..root
            }),
        }
    };
    let claude = host(CLAUDE_CODE);
    if let Some(managed) = environment.managed_folder() {
        add(
            Root::new(
                managed.join(".claude/skills"),
                RootKind::Skills,
                Scope::Managed,
            ),
            claude.map(|host| (host, 0)),
        );
    }
    for host in hosts() {
        let is_installed = installed.iter().any(|it| it.id == host.id);
        for (rank, (root, is_read)) in host
            .roots
            .iter()
            .flat_map(|it| places(host, it, is_installed, environment))
            .enumerate()
        {
            add(root, is_read.then_some((host, rank + 1)));
        }
    }
    add(
        Root::new(
            environment.claude_folder().join("skills/synced"),
            RootKind::Synced(&CLAUDE_AI),
            Scope::User,
        ),
        claude.map(|host| (host, LAST)),
    );
    for plugin in plugins {
        for path in &plugin.skills {
            add(
                Root::new(
                    path.clone(),
                    RootKind::Plugin(plugin.clone()),
                    Scope::Plugin,
                ),
                claude.map(|host| (host, LAST)),
            );
        }
    }
    for folder in &environment.project_folders {
        add(
            Root::new(
                folder.join(".gem-squared/external-skills"),
                RootKind::Archive,
                Scope::Project,
            ),
            None,
        );
    }
    // People put skills in these two, though no host reads them.
    let unread = [".vscode/skills", ".antigravity/skills"].map(|path| environment.home.join(path));
    for path in unread.iter().chain(extra) {
        add(Root::new(path.clone(), RootKind::Skills, Scope::User), None);
    }
    for path in extra.iter().filter(|path| !path.exists()) {
        reader.complain(
            path,
            "is under `roots` in your settings, but does not exist",
        );
    }
    roots.retain(|root| reader.exists(&root.path));
    roots
}

/// The roots that one of a host's patterns stands for, and whether the host reads each.
fn places(
    host: &Host,
    pattern: &RootPattern,
    is_installed: bool,
    environment: &Environment,
) -> Vec<(Root, bool)> {
    let (RootPattern::User(pattern)
    | RootPattern::System(pattern)
    | RootPattern::Project(pattern)
    | RootPattern::PlainProject(pattern)) = pattern;
    if pattern.starts_with('~') {
        return vec![(
            Root::new(
                host.user_path(pattern, environment),
                RootKind::Skills,
                Scope::User,
            ),
            true,
        )];
    } else if pattern.starts_with('/') {
        let system = Root::new(pattern.into(), RootKind::Skills, Scope::Managed);
        return if environment.isolated {
            Vec::new()
        } else {
            vec![(system, true)]
        };
    } else if !pattern.starts_with('.') && !is_installed {
        // A plain `skills` folder is in many repositories that have never met the host.
        return Vec::new();
    }
    let place = |folder: &PathBuf| {
        let root = Root::new(
            crate::config::normalize(&folder.join(Path::new(pattern))),
            RootKind::Skills,
            Scope::Project,
        );
        (
            Root {
                project: Some(folder.clone()),
                ..root
            },
            host.parents || *folder == environment.start,
        )
    };
    environment.project_folders.iter().map(place).collect()
}
