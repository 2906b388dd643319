//! The language server, spoken to as an editor would.

use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::home::{Home, KETTLE, assert_has, each, skill_text};

struct Client {
    server: Child,
    messages: Receiver<Value>,
    uri: String,
}

impl Client {
    fn start(home: &Home, encodings: &[&str]) -> Self {
        let mut server = home
            .command(&["lsp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) = (
            BufReader::new(server.stdout.take().unwrap()),
            mpsc::channel(),
        );
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).ok()?)
                .try_for_each(|it| sender.send(json!(it)))
        });
        let mut client = Self {
            server,
            messages,
            uri: format!("file://{}", home.path(KETTLE).display()),
        };
        client.request(
            "initialize",
            json!({ "capabilities": { "general": { "positionEncodings": encodings } } }),
        );
        client.notify("initialized", json!({}));
        client
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn next(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| {
            self.messages
                .recv_timeout(std::time::Duration::from_secs(60))
                .ok()
        })
        .find(is_wanted)
        .unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), parameters))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        self.next(|message| message["id"] == 1)["result"].take()
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": "markdown", "version": 1, "text": text } }),
        );
    }

    fn diagnostics(&self, codes: &[&str]) -> Value {
        self.next(|it| {
            it["params"]["diagnostics"].is_array()
                && each(&it["params"]["diagnostics"], "code") == codes
        })["params"]["diagnostics"]
            .take()
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let position = json!({ "line": line, "character": character });
        let range = json!({ "start": position, "end": position });
        self.request(method, json!({ "textDocument": { "uri": self.uri }, "position": position, "range": range, "context": { "diagnostics": [] } }))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().ok();
    }
}

#[test]
fn diagnostics_follow_the_buffer_and_the_bundle_in_the_clients_units() {
    for (encodings, column) in [(&[][..], 7), (&["utf-8"], 9), (&["utf-32"], 6)] {
        let home = Home::with_body("");
        let mut client = Client::start(&home, encodings);
        client.open(&client.uri.clone(), &skill_text("kettle", "Text."));
        client.diagnostics(&[]);
        let text = skill_text("kettle", "🫖 [a](a.md)").replace('\n', "\r\n");
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": client.uri, "version": 2 }, "contentChanges": [{ "text": text }] }),
        );
        assert_eq!(
            client.diagnostics(&["dead-link"])[0]["range"]["start"],
            json!({ "line": 6, "character": column })
        );
        home.write(".claude/skills/kettle/a.md", "Here.");
        client.diagnostics(&[]);
        std::fs::remove_file(home.path(".claude/skills/kettle/a.md")).unwrap();
        client.diagnostics(&["dead-link"]);
    }
}

#[test]
fn it_fixes_explains_and_completes() {
    let home = Home::with_body("\n==> .claude/skills/kettle/references/heat.md <==\nText.");
    let mut client = Client::start(&home, &[]);
    client.open(
        &client.uri.clone(),
        "---\nname: pot\ndescription: d\n\n---\n[a](ref",
    );
    assert_eq!(
        client.at("textDocument/codeAction", 1, 0)[0]["edit"]["changes"][&client.uri][0]["newText"],
        "kettle"
    );
    assert_has(client.at("textDocument/hover", 2, 3), "1,024 characters");
    let keys = each(&client.at("textDocument/completion", 3, 0), "label");
    assert!(keys.contains(&"allowed-tools".to_owned()) && !keys.contains(&"name".to_owned()));
    assert_eq!(
        each(&client.at("textDocument/completion", 5, 7), "label"),
        ["references/heat.md"]
    );
    assert_eq!(client.request("shutdown", Value::Null), Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn other_markdown_is_left_alone() {
    let home = Home::with_body("");
    let mut client = Client::start(&home, &[]);
    client.open(
        &format!("file://{}", home.path("project/README.md").display()),
        "[a](gone.md)",
    );
    client.open(&client.uri.clone(), "");
    assert_eq!(
        client.next(|message| message["params"]["uri"].is_string())["params"]["uri"],
        *client.uri
    );
}
