//! How a host offers one entry that it loads to its model.

use serde::Serialize;

use super::candidates::{Candidates, Narrowing, fit, listing_settings};
use crate::catalog::{Catalog, Entry};
use crate::hosts::{Fate, Host, ListingRoom, Restriction, SwitchEffect, adapter_of};
use crate::inspect::verdict::{Loading, describe_switch, verdict};
use crate::text;

/// How much of an entry reaches the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Offered {
    /// Its name and description are listed.
    Described,
    /// No description reaches the model.
    NameOnly,
    /// It is not listed, and runs when the user asks for it.
    UserOnly,
    /// It is listed once a matching file or folder is touched.
    Conditional,
}

/// How an entry is offered, in words.
#[derive(Clone, Debug)]
pub struct Offer {
    pub offered: Offered,
    /// A clause on what limits it, and why.
    pub limit: Option<String>,
    /// The description as the model gets it, masked. A conditional entry's comes later.
    pub listed_as: Option<String>,
    /// Whether that lacks words of the author's description, or has others.
    pub differs: bool,
}

/// How `host` offers `entry`. It is `None` unless the host loads it and its listing is known.
pub fn offered(catalog: &Catalog, entry: &Entry, host: &'static Host) -> Option<Offered> {
    let loading = verdict(catalog, entry, host).loading()?;
    Some(Standing::of(catalog, entry, loading, host)?.offered())
}

impl Offer {
    /// It is `None` unless the host loads the entry and its listing is known.
    pub fn by(catalog: &Catalog, entry: &Entry, host: &'static Host) -> Option<Self> {
        let loading = verdict(catalog, entry, host).loading()?;
        Self::of(catalog, entry, loading, host)
    }

    /// It is `None` if the host's listing is not known.
    pub fn of(
        catalog: &Catalog,
        entry: &Entry,
        loading: Loading,
        host: &'static Host,
    ) -> Option<Self> {
        let standing = Standing::of(catalog, entry, loading, host)?;
        let offered = standing.offered();
        let mut offer = Self {
            offered,
            limit: standing.limit_in_words(catalog),
            listed_as: None,
            differs: false,
        };
        if matches!(offered, Offered::Described | Offered::Conditional) {
            let reading = loading.reading?;
            let settings = listing_settings(catalog, host);
            let whole = adapter_of(host.id).lister()?.describe(reading, &settings);
            let listed = match standing.fate {
                Fate::Shortened(chars) => text::first_chars(&whole, chars),
                _ => &whole,
            };
            let is_cut = listed.chars().count() < reading.description.trim().chars().count()
                && !listed
                    .split_whitespace()
                    .eq(reading.description.split_whitespace());
            offer.differs =
                is_cut || reading.is_described_by_body || reading.misreads(&entry.summary);
            offer.listed_as = Some(text::mask(listed).into_owned());
        }
        Some(offer)
    }
}

/// All that decides how an entry is offered.
struct Standing<'a> {
    loading: Loading<'a>,
    narrowing: Option<Narrowing<'a>>,
    has_description: bool,
    fate: Fate,
}

impl<'a> Standing<'a> {
    fn of(
        catalog: &Catalog,
        entry: &Entry,
        loading: Loading<'a>,
        host: &'static Host,
    ) -> Option<Self> {
        Some(Self {
            loading,
            narrowing: Narrowing::of(&loading, host),
            has_description: !loading.reading?.description.is_empty(),
            fate: fate_of(catalog, entry, host),
        })
    }

    fn offered(&self) -> Offered {
        match self.narrowing {
            _ if self.fate == Fate::LeftOut => Offered::UserOnly,
            Some(Narrowing::Switch(switch)) if switch.effect == SwitchEffect::NameOnly => {
                Offered::NameOnly
            }
            Some(Narrowing::Restriction(Restriction::Paths(_)) | Narrowing::Subfolder(_)) => {
                Offered::Conditional
            }
            Some(Narrowing::Switch(_) | Narrowing::Restriction(_)) => Offered::UserOnly,
            None if self.fate == Fate::DescriptionDropped || !self.has_description => {
                Offered::NameOnly
            }
            None => Offered::Described,
        }
    }

    fn limit_in_words(&self, catalog: &Catalog) -> Option<String> {
        const FULL: &str = "because the listing is over its budget";
        let environment = catalog.environment();
        Some(match (self.narrowing, self.fate) {
            (_, Fate::LeftOut) => format!("not listed, {FULL}"),
            (Some(Narrowing::Switch(switch)), _) => describe_switch(switch, environment),
            (Some(Narrowing::Restriction(Restriction::UserOnly(cause))), _) => {
                format!("only you can start it, because {cause}")
            }
            (Some(Narrowing::Restriction(Restriction::Paths(globs))), _) => {
                let globs = text::mask(&globs.join(", ")).into_owned();
                format!("listed only once a file is read or edited that matches `paths`: {globs}")
            }
            (Some(Narrowing::Subfolder(folder)), _) => {
                let folder = environment.shorten(folder);
                format!("listed only once a file in {folder} is read or edited")
            }
            (_, Fate::DescriptionDropped) => format!("listed by name only, {FULL}"),
            (_, Fate::Shortened(chars)) => {
                format!(
                    "its description is cut to {}, {FULL}",
                    text::count(chars, "character")
                )
            }
            _ if !self.has_description => {
                "listed by name only: its description is empty".to_owned()
            }
            _ => describe_switch(self.loading.switch?, environment),
        })
    }
}

/// What the limit of the host's listing does to `entry`. The whole listing is laid out once.
fn fate_of(catalog: &Catalog, entry: &Entry, host: &'static Host) -> Fate {
    let fates = catalog.listing_fates.get_or_init(host, || {
        let settings = listing_settings(catalog, host);
        if settings.room == ListingRoom::Unlimited {
            return Vec::new();
        }
        let candidates = Candidates::of(catalog, host, &settings);
        let lines = fit(host, &candidates.items, &settings).lines;
        let mut fates = vec![Fate::Whole; catalog.entries.len()];
        for (position, line) in candidates.positions.iter().zip(lines) {
            if let Some(position) = position {
                fates[*position] = line.fate;
            }
        }
        fates
    });
    if fates.is_empty() {
        return Fate::Whole;
    }
    catalog
        .position(&entry.id())
        .map_or(Fate::Whole, |position| fates[position])
}
