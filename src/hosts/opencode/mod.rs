//! OpenCode. This file is its adapter.

mod config;
mod listing;
mod parser;
mod switches;

use std::path::Path;

use serde_json::Value;

use super::adapter::HostAdapter;
use super::host::SHARED_SKILLS_FOLDER;
use super::id::HostId;
use super::installed_plugins::InstalledPlugins;
use super::json::strings;
use super::listing::Lister;
use super::mcp::{McpSection, McpServer};
use super::parsing::SkillParser;
use super::reader::ConfigReader;
use super::root_origin::{ExtraRoot, ExtraRootSource};
use super::switch::Switch;

pub const ID: HostId = HostId::new("opencode");

/// The adapter for OpenCode.
pub struct OpenCode;

impl HostAdapter for OpenCode {
    fn read_extra_roots(&self, reader: &mut ConfigReader) -> Vec<ExtraRoot> {
        let environment = reader.environment;
        let mut roots = Vec::new();
        // The strongest file's list replaces those of the others.
        let layers = config::read_layers(reader);
        for layer in &layers {
            let paths = &layer.value["skills"]["paths"];
            reader.expect_form(&layer.file, "skills.paths", paths, Value::is_array);
        }
        if let Some(layer) = layers
            .iter()
            .rfind(|layer| layer.value["skills"]["paths"].is_array())
        {
            let setting = format!("skills.paths in {}", environment.shorten(&layer.file));
            for path in strings(&layer.value["skills"]["paths"]) {
                roots.push(ExtraRoot {
                    path: environment.expand(Path::new(path)),
                    source: ExtraRootSource::StrongSetting(setting.clone()),
                });
            }
        }
        if let Some(folder) = config::extra_folder(environment) {
            roots.extend(["skills", "skill"].map(|name| ExtraRoot {
                path: folder.join(name),
                source: ExtraRootSource::StrongSetting("OPENCODE_CONFIG_DIR".to_owned()),
            }));
        }
        roots
    }

    /// It does in other hosts' roots, and not in its own.
    fn searches_hidden_folders(&self, root: &Path) -> bool {
        root.ends_with(SHARED_SKILLS_FOLDER) || root.ends_with(".claude/skills")
    }

    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        Some(&parser::OpenCodeParser)
    }

    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        switches::read(reader)
    }

    fn read_servers(&self, reader: &mut ConfigReader, _: &InstalledPlugins) -> Vec<McpServer> {
        let mut servers = Vec::new();
        for layer in config::read_layers(reader) {
            let section = McpSection::new(ID, layer.scope, &layer.file);
            servers.extend(section.parse(&layer.value["mcp"]));
        }
        servers
    }

    fn lister(&self) -> Option<&'static dyn Lister> {
        Some(&listing::OpenCodeLister)
    }
}
