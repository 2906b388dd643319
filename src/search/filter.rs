//! The filters of a query: the words that begin with `is:`, `in:`, `from:`, `format:` or `rule:`.

use std::sync::OnceLock;

use super::copies::CopyState;
use super::filter_words::{EntryCondition, FilterError, FilterKey};
use super::index::{CatalogText, TextIndex};
use crate::audit::Tallies;
use crate::catalog::{Catalog, Entry};
use crate::finding::{Counts, Rule};
use crate::history::HistoryStatus;
use crate::hosts::Host;
use crate::inspect::{LoadStatus, Offered, Usage, offered, verdict};
use crate::skill::BodyFormat;

/// What filters look at besides the entry itself.
#[derive(Clone, Copy)]
pub struct FilterContext<'a> {
    pub catalog: &'a Catalog,
    pub tallies: &'a Tallies,
    pub usage: &'a Usage,
    pub history: &'a HistoryStatus,
    pub text_index: &'a TextIndex,
    /// It is filled on first use, and must be emptied when the catalog or the index changes.
    pub catalog_text: &'a OnceLock<CatalogText>,
}

/// What a filter looks at that takes time to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterNeeds {
    Nothing,
    Audits,
    Usage,
    History,
    Text,
}

/// One filter of a query.
#[derive(Clone, Debug)]
pub(super) struct Filter {
    test: FilterTest,
    /// Whether it was written with `-` in front, and so keeps the entries that fail the test.
    is_negated: bool,
}

#[derive(Clone, Debug)]
enum FilterTest {
    Is(EntryCondition),
    /// The host loads the entry.
    In(&'static Host),
    /// The entry has this scope, installer or plugin, in lower case.
    From(String),
    Format(BodyFormat),
    /// The audit has a finding of this rule.
    Rule(Rule),
}

impl Filter {
    /// Reads one word of a query. Returns `Ok(None)` if it is an ordinary word.
    pub fn parse(word: &str) -> Result<Option<Self>, FilterError> {
        let Some((key, value)) = FilterKey::split(word) else {
            return Ok(None);
        };
        let value = value.to_lowercase();
        let test = match key {
            FilterKey::Is => value.parse().ok().map(FilterTest::Is),
            FilterKey::In => Host::named(&value).map(FilterTest::In),
            FilterKey::From => (!value.is_empty()).then(|| FilterTest::From(value.clone())),
            FilterKey::Format => value.parse().ok().map(FilterTest::Format),
            FilterKey::Rule => value.parse().ok().map(FilterTest::Rule),
        };
        let test = test.ok_or_else(|| FilterError::new(key, &value))?;
        let is_negated = word.starts_with('-');
        Ok(Some(Self { test, is_negated }))
    }

    /// The rule whose findings it asks for.
    pub fn rule(&self) -> Option<Rule> {
        match self.test {
            FilterTest::Rule(rule) if !self.is_negated => Some(rule),
            _ => None,
        }
    }

    pub fn needs(&self) -> FilterNeeds {
        match self.test {
            FilterTest::Is(EntryCondition::Error | EntryCondition::Warning)
            | FilterTest::Rule(_) => FilterNeeds::Audits,
            FilterTest::Is(EntryCondition::Unused) => FilterNeeds::Usage,
            FilterTest::Is(EntryCondition::Changed) => FilterNeeds::History,
            FilterTest::Is(EntryCondition::Duplicate | EntryCondition::Drifted) => {
                FilterNeeds::Text
            }
            _ => FilterNeeds::Nothing,
        }
    }

