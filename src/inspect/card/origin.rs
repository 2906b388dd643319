//! What a card says about where an entry came from, and when.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::catalog::{Entry, Kind, Provenance, Scope};
use crate::config::{Environment, git_folder, origin_of, real_path};
use crate::hosts::{Host, SHARED_SKILLS_FOLDER, adapters, mask_credentials};

/// The source and the dates on a card.
#[derive(Default)]
pub struct CardOrigin {
    pub source: Option<String>,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
}

impl CardOrigin {
    pub fn of(entry: &Entry, environment: &Environment) -> Self {
        match entry.kind() {
            Kind::Skill => Self::of_skill(entry, environment),
            Kind::Command => Self::default(),
            Kind::Agent | Kind::Mcp | Kind::Builtin => Self {
                source: entry.plugin().map(|plugin| plugin.id.clone()),
                ..Self::default()
            },
        }
    }

    fn of_skill(entry: &Entry, environment: &Environment) -> Self {
        match &entry.provenance {
            Provenance::Plugin(plugin) => Self {
                source: Some(match &plugin.source {
                    Some(source) => format!("{}, from {source}", plugin.id),
                    None => plugin.id.clone(),
                }),
                installed: plugin.installed,
                updated: plugin.updated,
            },
            Provenance::Locked(lock) => Self {
                source: Some(lock.source.clone()),
                installed: lock.installed,
                updated: lock.updated,
            },
            Provenance::GhSkill(lock) => Self {
                source: entry.summary.gh_source.as_deref().map(mask_credentials),
                installed: lock.as_ref().and_then(|lock| lock.installed),
                updated: lock.as_ref().and_then(|lock| lock.updated),
            },
            Provenance::Gstack(folder) => Self::unrecorded(&environment.shorten(folder), entry),
            Provenance::Managed => Self::unrecorded("your administrator", entry),
            Provenance::Synced(service) => Self::unrecorded(service.name, entry),
            Provenance::Bundled(host) => Self::unrecorded(&Host::get(*host).name, entry),
            Provenance::Added(setting) => Self::unrecorded(setting, entry),
            Provenance::Local => {
                let origin = cloned_from(entry, environment);
                Self::unrecorded(origin.as_deref().unwrap_or("local"), entry)
            }
        }
    }

    /// For a skill whose installation nothing recorded, the only date is that of its file.
    fn unrecorded(source: &str, entry: &Entry) -> Self {
        Self {
            source: Some(source.to_owned()),
            installed: None,
            updated: modification_date(entry),
        }
    }
}

/// What a card gives as the entry's type.
pub fn label(entry: &Entry, environment: &Environment) -> &'static str {
    match entry.kind() {
        Kind::Skill => skill_label(entry, environment),
        Kind::Command => "Legacy Command",
        Kind::Agent => "Agent Definition",
        Kind::Mcp => "MCP Server",
        Kind::Builtin => "Built-in",
    }
}

fn skill_label(entry: &Entry, environment: &Environment) -> &'static str {
    match &entry.provenance {
        Provenance::Plugin(_) => "Plugin Skill",
        Provenance::Gstack(_) => "gstack (bundled)",
        Provenance::GhSkill(_) => "CLI-installed (gh skill)",
        Provenance::Locked(_) => unlinked_label(entry).unwrap_or("CLI-installed (npx skills)"),
        Provenance::Managed => "Managed (by an administrator)",
        Provenance::Synced(service) => service.label,
        Provenance::Bundled(_) => "Bundled (with its host)",
        Provenance::Added(_) => "Added folder (by a setting)",
        Provenance::Local if cloned_from(entry, environment).is_some() => "Cloned (git)",
        Provenance::Local if entry.scope == Scope::Path => "Folder (not installed)",
        Provenance::Local => "Hand-crafted (local)",
    }
}

/// The origin of the clone that holds the skill. A repository that holds a whole root is the user's
/// own project or dotfiles, and does not count.
fn cloned_from(entry: &Entry, environment: &Environment) -> Option<String> {
    let repository = environment.repository_of(entry.folder())?;
    let holds = |folder: &Path| real_path(folder).is_ok_and(|real| real.starts_with(repository));
    let mut roots = entry.routes.iter().map(|route| &route.root);
    if roots.any(|root| !root.is_given_path() && holds(&root.path)) {
        return None;
    }
    Some(mask_credentials(&origin_of(&git_folder(repository)?)?))
}

/// The label of an installed skill that is linked from the shared folder into no host's own.
fn unlinked_label(entry: &Entry) -> Option<&'static str> {
    let is_only_in_shared_folder = entry
        .routes
        .iter()
        .all(|route| route.root.path.ends_with(SHARED_SKILLS_FOLDER));
    if !is_only_in_shared_folder {
        return None;
    }
    adapters().find_map(|(_, adapter)| adapter.unlinked_install_label())
}

/// The day, in the local time zone, on which the entry's file was last changed.
fn modification_date(entry: &Entry) -> Option<Date> {
    let time = Timestamp::try_from(entry.summary.modified?).ok()?;
    Some(time.to_zoned_datetime(TimeZone::system()).date())
}
