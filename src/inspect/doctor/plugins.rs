//! Checks of plugins and of the caches that hold them.

use std::path::Path;

use crate::catalog::{Catalog, Entry};
use crate::config::Environment;
use crate::finding::{CatalogFinding, Rule};
use crate::hosts::Plugin;
use crate::inspect::copies::{MAX_COPIES, are_identical};
use crate::inspect::upstream::upstream_file;
use crate::skill::{self, SKILL_FILE, Skill};

pub fn check(catalog: &Catalog) -> Vec<CatalogFinding> {
    let installation = &catalog.installation;
    let mut findings = Vec::new();
    for plugin in &installation.plugins {
        if !plugin.folder.is_dir() {
            findings.push(missing_plugin(plugin));
        }
        if !plugin.undeclared.is_empty() {
            findings.push(undeclared_skills(catalog, plugin));
        }
    }
    for cache in &installation.plugin_caches {
        for version in cache.stale_versions(&installation.problems) {
            findings.push(stale_version(&version, catalog.environment()));
        }
    }
    findings
}

/// Checks that a plugin's skill is still the same as its marketplace's copy.
pub fn check_drift(entry: &Entry) -> Option<CatalogFinding> {
    if !entry.has_skill_file() {
        return None;
    }
    let plugin = entry.plugin()?;
    let upstream = upstream_file(entry)?;
    let cached = Skill::load(&entry.path).ok()?;
    if are_identical(&cached, &upstream) {
        return None;
    }
    let message = format!(
        "the cached {} has drifted from the marketplace's copy; only a new version refreshes the \
         cache",
        entry.full_name()
    );
    let repair = &plugin.repairs.as_ref()?.reinstall;
    Some(CatalogFinding::new(Rule::PluginDrift, &*entry.path, message, repair).about(&entry.name))
}

fn missing_plugin(plugin: &Plugin) -> CatalogFinding {
    let id = &plugin.id;
    let message = format!("the plugin {id} is recorded as installed, but its folder is gone");
    let repair = match &plugin.repairs {
        Some(repairs) => &repairs.install,
        None => "Install it again, or remove it from its host.",
    };
    CatalogFinding::new(Rule::PluginMissing, &plugin.folder, message, repair).about(id)
}

fn undeclared_skills(catalog: &Catalog, plugin: &Plugin) -> CatalogFinding {
    let id = &plugin.id;
    let skills: Vec<String> = plugin
        .undeclared
        .iter()
        .map(|folder| describe_undeclared(catalog, folder))
        .collect();
    let skills = skills.join(", ");
    let message = format!("{id} holds undeclared skills that it does not load: {skills}");
    let repair = "Nothing, unless you want them: then install the plugin that declares them.";
    CatalogFinding::new(Rule::UndeclaredSkill, &plugin.folder, message, repair).about(id)
}

/// The name of the skill in `folder`, and that of an installed skill with the same content.
fn describe_undeclared(catalog: &Catalog, folder: &Path) -> String {
    let name = skill::file_name(folder);
    let Ok(undeclared) = Skill::load(&folder.join(SKILL_FILE)) else {
        return name;
    };
    let twin = catalog
        .named(&name)
        .filter(|other| other.has_skill_file())
        .take(MAX_COPIES)
        .find(|other| are_identical(&undeclared, &other.path));
    match twin {
        Some(twin) => format!("{name} (identical to {})", twin.full_name()),
        None => name,
    }
}

fn stale_version(folder: &Path, environment: &Environment) -> CatalogFinding {
    let message = "no install record points at this cached plugin version, so nothing in it loads";
    let repair = format!("rm -r {}", environment.quoted(folder));
    CatalogFinding::new(Rule::StalePluginCache, folder, message, repair)
}