    pub fn accepts(&self, entry: &Entry, context: FilterContext) -> bool {
        let passes = match &self.test {
            FilterTest::Is(condition) => condition.holds_for(entry, context),
            FilterTest::In(host) => context.status_in(host, entry) == LoadStatus::Loads,
            FilterTest::From(source) => comes_from(entry, source),
            FilterTest::Format(format) => entry.format() == *format,
            FilterTest::Rule(rule) => {
                let tally = context.tallies.get(&entry.path);
                tally.is_some_and(|tally| tally.rules.contains(*rule))
            }
        };
        passes != self.is_negated
    }
}

impl EntryCondition {
    fn holds_for(self, entry: &Entry, context: FilterContext) -> bool {
        match self {
            Self::Error => context.finding_counts(entry).errors > 0,
            Self::Warning => context.finding_counts(entry).warnings > 0,
            Self::Duplicate => context.copy_state(entry).is_duplicate,
            Self::Drifted => context.copy_state(entry).has_drifted,
            Self::Archived => entry.is_archived(),
            Self::Disabled => !entry.enabled || context.in_any_host(entry, LoadStatus::Disabled),
            Self::Shadowed => context.in_any_host(entry, LoadStatus::Shadowed),
            Self::Refused => context.in_any_host(entry, LoadStatus::Refused),
            Self::Unused => context.usage.of(context.catalog, entry).is_none(),
            Self::Changed => context.history.note_for(entry).is_some(),
            Self::NameOnly => context.is_offered(entry, Offered::NameOnly),
            Self::UserOnly => context.is_offered(entry, Offered::UserOnly),
            Self::Conditional => context.is_offered(entry, Offered::Conditional),
        }
    }
}

impl<'a> FilterContext<'a> {
    pub(super) fn text(self) -> &'a CatalogText {
        self.catalog_text
            .get_or_init(|| self.text_index.for_catalog(self.catalog))
    }

    fn copy_state(self, entry: &Entry) -> CopyState {
        let position = self.catalog.position(&entry.id());
        position
            .map(|position| self.text().copies[position])
            .unwrap_or_default()
    }

    /// An entry that has not been audited yet has no findings.
    fn finding_counts(self, entry: &Entry) -> Counts {
        let tally = self.tallies.get(&entry.path);
        tally.map(|tally| tally.counts).unwrap_or_default()
    }

    fn status_in(self, host: &'static Host, entry: &Entry) -> LoadStatus {
        verdict(self.catalog, entry, host).status()
    }

    /// Whether any host offers the entry in this way: an installed one, or for a PATH, any at all.
    fn is_offered(self, entry: &Entry, way: Offered) -> bool {
        let installation = &self.catalog.installation;
        let mut hosts = installation.shown_hosts();
        hosts.any(|host| {
            (installation.is_of_paths() || installation.is_installed(host))
                && offered(self.catalog, entry, host) == Some(way)
        })
    }

    /// Whether the entry has `status` in one of the hosts that are installed.
    fn in_any_host(self, entry: &Entry, status: LoadStatus) -> bool {
        let mut installed = self.catalog.installation.installed_hosts.iter();
        installed.any(|host| self.status_in(host, entry) == status)
    }
}

fn comes_from(entry: &Entry, source: &str) -> bool {
    entry.source_word() == source
        || entry.scope.to_string() == source
        || comes_from_plugin(entry, source)
}

fn comes_from_plugin(entry: &Entry, source: &str) -> bool {
    let Some(plugin) = entry.plugin() else {
        return false;
    };
    plugin.name == source || plugin.id.to_lowercase().starts_with(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_with_an_unknown_key_is_no_filter() {
        for word in ["error", "superpowers:brainstorming", "--is:error"] {
            assert!(matches!(Filter::parse(word), Ok(None)), "{word}");
        }
    }

    #[test]
    fn a_dash_negates_and_a_value_may_be_in_any_case() {
        let filter = Filter::parse("-is:Error").unwrap().unwrap();
        assert!(filter.is_negated);
        assert!(matches!(filter.test, FilterTest::Is(EntryCondition::Error)));
    }

    #[test]
    fn a_mistyped_filter_gets_its_spelling() {
        for (word, advice) in [
            ("is:eror", "did you mean is:error?"),
            ("in:codx", "did you mean in:codex?"),
            ("rule:dead-lnik", "did you mean rule:dead-link?"),
            ("-format:x", "format: takes prose tpmn directory unknown"),
        ] {
            let error = Filter::parse(word).unwrap_err();
            assert!(error.to_string().ends_with(advice), "{error}");
            assert!(!error.is_unfinished);
        }
    }
}
