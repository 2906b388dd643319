//! What the second stage knows of all skills: their names, their libraries' conventions, and who shares which triggers.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::triggers::Triggers;
use crate::catalog::{Catalog, Entry, builtins};
use crate::config::Config;
use crate::finding::Convention;
use crate::skill::{self, Habits};
use crate::text::{self, MIB};

#[derive(Debug, Default)]
pub struct AuditIndex {
    /// Everything that a skill may call: skills, agents, commands, plugins and built-ins.
    callable: FxHashSet<String>,
    skills: FxHashSet<String>,
    plugins: FxHashSet<String>,
    libraries: FxHashMap<Arc<Path>, LibraryProfile>,
}

#[derive(Debug, Default)]
pub struct LibraryProfile {
    pub conventions: BTreeSet<Convention>,
    /// Opt-in conventions that its skills seem to keep.
    pub suggested: BTreeSet<Convention>,
    pub size: usize,
    categories: FxHashMap<String, usize>,
    by_name: FxHashMap<String, Vec<Arc<Path>>>,
    /// Skills with the same triggers are one group, so that a thousand copies cost no more than one.
    groups: Vec<(Triggers, Vec<Member>)>,
    by_word: FxHashMap<u32, Vec<u32>>,
    by_phrase: FxHashMap<u32, Vec<u32>>,
}

#[derive(Debug)]
struct Member {
    name: String,
    path: Arc<Path>,
}

pub struct Rival<'a> {
    pub name: &'a str,
    pub triggers: &'a Triggers,
    pub similarity: f32,
    pub shared_phrases: usize,
}

impl AuditIndex {
    pub fn new(catalog: &Catalog, neighbours: Option<&Catalog>, config: &Config) -> Self {
        let mut index = Self::default();
        let mut members: FxHashMap<&Arc<Path>, Vec<&Entry>> = FxHashMap::default();
        let around = neighbours
            .iter()
            .flat_map(|it| &it.entries)
            .filter(|entry| catalog.get(&entry.id()).is_none());
        for entry in catalog.entries.iter().chain(around) {
            index.callable.extend(entry.names().map(str::to_owned));
            index.plugins.extend(
                entry
                    .routes
                    .iter()
                    .filter_map(|route| route.plugin_folder.as_deref())
                    .map(skill::file_name),
            );
            if entry.is_skill() {
                index.skills.extend(entry.names().map(str::to_owned));
                members.entry(&entry.library).or_default().push(entry);
            }
        }
        index.plugins.extend(
            catalog
                .installation
                .plugins
                .iter()
                .map(|plugin| plugin.name.clone()),
        );
        index.callable.extend(
            neighbours
                .into_iter()
                .chain([catalog])
                .flat_map(|it| &it.other_names)
                .chain(&index.plugins)
                .cloned(),
        );
        if catalog.installation.is_of_paths() {
            index.callable.extend(builtins().map(|entry| entry.name));
        }
        index.callable.extend(
            ["general-purpose", "statusline-setup", "claude-code-guide"].map(str::to_owned),
        );
        index.libraries = members
            .into_par_iter()
            .map(|(key, members)| (key.clone(), LibraryProfile::new(&members, config)))
            .collect();
        index
    }

    pub fn library(&self, entry: &Entry) -> Option<&LibraryProfile> {
        self.libraries.get(&entry.library)
    }

    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.callable.contains(name)
    }

    pub(super) fn is_skill(&self, name: &str) -> bool {
        self.skills.contains(name)
    }

    pub(super) fn is_plugin(&self, name: &str) -> bool {
        self.plugins.contains(name)
    }
}

impl LibraryProfile {
    fn new(members: &[&Entry], config: &Config) -> Self {
        let mut library = Self {
            size: members.len(),
            ..Self::default()
        };
        let triggers: Vec<_> = members
            .par_iter()
            .map(|entry| Triggers::of(&entry.summary.description))
            .collect();
        let mut positions: FxHashMap<Triggers, usize> = FxHashMap::default();
        for (entry, triggers) in members.iter().zip(triggers) {
            library
                .by_name
                .entry(entry.name.clone())
                .or_default()
                .push(entry.path.clone());
            if let Some(category) = &entry.summary.habits.category {
                *library.categories.entry(category.clone()).or_default() += 1;
            }
            let position = *positions
                .entry(triggers)
                .or_insert_with_key(|triggers| library.add_group(triggers));
            library.groups[position].1.push(Member {
                name: entry.name.clone(),
                path: entry.path.clone(),
            });
        }
        library.detect(members);
        for rules in members
            .first()
            .into_iter()
            .flat_map(|entry| config.rules_for(&entry.path))
        {
            for (convention, is_on) in &rules.conventions {
                library.suggested.remove(convention);
                library.conventions.remove(convention);
                library.conventions.extend(is_on.then_some(*convention));
            }
        }
        library
    }

