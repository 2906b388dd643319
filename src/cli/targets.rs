//! Works out which skills the TARGET arguments mean, and in which catalog to audit them.
//!
//! A target is a skill's name, a plugin's name or a path. An installed skill is audited among the
//! installed ones, so that its findings are the same as in the browser. Anything else is audited
//! in a catalog of just the named folders.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use color_eyre::Result;
use color_eyre::eyre::{Report, bail, eyre};

use super::args::AuditArguments;
use super::context::{CommandContext, looks_like_path};
use super::printer;
use super::selection::SkillSelection;
use crate::catalog::{Catalog, Entry, Installation, Kind};
use crate::report::listing;
use crate::{search, skill};

/// How many commands are suggested to a user who named no skill.
const MAX_SUGGESTED_COMMANDS: usize = 15;

/// The arguments that say which skills a command is about.
#[derive(Clone, Copy, Default)]
pub struct TargetChoice<'a> {
    pub targets: &'a [PathBuf],
    /// It is about every installed skill.
    pub all: bool,
    /// A folder without skills is no error.
    pub allow_empty: bool,
}

impl<'a> TargetChoice<'a> {
    pub fn of_audit(arguments: &'a AuditArguments) -> Self {
        Self {
            targets: &arguments.targets,
            all: arguments.all,
            allow_empty: arguments.allow_empty,
        }
    }
}

/// Returns the catalog to audit in, and the part of it to audit.
pub fn resolve(
    context: &mut CommandContext,
    choice: TargetChoice,
) -> Result<(Catalog, SkillSelection)> {
    if choice.all {
        return Ok((context.scan_installed(), SkillSelection::All));
    }

    let mut targets = ResolvedTargets::new(context);
    let selection = if choice.targets.is_empty() {
        let Some(folder) = skill::folder_holding(&context.environment.start) else {
            return Err(not_in_a_skill(context));
        };
        targets.add_folder(folder.to_owned());
        SkillSelection::Exactly(folder.to_owned())
    } else {
        for target in choice.targets {
            targets.add_argument(context, target)?;
        }
        SkillSelection::Below(targets.paths.clone())
    };

    let paths = targets.paths.clone();
    let catalog = targets.into_catalog(context)?;
    if choice.allow_empty && !selection.has_trace_of_skill_in(&catalog) {
        printer::notify(&no_skill_message(context, &paths));
        context.config.problems.extend(catalog.unsearched());
        return Ok((catalog, SkillSelection::Below(Vec::new())));
    }
    if selection.is_empty_in(&catalog) {
        context.notify_of_ignored(&catalog);
        bail!(no_skill_message(context, &paths));
    }
    Ok((catalog, selection))
}

fn no_skill_message(context: &CommandContext, paths: &[PathBuf]) -> String {
    let shown: Vec<String> = paths
        .iter()
        .map(|path| context.environment.shorten(path))
        .collect();
    format!("there is no SKILL.md at or below {}", shown.join(", "))
}

/// The targets that have been resolved so far.
struct ResolvedTargets {
    /// Each is a SKILL.md, a skill's folder, or a folder of skills.
    paths: Vec<PathBuf>,
    /// Whether every path lies where hosts look for skills.
    are_all_installed: bool,
    installation: Arc<Installation>,
    /// Scanned only if needed, which it is not for a checkout in CI.
    installed: OnceCell<Catalog>,
}

impl ResolvedTargets {
    fn new(context: &CommandContext) -> Self {
        let installation = Installation::load(&context.environment, &context.installed_sources());
        Self {
            paths: Vec::new(),
            are_all_installed: true,
            installation: Arc::new(installation),
            installed: OnceCell::new(),
        }
    }

    /// Adds one TARGET. A bare word is tried as a name first, and then as a folder.
    fn add_argument(&mut self, context: &CommandContext, target: &Path) -> Result<()> {
        if looks_like_path(target) {
            self.add_folder(context.folder_for(target)?);
            return Ok(());
        }

        let name = target.to_string_lossy();
        let named = skill_files_named(self.installed(), &name);
        if !named.is_empty() {
            self.paths.extend(named);
            return Ok(());
        }
        let Ok(folder) = context.folder_for(target) else {
            if name == "all" {
                bail!(
                    "no skill is named all; to audit every installed skill, use `skilltop audit --all`"
                );
            }
            let suggestions = search::suggest(self.installed().of_kind(Kind::Skill), &name);
            bail!(listing::no_match_message(&name, &suggestions));
        };
        self.add_folder(folder);
        Ok(())
    }

    fn add_folder(&mut self, folder: PathBuf) {
        if !self.installation.covers(&folder) {
            self.are_all_installed = false;
        }
        self.paths.push(folder);
    }

    fn installed(&self) -> &Catalog {
        self.installed
            .get_or_init(|| Catalog::of(Arc::clone(&self.installation)))
    }

    /// Chooses the catalog, and loads the settings of the targets' projects into `context`.
    fn into_catalog(self, context: &mut CommandContext) -> Result<Catalog> {
        let sources = context.open_paths(&self.paths)?;
        if self.are_all_installed {
            let scanned = self.installed.into_inner();
            let installed = scanned.unwrap_or_else(|| Catalog::of(self.installation));
            if !installed.below(&self.paths).is_empty() {
                return Ok(installed);
            }
        }
        Ok(Catalog::scan(&context.environment, &sources))
    }
}

/// The files of the skills called `name`, or else of the skills of the plugin called so.
fn skill_files_named(catalog: &Catalog, name: &str) -> Vec<PathBuf> {
    let mut skills = catalog.resolve(name);
    skills.retain(|entry| entry.kind() == Kind::Skill);
    if skills.is_empty() {
        let all_skills = catalog.of_kind(Kind::Skill).iter();
        skills = all_skills
            .filter(|entry| is_in_plugin(entry, name))
            .collect();
    }
    skills
        .iter()
        .map(|entry| entry.path.to_path_buf())
        .collect()
}

fn is_in_plugin(entry: &Entry, name: &str) -> bool {
    entry
        .plugin()
        .is_some_and(|plugin| plugin.name == name || plugin.id == name)
}

/// The error for `audit` without a target outside a skill. It suggests commands that would work.
fn not_in_a_skill(context: &CommandContext) -> Report {
    let catalog = scan_nearby(context);
    let skills: Vec<&Entry> = catalog
        .entries
        .iter()
        .filter(|entry| entry.has_skill_file())
        .collect();

    let mut message = String::from(
        "this folder is not part of a skill. \
         Name a skill, a plugin or a path (`.` is all below here), or pass --all.",
    );
    for entry in skills.iter().take(MAX_SUGGESTED_COMMANDS) {
        let folder = context.environment.quoted(entry.folder());
        message += &format!("\n  skilltop audit {folder}");
    }
    if skills.len() > MAX_SUGGESTED_COMMANDS {
        message += &format!("\n  … and {} more", skills.len() - MAX_SUGGESTED_COMMANDS);
    }
    eyre!(message)
}

/// The skills below the working folder, or else the installed ones.
fn scan_nearby(context: &CommandContext) -> Catalog {
    let start = &context.environment.start;
    // Outside a repository the working folder may be all of home, which is too much to scan.
    if context.environment.repository_of(start).is_some() {
        let below = context.scan_folder(start.clone());
        if !below.entries.is_empty() {
            return below;
        }
    }
    context.scan_installed()
}
