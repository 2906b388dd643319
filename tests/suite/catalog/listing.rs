//! Which rows there are, and how they are labelled and found.

use super::fixture::{home_with_skills, lived_in_home};
use crate::home::{Home, KETTLE, assert_has, each, skill};

#[test]
fn each_real_skill_has_one_row() {
    let home = lived_in_home();
    let list = home.json(&["list"]);
    assert_eq!(
        each(&list["entries"], "name").join(" "),
        "brew cloud copied gstack helpers linked moved old own plan qa ship sleep unlinked"
    );
    assert_eq!(list["tpmn_count"], 1);
    assert_eq!(list["directory_count"], 1);
    assert_eq!(list["archived_count"], 1);
    assert_eq!(home.card("linked")["paths"].as_array().unwrap().len(), 2);
    assert_eq!(home.card("sleep")["enabled"], false);
}

#[test]
fn a_broken_skill_has_a_row_that_says_what_is_wrong() {
    let home = lived_in_home();
    assert_eq!(home.card("helpers")["has_scripts"], true);
    assert_has(&home.card("moved")["description"], "../../nowhere");
    assert_eq!(home.defects(), ["skill-file-missing", "broken-symlink"]);
}

#[test]
fn each_source_has_its_label() {
    let home = lived_in_home();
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
}

#[test]
fn an_agents_card_names_its_model() {
    assert_eq!(lived_in_home().card("reviewer")["model"], "sonnet");
}

#[test]
fn a_skill_shadows_the_command_of_its_name() {
    let cards = lived_in_home().json(&["show", "qa"])["cards"].take();
    assert_eq!(each(&cards, "type"), ["gstack (bundled)", "Legacy Command"]);
    assert_eq!(
        cards[1]["available_in"]["claude-code"]["status"],
        "shadowed"
    );
}

#[test]
fn the_users_command_wins_but_the_projects_agent_does() {
    let home = home_with_skills(&[]);
    for folder in [".claude", "project/.claude"] {
        home.plant(&format!("==> {folder}/commands/pour.md <==\nPour."));
        home.plant(&format!(
            "==> {folder}/agents/a.md <==\n---\nname: taster\ndescription: Tastes.\n---"
        ));
    }

    let commands = home.json(&["show", "pour"])["cards"].take();
    assert_eq!(each(&commands, "scope"), ["user", "project"]);
    assert_eq!(
        commands[0]["available_in"]["claude-code"]["status"],
        "loads"
    );
    assert_eq!(
        commands[1]["available_in"]["claude-code"]["status"],
        "shadowed"
    );

    let agents = home.json(&["show", "taster"])["cards"].take();
    assert_eq!(each(&agents, "scope"), ["user", "project"]);
    assert_eq!(agents[0]["notes"][0], "Shadowed by ./.claude/agents/a.md.");
    assert!(agents[1]["notes"][0].is_null());
}

#[test]
fn the_doctor_reports_each_kind_of_neglect() {
    assert_eq!(
        lived_in_home().doctor(),
        [
            "broken-symlink",
            "stale-lock-entry",
            "dead-config",
            "shadowed-skill",
            "skill-not-linked",
            "stale-plugin-cache",
        ]
    );
}

#[test]
fn a_search_ranks_and_counts_its_matches() {
    let home = lived_in_home();
    home.plant(&skill(".claude/skills/aaa", "About brewing."));
    let found = home.json(&["search", "BREW"])["entries"].take();
    assert_eq!(each(&found, "name"), ["brew", "plan", "aaa"]);
    assert_eq!(each(&found, "relevance"), ["exact", "exact", "partial"]);
    assert_has(
        home.run(&["search", "brew", "--no-tpmn"]).out,
        "15 items (1 archived, 1 TPMN, 12 prose, 1 dirs), 2 matching query.",
    );
}

#[test]
fn a_list_can_be_narrowed_to_one_scope() {
    let names = lived_in_home().names(&["list", "--scope", "plugin"]);
    assert_eq!(names, ["brew", "sleep"]);
}

