//! The filters of a query: the words that begin with `is:`, `in:`, `from:`, `format:` or `rule:`.

use strum::{EnumString, VariantNames};

use crate::audit::Tallies;
use crate::catalog::{Catalog, Entry};
use crate::finding::{Counts, Rule};
use crate::hosts::Host;
use crate::inspect::{LoadStatus, Offered, Usage, offered, verdict};
use crate::skill::BodyFormat;

/// What filters look at besides the entry itself.
#[derive(Clone, Copy)]
pub struct FilterContext<'a> {
    pub catalog: &'a Catalog,
    pub tallies: &'a Tallies,
    pub usage: &'a Usage,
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

/// The values of `is:`.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum EntryCondition {
    Error,
    Warning,
    Archived,
    Disabled,
    Shadowed,
    Refused,
    Unused,
    NameOnly,
    UserOnly,
    Conditional,
}

/// A filter has a value that it does not take. The message lists those that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FilterValueError {
    #[error("is: takes {}", EntryCondition::VARIANTS.join(" "))]
    Condition,
    #[error("in: takes a host, such as claude codex cursor gemini vscode")]
    Host,
    #[error("from: takes user project plugin npx gh gstack, or a plugin's name")]
    Source,
    #[error("format: takes prose tpmn directory unknown")]
    Format,
    #[error("rule: takes a rule's id, such as dead-link")]
    Rule,
}

impl Filter {
    /// Reads one word of a query. Returns `Ok(None)` if it is an ordinary word.
    pub fn parse(word: &str) -> Result<Option<Self>, FilterValueError> {
        let Some((key, value)) = word.split_once(':') else {
            return Ok(None);
        };
        let value = value.to_lowercase();
        let test = match key.strip_prefix('-').unwrap_or(key) {
            "is" => FilterTest::Is(value.parse().map_err(|_| FilterValueError::Condition)?),
            "in" => FilterTest::In(Host::named(&value).ok_or(FilterValueError::Host)?),
            "from" if value.is_empty() => return Err(FilterValueError::Source),
            "from" => FilterTest::From(value),
            "format" => FilterTest::Format(value.parse().map_err(|_| FilterValueError::Format)?),
            "rule" => FilterTest::Rule(value.parse().map_err(|_| FilterValueError::Rule)?),
            _ => return Ok(None),
        };
        let is_negated = key.starts_with('-');
        Ok(Some(Self { test, is_negated }))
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
            Self::Archived => entry.is_archived(),
            Self::Disabled => !entry.enabled || context.in_any_host(entry, LoadStatus::Disabled),
            Self::Shadowed => context.in_any_host(entry, LoadStatus::Shadowed),
            Self::Refused => context.in_any_host(entry, LoadStatus::Refused),
            Self::Unused => context.usage.of(context.catalog, entry).is_none(),
            Self::NameOnly => context.is_offered(entry, Offered::NameOnly),
            Self::UserOnly => context.is_offered(entry, Offered::UserOnly),
            Self::Conditional => context.is_offered(entry, Offered::Conditional),
        }
    }
}

impl FilterContext<'_> {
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
    fn a_half_typed_filter_says_which_value_is_wrong() {
        for (word, error) in [
            ("is:err", FilterValueError::Condition),
            ("in:", FilterValueError::Host),
            ("from:", FilterValueError::Source),
            ("rule:dead", FilterValueError::Rule),
            ("-format:x", FilterValueError::Format),
        ] {
            assert_eq!(Filter::parse(word).unwrap_err(), error);
        }
    }
}
