//! The `audit` command: its reports, scores, targets, baselines and settings.

use serde_json::Value;

use crate::home::{Home, KETTLE, assert_has, each, skill, skill_text};

/// The JSON of the one skill that `audit` is run on with these arguments.
fn audited_skill(home: &Home, arguments: &[&str]) -> Value {
    let mut document = home.json(&[&["audit"], arguments].concat());
    assert_eq!(document["summary"]["skills"], 1);
    document["skills"][0].take()
}

fn exit_code(home: &Home, arguments: &[&str]) -> i32 {
    home.run(&[&["audit"], arguments].concat()).code
}

fn is_dated(line: &str) -> bool {
    line.starts_with("Generated:") || line.starts_with("Validation complete:")
}

#[test]
fn the_reports_keep_their_shape() {
    let home = Home::new("");
    for report in ["findings", "craft", "template", "library"] {
        let ran = home.run(&["--demo", "audit", "meeting-notes", "--report", report]);
        let undated: Vec<&str> = ran.out.lines().filter(|line| !is_dated(line)).collect();
        insta::assert_snapshot!(report, undated.join("\n"));
    }
}

#[test]
fn a_full_skill_scores_full_marks() {
    let skill = audited_skill(&Home::new(""), &["--demo", "release-notes"]);
    let scores = &skill["scores"];
    assert_eq!(scores["template"]["score"], 12, "{scores:#}");
    assert_eq!(scores["library"]["score"], 14, "{scores:#}");
    assert_eq!(scores["template"]["state"], "complete");
    assert_eq!(skill["valid"], true);
    assert_eq!(skill["portable"], false);
}

/// A home with an installed skill that has a warning, and a checkout of one that has an error.
fn home_with_two_flawed_skills() -> Home {
    let home = Home::with_body("[a](#gone)");
    home.plant(&skill("project/pack/broken", "[a](a.md)"));
    home.plant("==> project/pack/broken/deep/ <==");
    home
}

#[test]
fn a_warning_fails_only_a_strict_audit() {
    let home = home_with_two_flawed_skills();
    assert_eq!(exit_code(&home, &["kettle"]), 0);
    assert_eq!(exit_code(&home, &["kettle", "--strict"]), 1);
}

#[test]
fn a_folder_a_file_or_the_working_folder_names_a_skill() {
    let home = home_with_two_flawed_skills();
    assert_eq!(exit_code(&home, &["pack"]), 1);
    assert_eq!(exit_code(&home, &["./pack/broken/SKILL.md"]), 1);
    assert_eq!(exit_code(&home, &["--project", "pack/broken/deep"]), 1);
}

#[test]
fn a_target_that_is_no_skill_stops_the_audit_with_advice() {
    let home = home_with_two_flawed_skills();
    let cases: [(&[&str], &str); 4] = [
        (&["audit"], "skilltop audit ~/.claude/skills/kettle"),
        (&["audit", "kettel"], "Did you mean: kettle?"),
        (&["audit", "../.codex"], "skilltop: ../.codex: "),
        (
            &["audit", "pack/broken/deep"],
            "there is no SKILL.md at or below",
        ),
    ];
    for (arguments, advice) in cases {
        let ran = home.run(arguments);
        assert_eq!(ran.code, 2, "{arguments:?}");
        assert_has(ran.err, advice);
    }
}

#[test]
fn portable_is_the_reference_validators_verdict() {
    let home = Home::with_body("");
    let is_portable_with = |fields: &str| {
        home.write(KETTLE, format!("---\nname: kettle\n{fields}\n---\n"));
        audited_skill(&home, &["kettle"])["portable"].take()
    };

    for accepted in [
        "description: a --- b\nmodel: x",
        "description: ~\nmetadata: text",
    ] {
        assert_eq!(is_portable_with(accepted), true, "{accepted}");
    }
    for rejected in [
        "description: \"a --- b\"",
        "description: d\nallowed-tools: [Read]",
        "description: &a d",
        "description: a\tb",
        &format!("description: |\n  {}", "a".repeat(1024)),
    ] {
        assert_eq!(is_portable_with(rejected), false, "{rejected}");
        assert_eq!(exit_code(&home, &["kettle", "--portable"]), 1, "{rejected}");
    }
}

