//! The records that Claude Code keeps of which plugins are installed, and where.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde_json::Value;

use crate::config::{Environment, real_path};
use crate::hosts::json::{date, items, members};
use crate::hosts::reader::ConfigReader;

/// The files of records, weakest first.
const RECORD_FILES: [&str; 2] = ["installed_plugins_v2.json", "installed_plugins.json"];

/// The content of the files of records.
#[derive(Default)]
pub struct InstallRecords {
    /// The record that applies in the start folder, by the id of its plugin.
    pub in_force: BTreeMap<String, InstallRecord>,
    /// The install path of every record, whichever project it is for.
    pub all_paths: Vec<PathBuf>,
}

/// One installation of a plugin, for the user or for a project.
#[derive(Default)]
pub struct InstallRecord {
    pub path: Option<PathBuf>,
    pub version: Option<String>,
    pub installed: Option<Date>,
    pub updated: Option<Date>,
}

impl InstallRecords {
    pub fn read(reader: &mut ConfigReader, plugins_folder: &Path) -> Self {
        let mut records = Self::default();
        for name in RECORD_FILES {
            let file = reader.json(&plugins_folder.join(name));
            for (id, installs) in members(&file["plugins"]) {
                records.add_plugin(id, items(installs), reader.environment);
            }
        }
        records
    }

    fn add_plugin(&mut self, id: &str, installs: &[Value], environment: &Environment) {
        for install in installs {
            self.all_paths.extend(install_path(install, environment));
        }
        // A project's record wins over the user's.
        let strongest = installs
            .iter()
            .filter(|install| applies_here(install, environment))
            .max_by_key(|install| install["projectPath"].is_string());
        if let Some(install) = strongest {
            let record = InstallRecord {
                path: install_path(install, environment),
                version: install["version"].as_str().map(str::to_owned),
                installed: date(&install["installedAt"]),
                updated: date(&install["lastUpdated"]),
            };
            self.in_force.insert(id.to_owned(), record);
        }
    }
}

fn install_path(install: &Value, environment: &Environment) -> Option<PathBuf> {
    let path = install["installPath"].as_str()?;
    Some(environment.expand(Path::new(path)))
}

/// Whether a record is the user's, or is for the start folder or one of its parents.
fn applies_here(install: &Value, environment: &Environment) -> bool {
    let Some(project) = install["projectPath"].as_str() else {
        return true;
    };
    if install["scope"] == "user" {
        return true;
    }
    real_path(Path::new(project))
        .is_ok_and(|project| environment.project_folders.contains(&project))
}
