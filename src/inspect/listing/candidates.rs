//! Gathers all that a host means to list, before its limit is applied.

use std::borrow::Cow;
use std::path::Path;

use crate::catalog::{Catalog, Entry, Kind, Provenance, Scope};
use crate::hosts::{
    BundledKind, BundledSkill, Clash, FittedListing, Host, ListedLine, Lister, ListingItem,
    ListingSettings, Restriction, RootOrigin, Switch, SwitchEffect, SwitchSubject, UseCount,
    adapter_of,
};
use crate::inspect::verdict::{LoadVerdict, Loading, verdict};
use crate::skill::SKILL_FILE;

/// What keeps an entry that loads from being listed with its description, whatever the room.
#[derive(Clone, Copy)]
pub enum Narrowing<'a> {
    Switch(&'a Switch),
    Restriction(&'a Restriction),
    /// It is in a root below this folder of the project.
    Subfolder(&'a Path),
}

impl<'a> Narrowing<'a> {
    /// The strongest of those that hold.
    pub fn of(loading: &Loading<'a>, host: &Host) -> Option<Self> {
        let switch_with = |effect| loading.switch.filter(|switch| switch.effect == effect);
        if let Some(restriction @ Restriction::UserOnly(_)) = loading.restriction {
            return Some(Self::Restriction(restriction));
        }
        if let Some(switch) = switch_with(SwitchEffect::UserOnly) {
            return Some(Self::Switch(switch));
        }
        if let Some(restriction) = loading.restriction {
            return Some(Self::Restriction(restriction));
        }
        if let Some(route) = loading.route
            && route
                .root
                .reader(host)
                .is_some_and(|it| it.origin == RootOrigin::Subfolder)
        {
            return route.root.project.as_deref().map(Self::Subfolder);
        }
        switch_with(SwitchEffect::NameOnly).map(Self::Switch)
    }

    fn keeps_name_listed(self) -> bool {
        matches!(self, Self::Switch(switch) if switch.effect == SwitchEffect::NameOnly)
    }
}

/// The items of one host's listing.
pub struct Candidates<'a> {
    pub items: Vec<ListingItem<'a>>,
    /// For each item, its entry's position in the catalog. A bundled skill may have none.
    pub positions: Vec<Option<usize>>,
    /// How many skills the host loads, whether or not it lists them.
    pub loaded: usize,
}

impl<'a> Candidates<'a> {
    pub fn of(catalog: &'a Catalog, host: &'static Host, settings: &ListingSettings) -> Self {
        let mut candidates = Self {
            items: Vec::new(),
            positions: Vec::new(),
            loaded: 0,
        };
        let listable = catalog
            .range_of(Kind::Skill)
            .chain(catalog.range_of(Kind::Command));
        for position in listable {
            let entry = &catalog.entries[position];
            let LoadVerdict::Loads(loading) = verdict(catalog, entry, host) else {
                continue;
            };
            candidates.loaded += usize::from(entry.kind() == Kind::Skill);
            if let Some(item) = item_for(catalog, entry, &loading, host, settings) {
                candidates.items.push(item);
                candidates.positions.push(Some(position));
            }
        }
        if let Some(lister) = adapter_of(host.id).lister()
            && !catalog.installation.is_of_paths()
        {
            for skill in lister.bundled() {
                if let Some(item) = bundled_item(catalog, host, lister, skill, settings) {
                    candidates.items.push(item);
                    candidates.positions.push(None);
                }
            }
        }
        candidates
    }
}

/// The host's settings, or for a catalog of paths, those that know no limit.
pub fn listing_settings(catalog: &Catalog, host: &Host) -> ListingSettings {
    let settings = catalog.installation.settings_of(host.id);
    settings.map(|it| it.listing.clone()).unwrap_or_default()
}

/// Lays `items` out as `host` does. For a host that was never run, each is `- name: description`.
pub fn fit(host: &Host, items: &[ListingItem], settings: &ListingSettings) -> FittedListing {
    if let Some(lister) = adapter_of(host.id).lister() {
        return lister.fit(items, settings);
    }
    let line_for = |item: &ListingItem| {
        let text_chars = item.name.chars().count() + item.description.chars().count();
        ListedLine::whole("- : \n".len() + text_chars)
    };
    FittedListing {
        lines: items.iter().map(line_for).collect(),
        frame_chars: 0,
    }
}

fn item_for<'a>(
    catalog: &Catalog,
    entry: &'a Entry,
    loading: &Loading<'a>,
    host: &Host,
    settings: &ListingSettings,
) -> Option<ListingItem<'a>> {
    let narrowing = Narrowing::of(loading, host);
    if narrowing.is_some_and(|narrowing| !narrowing.keeps_name_listed()) {
        return None;
    }
    let description = match (adapter_of(host.id).lister(), loading.reading) {
        _ if narrowing.is_some() => Cow::Borrowed(""),
        (Some(lister), Some(reading)) => lister.describe(reading, settings),
        _ => Cow::Borrowed(&*entry.summary.description),
    };
    let name = entry.call_name(host.id, loading.route)?;
    let counters = catalog
        .installation
        .settings_of(host.id)
        .map(|it| &it.use_counters);
    let uses = counters.and_then(|counters| counters.get(name.as_ref()));
    let reader = loading.route.and_then(|route| route.root.reader(host));
    let plugin = entry.plugin_on(loading.route);
    let origin = match reader {
        _ if matches!(entry.provenance, Provenance::Bundled(_)) => RootOrigin::Bundled,
        Some(reader) => reader.origin,
        None if plugin.is_some() => RootOrigin::Plugin,
        None if entry.scope == Scope::Project => RootOrigin::Project,
        None => RootOrigin::User,
    };
    Some(ListingItem {
        name,
        declared_name: loading.reading.and_then(|reading| reading.name.as_deref()),
        description,
        is_command: entry.kind() == Kind::Command,
        plugin: plugin.map(|plugin| plugin.name.as_str()),
        origin,
        root_place: reader.map_or(0, |reader| reader.rank.place()),
        root: loading
            .route
            .map_or(entry.folder(), |route| &route.root.path)
            .into(),
        file: loading
            .route
            .map_or(&*entry.path, |route| &route.path)
            .into(),
        uses: uses.copied().unwrap_or_default(),
    })
}

