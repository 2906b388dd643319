//! Decides whether a host would load an entry if no other were installed.

use std::cmp::Reverse;

use super::outcome::{LoadVerdict, Loading};
use crate::catalog::{Catalog, Entry, EntryData, RootKind, Route};
use crate::hosts::{Host, ReadFlaw, Restriction, RootFile, adapter_of};
use crate::skill::SKILL_FILE;

/// Where a file system ignores case, a host that opens `SKILL.md` gets `skill.md` too.
const FILE_NAMES_IGNORE_CASE: bool = cfg!(any(target_os = "macos", windows));

/// The verdict on a skill that `host` reaches by `route`, or on a command, which has no route.
pub fn verdict_alone<'a>(
    catalog: &'a Catalog,
    entry: &'a Entry,
    route: Option<&'a Route>,
    host: &Host,
) -> LoadVerdict<'a> {
    if matches!(entry.data, EntryData::Broken(_)) || entry.summary.unreadable.is_some() {
        return LoadVerdict::Broken;
    }
    if let Some(route) = route {
        if !reaches(host, route) {
            return LoadVerdict::OutOfReach(route);
        }
        if route.through_file_link && !host.accepts_file_links {
            return LoadVerdict::FileLink(route);
        }
    }
    if let Some(plugin) = entry.plugin_on(route)
        && plugin.is_disabled()
    {
        return LoadVerdict::PluginOff(plugin);
    }

    let switch = catalog.installation.switch_for(host.id, entry, route);
    if let Some(switch) = switch
        && switch.effect.disables()
    {
        return LoadVerdict::SwitchedOff(switch);
    }
    match verdict_on_file(entry, route, host) {
        LoadVerdict::Loads(loading) => LoadVerdict::Loads(Loading { switch, ..loading }),
        other => other,
    }
}

/// What `host` makes of the entry's own files, wherever they are and whatever its settings say.
pub fn verdict_on_file<'a>(
    entry: &'a Entry,
    route: Option<&'a Route>,
    host: &Host,
) -> LoadVerdict<'a> {
    let mut loading = Loading {
        route,
        reading: None,
        restriction: None,
        defect: None,
        switch: None,
    };
    let (Some(parser), Some(outcome)) =
        (adapter_of(host.id).skill_parser(), entry.reading(host.id))
    else {
        // Of several defects that are equally bad, this gives the first.
        let defects = route.map(|route| entry.defects(route)).unwrap_or_default();
        loading.defect = defects
            .into_iter()
            .min_by_key(|defect| Reverse(host.reaction(*defect)));
        return match loading.defect {
            Some(defect) if host.reaction(defect).is_refusal() => LoadVerdict::Refused(defect),
            _ => LoadVerdict::Loads(loading),
        };
    };

    if route.is_some_and(|route| !route.path.ends_with(SKILL_FILE)) && !FILE_NAMES_IGNORE_CASE {
        return LoadVerdict::Rejected(&ReadFlaw::FileNameCase);
    }
    let reading = match outcome {
        Ok(reading) => reading,
        Err(flaw) => return LoadVerdict::Rejected(flaw),
    };
    if reading.name.is_none() && entry.call_name(host.id, route).is_none() {
        return LoadVerdict::Rejected(&ReadFlaw::NameCharacters);
    }
    loading.reading = Some(reading);
    loading.restriction = parser.restriction(reading, entry.plugin_on(route).is_some());
    if loading.restriction == Some(&Restriction::Unstartable) {
        return LoadVerdict::Unstartable;
    }
    LoadVerdict::Loads(loading)
}

/// Whether `host`, which reads the route's root, looks as far as the skill.
fn reaches(host: &Host, route: &Route) -> bool {
    match route.root.kind {
        RootKind::Path => true,
        RootKind::Synced(service) => route.depth <= service.depth,
        RootKind::Plugin(_) => is_within_search(host, route),
        RootKind::Skills | RootKind::Archive => {
            !is_lost_to_root_file(host, route) && is_within_search(host, route)
        }
    }
}

/// Whether it is a SKILL.md in the root itself that the host ignores, or is hidden by such a file.
pub fn is_lost_to_root_file(host: &Host, route: &Route) -> bool {
    match host.root_file {
        RootFile::Ignored => route.depth == 0,
        RootFile::Loads => false,
        RootFile::HidesOthers => route.is_below_root_file,
    }
}

fn is_within_search(host: &Host, route: &Route) -> bool {
    if route.depth > host.depth {
        return false;
    }
    if route.enclosing_skill.is_some() && !host.finds_nested_skills {
        return false;
    }
    host.shared
        || adapter_of(host.id).searches_hidden_folders(&route.root.path)
        || !route.is_through_hidden_folder()
}