#[test]
fn a_baseline_survives_moved_lines_and_catches_repeats() {
    let home = Home::with_body("[a](a.md)");
    assert_eq!(
        exit_code(&home, &["kettle", "--write-baseline", "b.json"]),
        0
    );
    let lines_of_new_findings = |body: &str| {
        home.write(KETTLE, skill_text("kettle", body));
        let skill = audited_skill(&home, &["kettle", "--baseline", "b.json"]);
        each(&skill["findings"], "line")
    };

    assert_eq!(
        lines_of_new_findings("More.\n\n  [a](a.md)"),
        Vec::<String>::new()
    );
    assert_eq!(
        lines_of_new_findings("[a](a.md)\n[a](a.md)\n[b](b.md)"),
        ["8", "9"]
    );
}

#[test]
fn a_baseline_is_not_written_over_another_file() {
    let home = Home::with_body("[a](a.md)");
    let text = home.read(KETTLE);
    let path = format!("../{KETTLE}");
    assert_eq!(exit_code(&home, &["kettle", "--write-baseline", &path]), 2);
    assert_eq!(home.read(KETTLE), text);
}

#[test]
fn a_missing_baseline_stops_the_audit() {
    let ran = Home::with_body("").run(&["audit", "kettle", "--baseline", "none.json"]);
    assert_eq!(ran.code, 2);
    assert_has(
        ran.err,
        "none.json does not exist; make it with --write-baseline",
    );
}

/// The file was written by release 0.1.0, and must go on matching in every later one.
#[test]
fn a_version_1_baseline_still_matches() {
    let home = Home::with_body("[a](a.md)");
    home.write("project/b.json", include_str!("stored/baseline-1.json"));
    let document = home.json(&["audit", "kettle", "--baseline", "b.json"]);
    assert_eq!(document["summary"]["baselined"], 1);
}

#[test]
fn settings_set_levels_and_name_their_mistakes() {
    let home = Home::with_body("[a](a.md)");
    home.plant(&skill("extra/toaster", ""));
    home.plant(
        "==> .config/skilltop/config.toml <==
version = 1
roots = ['~/extra']
colour = 1
[rules]
dead-link = 'note'
dead-lnk = 'off'",
    );

    let document = home.json(&["audit", "--all"]);
    assert_eq!(each(&document["skills"], "name"), ["kettle", "toaster"]);
    let finding = &document["skills"][0]["findings"][0];
    assert_eq!(finding["rule"], "dead-link");
    assert_eq!(finding["severity"], "note");
    assert_eq!(
        each(&document["problems"], "message"),
        [
            "line 3: `colour` is not a setting",
            "line 6: `rules.dead-lnk` is not a rule; did you mean `dead-link`?"
        ]
    );
}

#[test]
fn one_librarys_house_rules_stay_there() {
    let home = Home::new("");
    for name in ["ant", "bee", "cat"] {
        home.plant(&skill(
            &format!(".agents/skills/{name}"),
            "## Impact Report\nDone.",
        ));
    }
    let long_body = "⟨Line.\\n × 250⟩";
    home.plant(&skill(".agents/skills/long", long_body));
    home.plant(&skill(".claude/skills/mine", long_body));

    assert_eq!(home.defects(), ["over-house-limit"]);
    let report = home.run(&["audit", "--all", "--report", "library"]).out;
    assert_has(&report, "~/.agents/skills (4 skills): impact, limit-200");
    assert_has(&report, "P1 long: 257 lines");
}

#[test]
fn at_most_three_rivals_are_named() {
    let home = Home::new("");
    for name in ["one", "two", "three", "four", "five"] {
        home.plant(&format!(
            "==> .claude/skills/{name}/SKILL.md <==
---
name: {name}
description: Sorts photos, invoices, archives and music by date. Use when asked.
---
# T
"
        ));
    }
    let findings = home.findings();
    let message = findings[0]["message"].as_str().unwrap();
    assert_eq!(message.matches("100%").count(), 3, "{message}");
}

