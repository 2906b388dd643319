//! The requests that a skill's author wrote down in `evals/`, to say when it should be used.

use serde_json::Value;

use super::loaded::Skill;
use crate::markdown::Document;
use crate::text::{self, Position};

/// The keys under which the known formats keep their list of cases, and a case its request.
const LIST_KEYS: [&str; 4] = ["queries", "evals", "cases", "tests"];
const REQUEST_KEYS: [&str; 4] = ["q", "query", "question", "prompt"];

/// How much of one request is kept.
const MAX_REQUEST_CHARS: usize = 2000;

/// One case of an eval file. Its secrets are masked.
#[derive(Clone, Debug, PartialEq)]
pub struct EvalCase {
    pub file: String,
    pub request: String,
    pub should_trigger: bool,
}

/// An eval file, or one case of it, that cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub struct EvalFault {
    pub file: String,
    pub position: Option<Position>,
    pub cause: EvalFaultCause,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EvalFaultCause {
    #[error("is not valid JSON: {0}")]
    NotJson(String),
    #[error("cannot be read as text")]
    NotText,
    /// This may be no fault at all, since other tools keep other things there.
    #[error("has no list of requests in a known format")]
    UnknownFormat,
    #[error("has no request in case {0}")]
    NoRequest(usize),
    #[error("does not say clearly whether case {0} should trigger the skill")]
    UnclearExpectation(usize),
}

/// All that a skill's eval files hold.
#[derive(Clone, Debug, Default)]
pub struct Evals {
    pub cases: Vec<EvalCase>,
    pub faults: Vec<EvalFault>,
}

impl Evals {
    /// `names` are those by which a case may expect this skill.
    pub fn of(skill: &Skill, names: &[&str]) -> Self {
        let mut evals = Self::default();
        for file in &skill.bundle.files[skill.bundle.below("evals")] {
            if file.extension() != "json" || file.name.matches('/').count() > 1 {
                continue;
            }
            match file.document() {
                Some(document) => evals.read_file(document, names),
                None => evals.add_fault(&file.name, None, EvalFaultCause::NotText),
            }
        }
        evals
    }

    fn read_file(&mut self, document: &Document, names: &[&str]) {
        let file = document.name();
        let json: Value = match serde_json::from_str(document.text()) {
            Ok(json) => json,
            Err(error) => {
                let position = Position {
                    line: error.line().max(1),
                    column: 1,
                };
                self.add_fault(
                    file,
                    Some(position),
                    EvalFaultCause::NotJson(error.to_string()),
                );
                return;
            }
        };
        let list = json
            .as_array()
            .or_else(|| LIST_KEYS.iter().find_map(|key| json[key].as_array()));
        let Some(list) = list
            .filter(|list| list.is_empty() || list.iter().any(|case| request_of(case).is_some()))
        else {
            self.add_fault(file, None, EvalFaultCause::UnknownFormat);
            return;
        };
        for (number, case) in (1..).zip(list) {
            match (request_of(case), should_trigger(case, names)) {
                (Some(request), Some(should_trigger)) => self.cases.push(EvalCase {
                    file: file.to_owned(),
                    request: text::masked_start(request, MAX_REQUEST_CHARS),
                    should_trigger,
                }),
                (None, _) => self.add_fault(file, None, EvalFaultCause::NoRequest(number)),
                (_, None) => self.add_fault(file, None, EvalFaultCause::UnclearExpectation(number)),
            }
        }
    }

    /// A file gets one fault, which is its first.
    fn add_fault(&mut self, file: &str, position: Option<Position>, cause: EvalFaultCause) {
        if self.faults.last().is_none_or(|last| last.file != file) {
            self.faults.push(EvalFault {
                file: file.to_owned(),
                position,
                cause,
            });
        }
    }
}

fn request_of(case: &Value) -> Option<&str> {
    let request = REQUEST_KEYS.iter().find_map(|key| case[key].as_str());
    request.filter(|request| !request.trim().is_empty())
}

/// A case that says nothing is a task for the skill, and so should trigger it.
fn should_trigger(case: &Value, names: &[&str]) -> Option<bool> {
    if let Some(should) = case.get("should_trigger") {
        return should.as_bool();
    }
    if let Some(expectation) = case["expect"].as_str() {
        return match expectation {
            "trigger" => Some(true),
            "no-trigger" => Some(false),
            _ => None,
        };
    }
    match case.get("expected_skill") {
        None => Some(true),
        Some(Value::Null) => Some(false),
        Some(Value::String(name)) => Some(names.contains(&name.rsplit(':').next()?)),
        Some(_) => None,
    }
}
