//! GitHub's Copilot CLI. This file is its adapter.

mod folders;
mod id;
mod listing;
mod parser;
mod plugins;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use self::folders::{user_folder, user_settings};
pub use self::id::ID;
use super::adapter::HostAdapter;
use super::host::Host;
use super::installed_plugins::InstalledPlugins;
use super::json::strings;
use super::listing::Lister;
use super::mcp::{McpSection, McpServer, SERVERS_KEY};
use super::name_pattern::NamePattern;
use super::parsing::SkillParser;
use super::plugin::{Plugin, PluginNaming};
use super::prompt::Prompt;
use super::reader::ConfigReader;
use super::root_origin::{ExtraRoot, ExtraRootSource};
use super::scope::Scope;
use super::switch::{Switch, SwitchSetting, SwitchTarget};
use crate::config::Environment;

/// Names more roots, with commas between them.
const ROOTS_VARIABLE: &str = "COPILOT_SKILLS_DIRS";

/// The adapter for Copilot CLI.
pub struct Copilot;

impl HostAdapter for Copilot {
    fn read_extra_roots(&self, reader: &mut ConfigReader) -> Vec<ExtraRoot> {
        let environment = reader.environment;
        let root = |path: &str, setting: &str| ExtraRoot {
            path: environment.expand(Path::new(path.trim())),
            source: ExtraRootSource::WeakSetting(setting.to_owned()),
        };
        let file = user_settings(environment);
        let setting = format!("skillDirectories in {}", environment.shorten(&file));
        let mut roots = Vec::new();
        let paths = &reader.json(&file)["skillDirectories"];
        reader.expect_form(&file, "skillDirectories", paths, Value::is_array);
        for path in strings(paths) {
            roots.push(root(path, &setting));
        }
        if let Some(paths) = environment.variable(ROOTS_VARIABLE) {
            for path in paths
                .to_string_lossy()
                .split(',')
                .filter(|path| !path.is_empty())
            {
                roots.push(root(path, ROOTS_VARIABLE));
            }
        }
        roots
    }

    fn skips_project_root(&self, root: &Path, _: &Path, environment: &Environment) -> bool {
        root == environment.home.join(".claude/skills")
    }

    fn skill_parser(&self) -> Option<&'static dyn SkillParser> {
        Some(&parser::CopilotParser)
    }

    /// It sorts whole paths as text, so `kettle-old/` comes before `kettle/`.
    fn compare_rivals(&self, one: &Path, other: &Path) -> Ordering {
        one.as_os_str().cmp(other.as_os_str())
    }

    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        let file = user_settings(reader.environment);
        let setting = SwitchSetting::new("disabledSkills", &file)
            .naming("it takes the exact name in the frontmatter, without wildcards");
        strings(&reader.json(&file)[setting.key])
            .map(|name| setting.turns_off(SwitchTarget::NameInAnyPlugin(NamePattern::exact(name))))
            .collect()
    }

    fn read_plugins(&self, reader: &mut ConfigReader, _: &[PathBuf]) -> InstalledPlugins {
        plugins::read(reader)
    }

    fn plugin_naming(&self) -> PluginNaming {
        PluginNaming::BareUnlessShared
    }

    fn read_servers(
        &self,
        reader: &mut ConfigReader,
        plugins: &InstalledPlugins,
    ) -> Vec<McpServer> {
        let file = user_folder(reader.environment).join("mcp-config.json");
        let section = McpSection::new(ID, Scope::User, &file);
        let mut servers = section.parse(&reader.json(&file)[SERVERS_KEY]);
        servers.extend_from_slice(&plugins.servers);
        servers
    }

    fn read_prompts(&self, reader: &mut ConfigReader, plugins: &[Arc<Plugin>]) -> Vec<Prompt> {
        let commands = plugins
            .iter()
            .map(|plugin| plugins::read_commands(reader, plugin));
        commands.flatten().collect()
    }

    /// It takes a project's commands for Claude Code as skills, but none in a subfolder.
    fn borrows_command(&self, file: &Path, environment: &Environment) -> bool {
        let is_in_project = |project: &PathBuf| {
            *project != environment.home && file.parent() == Some(&project.join(".claude/commands"))
        };
        Host::get(ID)
            .project_folders(environment)
            .iter()
            .any(is_in_project)
    }

    fn lister(&self) -> Option<&'static dyn Lister> {
        Some(&listing::CopilotLister)
    }
}
