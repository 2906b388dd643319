//! What is listed, and what its card says.

use serde_json::json;

use crate::home::{Home, KETTLE, assert_has, each, skill};

const SECRET: &str = "made-up-secret";

fn lived_in() -> Home {
    let skills = [
        ".agents/skills/linked",
        ".agents/skills/unlinked",
        ".claude/skills/copied",
        ".claude/skills/own",
        ".claude/skills/gstack",
        ".claude/skills/gstack/qa",
        ".claude/skills/gstack/ship",
        ".claude/skills/synced/account/cloud",
        ".claude/plugins/cache/shop/tea/2.0/skills/brew",
        ".claude/plugins/cache/shop/tea/1.0/skills/retired",
        ".claude/plugins/cache/shop/off/1.0/skills/sleep",
        "project/.gem-squared/external-skills/old",
        "project/.gem-squared/archive/record",
    ];
    let lock = json!({ "source": "acme/skills", "installedAt": "2026-03-01T12:00:00Z", "updatedAt": "2026-05-20T12:00:00Z" });
    let install = |path: &str| json!({ "installPath": format!("⟨ROOT⟩/.claude/plugins/cache/shop/{path}"), "version": "2.0", "installedAt": "2026-02-10T12:00:00Z" });
    let files = [
        (
            ".agents/.skill-lock.json",
            json!({ "version": 3, "skills": { "linked": lock, "unlinked": lock, "Copied": lock, "gone": lock } }),
        ),
        (
            ".claude/plugins/installed_plugins.json",
            json!({ "plugins": { "tea@shop": [install("tea/2.0")], "off@shop": install("off/1.0") } }),
        ),
        (
            ".claude/settings.json",
            json!({ "enabledPlugins": { "off@shop": false } }),
        ),
        (
            ".claude/.mcp.json",
            json!({ "mcpServers": { "forgotten": { "command": "x" } } }),
        ),
        (
            ".claude.json",
            json!({ "mcpServers": { "tracker": { "command": "t", "args": ["--token", SECRET], "env": { "K": SECRET } } } }),
        ),
        (
            ".claude/plugins/cache/shop/tea/2.0/.mcp.json",
            json!({ "leaves": { "type": "http", "url": format!("https://a.test/?k={SECRET}") } }),
        ),
    ];
    let home = Home::new(&skills.map(|folder| skill(folder, "Text.")).concat());
    files
        .iter()
        .for_each(|(path, content)| home.plant(&format!("==> {path} <==\n{content}")));
    home.plant(&format!(
        "==> .claude/skills/linked -> ../../.agents/skills/linked <==
==> .claude/skills/qa -> gstack/qa <==
==> .claude/skills/ship/SKILL.md -> ⟨ROOT⟩/.claude/skills/gstack/ship/SKILL.md <==
==> .claude/skills/moved -> ../../nowhere <==
==> project/.claude/skills/helpers/scripts/a.sh <==
==> project/.claude/skills/plan/SKILL.md <==\n---\nname: plan\ndescription: Plans brewing.\n---\nA ≜ [ b ]
==> .claude/commands/qa.md <==\nRun the tests.
==> .claude/commands/db/seed.md <==\nSeed.
==> .claude/agents/rev.md <==\n---\nname: reviewer\ndescription: Reviews.\nmodel: sonnet\n---
==> .codex/config.toml <==\n[mcp_servers.notes]\nurl = 'https://ann:{SECRET}@a.test'\nhttp_headers = {{ A = '{SECRET}' }}
==> project/.vscode/mcp.json <==\n// a comment\n{{ \"servers\": {{ \"db\": {{ \"command\": \"db\", }}, }} }}"
    ));
    home
}

#[test]
fn one_row_for_each_real_skill() {
    let home = lived_in();
    let list = home.json(&["list"]);
    let names = "brew cloud copied gstack helpers linked moved old own plan qa ship sleep unlinked";
    assert_eq!(each(&list["entries"], "name").join(" "), names);
    assert_eq!(
        [
            &list["tpmn_count"],
            &list["directory_count"],
            &list["archived_count"]
        ],
        [1, 1, 1]
    );
    assert_eq!(home.card("linked")["paths"].as_array().unwrap().len(), 2);
    assert_eq!(home.card("sleep")["enabled"], false);
    assert_eq!(home.card("helpers")["has_scripts"], true);
    assert_has(&home.card("moved")["description"], "../../nowhere");
    assert_eq!(home.defects(), ["skill-file-missing", "broken-symlink"]);
}

