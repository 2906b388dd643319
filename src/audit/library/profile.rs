//! What is known about one library as a whole.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::conventions;
use super::trigger_index::TriggerIndex;
use crate::catalog::{Entry, Namesakes};
use crate::config::Config;
use crate::finding::Convention;

/// A category that this many skills use is one of the library's own, and no slip.
const USES_OF_OWN_CATEGORY: usize = 3;

/// The conventions, names and triggers of one library's skills.
#[derive(Debug, Default)]
pub struct LibraryProfile {
    /// The conventions that it keeps. A house rule applies only under its convention.
    pub conventions: BTreeSet<Convention>,
    /// The opt-in conventions that its skills seem to keep, and that the settings do not mention.
    pub suggested: BTreeSet<Convention>,
    /// How many skills it has.
    pub size: usize,
    pub(super) triggers: TriggerIndex,
    /// How many skills have each `metadata.category`.
    category_uses: FxHashMap<String, usize>,
    by_name: FxHashMap<String, Namesakes>,
}

impl LibraryProfile {
    /// Profiles the library whose skills are `members`.
    pub(super) fn new(members: &[&Entry], config: &Config) -> Self {
        let mut profile = Self {
            conventions: conventions::detect(members),
            suggested: conventions::suggest(members),
            size: members.len(),
            triggers: TriggerIndex::new(members),
            ..Self::default()
        };
        for entry in members {
            let namesakes = profile.by_name.entry(entry.name.clone()).or_default();
            namesakes.add(entry);
            if let Some(category) = &entry.summary.conventions.category {
                *profile.category_uses.entry(category.clone()).or_default() += 1;
            }
        }
        // A library lies within one project, so the same settings apply to all its skills.
        if let Some(entry) = members.first() {
            profile.apply_settings(config, &entry.path);
        }
        profile
    }

    /// Lets the settings that apply to `path` overrule what was detected.
    fn apply_settings(&mut self, config: &Config, path: &Path) {
        for settings in config.rules_for(path) {
            for (convention, is_on) in &settings.conventions {
                self.suggested.remove(convention);
                if *is_on {
                    self.conventions.insert(*convention);
                } else {
                    self.conventions.remove(convention);
                }
            }
        }
    }

    pub(super) fn keeps(&self, convention: Convention) -> bool {
        self.conventions.contains(&convention)
    }

    /// Whether enough of its skills have `category` for it to count as valid here.
    pub(super) fn has_own_category(&self, category: &str) -> bool {
        self.category_uses
            .get(category)
            .is_some_and(|uses| *uses >= USES_OF_OWN_CATEGORY)
    }

    /// The file of another of its skills, with which `entry` is at fault for sharing its name.
    pub(super) fn name_clash_of(&self, entry: &Entry) -> Option<&Path> {
        self.by_name.get(&entry.name)?.clash_of(entry)
    }
}
