//! The scorecards go by what a text does, and not by its headings or its language.

use serde_json::Value;

use crate::home::{Home, assert_has};

const DESCRIPTION: &str =
    "Brews tea and reports how it came out. Use when the user asks for tea, a pot or a cup.";

fn home_with(description: &str, body: &str) -> Home {
    Home::new(&format!(
        "==> .claude/skills/tea/SKILL.md <==\n---\nname: tea\ndescription: {description}\n---\n{body}"
    ))
}

fn scores(home: &Home) -> Value {
    home.json(&["audit", "tea"])["skills"][0]["scores"].take()
}

fn criterion(home: &Home, id: &str) -> Value {
    let card = if id.starts_with('T') {
        "template"
    } else {
        "library"
    };
    let scores = scores(home);
    let mut criteria = scores[card]["criteria"].as_array().unwrap().iter();
    criteria.find(|row| row["id"] == id).unwrap().clone()
}

/// The status of a template criterion, or the points of a library one.
fn mark(description: &str, body: &str, id: &str) -> String {
    let row = criterion(&home_with(description, body), id);
    row["status"]
        .as_str()
        .map_or_else(|| row["points"].to_string(), str::to_owned)
}

#[track_caller]
fn assert_marks(id: &str, bodies: &[(&str, &str)]) {
    for (body, expected) in bodies {
        assert_eq!(mark(DESCRIPTION, body, id), *expected, "{id}: {body}");
    }
}

#[test]
fn steps_are_found_under_any_heading_and_not_in_numbered_chapters() {
    assert_marks(
        "T04",
        &[
            ("## Tea\n1. Fill the pot.\n2. Add leaves.\n3. Wait.", "met"),
            (
                "## 1. Green\nMild.\n## 2. Black\nStrong.\n## 3. White\nRare.",
                "missing",
            ),
            (
                "## 第一步：烧水\n烧开。\n## 第二步：放茶\n三克。\n## 第三步：等待\n四分钟。",
                "met",
            ),
        ],
    );
}

#[test]
fn a_fence_of_commands_is_no_template() {
    for id in ["T07", "Q5"] {
        let (full, half) = if id == "T07" {
            ("met", "partial")
        } else {
            ("2", "1")
        };
        assert_marks(
            id,
            &[
                ("## Output\n```sh\nls\npwd\ndate\n```", half),
                (
                    "Report it so:\n```\nTea: <name>\nMinutes: <count>\n```",
                    full,
                ),
                ("## 输出格式\n```\n茶：<名称>\n时间：<分钟>\n```", full),
            ],
        );
    }
}

#[test]
fn a_heading_that_redirects_is_met_if_its_target_has_the_content() {
    let redirect = "## Output Format\nSee Closing below.\n## Closing\n";
    assert_marks(
        "T07",
        &[
            (
                &format!(
                    "{redirect}One.\n\nTwo.\n\nThree.\n```\nTea: <name>\nMinutes: <count>\n```"
                ),
                "met",
            ),
            (&format!("{redirect}Say that it is done."), "partial"),
        ],
    );
    let redirect = "## Anti-patterns\nSee Habits below.\n## Habits\n";
    assert_marks(
        "T06",
        &[(
            &format!("{redirect}- Never boil twice.\n- Do not stir."),
            "met",
        )],
    );
}

#[test]
fn a_tool_that_is_run_needs_a_link_whatever_its_name() {
    let command = "```sh\nsamovar boil --quiet\n```";
    assert_marks(
        "T10",
        &[
            (command, "partial"),
            (
                &format!("Get [samovar](https://samovar.example).\n{command}"),
                "met",
            ),
            ("```sh\ncat notes.txt\n```", "not-applicable"),
        ],
    );
}

#[test]
fn gotchas_count_wherever_they_stand() {
    let warnings = "`boil` fails above 2 litres.\n\n`--green` silently lowers the heat.\n\n`stop` does not cool the plate.";
    assert_marks(
        "Q4",
        &[(warnings, "2"), ("Never rush.", "1"), ("Boil it.", "0")],
    );
}

#[test]
fn an_example_needs_no_heading_of_that_name() {
    let example =
        "## In practice\nUser: \"A pot of Assam.\"\n\nOutput:\n```\nTea: Assam\nMinutes: 4\n```";
    assert_marks("Q6", &[(example, "2"), ("Boil it.", "0")]);
}

#[test]
fn a_trigger_may_be_one_word_and_helping_says_nothing() {
    let words = "Brews tea. Use for assam, ceylon, sencha, matcha, oolong or chai.";
    assert_eq!(mark(words, "Boil.", "Q1"), "2");
    let vague = "Helps with tea. Use when the user has any question about it.";
    assert_eq!(mark(vague, "Boil.", "T02"), "partial");
    assert_eq!(
        mark("Brews a good pot of tea when needed.", "Boil.", "T02"),
        "partial"
    );
    assert_eq!(
        mark("泡一壶茶并报告结果。当用户想喝茶时使用。", "烧水。", "T02"),
        "met"
    );
}

#[test]
fn a_word_in_code_is_no_reference_to_the_skill_of_that_name() {
    let status = |body| {
        let home = home_with(DESCRIPTION, body);
        home.plant(&crate::home::skill(".claude/skills/test", "Test."));
        criterion(&home, "T08")["status"].take()
    };
    assert_eq!(status("Set the mode to `test`."), "not-applicable");
    assert_eq!(status("Then run /test."), "met");
}

/// A body in the shape of the template, whose every paragraph comes from `paragraph`.
fn in_the_right_shape(paragraph: impl Fn(usize) -> String) -> String {
    let mut body = String::from("# Tea\n");
    for step in 1..=20 {
        body += &format!(
            "\n## Step {step}: Write it\n\n{}\n\nOutput: `a`.\n",
            paragraph(step)
        );
    }
    body + "\n## Rules\n- Never do it.\n- Do not do that.\n\n## Output Format\n```\nA: <a>\nB: <b>\n```"
}

#[test]
fn nonsense_in_the_right_shape_scores_low() {
    let made_up_words = |step: usize| {
        let letter = |number: usize| char::from(b'a' + (number % 26) as u8);
        let words = (0..24).map(|word| format!("z{}o{}u", letter(step), letter(word)));
        words.collect::<Vec<_>>().join(" ")
    };
    for body in [
        in_the_right_shape(|_| "Banana the tea pot with a banana cup, banana.".repeat(2)),
        in_the_right_shape(|step| {
            format!("Lorem ipsum dolor, consectetur {}", made_up_words(step))
        }),
        in_the_right_shape(made_up_words),
        in_the_right_shape(|step| {
            format!(
                "The zebra and the {} are on the moon, and it is with the {}.",
                made_up_words(step),
                made_up_words(step + 1)
            )
            .replace("u z", "u to z")
        }),
    ] {
        let scores = scores(&home_with(DESCRIPTION, &body));
        assert!(
            scores["template"]["score"].as_u64().unwrap() <= 7,
            "{scores:#}"
        );
        assert!(
            scores["library"]["score"].as_u64().unwrap() <= 4,
            "{scores:#}"
        );
    }
}

#[test]
fn advice_asks_for_no_padding_and_for_no_more_of_a_long_skill() {
    let report = |body: &str| {
        home_with(DESCRIPTION, body)
            .run(&["audit", "tea", "--report", "template"])
            .out
    };
    assert_has(report("Boil it."), "Length alone is no virtue");

    let long = report(&format!("Boil it.\n```\n{}```", "a\n".repeat(600)));
    assert_has(&long, "Split the skill first");
    assert!(!long.contains("Show the output"), "{long}");
}