#[test]
fn each_source_has_its_label() {
    let home = lived_in();
    for (name, label) in [
        ("linked", "CLI-installed (npx skills)"),
        ("copied", "CLI-installed (npx skills)"),
        ("unlinked", "CLI-installed (not linked to Claude Code)"),
        ("own", "Hand-crafted (local)"),
        ("ship", "gstack (bundled)"),
        ("tea:brew", "Plugin Skill"),
        ("anthropic-skills:cloud", "Synced (claude.ai)"),
        ("db:seed", "Legacy Command"),
        ("reviewer", "Agent Definition"),
        ("db", "MCP Server"),
        ("reset", "Built-in"),
    ] {
        assert_eq!(home.card(name)["type"], label, "{name}");
    }
    let linked = home.card("linked");
    assert_eq!(
        [&linked["source"], &linked["installed"], &linked["updated"]],
        ["acme/skills", "2026-03-01", "2026-05-20"]
    );
    assert_eq!(home.card("reviewer")["model"], "sonnet");
    let both = home.json(&["show", "qa"]);
    assert_eq!(
        each(&both["cards"], "type"),
        ["gstack (bundled)", "Legacy Command"]
    );
    assert_eq!(
        both["cards"][1]["available_in"]["claude-code"]["status"],
        "shadowed"
    );
    assert_eq!(
        home.doctor(),
        [
            "broken-symlink",
            "stale-lock-entry",
            "dead-config",
            "shadowed-skill",
            "skill-not-linked",
            "stale-plugin-cache"
        ]
    );
}

#[test]
fn mcp_secrets_reach_no_output() {
    let home = lived_in();
    assert_eq!(
        home.names(&["list", "--kind", "mcp"]),
        ["db", "forgotten", "leaves", "notes", "tracker"]
    );
    home.plant(&format!(
        "==> project/.codex/config.toml <==\nkey = '{SECRET}"
    ));
    for arguments in [
        &["list", "--kind", "all"][..],
        &["show", "tracker"],
        &["show", "notes"],
        &["show", "leaves"],
        &["doctor"],
    ] {
        let ran = home.run(arguments);
        assert!(
            !format!("{}{}{}", ran.out, ran.err, home.json(arguments)).contains(SECRET),
            "{arguments:?}"
        );
    }
}

#[test]
fn search_ranks_and_counts() {
    let home = lived_in();
    home.plant(&skill(".claude/skills/aaa", "About brewing."));
    let found = home.json(&["search", "BREW"]);
    assert_eq!(each(&found["entries"], "name"), ["brew", "plan", "aaa"]);
    assert_eq!(
        each(&found["entries"], "relevance"),
        ["exact", "exact", "partial"]
    );
    assert_has(
        home.run(&["search", "brew", "--no-tpmn"]).out,
        "15 items (1 archived, 1 TPMN, 12 prose, 1 dirs), 2 matching query.",
    );
    assert_eq!(
        home.names(&["list", "--scope", "plugin"]),
        ["brew", "sleep"]
    );
    let missed = home.run(&["show", "linkd"]);
    assert_eq!(missed.code, 1);
    assert_has(missed.out, "Did you mean: linked");
}

