//! Defects that keep a skill from working as its author means it to.

use super::example::{TIDY, plant};
use crate::home::{Home, assert_has, each};

const TAKES_ARGUMENTS: &str =
    "---\nname: tidy\ndescription: Tidies. Use when asked.\nargument-hint: \"[folder]\"\n---\n";

fn rules_of(home: &Home) -> Vec<String> {
    each(&home.findings().into(), "rule")
}

/// The message of the one `script-cannot-run`, if the command cannot start a script of these bytes.
fn cannot_run(command: &str, name: &str, script: &[u8], mode: &str) -> Option<String> {
    let home = plant(&format!("Run `{command}`.\n==> scripts/ <=="));
    let path = format!(".claude/skills/tidy/scripts/{name}");
    home.write(&path, script);
    home.shell(&format!("chmod {mode} {path}"));
    let mut findings = home.findings();
    findings.retain(|finding| finding["rule"] == "script-cannot-run");
    assert!(findings.len() <= 1, "{findings:?}");
    findings.pop().map(|finding| finding["message"].to_string())
}

#[test]
fn a_script_must_start_the_way_it_is_run() {
    let direct = |script: &[u8], mode| cannot_run("./scripts/a.sh", "a.sh", script, mode);
    assert_eq!(direct(b"#!/bin/sh\nls\n", "755"), None);
    assert_has(direct(b"#!/bin/sh\nls\n", "644").unwrap(), "not executable");
    assert_has(direct(b"#!/bin/sh\r\nls\r\n", "755").unwrap(), "CRLF");
    assert!(direct(b"\xef\xbb\xbf#!/bin/sh\nls\n", "755").is_some());
    assert!(cannot_run("./scripts/a.py", "a.py", b"import os\n", "755").is_some());
}

#[test]
fn an_interpreter_needs_no_execute_bit_but_the_right_script() {
    assert_eq!(
        cannot_run("python3 scripts/a.py", "a.py", b"import os\r\n", "644"),
        None
    );
    assert!(
        cannot_run(
            "bash scripts/a.py",
            "a.py",
            b"#!/usr/bin/env python3\nimport os\n",
            "644"
        )
        .is_some()
    );
    assert!(
        cannot_run(
            "bash scripts/a.sh",
            "a.sh",
            b"if true; then\r\nls\r\nfi\r\n",
            "644"
        )
        .is_some()
    );
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n";
    assert!(cannot_run("python3 scripts/a.py", "a.py", pointer, "644").is_some());
    assert!(cannot_run("python3 scripts/a.py", "a.py", b"../../shared/a.py", "644").is_some());
}

#[test]
fn a_script_must_find_what_it_imports() {
    let script = |code| {
        plant(&format!(
            "Run `node scripts/a.mjs`.\n==> scripts/a.mjs <==\n{code}\n==> scripts/b.mjs <=="
        ))
    };
    assert_eq!(script("import './b.mjs';").defects(), [""; 0]);
    assert_eq!(
        script("import { a } from './gone.mjs';").defects(),
        ["missing-file"]
    );

    let python = |code| {
        rules_of(&plant(&format!(
            "Run `python3 scripts/a.py`.\n==> scripts/a.py <==\n{code}"
        )))
    };
    assert!(python("import numpy").contains(&"undeclared-import".to_owned()));
    assert!(!python("import json").contains(&"undeclared-import".to_owned()));
}

#[test]
fn a_dollar_digit_is_a_defect_only_where_the_host_replaces_it() {
    let defects = |line: &str| {
        plant(&format!(
            "{TAKES_ARGUMENTS}Tidy $ARGUMENTS.\n```sh\n{line}\n```"
        ))
        .defects()
    };
    assert_eq!(defects("size() { du \"$1\"; }"), ["argument-rewritten"]);
    for spared in [
        "size() { du \"\\$1\"; }",
        "size() { du \"${1}\"; }",
        "awk '{print $1}'",
        "echo $1.50",
    ] {
        assert_eq!(defects(spared), [""; 0], "{spared}");
    }
}

#[test]
fn a_call_must_fit_the_way_the_other_may_be_started() {
    let beside = |body: &str, key: &str| {
        let other =
            format!("---\nname: deep-clean\ndescription: Scrubs floors.\n{key}\n---\nScrub.");
        plant(&format!("{body}\n==> ../deep-clean/SKILL.md <==\n{other}")).defects()
    };
    let (by_model, by_user) = (
        "Invoke the `deep-clean` skill.",
        "Tell the user to run `/deep-clean`.",
    );
    let (user_only, model_only) = ("disable-model-invocation: true", "user-invocable: false");
    assert_eq!(beside(by_model, user_only), ["uncallable-skill"]);
    assert_eq!(beside(by_user, model_only), ["uncallable-skill"]);
    assert_eq!(beside(by_user, user_only), [""; 0]);
    assert_eq!(beside(by_model, model_only), [""; 0]);
}

#[test]
fn the_text_below_a_fence_that_is_never_closed_is_still_checked() {
    let home = plant("```sh\nls\n\n## More\n\nRead [it](gone.md).");
    assert_eq!(home.defects(), ["dead-link", "unclosed-fence"]);
}

#[test]
fn a_fence_may_open_after_any_list_marker() {
    for marker in ["- ", "+ ", "1) ", "1. "] {
        let home = plant(&format!(
            "{marker}```sh\n   ls\n   ```\n\nRead [it](gone.md)."
        ));
        assert_eq!(home.defects(), ["dead-link"], "{marker}");
    }
}

#[test]
fn line_ends_of_cr_with_one_final_lf_are_read_as_those_of_cr() {
    let rules_with = |end: &str| {
        let home = plant("");
        home.write(
            TIDY,
            format!("---\rname: tidy\rdescription: Tidies. Use when asked.\r---\rSort.{end}"),
        );
        rules_of(&home)
    };
    assert_eq!(rules_with("\n"), rules_with("\r"));
}

#[test]
fn a_section_that_holds_only_a_rule_is_empty() {
    for rule in ["---", "-----", "* * *"] {
        let home = plant(&format!("## Care\n\n{rule}\n\n## Steps\n\nSort."));
        assert!(
            rules_of(&home).contains(&"empty-section".to_owned()),
            "{rule}"
        );
    }
}

#[test]
fn a_link_that_git_wrote_as_text_is_one_finding_that_names_its_target() {
    let home = plant("");
    home.write(TIDY, "../../../.agents/skills/tidy/SKILL.md");
    assert_eq!(home.defects(), ["link-as-text"]);
    let report = home.run(&["audit", "--all"]).out;
    assert_has(&report, ".agents/skills/tidy/SKILL.md");
    assert_has(&report, "core.symlinks");
}
