//! The budget of each host's listing, and the planning of cuts. The conformance suite holds the
//! sizes against the real hosts.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::home::{Home, assert_has, each, skill};

/// Eighty skills, s10 to s89, each with a longer description than the one before. Every host that
/// was run is installed, and reads them.
fn crowded_home() -> Home {
    let home = Home::new(
        "==> .claude/skills -> ../.agents/skills <==
==> .codex/ <==
==> .copilot/ <==
==> .config/opencode/ <==
==> .gemini/settings.json <==
{}",
    );
    for number in 10..90 {
        let length = 330 + number;
        home.plant(&format!(
            "==> .agents/skills/s{number}/SKILL.md <==
---
name: s{number}
description: ⟨x × {length}⟩
---"
        ));
    }
    home
}

fn listing(home: &Home, host: &str, options: &[&str]) -> Value {
    home.json(&[&["budget", "--host", host], options].concat())["hosts"][0].take()
}

fn losers(listing: &Value) -> Vec<String> {
    let mut entries = listing["entries"].as_array().unwrap().clone();
    entries.retain(|entry| entry["cut_by_limit"] == true);
    each(&entries.into(), "name")
}

/// Writes each snippet as the whole of its file.
fn apply(listing: &Value) {
    for snippet in listing["settings"].as_array().unwrap() {
        let file = Path::new(snippet["file"].as_str().unwrap());
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, snippet["text"].as_str().unwrap()).unwrap();
    }
}

fn record_use(home: &Home, name: &str) {
    let now = jiff::Timestamp::now().as_millisecond();
    let state = json!({ "skillUsage": { name: { "usageCount": 3, "lastUsedAt": now } } });
    home.write(".claude.json", state.to_string());
}

#[test]
fn the_doctor_reports_each_listing_that_loses_something() {
    let home = crowded_home();
    let doctor = home.json(&["doctor"]);
    assert_eq!(
        each(&doctor["findings"], "rule"),
        ["listing-over-budget"; 2]
    );
    assert_has(&doctor["findings"], "skilltop budget --host claude");
    assert_has(&doctor["findings"], "skilltop budget --host copilot");
    assert_eq!(doctor["hosts"][0]["budget_chars"], 30_000);
    assert_eq!(doctor["hosts"][0]["largest"][0]["name"], "s89");
    assert_eq!(home.run(&["doctor"]).code, 0);
    assert_eq!(home.run(&["doctor", "--strict"]).code, 1);
}

#[test]
fn codex_is_within_its_limit_while_it_lists_only_names() {
    let home = crowded_home();
    assert_eq!(listing(&home, "codex", &[])["over_budget"], false);
    assert_has(home.run(&["budget", "--host", "codex"]).out, "by name only");

    let config = "[features]\nomit_skill_descriptions = false\n";
    home.write(".codex/config.toml", config);
    assert_eq!(listing(&home, "codex", &[])["over_budget"], true);
}

#[test]
fn the_window_comes_from_a_flag_or_the_settings_and_is_named() {
    let home = crowded_home();
    let room = |options: &[&str]| {
        let listing = listing(&home, "claude", options);
        let source = listing["context_window"]["source"].as_str().unwrap();
        format!("{} {source}", listing["budget_chars"])
    };
    assert_eq!(room(&[]), "30000 assumed for the default model");
    assert_eq!(
        room(&["--context-window", "500000"]),
        "15000 from --context-window"
    );

    let settings = json!({ "model": "claude-sonnet-4-5", "skillListingBudgetFraction": 0.05 });
    home.write(".claude/settings.json", settings.to_string());
    assert_eq!(room(&[]), "40000 assumed for the model claude-sonnet-4-5");
}

#[test]
fn a_used_skill_keeps_its_description_and_is_not_suggested() {
    let home = crowded_home();
    let unused = listing(&home, "claude", &[]);
    assert!(losers(&unused).contains(&"s89".to_owned()));
    assert_eq!(unused["cuts"][0]["name"], "s89");
    let card = home.card("s89")["available_in"]["claude-code"].take();
    assert_eq!(card["offered"], "name-only");
    assert_has(&card["reason"], "over its budget");

    record_use(&home, "s89");
    let used = listing(&home, "claude", &[]);
    assert!(!losers(&used).contains(&"s89".to_owned()));
    assert!(!each(&used["cuts"], "name").contains(&"s89".to_owned()));
}

