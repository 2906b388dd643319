//! Which entries `list`, `search` and `find` are about.

use color_eyre::Result;
use color_eyre::eyre::eyre;

use super::args::{KindChoice, ListArguments};
use super::context::CommandContext;
use crate::catalog::{Catalog, Entry, Scope};
use crate::skill::BodyFormat;

/// The flags `--kind`, `--scope` and `--no-tpmn`.
pub struct EntryChoice {
    kind: KindChoice,
    scope: Option<Scope>,
    hides_tpmn: bool,
}

impl EntryChoice {
    pub fn new(arguments: &ListArguments, default_kind: KindChoice) -> Self {
        Self {
            kind: arguments.kind.unwrap_or(default_kind),
            scope: arguments.scope,
            hides_tpmn: arguments.no_tpmn,
        }
    }

    /// The entries that the totals count. `--no-tpmn` does not change these.
    pub fn considered<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Entry> {
        let entries = catalog.entries.iter();
        entries.filter(|entry| self.considers(entry)).collect()
    }

    pub fn shows(&self, entry: &Entry) -> bool {
        let is_hidden = self.hides_tpmn && entry.format() == BodyFormat::Tpmn;
        !is_hidden && self.considers(entry)
    }

    fn considers(&self, entry: &Entry) -> bool {
        self.kind.includes(entry.kind()) && self.scope.is_none_or(|scope| scope == entry.scope)
    }
}

/// Scans the PATH arguments, or the installed entries if there are none.
pub fn scan(context: &mut CommandContext, arguments: &ListArguments) -> Result<Catalog> {
    let sources = context.open_paths(&arguments.paths)?;
    Ok(Catalog::scan(&context.environment, &sources))
}

/// The same for a command whose paths follow a query. In `skilltop search release notes`, the
/// second word is taken for a path, so the error suggests quotes.
pub fn scan_after_query(
    context: &mut CommandContext,
    arguments: &ListArguments,
) -> Result<Catalog> {
    scan(context, arguments)
        .map_err(|error| eyre!("{error}; a query of several words needs quotes"))
}
