//! Whether each host loads a skill.

use serde_json::Value;

use crate::home::{Home, assert_has, each, skill};

const SHARED_KETTLE: &str = ".agents/skills/kettle";
const SHARED_KETTLE_FILE: &str = ".agents/skills/kettle/SKILL.md";

/// A home in which Claude Code, Codex and Gemini CLI are installed, with a skill in each of
/// `folders`.
fn home_with_hosts(folders: &[&str]) -> Home {
    let home = Home::new(
        r#"==> .claude/ <==
==> .codex/ <==
==> .gemini/trustedFolders.json <==
{ "⟨ROOT⟩": "TRUST_FOLDER" }
==> .gemini/settings.json <==
{}"#,
    );
    for folder in folders {
        home.plant(&skill(folder, "Text."));
    }
    home
}

/// Like [`home_with_hosts`], but Claude Code reads the shared folder too, through a link.
fn home_with_one_root(folders: &[&str]) -> Home {
    let home = home_with_hosts(folders);
    home.plant("==> .claude/skills -> ../.agents/skills <==");
    home
}

/// What the card of the skill `name` says about one host.
fn availability(home: &Home, name: &str, host: &str) -> Value {
    home.card(name)["available_in"][host].take()
}

/// The statuses of a skill in Claude Code, Codex and Gemini CLI, in that order.
fn statuses(home: &Home, name: &str) -> String {
    let card = home.card(name);
    ["claude-code", "codex", "gemini-cli"]
        .map(|host| card["available_in"][host]["status"].as_str().unwrap())
        .join(" ")
}

#[test]
fn an_unlinked_skill_is_absent_with_a_command_that_works() {
    let home = home_with_hosts(&[".agents/skills/it's hot"]);
    assert_eq!(statuses(&home, "it's hot"), "absent loads loads");

    let in_claude = availability(&home, "it's hot", "claude-code");
    home.shell(in_claude["fix"].as_str().unwrap());
    assert_eq!(statuses(&home, "it's hot"), "loads loads loads");
}

#[test]
fn each_host_looks_to_its_own_depth() {
    let home = home_with_hosts(&[
        ".agents/skills/kitchen/kettle",
        "project/.claude/skills/kitchen/fridge",
    ]);
    assert_eq!(statuses(&home, "kettle"), "absent loads absent");
    assert_has(
        &availability(&home, "fridge", "claude-code")["reason"],
        "too deep",
    );
    // One finding is for kettle in Gemini CLI, and one for fridge in Claude Code.
    assert_eq!(home.doctor(), ["skill-too-deep", "skill-too-deep"]);
}

#[test]
fn what_a_pack_keeps_inside_is_out_of_reach_on_purpose() {
    let home = home_with_hosts(&[
        ".agents/skills/pack",
        ".agents/skills/pack/inner",
        ".agents/skills/pack/.cursor/skills/hidden",
        ".claude/skills/box",
        ".claude/skills/box/spare",
    ]);
    assert_eq!(statuses(&home, "inner"), "absent loads absent");
    assert_eq!(statuses(&home, "hidden"), "absent absent absent");
    assert_eq!(statuses(&home, "spare"), "absent absent absent");
    assert_eq!(home.card("hidden")["pack"], "pack");
    assert!(home.doctor().is_empty());
}

#[test]
fn each_host_has_its_own_precedence() {
    let home = home_with_one_root(&[SHARED_KETTLE, "project/.agents/skills/kettle"]);
    home.plant("==> project/.claude/skills -> ../.agents/skills <==");
    let users = statuses(&home, "../.agents/skills/kettle");
    let projects = statuses(&home, "./.agents/skills/kettle");
    assert_eq!(users, "loads loads shadowed");
    assert_eq!(projects, "shadowed loads loads");
}

#[test]
fn copies_are_compared_with_all_their_files() {
    let home = home_with_hosts(&[SHARED_KETTLE, "project/.agents/skills/kettle"]);
    assert_eq!(home.card("kettle")["copies"][0]["identical"], true);

    home.plant("==> .agents/skills/kettle/extra.md <==\nMore.");
    assert_eq!(home.card("kettle")["copies"][0]["identical"], false);
}

