//! The document of `show`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::entry::JsonEntry;
use super::powers::{JsonNeed, JsonPower};
use crate::catalog::{Entry, EntryData};
use crate::history::Cause;
use crate::inspect::{Card, LoadStatus, Offered};
use crate::powers::{PowerKind, Powers};
use crate::report::card::CardView;
use crate::text;

/// How many powers of one kind are named in words before the rest are only counted.
const MAX_NAMED_POWERS: usize = 12;

/// A card for each entry that matches, or else names that the user may have meant.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShowDocument<'a> {
    suggestions: &'a [String],
    cards: Vec<JsonCard<'a>>,
}

impl<'a> ShowDocument<'a> {
    pub fn new(views: &[CardView<'a>], suggestions: &'a [String]) -> Self {
        Self {
            suggestions,
            cards: views.iter().map(JsonCard::new).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Card"))]
struct JsonCard<'a> {
    #[serde(flatten)]
    entry: JsonEntry<'a>,
    r#type: &'static str,
    source: Option<&'a str>,
    version: Option<&'a str>,
    installed: Option<String>,
    updated: Option<String>,
    arguments: Option<&'a str>,
    model: Option<&'a str>,
    capabilities: Option<&'a str>,
    /// Null if no use is recorded, which does not mean that there was none.
    uses: Option<usize>,
    last_used: Option<String>,
    tokens: Option<JsonTokens>,
    /// For each kind of power that it has, a list in words.
    powers: BTreeMap<PowerKind, String>,
    /// Each power with its place, the broadest first. Those of its plugin are included.
    may: Vec<JsonPower<'a>>,
    needs: Vec<JsonNeed<'a>>,
    /// The change that has not been accepted, if there is one.
    changed: Option<Cause>,
    copies: Vec<JsonCopy<'a>>,
    /// By host id. Null for agents, MCP servers and built-ins.
    available_in: Option<BTreeMap<&'static str, JsonAvailability<'a>>>,
    mcp: Option<JsonMcpServer<'a>>,
    notes: &'a [String],
    /// The skills that compete for its requests. Null for other kinds, and after the first 20 cards.
    rivals: Option<&'a [String]>,
}

impl<'a> JsonCard<'a> {
    fn new(view: &CardView<'a>) -> Self {
        let CardView {
            entry, card, used, ..
        } = *view;
        let last_used = used.and_then(|used| used.last_date());
        Self {
            entry: JsonEntry::new(entry),
            rivals: view.rivals,
            r#type: card.label,
            source: card.source.as_deref(),
            version: card.version.as_deref(),
            installed: card.installed.map(|date| date.to_string()),
            updated: card.updated.map(|date| date.to_string()),
            arguments: entry.summary.arguments.as_deref(),
            model: entry.summary.model.as_deref(),
            capabilities: card.capabilities.as_deref(),
            uses: used.map(|used| used.count),
            last_used: last_used.map(|date| date.to_string()),
            tokens: tokens(entry),
            powers: powers_in_words(view.powers),
            may: view.powers.powers.iter().map(JsonPower::new).collect(),
            needs: view.powers.needs.iter().map(JsonNeed::new).collect(),
            changed: view.change.map(|note| note.cause),
            copies: copies(card),
            available_in: availability_by_host(card),
            mcp: mcp_server(entry),
            notes: &card.notes,
        }
    }
}

/// Estimates.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Tokens"))]
struct JsonTokens {
    always: usize,
    on_use: usize,
}

fn tokens(entry: &Entry) -> Option<JsonTokens> {
    if !entry.has_source() {
        return None;
    }
    Some(JsonTokens {
        always: entry.tokens_always(),
        on_use: entry.tokens_on_use(),
    })
}

fn powers_in_words(powers: &Powers) -> BTreeMap<PowerKind, String> {
    let mut by_kind = BTreeMap::new();
    for group in powers.by_kind() {
        let subjects: Vec<&str> = group.iter().map(|power| power.subject.as_str()).collect();
        by_kind.insert(
            group[0].kind,
            text::abridged_list(&subjects, MAX_NAMED_POWERS),
        );
    }
    by_kind
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Copy"))]
struct JsonCopy<'a> {
    path: Cow<'a, str>,
    identical: bool,
    remark: Option<&'a str>,
}

fn copies(card: &Card) -> Vec<JsonCopy<'_>> {
    let mut copies = Vec::new();
    for copy in &card.copies {
        copies.push(JsonCopy {
            path: copy.path.to_string_lossy(),
            identical: copy.identical,
            remark: Some(copy.remark.as_str()).filter(|remark| !remark.is_empty()),
        });
    }
    copies
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Verdict"))]
struct JsonAvailability<'a> {
    status: LoadStatus,
    reason: &'a str,
    installed: bool,
    /// A command that would make the host load it.
    fix: Option<&'a str>,
    /// Null unless the host loads it and its listing is known.
    offered: Option<Offered>,
    /// The description as the model gets it. Null if none reaches the model.
    listed_as: Option<&'a str>,
}

fn availability_by_host(card: &Card) -> Option<BTreeMap<&'static str, JsonAvailability<'_>>> {
    if card.available_in.is_empty() {
        return None;
    }
    let mut by_host = BTreeMap::new();
    for availability in &card.available_in {
        let offer = availability.offer.as_ref();
        let json = JsonAvailability {
            status: availability.status,
            reason: &availability.reason,
            installed: availability.installed,
            fix: availability.command.as_deref(),
            offered: offer.map(|offer| offer.offered),
            listed_as: offer.and_then(|offer| offer.listed_as.as_deref()),
        };
        by_host.insert(availability.host.id.as_str(), json);
    }
    Some(by_host)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Server"))]
struct JsonMcpServer<'a> {
    host: &'static str,
    transport: &'a str,
    /// The command line or URL, with secrets masked.
    target: &'a str,
    settings: &'a [String],
}

fn mcp_server(entry: &Entry) -> Option<JsonMcpServer<'_>> {
    let EntryData::Mcp(server) = &entry.data else {
        return None;
    };
    Some(JsonMcpServer {
        host: server.host().id.as_str(),
        transport: server.transport().as_str(),
        target: &server.target,
        settings: &server.settings,
    })
}
