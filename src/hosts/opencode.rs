//! OpenCode: its permission rules for skills, and the variables that keep it out of other hosts'
//! folders.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::adapter::HostAdapter;
use super::host::{Host, SHARED_SKILLS_FOLDER};
use super::id::HostId;
use super::json::members;
use super::reader::ConfigReader;
use super::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};
use crate::config::Environment;

pub const ID: HostId = HostId::new("opencode");

/// Each variable that makes OpenCode skip a root, with the ending of that root's path.
const ROOT_VARIABLES: [(&str, &str); 4] = [
    ("OPENCODE_DISABLE_EXTERNAL_SKILLS", SHARED_SKILLS_FOLDER),
    ("OPENCODE_DISABLE_EXTERNAL_SKILLS", ".claude/skills"),
    ("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", ".claude/skills"),
    ("OPENCODE_DISABLE_CLAUDE_CODE", ".claude/skills"),
];

/// The adapter for OpenCode.
pub struct OpenCode;

impl HostAdapter for OpenCode {
    fn read_switches(&self, reader: &mut ConfigReader) -> Vec<Switch> {
        let environment = reader.environment;
        let mut switches = Vec::new();
        for file in config_files(environment) {
            let config = reader.json(&file);
            switches.extend(permission_switches(&config["permission"]["skill"], &file));
        }
        for (variable, root) in ROOT_VARIABLES {
            let target = SwitchTarget::Root(root);
            switches.extend(Switch::from_variable(variable, target, environment));
        }
        switches
    }
}

/// The configuration files, weakest first.
fn config_files(environment: &Environment) -> Vec<PathBuf> {
    let mut folders = vec![Host::get(ID).user_path("~/.config/opencode", environment)];
    folders.extend(environment.project_folders.iter().rev().cloned());
    folders
        .iter()
        .flat_map(|folder| [folder.join("opencode.json"), folder.join("opencode.jsonc")])
        .collect()
}

/// Reads `permission.skill`, which is one action for all skills or a map from patterns to actions.
fn permission_switches(rules: &Value, file: &Path) -> Vec<Switch> {
    let setting = SwitchSetting::new("permission.skill", file);
    if rules.is_string() {
        return vec![setting.switch(SwitchTarget::All, effect_of(rules))];
    }
    members(rules)
        .map(|(pattern, action)| setting.switch(SwitchTarget::named(pattern), effect_of(action)))
        .collect()
}

fn effect_of(action: &Value) -> SwitchEffect {
    if action == "deny" {
        SwitchEffect::Off
    } else {
        SwitchEffect::On
    }
}
