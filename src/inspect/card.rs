//! Everything known about one entry.

use std::path::PathBuf;

use jiff::civil::Date;

use super::verdict::{LoadStatus, verdict};
use super::{copies, lock_hash};
use crate::catalog::{
    Body, CLAUDE_CODE, Catalog, Entry, Host, Kind, Provenance, Scope, ServerState, git, host, hosts,
};
use crate::markdown::LineKind;
use crate::skill::{Defect, SKILL_FILE, Skill};
use crate::text;

#[derive(Clone, Debug)]
pub struct Card {
    pub label: &'static str,
    pub source: Option<String>,
    pub version: Option<String>,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    pub capabilities: Option<String>,
    /// What it may do without being asked: a heading, and the details.
    pub typed_powers: Vec<Power>,
    #[deprecated(note = "use Card::powers(), with kind.title() and kind.key()")]
    pub powers: Vec<(&'static str, String)>,
    pub copies: Vec<OtherCopy>,
    pub available_in: Vec<Availability>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct OtherCopy {
    pub path: PathBuf,
    pub identical: bool,
    pub remark: String,
}

#[derive(Clone, Debug)]
pub struct Availability {
    pub host: &'static Host,
    pub installed: bool,
    pub status: LoadStatus,
    pub reason: String,
    pub command: Option<String>,
}

/// Something that a skill may do without being asked.
#[derive(Clone, Debug)]
pub struct Power {
    pub kind: PowerKind,
    pub details: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum PowerKind {
    PreApproves,
    RunsOnLoad,
    Hooks,
    Scripts,
}

impl PowerKind {
    /// Its label on a card.
    pub fn title(self) -> &'static str {
        match self {
            Self::PreApproves => "Pre-approves",
            Self::RunsOnLoad => "Runs on load",
            Self::Hooks => "Hooks",
            Self::Scripts => "Scripts",
        }
    }

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl Card {
    /// What the skill may do without being asked.
    pub fn powers(&self) -> &[Power] {
        &self.typed_powers
    }

    /// `skill` is the entry's file, if it has one that could be read. The date of the last commit is not in it yet.
    pub fn new(catalog: &Catalog, entry: &Entry, skill: Option<&Skill>) -> Self {
        let summary = &entry.summary;
        let modified = summary
            .modified
            .and_then(|time| jiff::Timestamp::try_from(time).ok());
        let modified =
            modified.map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()).date());
        let (source, installed, updated) = match &entry.provenance {
            Provenance::Plugin(plugin) => {
                (Some(plugin.id.clone()), plugin.installed, plugin.updated)
            }
            _ if entry.kind() != Kind::Skill => (None, None, None),
            Provenance::Gstack(folder) => {
                (Some(catalog.environment().shorten(folder)), None, modified)
            }
            Provenance::Locked(lock) => (Some(lock.source.clone()), lock.installed, lock.updated),
            Provenance::GhSkill(lock) => {
                let source = summary
                    .gh_source
                    .as_deref()
                    .map(crate::catalog::mask_credentials);
                (
                    source,
                    lock.as_ref().and_then(|lock| lock.installed),
                    lock.as_ref().and_then(|lock| lock.updated),
                )
            }
            Provenance::Managed => (Some("your administrator".into()), None, modified),
            Provenance::Synced(_) => (Some("claude.ai".into()), None, modified),
            Provenance::Local => (Some("local".into()), None, modified),
        };
        let is_skill = entry.kind() == Kind::Skill;
        let powers = skill.map(powers).unwrap_or_default();
        Self {
            label: label(entry),
            source: source.filter(|_| entry.kind() != Kind::Command),
            version: entry
                .plugin()
                .map_or(summary.version.clone(), |plugin| plugin.version.clone()),
            installed: installed.filter(|_| is_skill),
            updated: updated.filter(|_| is_skill),
            capabilities: skill.and_then(capabilities),
            powers: powers
                .iter()
                .map(|power| (power.kind.title(), power.details.clone()))
                .collect(),
            typed_powers: powers,
            copies: skill
                .map(|skill| other_copies(catalog, entry, skill))
                .unwrap_or_default(),
            available_in: availability(catalog, entry),
            notes: notes(catalog, entry, skill),
        }
    }

    /// For the user's own skills, "updated" is the last commit's date if there is one. This runs git.
    pub fn commit_date(entry: &Entry) -> Option<Date> {
        let is_own = entry.is_skill()
            && matches!(entry.provenance, Provenance::Local | Provenance::Gstack(_));
        is_own.then(|| git::last_commit_date(&entry.path)).flatten()
    }
}

fn label(entry: &Entry) -> &'static str {
    let only_in_shared_folder = || {
        entry
            .routes
            .iter()
            .all(|route| route.root.path.ends_with(".agents/skills"))
    };
    match (entry.kind(), &entry.provenance) {
        (Kind::Command, _) => "Legacy Command",
        (Kind::Agent, _) => "Agent Definition",
        (Kind::Mcp, _) => "MCP Server",
        (Kind::Builtin, _) => "Built-in",
        (_, Provenance::Plugin(_)) => "Plugin Skill",
        (_, Provenance::Gstack(_)) => "gstack (bundled)",
        (_, Provenance::GhSkill(_)) => "CLI-installed (gh skill)",
        (_, Provenance::Locked(_)) if only_in_shared_folder() => {
            "CLI-installed (not linked to Claude Code)"
        }
        (_, Provenance::Locked(_)) => "CLI-installed (npx skills)",
        (_, Provenance::Managed) => "Managed (by an administrator)",
        (_, Provenance::Synced(_)) => "Synced (claude.ai)",
        (_, Provenance::Local) => "Hand-crafted (local)",
    }
}

