//! The subjects that are installed now, and where their files are.

use std::path::{Path, PathBuf};

use super::index::Index;
use super::subject::{Subject, SubjectKind};
use super::version::Origin;
use crate::catalog::{Catalog, Entry, Kind, Provenance, Route, Scope};
use crate::hosts::{Package, Plugin};
use crate::skill::BundleListing;

pub struct Installed<'a> {
    pub subject: Subject,
    /// It is `None` for a plugin.
    pub entry: Option<&'a Entry>,
    pub folder: &'a Path,
    pub origin: Option<Origin>,
}

impl<'a> Installed<'a> {
    /// Every plugin, and every skill that is not archived.
    pub fn all(catalog: &'a Catalog, index: &Index) -> Vec<Self> {
        let plugins = catalog.installation.plugins.iter();
        let mut all: Vec<Self> = plugins
            .map(|plugin| Self::of_plugin(plugin, catalog))
            .collect();
        all.sort_by(|one, other| one.subject.key.cmp(&other.subject.key));
        all.dedup_by(|one, other| one.subject.key == other.subject.key);
        let skills = catalog.of_kind(Kind::Skill).iter();
        all.reserve_exact(skills.len());
        all.extend(skills.filter_map(|entry| Self::of_skill(entry, catalog, index)));
        all
    }

    pub fn of_plugin(plugin: &'a Plugin, catalog: &Catalog) -> Self {
        let environment = catalog.environment();
        let mut caches = catalog
            .installation
            .plugin_caches
            .iter()
            .map(|cache| &cache.folder);
        let is_in_project = |file: &&PathBuf| {
            let project = environment.project_root();
            file.starts_with(project) && !environment.home.starts_with(project)
        };
        let project = plugin
            .switched_in
            .as_ref()
            .filter(is_in_project)
            .map(|_| as_text(environment.project_root()));
        // A cached copy lies in a folder that is named after its version.
        let place = plugin
            .folder
            .parent()
            .filter(|_| plugin.cached)
            .unwrap_or(&plugin.folder);
        let key = format!(
            "{} {} {}",
            plugin.id,
            place.display(),
            project.as_deref().unwrap_or_default()
        );
        let version = plugin.version.clone().filter(|_| plugin.cached);
        Self {
            subject: Subject {
                plugin: Some(key.clone()),
                key,
                kind: SubjectKind::Plugin,
                name: plugin.name.clone(),
                cache: caches
                    .find(|cache| plugin.folder.starts_with(cache))
                    .map(|cache| as_text(cache)),
                project,
            },
            entry: None,
            folder: &plugin.folder,
            origin: version.map(Origin::PluginVersion),
        }
    }

    pub fn of_skill(entry: &'a Entry, catalog: &Catalog, index: &Index) -> Option<Self> {
        if !entry.has_skill_file() || entry.is_archived() {
            return None;
        }
        // A new link can put another route first, which must not make it a new skill.
        let is_known = |route: &&Route| {
            index
                .rows
                .contains_key(route.path.to_string_lossy().as_ref())
        };
        let route = entry
            .routes
            .iter()
            .find(is_known)
            .or(entry.routes.first())?;
        let mut subject = Subject {
            key: as_text(&route.path),
            kind: SubjectKind::Skill,
            name: entry.full_name().into_owned(),
            plugin: None,
            cache: None,
            project: (route.root.scope == Scope::Project)
                .then(|| as_text(catalog.environment().project_root())),
        };
        let origin = match &entry.provenance {
            Provenance::Plugin(plugin) => {
                let around = Self::of_plugin(plugin, catalog);
                let mut paths = entry.routes.iter().map(|route| route.path.as_path());
                let within = paths.find_map(|path| path.strip_prefix(&plugin.folder).ok());
                subject.key = format!(
                    "{} {}",
                    around.subject.key,
                    within.unwrap_or(&route.path).display()
                );
                subject.plugin = around.subject.plugin;
                subject.cache = around.subject.cache;
                subject.project = around.subject.project;
                around.origin
            }
            Provenance::Locked(lock) | Provenance::GhSkill(Some(lock)) if !lock.hash.is_empty() => {
                Some(Origin::LockHash(lock.hash.clone()))
            }
            _ => None,
        };
        Some(Self {
            subject,
            entry: Some(entry),
            folder: entry.folder(),
            origin,
        })
    }

    /// Lists its files, with a skill's main file among them.
    pub fn list(&self) -> BundleListing {
        match self.entry {
            Some(entry) => list_skill(&entry.path),
            None => Package::Plugin(self.folder.to_owned()).list_parts(),
        }
    }
}

pub fn list_skill(main_file: &Path) -> BundleListing {
    let mut listing = BundleListing::of_skill(main_file, &[]);
    listing.files.push(main_file.to_owned());
    listing
}

pub fn as_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
