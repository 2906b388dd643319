//! The names under which editors open documents.

use serde_json::{Value, json};

use super::{REQUEST_ID, TestEditor, UNFINISHED, editing_kettle, position, uri_of};
use crate::home::{Home, KETTLE, assert_has, skill, skill_text};

#[test]
fn a_uri_may_hold_raw_characters_and_comes_back_as_it_was_written() {
    for folder in ["[id]", "a]b", "a|b^{c}", "thé 100%"] {
        let home = Home::new(&skill(&format!("project/{folder}/kettle"), ""));
        let uri = format!(
            "file://{}/project/{folder}/kettle/SKILL.md",
            home.root.display()
        );
        let mut editor = TestEditor::start(&home, &[]);

        editor.open(&uri, UNFINISHED);

        assert_eq!(editor.next_message()["params"]["uri"], uri);
        let actions = editor.request_at("textDocument/codeAction", &uri, position(1, 0));
        assert_eq!(actions[0]["edit"]["changes"][&uri][0]["newText"], "kettle");
        let hover = editor.request_at("textDocument/hover", &uri, position(2, 3));
        assert_has(hover, "1,024 characters");

        let escaped = uri.replace(']', "%5d");
        editor.change(
            &escaped,
            json!({ "text": skill_text("kettle", "[a](a.md)") }),
        );
        editor.wait_for_diagnostics(&["dead-link"]);
        editor.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": uri } }),
        );
        editor.wait_for_diagnostics(&[]);
    }
}

#[test]
fn opening_a_document_again_replaces_its_text_and_its_version() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);
    editor.change(&uri, json!({ "text": skill_text("kettle", "Text.") }));
    editor.wait_for_diagnostics(&[]);

    editor.open(&uri, &skill_text("kettle", "[a](a.md)"));

    let published = editor.wait_for(|message| message["params"]["diagnostics"][0].is_object());
    assert_eq!(published["params"]["diagnostics"][0]["code"], "dead-link");
    assert_eq!(published["params"]["version"], 1);
}

#[test]
fn a_file_that_is_open_under_two_names_is_judged_by_each_buffer() {
    let home = Home::with_body("");
    home.shell("ln -s .claude/skills/kettle link");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);
    let linked = uri_of(&home, "link/SKILL.md");

    editor.open(&linked, &skill_text("kettle", "Text."));

    let published = editor.wait_for(|message| message["params"]["uri"] == linked);
    assert_eq!(published["params"]["diagnostics"], json!([]));
    let actions = editor.request_at("textDocument/codeAction", &uri, position(1, 0));
    assert_eq!(actions[0]["edit"]["changes"][&uri][0]["newText"], "kettle");
}

#[test]
fn an_old_version_in_a_diff_is_not_taken_for_the_file() {
    let home = Home::with_body("");
    let mut editor = TestEditor::start(&home, &[]);
    editor.open(&uri_of(&home, KETTLE).replace("file:", "git:"), UNFINISHED);

    editor.send_request("shutdown", Value::Null);

    let message = editor.next_message();
    assert_eq!(message["id"], REQUEST_ID, "{message}");
}
