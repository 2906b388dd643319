//! What release 0.1.0 (commit f4f035b) offered, and what it stored, must work in every later one.
//!
//! The files in `stored/` were recorded from a build of that commit, and are never edited. Its
//! baselines and acknowledgements are tested in `baselines.rs` and `acknowledgements.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::home::{Home, KETTLE, assert_has, each, skill};

const RELEASED_HOME: &str = include_str!("stored/home-0.1.0.txt");

/// A program that finds nothing in a review, and notes in `calls` which pass it was asked for.
const STAND_IN: &str = r#"cat >/dev/null; echo $SKILLTOP_PROBE >> "$HOME/calls"; echo FINDINGS: 0"#;

/// Each line of the file is an exit code, and then the arguments that gave it.
#[test]
fn every_command_and_flag_gives_its_exit_code() {
    let home = Home::new(RELEASED_HOME);
    home.program("reply", STAND_IN);
    for line in include_str!("stored/exit-codes-0.1.0.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let ran = home.run(&words[1..]);
        assert_eq!(ran.code.to_string(), words[0], "{line}: {}", ran.err);
        assert!(ran.code == 2 || !ran.err.contains("Usage:"), "{line}");
    }
    assert_has(home.run(&["audit", "--help"]).out, "--watch");
}

#[test]
fn search_keeps_its_order() {
    let names = Home::new(RELEASED_HOME).names(&["search", "loose tea"]);
    assert_eq!(names, ["strainer", "kettle", "mug", "teapot"]);
}

#[test]
fn every_rule_id_is_still_a_rule() {
    let rules = each(&Home::new("").json(&["rules"])["rules"], "id");
    for id in include_str!("stored/rule-ids-0.1.0.txt").lines() {
        assert!(rules.iter().any(|rule| rule == id), "{id} is gone");
    }
}

/// What a schema allows at one path of a document.
#[derive(Default)]
struct Allowed {
    types: BTreeSet<String>,
    enum_values: BTreeSet<String>,
}

/// Walks `node`, which is a part of `schema` that describes what stands at `path`.
fn collect_allowed(schema: &Value, node: &Value, path: &str, all: &mut BTreeMap<String, Allowed>) {
    let allowed = all.entry(path.to_owned()).or_default();
    let words = |key| one_or_many(&node[key]).iter().map(Value::to_string);
    allowed.types.extend(words("type"));
    allowed
        .enum_values
        .extend(words("enum").chain(words("const")));

    if let Some(reference) = node["$ref"].as_str() {
        let target = schema.pointer(reference.trim_start_matches('#')).unwrap();
        collect_allowed(schema, target, path, all);
    }
    for key in ["anyOf", "oneOf", "allOf"] {
        for alternative in one_or_many(&node[key]) {
            collect_allowed(schema, alternative, path, all);
        }
    }
    if let Some(items) = node.get("items") {
        collect_allowed(schema, items, &format!("{path}[]"), all);
    }
    for (key, value) in node["properties"].as_object().into_iter().flatten() {
        collect_allowed(schema, value, &format!("{path}.{key}"), all);
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(values) => values,
        one => std::slice::from_ref(one),
    }
}

fn read_schema(folder: &str, name: &str) -> BTreeMap<String, Allowed> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{folder}/{name}.json"));
    let schema: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let mut all = BTreeMap::new();
    collect_allowed(&schema, &schema, name, &mut all);
    all
}

/// Another test holds `docs/schema/` to the code.
#[test]
fn every_json_key_keeps_its_type_and_its_enum_values() {
    let mut breaks = Vec::new();
    for name in ["audit", "doctor", "list", "rules", "show"] {
        let current = read_schema("docs/schema", name);
        for (path, then) in read_schema("tests/suite/stored/schemas-0.1.0", name) {
            let Some(now) = current.get(&path) else {
                breaks.push(format!("{path} is gone"));
                continue;
            };
            for added in now.types.difference(&then.types) {
                breaks.push(format!("{path} may now be {added}"));
            }
            for lost in then.enum_values.difference(&now.enum_values) {
                breaks.push(format!("{path} has lost {lost}"));
            }
        }
    }
    assert_eq!(breaks, [""; 0]);
}

/// The file sets every key of the settings, and binds every action by its name.
#[test]
fn a_config_opens_whole() {
    let home = Home::new(RELEASED_HOME);
    home.plant(&skill("shelf/caddy", "Keep it dry."));
    home.plant(&format!(
        "==> .config/skilltop/config.toml <==\n{}",
        include_str!("stored/config-1.toml")
    ));
    home.program("reply", STAND_IN);

    let audit = home.json(&["audit", "kettle", "--review"]);
    assert_eq!(audit["problems"], json!([]));
    let findings = audit["skills"][0]["findings"].as_array().unwrap();
    let dead_link = findings.iter().find(|it| it["rule"] == "dead-link");
    assert_eq!(dead_link.unwrap()["severity"], "note");
    assert_eq!(home.read("calls").lines().count(), 5);

    let terminal = home.open(&[], 130, 36);
    terminal.see("polling").see("caddy");
    terminal.press("D").see("Listing budgets");
}

/// How the release names a draft or a cached reply.
fn released_file_name(parts: &[&str]) -> String {
    let hash = Sha256::digest(parts.join("\0") + "\0");
    format!("{}.json", hex::encode(&hash[..16]))
}

#[test]
fn a_draft_opens_whole() {
    let home = Home::with_body("Please do boil it.");
    let path = home.path(KETTLE).display().to_string();
    let name = released_file_name(&[&path]);
    home.plant(&format!(
        "==> .local/state/skilltop/drafts/{name} <==\n{}",
        include_str!("stored/draft-1.json")
    ));

    let terminal = home.browse();
    terminal.press("e").see("+Please do boil it. Grüße.");
    terminal
        .press("r")
        .see("● unsaved")
        .press("\x13")
        .see("Saved");
    assert!(home.read(KETTLE).ends_with("\nPlease do boil it. Grüße.\n"));
}

/// A prompt holds the skill's path, so the stored reply is filed under this home's prompt.
#[test]
fn a_cached_reply_is_used() {
    let review = [
        "audit",
        "kettle",
        "--review=command",
        "--review-command=reply",
    ];
    let home = Home::with_body("Please do boil it.");
    home.program(
        "reply",
        r#"cat > "$HOME/$SKILLTOP_PROBE"; echo FINDINGS: 0"#,
    );
    assert_eq!(home.json(&review)["skills"][0]["findings"], json!([]));

    let name = released_file_name(&["command", "command", "reply", &home.read("P3")]);
    home.shell("rm -r .cache P3");
    home.plant(&format!(
        "==> .cache/skilltop/reviews/{name} <==\n{}",
        include_str!("stored/review-1.json")
    ));
    assert_has(&home.json(&review)["skills"][0]["findings"], "It pads.");
    assert!(!home.path("P3").exists(), "the model was asked again");
}
