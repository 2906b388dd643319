//! The lock files of `npx skills` and `gh skill`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::reader::{Reader, date, members};
use super::{Route, Scope, secrets};

#[derive(Debug)]
pub struct Lock {
    pub name: String,
    pub source: String,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
    pub hash: String,
    pub file: PathBuf,
    /// The project that it speaks for; `None` for the user's skills.
    pub project: Option<PathBuf>,
}

/// By the folder name that the installer gives each skill.
#[derive(Debug, Default)]
pub struct Locks(BTreeMap<String, Vec<Arc<Lock>>>);

impl Locks {
    pub(super) fn read(reader: &mut Reader) -> Self {
        let environment = reader.environment;
        let state = environment.variable("XDG_STATE_HOME").map(|it| {
            environment
                .expand(Path::new(&it))
                .join("skills/.skill-lock.json")
        });
        let user = state
            .into_iter()
            .chain([environment.home.join(".agents/.skill-lock.json")])
            .map(|file| (file, None));
        let projects = environment
            .project_folders
            .iter()
            .map(|folder| (folder.join("skills-lock.json"), Some(folder.clone())));
        let mut locks = Self::default();
        for (file, project) in user.chain(projects) {
            for (name, record) in members(&reader.json(&file)["skills"]) {
                let text = |keys: [&str; 2]| {
                    keys.iter()
                        .find_map(|key| record[key].as_str())
                        .unwrap_or_default()
                };
                locks
                    .0
                    .entry(folder_name(name))
                    .or_default()
                    .push(Arc::new(Lock {
                        name: name.clone(),
                        source: secrets::mask_credentials(text(["source", "sourceUrl"])),
                        installed: date(&record["installedAt"]),
                        updated: date(&record["updatedAt"]),
                        hash: text(["skillFolderHash", "computedHash"]).to_owned(),
                        file: file.clone(),
                        project: project.clone(),
                    }));
            }
        }
        locks
    }

    /// A lock speaks only for skills of its own scope.
    pub fn for_route(&self, route: &Route) -> impl Iterator<Item = &Arc<Lock>> {
        let in_scope = move |lock: &&Arc<Lock>| match &lock.project {
            Some(project) => route.root.project.as_ref() == Some(project),
            None => route.root.scope == Scope::User,
        };
        self.0
            .get(&route.folder_name)
            .filter(|_| route.depth == 1)
            .into_iter()
            .flatten()
            .filter(in_scope)
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Lock>> {
        self.0.values().flatten()
    }
}

fn folder_name(name: &str) -> String {
    let lower = name.to_lowercase();
    let parts = lower
        .split(|c: char| !(c.is_ascii_alphanumeric() || c == '.' || c == '_'))
        .filter(|part| !part.is_empty());
    parts
        .collect::<Vec<_>>()
        .join("-")
        .trim_matches(['.', '-'])
        .to_owned()
}
