//! The settings and variables by which Claude Code turns skills off.

use serde_json::Value;

use super::folders::SYNCED_SKILLS;
use super::settings::{ClaudeSettings, OVERRIDES_KEY, SettingsLayer};
use crate::hosts::json::{has_string, members, strings};
use crate::hosts::name_pattern::NamePattern;
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;
use crate::hosts::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};

/// Each variable that turns off a whole scope.
const SCOPE_VARIABLES: [(&str, Scope); 2] = [
    ("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS", Scope::Builtin),
    ("CLAUDE_CODE_DISABLE_POLICY_SKILLS", Scope::Managed),
];

/// Claude Code's switches, weakest first. No override can undo any other kind of switch.
pub fn read(reader: &mut ConfigReader) -> Vec<Switch> {
    let settings = ClaudeSettings::read(reader);
    let mut switches = Vec::new();
    for (layer, reason) in &settings.unread_layers {
        switches.extend(skill_overrides(layer, Some(reason)));
        switches.extend(deny_rules(layer, Some(reason)));
    }
    for layer in &settings.layers {
        switches.extend(skill_overrides(layer, None));
        switches.extend(deny_rules(layer, None));
        switches.extend(plugin_only_policy(layer));
    }
    let synced = SwitchTarget::Root(SYNCED_SKILLS);
    switches.extend(flag_switch(&settings, "syncClaudeAiSkills", false, synced));
    let bundled = SwitchTarget::Scope(Scope::Builtin);
    switches.extend(flag_switch(
        &settings,
        "disableBundledSkills",
        true,
        bundled,
    ));
    for (variable, scope) in SCOPE_VARIABLES {
        if settings.is_set(variable, reader.environment) {
            let setting = SwitchSetting::without_file(variable);
            switches.push(setting.turns_off(SwitchTarget::Scope(scope)));
        }
    }
    switches
}

fn skill_overrides(layer: &SettingsLayer, unread_because: Option<&'static str>) -> Vec<Switch> {
    let setting = SwitchSetting::new(OVERRIDES_KEY, &layer.file)
        .naming("it takes the exact name of a folder, and does not apply to a plugin's skills")
        .unread_because(unread_because);
    let mut switches = Vec::new();
    for (name, value) in members(&layer.value[setting.key]) {
        let target = SwitchTarget::NameOutsidePlugins(NamePattern::exact(name));
        switches.push(setting.rule(target, override_effect(value)));
    }
    switches
}

fn override_effect(value: &Value) -> SwitchEffect {
    match value.as_str() {
        Some("on") => SwitchEffect::On,
        Some("name-only") => SwitchEffect::NameOnly,
        Some("user-invocable-only") => SwitchEffect::UserOnly,
        _ => SwitchEffect::Off,
    }
}

/// A rule against the whole tool takes the listing away. One against a skill leaves it listed.
fn deny_rules(layer: &SettingsLayer, unread_because: Option<&'static str>) -> Vec<Switch> {
    let setting = SwitchSetting::new("permissions.deny", &layer.file)
        .naming("it takes an exact name, or the start of one before `:*` or ` *`")
        .unread_because(unread_because);
    let mut switches = Vec::new();
    for rule in strings(&layer.value["permissions"]["deny"]) {
        if matches!(rule, "Skill" | "Skill(*)") {
            switches.push(setting.fixed(SwitchTarget::All, SwitchEffect::UserOnly));
        } else if let Some(target) = denied_skills(rule) {
            switches.push(setting.fixed(target, SwitchEffect::Denied));
        }
    }
    switches
}

/// The skills that a permission rule is about. A rule about another tool gives `None`.
fn denied_skills(rule: &str) -> Option<SwitchTarget> {
    let name = rule.strip_prefix("Skill(")?.strip_suffix(')')?;
    let name = name.strip_prefix('/').unwrap_or(name);
    Some(match name.strip_suffix(":*").or(name.strip_suffix(" *")) {
        Some(start) => SwitchTarget::Name(NamePattern::prefix(start)),
        None => SwitchTarget::NameOrAlias(NamePattern::exact(name)),
    })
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

/// The switch that turns `target` off, if the value of `key` that is in force is `off_value`.
fn flag_switch(
    settings: &ClaudeSettings,
    key: &'static str,
    off_value: bool,
    target: SwitchTarget,
) -> Option<Switch> {
    let layer = settings.layer_with(key)?;
    (layer.value[key] == off_value).then(|| SwitchSetting::new(key, &layer.file).turns_off(target))
}
