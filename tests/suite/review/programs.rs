//! The backends that start an agent program. Scripts on the home's PATH stand in for the agents.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use serde_json::json;

use super::fixtures::{
    REVIEW_BY_COMMAND, audited_skill, half_true_reply, review_home, set_timeout,
};
use crate::home::{Home, KETTLE, assert_has, each, skill_text};

/// The start of a stand-in agent. It records the content of its working folder and its arguments,
/// and sets `$answer` to the file that answers its prompt.
const AGENT_PRELUDE: &str = r#"
echo "[$(ls -A)] $*" > "$HOME/invocation"
answer="$HOME/other-answer"
if grep -q 'P3 prose'; then answer="$HOME/prose-answer"; fi
"#;

/// Reviews with `backend`, and checks that its stand-in was read and was started in an empty folder.
#[track_caller]
fn assert_reviews_in_empty_folder(home: &Home, backend: &str) {
    home.plant("==> project/.mcp.json <==\n{}");
    let skill = audited_skill(home, &["audit", "kettle", backend]);
    assert_eq!(each(&skill["findings"], "rule"), ["review-prose"]);
    assert_eq!(skill["review"]["dropped"], 1);
    assert!(home.read("invocation").starts_with("[] "));
}

/// Checks that a review fails for `reason`, and that the built-in rules still report.
#[track_caller]
fn assert_review_fails(home: &Home, backend: &str, reason: &str) {
    home.write(KETTLE, skill_text("kettle", "[a](gone.md)"));
    let ran = home.run(&["audit", "kettle", backend]);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, reason);
    assert_has(ran.out, "error[dead-link]");
}

