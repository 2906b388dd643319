//! Whether one host loads one skill, and why.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::{
    Body, CLAUDE_CODE, Catalog, Effect, Entry, Host, Kind, RootKind, Route, Scope, Switch,
};
use crate::hosts::{Aspect, Clash, Tolerance};
use crate::skill::{Defect, SKILL_FILE};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schemars(rename = "Status")]
pub enum LoadStatus {
    Loads,
    Shadowed,
    Disabled,
    Refused,
    Absent,
}

impl LoadStatus {
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Loads => "✓",
            Self::Shadowed => "◐",
            Self::Disabled => "○",
            Self::Refused => "✗",
            Self::Absent => "–",
        }
    }
}

/// Holds no text, so that ten thousand rows can be judged on a keystroke. [`Verdict::reason`] words it.
#[derive(Clone, Copy)]
pub enum Verdict<'a> {
    /// With the worst defect that the host puts up with, and a switch that narrows its use.
    Loads(Option<&'a Route>, Option<Defect>, Option<&'a Switch>),
    Shadowed(&'a Entry),
    SwitchedOff(&'a Switch),
    PluginOff(&'a str),
    Refused(Defect),
    /// There is nothing to load.
    Broken,
    FileLink(&'a Route),
    /// In a root that the host reads, but where it does not look.
    OutOfReach(&'a Route),
    Absent,
}

pub fn verdict<'a>(catalog: &'a Catalog, entry: &'a Entry, host: &Host) -> Verdict<'a> {
    if entry.kind() == Kind::Command {
        return if host.id.as_str() == CLAUDE_CODE {
            command_verdict(catalog, entry)
        } else {
            Verdict::Absent
        };
    }
    let read = entry
        .routes
        .iter()
        .filter(|route| route.root.rank_in(host).is_some() || route.root.scope == Scope::Path);
    let verdicts = read.map(|route| match alone(catalog, entry, route, host) {
        loads @ Verdict::Loads(..) => {
            winner_over(catalog, entry, route, host).map_or(loads, Verdict::Shadowed)
        }
        other => other,
    });
    verdicts
        .min_by_key(|verdict| verdict.status())
        .unwrap_or(Verdict::Absent)
}

/// The verdict on one route, as if no other skill were installed.
fn alone<'a>(catalog: &'a Catalog, entry: &'a Entry, route: &'a Route, host: &Host) -> Verdict<'a> {
    let switch = switch_for(catalog, entry, Some(route), &host.id);
    let worst = entry
        .defects(route)
        .min_by_key(|defect| std::cmp::Reverse(host.tolerance(*defect)));
    match (&route.root.kind, switch, worst) {
        _ if matches!(entry.body, Body::Broken(_)) || entry.summary.unreadable.is_some() => {
            Verdict::Broken
        }
        _ if !reaches(host, route) => Verdict::OutOfReach(route),
        _ if route.through_file_link && !host.file_links => Verdict::FileLink(route),
        (RootKind::Plugin(plugin), ..) if plugin.disabled.is_some() => {
            Verdict::PluginOff(plugin.disabled.as_deref().unwrap_or_default())
        }
        (_, Some(switch), _) if switch.effect == Effect::Off => Verdict::SwitchedOff(switch),
        (_, _, Some(defect)) if host.tolerance(defect) >= Tolerance::MayRefuse => {
            Verdict::Refused(defect)
        }
        _ => Verdict::Loads(Some(route), worst, switch),
    }
}

fn switch_for<'a>(
    catalog: &'a Catalog,
    entry: &Entry,
    route: Option<&Route>,
    host: &str,
) -> Option<&'a Switch> {
    let last = catalog
        .installation
        .switches
        .iter()
        .rfind(|switch| switch.host == host && switch.applies(entry, route));
    last.filter(|switch| switch.effect != Effect::On)
}

