//! Which other skills compete for one skill's requests.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::listing::{Contender, Contest, HostListing, ListedSkill};
use crate::catalog::Entry;
use crate::search::index::{split_description, terms_of};

const MAX_RIVALS: usize = 4;

/// A skill is a rival if it comes this close on one of the examples.
const CLOSE_ON_EXAMPLE: f32 = 0.9;

/// Or this close on the description itself, which its own skill always wins by far.
const CLOSE_ON_DESCRIPTION: f32 = 0.42;

/// One shared word is chance, and so are two in a whole description.
const MIN_WORDS_OF_DESCRIPTION: usize = 3;

/// Another skill of a series is a rival only if it leaves this one under this share on an example.
const CLEAR_LOSS: f32 = 0.8;

/// Descriptions that share this much of their words come from one template.
const TEMPLATE_LIKENESS: f32 = 0.6;

/// A request from an eval file is long, and comes close to some skill by chance. So it takes two.
const WEIGHT_OF_EVAL_CASE: f32 = 0.6;

/// A request that the skill should win.
pub struct Example<'a> {
    pub contest: &'a Contest,
    /// Whether the description quotes it. Otherwise it is from an eval file.
    pub is_quoted: bool,
}

/// The names of the rivals of `entry`, the closest first.
pub fn rivals(listing: &HostListing, entry: &Entry, examples: &[Example]) -> Vec<String> {
    let Some(own_slot) = listing.slot_of(entry) else {
        return Vec::new();
    };
    let mut evidence: BTreeMap<&str, f32> = BTreeMap::new();
    for example in examples {
        let weight = if example.is_quoted {
            1.0
        } else {
            WEIGHT_OF_EVAL_CASE
        };
        let fewest_words = example.contest.word_count.min(2);
        for other in other_contenders(listing, own_slot, example.contest) {
            if other.share >= CLOSE_ON_EXAMPLE && other.words.len() >= fewest_words {
                *evidence.entry(&other.name).or_default() += weight;
            }
        }
    }
    let purpose = split_description(&listing.skill_in(own_slot).description).purpose;
    let on_description = listing.contest(&purpose.join(" "));
    for other in other_contenders(listing, own_slot, &on_description) {
        if other.share >= CLOSE_ON_DESCRIPTION && other.words.len() >= MIN_WORDS_OF_DESCRIPTION {
            *evidence.entry(&other.name).or_default() += 1.0 + other.share;
        }
    }

    let mut found: Vec<_> = evidence
        .into_iter()
        .filter(|(_, weight)| *weight >= 1.0)
        .collect();
    found.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    found.truncate(MAX_RIVALS);
    found.into_iter().map(|(name, _)| name.to_owned()).collect()
}

/// The contenders that are neither the skill in `own_slot`, nor a copy of it, nor of its series.
fn other_contenders<'a>(
    listing: &HostListing,
    own_slot: usize,
    contest: &'a Contest,
) -> Vec<&'a Contender> {
    let own = listing.skill_in(own_slot);
    let holds_its_own =
        |contender: &Contender| contender.slot == own_slot && contender.share >= CLEAR_LOSS;
    let is_holding_its_own = contest.contenders.iter().any(holds_its_own);
    let mut others = Vec::new();
    for other in &contest.contenders {
        let is_copy = without_plugin(&other.name) == without_plugin(&own.name);
        let is_sibling = is_holding_its_own && are_one_series(own, listing.skill_in(other.slot));
        if !is_copy && !is_sibling {
            others.push(other);
        }
    }
    others
}

fn without_plugin(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Whether the two follow one scheme, and each has a subject in its name that sets it apart, as
/// `review-go` and `review-php` do.
fn are_one_series(one: &ListedSkill, other: &ListedSkill) -> bool {
    let name_terms =
        |skill: &ListedSkill| terms_of(without_plugin(&skill.name)).collect::<FxHashSet<_>>();
    let (name, other_name) = (name_terms(one), name_terms(other));
    let terms: FxHashSet<String> = one.purpose_terms().collect();
    let other_terms: FxHashSet<String> = other.purpose_terms().collect();

    let likeness = terms.intersection(&other_terms).count() as f32
        / terms.union(&other_terms).count().max(1) as f32;
    let follows_scheme = !name.is_disjoint(&other_name) || likeness >= TEMPLATE_LIKENESS;
    let subjects: Vec<_> = name
        .difference(&other_name)
        .filter(|term| terms.contains(*term))
        .collect();
    let other_subjects: Vec<_> = other_name
        .difference(&name)
        .filter(|term| other_terms.contains(*term))
        .collect();
    // One subject may be in every description, as the maker of a series' common gateway is.
    let is_set_apart = subjects.iter().any(|term| !other_terms.contains(*term))
        || other_subjects.iter().any(|term| !terms.contains(*term));
    follows_scheme && !subjects.is_empty() && !other_subjects.is_empty() && is_set_apart
}