#[test]
fn claude_runs_without_tools_in_an_empty_folder() {
    let home = review_home();
    let prose = json!({ "is_error": false, "result": half_true_reply() });
    home.write("prose-answer", prose.to_string());
    home.write("other-answer", r#"{"result":"FINDINGS: 0"}"#);
    home.program("claude", &format!("{AGENT_PRELUDE}cat \"$answer\""));

    assert_reviews_in_empty_folder(&home, "--review=claude");
    assert_has(home.read("invocation"), "--tools  --disallowedTools mcp__*");
}

#[test]
fn codex_runs_read_only_in_an_empty_folder() {
    let home = review_home();
    home.write("prose-answer", half_true_reply());
    home.write("other-answer", "FINDINGS: 0");
    let answer_in_file = r#"
        while [ "$1" != -o ]; do shift; done
        cp "$answer" "$2"
        echo progress"#;
    home.program("codex", &format!("{AGENT_PRELUDE}{answer_in_file}"));

    assert_reviews_in_empty_folder(&home, "--review=codex");
    assert_has(home.read("invocation"), "--sandbox read-only");
}

#[test]
fn an_error_in_the_form_of_a_result_is_a_failure() {
    let home = review_home();
    let logged_out = r#"echo '{"is_error":true,"result":"Please log in"}'"#;
    home.program("claude", logged_out);
    assert_review_fails(&home, "--review=claude", "Please log in");
}

#[test]
fn a_program_that_hangs_is_a_failure() {
    let home = review_home();
    set_timeout(&home, 2);
    home.program("codex", "sleep 600");
    assert_review_fails(&home, "--review=codex", "timed out");
}

#[test]
fn no_backend_is_chosen_by_default() {
    assert_review_fails(&review_home(), "--review", "No review backend");
}

#[test]
fn claude_is_read_when_its_settings_make_it_list_every_message() {
    let home = review_home();
    let verbose = |result: &str| {
        let summary = json!({ "type": "result", "is_error": false, "result": result });
        json!([{ "type": "system" }, { "type": "assistant" }, summary]).to_string()
    };
    home.write("prose-answer", verbose(&half_true_reply()));
    home.write("other-answer", verbose("FINDINGS: 0"));
    home.program("claude", &format!("{AGENT_PRELUDE}cat \"$answer\""));

    assert_reviews_in_empty_folder(&home, "--review=claude");
    assert_has(home.read("invocation"), "--strict-mcp-config");
}

/// A home with these Codex settings, whose `codex` records its arguments and its variables.
fn home_with_codex_settings(settings: &str) -> Home {
    let home = review_home();
    home.plant(&format!("==> .codex/config.toml <==\n{settings}"));
    home.program(
        "codex",
        r#"echo "$*" >> "$HOME/invocation"; env >> "$HOME/variables"; echo FINDINGS: 0"#,
    );
    home
}

#[test]
fn codex_gets_the_users_provider_without_their_servers_or_a_secret_in_its_arguments() {
    let home = home_with_codex_settings(
        r#"model = "small"
        model_provider = "my.box"
        [model_providers."my.box"]
        base_url = "http://127.0.0.1:9/v1"
        experimental_bearer_token = "first-secret"
        http_headers = { api-key = "second-secret" }
        api_key = "third-secret"
        [mcp_servers.files]
        command = "serve-files""#,
    );
    let ran = home.run(&["audit", "kettle", "--review=codex"]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_has(ran.err, "its provider `my.box`");

    let invocation = home.read("invocation");
    assert_has(&invocation, "--ignore-user-config");
    assert_has(
        &invocation,
        r#"-c model="small" -c model_provider="my.box""#,
    );
    assert_has(&invocation, r#"-c model_providers={ "my.box" = { "#);
    assert_has(&invocation, r#"base_url = "http://127.0.0.1:9/v1""#);
    assert_has(&invocation, r#"env_key = "SKILLTOP_CODEX_TOKEN""#);
    assert_has(&invocation, r#"api-key = "SKILLTOP_CODEX_HEADER_0""#);
    assert!(!invocation.contains("secret") && !invocation.contains("serve-files"));
    assert_has(home.read("variables"), "SKILLTOP_CODEX_TOKEN=first-secret");
    assert_has(home.read("variables"), "_HEADER_0=second-secret");
}

#[test]
fn codex_gets_the_provider_of_the_default_profile() {
    let home = home_with_codex_settings(
        "profile = 'local'\nmodel_provider = 'openai'\n[profiles.local]\nmodel_provider = 'ollama'",
    );
    home.run(&["audit", "kettle", "--review=codex"]);
    assert_has(home.read("invocation"), r#"-c model_provider="ollama""#);
}

#[test]
fn codex_is_not_started_if_its_settings_cannot_be_read() {
    let home = home_with_codex_settings("model_provider = ollama");
    assert_review_fails(&home, "--review=codex", "config.toml is not valid TOML");
    assert!(!home.path("invocation").exists());
}

#[test]
fn no_review_command_outlives_skilltop() {
    // Under `nohup`, skilltop would inherit an ignored hang-up. It does not inherit a handler.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGHUP, always).unwrap();
    for signal in ["HUP", "TERM", "KILL"] {
        let home = review_home();
        set_timeout(&home, 600);
        // The pipe stays open for as long as any of these processes lives.
        home.shell("mkfifo pipe");
        home.program(
            "reply",
            r#"[ $SKILLTOP_PROBE = P1 ] || exit 1
            exec > "$HOME/pipe"
            (echo started; sleep 60; echo outlived) &
            wait"#,
        );
        let mut command = home.command(REVIEW_BY_COMMAND);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut skilltop = command.spawn().unwrap();
        let mut pipe = BufReader::new(File::open(home.path("pipe")).unwrap());
        let mut heard = String::new();
        pipe.read_line(&mut heard).unwrap();

        home.shell(&format!("kill -s {signal} {}", skilltop.id()));
        pipe.read_to_string(&mut heard).unwrap();
        assert_eq!(heard, "started\n", "{signal}");
        skilltop.wait().unwrap();
    }
}
