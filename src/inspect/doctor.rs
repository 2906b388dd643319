//! What is wrong with the installation as a whole. Repairs are words or commands to copy; none is ever run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::verdict::{LoadStatus, Verdict, verdict};
use super::{Budget, card, copies};
use crate::catalog::{
    Body, BrokenEntry, CLAUDE_CODE, Catalog, Entry, Host, Kind, Provenance, Root, ServerState,
    hosts,
};
use crate::finding::{PathFinding, Rule};
use crate::skill::{self, SKILL_FILE, Skill};
use crate::text;

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// Each root that was read, and how many rows it gave.
    pub root_counts: Vec<RootCount>,
    #[deprecated(note = "use Diagnosis::roots()")]
    pub roots: Vec<(Arc<Root>, usize)>,
    pub budgets: Vec<Budget>,
    /// Worst first.
    pub findings: Vec<PathFinding>,
}

/// A root that was read, and how many rows of the catalog it gave.
#[derive(Clone, Debug)]
pub struct RootCount {
    pub root: Arc<Root>,
    pub rows: usize,
}

impl Diagnosis {
    /// Each root that was read.
    pub fn roots(&self) -> &[RootCount] {
        &self.root_counts
    }

    pub fn of(catalog: &Catalog) -> Self {
        let installation = &catalog.installation;
        let skills = catalog.of_kind(Kind::Skill);
        let rows_in = |root: &Arc<Root>| {
            skills
                .iter()
                .filter(|entry| entry.routes.iter().any(|it| Arc::ptr_eq(&it.root, root)))
                .count()
        };
        let shown = hosts()
            .iter()
            .filter(|host| !host.shared && (host.featured || installation.is_installed(host)));
        let budgets: Vec<_> = shown.map(|host| Budget::of(catalog, host)).collect();
        let mut doctor = Doctor {
            catalog,
            findings: catalog.findings.clone(),
        };
        for entry in &catalog.entries {
            doctor.entry(entry);
        }
        budgets
            .iter()
            .filter(|budget| budget.installed && budget.is_over())
            .for_each(|budget| doctor.over_budget(budget));
        doctor.locks();
        doctor.plugins();
        let mut findings = doctor.findings;
        findings.iter_mut().for_each(|it| it.finding.mask_secrets());
        findings.sort_by_key(|it| (it.finding.severity, it.finding.rule));
        Self {
            root_counts: installation
                .roots
                .iter()
                .map(|root| RootCount {
                    root: root.clone(),
                    rows: rows_in(root),
                })
                .collect(),
            roots: installation
                .roots
                .iter()
                .map(|root| (root.clone(), rows_in(root)))
                .collect(),
            budgets,
            findings,
        }
    }
}

struct Doctor<'a> {
    catalog: &'a Catalog,
    findings: Vec<PathFinding>,
}

