//! `show`.

use std::path::Path;

use super::{Context, Outcome, Output, targets};
use crate::catalog::{Catalog, Entry, Sources};
use crate::inspect::{Card, Usage};
use crate::report::card::View;
use crate::report::json::ShowDocument;
use crate::report::listing::no_match;
use crate::search;
use crate::skill::Skill;

pub fn run(context: &Context, output: &Output, name: &str) -> Result<Outcome, String> {
    let installed = Catalog::scan(&context.environment, &context.installed());
    let path = context.locate(Path::new(name));
    let exists = path.symlink_metadata().is_ok();
    let mut matches = if targets::is_path(Path::new(name)) && exists {
        Vec::new()
    } else {
        installed.resolve(name)
    };
    let mut uninstalled = None;
    if matches.is_empty() && exists {
        matches = installed.below(std::slice::from_ref(&path));
        if matches.is_empty() {
            uninstalled = context
                .folder(&path)
                .ok()
                .map(|folder| Catalog::scan(&context.environment, &Sources::Paths(vec![folder])));
        }
    }
    let catalog = uninstalled.as_ref().unwrap_or(&installed);
    matches.extend(uninstalled.iter().flat_map(|catalog| &catalog.entries));
    // A pack's folder means the pack, not all that is in it.
    if exists
        && matches
            .iter()
            .any(|entry| entry.folder() == path && entry.is_skill())
        && targets::is_path(Path::new(name))
    {
        matches.retain(|entry| entry.folder() == path);
    }
    let usage = if matches.is_empty() {
        Usage::default()
    } else {
        Usage::read(&context.environment)
    };
    let cards: Vec<_> = matches.iter().map(|entry| card(catalog, entry)).collect();
    let views: Vec<_> = matches
        .iter()
        .zip(&cards)
        .map(|(entry, card)| View {
            catalog,
            entry,
            card,
            used: usage.of(catalog, entry),
            audit: None,
        })
        .collect();
    let suggestions = if matches.is_empty() {
        search::suggest(&installed.entries, name)
    } else {
        Vec::new()
    };
    let problems = [context.problems(&installed), usage.problems.clone()].concat();
    if output.is_json {
        output.print_json(ShowDocument::new(&views, &suggestions), &problems)?;
    } else {
        let mut page = output.page();
        views
            .iter()
            .for_each(|view| crate::report::card::render_for_show(&mut page, view));
        if views.is_empty() {
            page.plain(no_match(name, &suggestions));
        }
        output.print(&page, &problems)?;
    }
    Ok(if matches.is_empty() {
        Outcome::Failed
    } else {
        Outcome::Fine
    })
}

fn card(catalog: &Catalog, entry: &Entry) -> Card {
    let card = Card::new(
        catalog,
        entry,
        entry
            .has_source()
            .then(|| Skill::load(&entry.path).ok())
            .flatten()
            .as_ref(),
    );
    Card {
        updated: Card::commit_date(entry).or(card.updated),
        ..card
    }
}
