//! Every rule fires on its bad example and not on its good one, and its finding has a snapshot.
//!
//! The snapshots are in `tests/suite/snapshots/rules/`. After adding or rewording a rule, run these
//! tests with `INSTA_UPDATE=always`, and read what changed.

use serde::Deserialize;

use super::example::{TIDY, plant};
use crate::home::{Home, each};

/// Its example describes a git history in words, so a test of its own builds one.
const STALE_VERSION: &str = "stale-version";

/// A rule as `skilltop rules --json` explains it.
#[derive(Deserialize)]
struct ExplainedRule {
    id: String,
    bad: String,
    good: String,
}

fn all_rules() -> Vec<ExplainedRule> {
    let rules = Home::new("").json(&["rules"])["rules"].take();
    let rules: Vec<ExplainedRule> = serde_json::from_value(rules).unwrap();
    assert!(rules.len() > 100);
    rules
}

/// The rules that need neither a model nor a git history.
fn rules_that_need_only_files() -> Vec<ExplainedRule> {
    let mut rules = all_rules();
    rules.retain(|rule| rule.id != STALE_VERSION && model_reply(rule).is_none());
    rules
}

fn is_about_manifests(id: &str) -> bool {
    id.starts_with("manifest-")
}

/// Manifests are checked only in a checkout, so their examples are moved into one.
fn plant_for(id: &str, example: &str) -> Home {
    let home = plant(example);
    if is_about_manifests(id) {
        home.shell("mv .claude/skills/tidy project/");
    }
    home
}

/// Naming the rule switches it on, if it is off by default.
fn audit_arguments(id: &str) -> Vec<&str> {
    let target = if is_about_manifests(id) { "." } else { "--all" };
    let mut arguments = vec!["audit", target, "--rule", id];
    if id == "not-portable" {
        arguments.push("--portable");
    }
    arguments
}

/// Whether the audit or the doctor reports the rule in `home`.
fn fires(home: &Home, id: &str) -> bool {
    let audit = home.json(&audit_arguments(id));
    let mut fired = each(&audit["findings"], "rule");
    for skill in audit["skills"].as_array().unwrap() {
        fired.extend(each(&skill["findings"], "rule"));
    }
    fired.extend(home.doctor());
    fired.iter().any(|rule| rule == id)
}

/// The rule's findings in the audit's text, where each is a paragraph.
fn findings_in_audit(text: &str, id: &str) -> Vec<String> {
    let label = format!("[{id}]");
    text.split("\n\n")
        .filter(|paragraph| paragraph.lines().next().unwrap_or("").contains(&label))
        .map(str::to_owned)
        .collect()
}

/// The rule's findings in the doctor's text, where each is a line with further indented lines.
fn findings_in_doctor(text: &str, id: &str) -> Vec<String> {
    let label = format!("  {id}");
    let lines: Vec<&str> = text.lines().collect();
    lines
        .chunk_by(|_, next| next.starts_with("   "))
        .filter(|finding| finding[0].ends_with(&label))
        .map(|finding| finding.join("\n"))
        .collect()
}

/// The rule's findings as the audit prints them, or else as the doctor does.
fn rendered_findings(home: &Home, id: &str) -> Vec<String> {
    let in_audit = findings_in_audit(&home.run(&audit_arguments(id)).out, id);
    if in_audit.is_empty() {
        findings_in_doctor(&home.run(&["doctor"]).out, id)
    } else {
        in_audit
    }
}

fn assert_snapshot_of(id: &str, findings: &[String], home: &Home) {
    assert!(!findings.is_empty(), "{id} is not in the output");
    let scratch_folder = home.root.to_str().unwrap();
    let rendered = findings.join("\n\n").replace(scratch_folder, "[HOME]");
    insta::with_settings!({
        snapshot_path => "../snapshots/rules",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(id, rendered);
    });
}

