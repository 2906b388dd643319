//! Plans what to take out of a listing, and works out the settings that would do it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::budget::{Budget, ListingSource};
use super::candidates::{Candidates, listing_settings};
use crate::catalog::{Catalog, Entry, Scope};
use crate::hosts::{
    ContextWindow, Cut, CutTarget, Host, Lister, ListingSettings, PluginNaming, Snippet, UseCount,
    adapter_of,
};
use crate::inspect::usage::Usage;
use crate::inspect::verdict::verdict;

/// The skills and commands that are to be cut, by their positions in the catalog.
pub type Plan = BTreeSet<usize>;

/// What can be cut by one choice: a skill, a command or a plugin.
#[derive(Clone, Debug)]
pub struct CutUnit {
    pub name: String,
    pub is_plugin: bool,
    /// Whether it is a single skill of a plugin, which has a unit of its own too.
    pub is_in_plugin: bool,
    /// The entries that go with it, by their positions in the catalog.
    pub positions: Vec<usize>,
    /// The room that they would take whole.
    pub chars: usize,
    pub uses: UseCount,
}

/// One host's listing, and all that can be cut from it.
#[derive(Clone)]
pub struct Planner {
    pub catalog: Arc<Catalog>,
    lister: &'static dyn Lister,
    settings: ListingSettings,
    /// The listing as it is.
    pub budget: Budget,
    /// The unused first, and the largest of those first. The rest follow by their uses.
    pub units: Vec<CutUnit>,
    /// The fewest of the first units that leave no loser. It is empty if none is needed, or if
    /// not even all of them would do.
    pub suggestion: Plan,
}

impl Planner {
    /// It is `None` for a host whose listing is not known. A `window` replaces the assumed one.
    pub fn new(
        catalog: &Arc<Catalog>,
        usage: &Usage,
        host: &'static Host,
        window: Option<&ContextWindow>,
    ) -> Option<Self> {
        let lister = adapter_of(host.id).lister()?;
        let mut settings = listing_settings(catalog, host);
        if let Some(window) = window {
            settings.room.set_window(window);
        }
        let candidates = Candidates::of(catalog, host, &settings);
        let budget = Budget::of_candidates(catalog, host, &candidates, &settings);
        let mut planner = Self {
            catalog: Arc::clone(catalog),
            lister,
            settings,
            units: cut_units(catalog, usage, &budget, lister),
            budget,
            suggestion: Plan::new(),
        };
        planner.suggestion = planner.suggest(&candidates);
        Some(planner)
    }

    /// The listing as it would be after the cuts of `plan`.
    pub(super) fn budget_after(&self, plan: &Plan) -> Budget {
        let candidates = Candidates::of(&self.catalog, self.budget.host, &self.settings);
        self.budget_without(&candidates, plan)
    }

    /// The settings that make the cuts of `plan`.
    pub(super) fn snippets(&self, plan: &Plan) -> Vec<Snippet> {
        let installation = &self.catalog.installation;
        let entries = plan.iter().map(|position| &self.catalog.entries[*position]);
        let cuts: Vec<Cut> = entries.filter_map(|entry| self.cut_for(entry)).collect();
        match installation.settings_of(self.budget.host.id) {
            Some(settings) if !cuts.is_empty() => {
                self.lister
                    .write_cuts(&cuts, &settings.switches, &installation.environment)
            }
            _ => Vec::new(),
        }
    }

    /// The units that `plan` cuts whole. A plugin stands for its skills.
    pub(super) fn units_in(&self, plan: &Plan) -> Vec<&CutUnit> {
        let mut named = Plan::new();
        let mut units = Vec::new();
        for is_plugin in [true, false] {
            for unit in self.units.iter().filter(|unit| unit.is_plugin == is_plugin) {
                if unit.is_in(plan) && !unit.is_in(&named) {
                    named.extend(&unit.positions);
                    units.push(unit);
                }
            }
        }
        units
    }

    fn budget_without(&self, all: &Candidates, plan: &Plan) -> Budget {
        let mut kept = Candidates {
            items: Vec::new(),
            positions: Vec::new(),
            loaded: all.loaded,
        };
        for (item, position) in all.items.iter().zip(&all.positions) {
            if position.is_none_or(|position| !plan.contains(&position)) {
                kept.items.push(item.clone());
                kept.positions.push(*position);
            }
        }
        Budget::of_candidates(&self.catalog, self.budget.host, &kept, &self.settings)
    }

