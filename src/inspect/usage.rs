//! How often each entry was used, and when last.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::transcripts::TranscriptTotals;
use super::verdict::{loads_a_namesake, loads_in};
use crate::catalog::{Catalog, Entry, Kind};
use crate::config::{Environment, real_path};
use crate::finding::Problem;
use crate::hosts::{Host, HostId, UseCount, UseSubject, adapters};

/// What the hosts' transcripts say about use. Only names, counts and times are kept.
#[derive(Debug, Default)]
pub struct Usage {
    /// The uses that are recorded by name, which each host resolves in its own way.
    by_name: BTreeMap<HostId, NamedUses>,
    /// The uses of skills that are recorded by path, under the skill's real folder.
    by_folder: FxHashMap<PathBuf, UseCount>,
    /// The transcripts that could not be read in full.
    pub problems: Vec<Problem>,
}

/// The uses that one host's transcripts record by name.
#[derive(Debug, Default)]
struct NamedUses {
    commands: FxHashMap<String, UseCount>,
    agents: FxHashMap<String, UseCount>,
}

impl Usage {
    /// Reads every transcript, which can take seconds.
    pub fn read(environment: &Environment) -> Self {
        let mut usage = Self::default();
        for (host, adapter) in adapters() {
            let Some(transcripts) = adapter.transcripts(environment) else {
                continue;
            };
            let totals = TranscriptTotals::read(transcripts);
            usage.problems.extend(totals.problems);
            for (subject, used) in totals.uses {
                let total = usage.total_for(host, subject, environment);
                *total = total.plus(used);
            }
        }
        usage
    }

    /// The uses of `entry` in all hosts. `None` means that no use is recorded, not that there was
    /// none, since hosts delete their transcripts after a while.
    pub fn of(&self, catalog: &Catalog, entry: &Entry) -> Option<UseCount> {
        if entry.kind() == Kind::Mcp {
            return None;
        }
        let mut total = UseCount::default();
        let names = call_names(catalog, entry);
        for (host, _) in adapters() {
            let used = self.under_names(catalog, host, entry.kind(), &names);
            if used.count == 0 || !another_copy_is_called(catalog, entry, Host::get(host)) {
                total = total.plus(used);
            }
        }
        if entry.has_skill_file()
            && let Some(used) = self.by_folder.get(entry.folder())
        {
            total = total.plus(*used);
        }
        (total.count > 0).then_some(total)
    }

    fn total_for(
        &mut self,
        host: HostId,
        subject: UseSubject,
        environment: &Environment,
    ) -> &mut UseCount {
        let named = self.by_name.entry(host).or_default();
        match subject {
            UseSubject::Command(name) => named.commands.entry(name).or_default(),
            UseSubject::Agent(name) => named.agents.entry(name).or_default(),
            UseSubject::Folder(folder) => {
                let folder = environment.expand(&folder);
                let real_folder = real_path(&folder).unwrap_or(folder);
                self.by_folder.entry(real_folder).or_default()
            }
        }
    }

    /// The uses that `host` has recorded for an entry of `kind` under any of `names`.
    fn under_names(
        &self,
        catalog: &Catalog,
        host: HostId,
        kind: Kind,
        names: &BTreeSet<String>,
    ) -> UseCount {
        let mut total = UseCount::default();
        for name in names {
            let mut used = self.in_transcripts(host, kind, name).unwrap_or_default();
            // A host's own counters record the same uses as its transcripts, but no agent's.
            if kind != Kind::Agent
                && let Some(settings) = catalog.installation.settings_of(host)
                && let Some(counted) = settings.use_counters.get(name)
            {
                used = used.max(*counted);
            }
            total = total.plus(used);
        }
        total
    }

    fn in_transcripts(&self, host: HostId, kind: Kind, name: &str) -> Option<UseCount> {
        let named = self.by_name.get(&host)?;
        match kind {
            Kind::Agent => named.agents.get(name).copied(),
            _ => named.commands.get(name).copied(),
        }
    }
}

/// The names under which a host may have recorded a call of `entry`.
fn call_names(catalog: &Catalog, entry: &Entry) -> BTreeSet<String> {
    let Some(prefix) = entry.provenance.call_prefix() else {
        return entry.names().map(str::to_owned).collect();
    };
    let mut names: BTreeSet<String> = entry
        .names()
        .map(|name| format!("{prefix}:{name}"))
        .collect();
    // The prefix may be left out as long as no other entry has the name.
    if catalog.named(&entry.name).nth(1).is_none() {
        names.insert(entry.name.clone());
    }
    names
}

/// Whether a call by the entry's name starts some other skill or command in `host`. Records name
/// no file, so they are credited to the copy that the host loads.
fn another_copy_is_called(catalog: &Catalog, entry: &Entry, host: &Host) -> bool {
    if !matches!(entry.kind(), Kind::Skill | Kind::Command) || loads_in(catalog, entry, host) {
        return false;
    }
    loads_a_namesake(catalog, entry, host)
}
