//! Finds the skills of a library whose descriptions resemble a given one.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::audit::triggers::Triggers;
use crate::catalog::Entry;

/// Two skills are rivals from this similarity of their words on.
pub const RIVAL_SIMILARITY: f32 = 0.4;

/// They are also rivals if they quote this many of the same phrases.
pub const RIVAL_PHRASES: usize = 2;

/// How many rivals are named for one skill.
const MAX_RIVALS: usize = 3;

/// An inverted index from each trigger to the skills that have it.
#[derive(Debug, Default)]
pub struct TriggerIndex {
    groups: Vec<TriggerGroup>,
    by_word: Postings,
    by_phrase: Postings,
}

/// For the hash of each trigger, the positions of the groups that have it.
type Postings = FxHashMap<u32, Vec<u32>>;

/// Skills with exactly the same triggers. A thousand copies of a skill cost one comparison.
#[derive(Debug)]
struct TriggerGroup {
    triggers: Triggers,
    skills: Vec<IndexedSkill>,
}

#[derive(Debug)]
struct IndexedSkill {
    name: String,
    path: Arc<Path>,
}

/// A skill whose description resembles the one that was looked up.
pub struct RivalMatch<'a> {
    pub name: &'a str,
    pub path: &'a Path,
    pub triggers: &'a Triggers,
    /// How alike the two descriptions' words are, from 0 to 1.
    pub similarity: f32,
    /// How many phrases both descriptions quote.
    pub shared_phrases: usize,
}

impl TriggerIndex {
    pub fn new(members: &[&Entry]) -> Self {
        let all_triggers: Vec<_> = members
            .par_iter()
            .map(|entry| Triggers::of(&entry.summary.description))
            .collect();

        let mut index = Self::default();
        let mut group_positions: FxHashMap<Triggers, usize> = FxHashMap::default();
        for (entry, triggers) in members.iter().zip(all_triggers) {
            let position = *group_positions
                .entry(triggers)
                .or_insert_with_key(|triggers| index.add_group(triggers));
            index.groups[position].add(entry);
        }
        index
    }

    /// Adds a group with no skills yet, and returns its position.
    fn add_group(&mut self, triggers: &Triggers) -> usize {
        let position = self.groups.len();
        for word in &triggers.words {
            self.by_word.entry(*word).or_default().push(position as u32);
        }
        for phrase in &triggers.phrases {
            self.by_phrase
                .entry(*phrase)
                .or_default()
                .push(position as u32);
        }
        self.groups.push(TriggerGroup {
            triggers: triggers.clone(),
            // Most groups have one skill.
            skills: Vec::with_capacity(1),
        });
        position
    }

    /// The closest rivals of `entry`, closest first. `triggers` are those of its current text, which
    /// may be newer than the index.
    pub fn rivals(&self, entry: &Entry, triggers: &Triggers) -> Vec<RivalMatch<'_>> {
        let word_overlaps = self.overlaps(&self.by_word, &triggers.words);
        let phrase_overlaps = self.overlaps(&self.by_phrase, &triggers.phrases);

        let mut rivals = Vec::new();
        // The words of both are at least as many as the skill's own, which rules most groups out.
        let min_overlap = (triggers.words.len() as f32 * RIVAL_SIMILARITY) as usize;
        for (position, group) in self.groups.iter().enumerate() {
            let overlap = usize::from(word_overlaps[position]);
            let shared_phrases = usize::from(phrase_overlaps[position]);
            if overlap < min_overlap && shared_phrases < RIVAL_PHRASES {
                continue;
            }
            let similarity = triggers.similarity(&group.triggers, overlap);
            if similarity < RIVAL_SIMILARITY && shared_phrases < RIVAL_PHRASES {
                continue;
            }
            let others = group.skills.iter().filter(|skill| !skill.is_copy_of(entry));
            for skill in others.take(MAX_RIVALS) {
                rivals.push(RivalMatch {
                    name: &skill.name,
                    path: &skill.path,
                    triggers: &group.triggers,
                    similarity,
                    shared_phrases,
                });
            }
        }

        rivals.sort_by(|a, b| {
            b.similarity
                .total_cmp(&a.similarity)
                .then(a.name.cmp(b.name))
        });
        rivals.dedup_by_key(|rival| rival.name);
        rivals.truncate(MAX_RIVALS);
        rivals
    }

    /// For each group, how many of `hashes` it has.
    fn overlaps(&self, postings: &Postings, hashes: &[u32]) -> Vec<u16> {
        let mut overlaps = vec![0_u16; self.groups.len()];
        for positions in hashes.iter().filter_map(|hash| postings.get(hash)) {
            for position in positions {
                let overlap = &mut overlaps[*position as usize];
                *overlap = overlap.saturating_add(1);
            }
        }
        overlaps
    }
}

impl TriggerGroup {
    /// Skills come sorted by name. Of one name, no more are kept than a lookup can use, so that
    /// none has to step over a thousand copies of itself.
    fn add(&mut self, entry: &Entry) {
        let latest = self.skills.iter().rev();
        let namesakes = latest.take_while(|skill| skill.name == entry.name);
        if namesakes.count() <= MAX_RIVALS {
            self.skills.push(IndexedSkill {
                name: entry.name.clone(),
                path: entry.path.clone(),
            });
        }
    }
}

impl IndexedSkill {
    /// A skill is no rival of itself, nor of another copy with the same name.
    fn is_copy_of(&self, entry: &Entry) -> bool {
        self.path == entry.path || self.name == entry.name
    }
}