fn reaches(host: &Host, route: &Route) -> bool {
    let is_hidden = || {
        let below_root = route
            .path
            .strip_prefix(&route.root.path)
            .unwrap_or(Path::new(""));
        below_root
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    match route.root.kind {
        RootKind::Path => true,
        RootKind::Synced(_) => route.depth <= 2,
        _ if host.id.as_str() == CLAUDE_CODE && in_plugin_folder(route) => true,
        _ => {
            route.depth <= host.depth
                && (route.pack.is_none() || host.nested)
                && (host.hidden || host.shared || !is_hidden())
        }
    }
}

/// Claude Code takes a folder in a skills root that has a plugin's manifest as a plugin.
fn in_plugin_folder(route: &Route) -> bool {
    let plugin = route
        .plugin_folder
        .as_deref()
        .filter(|folder| folder.parent() == Some(&route.root.path));
    route.depth == 3 && plugin.is_some_and(|folder| route.path.starts_with(folder.join("skills")))
}

/// The copy that the host loads in place of this one.
fn winner_over<'a>(
    catalog: &'a Catalog,
    entry: &'a Entry,
    route: &'a Route,
    host: &Host,
) -> Option<&'a Entry> {
    let identity = |entry: &'a Entry, route: &'a Route| match (host.clash, &route.root.kind) {
        (Clash::None, _) | (_, RootKind::Plugin(_) | RootKind::Synced(_) | RootKind::Path) => None,
        _ if in_plugin_folder(route) => None,
        (Clash::Folder, _) => Some(&route.folder_name),
        (Clash::Name, _) => Some(&entry.name),
    };
    let name = identity(entry, route)?;
    let order = |route: &'a Route| Some((route.root.rank_in(host)?, &route.path));
    let rivals = catalog.named(name).filter(|rival| rival.path != entry.path);
    let ways = rivals.flat_map(|rival| rival.routes.iter().map(move |way| (rival, way)));
    let stronger = ways.filter(|(rival, way)| {
        identity(rival, way) == Some(name) && order(way).is_some_and(|it| Some(it) < order(route))
    });
    let loading = stronger
        .filter(|(rival, way)| matches!(alone(catalog, rival, way, host), Verdict::Loads(..)));
    loading
        .min_by_key(|(_, way)| order(way))
        .map(|(rival, _)| rival)
}

fn command_verdict<'a>(catalog: &'a Catalog, entry: &'a Entry) -> Verdict<'a> {
    let strength = |entry: &Entry| {
        [Scope::Managed, Scope::User, Scope::Project]
            .iter()
            .position(|scope| *scope == entry.scope)
    };
    let beats = |rival: &&Entry| {
        let same_prefix =
            rival.plugin().map(|plugin| &plugin.id) == entry.plugin().map(|plugin| &plugin.id);
        let loads = || {
            crate::catalog::host(CLAUDE_CODE)
                .is_some_and(|host| verdict(catalog, rival, host).status() == LoadStatus::Loads)
        };
        same_prefix
            && match rival.kind() {
                Kind::Skill => rival.has_folder_named(&entry.name) && loads(),
                Kind::Command => strength(rival) < strength(entry),
                _ => false,
            }
    };
    match (
        entry.plugin().and_then(|plugin| plugin.disabled.as_deref()),
        switch_for(catalog, entry, None, CLAUDE_CODE),
    ) {
        (Some(setting), _) => Verdict::PluginOff(setting),
        (_, Some(switch)) if switch.effect == Effect::Off => Verdict::SwitchedOff(switch),
        (_, switch) => catalog
            .named(&entry.name)
            .find(beats)
            .map_or(Verdict::Loads(None, None, switch), Verdict::Shadowed),
    }
}

