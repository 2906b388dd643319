//! Messages that break the protocol.

use std::io;

use serde_json::{Value, json};

use super::{TestEditor, UNFINISHED, editing_kettle, position, uri_of};
use crate::home::{Home, KETTLE, assert_has, skill_text};

/// A message with this body, as it goes over the wire.
fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    [
        format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(),
        body,
    ]
    .concat()
}

#[test]
fn a_bad_message_gets_an_error_and_the_session_goes_on() {
    let (not_json, not_a_request) = (-32700, -32600);
    let no_id = Value::Null;
    let cases = [
        (framed("{oops"), not_json, &no_id),
        (framed(""), not_json, &no_id),
        (framed("[".repeat(100_000)), not_json, &no_id),
        (framed(r#"["exit"]"#), not_a_request, &no_id),
        (framed("null"), not_a_request, &no_id),
        (framed(r#"{"id":"a"}"#), not_a_request, &json!("a")),
        (framed(r#"{"id":7,"method":7}"#), not_a_request, &json!(7)),
        (
            framed(r#"{"id":1.5,"method":"a"}"#),
            not_a_request,
            &json!(1.5),
        ),
        (b"Content-Type: a\r\n\r\n{}".into(), not_json, &no_id),
        (b"Content-Length: x\r\n\r\n{}".into(), not_json, &no_id),
        (
            b"Content-Length: 99999999999999\r\n\r\n{}".into(),
            not_json,
            &no_id,
        ),
        (
            b"Content-Length: 3\r\n\r\n{\"a\":1}".into(),
            not_json,
            &no_id,
        ),
    ];
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);
    for (bytes, code, id) in cases {
        editor.send_bytes(&bytes);

        let refusal = editor.wait_for(|message| message["error"].is_object());
        assert_eq!(refusal["error"]["code"], code, "{refusal}");
        assert_eq!(refusal.get("id"), Some(id), "{refusal}");
        let hover = editor.request_at("textDocument/hover", &uri, position(2, 3));
        assert_has(hover, "1,024 characters");
    }
}

#[test]
fn a_bad_message_may_come_before_the_session_starts() {
    let home = Home::with_body("");
    let mut editor = TestEditor::connect(&home);

    editor.send_bytes(&framed("{oops"));
    assert_eq!(editor.next_message()["error"]["code"], -32700);
    editor.send_request("shutdown", Value::Null);
    assert_eq!(editor.next_message()["error"]["code"], -32002);

    assert_has(editor.request("initialize", json!({})), "skilltop");
}

#[test]
fn a_loose_header_and_a_stray_response_are_not_errors() {
    let home = Home::with_body("");
    let mut editor = TestEditor::start(&home, &[]);

    editor.send_bytes(&framed(r#"{"id":null,"error":{"code":1,"message":"a"}}"#));
    editor.send_bytes(b"\r\ncontent-length:28\nX: y\n\n{\"id\":9,\"method\":\"shutdown\"}");

    let answer = json!({ "jsonrpc": "2.0", "id": 9, "result": null });
    assert_eq!(editor.next_message(), answer);
}

#[test]
fn what_cannot_be_answered_is_logged() {
    let home = Home::with_body("");
    let mut editor = TestEditor::start(&home, &[]);

    editor.notify("textDocument/didOpen", json!({ "textDocument": {} }));
    editor.send_bytes(&framed("{oops"));
    editor.send_bytes(b"Content-Length: 50\r\n\r\n{");
    editor.server.stdin = None;

    let log = io::read_to_string(editor.server.stderr.take().unwrap()).unwrap();
    assert_has(&log, "didOpen was ignored: missing field `uri`");
    assert_has(&log, "a message is not JSON");
    assert_has(&log, "ended in the middle of a message");
    assert_eq!(editor.server.wait().unwrap().code(), Some(2));
}

#[test]
fn a_buffer_with_a_broken_character_is_still_audited() {
    for broken in [br"\ud83e".as_slice(), b"\xe9"] {
        let home = Home::with_body("");
        let mut editor = TestEditor::start(&home, &[]);
        let text = skill_text("kettle", "@ [a](a.md)");
        let document = json!({ "text": text, "uri": uri_of(&home, KETTLE) });
        let open =
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
        let open = open.to_string();
        let (before, after) = open.split_once('@').unwrap();

        editor.send_bytes(&framed(
            [before.as_bytes(), broken, after.as_bytes()].concat(),
        ));

        let diagnostics = editor.wait_for_diagnostics(&["dead-link"]);
        assert_eq!(diagnostics[0]["range"]["start"], position(6, 6));
    }
}

#[test]
fn a_place_outside_the_text_does_no_harm() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, &skill_text("kettle", "Text."));
    let far = position(u32::MAX, u32::MAX);

    let range = json!({ "start": far, "end": position(0, 0) });
    editor.change(&uri, json!({ "range": range, "text": "[a](a.md)" }));

    editor.wait_for_diagnostics(&["dead-link"]);
    for method in ["hover", "completion", "codeAction"] {
        editor.request_at(&format!("textDocument/{method}"), &uri, far.clone());
    }
}
