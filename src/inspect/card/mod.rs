//! The card: everything that is known about one entry.

mod availability;
mod excerpt;
mod notes;
mod origin;
mod other_copies;

use jiff::civil::Date;

pub use self::availability::Availability;
use self::origin::CardOrigin;
use self::other_copies::OtherCopy;
use crate::catalog::{Catalog, Entry, Provenance, git};
use crate::skill::Skill;

/// What is known about an entry beyond its own fields.
#[derive(Clone, Debug)]
pub struct Card {
    /// What sort of thing it is, such as "Plugin Skill".
    pub label: &'static str,
    /// Who or what it came from.
    pub source: Option<String>,
    pub version: Option<String>,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    /// An excerpt of its body. The published card shows it under this name.
    pub capabilities: Option<String>,
    pub copies: Vec<OtherCopy>,
    /// One item for each host that is shown. It is empty unless the entry is a skill or a command.
    pub available_in: Vec<Availability>,
    /// Whole sentences.
    pub notes: Vec<String>,
}

impl Card {
    /// `skill` is the entry's file, if it has one that could be read.
    ///
    /// This reads other copies of the skill, but does not run git: see [`Card::commit_date`].
    pub fn new(catalog: &Catalog, entry: &Entry, skill: Option<&Skill>) -> Self {
        let origin = CardOrigin::of(entry, catalog.environment());
        let version = match entry.plugin() {
            Some(plugin) => plugin.version.clone(),
            None => entry.summary.version.clone(),
        };
        let copies = match skill {
            Some(skill) => other_copies::of(catalog, entry, skill),
            None => Vec::new(),
        };
        Self {
            label: origin::label(entry, catalog.environment()),
            source: origin.source,
            version,
            installed: origin.installed,
            updated: origin.updated,
            capabilities: skill.and_then(excerpt::of),
            copies,
            available_in: availability::of(catalog, entry),
            notes: notes::of(catalog, entry, skill),
        }
    }

    /// The date of the last commit to one of the user's own skills, which is a better value for
    /// `updated` than the file's time. This runs git, so callers choose when to wait for it.
    pub fn commit_date(entry: &Entry) -> Option<Date> {
        let is_own = matches!(
            entry.provenance,
            Provenance::Local | Provenance::Added(_) | Provenance::Gstack(_)
        );
        if !entry.has_skill_file() || !is_own {
            return None;
        }
        git::last_commit_date(&entry.path)
    }
}
