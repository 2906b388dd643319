//! Whether each host loads a skill.

use crate::home::{Home, assert_has, each, skill};

const INSTALLED: &str = "==> .claude/ <==\n==> .codex/ <==\n==> .gemini/settings.json <==\n{}\n";

fn home(folders: &[&str]) -> Home {
    Home::new(
        &folders.iter().fold(INSTALLED.to_owned(), |layout, folder| {
            layout + &skill(folder, "Text.")
        }),
    )
}

/// The statuses in Claude Code, Codex and Gemini CLI.
fn statuses(home: &Home, name: &str) -> String {
    let card = home.card(name);
    ["claude-code", "codex", "gemini-cli"]
        .map(|host| {
            card["available_in"][host]["status"]
                .as_str()
                .unwrap()
                .to_owned()
        })
        .join(" ")
}

#[test]
fn an_unlinked_install_is_absent_with_a_command_that_works() {
    let home = home(&[".agents/skills/it's hot"]);
    assert_eq!(statuses(&home, "it's hot"), "absent loads loads");
    home.shell(
        home.card("it's hot")["available_in"]["claude-code"]["fix"]
            .as_str()
            .unwrap(),
    );
    assert_eq!(statuses(&home, "it's hot"), "loads loads loads");
}

#[test]
fn depth_is_each_hosts_own() {
    let home = home(&[
        ".agents/skills/kitchen/kettle",
        "project/.claude/skills/kitchen/fridge",
        ".agents/skills/pack",
        ".agents/skills/pack/inner",
        ".agents/skills/pack/.cursor/skills/hidden",
    ]);
    assert_eq!(statuses(&home, "kettle"), "absent loads absent");
    assert_has(
        &home.card("fridge")["available_in"]["claude-code"]["reason"],
        "too deep",
    );
    assert_eq!(statuses(&home, "inner"), "absent loads absent");
    assert_eq!(statuses(&home, "hidden"), "absent absent absent");
    assert_eq!(home.card("hidden")["pack"], "pack");
    assert!(home.doctor().iter().all(|rule| rule == "skill-too-deep") && !home.doctor().is_empty());
}

#[test]
fn precedence_is_each_hosts_own() {
    let home = home(&[".agents/skills/kettle", "project/.agents/skills/kettle"]);
    home.plant("==> .claude/skills -> ../.agents/skills <==\n==> project/.claude/skills -> ../.agents/skills <==");
    assert_eq!(
        statuses(&home, "../.agents/skills/kettle"),
        "loads loads shadowed"
    );
    assert_eq!(
        statuses(&home, "./.agents/skills/kettle"),
        "shadowed loads loads"
    );
    assert_eq!(home.card("kettle")["copies"][0]["identical"], true);
    home.plant("==> .agents/skills/kettle/extra.md <==\nMore.");
    assert_eq!(home.card("kettle")["copies"][0]["identical"], false);
}

#[test]
fn defects_are_tolerated_differently() {
    let home = home(&[".agents/skills/kettle"]);
    home.plant("==> .claude/skills -> ../.agents/skills <==");
    let long = format!(
        "---\nname: kettle\ndescription: {}\nwhen_to_use: x\nallowed-tools:\n  - Read\n---\n",
        "a".repeat(1100)
    );
    for (text, expected) in [
        ("# No frontmatter", "loads refused refused"),
        (
            "\u{feff}---\nname: kettle\ndescription: d\n---\n",
            "loads refused refused",
        ),
        ("---\ndescription: d\n---\n", "loads loads refused"),
        (
            "---\nname: kettle\ndescription: a: b\n---\n",
            "loads loads loads",
        ),
        (&long, "loads loads loads"),
    ] {
        home.write(".agents/skills/kettle/SKILL.md", text);
        assert_eq!(statuses(&home, "kettle"), expected, "{text}");
    }
    assert_has(
        &home.card("kettle")["available_in"]["codex"]["reason"],
        "mid-2026",
    );
    assert_eq!(home.defects(), ["description-too-long"]);
    assert_has(&home.findings()[0]["message"], "Claude Code (cut at 1,536)");
    home.shell("cd .agents/skills/kettle && mv SKILL.md real.md && ln -s real.md SKILL.md");
    assert_eq!(statuses(&home, "kettle"), "loads refused loads");
    home.shell("cd .agents/skills/kettle && rm SKILL.md && mv real.md skill.md");
    assert_eq!(statuses(&home, "kettle"), "refused refused refused");
}

#[test]
fn each_off_switch_is_honoured() {
    let home = home(&[".agents/skills/kettle", ".agents/skills/toaster"]);
    home.plant(
        r#"==> .claude/skills -> ../.agents/skills <==
==> .claude/settings.json <==
{ "skillOverrides": { "kettle": "off", "toaster": "off" } }
==> project/.claude/settings.local.json <==
{ "skillOverrides": { "toaster": "on" } }
==> .codex/config.toml <==
[[skills.config]]
path = "⟨ROOT⟩/.agents/skills/kettle/SKILL.md"
enabled = false
==> .gemini/settings.json <==
{ "skills": { "disabled": ["KETTLE"] } }"#,
    );
    assert_eq!(statuses(&home, "kettle"), "disabled disabled disabled");
    assert_eq!(statuses(&home, "toaster"), "loads loads loads");
    assert_eq!(
        each(&home.json(&["list"])["entries"], "enabled"),
        ["false", "true"]
    );
}

#[test]
fn relocated_folders_are_read_unless_home_is_given() {
    let mut home = home(&[
        "alt/skills/kettle",
        ".claude/skills/toaster",
        "cx/skills/fridge",
    ]);
    home.variables = vec![
        ("CLAUDE_CONFIG_DIR", home.path("alt").display().to_string()),
        ("CODEX_HOME", "~/cx".into()),
    ];
    assert_eq!(statuses(&home, "kettle"), "loads absent absent");
    assert_eq!(statuses(&home, "toaster"), "absent absent absent");
    assert_eq!(statuses(&home, "fridge"), "absent loads absent");
    assert_has(home.run(&["doctor"]).out, "~/alt/skills");
    assert_eq!(
        home.names(&["list", "--home", home.root.to_str().unwrap()]),
        ["toaster"]
    );
}

#[test]
fn the_listing_is_totalled_against_its_budget() {
    let home = home(&[]);
    for number in 10..70 {
        home.plant(&format!(
            "==> .claude/skills/s{number}/SKILL.md <==\n---\nname: s{number}\ndescription: ⟨x × {}⟩\n---",
            330 + number
        ));
    }
    let claude = |home: &Home| home.json(&["doctor"])["hosts"][0].take();
    assert_eq!(
        (
            claude(&home)["listing_chars"].as_u64(),
            claude(&home)["budget_chars"].as_u64()
        ),
        (Some(22_650), Some(8000))
    );
    assert_eq!(claude(&home)["largest"][0]["name"], "s69");
    assert_eq!(
        (
            home.doctor(),
            home.run(&["doctor"]).code,
            home.run(&["doctor", "--strict"]).code
        ),
        (vec!["listing-over-budget".to_owned()], 0, 1)
    );
    home.write(
        ".claude/settings.json",
        r#"{ "skillListingBudgetFraction": 0.05 }"#,
    );
    assert_eq!(home.doctor(), [""; 0]);
}
