//! What reaches the model of a skill that loads, and how a card says so.

use serde_json::Value;

use crate::home::{Home, assert_has, skill};

/// Claude Code and Codex both read this root.
const ROOT: &str = ".agents/skills";

fn home_with_keys(skills: &[(&str, &str)]) -> Home {
    let home = Home::new(
        "==> .claude/skills -> ../.agents/skills <==
==> .codex/config.toml <==
[features]
omit_skill_descriptions = false",
    );
    for (name, keys) in skills {
        home.plant(&format!(
            "==> {ROOT}/{name}/SKILL.md <==\n---\nname: {name}\n{keys}\n---\n# Title\n"
        ));
    }
    home
}

fn home_with_each_offer() -> Home {
    let home = home_with_keys(&[
        ("plain", "description: Boils."),
        ("globbed", "description: Boils.\npaths: \"*.tea\""),
        (
            "manual",
            "description: Boils.\ndisable-model-invocation: true",
        ),
        ("named", "description: Boils."),
        ("policy", "description: Boils."),
    ]);
    home.plant(
        r#"==> .agents/skills/policy/agents/openai.yaml <==
policy: {allow_implicit_invocation: false}
==> .claude/settings.json <==
{ "skillOverrides": { "named": "name-only" } }"#,
    );
    home
}

fn in_host(home: &Home, name: &str, host: &str) -> Value {
    home.card(name)["available_in"][host].take()
}

#[test]
fn a_card_names_the_key_file_or_globs_that_limit_an_offer() {
    let home = home_with_each_offer();
    for (name, host, offered, cause) in [
        ("plain", "claude-code", "described", "~/.claude/skills"),
        ("globbed", "claude-code", "conditional", "`paths`: *.tea"),
        ("globbed", "codex", "described", "~/.agents/skills"),
        (
            "manual",
            "claude-code",
            "user-only",
            "disable-model-invocation",
        ),
        (
            "named",
            "claude-code",
            "name-only",
            "skillOverrides in ~/.claude/settings.json",
        ),
        (
            "policy",
            "codex",
            "user-only",
            "allow_implicit_invocation: false",
        ),
    ] {
        let verdict = in_host(&home, name, host);
        assert_eq!(verdict["status"], "loads", "{name}");
        assert_eq!(verdict["offered"], offered, "{name}");
        assert_has(&verdict["reason"], cause);
    }
    let terminal = home.browse();
    terminal
        .see("plain")
        .press("/named")
        .see("claude, by name only");
}

#[test]
fn nothing_is_said_of_a_listing_that_is_not_known() {
    let cursor = in_host(&home_with_each_offer(), "plain", "cursor");
    assert_eq!(cursor["status"], "loads");
    assert_eq!(cursor.get("offered"), Some(&Value::Null));
    assert_eq!(cursor.get("listed_as"), Some(&Value::Null));
}

#[test]
fn each_filter_keeps_its_own_kind_of_offer() {
    let home = home_with_each_offer();
    for (filter, kept, count) in [
        ("is:conditional", "globbed", "1 of 5"),
        ("is:user-only", "manual", "2 of 5"),
        ("is:name-only", "named", "1 of 5"),
    ] {
        let terminal = home.browse();
        terminal.see("plain").press(&format!("/{filter}\r"));
        terminal.see(count).see(&format!("skills/{kept}"));
    }
}

#[test]
fn a_misread_description_is_shown_beside_the_authors_and_is_a_finding() {
    let home = home_with_keys(&[("kettle", "description: Boils water --- use when thirsty.")]);
    assert_eq!(
        in_host(&home, "kettle", "claude-code")["listed_as"],
        "Boils water"
    );
    let card = home.run(&["show", "kettle"]).out;
    assert_has(&card, "the model gets: Boils water\n");
    assert_has(&card, "Boils water --- use when thirsty.");
    assert_eq!(home.defects(), ["description-misread"]);
    assert_eq!(home.doctor(), ["description-misread"]);
}

#[test]
fn a_blank_line_above_the_frontmatter_leaves_the_model_three_dashes() {
    let home = home_with_keys(&[("kettle", "")]);
    let text = "\n---\nname: kettle\ndescription: Boils.\n---\n";
    home.write(".agents/skills/kettle/SKILL.md", text);
    assert_eq!(in_host(&home, "kettle", "claude-code")["listed_as"], "---");
    assert_has(&home.json(&["doctor"])["findings"], "the model gets `---`");
}

#[test]
fn a_secret_in_a_description_is_masked_in_what_the_model_gets() {
    let key = format!("ghp_{}", "a1B2".repeat(9));
    let home = home_with_keys(&[("kettle", &format!("description: Uses {key} --- daily."))]);
    for command in [
        &["show", "kettle"][..],
        &["doctor"],
        &["audit", "--all"],
        &["budget"],
    ] {
        assert!(
            !home.json(command).to_string().contains(&key),
            "{command:?}"
        );
    }
    assert_has(&in_host(&home, "kettle", "codex")["listed_as"], "daily");
}

#[test]
fn a_setting_that_misses_its_skill_is_noted() {
    for (layout, setting) in [
        (
            "==> .claude/settings.json <==\n{\"skillOverrides\": {\"Kettle\": \"off\"}}",
            "skillOverrides",
        ),
        (
            "==> .claude/settings.json <==\n{\"permissions\": {\"deny\": [\"Skill(ket*)\"]}}",
            "permissions.deny",
        ),
        (
            "==> .codex/config.toml <==\n[[skills.config]]\npath = \"~/.agents/skills/kettle\"\nenabled = false",
            "skills.config",
        ),
        (
            "==> .copilot/settings.json <==\n{\"disabledSkills\": [\"ket*\"]}",
            "disabledSkills",
        ),
    ] {
        let home = home_with_keys(&[
            ("kettle", "description: Boils."),
            ("pot", "description: Pours."),
        ]);
        home.plant(layout);
        let notes = home.card("kettle")["notes"].take();
        assert_has(&notes, setting);
        assert_has(&notes, "has no effect");
        assert_eq!(home.card("pot")["notes"].to_string(), "[]");
    }
}

#[test]
fn a_backup_in_a_hidden_folder_is_a_rival_that_the_doctor_names() {
    let home = Home::with_body("Text.");
    home.shell("cp -r .claude/skills/kettle .claude/skills/.kettle-backup");
    let cards = home.json(&["show", "kettle"])["cards"].take();
    for card in cards.as_array().unwrap() {
        assert_eq!(card["available_in"]["claude-code"]["status"], "loads");
    }
    let findings = home.json(&["doctor"])["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 1);
    assert_has(&findings[0]["repair"], "out of ~/.claude/skills");
}

#[test]
fn no_link_is_offered_where_the_host_has_a_copy_of_its_own() {
    let home = Home::new(&skill(".agents/skills/kettle", "Text."));
    home.plant("==> .claude/ <==");
    let fix = || in_host(&home, "../.agents/skills/kettle", "claude-code")["fix"].take();
    assert_has(fix(), "ln -s");

    home.plant(&skill("project/.claude/skills/kettle", "Text."));
    assert_eq!(fix(), Value::Null);
}

#[test]
fn a_path_would_load_once_installed() {
    let home = Home::new(&skill("project/kettle", "Text."));
    let card = home.run(&["show", "./kettle"]).out;
    assert_has(&card, "would load once installed");
    assert!(!card.contains("loads, but"), "{card}");
}
