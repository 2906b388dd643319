//! Targets, scores, reports, baselines and settings.

use crate::home::{Home, KETTLE, assert_has, each, skill, skill_text};

#[test]
fn the_reports_keep_their_shape() {
    let home = Home::new("");
    for report in ["findings", "craft", "template", "library"] {
        let out = home
            .run(&["--demo", "audit", "meeting-notes", "--report", report])
            .out;
        let undated: Vec<_> = out
            .lines()
            .filter(|line| {
                !line.starts_with("Generated:") && !line.starts_with("Validation complete:")
            })
            .collect();
        insta::assert_snapshot!(report, undated.join("\n"));
    }
}

#[test]
fn a_full_skill_scores_full_marks() {
    let skill = Home::new("").json(&["--demo", "audit", "release-notes"])["skills"][0].take();
    let scores = &skill["scores"];
    assert_eq!(
        (
            scores["template"]["score"].as_u64(),
            scores["library"]["score"].as_u64()
        ),
        (Some(12), Some(14)),
        "{scores:#}"
    );
    assert_eq!(scores["template"]["state"], "complete");
    assert_eq!(
        (skill["valid"].as_bool(), skill["portable"].as_bool()),
        (Some(true), Some(false))
    );
}

#[test]
fn another_language_is_not_checked_rather_than_failed() {
    let scores =
        Home::with_body(&"把水烧开，然后泡茶。\n".repeat(60)).json(&["audit", "kettle"])["skills"]
            [0]["scores"]
            .take();
    assert_eq!(scores["template"]["criteria"][3]["status"], "not-checked");
    assert_eq!(scores["template"]["state"], "needs-expansion");
    assert!(scores["library"]["criteria"][3]["points"].is_null());
}

#[test]
fn targets_and_exit_codes() {
    let home = Home::new(
        &[
            skill(".claude/skills/kettle", "[a](#gone)"),
            skill("project/pack/broken", "[a](a.md)"),
        ]
        .concat(),
    );
    home.plant("==> project/pack/broken/deep/ <==");
    let code = |arguments: &[&str]| home.run(&[&["audit"], arguments].concat()).code;
    assert_eq!(
        [
            code(&["kettle"]),
            code(&["kettle", "--strict"]),
            code(&["pack"]),
            code(&["./pack/broken/SKILL.md"])
        ],
        [0, 1, 1, 1]
    );
    assert_eq!(
        [
            code(&["--project", "pack/broken/deep"]),
            code(&[]),
            code(&["kettel"]),
            code(&["../.codex"])
        ],
        [1, 2, 2, 2]
    );
    assert_has(
        home.run(&["audit"]).err,
        "skilltop audit ~/.claude/skills/kettle",
    );
}

#[test]
fn portable_is_the_reference_validators_verdict() {
    let home = Home::with_body("");
    for (yaml, portable) in [
        ("description: a --- b\nmodel: x", true),
        ("description: ~\nmetadata: text", true),
        ("description: \"a --- b\"", false),
        ("description: d\nallowed-tools: [Read]", false),
        ("description: &a d", false),
        ("description: a\tb", false),
        (&format!("description: |\n  {}", "a".repeat(1024)), false),
    ] {
        home.write(KETTLE, format!("---\nname: kettle\n{yaml}\n---\n"));
        assert_eq!(
            home.json(&["audit", "kettle"])["skills"][0]["portable"],
            portable,
            "{yaml}"
        );
        assert!(
            portable || home.run(&["audit", "kettle", "--portable"]).code == 1,
            "{yaml}"
        );
    }
}

#[test]
fn a_baseline_survives_moved_lines_and_catches_repeats() {
    let home = Home::with_body("[a](a.md)");
    assert_eq!(
        home.run(&["audit", "kettle", "--write-baseline", "b.json"])
            .code,
        0
    );
    let new_lines = |body: &str| {
        home.write(KETTLE, skill_text("kettle", body));
        each(
            &home.json(&["audit", "kettle", "--baseline", "b.json"])["skills"][0]["findings"],
            "line",
        )
    };
    assert_eq!(new_lines("More.\n\n  [a](a.md)"), [""; 0]);
    assert_eq!(new_lines("[a](a.md)\n[a](a.md)\n[b](b.md)"), ["8", "9"]);
    assert_eq!(
        home.run(&[
            "audit",
            "kettle",
            "--write-baseline",
            &format!("../{KETTLE}")
        ])
        .code,
        2
    );
    assert_eq!(
        home.run(&["audit", "kettle", "--baseline", "none.json"])
            .code,
        2
    );
}

/// Stored by release 0.1.0. It must go on matching in every later one.
#[test]
fn a_version_1_baseline_still_matches() {
    let home = Home::with_body("[a](a.md)");
    home.write("project/b.json", include_str!("stored/baseline-1.json"));
    assert_eq!(
        home.json(&["audit", "kettle", "--baseline", "b.json"])["summary"]["baselined"],
        1
    );
}

#[test]
fn settings_set_levels_and_name_their_mistakes() {
    let home = Home::new(
        &[
            skill(".claude/skills/kettle", "[a](a.md)"),
            skill("extra/toaster", ""),
        ]
        .concat(),
    );
    home.plant("==> .config/skilltop/config.toml <==\nversion = 1\nroots = ['~/extra']\ncolour = 1\n[rules]\ndead-link = 'note'\ndead-lnk = 'off'");
    let audit = home.json(&["audit", "--all"]);
    assert_eq!(each(&audit["skills"], "name"), ["kettle", "toaster"]);
    assert_eq!(audit["skills"][0]["findings"][0]["severity"], "note");
    assert_eq!(
        each(&audit["problems"], "message"),
        [
            "line 3: `colour` is not a setting",
            "line 6: `rules.dead-lnk` is not a rule; did you mean `dead-link`?"
        ]
    );
}

