//! The backends that are servers.
//!
//! Every review here names its stand-in's address, because the default is a real service.

use serde_json::{Value, json};

use super::fixtures::{audited_skill, half_true_reply, review_home};
use super::stand_in_server::{ServerAction, StandInServer};
use crate::home::{Home, KETTLE, assert_has, skill_text};

const KEY: &str = "made-up-key-42";

/// How a model's answer ended.
#[derive(Clone, Copy)]
enum AnswerEnd {
    Complete,
    CutOff,
}

fn home_with_keys() -> Home {
    let mut home = review_home();
    home.variables = vec![
        ("ANTHROPIC_API_KEY", KEY.into()),
        ("OPENAI_API_KEY", KEY.into()),
    ];
    home
}

fn review_arguments<'a>(backend: &'a str, server: &'a StandInServer) -> [&'a str; 6] {
    let url = server.url.as_str();
    [
        "audit",
        "kettle",
        backend,
        "--review-model=m",
        "--review-url",
        url,
    ]
}

fn anthropic_body(text: &str, end: AnswerEnd) -> Value {
    let stop_reason = match end {
        AnswerEnd::Complete => "end_turn",
        AnswerEnd::CutOff => "max_tokens",
    };
    json!({
        "content": [{ "type": "thinking" }, { "type": "text", "text": text }],
        "stop_reason": stop_reason,
    })
}

fn openai_body(text: &str, end: AnswerEnd) -> Value {
    let finish_reason = match end {
        AnswerEnd::Complete => "stop",
        AnswerEnd::CutOff => "length",
    };
    json!({ "choices": [{ "message": { "content": text }, "finish_reason": finish_reason }] })
}

/// A server that is too busy for P1 at first, always cuts P2 off, answers P3 and never answers P4.
fn troubled_server(body_of: fn(&str, AnswerEnd) -> Value) -> StandInServer {
    StandInServer::start(move |request, repeats| {
        let answer = |text: &str, end| ServerAction::Respond {
            head: "200 OK",
            body: body_of(text, end),
        };
        if request.contains("P1 routing") && repeats == 0 {
            ServerAction::Respond {
                head: "429 Slow\r\nretry-after: 1",
                body: json!({}),
            }
        } else if request.contains("P2 standing") {
            answer("FINDINGS: 0", AnswerEnd::CutOff)
        } else if request.contains("P3 prose") {
            answer(&half_true_reply(), AnswerEnd::Complete)
        } else if request.contains("P4 bundle") {
            ServerAction::Hang
        } else {
            answer("FINDINGS: 0", AnswerEnd::Complete)
        }
    })
}

/// Reviews against a [`troubled_server`].
#[track_caller]
fn assert_retries_reruns_and_gives_up(backend: &str, server: &StandInServer) {
    let skill = audited_skill(&home_with_keys(), &review_arguments(backend, server));
    let review = &skill["review"];
    let probes = json!({ "P1": "done", "P2": "not-checked", "P3": "done", "P4": "not-checked" });
    assert_eq!(review["probes"], probes);
    assert_eq!(review["dropped"], 1);
    assert_has(&review["failures"]["P2"], "cut off");
    assert_has(&review["failures"]["P4"], "timed out");
    // There are five passes, one retry of P1 and one rerun of P2.
    assert_eq!(server.requests().len(), 7);
}

#[test]
fn anthropic_retries_reruns_and_gives_up() {
    let server = troubled_server(anthropic_body);
    assert_retries_reruns_and_gives_up("--review=anthropic", &server);
    for request in server.requests() {
        assert_has(&request, "POST /v1/messages ");
        assert_has(&request, &format!("x-api-key: {KEY}"));
    }
}

#[test]
fn openai_retries_reruns_and_gives_up() {
    let server = troubled_server(openai_body);
    assert_retries_reruns_and_gives_up("--review=openai", &server);
    for request in server.requests() {
        assert_has(&request, "POST /chat/completions ");
        assert_has(&request, &format!("authorization: Bearer {KEY}"));
    }
}

#[test]
fn a_refusal_is_reported_without_the_key_and_not_retried() {
    let server = StandInServer::start(|_, _| ServerAction::Respond {
        head: "401 No",
        body: json!({ "error": { "message": format!("{KEY} is wrong") } }),
    });
    let ran = home_with_keys().run(&review_arguments("--review=openai", &server));
    assert_eq!(ran.code, 2);
    assert_has(&ran.err, "401: **** is wrong");
    assert!(!ran.out.contains(KEY));
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn a_broken_connection_is_tried_three_times() {
    let server = StandInServer::start(|_, _| ServerAction::HangUp);
    let ran = home_with_keys().run(&review_arguments("--review=openai", &server));
    assert_has(ran.err, "cannot reach");
    assert_eq!(server.requests().len(), 5 * 3);
}

#[test]
fn without_a_key_nothing_is_sent_and_the_rules_still_report() {
    let server = StandInServer::start(|_, _| ServerAction::HangUp);
    let home = review_home();
    home.write(KETTLE, skill_text("kettle", "[a](gone.md)"));
    let ran = home.run(&review_arguments("--review=anthropic", &server));
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "ANTHROPIC_API_KEY is not set");
    assert_has(ran.out, "error[dead-link]");
    assert!(server.requests().is_empty());
}