#[test]
fn the_suggestion_fits_and_one_cut_fewer_does_not() {
    for host in ["claude", "copilot"] {
        let home = crowded_home();
        let suggested = listing(&home, host, &[]);
        let names = each(&suggested["cuts"], "name");
        let fewer: Vec<&str> = names[1..].iter().flat_map(|name| ["--cut", name]).collect();
        let fewer = listing(&home, host, &fewer);

        apply(&fewer);
        assert_eq!(listing(&home, host, &[])["over_budget"], true, "{host}");
        apply(&suggested);
        assert_eq!(listing(&home, host, &[])["over_budget"], false, "{host}");
    }
}

#[test]
fn each_hosts_snippet_gives_the_listing_that_was_foreseen() {
    for host in ["claude", "codex", "gemini", "copilot", "opencode"] {
        let home = crowded_home();
        let planned = listing(&home, host, &["--cut", "s10", "--cut", "s20"]);
        apply(&planned);

        let after = listing(&home, host, &[]);
        let names = each(&after["entries"], "name");
        assert_eq!(
            after["listing_chars"], planned["listing_chars_after"],
            "{host}"
        );
        assert!(names.contains(&"s11".to_owned()), "{host}");
        assert!(!names.contains(&"s10".to_owned()), "{host}");
    }
}

#[test]
fn a_projects_skill_is_cut_in_the_projects_own_file() {
    let home = Home::new(&skill("project/.claude/skills/kettle", "Text."));
    let planned = listing(&home, "claude", &["--cut", "kettle"]);
    let file = home.path("project/.claude/settings.local.json");
    assert_eq!(each(&planned["settings"], "file"), [file.to_str().unwrap()]);
    assert!(!file.exists());
}

#[test]
fn a_list_that_is_replaced_keeps_its_old_names() {
    let home = crowded_home();
    home.write(".copilot/settings.json", r#"{"disabledSkills": ["old"]}"#);
    let planned = listing(&home, "copilot", &["--cut", "s10"]);
    let text = planned["settings"][0]["text"].as_str().unwrap();
    let settings: Value = serde_json::from_str(text).unwrap();
    assert_eq!(settings, json!({ "disabledSkills": ["old", "s10"] }));
}

#[test]
fn an_unknown_host_or_name_is_an_error_and_an_unobserved_host_is_not() {
    let home = crowded_home();
    for (option, message) in [("--host", "is not a host"), ("--cut", "no host lists")] {
        let ran = home.run(&["budget", option, "nothing"]);
        assert_eq!(ran.code, 2);
        assert_has(ran.err, message);
    }
    let cursor = home.json(&["budget", "--host", "cursor"]);
    assert_eq!(cursor["unknown_hosts"], json!(["cursor"]));
}

#[test]
fn a_skill_that_is_cut_only_with_its_plugin_names_that() {
    let home = Home::new(&format!(
        "==> .claude/skills/tea/.claude-plugin/plugin.json <==\n{{\"name\": \"tea\"}}\n{}",
        skill(".claude/skills/tea/skills/brew", "Steep.")
    ));
    let ran = home.run(&["budget", "--cut", "tea:brew"]);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "`--cut tea` cuts its whole plugin");
}

#[test]
fn the_dialog_follows_the_ticks_and_copies_the_settings() {
    let home = crowded_home();
    home.program("pbcopy", "cat > ~/clipboard");
    let terminal = home.open(&[], 80, 24);

    terminal
        .see("● watching")
        .press("b")
        .see("[x] s89")
        .see("✓ All");
    terminal.press("n").see("(0 TICKED)").lose("✓ All");
    terminal.press(" ").see("(1 TICKED)").see("[x] s89");
    terminal.press("\r").see("~/.claude/settings.json");
    terminal.press("y").see("Copied");

    let copied: Value = serde_json::from_str(&home.read("clipboard")).unwrap();
    assert_eq!(
        copied,
        json!({ "skillOverrides": { "s89": "user-invocable-only" } })
    );
    assert!(!home.path(".claude/settings.json").exists());
    terminal.press("l").see("listed by name only");
}

#[test]
fn the_dialog_follows_the_settings_and_keeps_the_users_ticks() {
    let home = crowded_home();
    let terminal = home.browse();
    terminal.press("b").see("[x] s89");
    terminal
        .press("n")
        .press("j ")
        .see("(1 TICKED)")
        .see("Claude Code ✗");

    home.write(
        ".claude/settings.json",
        r#"{ "skillListingBudgetFraction": 0.5 }"#,
    );
    terminal
        .lose("Claude Code ✗")
        .see("(1 TICKED)")
        .see("[x] s88");
}