impl Verdict<'_> {
    pub fn status(self) -> LoadStatus {
        match self {
            Self::Loads(..) => LoadStatus::Loads,
            Self::Shadowed(_) => LoadStatus::Shadowed,
            Self::SwitchedOff(_) | Self::PluginOff(_) => LoadStatus::Disabled,
            Self::Refused(_) | Self::Broken | Self::FileLink(_) => LoadStatus::Refused,
            Self::OutOfReach(_) | Self::Absent => LoadStatus::Absent,
        }
    }

    pub fn reason(self, catalog: &Catalog, entry: &Entry, host: &Host) -> String {
        let short = |path: &Path| catalog.environment().shorten(path);
        let setting = |switch: &Switch| {
            switch
                .file
                .as_ref()
                .map_or(switch.setting.to_owned(), |it| {
                    format!("{} in {}", switch.setting, short(it))
                })
        };
        let unsure = |aspect: Aspect| host.is_unverified(aspect);
        let remark = |defect: Defect| {
            host.remark(defect)
                .map(|it| format!(" ({it})"))
                .unwrap_or_default()
        };
        match self {
            Self::Loads(route, defect, switch) => {
                let mut reason = match route.map(|route| (route, &route.root.kind)) {
                    None => "as a command".to_owned(),
                    Some((_, RootKind::Path)) => "would load it once installed".to_owned(),
                    Some((_, RootKind::Plugin(plugin))) => format!("from the plugin {}", plugin.id),
                    Some((_, RootKind::Synced(_))) => "synced from claude.ai".to_owned(),
                    Some((route, _)) if route.is_linked() && unsure(Aspect::Links) => {
                        format!("may follow the link in {}", short(&route.root.path))
                    }
                    Some((route, _)) if route.is_linked() => {
                        format!("linked from {}", short(&route.root.path))
                    }
                    Some((route, _)) if route.depth > 1 && unsure(Aspect::Depth) => {
                        format!("may find it below {}", short(&route.root.path))
                    }
                    Some((route, _)) if host.shared => format!("in {}", short(&route.root.path)),
                    Some((route, _)) => format!("reads {}", short(&route.root.path)),
                };
                match defect.map(|defect| (defect, host.tolerance(defect))) {
                    Some((defect, Tolerance::MayLoad)) => {
                        reason += &format!("; may object that {}", defect.describe())
                    }
                    Some((defect, _)) if host.remark(defect).is_some() => {
                        reason += &format!(", though {}{}", defect.describe(), remark(defect))
                    }
                    _ => {}
                }
                match switch {
                    Some(switch) if switch.effect == Effect::NameOnly => {
                        reason + &format!("; listed by name only, by {}", setting(switch))
                    }
                    Some(switch) => {
                        reason + &format!("; only you can start it, by {}", setting(switch))
                    }
                    None => reason,
                }
            }
            Self::Shadowed(winner) => {
                let place = if winner.kind() == Kind::Skill {
                    winner.folder()
                } else {
                    &winner.path
                };
                format!(
                    "{}shadowed by {}",
                    if unsure(Aspect::Precedence) {
                        "may be "
                    } else {
                        ""
                    },
                    short(place)
                )
            }
            Self::SwitchedOff(switch) if switch.setting == "permissions.deny" => {
                format!("the model may not start it, by {}", setting(switch))
            }
            Self::SwitchedOff(switch) => format!("switched off by {}", setting(switch)),
            Self::PluginOff(setting) => format!("its plugin is switched off by {setting}"),
            Self::Refused(defect) => {
                let verb = if host.tolerance(defect) == Tolerance::Refused {
                    "refused"
                } else {
                    "may not load"
                };
                format!("{verb}: {}{}", defect.describe(), remark(defect))
            }
            Self::Broken => format!("nothing to load: {}", entry.summary.description),
            Self::FileLink(route) => format!(
                "ignores a SKILL.md that is a link, as in {}",
                short(&route.root.path)
            ),
            Self::OutOfReach(route) => {
                let verb = if unsure(Aspect::Depth) {
                    "may not look"
                } else {
                    "does not look"
                };
                match &route.pack {
                    Some(pack) if !host.nested => {
                        format!("too deep: it {verb} inside the skill {}", short(pack))
                    }
                    _ if route.depth > host.depth => {
                        format!(
                            "too deep: it {verb} {} folders below {}",
                            route.depth,
                            short(&route.root.path)
                        )
                    }
                    _ => format!(
                        "it {verb} in hidden folders below {}",
                        short(&route.root.path)
                    ),
                }
            }
            Self::Absent if entry.is_archived() => "archived, where no host looks".to_owned(),
            Self::Absent if entry.kind() == Kind::Command => {
                "does not read Claude Code's commands".to_owned()
            }
            Self::Absent if entry.plugin().is_some() => {
                "does not read Claude Code's plugins".to_owned()
            }
            Self::Absent if host.shared => "not in .agents/skills".to_owned(),
            Self::Absent => {
                format!(
                    "does not read {}",
                    entry
                        .routes
                        .first()
                        .map_or(String::new(), |route| short(&route.root.path))
                )
            }
        }
    }

    /// The one command that would make the host load it. It is for the user to copy; skilltop never runs it.
    pub fn command(self, catalog: &Catalog, entry: &Entry, host: &Host) -> Option<String> {
        let environment = catalog.environment();
        let route = entry.routes.first().filter(|_| entry.is_skill())?;
        match self {
            Self::Refused(Defect::FileNameCase) => Some(format!(
                "mv {} {}",
                environment.quoted(&entry.path),
                environment.quoted(&entry.path.with_file_name(SKILL_FILE))
            )),
            Self::Absent | Self::OutOfReach(_) => {
                let project = route
                    .root
                    .project
                    .as_ref()
                    .filter(|_| entry.scope == Scope::Project)
                    .map(|_| &environment.start);
                let in_project = project.and_then(|project| host.project_root(project));
                let root = in_project.or_else(|| host.user_root(environment))?;
                let link = root.join(&route.folder_name);
                let create = if root.is_dir() {
                    String::new()
                } else {
                    format!("mkdir -p {} && ", environment.quoted(&root))
                };
                // Onto a name that is taken, `ln` would put the link inside the other skill.
                link.symlink_metadata().is_err().then(|| {
                    format!(
                        "{create}ln -s {} {}",
                        environment.quoted(entry.folder()),
                        environment.quoted(&link)
                    )
                })
            }
            _ => None,
        }
    }
}
