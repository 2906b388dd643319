//! Replays what Claude Code did with each manifest in `conformance/manifests.json`.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use crate::home::{Home, each};

#[derive(Deserialize)]
struct Record {
    /// The sound marketplace and plugin that every case changes one file of.
    files: BTreeMap<String, String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    file: String,
    text: String,
    /// Whether `claude plugin validate` passed it.
    is_valid: bool,
    outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    Refused,
    LoadsWithErrors,
    Loads,
    /// The plugin's source is elsewhere, so only the validator could be asked.
    NeedsNetwork,
}

fn severities(record: &Record, case: &Case) -> Vec<String> {
    let home = Home::new("");
    for (file, text) in record.files.iter().chain([(&case.file, &case.text)]) {
        fs::create_dir_all(home.path(file).parent().unwrap()).unwrap();
        home.write(file, text);
    }
    let rules = ["--rule", "manifest-invalid", "--rule", "manifest-flaw"];
    let audit = home.json(&[&["audit", "../shop"][..], &rules].concat());
    each(&audit["findings"], "severity")
}

#[test]
fn a_manifest_is_an_error_exactly_where_the_host_refuses_it() {
    let record: Record =
        serde_json::from_str(include_str!("../../../conformance/manifests.json")).unwrap();
    assert!(record.cases.len() > 100);
    let mut wrong = Vec::new();
    for case in &record.cases {
        let found = severities(&record, case);
        let has_error = found.iter().any(|severity| severity == "error");
        let is_right = match case.outcome {
            Outcome::Refused => has_error,
            Outcome::LoadsWithErrors => !has_error && !found.is_empty(),
            Outcome::Loads if case.is_valid => !has_error,
            Outcome::Loads => !has_error && !found.is_empty(),
            Outcome::NeedsNetwork => found.is_empty() == case.is_valid,
        };
        if !is_right {
            wrong.push(format!("{:?}, but {found:?}: {}", case.outcome, case.text));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
