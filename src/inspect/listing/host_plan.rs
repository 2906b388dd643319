//! The cuts that are chosen for one host, and what follows from them.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::plan::{CutUnit, Plan, Planner};
use crate::hosts::{Fate, HostId, Snippet};

/// A plan for one host's listing. The other fields follow each change of it.
pub struct HostPlan {
    pub planner: Planner,
    pub plan: Plan,
    /// The listing after the cuts.
    pub after: Budget,
    /// The entries that would still lose by the limit, by their positions in the catalog.
    pub losers: BTreeMap<usize, Fate>,
    pub snippets: Vec<Snippet>,
}

impl HostPlan {
    /// Starts from the suggestion.
    pub fn new(planner: Planner) -> Self {
        let mut host = Self {
            plan: Plan::new(),
            after: planner.budget.clone(),
            losers: BTreeMap::new(),
            snippets: Vec::new(),
            planner,
        };
        host.suggest();
        host
    }

    pub fn host_id(&self) -> HostId {
        self.planner.budget.host.id
    }

    /// Takes over the ticks of an `earlier` plan for the same host, if the user chose them.
    pub fn keep_choices_of(&mut self, earlier: &Self) {
        if earlier.plan != earlier.planner.suggestion {
            let names: Vec<String> = earlier
                .cuts()
                .iter()
                .map(|unit| unit.name.clone())
                .collect();
            self.choose(&names);
        }
    }

    pub fn suggest(&mut self) {
        self.plan.clone_from(&self.planner.suggestion);
        self.work_out();
    }

    pub fn clear(&mut self) {
        self.plan.clear();
        self.work_out();
    }

    /// Ticks the unit at `index`, or takes its tick away.
    pub fn toggle(&mut self, index: usize) {
        let Some(unit) = self.planner.units.get(index) else {
            return;
        };
        if unit.is_in(&self.plan) {
            self.plan
                .retain(|position| !unit.positions.contains(position));
        } else {
            self.plan.extend(&unit.positions);
        }
        self.work_out();
    }

    /// Replaces the plan by the skills and plugins with these names.
    pub fn choose(&mut self, names: &[String]) {
        let units = self.planner.units.iter();
        let named = units.filter(|unit| names.contains(&unit.name));
        self.plan = named.flat_map(|unit| &unit.positions).copied().collect();
        self.work_out();
    }

    /// What the plan cuts whole. A plugin stands for its skills.
    pub fn cuts(&self) -> Vec<&CutUnit> {
        self.planner.units_in(&self.plan)
    }

    fn work_out(&mut self) {
        self.after = self.planner.budget_after(&self.plan);
        let losers = self.after.losers();
        self.losers = losers
            .filter_map(|row| Some((row.position?, row.line.fate)))
            .collect();
        self.snippets = self.planner.snippets(&self.plan);
    }
}