#[test]
fn hosts_tolerate_different_defects_in_frontmatter() {
    let home = home_with_one_root(&[SHARED_KETTLE]);
    let no_frontmatter = "# No frontmatter";
    let byte_order_mark = "\u{feff}---\nname: kettle\ndescription: d\n---\n";
    let no_name = "---\ndescription: d\n---\n";
    let unquoted_colon = "---\nname: kettle\ndescription: a: b\n---\n";
    for (text, expected) in [
        (no_frontmatter, "loads refused refused"),
        (byte_order_mark, "loads refused loads"),
        (no_name, "loads loads refused"),
        (unquoted_colon, "loads loads loads"),
    ] {
        home.write(SHARED_KETTLE_FILE, text);
        assert_eq!(statuses(&home, "kettle"), expected, "{text}");
    }
}

#[test]
fn only_copilot_refuses_a_long_description() {
    let home = home_with_one_root(&[]);
    home.plant(
        "==> .agents/skills/kettle/SKILL.md <==
---
name: kettle
description: ⟨a × 1100⟩
when_to_use: x
allowed-tools:
  - Read
---",
    );
    assert_eq!(statuses(&home, "kettle"), "loads loads loads");
    home.plant("==> .copilot/ <==");
    assert_eq!(
        availability(&home, "kettle", "github-copilot")["reason"],
        "refused: its description is over 1,024 characters",
    );
    assert_eq!(home.defects(), ["description-too-long"]);
    assert_has(&home.findings()[0]["message"], "Claude Code (cut at 1,536)");
}

#[test]
fn only_codex_refuses_a_skill_file_that_is_a_link() {
    let home = home_with_one_root(&[SHARED_KETTLE]);
    home.shell("cd .agents/skills/kettle && mv SKILL.md real.md && ln -s real.md SKILL.md");
    assert_eq!(statuses(&home, "kettle"), "loads refused loads");
}

#[test]
fn no_host_is_sure_to_find_a_skill_file_in_lower_case() {
    let home = home_with_one_root(&[SHARED_KETTLE]);
    home.shell("cd .agents/skills/kettle && mv SKILL.md skill.md");
    assert_eq!(statuses(&home, "kettle"), "refused refused refused");
}

#[test]
fn each_hosts_off_switch_is_honoured() {
    let home = home_with_one_root(&[SHARED_KETTLE, ".agents/skills/toaster"]);
    home.plant(
        r#"==> .claude/settings.json <==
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
    let entries = home.json(&["list"])["entries"].take();
    assert_eq!(each(&entries, "enabled"), ["false", "true"]);
}

#[test]
fn a_permission_rule_applies_to_the_skills_that_it_matches() {
    let home = home_with_one_root(&[SHARED_KETTLE, ".agents/skills/toaster"]);
    home.plant(
        r#"==> .claude/settings.json <==
{ "permissions": { "deny": ["Bash(*)", "Skill(ket:*)"] } }
==> .config/opencode/opencode.json <==
{ "permission": { "skill": { "*": "deny", "toast*": "allow" } } }
==> .copilot/settings.json <==
{ "disabledSkills": ["kettle"] }"#,
    );
    for host in ["opencode", "github-copilot"] {
        assert_eq!(
            availability(&home, "kettle", host)["status"],
            "disabled",
            "{host}"
        );
        assert_eq!(
            availability(&home, "toaster", host)["status"],
            "loads",
            "{host}"
        );
    }
    assert_eq!(
        availability(&home, "kettle", "claude-code")["reason"],
        "reads ~/.claude/skills; listed, but the model is denied its use by permissions.deny in ~/.claude/settings.json"
    );
}

#[test]
fn relocated_folders_are_read_unless_a_home_is_given() {
    let mut home = home_with_hosts(&[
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

    let with_home_given = ["list", "--home", home.root.to_str().unwrap()];
    assert_eq!(home.names(&with_home_given), ["toaster"]);
}
