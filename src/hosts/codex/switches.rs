//! The settings by which Codex turns skills off, or lists less of them.

use std::path::Path;

use serde_json::Value;

use super::folders::{BUNDLED_ROOT, PROJECT_CONFIG, user_config};
use crate::config::{Environment, real_path};
use crate::hosts::json::items;
use crate::hosts::name_pattern::NamePattern;
use crate::hosts::reader::ConfigReader;
use crate::hosts::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};

/// Codex's switches, weakest first.
pub fn read(reader: &mut ConfigReader) -> Vec<Switch> {
    let environment = reader.environment;
    let file = user_config(environment);
    let config = reader.toml(&file);

    let mut switches = skill_rules(reader, &file, None);
    for folder in &environment.project_folders {
        let project_file = folder.join(PROJECT_CONFIG);
        if project_file != file {
            let reason = "Codex takes these rules only from your own config.toml";
            switches.extend(skill_rules(reader, &project_file, Some(reason)));
        }
    }
    if config["skills"]["bundled"]["enabled"] == false {
        let setting = SwitchSetting::new("skills.bundled.enabled", &file);
        switches.push(setting.turns_off(SwitchTarget::Root(BUNDLED_ROOT)));
    }
    if config["skills"]["include_instructions"] == false {
        let setting = SwitchSetting::new("skills.include_instructions", &file);
        switches.push(setting.fixed(SwitchTarget::All, SwitchEffect::UserOnly));
    }
    if config["features"]["omit_skill_descriptions"] != false {
        let setting = SwitchSetting::without_file("its feature omit_skill_descriptions");
        switches.push(setting.fixed(SwitchTarget::All, SwitchEffect::NameOnly));
    }
    switches
}

/// The `[[skills.config]]` tables of one file.
fn skill_rules(
    reader: &mut ConfigReader,
    file: &Path,
    unread_because: Option<&'static str>,
) -> Vec<Switch> {
    let setting = SwitchSetting::new("skills.config", file)
        .naming("it takes the path of the SKILL.md itself, or the exact name that Codex lists")
        .unread_because(unread_because);
    let mut switches = Vec::new();
    let rules = &reader.toml(file)["skills"]["config"];
    reader.expect_form(file, setting.key, rules, Value::is_array);
    for rule in items(rules) {
        let effect = if rule["enabled"] == false {
            SwitchEffect::Off
        } else {
            SwitchEffect::On
        };
        if let Some(target) = target_of(rule, file, reader.environment) {
            switches.push(setting.rule(target, effect));
        }
    }
    switches
}

/// A table must give a path or a name, not both. A relative path starts from the file's folder.
fn target_of(rule: &Value, file: &Path, environment: &Environment) -> Option<SwitchTarget> {
    match (rule["path"].as_str(), rule["name"].as_str()) {
        (Some(path), None) => {
            let path = if path.starts_with('~') {
                environment.expand(Path::new(path))
            } else {
                file.with_file_name("").join(path)
            };
            Some(SwitchTarget::File(real_path(&path).unwrap_or(path)))
        }
        (None, Some(name)) => Some(SwitchTarget::Name(NamePattern::exact(name.trim()))),
        _ => None,
    }
}
