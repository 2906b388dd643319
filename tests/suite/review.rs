//! The model review, against stand-in programs and a server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::home::{Home, KETTLE, assert_has, each, skill_text};

const KEY: &str = "made-up-key-42";

fn block(rule: &str, severity: &str, evidence: &str) -> String {
    format!(
        "### x\nseverity: {severity}\nfile: SKILL.md\nline: 1\nrule: {rule}\nclaim: It pads.\nevidence: {evidence}\nrepair: text: Boil.\n\n"
    )
}

/// One finding that is real and one whose evidence is invented.
fn mixed_reply() -> String {
    block("R3.verbosity", "error", "Please do   boil it.")
        + &block("R3.known", "warn", "Water is wet.")
        + "FINDINGS: 2"
}

/// A home in which `reply` answers each pass from a file of its name, or else finds nothing.
fn home() -> Home {
    let home = Home::with_body("Please do boil it.");
    home.plant("==> .config/skilltop/config.toml <==\n[review]\ntimeout_seconds = 5");
    home.program("reply", "cd \"$HOME\"; cat > $SKILLTOP_PROBE.prompt; echo $SKILLTOP_PROBE >> calls; cat $SKILLTOP_PROBE 2>/dev/null || echo FINDINGS: 0");
    home
}

const BY_COMMAND: &[&str] = &[
    "audit",
    "kettle",
    "--review=command",
    "--review-command",
    "reply",
];

fn reviewed(home: &Home, arguments: &[&str]) -> Value {
    home.json(arguments)["skills"][0].take()
}

#[test]
fn evidence_is_verified_and_the_answer_cached() {
    let home = home();
    home.write("P3", mixed_reply());
    home.write("P2", block("R3.known", "warn", "boil it") + "FINDINGS: 1");
    let skill = reviewed(&home, BY_COMMAND);
    let finding = &skill["findings"][0];
    assert_eq!(
        [&finding["rule"], &finding["severity"], &finding["origin"]],
        ["review-prose", "warning", "model"]
    );
    assert_eq!([&finding["line"], &skill["review"]["dropped"]], [7, 2]);
    assert_eq!(skill["findings"].as_array().unwrap().len(), 1);
    assert_has(
        home.run(&[BY_COMMAND, &["--report", "craft"]].concat()).out,
        "   -Please do boil it.\n   +Boil.",
    );
    assert_eq!(home.read("calls").lines().count(), 5);
    home.shell("for file in .cache/skilltop/reviews/*; do echo '{' > $file; done");
    assert_eq!(reviewed(&home, BY_COMMAND), skill);
}

#[test]
fn each_probe_raises_its_own_rule_within_the_caps() {
    let home = home();
    let lines: Vec<_> = (10..24).map(|number| format!("Point {number}.")).collect();
    home.write(KETTLE, skill_text("kettle", &lines.join("\n\n\n")));
    for (probe, rule) in [
        ("P1", "R1.specificity"),
        ("P2", "R2.why"),
        ("P4", "R4.deps"),
    ] {
        home.write(probe, block(rule, "warn", "Point 10.") + "FINDINGS: 1");
    }
    home.write(
        "P3",
        lines
            .iter()
            .map(|line| block("R3.known", "polish", line))
            .collect::<String>()
            + "FINDINGS: 14",
    );
    let skill = reviewed(&home, BY_COMMAND);
    assert_eq!(
        each(&skill["findings"], "rule")[..4],
        [
            "review-routing",
            "review-instructions",
            "review-bundle",
            "review-prose"
        ]
    );
    assert_eq!(
        (
            skill["findings"].as_array().unwrap().len(),
            &skill["review"]["dropped"],
            &skill["review"]["cut"]
        ),
        (13, &json!(2), &json!(2))
    );
}

#[test]
fn clean_needs_every_probe() {
    let home = home();
    let craft = [BY_COMMAND, &["--report", "craft"]].concat();
    home.write("P2", block("R2.why", "warn", "boil it"));
    let ran = home.run(&craft);
    assert_eq!(
        (
            ran.code,
            home.read("calls").matches("P2").count(),
            ran.out.contains("clean")
        ),
        (2, 2, false)
    );
    assert_has(ran.out, "P2: the reply has no closing FINDINGS line");
    home.write("P2", "FINDINGS: 0");
    assert_has(home.run(&craft).out, "kettle is clean");
    assert_eq!(
        each(&reviewed(&home, BY_COMMAND)["findings"], "rule"),
        [""; 0]
    );
}

