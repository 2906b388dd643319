//! Runs the trigger test for its dialog.

use std::sync::Arc;

use crate::catalog::Entry;
use crate::hosts::Host;
use crate::search::triggers::{Bystander, Contest, Listings, SkillTrial};

pub struct TriggerQuestion {
    pub listings: Arc<Listings>,
    /// With none, the first host that loads the entry is used.
    pub host: Option<&'static Host>,
    /// If it is blank, the entry's own examples are run.
    pub request: String,
    pub entry: Option<Entry>,
}

pub struct TriggerAnswer {
    pub host: &'static Host,
    /// How many skills the host lists.
    pub listed: usize,
    pub contest: Option<Contest>,
    /// The entry, if it does not compete in `contest`.
    pub bystander: Option<Bystander>,
    pub trial: Option<SkillTrial>,
}

impl TriggerQuestion {
    pub fn answer(&self) -> Option<TriggerAnswer> {
        let entry = self.entry.as_ref().filter(|entry| entry.has_skill_file());
        let host = self.host.or_else(|| self.listings.host_for(entry))?;
        let listing = self.listings.of(host)?;
        let mut answer = TriggerAnswer {
            host,
            listed: listing.skills().len(),
            contest: None,
            bystander: None,
            trial: None,
        };
        if !self.request.trim().is_empty() {
            let contest = listing.contest(&self.request);
            let catalog = &self.listings.catalog;
            answer.bystander =
                entry.and_then(|entry| Bystander::of(&contest, catalog, entry, host));
            answer.contest = Some(contest);
        } else if let Some(entry) = entry
            && let Ok(skill) = entry.load()
        {
            answer.trial = Some(SkillTrial::of_saved(
                listing,
                &self.listings.catalog,
                entry,
                &skill,
            ));
        }
        Some(answer)
    }
}
