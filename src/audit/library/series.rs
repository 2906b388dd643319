//! Recognises skills that are worded alike on purpose.
//!
//! `review-go` and `review-php` have nearly the same description, and a model still tells them
//! apart, because each has a subject that the other lacks. A skill's subjects are the parts of its
//! name that are not in the other's name. The parts that they share are their naming scheme.

use super::trigger_index::{RIVAL_PHRASES, RivalMatch};
use crate::audit::triggers::Triggers;

/// Names with this many parts in common plainly follow one scheme.
const PARTS_OF_SCHEME: usize = 2;

/// Below this similarity, one shared part of a name is enough to explain the likeness.
const LOOSE_SIMILARITY: f32 = 0.7;

/// From this similarity on, different names alone do not tell two skills apart.
const COPY_SIMILARITY: f32 = 0.9;

/// Whether the skill with this `name` and these `triggers` forms a series with `rival`.
pub fn is_same_series(name: &str, triggers: &Triggers, rival: &RivalMatch) -> bool {
    let own_subjects = subjects(name, rival.name);
    let rival_subjects = subjects(rival.name, name);
    let shared_parts = parts(name).count() - own_subjects.len();

    // Within a scheme, each description may name the other's subject too, to say which does what.
    // It is then enough that this one names its own.
    let follows_scheme =
        shared_parts >= PARTS_OF_SCHEME && shared_parts < parts(rival.name).count();
    let names_own_subject = own_subjects
        .iter()
        .any(|subject| triggers.has_word(subject));
    if follows_scheme && names_own_subject {
        return true;
    }
    let is_distinct = has_distinct_subject(&own_subjects, triggers, rival.triggers);
    let rival_is_distinct = has_distinct_subject(&rival_subjects, rival.triggers, triggers);
    if rival.similarity >= COPY_SIMILARITY {
        // One subject may be in every description, as the maker of a series' common gateway is.
        let rival_names_subject = rival_subjects
            .iter()
            .any(|subject| rival.triggers.has_word(subject));
        return shared_parts > 0
            && names_own_subject
            && rival_names_subject
            && (is_distinct || rival_is_distinct);
    }

    // The less the names have in common, the more the descriptions must show the difference.
    match shared_parts {
        0 => is_distinct && rival_is_distinct && rival.shared_phrases < RIVAL_PHRASES,
        1 => is_distinct || rival_is_distinct || rival.similarity < LOOSE_SIMILARITY,
        PARTS_OF_SCHEME.. => true,
    }
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '/'])
}

/// The parts of `name` that `other_name` lacks.
fn subjects<'a>(name: &'a str, other_name: &str) -> Vec<&'a str> {
    parts(name)
        .filter(|part| parts(other_name).all(|other_part| other_part != *part))
        .collect()
}

/// Whether one of a skill's `subjects` is in its `own` description, and not in the `other`.
fn has_distinct_subject(subjects: &[&str], own: &Triggers, other: &Triggers) -> bool {
    subjects.iter().any(|subject| {
        let is_only_in_own = own.has_word(subject) && !other.has_word(subject);
        is_only_in_own || is_never_a_trigger(subject)
    })
}

/// Triggers leave out the word "skill" and two-letter words such as "go", so these subjects cannot
/// be looked up. They get the benefit of the doubt.
fn is_never_a_trigger(subject: &str) -> bool {
    let is_two_letters =
        subject.len() == 2 && subject.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_two_letters || subject == "skill"
}