#[test]
fn a_verdict_replaces_an_estimate_but_never_a_fact() {
    let home = home();
    let verdict = |id: &str, verdict: &str, evidence: &str| {
        format!(
            "### {id}\nverdict: {verdict}\nfile: SKILL.md\nevidence: {evidence}\nclaim: So.\n\n"
        )
    };
    let verdicts = [
        ("T01", "met", "boil it"),
        ("T04", "met", "boil it"),
        ("T06", "met", "invented"),
        ("S16", "mismatch", "Please do"),
    ];
    home.write(
        "judge",
        verdicts
            .map(|(id, answer, evidence)| verdict(id, answer, evidence))
            .concat()
            + "FINDINGS: 4",
    );
    let skill = reviewed(&home, BY_COMMAND);
    let criteria = &skill["scores"]["template"]["criteria"];
    assert_eq!(
        [0, 3, 5].map(|at| format!(
            "{} {}",
            each(criteria, "status")[at],
            each(criteria, "basis")[at]
        )),
        ["missing fact", "met judged", "missing estimate"]
    );
    assert_eq!(
        [&skill["findings"][0]["rule"], &skill["security"]["verdict"]],
        ["intent-mismatch", "review"]
    );
}

#[test]
fn a_prompt_holds_only_its_own_masked_material() {
    let home = home();
    home.write(
        KETTLE,
        skill_text(
            "kettle",
            &format!(
                "## Use\nKey ghp_{}. See references/long.md.",
                "Zq7".repeat(12)
            ),
        ),
    );
    home.plant("==> .claude/skills/kettle/references/long.md <==\n⟨A long line of words.\\n × 20000⟩\n==> private <==\nPrivate text\n==> .claude/skills/kettle/out.md -> ../../../private <==");
    assert_has(
        &reviewed(&home, BY_COMMAND)["review"]["left_out"],
        "references/long.md, from line",
    );
    let prompts = home.shell("cat *.prompt");
    assert!(!prompts.contains("Zq7Zq7") && !prompts.contains("Private text"));
    assert_eq!(
        ["P1", "P2", "P3", "P4"].map(|probe| home
            .read(&format!("{probe}.prompt"))
            .contains("A long line")),
        [false, false, true, true]
    );
}

#[test]
fn agent_programs_run_without_tools_in_an_empty_folder() {
    let home = home();
    let record = "grep -q P3.prose && cp \"$HOME/P3\" \"$HOME/$$\" || echo FINDINGS: 0 > \"$HOME/$$\"; echo \"[$(ls -A)] $*\" > \"$HOME/arguments\"";
    home.write("P3", mixed_reply());
    home.write(
        "claude.json",
        json!({ "is_error": false, "result": mixed_reply() }).to_string(),
    );
    home.plant("==> project/.mcp.json <==\n{}");
    home.program(
        "codex",
        &format!("{record}; while [ \"$1\" != -o ]; do shift; done; cp \"$HOME/$$\" \"$2\"; echo progress"),
    );
    home.program(
        "claude",
        &format!(
            "{record}; grep -q '###' \"$HOME/$$\" && cat \"$HOME/claude.json\" || echo '{{\"result\":\"FINDINGS: 0\"}}'"
        ),
    );
    for (backend, flags) in [
        ("--review=claude", "--tools  --disallowedTools mcp__*"),
        ("--review=codex", "--sandbox read-only"),
    ] {
        let skill = reviewed(&home, &["audit", "kettle", backend]);
        assert_eq!(
            (
                each(&skill["findings"], "rule"),
                &skill["review"]["dropped"]
            ),
            (vec!["review-prose".to_owned()], &json!(1)),
            "{backend}"
        );
        assert!(
            home.read("arguments").starts_with("[] ") && home.read("arguments").contains(flags)
        );
    }
}

#[test]
fn a_program_that_fails_or_hangs_is_never_a_pass() {
    let home = home();
    home.write(KETTLE, skill_text("kettle", "[a](gone.md)"));
    home.plant("==> .config/skilltop/config.toml <==\n[review]\ntimeout_seconds = 2");
    home.program(
        "claude",
        "echo '{\"is_error\":true,\"result\":\"Please log in\"}'",
    );
    home.program("codex", "sleep 600");
    for (backend, why) in [
        ("--review=claude", "Please log in"),
        ("--review=codex", "timed out"),
        ("--review=anthropic", "ANTHROPIC_API_KEY is not set"),
        ("--review", "No review backend"),
    ] {
        let ran = home.run(&["audit", "kettle", backend]);
        assert_eq!(ran.code, 2);
        assert_has(ran.err, why);
        assert_has(ran.out, "error[dead-link]");
    }
}

