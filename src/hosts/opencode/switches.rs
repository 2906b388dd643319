//! OpenCode's permission rules for skills, and the variables that keep it out of other hosts'
//! folders.

use std::path::Path;

use serde_json::Value;

use super::config::read_layers;
use crate::hosts::host::SHARED_SKILLS_FOLDER;
use crate::hosts::json::members;
use crate::hosts::name_pattern::NamePattern;
use crate::hosts::reader::ConfigReader;
use crate::hosts::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};

/// Each variable that makes OpenCode skip a root, with the ending of that root's path.
const ROOT_VARIABLES: [(&str, &str); 4] = [
    ("OPENCODE_DISABLE_EXTERNAL_SKILLS", SHARED_SKILLS_FOLDER),
    ("OPENCODE_DISABLE_EXTERNAL_SKILLS", ".claude/skills"),
    ("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", ".claude/skills"),
    ("OPENCODE_DISABLE_CLAUDE_CODE", ".claude/skills"),
];

/// OpenCode's switches, weakest first. The rules of the default agent come after all others.
pub fn read(reader: &mut ConfigReader) -> Vec<Switch> {
    let layers = read_layers(reader);
    let mut switches = Vec::new();
    for layer in &layers {
        if layer.value["tools"]["skill"] == false {
            let setting = SwitchSetting::new("tools.skill", &layer.file);
            switches.push(setting.rule(SwitchTarget::All, SwitchEffect::Off));
        }
    }
    for layer in &layers {
        let permission = &layer.value["permission"];
        switches.extend(rules_in(permission, "permission.skill", &layer.file));
    }
    let mut default_agents = layers
        .iter()
        .rev()
        .map(|layer| &layer.value["default_agent"]);
    let agent = default_agents.find_map(Value::as_str).unwrap_or("build");
    for layer in &layers {
        let permission = &layer.value["agent"][agent]["permission"];
        switches.extend(rules_in(
            permission,
            "the agent's permission.skill",
            &layer.file,
        ));
    }
    for (variable, root) in ROOT_VARIABLES {
        let target = SwitchTarget::Root(root);
        switches.extend(Switch::from_variable(variable, target, reader.environment));
    }
    switches
}

/// `permission` maps patterns of tools to one action, or to a map from patterns of names to actions.
fn rules_in(permission: &Value, key: &'static str, file: &Path) -> Vec<Switch> {
    let setting = SwitchSetting::new(key, file)
        .naming("it goes by the name in the frontmatter, and case matters");
    if permission.is_string() {
        return vec![setting.rule(SwitchTarget::All, effect_of(permission))];
    }
    let mut switches = Vec::new();
    for (tool, rules) in members(permission) {
        if !NamePattern::wildcard(tool).matches("skill") {
            continue;
        }
        if rules.is_string() {
            switches.push(setting.rule(SwitchTarget::All, effect_of(rules)));
        }
        for (pattern, action) in members(rules) {
            let target = SwitchTarget::Name(NamePattern::wildcard(pattern));
            switches.push(setting.rule(target, effect_of(action)));
        }
    }
    switches
}

fn effect_of(action: &Value) -> SwitchEffect {
    if action == "deny" {
        SwitchEffect::Off
    } else {
        SwitchEffect::On
    }
}
