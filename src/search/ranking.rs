//! Orders the entries for a query, by their names first and then by their text.

use std::sync::Arc;

use super::filter::FilterContext;
use super::index::{FieldWeights, Scored, TermForms, terms_of};
use super::names::{NameIndex, NameMatch, NameMatcher};
use super::query::Query;
use crate::catalog::Kind;

/// A word in "do not use for …" can still be found, but hardly counts.
const WEIGHTS: FieldWeights = [1.0, 1.0, 0.2, 0.05];

/// A host's own commands are seldom what a person looks for by purpose.
const BUILTIN_SHARE: f32 = 0.5;

/// Of two that fit equally well, the one that is switched on is likelier to be wanted.
const DISABLED_SHARE: f32 = 0.8;

/// A match by text is cut off below this share of the best one.
const MIN_TEXT_SHARE: f32 = 0.3;
const MAX_TEXT_HITS: usize = 50;

/// For a phrase, this many entries with all of its words are read to see whether they have it.
const MAX_PHRASE_CANDIDATES: usize = 500;

/// An abbreviation is cut off if it is less close than this, or than this share of the closest.
const MIN_CLOSENESS: f32 = 0.45;
const MIN_CLOSENESS_SHARE: f32 = 0.8;

/// A real word is taken for an abbreviation only if it is as close as initials are.
const MIN_CLOSENESS_OF_WORD: f32 = 0.78;

/// One entry that matches.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Its position in the catalog.
    pub position: usize,
    /// Up to 1 for a match in the text, and up to 4 for one in the name.
    pub score: f32,
    pub is_by_name: bool,
}

/// The hits, the best first. Those that are equally good keep the catalog's order.
#[derive(Default)]
pub struct Ranking {
    pub hits: Vec<Hit>,
    /// What each word of the query was taken to mean.
    pub(super) forms: Arc<[TermForms]>,
}

/// Ranks the entries at `positions` that pass the query's filters.
pub fn rank(
    query: &Query,
    names: &NameIndex,
    context: FilterContext,
    positions: impl Iterator<Item = usize>,
) -> Ranking {
    if query.is_mistaken() {
        return Ranking::default();
    }
    let entries = &context.catalog.entries;
    let passes = |hit: &Hit| query.passes_filters(&entries[hit.position], context);
    if !query.has_words() {
        let hits = positions.map(|position| Hit {
            position,
            score: 0.0,
            is_by_name: true,
        });
        let mut hits: Vec<Hit> = hits.filter(passes).collect();
        hits.sort_by_key(|hit| names.sort_key(hit.position));
        return Ranking {
            hits,
            forms: Arc::default(),
        };
    }

    let mut scored = context.text().collection.score(&query.request, WEIGHTS);
    for position in context.catalog.range_of(Kind::Builtin) {
        scored.scores[position] *= BUILTIN_SHARE;
    }
    for (score, entry) in scored.scores.iter_mut().zip(entries) {
        if !entry.enabled {
            *score *= DISABLED_SHARE;
        }
    }
    let mut matcher = NameMatcher::new(&query.words);
    let mut candidates = Vec::new();
    for position in positions {
        let name = names
            .get(position)
            .and_then(|name| matcher.fit(&entries[position], name));
        let hit = Hit {
            position,
            score: scored.scores[position],
            is_by_name: false,
        };
        if (name.is_some() || hit.score > 0.0 || query.has_phrases()) && passes(&hit) {
            candidates.push((hit, name));
        }
    }
    let hits = if query.has_phrases() {
        phrase_candidates(query, candidates, &scored)
    } else {
        without_weak_ones(candidates, &scored)
    };
    Ranking {
        hits,
        forms: scored.forms.into(),
    }
}

fn phrase_candidates(
    query: &Query,
    candidates: Vec<(Hit, Option<NameMatch>)>,
    scored: &Scored,
) -> Vec<Hit> {
    let mut terms: Vec<String> = query
        .phrases
        .iter()
        .flatten()
        .flat_map(|word| terms_of(word))
        .collect();
    terms.sort();
    terms.dedup();
    let mut hits: Vec<Hit> = candidates.into_iter().map(|(hit, _)| hit).collect();
    hits.retain(|hit| usize::from(scored.word_counts[hit.position]) >= terms.len());
    sort_best_first(&mut hits);
    hits.truncate(MAX_PHRASE_CANDIDATES);
    let best = hits.first().map_or(0.0, |hit| hit.score).max(f32::EPSILON);
    for hit in &mut hits {
        hit.score /= best;
    }
    hits
}

fn without_weak_ones(candidates: Vec<(Hit, Option<NameMatch>)>, scored: &Scored) -> Vec<Hit> {
    let mut best_text = f32::EPSILON;
    let mut most_words = 0;
    let mut closest: f32 = 0.0;
    for (hit, name) in &candidates {
        best_text = best_text.max(hit.score);
        most_words = most_words.max(scored.word_counts[hit.position]);
        if let Some(NameMatch::Abbreviated(closeness)) = name {
            closest = closest.max(*closeness);
        }
    }
    // One stray word of a sentence is no match, and of two words both count if any entry has both.
    let fewest_words = match scored.forms.len() {
        0..=3 => most_words.clamp(1, 2),
        _ => 2,
    };
    let are_real_words =
        !scored.forms.is_empty() && scored.forms.iter().all(|forms| forms.is_known);
    let min_closeness = if are_real_words {
        MIN_CLOSENESS_OF_WORD
    } else {
        MIN_CLOSENESS.max(closest * MIN_CLOSENESS_SHARE)
    };

    let (mut by_name, mut by_text) = (Vec::new(), Vec::new());
    for (hit, name) in candidates {
        let text = hit.score / best_text;
        let name = name.filter(
            |name| !matches!(name, NameMatch::Abbreviated(closeness) if *closeness < min_closeness),
        );
        let name_score = name.map_or(0.0, |name| score_of(name, text, are_real_words));
        if name_score > text {
            by_name.push(Hit {
                score: name_score,
                is_by_name: true,
                ..hit
            });
        } else if name.is_some()
            || (text >= MIN_TEXT_SHARE && scored.word_counts[hit.position] >= fewest_words)
        {
            by_text.push(Hit { score: text, ..hit });
        }
    }
    sort_best_first(&mut by_text);
    by_text.truncate(MAX_TEXT_HITS);
    by_name.append(&mut by_text);
    sort_best_first(&mut by_name);
    by_name
}

/// Letters that make no known word must be meant as a name. Real words may be in one by chance.
fn score_of(name: NameMatch, text: f32, are_real_words: bool) -> f32 {
    match name {
        NameMatch::Whole => 4.0,
        NameMatch::Alias => 3.5,
        NameMatch::WordStarts(share) => 2.2 + 0.9 * share + 0.1 * text,
        NameMatch::Cited => 2.0 + 0.1 * text,
        NameMatch::Mistyped if are_real_words => 1.05,
        NameMatch::Inside if are_real_words => 0.6,
        NameMatch::Abbreviated(closeness) if are_real_words => 0.6 * closeness,
        NameMatch::Mistyped => 2.15,
        NameMatch::Inside => 2.0,
        NameMatch::Abbreviated(closeness) => 1.0 + closeness,
    }
}

fn sort_best_first(hits: &mut [Hit]) {
    hits.sort_unstable_by(|one, other| {
        other
            .score
            .total_cmp(&one.score)
            .then(one.position.cmp(&other.position))
    });
}