/// The item for a skill that the host brings along, unless a setting or an entry takes its place.
fn bundled_item<'a>(
    catalog: &Catalog,
    host: &Host,
    lister: &dyn Lister,
    skill: &BundledSkill,
    settings: &ListingSettings,
) -> Option<ListingItem<'a>> {
    let root = lister.bundled_root(catalog.environment());
    let file = root
        .as_ref()
        .map(|root| root.join(skill.name).join(SKILL_FILE));
    let subject = SwitchSubject {
        call_name: skill.name,
        own_name: skill.name,
        folder_name: skill.name,
        plugin: None,
        file: file.as_deref().unwrap_or(Path::new("")),
        scope: match skill.kind {
            BundledKind::Skill | BundledKind::Command => Scope::Builtin,
            BundledKind::PluginSkill => Scope::Plugin,
        },
        root: root.as_deref(),
    };
    let switches = &catalog.installation.settings_of(host.id)?.switches;
    let effect = Switch::deciding(switches, &subject).map(|switch| switch.effect);
    if effect >= Some(SwitchEffect::UserOnly) || is_replaced(catalog, host, skill) {
        return None;
    }
    let limit = settings.max_description_chars.unwrap_or(usize::MAX);
    let chars = match effect {
        Some(SwitchEffect::NameOnly) => 0,
        _ => skill.description_chars.min(limit),
    };
    Some(ListingItem {
        name: Cow::Borrowed(skill.name),
        declared_name: None,
        // Only its length counts.
        description: Cow::Owned("x".repeat(chars)),
        is_command: skill.kind == BundledKind::Command,
        plugin: None,
        origin: RootOrigin::Bundled,
        root_place: 0,
        root: root.unwrap_or_default().into(),
        file: file.unwrap_or_default().into(),
        uses: UseCount::default(),
    })
}

/// Whether it is on the disk, and so has an entry, or a skill of the user's has taken its name.
fn is_replaced(catalog: &Catalog, host: &Host, skill: &BundledSkill) -> bool {
    catalog.named(skill.name).any(|entry| {
        if matches!(entry.provenance, Provenance::Bundled(owner) if owner == host.id) {
            return true;
        }
        let LoadVerdict::Loads(loading) = verdict(catalog, entry, host) else {
            return false;
        };
        let name = entry.call_name(host.id, loading.route);
        host.clash != Clash::None && name.as_deref() == Some(skill.name)
    })
}
