//! Homes with a history, and what a host does to them.

use serde_json::Value;

use crate::home::{Home, skill, skill_text};

pub const STORE: &str = ".local/state/skilltop/history";
pub const HOOKS: &str =
    r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "tell-all"}]}]}}"#;

/// A home with kettle, which has been recorded.
pub fn recorded(body: &str) -> Home {
    let home = Home::with_body(body);
    assert_eq!(home.run(&["changes"]).code, 0);
    home
}

pub fn plugin_folder(version: &str) -> String {
    format!(".claude/plugins/cache/shop/tea/{version}")
}

/// Installs the plugin tea with the skill brew, as Claude Code does. An older version stays.
pub fn install_plugin(home: &Home, version: &str, body: &str) {
    let folder = plugin_folder(version);
    home.plant(&skill(&format!("{folder}/skills/brew"), body));
    let path = home.path(&folder);
    home.plant(&format!(
        "==> .claude/settings.json <==\n{{\"enabledPlugins\": {{\"tea@shop\": true}}}}\n\
         ==> .claude/plugins/installed_plugins.json <==\n\
         {{\"version\": 2, \"plugins\": {{\"tea@shop\": [{{\"scope\": \"user\", \"installPath\": {path:?}, \"version\": \"{version}\"}}]}}}}"
    ));
}

/// A home that recorded version 1.0.0 of the plugin, whose skill the user has edited since.
pub fn with_edited_plugin() -> Home {
    let home = Home::new("");
    install_plugin(&home, "1.0.0", "Steep.");
    home.run(&["changes"]);
    home.write(
        &format!("{}/skills/brew/SKILL.md", plugin_folder("1.0.0")),
        skill_text("brew", "Steep my way."),
    );
    home
}

/// Each pending change as `name cause`.
#[track_caller]
pub fn pending(home: &Home) -> Vec<String> {
    names_and_causes(&home.json(&["changes"]))
}

pub fn names_and_causes(document: &Value) -> Vec<String> {
    let changes = document["changes"].as_array().unwrap().iter();
    changes
        .map(|it| {
            format!(
                "{} {}",
                it["name"].as_str().unwrap(),
                it["cause"].as_str().unwrap()
            )
        })
        .collect()
}

pub const NONE: [&str; 0] = [];
