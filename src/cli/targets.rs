//! Works out which skills `audit` is asked about, and in which catalog.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Context;
use super::args::Audit;
use crate::catalog::{Catalog, Entry, Installation, Kind, Sources};
use crate::report::listing::no_match;
use crate::search;
use crate::skill::folder_holding;

pub fn is_path(word: &Path) -> bool {
    word.to_string_lossy().contains(std::path::is_separator)
        || word == Path::new(".")
        || word == Path::new("..")
}

/// Which skills of a catalog are meant. It is kept as a description, since under `--watch` the catalog changes.
pub enum Selection {
    All,
    /// Each is a skill's folder, or a folder of skills.
    Below(Vec<PathBuf>),
    /// Without the skills nested in it.
    Exactly(PathBuf),
}

impl Selection {
    pub fn entries<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Entry> {
        let skills = catalog.of_kind(Kind::Skill).iter();
        let is_at = |entry: &Entry, folder: &Path| {
            entry.folder() == folder
                || entry
                    .routes
                    .iter()
                    .any(|route| route.path.parent() == Some(folder))
        };
        match self {
            Self::All => skills.collect(),
            Self::Exactly(folder) => skills.filter(|entry| is_at(entry, folder)).collect(),
            Self::Below(folders) => catalog
                .below(folders)
                .into_iter()
                .filter(|entry| entry.kind() == Kind::Skill)
                .collect(),
        }
    }

    /// Whether a finding at `path`, which belongs to no skill, is part of what was asked about.
    pub fn covers(&self, path: &Path) -> bool {
        match self {
            Self::All => true,
            Self::Below(folders) => folders.iter().any(|folder| path.starts_with(folder)),
            Self::Exactly(_) => false,
        }
    }
}

pub fn resolve(context: &mut Context, arguments: &Audit) -> Result<(Catalog, Selection), String> {
    let installation = Arc::new(Installation::load(
        &context.environment,
        &context.installed(),
    ));
    let installed = OnceCell::new();
    let scan = || Catalog::of(installation.clone());
    if arguments.all {
        return Ok((scan(), Selection::All));
    }
    let mut places = Vec::new();
    let mut all_installed = true;
    if arguments.targets.is_empty() {
        let here = folder_holding(&context.environment.start).ok_or_else(|| candidates(context))?;
        all_installed = installation.covers(here);
        places.push(here.to_owned());
    }
    for target in &arguments.targets {
        let name = target.to_string_lossy();
        let named = if is_path(target) {
            Vec::new()
        } else {
            by_name(installed.get_or_init(scan), &name)
        };
        match context.folder(target) {
            _ if !named.is_empty() => places.extend(named),
            Ok(folder) => {
                all_installed &= installation.covers(&folder);
                places.push(folder);
            }
            Err(message) if is_path(target) => return Err(message),
            Err(_) => {
                return Err(no_match(
                    &name,
                    &search::suggest(installed.get_or_init(scan).of_kind(Kind::Skill), &name),
                ));
            }
        }
    }
    let sources = context.sources(&places)?;
    // An installed skill is audited among the installed, so that the findings are the browser's.
    let installed = all_installed
        .then(|| installed.into_inner().unwrap_or_else(scan))
        .filter(|it| !it.below(&places).is_empty());
    let catalog = installed.unwrap_or_else(|| Catalog::scan(&context.environment, &sources));
    let shown: Vec<_> = places
        .iter()
        .map(|place| context.environment.shorten(place))
        .collect();
    let selection = match &places[..] {
        [here] if arguments.targets.is_empty() => Selection::Exactly(here.clone()),
        _ => Selection::Below(places),
    };
    if selection.entries(&catalog).is_empty()
        && !catalog.findings.iter().any(|it| selection.covers(&it.path))
    {
        return Err(format!(
            "there is no SKILL.md at or below {}",
            shown.join(", ")
        ));
    }
    Ok((catalog, selection))
}

/// The files of the skills with this name, or else of the plugin's skills.
fn by_name(catalog: &Catalog, name: &str) -> Vec<PathBuf> {
    let mut skills: Vec<_> = catalog
        .resolve(name)
        .into_iter()
        .filter(|entry| entry.kind() == Kind::Skill)
        .collect();
    if skills.is_empty() {
        skills.extend(catalog.of_kind(Kind::Skill).iter().filter(|entry| {
            entry
                .plugin()
                .is_some_and(|plugin| plugin.name == name || plugin.id == name)
        }));
    }
    skills
        .into_iter()
        .map(|entry| entry.path.to_path_buf())
        .collect()
}

fn candidates(context: &Context) -> String {
    const MOST: usize = 15;
    let environment = &context.environment;
    // Outside a repository, the working folder may be all of home.
    let nearby = environment.repository_of(&environment.start).map(|_| {
        Catalog::scan(
            environment,
            &Sources::Paths(vec![environment.start.clone()]),
        )
    });
    let catalog = nearby
        .filter(|catalog| !catalog.entries.is_empty())
        .unwrap_or_else(|| Catalog::scan(environment, &context.installed()));
    let skills: Vec<_> = catalog
        .entries
        .iter()
        .filter(|entry| entry.is_skill())
        .collect();
    let mut message =
        "this folder is not part of a skill. Name a skill, a plugin or a path (`.` is all below here), or pass --all."
            .to_owned();
    message.extend(
        skills
            .iter()
            .take(MOST)
            .map(|entry| format!("\n  skilltop audit {}", environment.quoted(entry.folder()))),
    );
    message
        .extend((skills.len() > MOST).then(|| format!("\n  … and {} more", skills.len() - MOST)));
    message
}
