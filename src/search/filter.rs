//! The `is:`, `in:`, `from:` and `format:` words of a query.

use strum::{EnumString, VariantNames};

use crate::audit::Tallies;
use crate::catalog::{Catalog, Entry, Host, hosts};
use crate::inspect::{Status, Usage, verdict};
use crate::skill::Format;

/// What filters look at besides the entry.
#[derive(Clone, Copy)]
pub struct FilterContext<'a> {
    pub catalog: &'a Catalog,
    pub tallies: &'a Tallies,
    pub usage: &'a Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Error,
    Warning,
    Archived,
    Disabled,
    Shadowed,
    Refused,
    Unused,
}

#[derive(Clone, Debug)]
pub enum Filter {
    Is(State),
    In(&'static Host),
    From(String),
    Format(Format),
}

impl Filter {
    /// `None` if the word is no filter; an error, with the choices, if it is one with a value that is not known.
    pub fn parse(word: &str) -> Option<Result<Self, String>> {
        let (key, value) = word.split_once(':')?;
        let value = value.to_lowercase();
        Some(match key {
            "is" => value
                .parse()
                .map(Self::Is)
                .map_err(|_| format!("is: takes {}", State::VARIANTS.join(" "))),
            "in" => (hosts().iter().find(|host| {
                !value.is_empty() && (host.id == value || host.short_name() == value)
            }))
            .map(Self::In)
            .ok_or_else(|| {
                "in: takes a host, such as claude codex cursor gemini vscode".to_owned()
            }),
            "from" if value.is_empty() => {
                Err("from: takes user project plugin npx gh gstack, or a plugin's name".to_owned())
            }
            "from" => Ok(Self::From(value)),
            "format" => value
                .parse()
                .map(Self::Format)
                .map_err(|_| "format: takes prose tpmn directory unknown".to_owned()),
            _ => return None,
        })
    }

    pub fn accepts(&self, entry: &Entry, facts: FilterContext) -> bool {
        let catalog = facts.catalog;
        let counts = || {
            facts
                .tallies
                .get(&entry.path)
                .map(|tally| tally.counts)
                .unwrap_or_default()
        };
        let somewhere = |status: Status| {
            catalog
                .installation
                .installed_hosts
                .iter()
                .any(|host| verdict(catalog, entry, host).status() == status)
        };
        match self {
            Self::Is(State::Error) => counts().errors > 0,
            Self::Is(State::Warning) => counts().warnings > 0,
            Self::Is(State::Archived) => entry.is_archived(),
            Self::Is(State::Disabled) => !entry.enabled || somewhere(Status::Disabled),
            Self::Is(State::Shadowed) => somewhere(Status::Shadowed),
            Self::Is(State::Refused) => somewhere(Status::Refused),
            Self::Is(State::Unused) => facts.usage.of(catalog, entry).is_none(),
            Self::In(host) => verdict(catalog, entry, host).status() == Status::Loads,
            Self::From(source) => {
                let is_plugin = entry.plugin().is_some_and(|plugin| {
                    plugin.id.to_lowercase().starts_with(source) || plugin.name == *source
                });
                entry.source_word() == source || entry.scope.to_string() == *source || is_plugin
            }
            Self::Format(format) => entry.format() == *format,
        }
    }
}
