//! The backends that are servers.
//!
//! Every review here names its stand-in's address, because the default is a real service.

use serde_json::{Value, json};

use super::fixtures::{audited_skill, half_true_reply, review_home};
use super::stand_in_server::{ServerAction, StandInServer};
use crate::home::{Home, KETTLE, Ran, assert_has, skill_text};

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

/// A server that gives `body` for each request.
fn server_answering(body_for: impl Fn(&str) -> Value + Send + 'static) -> StandInServer {
    StandInServer::start(move |request, _| ServerAction::Respond {
        head: "200 OK",
        body: body_for(request),
    })
}

fn review_against(backend: &str, server: &StandInServer) -> Value {
    audited_skill(&home_with_keys(), &review_arguments(backend, server))["review"].take()
}

#[test]
fn a_pass_whose_prompt_the_server_cut_is_not_checked_or_cached() {
    let server = server_answering(|request| {
        let read = (request.len() / 4).min(2048);
        let mut body = openai_body("FINDINGS: 0", AnswerEnd::Complete);
        body["usage"] = json!({ "prompt_tokens": read });
        body
    });
    let home = home_with_keys();
    let body = "Boil the water, and then let it cool.\n\n".repeat(300);
    home.write(KETTLE, skill_text("kettle", &body));
    for _ in 0..2 {
        let skill = audited_skill(&home, &review_arguments("--review=openai", &server));
        assert_eq!(skill["review"]["probes"]["P1"], "done");
        assert_eq!(skill["review"]["probes"]["P2"], "not-checked");
        assert_has(&skill["review"]["failures"]["P2"], "it read 2048 tokens");
    }
}

#[test]
fn a_round_count_is_a_cut_only_if_a_longer_prompt_counts_no_more() {
    for (longer_count, outcome) in [(4098, "not-checked"), (4118, "done")] {
        let server = server_answering(move |request| {
            let is_longer = request.contains(r#""max_tokens":16,"#);
            let count = if is_longer { longer_count } else { 4098 };
            let mut body = openai_body("FINDINGS: 0", AnswerEnd::Complete);
            body["usage"] = json!({ "prompt_tokens": count });
            body
        });
        let review = review_against("--review=openai", &server);
        assert_eq!(review["probes"]["P2"], outcome);
        assert_eq!(server.requests().len(), 10);
    }
}

#[test]
fn a_cached_part_of_a_prompt_counts_as_read() {
    let server = server_answering(|request| {
        let cached = if request.contains("P2 standing") {
            0
        } else {
            request.len() / 4
        };
        let mut body = anthropic_body("FINDINGS: 0", AnswerEnd::Complete);
        body["usage"] = json!({ "input_tokens": 9, "cache_read_input_tokens": cached });
        body
    });
    let review = review_against("--review=anthropic", &server);
    assert_eq!(review["probes"]["P1"], "done");
    assert_has(&review["failures"]["P2"], "the server cut the prompt");
}

#[test]
fn a_model_that_thought_until_the_limit_is_given_more_room() {
    let server = server_answering(|request| {
        if request.contains(r#""max_tokens":32000"#) {
            openai_body("FINDINGS: 0", AnswerEnd::Complete)
        } else {
            openai_body("", AnswerEnd::CutOff)
        }
    });
    let review = review_against("--review=openai", &server);
    assert_eq!(review["failures"], json!({}));
    assert_eq!(review["reruns"], 5);
}

#[test]
fn a_refused_higher_limit_is_reported_as_a_reply_that_was_cut_off() {
    let server = StandInServer::start(|request, _| {
        if request.contains(r#""max_tokens":8000"#) {
            let body = openai_body("", AnswerEnd::CutOff);
            return ServerAction::Respond {
                head: "200 OK",
                body,
            };
        }
        ServerAction::Respond {
            head: "400 No",
            body: json!({ "error": "too many" }),
        }
    });
    let review = review_against("--review=openai", &server);
    assert_has(&review["failures"]["P1"], "cut off");
    assert_has(&review["failures"]["P1"], "400: too many");
}

#[test]
fn each_servers_way_of_giving_a_whole_reply_is_read() {
    let blocks = json!([
        { "type": "thinking", "thinking": [{ "type": "text", "text": "FINDINGS: 7" }] },
        { "type": "text", "text": "FINDINGS" },
        { "type": "text", "text": ": 0" },
    ]);
    let after_thinking = format!("<think>\n{}\n</think>\nFINDINGS: 0", half_true_reply());
    for (content, reason) in [
        (json!("FINDINGS: 0"), "eos"),
        (json!("FINDINGS: 0"), "eos_token"),
        (json!("FINDINGS: 0"), "STOP"),
        (blocks, "stop"),
        (json!(after_thinking), "stop"),
    ] {
        let choice = json!({ "message": { "content": content }, "finish_reason": reason });
        let server = server_answering(move |_| json!({ "choices": [choice] }));
        let review = review_against("--review=openai", &server);
        assert_eq!(review["failures"], json!({}), "{content} {reason}");
    }
}

#[test]
fn a_filtered_reply_is_no_answer() {
    let choice =
        json!({ "message": { "content": "FINDINGS: 0" }, "finish_reason": "content_filter" });
    let server = server_answering(move |_| json!({ "choices": [choice] }));
    let review = review_against("--review=openai", &server);
    assert_has(&review["failures"]["P1"], "content_filter");
}

/// Reviews against `server` with a proxy of this scheme, whose part the server also plays.
fn review_through_proxy(scheme: &str, server: &StandInServer) -> Ran {
    let mut home = home_with_keys();
    let proxy = server.url.replace("http", scheme);
    home.variables.push(("ALL_PROXY", proxy));
    // This is loopback too, but not in a spelling that is exempt from proxies.
    let url = server.url.replace("127.0.0.1", "127.1");
    home.run(&["audit", "kettle", "--review=openai", "--review-url", &url])
}

#[test]
fn a_socks_proxy_is_used() {
    let server = server_answering(|_| openai_body("FINDINGS: 0", AnswerEnd::Complete));
    let ran = review_through_proxy("socks5h", &server);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_eq!(server.requests().len(), 5);
    for request in server.requests() {
        assert!(request.starts_with("through SOCKS"));
    }
}

#[test]
fn nothing_is_sent_past_a_proxy_that_is_not_understood() {
    let server = server_answering(|_| openai_body("FINDINGS: 0", AnswerEnd::Complete));
    let ran = review_through_proxy("socks9", &server);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "ALL_PROXY is not the address of");
    assert!(server.requests().is_empty());
}