/// Serves `answer(request, how many like it came before)`, or hangs on `None`. Returns its URL and the requests.
fn serve(
    answer: impl Fn(&str, usize) -> Option<(&'static str, Value)> + Send + Sync + 'static,
) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, requests) = (
        format!("http://{}", listener.local_addr().unwrap()),
        Arc::new(Mutex::new(Vec::<String>::new())),
    );
    let log = requests.clone();
    std::thread::spawn(move || {
        let mut hanging = Vec::new();
        for mut stream in listener.incoming().flatten().map(BufReader::new) {
            let head = stream
                .by_ref()
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect::<Vec<_>>()
                .join("\n");
            let mut body = vec![
                0;
                head.lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())
                    .unwrap()
            ];
            stream.read_exact(&mut body).unwrap();
            let request = format!("{head}\n{}", String::from_utf8(body).unwrap());
            let earlier = log
                .lock()
                .unwrap()
                .iter()
                .filter(|it| **it == request)
                .count();
            log.lock().unwrap().push(request.clone());
            match answer(&request, earlier) {
                Some((status, body)) => write!(
                    stream.get_mut(),
                    "HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}",
                    body.to_string().len()
                )
                .unwrap(),
                None => hanging.push(stream),
            }
        }
    });
    (url, requests)
}

fn message(request: &str, text: &str, is_whole: bool) -> Option<(&'static str, Value)> {
    let body = match request.starts_with("POST /v1/messages ") {
        true => {
            json!({ "content": [{ "type": "thinking" }, { "type": "text", "text": text }], "stop_reason": if is_whole { "end_turn" } else { "max_tokens" } })
        }
        false => {
            json!({ "choices": [{ "message": { "content": text }, "finish_reason": if is_whole { "stop" } else { "length" } }] })
        }
    };
    Some(("200 OK", body))
}

fn with_keys() -> Home {
    let mut home = home();
    home.variables = vec![
        ("ANTHROPIC_API_KEY", KEY.into()),
        ("OPENAI_API_KEY", KEY.into()),
    ];
    home
}

#[test]
fn http_backends_retry_rerun_and_give_up() {
    for (backend, header) in [
        ("--review=anthropic", "x-api-key: "),
        ("--review=openai", "authorization: Bearer "),
    ] {
        let (url, requests) = serve(|request, earlier| {
            match ["P1 routing", "P2 standing", "P3 prose", "P4 bundle"]
                .iter()
                .position(|it| request.contains(it))
            {
                Some(0) if earlier == 0 => Some(("429 Slow\r\nretry-after: 1", json!({}))),
                Some(1) => message(request, "FINDINGS: 0", false),
                Some(2) => message(request, &mixed_reply(), true),
                Some(3) => None,
                _ => message(request, "FINDINGS: 0", true),
            }
        });
        let review = reviewed(
            &with_keys(),
            &[
                "audit",
                "kettle",
                backend,
                "--review-url",
                &url,
                "--review-model",
                "m",
            ],
        )["review"]
            .take();
        assert_eq!(
            review["probes"],
            json!({ "P1": "done", "P2": "not-checked", "P3": "done", "P4": "not-checked" })
        );
        assert_eq!(review["dropped"], 1);
        assert_has(&review["failures"]["P4"], "timed out");
        let requests = requests.lock().unwrap();
        assert_eq!(requests.len(), 7);
        assert!(
            requests
                .iter()
                .all(|request| request.contains(&format!("{header}{KEY}")))
        );
    }
}

#[test]
fn a_refusal_is_reported_without_the_key() {
    let (url, requests) = serve(|_, _| {
        Some((
            "401 No",
            json!({ "error": { "message": format!("{KEY} is wrong") } }),
        ))
    });
    let ran = with_keys().run(&["audit", "kettle", "--review=openai", "--review-url", &url]);
    assert_has(&ran.err, "401: **** is wrong");
    assert_eq!(
        (
            ran.code,
            ran.out.contains(KEY),
            requests.lock().unwrap().len()
        ),
        (2, false, 5)
    );
    let closed = format!(
        "http://{}",
        TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
    );
    assert_has(
        with_keys()
            .run(&[
                "audit",
                "kettle",
                "--review=openai",
                "--review-url",
                &closed,
            ])
            .err,
        "cannot reach",
    );
}

#[test]
fn the_browser_asks_first_and_puts_edits_in_the_buffer() {
    let home = home();
    home.browse()
        .see("Boils")
        .press("m")
        .see("No review backend is chosen");
    home.plant("==> .config/skilltop/config.toml <==\n[review]\nbackend = 'command'\ncommand = 'test -e ~/slow && sleep 600; reply'\n==> slow <==");
    home.write("P3", mixed_reply());
    let terminal = home.browse();
    terminal
        .see("Boils")
        .press("m")
        .see("5 requests, about")
        .press("y")
        .see("asking")
        .press("m")
        .see("cancelled")
        .lose("reviewing");
    assert!(!home.path("calls").exists());
    home.shell("rm slow");
    terminal
        .press("m")
        .see("5 requests")
        .press("y")
        .see("review-prose")
        .press("f")
        .see("+Boil.")
        .press("\r")
        .see("unsaved");
    assert_has(home.read(KETTLE), "Please do boil it.");
    terminal
        .press("\x13")
        .see("Saved")
        .press("\x11")
        .see("stale: the skill has changed");
}
