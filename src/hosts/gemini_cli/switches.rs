//! The settings by which Gemini CLI turns skills off.

use super::settings;
use crate::hosts::json::strings;
use crate::hosts::name_pattern::NamePattern;
use crate::hosts::reader::ConfigReader;
use crate::hosts::scope::Scope;
use crate::hosts::switch::{Switch, SwitchEffect, SwitchSetting, SwitchTarget};

/// Gemini CLI's switches, weakest first. It ignores the keys under `admin` in these files.
pub fn read(reader: &mut ConfigReader) -> Vec<Switch> {
    let is_trusted = settings::is_trusted(reader);
    let mut switches = Vec::new();
    for file in settings::files(reader.environment) {
        let is_unread = file.scope == Scope::Project && !is_trusted;
        let unread_because = is_unread.then_some("Gemini CLI does not trust this folder");
        let skills = &reader.json(&file.path)["skills"];

        let by_name = SwitchSetting::new("skills.disabled", &file.path)
            .naming("it takes the whole name in the frontmatter, without wildcards")
            .unread_because(unread_because);
        for name in strings(&skills["disabled"]) {
            switches.push(by_name.turns_off(SwitchTarget::Name(NamePattern::in_any_case(name))));
        }
        if let Some(is_on) = skills["enabled"].as_bool() {
            let effect = if is_on {
                SwitchEffect::On
            } else {
                SwitchEffect::Off
            };
            let for_all = SwitchSetting::new("skills.enabled", &file.path);
            switches.push(
                for_all
                    .unread_because(unread_because)
                    .rule(SwitchTarget::All, effect),
            );
        }
    }
    if !is_trusted {
        let file = settings::trust_file(reader.environment);
        let setting = SwitchSetting::new("a rule", &file);
        let target = SwitchTarget::Scope(Scope::Project);
        switches.push(setting.fixed(target, SwitchEffect::Untrusted));
    }
    switches
}
