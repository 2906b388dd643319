//! How the commands print: JSON, the formats for CI, Markdown, errors and the manual.

use std::io;

use serde_json::Value;

use crate::home::{Home, KETTLE, assert_has, skill};

#[test]
fn json_is_indented_for_a_terminal() {
    let home = Home::with_body("[a](lost.md)");
    let terminal = home.open(&["audit", "kettle", "--json"], 200, 20);
    terminal.see("  \"problems\": []\n}");

    let indented: Value = serde_json::from_str(&terminal.raw()).unwrap();
    assert_eq!(indented, home.json(&["audit", "kettle"]));
}

/// A checkout whose path and whose one finding hold the characters that CI formats escape.
fn home_with_awkward_names() -> Home {
    Home::new(&skill("project/a,b:c %/kettle", "é [a](%250A.md)"))
}

/// The location of the first result of a SARIF audit with these arguments.
fn sarif_location(home: &Home, arguments: &[&str]) -> Value {
    let ran = home.run(&[&["audit", "--format", "sarif"], arguments].concat());
    let mut log: Value = serde_json::from_str(&ran.out).unwrap();
    log["runs"][0]["results"][0]["locations"][0]["physicalLocation"].take()
}

#[test]
fn a_github_annotation_escapes_its_file_and_its_message() {
    let ran = home_with_awkward_names().run(&["audit", ".", "--format", "github"]);
    assert_eq!(
        ran.out,
        "::error file=a%2Cb%3Ac %25/kettle/SKILL.md,line=7,col=7,endColumn=14,title=dead-link\
         ::%250A.md does not exist%0AAdd the file, or remove the link.\n"
    );
}

#[test]
fn sarif_escapes_a_path_and_counts_columns_in_characters() {
    let location = sarif_location(&home_with_awkward_names(), &["."]);
    assert_eq!(
        location["artifactLocation"]["uri"],
        "a%2Cb%3Ac%20%25/kettle/SKILL.md"
    );
    assert_eq!(location["region"]["startColumn"], 7);
}

#[test]
fn sarif_gives_a_path_outside_the_project_as_a_file_uri() {
    let home = Home::new(&skill("a #b/kettle", "[a](a.md)"));
    let location = sarif_location(&home, &["../a #b"]);
    let uri = location["artifactLocation"]["uri"].as_str().unwrap();
    assert!(uri.starts_with("file:///"), "{uri}");
    assert!(uri.ends_with("/a%20%23b/kettle/SKILL.md"), "{uri}");
}

#[test]
fn skill_text_stays_text_in_a_markdown_table() {
    let home = Home::with_body("");
    home.write(
        KETTLE,
        "---\nname: kettle\nargument-hint: \"[a|b] <img> *c*\"\n---\n",
    );
    let ran = home.run(&["audit", "kettle", "--report", "template"]);
    assert_has(ran.out, r"\[a\|b\] &lt;img> \*c\*");
}

#[test]
fn an_error_is_one_plain_line_even_if_backtraces_are_on() {
    let home = Home::new("");
    let mut command = home.command(&["rules", "ded-link"]);
    let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "skilltop: there is no rule ded-link; did you mean dead-link?\n"
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let home = Home::new("");
    for arguments in [&["rules"][..], &["rules", "--json"]] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = home.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{arguments:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    let home = Home::new("");
    assert_has(home.run(&["completions", "bash"]).out, "--write-baseline");
    assert_has(home.run(&["man"]).out, "write\\-baseline");
}
