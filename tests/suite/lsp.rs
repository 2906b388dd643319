//! The language server, spoken to as an editor would.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use crate::home::{Home, KETTLE, assert_has, each, skill, skill_text};
use crate::ignoring::{plant_attack, repository};

mod bad_input;
mod documents;

/// How long the server may stay silent before a test gives up.
const PATIENCE: Duration = Duration::from_secs(60);
/// A test waits for each response, so all its requests can share one id.
const REQUEST_ID: i32 = 1;
/// A SKILL.md for kettle with the wrong name, a blank line for a key, and half of a link.
const UNFINISHED: &str = "---\nname: pot\ndescription: d\n\n---\n[a](ref";

/// Plays the editor to a running server.
struct TestEditor {
    server: Child,
    messages: Receiver<Value>,
}

impl TestEditor {
    /// Starts the server, and says nothing to it yet.
    fn connect(home: &Home) -> Self {
        let mut command = home.command(&["lsp"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.stderr(Stdio::piped()).spawn().unwrap();
        let messages = read_messages(server.stdout.take().unwrap());
        Self { server, messages }
    }

    /// Starts a session in which columns may be counted in any of `encodings`.
    fn start(home: &Home, encodings: &[&str]) -> Self {
        let mut editor = Self::connect(home);
        let capabilities = json!({ "general": { "positionEncodings": encodings } });
        editor.request("initialize", json!({ "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        let input = self.server.stdin.as_mut().unwrap();
        message.into().write(input).unwrap();
    }

    fn send_bytes(&mut self, bytes: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(bytes).unwrap();
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    fn send_request(&mut self, method: &str, parameters: Value) {
        self.send(Request::new(REQUEST_ID.into(), method.into(), parameters));
    }

    fn next_message(&self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE);
        message.expect("the server has nothing more to say")
    }

    /// Skips messages until one is wanted.
    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next_message();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// The result of a request, which must not fail.
    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send_request(method, parameters);
        let response = self.wait_for(|message| message["id"] == REQUEST_ID);
        assert_eq!(response["error"], Value::Null);
        response["result"].clone()
    }

    /// The result of a request about one place, with the parameters that any such request needs.
    fn request_at(&mut self, method: &str, uri: &str, position: Value) -> Value {
        let parameters = json!({
            "textDocument": { "uri": uri },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [] },
        });
        self.request(method, parameters)
    }

    fn completions(&mut self, uri: &str, position: Value) -> Vec<String> {
        let items = self.request_at("textDocument/completion", uri, position);
        each(&items, "label")
    }

    fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "markdown", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn change(&mut self, uri: &str, change: Value) {
        let parameters = json!({
            "textDocument": { "uri": uri, "version": 2 },
            "contentChanges": [change],
        });
        self.notify("textDocument/didChange", parameters);
    }

    /// Waits until the diagnostics that are published come from exactly these rules.
    fn wait_for_diagnostics(&self, rules: &[&str]) -> Value {
        let message = self.wait_for(|message| {
            let diagnostics = &message["params"]["diagnostics"];
            diagnostics.is_array() && each(diagnostics, "code") == rules
        });
        message["params"]["diagnostics"].clone()
    }
}

impl Drop for TestEditor {
    fn drop(&mut self) {
        // The server ends when its input is closed.
        self.server.stdin = None;
        self.server.wait().ok();
    }
}

fn read_messages(output: ChildStdout) -> Receiver<Value> {
    let (sender, messages) = mpsc::channel();
    let mut output = BufReader::new(output);
    thread::spawn(move || {
        while let Some(message) = read_message(&mut output) {
            sender.send(message).ok();
        }
    });
    messages
}

/// lsp-server's reader refuses an error whose id is null.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    output.read_line(&mut header).ok()?;
    let length = header
        .strip_prefix("Content-Length: ")?
        .trim()
        .parse()
        .ok()?;
    serde_json::from_reader(output.take(length)).ok()
}

fn uri_of(home: &Home, relative: &str) -> String {
    Url::from_file_path(home.path(relative)).unwrap().into()
}

fn position(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

/// An editor in which the SKILL.md of kettle is open with this text, and that file's URI.
fn editing_kettle(home: &Home, text: &str) -> (TestEditor, String) {
    let mut editor = TestEditor::start(home, &[]);
    let uri = uri_of(home, KETTLE);
    editor.open(&uri, text);
    (editor, uri)
}

#[test]
fn the_server_skips_what_git_ignores_and_follows_the_rules() {
    let home = repository("out/\n", "");
    plant_attack(&home, "project/kettle/out/a.md");
    let mut editor = TestEditor::start(&home, &[]);
    let file = "project/kettle/out/a.md";
    editor.open(&uri_of(&home, file), &home.read(file));
    editor.wait_for_diagnostics(&[]);

    home.write("project/.gitignore", "");
    editor.wait_for(|message| message["params"]["diagnostics"][0]["code"] == "prompt-injection");
    home.write("project/.git/info/exclude", "out");
    editor.wait_for_diagnostics(&[]);
}

#[test]
fn diagnostics_follow_the_buffer_in_the_editors_units() {
    let cases: [(&[&str], u32); 3] = [(&[], 7), (&["utf-8"], 9), (&["utf-32"], 6)];
    for (encodings, column) in cases {
        let home = Home::with_body("");
        let uri = uri_of(&home, KETTLE);
        let mut editor = TestEditor::start(&home, encodings);
        editor.open(&uri, &skill_text("kettle", "Text."));
        editor.wait_for_diagnostics(&[]);

        let text = skill_text("kettle", "🫖 [a](a.md)").replace('\n', "\r\n");
        editor.change(&uri, json!({ "text": text }));

        let diagnostics = editor.wait_for_diagnostics(&["dead-link"]);
        assert_eq!(diagnostics[0]["range"]["start"], position(6, column));
    }
}

#[test]
fn a_change_may_be_to_a_range() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, &skill_text("kettle", "🫖 Text."));
    editor.wait_for_diagnostics(&[]);

    let range = json!({ "start": position(6, 3), "end": position(6, 7) });
    editor.change(&uri, json!({ "range": range, "text": "[a](a.md)" }));

    let diagnostics = editor.wait_for_diagnostics(&["dead-link"]);
    assert_eq!(diagnostics[0]["range"]["start"], position(6, 7));
}

#[test]
fn diagnostics_follow_the_files_on_the_disk() {
    let home = Home::with_body("");
    let (editor, _) = editing_kettle(&home, &skill_text("kettle", "[a](a.md)"));
    editor.wait_for_diagnostics(&["dead-link"]);

    home.write(".claude/skills/kettle/a.md", "Here.");
    editor.wait_for_diagnostics(&[]);

    fs::remove_file(home.path(".claude/skills/kettle/a.md")).unwrap();
    editor.wait_for_diagnostics(&["dead-link"]);
}

#[test]
fn a_uri_may_hold_escaped_characters() {
    let home = Home::new(&skill("project/thé 100%/kettle", ""));
    let mut editor = TestEditor::start(&home, &[]);

    let uri = uri_of(&home, "project/thé 100%/kettle/SKILL.md");
    editor.open(&uri, &skill_text("kettle", "[a](a.md)"));

    editor.wait_for_diagnostics(&["dead-link"]);
}

#[test]
fn a_finding_offers_its_fix() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);

    let actions = editor.request_at("textDocument/codeAction", &uri, position(1, 0));

    assert_eq!(actions[0]["edit"]["changes"][&uri][0]["newText"], "kettle");
}