fn availability(catalog: &Catalog, entry: &Entry) -> Vec<Availability> {
    let installation = &catalog.installation;
    let shown = hosts()
        .iter()
        .filter(|host| host.featured || installation.is_installed(host));
    let judge = |host: &'static Host| {
        let verdict = verdict(catalog, entry, host);
        let (reason, command) = (
            verdict.reason(catalog, entry, host),
            verdict.command(catalog, entry, host),
        );
        Availability {
            host,
            installed: installation.is_installed(host),
            status: verdict.status(),
            reason,
            command,
        }
    };
    if matches!(entry.kind(), Kind::Skill | Kind::Command) {
        shown.map(judge).collect()
    } else {
        Vec::new()
    }
}

/// The body's first section with content.
fn capabilities(skill: &Skill) -> Option<String> {
    const LINES: usize = 10;
    let main = &skill.main;
    let is_heading = |line: &usize| {
        main.outline
            .heading_above(*line)
            .is_some_and(|heading| heading.line == *line)
    };
    let lines = skill
        .body_lines()
        .filter(|line| main.outline.kind(*line) != LineKind::Comment);
    let section = lines
        .skip_while(|line| is_heading(line) || main.source.line(*line).trim().is_empty())
        .take_while(|line| !is_heading(line));
    let masked = text::mask(main.text());
    let text: Vec<_> = section
        .take(LINES)
        .map(|line| text::first_chars(masked[main.source.line_range(line)].trim_end(), 600))
        .collect();
    Some(text.join("\n").trim_end_matches(['\n', '-']).to_owned()).filter(|text| !text.is_empty())
}

fn powers(skill: &Skill) -> Vec<Power> {
    let frontmatter = &skill.frontmatter;
    let commands = skill
        .load_time_commands()
        .into_iter()
        .map(|command| text::one_line(&skill.main.text()[command]));
    let hooks = frontmatter
        .field("hooks")
        .into_iter()
        .flat_map(|hooks| hooks.node.fields())
        .map(|event| event.key.clone());
    let scripts = skill
        .bundle
        .files
        .iter()
        .filter(|file| file.is_script())
        .map(|file| file.name.clone());
    let powers: [(_, Vec<String>); 4] = [
        (
            PowerKind::PreApproves,
            frontmatter
                .list("allowed-tools")
                .into_iter()
                .map(str::to_owned)
                .collect(),
        ),
        (PowerKind::RunsOnLoad, commands.collect()),
        (PowerKind::Hooks, hooks.collect()),
        (PowerKind::Scripts, scripts.collect()),
    ];
    let join = |items: &[String]| match items
        .split_at_checked(12)
        .filter(|(_, rest)| !rest.is_empty())
    {
        Some((first, rest)) => format!("{} and {} more", first.join(", "), rest.len()),
        None => items.join(", "),
    };
    powers
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(name, items)| Power {
            kind: name,
            details: text::mask(&join(&items)).into_owned(),
        })
        .collect()
}

fn other_copies(catalog: &Catalog, entry: &Entry, skill: &Skill) -> Vec<OtherCopy> {
    const MOST: usize = 12;
    let folder_name = entry
        .routes
        .first()
        .map_or(&entry.name, |route| &route.folder_name);
    let rivals = catalog.named(&entry.name).chain(
        catalog
            .named(folder_name)
            .filter(|it| it.name != entry.name && *folder_name != entry.name),
    );
    let rivals = rivals.filter(|rival| {
        rival.kind() == entry.kind() && rival.has_source() && rival.path != entry.path
    });
    let mut found: Vec<_> = rivals
        .map(|rival| {
            (
                rival.path.to_path_buf(),
                rival
                    .plugin()
                    .map(|it| format!("plugin {}", it.id))
                    .unwrap_or_default(),
            )
        })
        .collect();
    for plugin in catalog
        .installation
        .plugins
        .iter()
        .filter(|_| entry.is_skill())
    {
        let undeclared = plugin
            .undeclared
            .iter()
            .filter(|folder| folder.ends_with(folder_name) && *folder != entry.folder());
        found.extend(undeclared.map(|folder| {
            (
                folder.join(SKILL_FILE),
                format!("undeclared in {}, not loaded", plugin.id),
            )
        }));
    }
    found.extend(
        upstream_copy(entry)
            .map(|path| (path, "the marketplace's clone, not installed".to_owned())),
    );
    found
        .into_iter()
        .take(MOST)
        .map(|(path, remark)| OtherCopy {
            identical: copies::are_identical(skill, &path),
            path,
            remark,
        })
        .collect()
}

