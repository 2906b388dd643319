//! Decides whether a host loads an entry.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alone::verdict_alone;
use super::outcome::{LoadStatus, LoadVerdict};
use crate::catalog::{Catalog, Entry, Kind, RootKind, RootRank, Route, RoutePosition};
use crate::hosts::{Clash, Host, PluginNaming, adapter_of};

/// Whether `host` loads `entry`. Of a skill's routes, the one with the best outcome decides.
pub fn verdict<'a>(catalog: &'a Catalog, entry: &'a Entry, host: &Host) -> LoadVerdict<'a> {
    if entry.kind() == Kind::Command {
        return command_verdict(catalog, entry, host);
    }
    entry
        .routes
        .iter()
        .filter(|route| route.root.is_given_path() || route.root.rank_in(host).is_some())
        .map(|route| route_verdict(catalog, entry, route, host))
        .min_by_key(|verdict| verdict.status())
        .unwrap_or(LoadVerdict::Absent)
}

pub fn loads_in(catalog: &Catalog, entry: &Entry, host: &Host) -> bool {
    verdict(catalog, entry, host).status() == LoadStatus::Loads
}

/// Whether `host` loads one of several entries that share the full name of `entry`.
pub fn loads_a_namesake(catalog: &Catalog, entry: &Entry, host: &Host) -> bool {
    let names = catalog
        .loaded_names
        .get_or_init(host, || loaded_shared_names(catalog, host));
    names.contains(entry.full_name().as_ref())
}

fn loaded_shared_names(catalog: &Catalog, host: &Host) -> FxHashSet<String> {
    let mut loaded = FxHashSet::default();
    for (name, _) in catalog.shared_names() {
        for entry in catalog.named(name) {
            if entry.name == name && loads_in(catalog, entry, host) {
                loaded.insert(entry.full_name().into_owned());
            }
        }
    }
    loaded
}

fn route_verdict<'a>(
    catalog: &'a Catalog,
    entry: &'a Entry,
    route: &'a Route,
    host: &Host,
) -> LoadVerdict<'a> {
    let verdict = verdict_alone(catalog, entry, Some(route), host);
    if verdict.status() == LoadStatus::Loads
        && let Some(winner) = winning_rival(catalog, entry, route, host)
    {
        return LoadVerdict::Shadowed(winner);
    }
    verdict
}

/// The other skill that the host loads in place of `entry`, which it reaches by `route`.
fn winning_rival<'a>(
    catalog: &'a Catalog,
    entry: &'a Entry,
    route: &'a Route,
    host: &Host,
) -> Option<&'a Entry> {
    let name = clashing_name(entry, route, host)?;
    let contenders = catalog
        .contenders
        .get_or_init(host, || contenders_by_name(catalog, host));
    let (rival, rival_route) = contenders
        .get(name)?
        .iter()
        .map(|position| route_at(catalog, *position))
        .find(|(rival, _)| rival.path != entry.path)?;
    let are_both_in_plugins = route.root.plugin().and(rival_route.root.plugin()).is_some();
    if are_both_in_plugins && adapter_of(host.id).plugin_naming() == PluginNaming::BareUnlessShared
    {
        return None;
    }
    compare_routes(rival_route, route, host)
        .is_lt()
        .then_some(rival)
}

/// The lesser wins: the stronger root, and within one root the path that the host prefers.
fn compare_routes(one: &Route, other: &Route, host: &Host) -> Ordering {
    let by_root = one.root.rank_in(host).cmp(&other.root.rank_in(host));
    by_root.then_with(|| adapter_of(host.id).compare_rivals(&one.path, &other.path))
}

fn route_at(catalog: &Catalog, position: RoutePosition) -> (&Entry, &Route) {
    let entry = &catalog.entries[position.entry];
    (entry, &entry.routes[position.route])
}

/// For each shared name, the routes that `host` would load if each were alone, strongest first.
fn contenders_by_name(catalog: &Catalog, host: &Host) -> FxHashMap<String, Vec<RoutePosition>> {
    let mut by_name = FxHashMap::default();
    for (name, positions) in catalog.shared_names() {
        let mut contenders = Vec::new();
        for &entry in positions {
            for route in 0..catalog.entries[entry].routes.len() {
                let position = RoutePosition { entry, route };
                if contends_for(name, catalog, position, host) {
                    contenders.push(position);
                }
            }
        }
        let route = |position: &RoutePosition| route_at(catalog, *position).1;
        contenders.sort_by(|one, other| compare_routes(route(one), route(other), host));
        contenders.dedup_by_key(|position| position.entry);
        by_name.insert(name.to_owned(), contenders);
    }
    by_name
}

fn contends_for(name: &str, catalog: &Catalog, position: RoutePosition, host: &Host) -> bool {
    let (entry, route) = route_at(catalog, position);
    if clashing_name(entry, route, host) != Some(name) {
        return false;
    }
    let LoadVerdict::Loads(loading) = verdict_alone(catalog, entry, Some(route), host) else {
        return false;
    };
    let parser = adapter_of(host.id).skill_parser();
    loading.restriction.is_none() || parser.is_none_or(|it| it.restricted_skills_hide_others())
}

/// The name by which a skill competes with others in `host`. One that is called with a prefix, or
/// is not installed, competes with none.
fn clashing_name<'a>(entry: &'a Entry, route: &'a Route, host: &Host) -> Option<&'a str> {
    let has_prefix = match route.root.kind {
        RootKind::Plugin(_) => adapter_of(host.id).plugin_naming() == PluginNaming::Prefixed,
        _ => route.root.rank_in(host)? == RootRank::Prefixed,
    };
    if has_prefix || route.root.rank_in(host).is_none() {
        return None;
    }
    match host.clash {
        Clash::Folder => Some(&route.folder_name),
        Clash::Name | Clash::Race => Some(&entry.name),
        Clash::None => None,
    }
}

fn command_verdict<'a>(catalog: &'a Catalog, command: &'a Entry, host: &Host) -> LoadVerdict<'a> {
    let is_borrowed = || adapter_of(host.id).borrows_command(&command.path, catalog.environment());
    if command.owner != Some(host.id) && !is_borrowed() {
        return LoadVerdict::Absent;
    }
    let verdict = verdict_alone(catalog, command, None, host);
    if verdict.status() != LoadStatus::Loads {
        return verdict;
    }
    let mut rivals = catalog.named(&command.name);
    match rivals.find(|rival| hides_command(catalog, rival, command, host)) {
        Some(winner) => LoadVerdict::Shadowed(winner),
        None => verdict,
    }
}

/// A skill that loads hides a command of its folder's name, and so does a stronger command.
fn hides_command(catalog: &Catalog, rival: &Entry, command: &Entry, host: &Host) -> bool {
    if plugin_id(rival) != plugin_id(command) {
        return false;
    }
    match rival.kind() {
        Kind::Skill => rival.has_folder_named(&command.name) && loads_in(catalog, rival, host),
        Kind::Command => command.owner == Some(host.id) && rival.outranks(command),
        Kind::Agent | Kind::Mcp | Kind::Builtin => false,
    }
}

fn plugin_id(entry: &Entry) -> Option<&str> {
    Some(&entry.plugin()?.id)
}