impl Doctor<'_> {
    fn add(&mut self, rule: Rule, path: &Path, subject: &str, message: String, repair: String) {
        self.findings
            .push(PathFinding::new(rule, path, message, repair).about(subject));
    }

    fn entry(&mut self, entry: &Entry) {
        let (name, path) = (&entry.name, &*entry.path);
        let remove = || {
            format!(
                "rm {}",
                self.catalog.environment().quoted(&if path.is_symlink() {
                    path.to_owned()
                } else {
                    path.join(SKILL_FILE)
                })
            )
        };
        match &entry.body {
            Body::Broken(BrokenEntry::Dangling(target)) => {
                self.add(
                    Rule::BrokenSymlink,
                    path,
                    name,
                    format!(
                        "{name} is a link to {}, which does not exist",
                        target.display()
                    ),
                    remove(),
                );
            }
            Body::Broken(BrokenEntry::Loop(target)) => {
                self.add(
                    Rule::SymlinkLoop,
                    path,
                    name,
                    format!("{name} is a link that loops through {}", target.display()),
                    remove(),
                );
            }
            Body::Broken(BrokenEntry::Unreadable(cause)) => {
                self.add(
                    Rule::FileUnreadable,
                    path,
                    name,
                    format!("{name} cannot be read: {cause}"),
                    "Give yourself read access.".into(),
                );
            }
            Body::Mcp(server) => {
                if let ServerState::Dead(why, repair) = &server.state {
                    self.add(
                        Rule::DeadConfig,
                        path,
                        name,
                        format!("the MCP server {name} is dead configuration, {why}"),
                        repair.clone(),
                    );
                }
            }
            Body::Skill | Body::Command => {
                self.verdicts(entry);
                self.name_clash(entry);
                self.drift(entry);
            }
            _ => {}
        }
    }

    /// One finding for each way of not loading, which names every host that it holds for.
    fn verdicts(&mut self, entry: &Entry) {
        let catalog = self.catalog;
        let mut found = BTreeMap::new();
        for host in catalog
            .installation
            .installed_hosts
            .iter()
            .filter(|host| !host.shared)
        {
            let verdict = verdict(catalog, entry, host);
            let Some(rule) = rule_for(verdict, entry, host) else {
                continue;
            };
            let (names, _) = found
                .entry((rule, verdict.reason(catalog, entry, host)))
                .or_insert_with(|| (Vec::new(), verdict.command(catalog, entry, host)));
            names.push(host.name.as_str());
        }
        for ((rule, reason), (hosts, command)) in found {
            let advice = match rule {
                Rule::ShadowedSkill => {
                    "Rename one of the two, or delete the one that you no longer want.".to_owned()
                }
                Rule::RefusedSkill => format!(
                    "skilltop audit {}",
                    catalog.environment().quoted(entry.folder())
                ),
                _ => "Move it, or link it, directly under the skills folder.".to_owned(),
            };
            let hosts = hosts.join(", ");
            self.add(
                rule,
                &entry.path,
                &hosts,
                format!("{} in {hosts}: {reason}", entry.full_name()),
                command.unwrap_or(advice),
            );
        }
    }

    fn name_clash(&mut self, entry: &Entry) {
        let is_twin = |twin: &&Entry| {
            twin.is_skill()
                && twin.name == entry.name
                && twin.library == entry.library
                && entry.clashes_with(&twin.path)
        };
        if entry.is_skill()
            && let Some(twin) = self.catalog.named(&entry.name).find(is_twin)
        {
            let short = |entry: &Entry| self.catalog.environment().shorten(&entry.path);
            let message = format!(
                "{} and {} are both named {}",
                short(entry),
                short(twin),
                entry.name
            );
            let repair = format!(
                "Set `name: {}`, to match its folder.",
                skill::file_name(entry.folder())
            );
            self.add(Rule::NameClash, &entry.path, &entry.name, message, repair);
        }
    }

    fn drift(&mut self, entry: &Entry) {
        if let (Some(plugin), Some(upstream)) = (entry.plugin(), card::upstream_copy(entry))
            && Skill::load(&entry.path).is_ok_and(|skill| !copies::are_identical(&skill, &upstream))
        {
            let message = format!(
                "the cached {} has drifted from the marketplace's copy; only a new version refreshes the cache",
                entry.full_name()
            );
            let repair = format!(
                "claude plugin uninstall {0} && claude plugin install {0}",
                text::shell_quote(&plugin.id)
            );
            self.add(Rule::PluginDrift, &entry.path, &entry.name, message, repair);
        }
    }

    fn over_budget(&mut self, budget: &Budget) {
        let host = budget.host;
        let largest: Vec<_> = budget
            .largest
            .iter()
            .take(3)
            .map(|(name, chars)| format!("{name} ({chars})"))
            .collect();
        let message = format!(
            "{}'s listing is an estimated {} characters against a budget of {}, so some descriptions are dropped; the largest are {}",
            host.name,
            budget.listing_chars,
            budget.budget_chars.unwrap_or(0),
            largest.join(", ")
        );
        let raise = if host.id.as_str() == CLAUDE_CODE {
            ", or raise skillListingBudgetFraction in settings.json"
        } else {
            ""
        };
        let path = host.user_path(
            host.installed_by.first().map_or("~", String::as_str),
            self.catalog.environment(),
        );
        self.add(
            Rule::ListingOverBudget,
            &path,
            &host.id,
            message,
            format!("Shorten the largest descriptions or switch some skills off{raise}."),
        );
    }

    fn locks(&mut self) {
        let (catalog, locks) = (self.catalog, &self.catalog.installation.locks);
        let routes = catalog
            .of_kind(Kind::Skill)
            .iter()
            .filter(|entry| entry.is_skill())
            .flat_map(|entry| &entry.routes);
        let honoured: rustc_hash::FxHashSet<_> = routes
            .flat_map(|route| locks.for_route(route))
            .map(Arc::as_ptr)
            .collect();
        for lock in locks
            .all()
            .filter(|lock| !honoured.contains(&Arc::as_ptr(lock)))
        {
            let message = format!("{} is in the lock file, but is not installed", lock.name);
            let repair = format!(
                "Delete the entry \"{}\" from {}, or install the skill again.",
                lock.name,
                catalog.environment().shorten(&lock.file)
            );
            self.add(
                Rule::StaleLockEntry,
                &lock.file,
                &lock.name,
                message,
                repair,
            );
        }
    }

    fn plugins(&mut self) {
        let installation = &self.catalog.installation;
        for plugin in &installation.plugins {
            if !plugin.folder.is_dir() {
                let message = format!(
                    "the plugin {} is recorded as installed, but its folder is gone",
                    plugin.id
                );
                self.add(
                    Rule::PluginMissing,
                    &plugin.folder,
                    &plugin.id,
                    message,
                    format!("claude plugin install {}", text::shell_quote(&plugin.id)),
                );
            }
            if !plugin.undeclared.is_empty() {
                let names: Vec<_> = plugin
                    .undeclared
                    .iter()
                    .map(|folder| self.undeclared(folder))
                    .collect();
                let message = format!(
                    "{} holds undeclared skills that it does not load: {}",
                    plugin.id,
                    names.join(", ")
                );
                let repair =
                    "Nothing, unless you want them: then install the plugin that declares them."
                        .to_owned();
                self.add(
                    Rule::UndeclaredSkill,
                    &plugin.folder,
                    &plugin.id,
                    message,
                    repair,
                );
            }
        }
        let below = |folder: PathBuf| {
            let mut found: Vec<_> = std::fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.path())
                .filter(|it| it.is_dir())
                .collect();
            found.sort();
            found
        };
        // With a registry that cannot be read, every cached plugin would look stale.
        let registry_is_whole = !installation.is_of_paths()
            && !installation
                .problems
                .iter()
                .any(|problem| problem.path.parent() == Some(&installation.plugin_folder));
        let records: Vec<_> = installation
            .plugin_records
            .iter()
            .filter_map(|path| crate::config::real_path(path).ok())
            .collect();
        for version in below(installation.plugin_folder.join("cache"))
            .into_iter()
            .flat_map(below)
            .flat_map(below)
            .filter(|_| registry_is_whole)
        {
            let real = crate::config::real_path(&version).unwrap_or_else(|_| version.clone());
            if !records
                .iter()
                .any(|record| record.starts_with(&real) || real.starts_with(record))
            {
                let message =
                    "no install record points at this cached plugin version, so nothing in it loads".to_owned();
                self.add(
                    Rule::StalePluginCache,
                    &version,
                    "",
                    message,
                    format!("rm -r {}", installation.environment.quoted(&version)),
                );
            }
        }
    }

    fn undeclared(&self, folder: &Path) -> String {
        let name = skill::file_name(folder);
        let own = Skill::load(&folder.join(SKILL_FILE)).ok();
        let is_twin = |entry: &&Entry| {
            entry.is_skill()
                && own
                    .as_ref()
                    .is_some_and(|own| copies::are_identical(own, &entry.path))
        };
        let twin = self.catalog.named(&name).find(is_twin);
        twin.map_or(name.clone(), |twin| {
            format!("{name} (identical to {})", twin.full_name())
        })
    }
}

fn rule_for(verdict: Verdict, entry: &Entry, host: &Host) -> Option<Rule> {
    let is_hidden = |route: &crate::catalog::Route| {
        route
            .path
            .iter()
            .rev()
            .take(route.depth + 1)
            .any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    match verdict {
        Verdict::Shadowed(_) => Some(Rule::ShadowedSkill),
        // What a pack keeps inside itself, or a user in a hidden folder, is out of reach on purpose.
        Verdict::OutOfReach(route)
            if route.pack.is_none()
                && !is_hidden(route)
                && host
                    .roots
                    .iter()
                    .take(2)
                    .any(|it| it.matches(&route.root.path)) =>
        {
            Some(Rule::SkillTooDeep)
        }
        Verdict::Absent
            if host.id.as_str() == CLAUDE_CODE
                && matches!(entry.provenance, Provenance::Locked(_)) =>
        {
            Some(Rule::SkillNotLinked)
        }
        other => (other.status() == LoadStatus::Refused).then_some(Rule::RefusedSkill),
    }
}
