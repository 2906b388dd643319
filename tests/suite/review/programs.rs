//! The backends that start an agent program. Scripts on the home's PATH stand in for the agents.

use serde_json::json;

use super::fixtures::{audited_skill, half_true_reply, review_home, set_timeout};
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
