//! The document of `budget`.

use std::borrow::Cow;

use serde::Serialize;

use crate::hosts::{Fate, Host, ListingRoom};
use crate::inspect::{BudgetRow, HostPlan, Offered, Planner, Usage};

/// Each host's listing, who loses by its limit, and what to cut.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BudgetDocument<'a> {
    hosts: Vec<JsonListing<'a>>,
    /// The ids of the hosts whose listing is not known.
    unknown_hosts: Vec<&'static str>,
}

impl<'a> BudgetDocument<'a> {
    pub fn new(plans: &'a [HostPlan], unknown: &[&Host], usage: &Usage) -> Self {
        let listings = plans.iter().map(|plan| JsonListing::new(plan, usage));
        Self {
            hosts: listings.collect(),
            unknown_hosts: unknown.iter().map(|host| host.id.as_str()).collect(),
        }
    }
}

/// The sizes are estimates, in characters.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Listing"))]
struct JsonListing<'a> {
    id: &'static str,
    installed: bool,
    /// The version of the host that was observed.
    observed: Option<&'static str>,
    /// What the host sends.
    listing_chars: usize,
    /// What the entries would take if none were cut.
    wanted_chars: usize,
    /// Null for a host without a limit.
    budget_chars: Option<usize>,
    over_budget: bool,
    /// Null unless the limit depends on it.
    context_window: Option<JsonWindow<'a>>,
    sources: Vec<JsonSource>,
    entries: Vec<JsonRow<'a>>,
    /// Those of `--cut`, or else the fewest that leave no loser, the unused first.
    cuts: Vec<JsonCut<'a>>,
    /// What the host would send after those cuts.
    listing_chars_after: usize,
    /// The settings that make those cuts.
    settings: Vec<JsonSnippet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Window"))]
struct JsonWindow<'a> {
    tokens: usize,
    /// How it is known, in words.
    source: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Source"))]
struct JsonSource {
    name: String,
    chars: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Row"))]
struct JsonRow<'a> {
    name: &'a str,
    /// Null for a skill that is part of the host and has no file.
    path: Option<Cow<'a, str>>,
    source: String,
    /// What it would take whole.
    chars: usize,
    offered: Offered,
    /// Whether the limit costs it some or all of its description, or its place.
    cut_by_limit: bool,
    /// Null if no use is recorded.
    uses: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Cut"))]
struct JsonCut<'a> {
    name: &'a str,
    is_plugin: bool,
    chars: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Snippet"))]
struct JsonSnippet {
    file: String,
    /// To be merged into a JSON file, or added at the end of a TOML file.
    text: String,
}

impl<'a> JsonListing<'a> {
    fn new(plan: &'a HostPlan, usage: &Usage) -> Self {
        let planner = &plan.planner;
        let budget = &planner.budget;
        let context_window = match &budget.room {
            ListingRoom::ShareOfWindow { window, .. } => Some(JsonWindow {
                tokens: window.tokens,
                source: &window.source,
            }),
            ListingRoom::Unlimited | ListingRoom::Fixed { .. } => None,
        };
        let sources = budget
            .sources()
            .into_iter()
            .map(|(source, chars)| JsonSource {
                name: source.to_string(),
                chars,
            });
        let cuts = plan.cuts().into_iter().map(|unit| JsonCut {
            name: &unit.name,
            is_plugin: unit.is_plugin,
            chars: unit.chars,
        });
        let snippets = plan.snippets.iter().map(|snippet| JsonSnippet {
            file: snippet.file.display().to_string(),
            text: snippet.text.clone(),
        });
        let rows = budget
            .rows
            .iter()
            .map(|row| JsonRow::new(row, planner, usage));
        Self {
            id: budget.host.id.as_str(),
            installed: budget.installed,
            observed: budget.host.observed.as_deref(),
            listing_chars: budget.listing_chars(),
            wanted_chars: budget.wanted_chars(),
            budget_chars: budget.room.chars(),
            over_budget: budget.is_over(),
            context_window,
            sources: sources.collect(),
            entries: rows.collect(),
            cuts: cuts.collect(),
            listing_chars_after: plan.after.listing_chars(),
            settings: snippets.collect(),
        }
    }
}

impl<'a> JsonRow<'a> {
    fn new(row: &'a BudgetRow, planner: &'a Planner, usage: &Usage) -> Self {
        let catalog = &planner.catalog;
        let entry = row.position.map(|position| &catalog.entries[position]);
        let offered = match row.line.fate {
            Fate::LeftOut => Offered::UserOnly,
            Fate::Whole | Fate::Shortened(_) if row.has_description => Offered::Described,
            Fate::Whole | Fate::Shortened(_) | Fate::DescriptionDropped => Offered::NameOnly,
        };
        Self {
            name: &row.name,
            path: entry.map(|entry| entry.path.to_string_lossy()),
            source: row.source.to_string(),
            chars: row.line.wanted,
            offered,
            cut_by_limit: row.line.fate != Fate::Whole,
            uses: entry.and_then(|entry| Some(usage.of(catalog, entry)?.count)),
        }
    }
}
