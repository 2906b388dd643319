//! The `show` command, which prints a card for each entry with a name or at a path.

use std::path::Path;
use std::sync::Arc;

use color_eyre::Result;

use super::context::{CommandContext, looks_like_path};
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::catalog::{Catalog, Entry};
use crate::finding::Problem;
use crate::history::HistoryStatus;
use crate::inspect::{Card, Usage};
use crate::powers::Powers;
use crate::report::card::{self, CardView};
use crate::report::json::ShowDocument;
use crate::report::listing;
use crate::search;
use crate::search::triggers::{Listings, SkillTrial};

/// Finding one card's rivals takes time in proportion to the size of the catalog.
const MAX_CARDS_WITH_RIVALS: usize = 20;

/// Looks for `name` among the installed entries, and then as a folder that is not installed.
pub fn run(context: &CommandContext, printer: &Printer, name: &str) -> Result<CommandOutcome> {
    let installed = Arc::new(context.scan_installed());
    let mut problems = context.problems(&installed);
    let path = context.locate(Path::new(name));

    let uninstalled;
    let mut catalog = &installed;
    let mut matches = find_installed(&installed, name, &path);
    if matches.is_empty()
        && let Ok(folder) = context.folder_for(&path)
    {
        uninstalled = Arc::new(context.scan_folder(folder));
        catalog = &uninstalled;
        problems.extend_from_slice(&catalog.problems);
        context.notify_of_ignored(catalog);
        matches = catalog.entries.iter().collect();
    }

    if matches.is_empty() {
        print_no_match(printer, &installed, name, &problems)?;
        return Ok(CommandOutcome::Failure);
    }
    // The path of a skill means that skill, and not those that are nested in its folder.
    let is_skill_folder = matches
        .iter()
        .any(|entry| entry.has_skill_file() && entry.folder() == path);
    if is_skill_folder && is_existing_path(name, &path) {
        matches.retain(|entry| entry.folder() == path);
    }
    let history = context.peek_at_history(catalog);
    print_cards(printer, catalog, &matches, &history, problems)?;
    Ok(CommandOutcome::Success)
}

/// The entries called `name`, or else those at or below `path`, which is `name` read as a path.
fn find_installed<'a>(installed: &'a Catalog, name: &str, path: &Path) -> Vec<&'a Entry> {
    if !is_existing_path(name, path) {
        let named = installed.resolve(name);
        if !named.is_empty() || !exists(path) {
            return named;
        }
    }
    installed.below(&[path.to_owned()])
}

/// Whether `name` is written as a path, and something is there.
fn is_existing_path(name: &str, located: &Path) -> bool {
    looks_like_path(Path::new(name)) && exists(located)
}

/// Unlike `Path::exists`, this counts a broken link, which has a card of its own.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn print_no_match(
    printer: &Printer,
    installed: &Catalog,
    name: &str,
    problems: &[Problem],
) -> Result<()> {
    let suggestions = search::suggest(&installed.entries, name);
    if printer.wants_json {
        return printer.print_json(&ShowDocument::new(&[], &suggestions), problems);
    }
    let mut page = printer.new_page();
    page.plain(listing::no_match_message(name, &suggestions));
    printer.print_page(&page, problems)
}

fn print_cards(
    printer: &Printer,
    catalog: &Arc<Catalog>,
    entries: &[&Entry],
    history: &HistoryStatus,
    mut problems: Vec<Problem>,
) -> Result<()> {
    let usage = Usage::read(catalog.environment());
    problems.extend_from_slice(&usage.problems);

    let cards: Vec<(Card, Powers)> = entries
        .iter()
        .map(|entry| load_card(catalog, entry))
        .collect();
    let listings = Listings::new(Arc::clone(catalog), catalog.neighbours().map(Arc::new));
    let first_entries = entries.iter().take(MAX_CARDS_WITH_RIVALS);
    let trials: Vec<_> = first_entries
        .map(|entry| SkillTrial::in_first_host(&listings, entry))
        .collect();
    let mut views = Vec::new();
    for (index, (entry, (card, powers))) in entries.iter().zip(&cards).enumerate() {
        let trial = trials.get(index).and_then(Option::as_ref);
        views.push(CardView {
            catalog,
            entry,
            card,
            powers,
            change: history.note_for(entry),
            used: usage.of(catalog, entry),
            audit: None,
            rivals: trial.map(|trial| &trial.rivals[..]),
        });
    }

    if printer.wants_json {
        return printer.print_json(&ShowDocument::new(&views, &[]), &problems);
    }
    let mut page = printer.new_page();
    for view in &views {
        card::render_for_show(&mut page, view);
    }
    printer.print_page(&page, &problems)
}

/// Builds the entry's card from its files and from its history in git.
fn load_card(catalog: &Catalog, entry: &Entry) -> (Card, Powers) {
    let skill = if entry.has_source() {
        entry.load().ok()
    } else {
        None
    };
    let mut card = Card::new(catalog, entry, skill.as_ref());
    if let Some(date) = Card::commit_date(entry) {
        card.updated = Some(date);
    }
    let powers = skill.map(|skill| Powers::of_entry(catalog, entry, &skill));
    (card, powers.unwrap_or_default())
}
