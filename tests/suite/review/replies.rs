//! What goes into a prompt, and what becomes of a reply.

use super::fixtures::{
    REVIEW_BY_COMMAND, audited_skill, finding_block, half_true_reply, reply_of, review_home,
};
use crate::home::{Home, KETTLE, assert_has, each, skill_text};

fn craft_report_arguments() -> Vec<&'static str> {
    [REVIEW_BY_COMMAND, &["--report", "craft"]].concat()
}

/// How often the stand-in has been asked for `pass`.
fn calls_of(home: &Home, pass: &str) -> usize {
    home.read("calls").matches(pass).count()
}

fn judgement_block(id: &str, verdict: &str, evidence: &str) -> String {
    format!("### {id}\nverdict: {verdict}\nfile: SKILL.md\nevidence: {evidence}\nclaim: So.\n\n")
}

#[test]
fn a_finding_needs_true_evidence_and_a_rule_of_its_own_probe() {
    let home = review_home();
    home.write("P3", half_true_reply());
    home.write(
        "P2",
        reply_of(&[finding_block("R3.known", "warn", "boil it")]),
    );

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    assert_eq!(each(&skill["findings"], "rule"), ["review-prose"]);
    assert_eq!(skill["review"]["dropped"], 2);
    let finding = &skill["findings"][0];
    assert_eq!(finding["severity"], "warning");
    assert_eq!(finding["origin"], "model");
    assert_eq!(finding["line"], 7);

    let report = home.run(&craft_report_arguments()).out;
    assert_has(report, "   -Please do boil it.\n   +Boil.");
}

#[test]
fn a_reply_is_cached_and_a_damaged_cache_is_a_miss() {
    let home = review_home();
    home.write("P3", half_true_reply());
    let first = audited_skill(&home, REVIEW_BY_COMMAND);
    assert_eq!(audited_skill(&home, REVIEW_BY_COMMAND), first);
    assert_eq!(home.read("calls").lines().count(), 5);

    home.shell("for file in .cache/skilltop/reviews/*; do echo '{' > $file; done");
    assert_eq!(audited_skill(&home, REVIEW_BY_COMMAND), first);
    assert_eq!(home.read("calls").lines().count(), 10);
}

#[test]
fn a_reply_with_two_invented_quotations_is_asked_again_and_not_cached() {
    let home = review_home();
    let blocks = ["boil it", "Water is wet.", "Ice is cold."]
        .map(|evidence| finding_block("R3.known", "warn", evidence));
    home.write("P3", reply_of(&blocks));

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    assert_eq!(each(&skill["findings"], "rule"), ["review-prose"]);
    assert_eq!(skill["review"]["reruns"], 1);
    assert_eq!(calls_of(&home, "P3"), 2);

    home.run(REVIEW_BY_COMMAND);
    assert_eq!(calls_of(&home, "P3"), 4);
}

#[test]
fn each_probe_raises_its_own_rule_within_the_caps() {
    let home = review_home();
    let points: Vec<_> = (10..24).map(|number| format!("Point {number}.")).collect();
    home.write(KETTLE, skill_text("kettle", &points.join("\n\n\n")));
    for (pass, rule) in [
        ("P1", "R1.specificity"),
        ("P2", "R2.why"),
        ("P4", "R4.deps"),
    ] {
        home.write(pass, reply_of(&[finding_block(rule, "warn", "Point 10.")]));
    }
    let notes: Vec<_> = points
        .iter()
        .map(|point| finding_block("R3.known", "polish", point))
        .collect();
    home.write("P3", reply_of(&notes));

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    let rules = each(&skill["findings"], "rule");
    let warnings = ["review-routing", "review-instructions", "review-bundle"];
    assert_eq!(rules[..3], warnings);
    // Of 14 notes, a probe may report 12, and a review keeps 10.
    assert_eq!(rules[3..], ["review-prose"; 10]);
    assert_eq!(skill["review"]["dropped"], 2);
    assert_eq!(skill["review"]["cut"], 2);
}

#[test]
fn a_skill_is_clean_only_once_every_probe_has_answered() {
    let home = review_home();
    let without_closing_line = finding_block("R2.why", "warn", "boil it");
    home.write("P2", without_closing_line);
    let ran = home.run(&craft_report_arguments());
    assert_eq!(ran.code, 2);
    assert_eq!(calls_of(&home, "P2"), 2);
    assert!(!ran.out.contains("clean"));
    assert_has(ran.out, "P2: the reply has no closing FINDINGS line");

    home.write("P2", reply_of(&[]));
    assert_has(home.run(&craft_report_arguments()).out, "kettle is clean");
    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    assert!(each(&skill["findings"], "rule").is_empty());
}

#[test]
fn a_judgement_replaces_an_estimate_but_never_a_fact() {
    let home = review_home();
    let judgements = [
        judgement_block("T01", "met", "boil it"),
        judgement_block("T04", "met", "boil it"),
        judgement_block("T06", "met", "invented"),
        judgement_block("T07", "n/a", "boil it"),
    ];
    home.write("judge", reply_of(&judgements));

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    let criteria = &skill["scores"]["template"]["criteria"];
    for (number, status, basis) in [
        (1, "missing", "fact"),
        (4, "met", "judged"),
        (6, "missing", "estimate"),
        (7, "missing", "estimate"),
    ] {
        let criterion = &criteria[number - 1];
        assert_eq!(criterion["status"], status, "{criterion}");
        assert_eq!(criterion["basis"], basis, "{criterion}");
    }
}

#[test]
fn a_mismatch_of_intent_calls_for_a_security_review() {
    let home = review_home();
    let mismatch = judgement_block("S16", "mismatch", "Please do");
    home.write("judge", reply_of(&[mismatch]));
    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    assert_eq!(each(&skill["findings"], "rule"), ["intent-mismatch"]);
    assert_eq!(skill["security"]["verdict"], "review");
}

#[test]
fn a_prompt_holds_only_its_own_masked_material() {
    let home = review_home();
    let key = format!("ghp_{}", "Zq7".repeat(12));
    let body = format!("## Use\nKey {key}. See references/long.md.");
    home.write(KETTLE, skill_text("kettle", &body));
    home.plant(
        "==> .claude/skills/kettle/references/long.md <==\n⟨A long line of words.\\n × 20000⟩\n\
         ==> private <==\nPrivate text\n\
         ==> .claude/skills/kettle/out.md -> ../../../private <==",
    );

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    assert_has(
        &skill["review"]["left_out"],
        "references/long.md, from line",
    );

    let all_prompts = home.shell("cat *.prompt");
    assert!(!all_prompts.contains("Zq7Zq7"));
    assert!(!all_prompts.contains("Private text"));
    for (pass, has_reference) in [("P1", false), ("P2", false), ("P3", true), ("P4", true)] {
        let prompt = home.read(&format!("{pass}.prompt"));
        assert_eq!(prompt.contains("A long line"), has_reference, "{pass}");
    }
}