    fn add_group(&mut self, triggers: &Triggers) -> usize {
        let position = self.groups.len();
        for (postings, keys) in [
            (&mut self.by_word, &triggers.words),
            (&mut self.by_phrase, &triggers.phrases),
        ] {
            keys.iter()
                .for_each(|key| postings.entry(*key).or_default().push(position as u32));
        }
        self.groups.push((triggers.clone(), Vec::new()));
        position
    }

    fn detect(&mut self, members: &[&Entry]) {
        let count = |has: fn(&Habits) -> bool| {
            members
                .iter()
                .filter(|entry| has(&entry.summary.habits))
                .count()
        };
        let is_shared =
            |has: fn(&Habits) -> bool| count(has) >= 3 && count(has) * 2 >= members.len();
        let has_skill = |name: &str| self.by_name.contains_key(name);
        let (category, impact) = (
            is_shared(|habits| habits.category.is_some()),
            is_shared(|habits| habits.impact_report),
        );
        let top = members.first().map(|entry| {
            entry
                .routes
                .first()
                .and_then(|route| route.root.project.as_deref())
                .unwrap_or(&entry.library)
        });
        let keeps_log = |top: &Path| {
            let agents = text::read_file(&top.join("AGENTS.md"), 2 * MIB).unwrap_or_default();
            top.is_absolute()
                && (top.join("docs/skill-outputs/SKILL-OUTPUTS.md").exists()
                    || memchr::memmem::find(&agents, b"SKILL-OUTPUTS.md").is_some())
        };
        let detected = [
            (
                Convention::Bootstrap,
                count(|habits| habits.bootstrap_phase) > 0 || has_skill("bootstrap-project"),
            ),
            (Convention::Category, category),
            (Convention::Impact, impact),
            (
                Convention::OutputLog,
                count(|habits| habits.output_log) >= 3 || top.is_some_and(keeps_log),
            ),
            (
                Convention::Prune,
                has_skill("prune-skill") || is_shared(|habits| habits.prune_log),
            ),
            (
                Convention::Secure,
                self.by_name
                    .keys()
                    .any(|name| name == "secure-skill" || name.starts_with("secure-skill-")),
            ),
            (
                Convention::Limit200,
                impact
                    || category && self.uses_house_categories()
                    || has_skill("split-skill") && has_skill("compress-skill"),
            ),
        ];
        self.conventions = detected
            .into_iter()
            .filter_map(|(convention, holds)| holds.then_some(convention))
            .collect();
        if count(|habits| habits.ordered_keys.is_some()) == members.len()
            && is_shared(|habits| habits.ordered_keys == Some(4))
        {
            self.suggested.insert(Convention::FourKeys);
        }
    }

    /// Many libraries file their skills under categories of their own, and have no 200-line rule.
    fn uses_house_categories(&self) -> bool {
        let house: usize = ["meta", "project-specific", "domain"]
            .iter()
            .filter_map(|name| self.categories.get(*name))
            .sum();
        house * 2 >= self.categories.values().sum()
    }

    pub(super) fn accepts_category(&self, category: &str) -> bool {
        self.categories.get(category).is_some_and(|uses| *uses >= 3)
    }

    pub(super) fn namesakes(&self, name: &str) -> &[Arc<Path>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The three skills most like this one. Two copies of one skill are never rivals.
    pub(super) fn rivals(&self, entry: &Entry, triggers: &Triggers) -> Vec<Rival<'_>> {
        let overlap = |postings: &FxHashMap<u32, Vec<u32>>, keys: &[u32]| {
            let mut shared = vec![0u16; self.groups.len()];
            for group in keys.iter().filter_map(|key| postings.get(key)).flatten() {
                shared[*group as usize] = shared[*group as usize].saturating_add(1);
            }
            shared
        };
        let shared = overlap(&self.by_word, &triggers.words)
            .into_iter()
            .zip(overlap(&self.by_phrase, &triggers.phrases));
        let mut rivals = Vec::new();
        for ((theirs, members), (words, phrases)) in self
            .groups
            .iter()
            .zip(shared)
            .filter(|(_, (words, phrases))| *words > 0 || *phrases > 0)
        {
            let (similarity, shared_phrases) = (
                triggers.similarity(theirs, words.into()),
                usize::from(phrases),
            );
            if similarity >= 0.4 || shared_phrases >= 2 {
                let others = members
                    .iter()
                    .filter(|member| member.path != entry.path && member.name != entry.name)
                    .take(3);
                rivals.extend(others.map(|member| Rival {
                    name: &member.name,
                    triggers: theirs,
                    similarity,
                    shared_phrases,
                }));
            }
        }
        rivals.sort_by(|a, b| {
            b.similarity
                .total_cmp(&a.similarity)
                .then(a.name.cmp(b.name))
        });
        rivals.dedup_by_key(|rival| rival.name);
        rivals.truncate(3);
        rivals
    }
}
