//! Skills that the hosts' own commands and settings add, and what a card says of their origin.

use serde_json::json;

use super::fixture::{home_with_skills, plant_json};
use crate::home::{Home, assert_has, each};

/// One skill from each source, named after it.
fn home_with_every_source() -> Home {
    let home = home_with_skills(&[
        ".codex/plugins/cache/shop/tea/1.0.0/skills/of-codex",
        ".codex/skills/.system/bundled",
        ".gemini/extensions/tea/skills/of-gemini",
        ".copilot/installed-plugins/tea/skills/of-copilot",
        ".cursor/plugins/cache/shop/tea/abc123/skills/of-cursor",
        ".cursor/plugins/local/own/skills/local-cursor",
        "a/added-copilot",
        "b/added-opencode",
        "c/added-vscode",
        "d/skills/of-vscode",
    ]);
    home.plant("==> .codex/config.toml <==\n[plugins.\"tea@shop\"]\nenabled = true");
    let record = json!({ "name": "tea", "cache_path": "~/.copilot/installed-plugins/tea" });
    let locations = json!({
        "chat.agentSkillsLocations": { "~/c": true },
        "chat.pluginLocations": { "~/d": true },
    });
    for (file, content) in [
        (
            ".gemini/extensions/tea/gemini-extension.json",
            json!({ "name": "tea" }),
        ),
        (
            ".copilot/config.json",
            json!({ "installedPlugins": [record] }),
        ),
        (
            ".copilot/settings.json",
            json!({ "skillDirectories": ["~/a"] }),
        ),
        (
            ".config/opencode/opencode.json",
            json!({ "skills": { "paths": ["~/b"] } }),
        ),
        ("project/.vscode/settings.json", locations),
    ] {
        plant_json(&home, file, content);
    }
    home
}

#[test]
fn each_source_is_named_and_only_its_own_host_loads_it() {
    const PLUGIN: &str = "Plugin Skill";
    const ADDED: &str = "Added folder (by a setting)";
    let home = home_with_every_source();
    for (name, host, label, source) in [
        ("of-codex", "codex", PLUGIN, "tea@shop"),
        ("of-gemini", "gemini-cli", PLUGIN, "tea"),
        ("of-copilot", "github-copilot", PLUGIN, "tea"),
        ("of-cursor", "cursor", PLUGIN, "tea@shop"),
        ("local-cursor", "cursor", PLUGIN, "own@local"),
        ("of-vscode", "vscode", PLUGIN, "chat.pluginLocations"),
        ("bundled", "codex", "Bundled (with its host)", "Codex"),
        ("added-copilot", "github-copilot", ADDED, "skillDirectories"),
        ("added-opencode", "opencode", ADDED, "skills.paths"),
        ("added-vscode", "vscode", ADDED, "chat.agentSkillsLocations"),
    ] {
        let card = home.card(name);
        assert_eq!(card["type"], label, "{name}");
        assert_has(&card["source"], source);
        assert_eq!(card["available_in"][host]["status"], "loads", "{name}");
        assert_eq!(
            card["available_in"]["claude-code"]["status"], "absent",
            "{name}"
        );
    }
}

#[test]
fn a_file_that_is_damaged_huge_or_of_an_unknown_form_costs_only_its_own_skill() {
    let all = home_with_every_source().names(&["list"]);
    for (file, unknown_form, lost) in [
        (".codex/config.toml", "plugins = [\"tea\"]", "of-codex"),
        (
            ".gemini/extensions/tea/gemini-extension.json",
            r#"{"id": "tea"}"#,
            "of-gemini",
        ),
        (
            ".copilot/config.json",
            r#"{"installedPlugins": {"tea": 1}}"#,
            "of-copilot",
        ),
        (
            ".copilot/settings.json",
            r#"{"skillDirectories": {"a": 1}}"#,
            "added-copilot",
        ),
        (
            ".config/opencode/opencode.json",
            r#"{"skills": {"paths": 1}}"#,
            "added-opencode",
        ),
    ] {
        let home = home_with_every_source();
        let check = || {
            let listed = home.json(&["list"]);
            let mut others = all.clone();
            others.retain(|name| name != lost);
            assert_eq!(each(&listed["entries"], "name"), others, "{file}");
            assert_eq!(
                each(&listed["problems"], "path"),
                [home.path(file).to_str().unwrap()]
            );
        };
        for content in [unknown_form, "{\"cut off"] {
            home.write(file, content);
            check();
        }
        std::fs::File::create(home.path(file))
            .unwrap()
            .set_len(1 << 30)
            .unwrap();
        check();
    }
}

#[test]
fn a_clone_is_not_hand_crafted_but_a_skill_in_ones_dotfiles_is() {
    let home = home_with_skills(&[".claude/skills/cloned", ".claude/skills/own"]);
    home.shell(
        "git init -q .claude && git -C .claude remote add origin https://example.test/dotfiles
         cd .claude/skills/cloned && git init -q && git remote add origin https://u:secret@example.test/x",
    );
    let card = home.card("cloned");
    assert_eq!(card["type"], "Cloned (git)");
    assert_has(&card["source"], "example.test/x");
    assert!(!card.to_string().contains("secret"));
    assert_eq!(home.card("own")["type"], "Hand-crafted (local)");
}

#[test]
fn opencodes_servers_are_listed() {
    let home = Home::new("");
    let server = json!({ "type": "local", "command": ["tea-server", "--hot"] });
    plant_json(
        &home,
        ".config/opencode/opencode.json",
        json!({ "mcp": { "tea": server } }),
    );
    assert_eq!(home.names(&["list", "--kind", "mcp"]), ["tea"]);
    assert_has(home.card("tea"), "tea-server");
    assert!(home.doctor().is_empty());
}
