//! The documents of `list`, `search` and `show`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::{self, Body, Catalog, Kind, Scope};
use crate::inspect::Status;
use crate::report::card::View;
use crate::report::listing::{Listing, location};
use crate::search::Relevance;
use crate::skill::{self, Format};
use crate::text;

#[derive(Serialize, JsonSchema)]
pub struct ListDocument<'a> {
    project_slug: String,
    searched_at: String,
    query: Option<&'a str>,
    /// The counts are taken after `--kind` and `--scope`, and before the query and `--no-tpmn`.
    skill_count: usize,
    tpmn_count: usize,
    prose_count: usize,
    directory_count: usize,
    archived_count: usize,
    match_count: usize,
    entries: Vec<Entry<'a>>,
    suggestions: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Entry<'a> {
    name: &'a str,
    kind: Kind,
    scope: Scope,
    plugin: Option<&'a str>,
    enabled: bool,
    /// The real path of the file, or of the folder if it has no SKILL.md.
    path: Option<Cow<'a, str>>,
    /// Each way that it is reached.
    paths: Vec<Cow<'a, str>>,
    /// In a list, the first 200 characters.
    description: &'a str,
    format: Format,
    /// `active` or `archived`.
    location: &'static str,
    has_scripts: bool,
    has_references: bool,
    relevance: Relevance,
    /// The skill whose folder holds this one.
    pack: Option<String>,
}

impl<'a> Entry<'a> {
    fn new(entry: &'a catalog::Entry, relevance: Relevance, description: &'a str) -> Self {
        let path = (entry.kind() != Kind::Builtin).then(|| entry.path.to_string_lossy());
        let mut paths: Vec<_> = entry
            .routes
            .iter()
            .map(|route| route.path.to_string_lossy())
            .collect();
        paths.extend(path.clone().filter(|_| entry.routes.is_empty()));
        paths.dedup();
        Self {
            name: &entry.name,
            kind: entry.kind(),
            scope: entry.scope,
            plugin: entry.plugin().map(|plugin| plugin.name.as_str()),
            enabled: entry.enabled,
            path,
            paths,
            description,
            format: entry.format(),
            location: location(entry),
            has_scripts: entry.has_scripts,
            has_references: entry.has_references,
            relevance,
            pack: entry.pack(),
        }
    }
}

impl<'a> ListDocument<'a> {
    pub fn new(catalog: &Catalog, listing: &Listing<'a>) -> Self {
        Self {
            project_slug: skill::file_name(catalog.environment().project_root()),
            searched_at: format!("{:.0}", jiff::Timestamp::now()),
            query: listing.query,
            skill_count: listing.considered.len(),
            tpmn_count: listing.count(Format::Tpmn),
            prose_count: listing.count(Format::Prose),
            directory_count: listing.count(Format::Directory),
            archived_count: listing.archived(),
            match_count: listing.matches(),
            entries: listing
                .shown
                .iter()
                .map(|(entry, relevance)| {
                    Entry::new(
                        entry,
                        *relevance,
                        text::first_chars(&entry.summary.description, 200),
                    )
                })
                .collect(),
            suggestions: listing.suggestions(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ShowDocument<'a> {
    suggestions: &'a [String],
    cards: Vec<Card<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Card<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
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
    tokens: Option<Tokens>,
    /// Pre-approved tools, load-time commands, hooks and scripts.
    powers: BTreeMap<String, &'a str>,
    copies: Vec<Copy<'a>>,
    /// By host id. Null for agents, MCP servers and built-ins.
    available_in: Option<BTreeMap<&'static str, Verdict<'a>>>,
    mcp: Option<Server<'a>>,
    notes: &'a [String],
}

/// Estimates.
#[derive(Serialize, JsonSchema)]
struct Tokens {
    always: usize,
    on_use: usize,
}

#[derive(Serialize, JsonSchema)]
struct Copy<'a> {
    path: Cow<'a, str>,
    identical: bool,
    remark: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct Verdict<'a> {
    status: Status,
    reason: &'a str,
    installed: bool,
    /// A command that would make the host load it.
    fix: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
struct Server<'a> {
    host: &'static str,
    transport: &'a str,
    /// The command line or URL, with secrets masked.
    target: &'a str,
    settings: &'a [String],
}

impl<'a> ShowDocument<'a> {
    pub fn new(views: &[View<'a>], suggestions: &'a [String]) -> Self {
        Self {
            suggestions,
            cards: views.iter().map(Card::new).collect(),
        }
    }
}

impl<'a> Card<'a> {
    fn new(
        &View {
            entry, card, used, ..
        }: &View<'a>,
    ) -> Self {
        let verdicts = card.available_in.iter().map(|it| {
            (
                it.host.id.as_str(),
                Verdict {
                    status: it.status,
                    reason: &it.reason,
                    installed: it.installed,
                    fix: it.command.as_deref(),
                },
            )
        });
        let copies = card.copies.iter().map(|it| Copy {
            path: it.path.to_string_lossy(),
            identical: it.identical,
            remark: Some(&*it.remark).filter(|it| !it.is_empty()),
        });
        Self {
            entry: Entry::new(entry, Relevance::None, &entry.summary.description),
            r#type: card.label,
            source: card.source.as_deref(),
            version: card.version.as_deref(),
            installed: card.installed.map(|date| date.to_string()),
            updated: card.updated.map(|date| date.to_string()),
            arguments: entry.summary.arguments.as_deref(),
            model: entry.summary.model.as_deref(),
            capabilities: card.capabilities.as_deref(),
            uses: used.map(|used| used.count),
            last_used: used
                .and_then(|used| used.last_date())
                .map(|date| date.to_string()),
            tokens: entry.has_source().then(|| Tokens {
                always: entry.tokens_always(),
                on_use: entry.tokens_on_use(),
            }),
            powers: card
                .powers
                .iter()
                .map(|(name, details)| {
                    (
                        name.to_lowercase().replace([' ', '-'], "_"),
                        details.as_str(),
                    )
                })
                .collect(),
            copies: copies.collect(),
            available_in: (!card.available_in.is_empty()).then(|| verdicts.collect()),
            mcp: match &entry.body {
                Body::Mcp(server) => Some(Server {
                    host: server.host,
                    transport: &server.transport,
                    target: &server.target,
                    settings: &server.settings,
                }),
                _ => None,
            },
            notes: &card.notes,
        }
    }
}