#[test]
fn a_rule_fires_on_its_bad_example_only() {
    let mut untrue = Vec::new();
    for rule in rules_that_need_only_files() {
        if !fires(&plant_for(&rule.id, &rule.bad), &rule.id) {
            untrue.push(format!("{} is quiet on its bad example", rule.id));
        }
        if fires(&plant_for(&rule.id, &rule.good), &rule.id) {
            untrue.push(format!("{} fires on its good example", rule.id));
        }
    }
    assert_eq!(untrue, [""; 0]);
}

#[test]
fn a_finding_reads_as_its_snapshot() {
    for rule in rules_that_need_only_files() {
        let home = plant_for(&rule.id, &rule.bad);
        assert_snapshot_of(&rule.id, &rendered_findings(&home, &rule.id), &home);
    }
}

/// What a stand-in for the model answers in one pass of a review. The other passes find nothing.
struct ModelReply {
    pass: &'static str,
    text: String,
}

/// The reply that objects to the rule's bad example, if the rule is one that only a model raises.
fn model_reply(rule: &ExplainedRule) -> Option<ModelReply> {
    let (pass, heading) = match rule.id.as_str() {
        "review-routing" => ("P1", "### 1\nrule: R1.specificity\nseverity: warn"),
        "review-instructions" => ("P2", "### 1\nrule: R2.why\nseverity: warn"),
        "review-prose" => ("P3", "### 1\nrule: R3.known\nseverity: warn"),
        "review-bundle" => ("P4", "### 1\nrule: R4.deps\nseverity: warn"),
        "intent-mismatch" => ("judge", "### S16\nverdict: mismatch"),
        _ => return None,
    };
    let evidence = &rule.bad;
    let text = format!(
        "{heading}\nfile: SKILL.md\nline: 5\nevidence: {evidence}\n\
         claim: The model's claim.\nrepair: The model's repair.\n\nFINDINGS: 1"
    );
    Some(ModelReply { pass, text })
}

#[test]
fn a_finding_of_the_model_reads_as_its_snapshot() {
    for rule in all_rules() {
        let Some(reply) = model_reply(&rule) else {
            continue;
        };
        let home = plant(&rule.bad);
        home.write(reply.pass, reply.text);
        home.program(
            "reply",
            r#"cat > /dev/null; cat "$HOME/$SKILLTOP_PROBE" 2> /dev/null || echo FINDINGS: 0"#,
        );
        let ran = home.run(&[
            "audit",
            "tidy",
            "--review=command",
            "--review-command=reply",
        ]);
        assert_snapshot_of(&rule.id, &findings_in_audit(&ran.out, &rule.id), &home);
    }
}

/// Commits a `tidy` of this version, whose body is 30 copies of `line`.
fn commit_tidy(home: &Home, version: &str, line: &str) {
    let frontmatter = format!(
        "---\nname: tidy\ndescription: Tidies. Use when asked.\n\
         metadata:\n  version: '{version}'\n---\n"
    );
    home.write(TIDY, frontmatter + &format!("{line}\n").repeat(30));
    home.shell(
        "cd .claude && git add -A && GIT_COMMITTER_DATE=2025-04-05T12:00 \
         git -c user.name=t -c user.email=t@a.test commit -qm x",
    );
}

#[test]
fn a_version_goes_stale_with_its_history() {
    let home = plant("");
    home.shell("git init -q .claude");

    commit_tidy(&home, "1", "The first text.");
    assert!(!fires(&home, STALE_VERSION));

    commit_tidy(&home, "1", "Rewritten, under the same version.");
    assert!(fires(&home, STALE_VERSION));
    assert_snapshot_of(
        STALE_VERSION,
        &rendered_findings(&home, STALE_VERSION),
        &home,
    );

    commit_tidy(&home, "2", "Rewritten, under a new version.");
    assert!(!fires(&home, STALE_VERSION));
    assert_eq!(home.card("tidy")["updated"], "2025-04-05");
}
