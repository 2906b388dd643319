//! The model review: four probes and a judge, with every quotation checked against the skill.

mod backend;
mod cache;
mod http;
mod merge;
mod probe;
mod program;
mod prompt;
mod reply;
mod verify;

pub use backend::Model;
pub use probe::Probe;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use backend::Reply;
use cache::Cache;
use verify::{Judgement, Verified};

use crate::audit::{Audit, Triggers};
use crate::catalog::{Catalog, Entry};
use crate::finding::Finding;
use crate::skill::Skill;
use crate::text;

/// Set from another thread to stop a review.
pub type Cancel = Arc<AtomicBool>;

/// A review that is ready to be sent. Making one sends nothing.
#[derive(Debug)]
pub struct Plan {
    pub model: Model,
    skill: Skill,
    prompts: Vec<(Probe, String)>,
    /// What the budget kept from the model.
    pub left_out: Vec<String>,
    cache: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Asking,
    AskingAgain,
    Done,
    NotChecked(String),
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub model: String,
    /// Each pass, and why it is not checked if it is not.
    pub outcomes: Vec<(Probe, Option<String>)>,
    findings: Vec<Finding>,
    judgements: Vec<Judgement>,
    /// Findings and verdicts that failed verification.
    pub dropped: usize,
    /// Polish past the cap.
    pub cut: usize,
    pub reruns: usize,
    pub left_out: Vec<String>,
    /// Of the text that was reviewed.
    pub fingerprint: String,
}

/// Changes whenever any text of the skill does.
pub fn fingerprint(skill: &Skill) -> String {
    text::fingerprint(
        skill
            .documents()
            .flat_map(|document| [document.name(), document.text()]),
    )
}

impl Plan {
    pub fn new(
        model: Model,
        catalog: &Catalog,
        neighbours: Option<&Catalog>,
        entry: &Entry,
        skill: Skill,
        audit: &Audit,
    ) -> Self {
        let around = catalog
            .entries
            .iter()
            .chain(neighbours.into_iter().flat_map(|it| &it.entries));
        let mut siblings: Vec<_> = around
            .filter(|it| it.is_skill() && it.library == entry.library && it.name != entry.name)
            .collect();
        // Only so many are shown, so those that could compete for a request come first.
        let own = Triggers::of(&entry.summary.description);
        siblings.sort_by_cached_key(|sibling| {
            std::cmp::Reverse(own.overlap(&Triggers::of(&sibling.summary.description)))
        });
        let (prompts, left_out) =
            prompt::write_all(&skill, audit, &siblings, model.max_input_tokens);
        Self {
            model,
            skill,
            prompts,
            left_out,
            cache: catalog.environment().cache_folder().join("reviews"),
        }
    }

    fn cache(&self, prompt: &str) -> Cache {
        Cache::new(&self.cache, &self.model, prompt)
    }

    /// How many requests would be sent, and an estimate of their tokens. Cached answers cost none.
    pub fn cost(&self) -> (usize, usize) {
        let unsent: Vec<_> = self
            .prompts
            .iter()
            .filter(|(_, prompt)| self.cache(prompt).read().is_none())
            .collect();
        (
            unsent.len(),
            unsent
                .iter()
                .map(|(_, prompt)| text::estimate_tokens(prompt.chars().count()))
                .sum(),
        )
    }

    /// Runs all passes at once.
    pub fn run(&self, cancel: &Cancel, progress: &(dyn Fn(Probe, Progress) + Sync)) -> Review {
        let passes: Vec<_> = std::thread::scope(|scope| {
            let start = |(probe, prompt): &(Probe, String)| {
                let (probe, prompt) = (*probe, prompt.clone());
                (
                    probe,
                    scope.spawn(move || self.pass(probe, &prompt, cancel, progress)),
                )
            };
            let threads: Vec<_> = self.prompts.iter().map(start).collect();
            threads
                .into_iter()
                .map(|(probe, thread)| {
                    (
                        probe,
                        thread.join().unwrap_or_else(|_| Pass::failed("it crashed")),
                    )
                })
                .collect()
        });
        let (model, left_out) = (self.model.name(), self.left_out.clone());
        let mut review = Review {
            model,
            left_out,
            fingerprint: fingerprint(&self.skill),
            ..Review::default()
        };
        let mut findings = Vec::new();
        for (probe, pass) in passes {
            review.outcomes.push((probe, pass.failure));
            review.dropped += pass.verified.dropped;
            review.reruns += usize::from(pass.was_rerun);
            review.judgements.extend(pass.verified.judgements);
            findings.push(pass.verified.findings);
        }
        (review.findings, review.cut) = merge::among_probes(findings);
        review
    }

    fn pass(
        &self,
        probe: Probe,
        prompt: &str,
        cancel: &Cancel,
        progress: &dyn Fn(Probe, Progress),
    ) -> Pass {
        let cache = self.cache(prompt);
        let check = |text: &str| {
            reply::parse(text).map(|blocks| verify::verify(probe, &blocks, &self.skill))
        };
        let mut pass = Pass::default();
        let mut answer = cache.read().and_then(|text| check(&text).ok());
        for attempt in [Progress::Asking, Progress::AskingAgain]
            .into_iter()
            .filter({
                let is_cached = answer.is_some();
                move |_| !is_cached
            })
        {
            pass.was_rerun = attempt == Progress::AskingAgain;
            progress(probe, attempt);
            match self.model.ask(probe, prompt, cancel) {
                Ok(Reply::Whole(text)) => match check(&text) {
                    Ok(verified) => {
                        let is_reliable = verified.invented < 2;
                        if is_reliable {
                            cache.write(&text);
                        }
                        answer = Some(verified);
                        if is_reliable {
                            break;
                        }
                    }
                    Err(fault) => pass.failure = Some(fault),
                },
                Ok(Reply::CutOff) => pass.failure = Some("the reply was cut off".to_owned()),
                Err(failure) => {
                    pass.failure = Some(if cancel.load(Ordering::Relaxed) {
                        "cancelled".to_owned()
                    } else {
                        failure
                    });
                    break;
                }
            }
        }
        if let Some(verified) = answer {
            (pass.verified, pass.failure) = (verified, None);
        }
        progress(
            probe,
            pass.failure
                .clone()
                .map_or(Progress::Done, Progress::NotChecked),
        );
        pass
    }
}

#[derive(Default)]
struct Pass {
    verified: Verified,
    failure: Option<String>,
    was_rerun: bool,
}

impl Pass {
    fn failed(why: &str) -> Self {
        Self {
            failure: Some(why.to_owned()),
            ..Self::default()
        }
    }
}

impl Review {
    /// A review that could not start.
    pub fn not_run(why: &str) -> Self {
        Self {
            outcomes: Probe::ALL.map(|probe| (probe, Some(why.to_owned()))).into(),
            ..Self::default()
        }
    }

    pub fn is_complete(&self) -> bool {
        self.outcomes.iter().all(|(_, failure)| failure.is_none())
    }

    /// Whether all four probes ran and said that they had nothing to report.
    pub fn found_nothing(&self) -> bool {
        self.is_complete() && self.findings.is_empty() && self.dropped == 0
    }

    pub fn has_judged_intent(&self) -> bool {
        self.judgements
            .iter()
            .any(|judgement| judgement.id == "S16")
    }
}