#[test]
fn one_librarys_house_rules_stay_there() {
    let home = Home::new(
        &["ant", "bee", "cat"]
            .map(|name| skill(&format!(".agents/skills/{name}"), "## Impact Report\nDone."))
            .concat(),
    );
    home.plant(
        &[
            skill(".agents/skills/long", "⟨Line.\\n × 250⟩"),
            skill(".claude/skills/mine", "⟨Line.\\n × 250⟩"),
        ]
        .concat(),
    );
    assert_eq!(home.defects(), ["over-house-limit"]);
    assert_has(
        home.run(&["audit", "--all", "--report", "library"]).out,
        "~/.agents/skills (4 skills): impact, limit-200",
    );
}

#[test]
fn at_most_three_rivals_are_named() {
    let twin = |name| {
        format!(
            "==> .claude/skills/{name}/SKILL.md <==\n---\nname: {name}\ndescription: Sorts photos, invoices, archives and music by date. Use when asked.\n---\n# T\n"
        )
    };
    let home = Home::new(&["one", "two", "three", "four", "five"].map(twin).concat());
    assert_eq!(
        home.findings()[0]["message"]
            .as_str()
            .unwrap()
            .matches("100%")
            .count(),
        3
    );
}

#[test]
fn json_is_indented_for_a_terminal() {
    let home = Home::with_body("[a](lost.md)");
    let terminal = home.open(&["audit", "kettle", "--json"], 200, 20);
    terminal.see("  \"problems\": []\n}");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&terminal.raw()).unwrap(),
        home.json(&["audit", "kettle"])
    );
}

#[test]
fn ci_formats_escape_what_they_must() {
    let home = Home::new(&skill("project/a,b:c %/kettle", "é [a](%250A.md)"));
    let annotation = "::error file=a%2Cb%3Ac %25/kettle/SKILL.md,line=7,col=7,endColumn=14,title=dead-link::%250A.md does not exist%0AAdd the file, or remove the link.\n";
    assert_eq!(
        home.run(&["audit", ".", "--format", "github"]).out,
        annotation
    );
    let sarif: serde_json::Value =
        serde_json::from_str(&home.run(&["audit", ".", "--format", "sarif"]).out).unwrap();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        place["artifactLocation"]["uri"],
        "a%2Cb%3Ac%20%25/kettle/SKILL.md"
    );
    assert_eq!(place["region"]["startColumn"], 7);
}

#[test]
fn skill_text_stays_text_in_a_table() {
    let home = Home::new(&format!(
        "==> {KETTLE} <==\n---\nname: kettle\nargument-hint: \"[a|b] <img> *c*\"\n---"
    ));
    assert_has(
        home.run(&["audit", "kettle", "--report", "template"]).out,
        r"\[a\|b\] &lt;img> \*c\*",
    );
}

#[test]
fn however_a_file_was_saved_the_result_is_the_same() {
    let text = skill_text(
        "kettle",
        "## Steps\n\n1. Write the café's [list](gone.md).\n2. Check it.\n\n```sh\nls\n```",
    )
    .replace("Boils", "Café");
    let settings = "{\n\"skillOverrides\": { \"kettle\": \"off\" }\n}\n";
    let home = Home::with_body("");
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(Save, &str); 9] = [
        (|text| text.into(), ""),
        (|text| text.replace('\n', "\r\n").into(), ""),
        (|text| text.replace('\n', "\r").into(), ""),
        (|text| text.replace('\n', " \n").into(), ""),
        (|text| text.trim_end().into(), ""),
        (|text| text.replace("1. ", "1.\u{a0}").into(), ""),
        (|text| text.replace('é', "e\u{301}").into(), ""),
        (|text| format!("\u{feff}{text}").into(), "byte-order-mark"),
        (utf16, "encoding-invalid"),
    ];
    let results = ways.map(|(save, named)| {
        home.write(KETTLE, save(&text));
        home.write(".claude/settings.json", save(settings));
        let (entry, skill) = (
            home.json(&["list"])["entries"][0].take(),
            home.json(&["audit", "kettle"])["skills"][0].take(),
        );
        let mut findings: Vec<_> = each(&skill["findings"], "rule")
            .into_iter()
            .zip(each(&skill["findings"], "line"))
            .collect();
        assert_eq!(
            findings.extract_if(.., |(rule, _)| rule == named).count(),
            usize::from(!named.is_empty())
        );
        (
            entry,
            findings,
            each(&skill["scores"]["template"]["criteria"], "status"),
            each(&skill["scores"]["library"]["criteria"], "points"),
        )
    });
    assert_eq!(results[0].0["enabled"], false);
    results
        .iter()
        .for_each(|result| assert_eq!(*result, results[0]));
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

#[test]
fn completions_and_the_manual_cover_the_commands() {
    let home = Home::new("");
    assert_has(home.run(&["completions", "bash"]).out, "--write-baseline");
    assert_has(home.run(&["man"]).out, "write\\-baseline");
}
