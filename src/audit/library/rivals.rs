//! Judges a skill's rivals: the skills whose descriptions are so like its own that a model may pick
//! the wrong one.

use super::company::is_installed_with;
use super::digest::SkillDigest;
use super::profile::LibraryProfile;
use super::series;
use super::trigger_index::{RIVAL_SIMILARITY, RivalMatch};
use crate::audit::language::{is_unspaced, length_in_words};
use crate::audit::scores::{Assessment, Mark};
use crate::audit::triggers::Triggers;
use crate::catalog::Entry;
use crate::finding::{Finding, Rule, Severity};
use crate::text;

/// A rival this similar makes a description imprecise.
const IMPRECISE_SIMILARITY: f32 = 0.5;

/// Below this similarity, shared words are more often a shared template or field than a shared job.
const SAME_JOB_SIMILARITY: f32 = 0.6;

/// From this similarity on, a description is hardly more than a copy.
const NEAR_COPY_SIMILARITY: f32 = 0.8;

/// A precise description has at least this many content words.
const MIN_CONTENT_WORDS: usize = 6;

/// Another skill whose description is much like the audited one's.
#[derive(Clone, Debug)]
pub struct TriggerRival {
    pub name: String,
    /// The words and phrases that the two share, as a list to show.
    pub shared: String,
}

/// One skill and its closest rivals, of which there may be none.
pub struct Rivalry<'a> {
    entry: &'a Entry,
    digest: &'a SkillDigest,
    triggers: Triggers,
    /// Closest first.
    matches: Vec<RivalMatch<'a>>,
}

impl<'a> Rivalry<'a> {
    /// Looks a skill up in its library. Returns `None` if it has no description to compare.
    pub fn find(
        library: &'a LibraryProfile,
        entry: &'a Entry,
        digest: &'a SkillDigest,
    ) -> Option<Self> {
        if digest.description(entry).is_empty() {
            return None;
        }
        let triggers = Triggers::of(digest.description(entry));
        let matches = library.triggers.rivals(entry, &triggers);
        Some(Self {
            entry,
            digest,
            triggers,
            matches,
        })
    }

    /// Each rival with what it shares, closest first.
    pub fn rivals(&self) -> Vec<TriggerRival> {
        let description = self.digest.description(self.entry);
        self.matches
            .iter()
            .map(|rival| TriggerRival {
                name: rival.name.to_owned(),
                shared: rival.triggers.shared_with(description).join(", "),
            })
            .collect()
    }

    /// T12: the description is specific, and unlike those of the library's other skills.
    pub fn assess_precision(&self) -> Assessment {
        let words = self.triggers.words.len();
        let assessment = if let Some(closest) = self.matches.first()
            && closest.similarity >= IMPRECISE_SIMILARITY
        {
            assess_likeness(closest)
        } else if words >= MIN_CONTENT_WORDS || self.is_long_without_blanks() {
            Assessment::met("specific, and unlike its siblings")
        } else {
            Assessment::partial(format!("only {}", text::count(words, "content word")))
        };
        assessment.at_line(self.digest.description_line())
    }

    /// In Chinese or Japanese, a whole clause counts as one content word.
    fn is_long_without_blanks(&self) -> bool {
        let description = self.digest.description(self.entry);
        description.contains(is_unspaced) && length_in_words(description) >= MIN_CONTENT_WORDS * 2
    }

    /// Reports all the rivals in one finding, which quotes what the `closest` of them shares.
    pub fn check_duplicate_triggers(&self, closest: &TriggerRival, findings: &mut Vec<Finding>) {
        // A model never picks a skill that only the user can invoke.
        if self.entry.summary.user_only {
            return;
        }
        let rivals: Vec<_> = self.matches.iter().map(describe).collect();
        let message = format!(
            "the description overlaps with {}; shared: {}",
            rivals.join(", "),
            closest.shared
        );
        let mut finding = self.digest.finding(
            Rule::DuplicateTriggers,
            self.digest.description_place(self.entry).as_deref(),
            message,
            "Say in each when the other is the one to use, or merge them.",
        );
        let mut involved: Vec<_> = self
            .matches
            .iter()
            .filter(|rival| !self.is_harmless(rival))
            .collect();
        if involved.is_empty() {
            finding.severity = Severity::Note;
            involved = self.matches.iter().collect();
        }
        let names = involved
            .iter()
            .map(|rival| rival.name)
            .chain([self.entry.name.as_str()]);
        findings.push(finding.caused_by(names.map(str::to_owned)));
    }

    fn is_harmless(&self, rival: &RivalMatch) -> bool {
        // Two skills that share only some phrases are mostly a router and its target.
        rival.similarity < SAME_JOB_SIMILARITY
            || !is_installed_with(self.entry, rival.path)
            || self.is_told_apart(rival)
            || series::is_same_series(&self.entry.name, &self.triggers, rival)
    }

    /// A skill that names its rival has already said which of the two does what.
    fn is_told_apart(&self, rival: &RivalMatch) -> bool {
        // A name without a hyphen may be in the description as an ordinary word.
        let is_in_description =
            rival.name.contains('-') && self.digest.description(self.entry).contains(rival.name);
        let is_named = is_in_description || self.digest.mentions_name(rival.name);
        is_named && rival.similarity < NEAR_COPY_SIMILARITY
    }
}

fn assess_likeness(rival: &RivalMatch) -> Assessment {
    let mark = if rival.similarity >= NEAR_COPY_SIMILARITY {
        Mark::Missing
    } else {
        Mark::Partial
    };
    Assessment::new(mark, format!("{}% like {}", percent(rival), rival.name))
}

/// A rival's name, with the reason why it is one.
fn describe(rival: &RivalMatch) -> String {
    if rival.similarity >= RIVAL_SIMILARITY {
        format!("{} ({}%)", rival.name, percent(rival))
    } else {
        format!("{} ({} quoted phrases)", rival.name, rival.shared_phrases)
    }
}

fn percent(rival: &RivalMatch) -> f32 {
    (rival.similarity * 100.0).round()
}