/// A plugin's file as the marketplace has it now.
pub fn upstream_copy(entry: &Entry) -> Option<PathBuf> {
    let plugin = entry.plugin()?;
    let relative = entry
        .routes
        .iter()
        .find_map(|route| route.path.strip_prefix(&plugin.folder).ok())?;
    Some(plugin.upstream.as_ref()?.join(relative)).filter(|path| path.is_file())
}

fn notes(catalog: &Catalog, entry: &Entry, skill: Option<&Skill>) -> Vec<String> {
    let mut notes = Vec::new();
    match &entry.body {
        Body::Command => notes.push(
            "Commands are deprecated in favour of skills, though they still load.".to_owned(),
        ),
        Body::Agent => notes.extend(agent_note(catalog, entry)),
        Body::Mcp(server) => {
            match &server.state {
                ServerState::Active => {}
                ServerState::Disabled(why) => notes.push(format!("Not started: {why}.")),
                ServerState::Dead(why, repair) => {
                    notes.push(format!("Dead configuration, {why}. {repair}"))
                }
            }
            notes.push("An MCP server is a tool provider, not a skill.".to_owned());
        }
        Body::Builtin {
            kind: "removed command",
            ..
        } => notes.push("This was part of Claude Code itself.".to_owned()),
        Body::Builtin { kind, .. } => {
            notes.push(format!("This {kind} is part of Claude Code itself."));
            let loads = |skill: &&Entry| {
                host(CLAUDE_CODE)
                    .is_some_and(|host| verdict(catalog, skill, host).status() == LoadStatus::Loads)
            };
            let replacement = catalog
                .named(&entry.name)
                .filter(|it| it.is_skill() && it.plugin().is_none())
                .find(loads);
            notes.extend(replacement.map(|skill| {
                format!(
                    "The skill in {} replaces it.",
                    catalog.environment().shorten(skill.folder())
                )
            }));
        }
        Body::Skill
            if entry.plugin().is_none()
                && catalog.named(&entry.name).any(|it| {
                    it.kind() == Kind::Builtin && it.enabled && it.name == entry.name
                }) =>
        {
            notes.push(format!(
                "Where Claude Code loads it, it replaces the built-in /{}.",
                entry.name
            ));
        }
        Body::Skill | Body::Broken(_) => {}
    }
    if let (Provenance::Locked(lock), Some(skill)) = (&entry.provenance, skill) {
        notes.extend(lock_hash::matches(skill, &lock.hash).map(|matches| {
            let mismatch = "The lock's hash cannot be verified: it covers source files that the installer leaves out, and line ends change it too.";
            if matches { "Unchanged since it was installed: it matches the lock's hash." } else { mismatch }.to_owned()
        }));
    }
    if let (Some(upstream), Some(skill)) = (upstream_copy(entry), skill)
        && !copies::are_identical(skill, &upstream)
    {
        notes.push("This cached copy has drifted from the marketplace's.".to_owned());
    }
    notes
}

fn agent_note(catalog: &Catalog, entry: &Entry) -> Option<String> {
    let fatal = [
        Defect::NoFrontmatter,
        Defect::BadYaml,
        Defect::NoName,
        Defect::NoDescription,
    ];
    let defect = entry
        .summary
        .defects
        .iter()
        .find(|defect| fatal.contains(defect))
        .map(|defect| defect.describe());
    let bad_name = (entry.name.contains(':') || entry.name.starts_with('-'))
        .then_some("its name has a colon or a leading hyphen");
    if let Some(why) = defect.or(bad_name).filter(|_| entry.plugin().is_none()) {
        return Some(format!("Claude Code skips this file: {why}."));
    }
    let strength = |entry: &Entry| {
        let scope = [Scope::Managed, Scope::Project, Scope::User]
            .iter()
            .position(|scope| *scope == entry.scope);
        scope.map(|scope| {
            (
                scope,
                std::cmp::Reverse(
                    entry
                        .path
                        .ancestors()
                        .position(|it| it.ends_with(".claude"))
                        .map(|up| entry.path.iter().count() - up),
                ),
            )
        })
    };
    let winner = catalog.named(&entry.name).find(|rival| {
        rival.kind() == Kind::Agent && strength(rival).is_some_and(|it| Some(it) < strength(entry))
    })?;
    Some(format!(
        "Shadowed by {}.",
        catalog.environment().shorten(&winner.path)
    ))
}