#[test]
fn a_list_ends_with_the_count_of_its_rows() {
    let home = lived_in_home();
    assert_has(home.run(&["list", "--scope", "plugin"]).out, "\n2 items.\n");
    let filtered = home.run(&["list", "--filter", "from:plugin"]).out;
    assert_has(filtered, "\n2 of 14 items.\n");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let missed = lived_in_home().run(&["show", "linkd"]);
    assert_eq!(missed.code, 1);
    assert_has(missed.out, "Did you mean: linked");
}

#[test]
fn project_roots_stop_at_the_repository() {
    let home = home_with_skills(&[
        "project/.claude/skills/outer",
        "project/repo/.agents/skills/inner",
    ]);
    home.plant("==> project/repo/deep/er/ <==");
    let list_from_deep_inside = ["list", "--project", "repo/deep/er"];
    // Outside a repository, some hosts read every folder up to home.
    assert_eq!(home.names(&list_from_deep_inside), ["inner", "outer"]);

    home.shell("git init -q project/repo");
    assert_eq!(home.names(&list_from_deep_inside), ["inner"]);
}

#[test]
fn a_path_lists_all_skills_below_it() {
    let home = home_with_skills(&[
        "project/.hidden/a",
        "project/x/b",
        "project/x/b/c",
        "project/node_modules/d",
    ]);
    assert_eq!(home.names(&["."]), ["a", "b", "c"]);

    let without_dot = home.run(&["x"]);
    assert_eq!(without_dot.code, 2);
    assert_has(without_dot.err, "./x");
}

#[test]
fn a_link_is_listed_whatever_it_is_called() {
    let home = home_with_skills(&["far/kettle"]);
    home.plant(
        "==> .claude/skills/v1.md -> ../../far/kettle <==
==> .claude/skills/dead.md -> gone <==
==> .claude/commands/real.md <==
Go.
==> .claude/commands/alias.md -> real.md <==",
    );
    assert_eq!(home.names(&["list"]), ["dead.md", "kettle"]);
    assert_eq!(
        home.names(&["list", "--kind", "command"]),
        ["alias", "real"]
    );
}

#[test]
fn a_skill_in_the_trash_is_not_listed_but_can_be_audited() {
    let home = home_with_skills(&[".claude/skills/.trash/old"]);
    assert!(home.names(&["list"]).is_empty());
    assert_eq!(home.run(&["audit", "../.claude/skills/.trash/old"]).code, 0);
}

/// A home whose one skill, kettle, has these lines of frontmatter after its name.
fn home_with_frontmatter(yaml: &str) -> Home {
    let home = Home::with_body("");
    let text = format!("---\nname: kettle\n{yaml}\n---\n# Kettle\n\nBoil.\n");
    home.write(KETTLE, text);
    home
}

#[test]
fn a_folded_description_is_one_line() {
    let home = home_with_frontmatter("description: >-\n  Boils\n  water.");
    assert_eq!(home.card("kettle")["description"], "Boils water.");
}

#[test]
fn a_description_with_an_unquoted_colon_is_still_shown() {
    let description = "Boils water. Modes: fast, quiet";
    let home = home_with_frontmatter(&format!("description: {description}"));
    assert_eq!(home.card("kettle")["description"], description);
    assert_eq!(home.defects(), ["yaml-invalid"]);
}

#[test]
fn an_argument_hint_in_brackets_is_shown_as_it_was_written() {
    for hint in ["[size: small or large]", "[cups]", "[cups] [heat]"] {
        let home = home_with_frontmatter(&format!("description: Boils.\nargument-hint: {hint}"));
        assert_eq!(home.card("kettle")["arguments"], hint);
        assert_eq!(home.run(&["audit", "kettle"]).code, 0);
        let offers_quotes = home
            .findings()
            .iter()
            .any(|finding| finding["fix"]["title"] == "Put the value in quotes");
        assert!(offers_quotes, "{hint}");
    }
}
