//! What GitHub's code scanning asks of a SARIF log.

use serde_json::{Value, json};

use crate::home::{Home, assert_has, each, skill, skill_text};

/// What GitHub's upload action works out for the line `[a](a.md)` at the end of a file.
const LINK_LINE_HASH: &str = "3affa249e308d93b:1";

fn parse_run(log: &str) -> Value {
    serde_json::from_str::<Value>(log).unwrap()["runs"][0].take()
}

fn sarif_run(home: &Home, target: &str) -> Value {
    parse_run(&home.run(&["audit", target, "--format", "sarif"]).out)
}

#[track_caller]
fn result_of<'a>(run: &'a Value, rule: &str) -> &'a Value {
    let mut results = run["results"].as_array().unwrap().iter();
    results.find(|result| result["ruleId"] == rule).expect(rule)
}

#[test]
fn a_rule_has_help() {
    let run = sarif_run(&Home::with_body("[a](a.md)"), "kettle");
    let index = result_of(&run, "dead-link")["ruleIndex"].as_u64().unwrap();
    let rule = &run["tool"]["driver"]["rules"][index as usize];
    assert_has(&rule["help"]["text"], "skilltop rules dead-link");
}

#[test]
fn a_result_has_githubs_line_hash_beside_the_released_fingerprint() {
    let home = Home::new(&skill("project/kettle", ""));
    let text = skill_text("kettle", "[a](a.md)");
    let moved = skill_text("kettle", "More.\n\n[a](a.md)");
    for text in [text.replace('\n', "\r\n"), text, moved] {
        home.write("project/kettle/SKILL.md", text);
        assert_eq!(
            result_of(&sarif_run(&home, "."), "dead-link")["partialFingerprints"],
            json!({ "skilltop/v1": "71bd43cb337d8918edb8010df764548b", "primaryLocationLineHash": LINK_LINE_HASH })
        );
    }
}

#[test]
fn a_link_is_hashed_only_if_the_audit_has_read_it() {
    let home = Home::new(&(skill("project/pot", "") + "==> project/kettle/ <=="));
    home.write("project/real.md", skill_text("kettle", "[a](a.md)"));
    home.write("private.txt", "Mine.\n");
    home.shell("cd project; ln -s ../real.md kettle/SKILL.md; ln -s ../../private.txt pot/out.txt");
    let run = sarif_run(&home, ".");

    let read = &result_of(&run, "dead-link")["partialFingerprints"];
    assert_eq!(read["primaryLocationLineHash"], LINK_LINE_HASH);
    let unread = &result_of(&run, "unsafe-path")["partialFingerprints"];
    assert_eq!(unread["primaryLocationLineHash"], unread["skilltop/v1"]);
}

#[test]
fn a_result_about_a_whole_file_has_a_whole_region() {
    let home = Home::with_body("");
    home.plant("==> .claude/skills/kettle/spare.md <==\nBoil.");
    let run = sarif_run(&home, "kettle");
    assert_eq!(
        result_of(&run, "orphan-file")["locations"][0]["physicalLocation"]["region"],
        json!({ "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1 })
    );
}

#[test]
fn an_acknowledged_finding_is_counted_and_left_out() {
    let home = Home::with_body("[a](gone.md)");
    let has_dead_link = |run: &Value| each(&run["results"], "ruleId").contains(&"dead-link".into());
    assert!(has_dead_link(&sarif_run(&home, "kettle")));

    let terminal = home.browse();
    terminal.press("2").see("dead-link");
    terminal.press("a").see("acknowledged").see("▌✓ kettle");

    let run = sarif_run(&home, "kettle");
    assert!(!has_dead_link(&run));
    assert_has(&run["invocations"], "leaves out 1 acknowledged finding");
}

#[test]
fn past_githubs_limit_the_least_severe_results_are_left_out() {
    let notes = "Run scripts\\boil.py now.\n\n".repeat(500);
    let home = Home::new(&skill("project/z-last", "[a](a.md)"));
    for number in 0..51 {
        home.plant(&skill(&format!("project/pot-{number}"), &notes));
    }

    let ran = home.run(&["audit", ".", "--format", "sarif"]);

    let run = parse_run(&ran.out);
    let rules = each(&run["results"], "ruleId");
    assert_eq!(rules.len(), 25_000);
    assert_eq!(rules[0], "dead-link");
    assert_eq!(ran.code, 1);
    for told in [ran.err, run["invocations"].to_string()] {
        assert_has(told, "leaves out the least severe: 0 errors");
    }
}
