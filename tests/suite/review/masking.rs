//! A key leaves by no way: not in a prompt, a report or the cache. The keys are made up.

use super::fixtures::{REVIEW_BY_COMMAND, finding_block, reply_of, review_home};
use crate::home::{Home, KETTLE, assert_has, each, skill, skill_text};

/// Two of these in a row show that a part of a key has leaked, in any case.
const PIECE: &str = "Zq7";

fn github_key() -> String {
    format!("ghp_{}", PIECE.repeat(12))
}

#[track_caller]
fn assert_no_key(text: &str, place: &str) {
    let part = PIECE.repeat(2).to_lowercase();
    let leak = text
        .lines()
        .find(|line| line.to_lowercase().contains(&part));
    assert_eq!(leak, None, "in {place}");
}

/// Reviews the skill, and checks the prompts, the cache and every report.
#[track_caller]
fn assert_nothing_leaks(home: &Home) {
    let mut commands = vec![
        vec!["show", "kettle"],
        vec!["show", "kettle", "--json"],
        vec!["list", "--json"],
        vec!["doctor", "--json"],
        vec!["audit", "kettle", "--portable", "--json"],
    ];
    for report in ["findings", "craft", "template", "library"] {
        commands.push(vec!["audit", "kettle", "--report", report]);
    }
    for format in ["json", "sarif", "github"] {
        commands.push([REVIEW_BY_COMMAND, &["--format", format]].concat());
    }
    for arguments in commands {
        let ran = home.run(&arguments);
        assert_ne!(ran.code, 2, "{arguments:?}: {}", ran.err);
        assert_no_key(&(ran.out + &ran.err), &arguments.join(" "));
    }
    assert_no_key(&home.shell("cat *.prompt"), "the prompts");
    assert_no_key(&home.shell("cat .cache/skilltop/reviews/*"), "the cache");
}

#[test]
fn a_key_is_masked_and_reported_after_an_escape_or_an_underscore() {
    for lead in [r#"{"a": "b\n"#, "https://a.test/?k%3D", "OLD_", r"\u003d"] {
        let home = review_home();
        let body = format!("{lead}{}", github_key());
        home.write(KETTLE, skill_text("kettle", &body));
        assert_nothing_leaks(&home);
        assert_has(home.read("P2.prompt"), &format!("{lead}ghp_****"));
        assert_eq!(home.defects(), ["secret"], "{lead}");
    }
}

#[test]
fn a_key_that_ends_a_word_is_masked() {
    let home = review_home();
    let body = format!("Use key{} or keysk-{}.", github_key(), PIECE.repeat(16));
    home.write(KETTLE, skill_text("kettle", &body));
    assert_nothing_leaks(&home);
}

#[test]
fn a_private_key_in_one_long_line_is_masked_beside_another_finding() {
    let home = review_home();
    let rows = format!(r"{}\r\n", PIECE.repeat(21)).repeat(26);
    let kind = "PRIVATE KEY-----";
    let body = format!(r#""-----BEGIN {kind}\r\n{rows}-----END {kind}" [a](gone.md)"#);
    home.write(KETTLE, skill_text("kettle", &body));
    assert_nothing_leaks(&home);
    assert_has(home.defects().join(" "), "secret");
}

#[test]
fn a_key_is_masked_where_a_quotation_cuts_it() {
    for padding in [10, 20, 45, 60] {
        let cut = format!("{} {}", "w".repeat(padding), github_key());
        let home = review_home();
        home.write(
            KETTLE,
            format!(
                "---\nname: {cut}\ndescription: Boils. Use when {cut}\n\
                 argument-hint: {cut}\nbootstrap-phase: {cut}\neffort: {cut}\n{cut}: 1\n---\n\
                 # Title\n\nYou are a {cut}. Boil.\n\n## {cut}\n\n## {cut}\n"
            ),
        );
        assert_nothing_leaks(&home);
    }
}

#[test]
fn a_key_is_masked_in_the_name_of_a_skill_that_is_mentioned() {
    let name = format!("sk-{}", PIECE.to_lowercase().repeat(11));
    let home = review_home();
    home.plant(&skill(&format!(".claude/skills/{name}"), "Pour."));
    let body = format!("Then use the `{name}` skill, and invoke `/{name}:a`.");
    home.write(KETTLE, skill_text("kettle", &body));
    let audit = home.json(REVIEW_BY_COMMAND).to_string();
    assert_has(&audit, "names sk-z****");
    assert_no_key(&audit, "the audit");
    assert_no_key(&home.shell("cat *.prompt"), "the prompts");
}

#[test]
fn a_key_in_a_files_name_is_not_sent() {
    let home = review_home();
    home.write(&KETTLE.replace("SKILL", &github_key()), "Pour.");
    home.run(REVIEW_BY_COMMAND);
    assert_has(home.read("P4.prompt"), "Pour.");
    assert_no_key(&home.shell("cat *.prompt"), "the prompts");
}

#[test]
fn a_key_in_a_reply_is_not_cached() {
    let home = review_home();
    let claim = format!("{} {}", "w".repeat(580), github_key());
    let block = finding_block("R3.verbosity", "warn", "Please do boil it.");
    home.write("P3", reply_of(&[block.replace("It pads.", &claim)]));
    assert_nothing_leaks(&home);
    let cached = home.json(REVIEW_BY_COMMAND);
    assert_has(
        each(&cached["skills"][0]["findings"], "origin").join(" "),
        "model",
    );
}

#[test]
fn a_key_is_masked_in_a_fix_and_in_a_parsers_complaint() {
    let key = github_key();
    let home = review_home();
    home.plant(&format!(
        "==> {KETTLE} <==\n---\nname: kettle\ndescription: Boils. Use when asked.\n\
         argument-hint: [a] [{key}]\n{key}: 1\n---\n# Title\n\nSee [it](a\\{key}.md).\n\
         ==> .codex/config.toml <==\n{key} = 1\n{key} = 2"
    ));
    assert_nothing_leaks(&home);
}

#[test]
fn a_key_is_masked_in_the_target_of_a_broken_link() {
    let home = Home::new(&format!(
        "==> .claude/skills/a -> gone/{} <==",
        github_key()
    ));
    for arguments in [&["list"][..], &["audit", "--all"]] {
        let output = home.json(arguments).to_string();
        assert_has(&output, "gone/ghp_****");
        assert_no_key(&output, arguments[0]);
    }
}