#[test]
fn a_bad_config_file_costs_only_itself() {
    let home = lived_in();
    home.write(".claude.json", r#"{ "mcpServers": { "half"#);
    let list = home.json(&["list", "--kind", "mcp"]);
    assert_eq!(
        each(&list["problems"], "path"),
        [home.path(".claude.json").to_str().unwrap()]
    );
    assert_eq!(
        each(&list["entries"], "name"),
        ["db", "forgotten", "leaves", "notes"]
    );
}

#[test]
fn project_roots_stop_at_the_repository() {
    let home = Home::new(
        &[
            skill("project/.claude/skills/outer", ""),
            skill("project/repo/.agents/skills/inner", ""),
        ]
        .concat(),
    );
    home.plant("==> project/repo/deep/er/ <==");
    assert_eq!(home.names(&["list", "--project", "repo/deep/er"]), [""; 0]);
    home.plant("==> project/repo/.git/ <==");
    assert_eq!(
        home.names(&["list", "--project", "repo/deep/er"]),
        ["inner"]
    );
}

#[test]
fn a_path_lists_all_below_it() {
    let home = Home::new(
        &[
            "project/.hidden/a",
            "project/x/b",
            "project/x/b/c",
            "project/node_modules/d",
        ]
        .map(|it| skill(it, ""))
        .concat(),
    );
    assert_eq!(home.names(&["."]), ["a", "b", "c"]);
    let bare = home.run(&["x"]);
    assert_eq!(bare.code, 2);
    assert_has(bare.err, "./x");
}

#[test]
fn frontmatter_is_read_as_people_write_it() {
    let home = Home::with_body("");
    let write = |yaml: &str| {
        home.write(
            KETTLE,
            format!("---\nname: kettle\n{yaml}\n---\n# Kettle\n\nBoil.\n"),
        )
    };
    write("description: >-\n  Boils\n  water.");
    assert_eq!(home.card("kettle")["description"], "Boils water.");
    write("description: Boils water. Modes: fast, quiet");
    assert_eq!(
        home.card("kettle")["description"],
        "Boils water. Modes: fast, quiet"
    );
    assert_eq!(home.defects(), ["yaml-invalid"]);
    for hint in ["[size: small or large]", "[cups]", "[cups] [heat]"] {
        write(&format!("description: Boils.\nargument-hint: {hint}"));
        assert_eq!(home.card("kettle")["arguments"], hint);
        assert_eq!(home.run(&["audit", "kettle"]).code, 0);
        assert!(
            home.findings()
                .iter()
                .any(|finding| finding["fix"]["title"] == "Put the value in quotes")
        );
    }
}

#[test]
fn subsets_of_one_repository_load_once() {
    let cache = ".claude/plugins/cache/shop";
    let home = Home::new(
        &[
            "hot/1/skills/kettle",
            "hot/1/skills/fridge",
            "cold/1/skills/kettle",
            "cold/1/skills/fridge",
        ]
        .map(|it| skill(&format!("{cache}/{it}"), ""))
        .concat(),
    );
    let install = |name: &str| json!([{ "installPath": format!("~/{cache}/{name}/1") }]);
    let entry = |name: &str, skill: &str| json!({ "name": name, "source": "./", "skills": [format!("./skills/{skill}")] });
    let elsewhere = json!([{ "scope": "project", "projectPath": "/elsewhere", "installPath": format!("~/{cache}/hot/1") }]);
    home.plant(&format!(
        "==> .claude/plugins/installed_plugins.json <==\n{}\n==> .claude/plugins/marketplaces/shop/.claude-plugin/marketplace.json <==\n{}",
        json!({ "plugins": { "hot@shop": install("hot"), "cold@shop": install("cold"), "other@shop": elsewhere } }),
        json!({ "plugins": [entry("hot", "kettle"), entry("cold", "fridge")] }),
    ));
    home.plant(&skill(
        ".claude/plugins/marketplaces/shop/skills/kettle",
        "Newer.",
    ));
    assert_eq!(
        each(&home.json(&["list"])["entries"], "plugin"),
        ["cold", "hot"]
    );
    assert_has(
        home.run(&["doctor"]).out,
        "fridge (identical to cold:fridge)",
    );
    assert_has(&home.card("kettle")["notes"], "drifted");
}

#[test]
fn locks_speak_for_their_own_scope_and_never_cry_tampering() {
    let home = Home::new(
        "==> project/.agents/skills/demo/SKILL.md <==\n---\nname: demo\ndescription: d\n---\n==> project/.agents/skills/demo/scripts/a.sh <==\nx",
    );
    home.plant(&skill(".agents/skills/kettle", ""));
    for hash in [
        "a1fc738610dd4042e5e269a25dcaf194629ff87b489dc889d13aa008c32521cc",
        "76aa6dfdc066c2d39a59a82d730062eb9c5a074b",
        &"0".repeat(64),
    ] {
        let lock = json!({ "source": "acme/x", "computedHash": hash });
        home.write(
            "project/skills-lock.json",
            json!({ "skills": { "demo": lock, "kettle": lock } }).to_string(),
        );
        assert_has(
            &home.card("demo")["notes"],
            if hash.starts_with('0') {
                "cannot be verified"
            } else {
                "Unchanged"
            },
        );
    }
    assert_eq!(home.card("kettle")["type"], "Hand-crafted (local)");
    assert_eq!(home.doctor(), ["stale-lock-entry"]);
    home.write(
        ".agents/skills/kettle/SKILL.md",
        "---\nname: kettle\nmetadata:\n  github-repo: https://github.com/acme/x\n---\n",
    );
    assert_eq!(home.card("kettle")["type"], "CLI-installed (gh skill)");
}

#[test]
fn uses_are_counted_from_calls_and_not_from_listings() {
    let home = Home::new(
        &[
            skill(".claude/skills/kettle", ""),
            skill(".agents/skills/toaster", ""),
            skill(".claude/skills/idle", ""),
        ]
        .concat(),
    );
    let call = json!({ "type": "assistant", "timestamp": "2026-03-02T08:00:00Z", "message": { "content": [{ "type": "tool_use", "id": "t1", "name": "Skill", "input": { "skill": "kettle" } }] } });
    let typed = json!({ "type": "user", "uuid": "u1", "message": { "content": "<command-message>x</command-message>\n<command-name>/kettle</command-name>" } });
    let listing = json!({ "type": "attachment", "attachment": { "type": "skill_listing", "names": ["idle", "Skill"] } });
    home.plant(&format!(
        "==> .claude/projects/p/s.jsonl <==\n{call}\n{call}\n⟨x × 17000000⟩\n{typed}\n{listing}\n{{\"Skill\" half"
    ));
    let message = |text: &str| json!({ "payload": { "type": "message", "role": "user", "content": [{ "text": text }] } });
    let explicit = message(
        "<skill>\n<name>toaster</name>\n<path>⟨ROOT⟩/.agents/skills/toaster/SKILL.md</path>",
    );
    let read = json!({ "payload": { "type": "function_call", "arguments": "{\"cmd\":\"cat ~/.agents/skills/toaster/SKILL.md\"}" } });
    home.plant(&format!(
        "==> .codex/sessions/2026/a.jsonl <==\n{explicit}\n{}\n{read}\n{read}",
        message("again")
    ));
    let packed = ruzstd::encoding::compress_to_vec(
        home.read(".codex/sessions/2026/a.jsonl").as_bytes(),
        ruzstd::encoding::CompressionLevel::Fastest,
    );
    home.write(".codex/sessions/b.jsonl.zst", packed);
    let shown = home.json(&["show", "kettle"]);
    assert_eq!(
        (&shown["cards"][0]["uses"], &shown["cards"][0]["last_used"]),
        (&json!(2), &json!("2026-03-02"))
    );
    assert_has(&shown["problems"], "16 MiB");
    assert_eq!(home.card("toaster")["uses"], 4);
    assert_has(home.run(&["show", "idle"]).out, "no use recorded");
}

#[test]
fn links_hide_nothing() {
    let home = Home::new(
        &[
            skill("far/kettle", ""),
            skill(".claude/skills/.trash/old", ""),
        ]
        .concat(),
    );
    home.plant(
        "==> .claude/skills/v1.md -> ../../far/kettle <==\n==> .claude/skills/dead.md -> gone <==",
    );
    home.plant(
        "==> .claude/commands/real.md <==\nGo.\n==> .claude/commands/alias.md -> real.md <==",
    );
    assert_eq!(home.names(&["list"]), ["dead.md", "kettle"]);
    assert_eq!(
        home.names(&["list", "--kind", "command"]),
        ["alias", "real"]
    );
    assert_eq!(home.run(&["audit", "../.claude/skills/.trash/old"]).code, 0);
}