    fn suggest(&self, candidates: &Candidates) -> Plan {
        // Where a plugin's skills can go one by one, they do.
        let is_smallest = |unit: &&CutUnit| !unit.is_plugin || !self.lister.can_split_plugins();
        let units: Vec<&CutUnit> = self.units.iter().filter(is_smallest).collect();
        let first = |count: usize| -> Plan {
            let positions = units[..count].iter().flat_map(|unit| &unit.positions);
            positions.copied().collect()
        };
        let counts: Vec<usize> = (0..=units.len()).collect();
        let needed = counts
            .partition_point(|count| self.budget_without(candidates, &first(*count)).is_over());
        if needed > units.len() {
            Plan::new()
        } else {
            first(needed)
        }
    }

    fn cut_for<'a>(&'a self, entry: &'a Entry) -> Option<Cut<'a>> {
        let host = self.budget.host;
        let loading = verdict(&self.catalog, entry, host).loading()?;
        if let Some(plugin) = entry.plugin_on(loading.route)
            && !self.lister.can_split_plugins()
        {
            return Some(Cut {
                target: CutTarget::Plugin(plugin),
                is_of_project: false,
                ruled_by: plugin.switched_in.as_deref(),
            });
        }
        let settings = self.catalog.installation.settings_of(host.id)?;
        let rule = settings.last_switch_for(entry, loading.route);
        let scope = loading.route.map_or(entry.scope, |route| route.root.scope);
        let mut name = entry.call_name(host.id, loading.route)?.into_owned();
        // The bare name would cut the namesakes in other plugins too.
        if let Some(plugin) = entry.plugin_on(loading.route)
            && adapter_of(host.id).plugin_naming() == PluginNaming::BareUnlessShared
        {
            name = format!("{}:{name}", plugin.name);
        }
        Some(Cut {
            target: CutTarget::Skill {
                name,
                file: &entry.path,
            },
            is_of_project: scope == Scope::Project,
            ruled_by: rule.and_then(|rule| rule.file.as_deref()),
        })
    }
}

impl CutUnit {
    /// Its name, and for a plugin how much it holds.
    pub fn label(&self) -> String {
        if self.is_plugin {
            format!("plugin {} ({})", self.name, self.positions.len())
        } else {
            self.name.clone()
        }
    }

    /// Whether `plan` cuts all of it.
    pub fn is_in(&self, plan: &Plan) -> bool {
        self.positions
            .iter()
            .all(|position| plan.contains(position))
    }

    fn add(&mut self, other: &Self) {
        self.positions.extend(&other.positions);
        self.chars += other.chars;
        self.uses = self.uses.plus(other.uses);
    }
}

fn cut_units(
    catalog: &Catalog,
    usage: &Usage,
    budget: &Budget,
    lister: &dyn Lister,
) -> Vec<CutUnit> {
    // A setting names a skill, so namesakes go together. The key says if it is a plugin.
    let mut by_name: BTreeMap<(bool, &str), CutUnit> = BTreeMap::new();
    let mut add = |key, unit: &CutUnit| {
        let known = by_name.entry(key).and_modify(|known| known.add(unit));
        known.or_insert_with(|| unit.clone());
    };
    for row in &budget.rows {
        let Some(position) = row.position else {
            continue;
        };
        if row.source == ListingSource::BuiltIn {
            continue;
        }
        let mut unit = CutUnit {
            name: row.name.clone(),
            is_plugin: false,
            is_in_plugin: matches!(row.source, ListingSource::Plugin(_)),
            positions: vec![position],
            chars: row.line.wanted,
            uses: usage
                .of(catalog, &catalog.entries[position])
                .unwrap_or_default(),
        };
        if !unit.is_in_plugin || lister.can_split_plugins() {
            add((false, &row.name), &unit);
        }
        if let ListingSource::Plugin(plugin) = &row.source {
            unit.name.clone_from(plugin);
            (unit.is_plugin, unit.is_in_plugin) = (true, false);
            add((true, plugin), &unit);
        }
    }
    let mut units: Vec<CutUnit> = by_name.into_values().collect();
    units.sort_by_key(|unit| (unit.uses.count, Reverse(unit.chars)));
    units
}
