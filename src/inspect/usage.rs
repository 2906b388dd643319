//! How often each skill was used, and when last. Only names, counts and times are kept.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::transcripts::{self, Subject};
use super::verdict::{LoadStatus, verdict};
use crate::catalog::{CLAUDE_CODE, Catalog, Entry, Kind, Provenance, host};
use crate::config::{Environment, real_path};
use crate::finding::Problem;
use crate::hosts::UseCount;

/// What the transcripts say.
#[derive(Debug, Default)]
pub struct Usage {
    commands: FxHashMap<String, UseCount>,
    agents: FxHashMap<String, UseCount>,
    codex_folders: FxHashMap<PathBuf, UseCount>,
    pub problems: Vec<Problem>,
}

impl Usage {
    pub fn read(environment: &Environment) -> Self {
        let mut usage = Self::default();
        let mut folders: FxHashMap<PathBuf, UseCount> = FxHashMap::default();
        usage.problems = transcripts::scan(environment, &mut |subject, last| {
            let total = match subject {
                Subject::Command(name) => usage.commands.entry(name).or_default(),
                Subject::Agent(name) => usage.agents.entry(name).or_default(),
                Subject::Folder(path) => folders.entry(path).or_default(),
            };
            *total = total.plus(UseCount { count: 1, last });
        });
        for (folder, used) in folders {
            let folder = environment.expand(&folder);
            let total = usage
                .codex_folders
                .entry(real_path(&folder).unwrap_or(folder))
                .or_default();
            *total = total.plus(used);
        }
        usage
    }

    /// `None` means that no use is recorded, not that there was none: transcripts are deleted after a while.
    pub fn of(&self, catalog: &Catalog, entry: &Entry) -> Option<UseCount> {
        let prefix = match &entry.provenance {
            Provenance::Plugin(plugin) => format!("{}:", plugin.name),
            Provenance::Synced(_) => "anthropic-skills:".to_owned(),
            _ => String::new(),
        };
        let mut names: Vec<_> = entry
            .names()
            .map(|name| format!("{prefix}{name}"))
            .collect();
        // A plugin's skill also answers to its bare name while no other entry has it.
        if !prefix.is_empty() && catalog.named(&entry.name).count() == 1 {
            names.push(entry.name.clone());
        }
        names.sort();
        names.dedup();
        let by_name = |name: &String| {
            if entry.kind() == Kind::Agent {
                return self.agents.get(name).copied().unwrap_or_default();
            }
            // Claude Code's own counter and its transcripts record the same uses.
            let (count, last) = catalog
                .installation
                .skill_usage
                .get(name)
                .copied()
                .unwrap_or_default();
            let seen = self.commands.get(name).copied().unwrap_or_default();
            UseCount {
                count: count.max(seen.count),
                last: last.max(seen.last),
            }
        };
        let mut in_claude = names
            .iter()
            .map(by_name)
            .fold(UseCount::default(), UseCount::plus);
        // The records name commands, not files, so they go to the copy that Claude Code loads.
        if in_claude.count > 0 && matches!(entry.kind(), Kind::Skill | Kind::Command) {
            let status = |entry: &Entry| {
                host(CLAUDE_CODE).map(|host| verdict(catalog, entry, host).status())
            };
            let another_loads = || {
                catalog.named(&entry.name).any(|it| {
                    it.path != entry.path
                        && it.full_name() == entry.full_name()
                        && status(it) == Some(LoadStatus::Loads)
                })
            };
            if status(entry) != Some(LoadStatus::Loads) && another_loads() {
                in_claude = UseCount::default();
            }
        }
        let in_codex = self
            .codex_folders
            .get(entry.folder())
            .filter(|_| entry.is_skill())
            .copied()
            .unwrap_or_default();
        Some(in_claude.plus(in_codex)).filter(|used| used.count > 0 && entry.kind() != Kind::Mcp)
    }
}
