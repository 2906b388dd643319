//! What the published procedures ask of the template and library reports.

use crate::home::{Home, assert_has, skill};

fn report(home: &Home, name: &str) -> String {
    home.run(&["audit", "--all", "--report", name]).out
}

#[test]
fn a_skill_that_fails_the_reference_validator_is_a_p0_and_no_error() {
    let home = Home::new("");
    for name in ["urn", "pot"] {
        let layout = skill(&format!(".claude/skills/{name}"), "Boil.");
        home.plant(&layout.replace("---\n#", "model: inherit\n---\n#"));
    }
    let ran = home.run(&["audit", "--all", "--report", "library"]);
    assert_eq!(ran.code, 0);
    assert!(!ran.out.contains("P0: 0"), "{}", ran.out);
    let actions: Vec<_> = ran
        .out
        .lines()
        .filter(|line| line.starts_with("P0 ") && !line.contains("failures"))
        .collect();
    assert_eq!(actions.len(), 1, "{}", ran.out);
    assert_has(actions[0], "urn");
    assert_has(actions[0], "pot");
}

#[test]
fn over_200_lines_is_a_p1_and_a_low_score_suggests_a_rewrite() {
    let report = report(&Home::with_body("⟨Boil.\\n × 220⟩"), "library");
    let is_about_length = |line: &str| line.starts_with("P1 ") && line.contains("200");
    assert!(report.lines().any(is_about_length), "{report}");
    assert_has(report.to_lowercase(), "deprecat");
}

#[test]
fn a_dangling_link_gets_one_action_and_no_line_count() {
    let report = report(&Home::new("==> .claude/skills/urn -> gone <=="), "library");
    assert_has(&report, "Recommended actions: 1 (P0: 1,");
    assert!(!report.contains("urn: 0 lines"), "{report}");
}

#[test]
fn auditing_the_word_all_suggests_the_flag() {
    let ran = Home::with_body("Boil.").run(&["audit", "all"]);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "--all");
}

#[test]
fn an_agent_is_shown_by_the_name_of_its_file() {
    let home = Home::new(
        "==> .claude/agents/rev.md <==\n---\nname: reviewer\ndescription: Reviews.\n---\nReview.",
    );
    assert_eq!(home.card("rev")["name"], "reviewer");
}

#[test]
fn a_search_does_not_match_what_skilltop_says_of_an_empty_folder() {
    let home = Home::new("==> .claude/skills/urn/ <==");
    let description = home.json(&["list"])["entries"][0]["description"].take();
    let word = description
        .as_str()
        .unwrap()
        .split(' ')
        .next_back()
        .unwrap();
    assert_eq!(home.names(&["search", word]), [""; 0]);
    assert_eq!(home.names(&["search", "urn"]), ["urn"]);
}

#[test]
fn one_of_anything_is_in_the_singular() {
    let home = Home::with_body("[a](gone.md) [b](#gone)");
    for name in ["findings", "template", "library", "craft"] {
        let report = report(&home, name);
        for plural in ["1 errors", "1 warnings", "1 skills"] {
            assert!(!report.contains(plural), "{report}");
        }
    }
}
