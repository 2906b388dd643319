//! The trigger test and the rivals, on the command line, on the card and in the editor.

use serde_json::{Value, json};

use crate::home::{Home, assert_has, described, each, skill};

fn tea_room() -> Home {
    let home = Home::new("");
    for (name, description) in [
        (
            "kettle",
            "Boils water. Use when asked to \"boil some water\" or \"steep green tea\".",
        ),
        (
            "teapot",
            "Steeps green tea. Use to steep tea, green or black.",
        ),
        ("bread", "Bakes loaves from flour and yeast."),
    ] {
        home.plant(&described(name, description, "Mind the samovar."));
    }
    home
}

fn plant_evals(home: &Home, file: &str, text: impl ToString) {
    let text = text.to_string();
    home.plant(&format!(
        "==> .claude/skills/bread/evals/{file} <==\n{text}"
    ));
}

fn trial(home: &Home, name: &str) -> Value {
    home.json(&["triggers", name])["skills"][0].take()
}

#[test]
fn a_request_is_judged_on_the_listing_alone() {
    let home = tea_room();
    let result = home.json(&["triggers", "--request", "bake me a loaf with yeast"]);
    assert_eq!(result["estimate"], true);
    assert_eq!(result["request"]["winner"], "bread");
    assert_eq!(
        result["request"]["contenders"][0]["words"],
        json!(["bake", "yeast"])
    );

    let winner =
        |request| home.json(&["triggers", "--request", request])["request"]["winner"].take();
    assert_eq!(winner("samovar"), Value::Null);
    home.write(
        ".claude/settings.json",
        r#"{"skillOverrides": {"bread": "name-only"}}"#,
    );
    assert_eq!(winner("flour and yeast"), Value::Null);
    assert_eq!(
        winner("fresh rye bread for Sunday's long breakfast"),
        "bread"
    );
    home.write(
        ".claude/settings.json",
        r#"{"skillOverrides": {"bread": "off"}}"#,
    );
    assert_eq!(winner("bread"), Value::Null);
}

#[test]
fn a_lost_phrase_names_its_winner_and_fails_only_a_strict_run() {
    let home = tea_room();
    assert_eq!(
        each(&trial(&home, "kettle")["cases"], "winner"),
        ["kettle", "teapot"]
    );
    let ran = home.run(&["triggers", "kettle"]);
    assert_eq!(ran.code, 0);
    assert_has(&ran.out, "lost to teapot");
    assert_has(&ran.out, "An estimate");
    assert_eq!(home.run(&["triggers", "kettle", "--strict"]).code, 1);
    assert_eq!(home.run(&["triggers", "bread", "--strict"]).code, 0);
}

#[test]
fn each_eval_format_gives_the_same_cases() {
    let (wanted, unwanted) = ("bake loaves", "buy flour and yeast");
    for evals in [
        json!([{"query": wanted, "should_trigger": true}, {"query": unwanted, "should_trigger": false}]),
        json!({"queries": [{"q": wanted, "expect": "trigger"}, {"q": unwanted, "expect": "no-trigger"}]}),
        json!([{"question": wanted, "expected_skill": "bread"}, {"question": unwanted, "expected_skill": null}]),
        json!({"evals": [{"prompt": wanted}, {"prompt": unwanted, "expected_skill": "grocer"}]}),
    ] {
        let home = tea_room();
        plant_evals(&home, "cases.json", format!("\u{feff}{evals}\r\n"));
        let cases = &trial(&home, "bread")["cases"];
        assert_eq!(each(cases, "should_trigger"), ["true", "false"], "{evals}");
        assert_eq!(each(cases, "passed"), ["true", "false"], "{evals}");
    }
}

#[test]
fn a_broken_eval_file_is_a_finding_and_the_other_cases_still_run() {
    let home = tea_room();
    plant_evals(&home, "cut.json", "[\n{\"query\": ");
    plant_evals(
        &home,
        "gap.json",
        json!([{"id": 1}, {"query": "bake loaves"}]),
    );
    let trial = trial(&home, "bread");
    assert_eq!(each(&trial["cases"], "winner"), ["bread"]);
    let messages = each(&trial["findings"], "message");
    assert_has(&messages[0], "evals/cut.json is not valid JSON");
    assert_has(&messages[1], "evals/gap.json has no request in case 1");
    assert_eq!(home.run(&["triggers", "bread", "--strict"]).code, 1);
}

#[test]
fn the_card_names_a_rival_from_another_library() {
    let home = tea_room();
    home.shell(
        "mkdir -p project/.claude/skills && mv .claude/skills/teapot project/.claude/skills",
    );
    assert_eq!(home.card("kettle")["rivals"], json!(["teapot"]));
    assert_eq!(home.card("bread")["rivals"], json!([]));
}

#[test]
fn a_series_that_differs_by_its_subject_has_no_rivals() {
    let home = tea_room();
    for crop in ["apples", "pears", "plums"] {
        let description = format!("Picks, sorts, washes and packs {crop} for the weekly market.");
        home.plant(&described(&format!("harvest-{crop}"), &description, "Go."));
    }
    assert_eq!(home.card("harvest-pears")["rivals"], json!([]));
}

#[test]
fn the_browser_tries_a_typed_request_and_the_skills_own_examples() {
    let home = tea_room();
    let terminal = home.browse();
    terminal.press("/kettle\r").see("▌✓ kettle");
    terminal.press("t").see("lost to teapot");
    terminal.press("flour yeast").see("bread takes it.");
}

#[test]
fn in_the_editor_the_wins_follow_the_unsaved_description() {
    let home = tea_room();
    let terminal = home.browse();
    terminal.press("/kettle\r").see("▌✓ kettle");
    terminal.press("e").see("wins 1 of 2").see("teapot");
    terminal
        .press("\x1b[B\x1b[B\x1b[B\x05 Or \"heat a kettle\".")
        .see("wins 2 of 3");
}

#[test]
fn a_named_skill_that_does_not_compete_is_told_why() {
    let home = tea_room();
    let ask = |name| {
        home.run(&["triggers", name, "--request", "flour yeast"])
            .out
    };
    assert_has(
        ask("kettle"),
        "kettle does not compete: its description has too few",
    );
    assert!(!ask("bread").contains("does not compete"));

    home.write(
        ".claude/settings.json",
        r#"{ "skillOverrides": { "bread": "off" } }"#,
    );
    assert_has(
        ask("bread"),
        "bread does not compete: Claude Code does not load it.",
    );
}

#[test]
fn a_shadowed_skill_is_tried_in_the_installed_host_that_shadows_it() {
    let home = tea_room();
    home.plant(&skill("project/.claude/skills/bread", "Knead."));
    let terminal = home.browse();
    terminal
        .press("/bread is:shadowed\r")
        .see("claude, shadowed");
    terminal.press("t").see("Claude Code does not load it.");
}
