//! The document of `triggers`.

use std::borrow::Cow;

use serde::Serialize;

use super::finding::JsonFinding;
use crate::inspect::Offered;
use crate::report::triggers::TriggerRun;
use crate::search::triggers::{Contest, SkillTrial};

/// Which skill takes each request.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TriggersDocument<'a> {
    /// The id of the host whose listing was used.
    host: &'static str,
    /// How many skills and commands that host lists.
    listed: usize,
    /// True unless a model picked the winners.
    estimate: bool,
    model: Option<&'a str>,
    /// The outcome for `--request`.
    request: Option<JsonContest<'a>>,
    /// Without `--request`, each target with its own examples.
    skills: Vec<JsonTrial<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Contest"))]
struct JsonContest<'a> {
    request: &'a str,
    /// Null if no listed skill fits.
    winner: Option<&'a str>,
    /// The strongest first. These are always estimates.
    contenders: Vec<JsonContender<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Contender"))]
struct JsonContender<'a> {
    name: &'a str,
    path: Cow<'a, str>,
    /// From 0 to 1, as a share of the best.
    score: f32,
    /// The words of the request that drew it.
    words: &'a [String],
    name_only: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Skill"))]
struct JsonTrial<'a> {
    name: &'a str,
    path: Cow<'a, str>,
    /// Null if the host does not load it.
    offered: Option<Offered>,
    cases: Vec<JsonCase<'a>>,
    /// How many examples were past the limit.
    not_run: usize,
    rivals: &'a [String],
    /// One for each eval file that could not be used in full.
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Case"))]
struct JsonCase<'a> {
    #[serde(flatten)]
    contest: JsonContest<'a>,
    /// The eval file that has it, or null for a phrase from the description.
    file: Option<&'a str>,
    should_trigger: bool,
    passed: bool,
}

impl<'a> TriggersDocument<'a> {
    pub fn new(run: &'a TriggerRun) -> Self {
        Self {
            host: run.listing.host.id.as_str(),
            listed: run.listing.skills().len(),
            estimate: run.model.is_none(),
            model: run.model.as_deref(),
            request: run.contest.as_ref().map(JsonContest::new),
            skills: run.trials.iter().map(JsonTrial::new).collect(),
        }
    }
}

impl<'a> JsonContest<'a> {
    fn new(contest: &'a Contest) -> Self {
        let contenders = contest.contenders.iter().map(|contender| JsonContender {
            name: &contender.name,
            path: contender.path.to_string_lossy(),
            score: contender.share,
            words: &contender.words,
            name_only: contender.is_name_only,
        });
        Self {
            request: &contest.request,
            winner: contest.winner.as_deref(),
            contenders: contenders.collect(),
        }
    }
}

impl<'a> JsonTrial<'a> {
    fn new(trial: &'a SkillTrial) -> Self {
        let cases = trial.cases.iter().map(|case| JsonCase {
            contest: JsonContest::new(&case.contest),
            file: case.file.as_deref(),
            should_trigger: case.should_trigger,
            passed: trial.passes(case),
        });
        Self {
            name: &trial.name,
            path: trial.path.to_string_lossy(),
            offered: trial.offered,
            cases: cases.collect(),
            not_run: trial.not_run,
            rivals: &trial.rivals,
            findings: trial.findings.iter().map(JsonFinding::new).collect(),
        }
    }
}
