//! A home with one of nearly everything that the catalog knows.

use serde_json::{Value, json};

use crate::home::{Home, skill};

/// Stands in every place of an MCP server's configuration where a secret can be.
pub const SECRET: &str = "made-up-secret";

/// A home with a valid skill in each of `folders`.
pub fn home_with_skills(folders: &[&str]) -> Home {
    let layout: String = folders
        .iter()
        .map(|folder| skill(folder, "Text."))
        .collect();
    Home::new(&layout)
}

pub fn plant_json(home: &Home, path: &str, content: Value) {
    home.plant(&format!("==> {path} <==\n{content}"));
}

/// A home that has been in use for a while, with skills from every source and some neglect.
pub fn lived_in_home() -> Home {
    let home = home_with_skills(&[
        ".claude/skills/own",
        ".claude/skills/synced/account/cloud",
        "project/.gem-squared/external-skills/old",
        "project/.gem-squared/archive/record",
    ]);
    add_locked_skills(&home);
    add_gstack(&home);
    add_plugins(&home);
    add_odd_skills(&home);
    add_prompts(&home);
    add_servers(&home);
    home
}

/// Skills that an installer linked, did not link, or copied, and one that is gone.
fn add_locked_skills(home: &Home) {
    home.plant(&skill(".agents/skills/linked", "Text."));
    home.plant("==> .claude/skills/linked -> ../../.agents/skills/linked <==");
    home.plant(&skill(".agents/skills/unlinked", "Text."));
    home.plant(&skill(".claude/skills/copied", "Text."));
    let lock = json!({
        "source": "acme/skills",
        "installedAt": "2026-03-01T12:00:00Z",
        "updatedAt": "2026-05-20T12:00:00Z",
    });
    let skills = json!({ "linked": lock, "unlinked": lock, "Copied": lock, "gone": lock });
    let file = json!({ "version": 3, "skills": skills });
    plant_json(home, ".agents/.skill-lock.json", file);
}

/// A pack, with one skill linked out of it by its folder and one by its file.
fn add_gstack(home: &Home) {
    for folder in ["gstack", "gstack/qa", "gstack/ship"] {
        home.plant(&skill(&format!(".claude/skills/{folder}"), "Text."));
    }
    home.plant(
        "==> .claude/skills/qa -> gstack/qa <==
==> .claude/skills/ship/SKILL.md -> ⟨ROOT⟩/.claude/skills/gstack/ship/SKILL.md <==",
    );
}

/// A plugin with an old version left in the cache, and a plugin that is switched off.
fn add_plugins(home: &Home) {
    const CACHE: &str = ".claude/plugins/cache/shop";
    home.plant(&skill(&format!("{CACHE}/tea/2.0/skills/brew"), "Text."));
    home.plant(&skill(&format!("{CACHE}/tea/1.0/skills/retired"), "Text."));
    home.plant(&skill(&format!("{CACHE}/off/1.0/skills/sleep"), "Text."));
    let record = |path: &str| {
        json!({
            "installPath": format!("⟨ROOT⟩/{CACHE}/{path}"),
            "version": "2.0",
            "installedAt": "2026-02-10T12:00:00Z",
        })
    };
    let plugins = json!({ "tea@shop": [record("tea/2.0")], "off@shop": record("off/1.0") });
    let records = json!({ "plugins": plugins });
    plant_json(home, ".claude/plugins/installed_plugins.json", records);
    let settings = json!({ "enabledPlugins": { "off@shop": false } });
    plant_json(home, ".claude/settings.json", settings);
}

/// A dead link, a folder without a SKILL.md, and a skill in the TPMN notation.
fn add_odd_skills(home: &Home) {
    home.plant(
        "==> .claude/skills/moved -> ../../nowhere <==
==> project/.claude/skills/helpers/scripts/a.sh <==
==> project/.claude/skills/plan/SKILL.md <==
---
name: plan
description: Plans brewing.
---
A ≜ [ b ]",
    );
}

fn add_prompts(home: &Home) {
    home.plant(
        "==> .claude/commands/qa.md <==
Run the tests.
==> .claude/commands/db/seed.md <==
Seed.
==> .claude/agents/rev.md <==
---
name: reviewer
description: Reviews.
model: sonnet
---",
    );
}

fn add_servers(home: &Home) {
    let forgotten = json!({ "mcpServers": { "forgotten": { "command": "x" } } });
    plant_json(home, ".claude/.mcp.json", forgotten);

    let tracker = json!({ "command": "t", "args": ["--token", SECRET], "env": { "K": SECRET } });
    plant_json(
        home,
        ".claude.json",
        json!({ "mcpServers": { "tracker": tracker } }),
    );

    let leaves = json!({ "type": "http", "url": format!("https://a.test/?k={SECRET}") });
    let plugin_file = ".claude/plugins/cache/shop/tea/2.0/.mcp.json";
    plant_json(home, plugin_file, json!({ "leaves": leaves }));

    home.plant(&format!(
        "==> .codex/config.toml <==
[mcp_servers.notes]
url = 'https://ann:{SECRET}@a.test'
http_headers = {{ A = '{SECRET}' }}"
    ));
    home.plant(
        r#"==> project/.vscode/mcp.json <==
// a comment
{ "servers": { "db": { "command": "db", }, } }"#,
    );
}