/// One way in which an editor may save a text.
struct WayToSave {
    name: &'static str,
    encode: fn(&str) -> Vec<u8>,
    /// The rule that reports this way of saving, if one does.
    reported_by: Option<&'static str>,
}

const WAYS_TO_SAVE: [WayToSave; 8] = [
    WayToSave {
        name: "CRLF",
        encode: |text| text.replace('\n', "\r\n").into(),
        reported_by: None,
    },
    WayToSave {
        name: "CR",
        encode: |text| text.replace('\n', "\r").into(),
        reported_by: None,
    },
    WayToSave {
        name: "trailing blanks",
        encode: |text| text.replace('\n', " \n").into(),
        reported_by: None,
    },
    WayToSave {
        name: "no final newline",
        encode: |text| text.trim_end().into(),
        reported_by: None,
    },
    WayToSave {
        name: "no-break space",
        encode: |text| text.replace("1. ", "1.\u{a0}").into(),
        reported_by: None,
    },
    WayToSave {
        name: "decomposed accents",
        encode: |text| text.replace('é', "e\u{301}").into(),
        reported_by: None,
    },
    WayToSave {
        name: "byte-order mark",
        encode: |text| format!("\u{feff}{text}").into(),
        reported_by: Some("byte-order-mark"),
    },
    WayToSave {
        name: "UTF-16",
        encode: utf16_with_mark,
        reported_by: Some("encoding-invalid"),
    },
];

fn utf16_with_mark(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// What skilltop makes of a skill, leaving out what may depend on its bytes, such as columns.
#[derive(Debug, PartialEq)]
struct SkillResults {
    listed: Value,
    /// The rule and the line of each.
    findings: Vec<(String, String)>,
    template_marks: Vec<String>,
    library_points: Vec<String>,
}

/// Saves a skill, and the settings that switch it off, and returns what skilltop makes of them.
fn results_when_saved(home: &Home, encode: fn(&str) -> Vec<u8>) -> SkillResults {
    let body = "## Steps\n\n1. Write the café's [list](gone.md).\n2. Check it.\n\n```sh\nls\n```";
    let text = skill_text("kettle", body).replace("Boils", "Café");
    let settings = "{\n\"skillOverrides\": { \"kettle\": \"off\" }\n}\n";
    home.write(KETTLE, encode(&text));
    home.write(".claude/settings.json", encode(settings));

    let skill = audited_skill(home, &["kettle"]);
    let rules = each(&skill["findings"], "rule");
    let lines = each(&skill["findings"], "line");
    SkillResults {
        listed: home.json(&["list"])["entries"][0].take(),
        findings: rules.into_iter().zip(lines).collect(),
        template_marks: each(&skill["scores"]["template"]["criteria"], "status"),
        library_points: each(&skill["scores"]["library"]["criteria"], "points"),
    }
}

#[test]
fn however_a_file_was_saved_the_result_is_the_same() {
    let home = Home::with_body("");
    let plain = results_when_saved(&home, |text| text.into());
    assert_eq!(plain.listed["enabled"], false);
    assert!(plain.findings.iter().any(|(rule, _)| rule == "dead-link"));

    for way in WAYS_TO_SAVE {
        let mut results = results_when_saved(&home, way.encode);
        if let Some(expected) = way.reported_by {
            let count_before = results.findings.len();
            results.findings.retain(|(rule, _)| rule != expected);
            assert_eq!(count_before - results.findings.len(), 1, "{}", way.name);
        }
        assert_eq!(results, plain, "{}", way.name);
    }
}

#[test]
fn the_watch_view_says_what_a_save_fixed_and_broke() {
    let home = Home::with_body("[a](old.md)");
    let terminal = home.open(&["audit", "kettle", "--watch"], 44, 20);
    terminal.see("old.md does not exist").see("watching");

    home.write(KETTLE, skill_text("kettle", "[a](new.md)"));
    terminal
        .see("fixed SKILL.md:7 old.md")
        .see("broke SKILL.md:7 new.md");
}