#[test]
fn a_fix_that_would_swallow_a_key_is_not_offered() {
    let home = Home::with_body("");
    for (second_line, fixes) in [("Also: tea", 1), ("user-invocable: false", 0)] {
        let text = format!("---\nname: kettle\ndescription: Boils\n  {second_line}\n---\n# A\n");
        let (mut editor, uri) = editing_kettle(&home, &text);

        let actions = editor.request_at("textDocument/codeAction", &uri, position(2, 14));

        assert_eq!(actions.as_array().unwrap().len(), fixes, "{actions}");
    }
}

#[test]
fn hovering_explains_a_key() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);

    let hover = editor.request_at("textDocument/hover", &uri, position(2, 3));

    assert_has(hover, "1,024 characters");
}

#[test]
fn the_missing_keys_are_completed() {
    let home = Home::with_body("");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);

    let keys = editor.completions(&uri, position(3, 0));

    assert!(keys.contains(&"allowed-tools".to_owned()));
    assert!(!keys.contains(&"name".to_owned()));
}

#[test]
fn a_link_is_completed_with_the_skills_files() {
    let home = Home::with_body("");
    home.plant("==> .claude/skills/kettle/references/heat.md <==\nText.");
    home.plant("==> .claude/skills/kettle/other.md <==\nText.");
    let (mut editor, uri) = editing_kettle(&home, UNFINISHED);

    let paths = editor.completions(&uri, position(5, 7));

    assert_eq!(paths, ["references/heat.md"]);
}

#[test]
fn the_server_exits_when_told_to() {
    let home = Home::with_body("");
    let (mut editor, _) = editing_kettle(&home, UNFINISHED);

    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.notify("exit", Value::Null);

    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn other_markdown_is_left_alone() {
    let home = Home::with_body("");
    let mut editor = TestEditor::start(&home, &[]);
    editor.open(&uri_of(&home, "project/README.md"), "[a](gone.md)");

    // Any diagnostics would be published before the response to a request.
    editor.send_request("shutdown", Value::Null);

    let message = editor.next_message();
    assert_eq!(message["id"], REQUEST_ID, "{message}");
}
