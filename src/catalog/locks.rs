//! The lock files in which `npx skills` and `gh skill` record what they have installed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::route::Route;
use crate::config::Environment;
use crate::hosts::json::{date, first_string, members};
use crate::hosts::{ConfigReader, Scope, mask_credentials};

/// The record of one skill in a lock file.
#[derive(Debug, PartialEq)]
pub struct Lock {
    pub name: String,
    /// The repository that the skill came from, with any credentials masked.
    pub source: String,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    /// The hash of the skill's folder in that repository. It may be empty.
    pub hash: String,
    pub file: PathBuf,
    /// Whether it has a form that only `gh skill` writes. Otherwise either installer may have.
    pub is_from_gh: bool,
    /// The project whose skill it records, or `None` for one of the user's.
    pub project: Option<PathBuf>,
}

/// The records of every lock file that applies in the start folder.
#[derive(Debug, Default, PartialEq)]
pub struct Locks {
    by_folder_name: BTreeMap<String, Vec<Arc<Lock>>>,
}

impl Locks {
    pub(super) fn read(reader: &mut ConfigReader) -> Self {
        let environment = reader.environment;
        let mut locks = Self::default();
        for file in user_lock_files(environment) {
            locks.add_file(reader, &file, None);
        }
        for project in &environment.project_folders {
            locks.add_file(reader, &project.join("skills-lock.json"), Some(project));
        }
        locks
    }

    /// The records that are about the skill with these `routes`.
    pub fn for_skill<'a>(
        &'a self,
        routes: &'a [Route],
        is_from_gh: bool,
    ) -> impl Iterator<Item = &'a Arc<Lock>> {
        routes.iter().flat_map(move |route| {
            let with_name = self.by_folder_name.get(&route.folder_name);
            let locks = with_name.into_iter().flatten();
            // `gh skill` records all that it installs in the user's file, wherever that goes.
            locks.filter(move |lock| lock.covers(route) || (is_from_gh && lock.project.is_none()))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Lock>> {
        self.by_folder_name.values().flatten()
    }

    fn add_file(&mut self, reader: &mut ConfigReader, file: &Path, project: Option<&Path>) {
        for (name, record) in members(&reader.json(file)["skills"]) {
            let source = first_string(record, &["source", "sourceUrl"]);
            let hash = first_string(record, &["skillFolderHash", "computedHash"]);
            let lock = Lock {
                name: name.clone(),
                source: mask_credentials(source.unwrap_or_default()),
                installed: date(&record["installedAt"]),
                updated: date(&record["updatedAt"]),
                hash: hash.unwrap_or_default().to_owned(),
                file: file.to_owned(),
                is_from_gh: name.contains('/') || record["pinnedRef"].is_string(),
                project: project.map(Path::to_owned),
            };
            // `gh skill` writes `namespace/name`.
            let last_part = name.rsplit('/').next().unwrap_or(name);
            self.by_folder_name
                .entry(installed_folder_name(last_part))
                .or_default()
                .push(Arc::new(lock));
        }
    }
}

impl Lock {
    /// An installer puts a skill directly into a root of the lock file's own scope.
    fn covers(&self, route: &Route) -> bool {
        let is_in_scope = match &self.project {
            Some(project) => route.root.project.as_ref() == Some(project),
            None => route.root.scope == Scope::User,
        };
        is_in_scope && route.depth == 1
    }
}

fn user_lock_files(environment: &Environment) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(state_folder) = environment.path_variable("XDG_STATE_HOME") {
        files.push(state_folder.join("skills/.skill-lock.json"));
    }
    files.push(environment.home.join(".agents/.skill-lock.json"));
    files
}

/// The name of the folder that the installer makes for a skill: `My Skill!` becomes `my-skill`.
fn installed_folder_name(skill_name: &str) -> String {
    let lower = skill_name.to_lowercase();
    let words: Vec<&str> = lower
        .split(|c| !is_kept_in_folder_name(c))
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").trim_matches(['.', '-']).to_owned()
}

fn is_kept_in_folder_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '.' || c == '_'
}
