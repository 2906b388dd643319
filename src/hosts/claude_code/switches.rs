//! The settings and variables by which Claude Code turns skills off.

use serde_json::Value;

use super::folders::SYNCED_SKILLS;
use super::settings::{ClaudeSettings, SettingsLayer};
use crate::hosts::json::{has_string, members, strings};
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;
use crate::hosts::switch::{NamePattern, Switch, SwitchEffect, SwitchSetting, SwitchTarget};

/// Each variable that turns off a whole scope.
const SCOPE_VARIABLES: [(&str, Scope); 2] = [
    ("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS", Scope::Builtin),
    ("CLAUDE_CODE_DISABLE_POLICY_SKILLS", Scope::Managed),
];

/// Claude Code's switches, weakest first. No override can undo any other kind of switch.
pub fn read(reader: &mut ConfigReader) -> Vec<Switch> {
    let settings = ClaudeSettings::read(reader);
    let mut switches = Vec::new();
    for layer in &settings.layers {
        switches.extend(skill_overrides(layer));
    }
    for layer in &settings.layers {
        switches.extend(deny_rules(layer));
        switches.extend(plugin_only_policy(layer));
    }
    switches.extend(sync_switch(&settings));
    switches.extend(bundled_switch(&settings));
    for (variable, scope) in SCOPE_VARIABLES {
        let target = SwitchTarget::Scope(scope);
        switches.extend(Switch::from_variable(variable, target, reader.environment));
    }
    switches
}

/// `skillOverrides` maps the names of skills to how far each is available.
fn skill_overrides(layer: &SettingsLayer) -> Vec<Switch> {
    let setting = SwitchSetting::new("skillOverrides", &layer.file);
    let mut switches = Vec::new();
    for (name, value) in members(&layer.value[setting.key]) {
        let target = SwitchTarget::NameOutsidePlugins(NamePattern::new(name));
        switches.push(setting.switch(target, override_effect(value)));
    }
    switches
}

fn override_effect(value: &Value) -> SwitchEffect {
    match value.as_str() {
        Some("off") => SwitchEffect::Off,
        Some("name-only") => SwitchEffect::NameOnly,
        Some("user-invocable-only") => SwitchEffect::UserOnly,
        _ => SwitchEffect::On,
    }
}

fn deny_rules(layer: &SettingsLayer) -> Vec<Switch> {
    let setting = SwitchSetting::new("permissions.deny", &layer.file);
    strings(&layer.value["permissions"]["deny"])
        .filter_map(denied_skills)
        .map(|target| setting.switch(target, SwitchEffect::Denied))
        .collect()
}

/// The skills that a permission rule is about: `Skill` means all, and `Skill(name)` or
/// `Skill(name *)` means one, with any arguments. A rule about another tool gives `None`.
fn denied_skills(rule: &str) -> Option<SwitchTarget> {
    if rule == "Skill" {
        return Some(SwitchTarget::All);
    }
    let pattern = rule.strip_prefix("Skill(")?.strip_suffix(')')?;
    Some(SwitchTarget::named(pattern.trim_end_matches(" *")))
}

/// An administrator can forbid all skills of users and projects, which leaves those of plugins.
fn plugin_only_policy(layer: &SettingsLayer) -> Vec<Switch> {
    let setting = SwitchSetting::new("strictPluginOnlyCustomization", &layer.file);
    let policy = &layer.value[setting.key];
    let covers_skills = *policy == true || has_string(policy, "skills");
    if !layer.is_managed || !covers_skills {
        return Vec::new();
    }
    vec![
        setting.turns_off(SwitchTarget::Scope(Scope::User)),
        setting.turns_off(SwitchTarget::Scope(Scope::Project)),
    ]
}

fn sync_switch(settings: &ClaudeSettings) -> Option<Switch> {
    const KEY: &str = "syncClaudeAiSkills";
    let layer = settings.layer_with(KEY)?;
    if layer.value[KEY] != false {
        return None;
    }
    Some(SwitchSetting::new(KEY, &layer.file).turns_off(SwitchTarget::Root(SYNCED_SKILLS)))
}

fn bundled_switch(settings: &ClaudeSettings) -> Option<Switch> {
    const KEY: &str = "disableBundledSkills";
    let layer = settings.layer_with(KEY)?;
    if layer.value[KEY] != true {
        return None;
    }
    Some(SwitchSetting::new(KEY, &layer.file).turns_off(SwitchTarget::Scope(Scope::Builtin)))
}
