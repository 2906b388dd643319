//! Prepares the prompts of a review, says what they will cost, and sends them.

use std::cmp::Reverse;
use std::thread;

use super::cache::ReplyCache;
use super::cancel::CancelFlag;
use super::cost::ReviewCost;
use super::exchange::{Exchange, ExchangeResult, PassProgress};
use super::failure::PassFailure;
use super::merge::merge_probe_findings;
use super::model::ReviewModel;
use super::pass::ReviewPass;
use super::prompt::{ReviewPrompt, ReviewSubject, write_prompt};
use super::record::{PassOutcome, Review};
use super::skill_fingerprint::skill_fingerprint;
use crate::audit::{Audit, Triggers};
use crate::catalog::{Catalog, Entry};
use crate::skill::Skill;

/// A review that is ready to be sent. Making one sends nothing.
#[derive(Debug)]
pub struct ReviewPlan {
    pub model: ReviewModel,
    /// The parts of the skill that the model will not be shown, in words.
    pub left_out: Vec<String>,
    skill: Skill,
    prompts: Vec<ReviewPrompt>,
    cache: ReplyCache,
}

impl ReviewPlan {
    /// Writes the prompts for `skill`, which was loaded from `entry`.
    ///
    /// The skill's siblings are taken from `catalog` and from `neighbours`, which holds the skills
    /// beside one that was named by its path.
    pub fn new(
        model: ReviewModel,
        catalog: &Catalog,
        neighbours: Option<&Catalog>,
        entry: &Entry,
        skill: Skill,
        audit: &Audit,
    ) -> Self {
        let subject = ReviewSubject {
            skill: &skill,
            audit,
            siblings: &siblings_closest_first(entry, catalog, neighbours),
            fingerprint: &skill_fingerprint(&skill),
        };
        let prompts: Vec<_> = ReviewPass::ALL
            .into_iter()
            .map(|pass| write_prompt(pass, &subject, model.max_input_tokens()))
            .collect();
        let left_out = prompts
            .iter()
            .flat_map(|prompt| prompt.left_out.clone())
            .collect();
        let cache = ReplyCache::new(&catalog.environment().cache_folder(), &model);
        Self {
            model,
            left_out,
            skill,
            prompts,
            cache,
        }
    }

    /// Counts the prompts whose replies are not in the cache.
    pub fn estimate_cost(&self) -> ReviewCost {
        let prompts = self.prompts.iter().map(|prompt| prompt.text.as_str());
        ReviewCost::of(prompts, &self.cache)
    }

    /// Runs all passes at once, and waits for them. Each pass's thread calls `on_progress`.
    pub fn send(
        &self,
        cancel: &CancelFlag,
        on_progress: &(dyn Fn(ReviewPass, PassProgress) + Sync),
    ) -> Review {
        let results = thread::scope(|scope| {
            let mut threads = Vec::new();
            for prompt in &self.prompts {
                let exchange = Exchange {
                    prompt,
                    skill: &self.skill,
                    model: &self.model,
                    cache: &self.cache,
                    cancel,
                    on_progress,
                };
                threads.push(scope.spawn(move || exchange.run()));
            }
            let crashed = |_| ExchangeResult::failed(PassFailure::Crashed);
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(crashed))
                .collect()
        });
        self.assemble(results)
    }

    /// Joins the results of the passes, which are in the order of the prompts.
    fn assemble(&self, results: Vec<ExchangeResult>) -> Review {
        let mut review = Review {
            model_name: Some(self.model.name()),
            left_out: self.left_out.clone(),
            skill_fingerprint: skill_fingerprint(&self.skill),
            ..Review::default()
        };
        let mut findings_by_probe = Vec::new();
        for (prompt, result) in self.prompts.iter().zip(results) {
            if result.was_rerun {
                review.reruns += 1;
            }
            review.passes.push(PassOutcome {
                pass: prompt.pass,
                failure: result.reply.as_ref().err().cloned(),
            });
            if let Ok(reply) = result.reply {
                review.dropped += reply.dropped;
                review.judgements.extend(reply.judgements);
                findings_by_probe.push(reply.findings);
            }
        }
        let merged = merge_probe_findings(findings_by_probe);
        review.findings = merged.findings;
        review.cut = merged.cut;
        review
    }
}

/// The other skills of the entry's library. A prompt has room for only so many, so those that
/// could compete with it for a request come first.
fn siblings_closest_first<'a>(
    entry: &Entry,
    catalog: &'a Catalog,
    neighbours: Option<&'a Catalog>,
) -> Vec<&'a Entry> {
    let mut siblings: Vec<&Entry> = catalog.entries.iter().collect();
    if let Some(neighbours) = neighbours {
        siblings.extend(&neighbours.entries);
    }
    siblings.retain(|other| is_sibling(entry, other));

    let own_triggers = Triggers::of(&entry.summary.description);
    siblings.sort_by_cached_key(|sibling| {
        let triggers = Triggers::of(&sibling.summary.description);
        Reverse(own_triggers.overlap(&triggers))
    });
    siblings
}

fn is_sibling(entry: &Entry, other: &Entry) -> bool {
    other.has_skill_file() && other.library_id == entry.library_id && other.name != entry.name
}
