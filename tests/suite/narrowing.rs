//! Less noise: the summary of many skills, `--rule`, `--severity`, and notes that are off by default.

use crate::home::{Home, assert_has, each, skill};

/// So many skills that each have a note, and one, `urn`, with an error and a warning too.
fn home_with_notes(count: usize) -> Home {
    let home = Home::new(&skill(
        ".claude/skills/urn",
        "[a](gone.md) [b](#gone)\n## Empty",
    ));
    for number in 1..count {
        home.plant(&skill(
            &format!(".claude/skills/pot{number}"),
            "Boil.\n## Empty",
        ));
    }
    home
}

fn rules_reported(home: &Home, options: &[&str]) -> Vec<String> {
    let audit = home.json(&[&["audit", "urn"], options].concat());
    each(&audit["skills"][0]["findings"], "rule")
}

#[test]
fn many_skills_get_one_line_for_the_notes_of_each_rule() {
    let home = home_with_notes(60);
    let report = home.run(&["audit", "--all"]).out;
    assert_has(&report, "error[dead-link]");
    assert_has(&report, "warning[dead-anchor]");
    assert_eq!(report.matches("empty-section").count(), 1, "{report}");
    assert!(report.lines().count() < 30, "{report}");

    let in_json = each(&home.findings().into(), "rule");
    assert_eq!(
        in_json
            .iter()
            .filter(|rule| *rule == "empty-section")
            .count(),
        60
    );
    let in_full = home.run(&["audit", "--all", "--rule", "empty-section"]).out;
    assert_eq!(in_full.matches("note[empty-section]").count(), 60);
}

#[test]
fn a_rule_or_a_severity_narrows_the_findings_and_the_exit_code() {
    let home = home_with_notes(1);
    assert_eq!(
        rules_reported(&home, &["--severity", "error"]),
        ["dead-link"]
    );
    assert_eq!(
        rules_reported(&home, &["--severity", "warning"]),
        ["dead-link", "dead-anchor"]
    );
    assert_eq!(
        rules_reported(&home, &["--rule", "dead-anchor"]),
        ["dead-anchor"]
    );
    assert_eq!(home.run(&["audit", "urn", "--rule", "dead-anchor"]).code, 0);
    assert_eq!(home.run(&["audit", "urn", "--rule", "dead-link"]).code, 1);
}

#[test]
fn a_mistyped_rule_is_refused_with_its_spelling() {
    let ran = home_with_notes(1).run(&["audit", "urn", "--rule", "dead-lnik"]);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "dead-link");
}

#[test]
fn a_note_that_is_off_by_default_comes_back_when_it_is_named() {
    let home = Home::new(
        "==> .claude/skills/urn/SKILL.md <==\n---\nname: urn\ndescription: Boils. Use when asked.\n---\nBoil.",
    );
    assert_eq!(rules_reported(&home, &[]), [""; 0]);
    assert_eq!(rules_reported(&home, &["--rule", "no-title"]), ["no-title"]);
    home.plant("==> .config/skilltop/config.toml <==\n[rules]\nno-title = 'note'");
    assert_eq!(rules_reported(&home, &[]), ["no-title"]);
}

#[test]
fn the_browser_filters_by_rule() {
    let home = home_with_notes(3);
    let terminal = home.browse();
    terminal
        .press("/rule:dead-link")
        .see("1 of 3")
        .see("urn")
        .lose("pot1");
    terminal
        .press("\x15rule:empty-section")
        .see("pot1")
        .see("pot2");
}
