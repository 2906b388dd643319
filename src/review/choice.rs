//! Lets a model pick the skill for each of some requests, from the listing that a host would send.

use super::backend::ModelAnswer;
use super::cache::ReplyCache;
use super::cancel::CancelFlag;
use super::cost::ReviewCost;
use super::failure::PassFailure;
use super::model::{OutputLimit, ReviewModel};
use crate::config::Environment;
use crate::search::triggers::HostListing;
use crate::text;

/// What `SKILLTOP_PROBE` is set to.
const LABEL: &str = "triggers";

/// Every prompt repeats the listing, so requests are sent in batches of this many.
const REQUESTS_PER_PROMPT: usize = 40;

/// The prompts for some requests. Making them sends nothing.
pub struct ChoicePlan {
    pub model: ReviewModel,
    /// The names of the listed skills, which are all that the model may pick.
    names: Vec<String>,
    prompts: Vec<ChoicePrompt>,
    cache: ReplyCache,
}

/// The listing and one batch of requests.
struct ChoicePrompt {
    text: String,
    request_count: usize,
}

impl ChoicePlan {
    pub fn new(
        model: ReviewModel,
        environment: &Environment,
        listing: &HostListing,
        requests: &[&str],
    ) -> Self {
        let mut skills = String::new();
        for listed in listing.skills() {
            skills += &format!(
                "- {}: {}\n",
                as_data(&listed.name),
                as_data(&listed.description)
            );
        }
        let mut prompts = Vec::new();
        for batch in requests.chunks(REQUESTS_PER_PROMPT) {
            let mut prompt = format!(
                "{}\n<skills>\n{skills}</skills>\n\n<requests>\n",
                include_str!("../../assets/prompts/triggers.md")
            );
            for (number, request) in (1..).zip(batch) {
                prompt += &format!("{number}. {}\n", as_data(request));
            }
            prompts.push(ChoicePrompt {
                text: prompt + "</requests>\n",
                request_count: batch.len(),
            });
        }
        Self {
            cache: ReplyCache::new(&environment.cache_folder(), &model),
            names: listing
                .skills()
                .iter()
                .map(|listed| listed.name.clone())
                .collect(),
            model,
            prompts,
        }
    }

    /// Counts the prompts whose replies are not in the cache.
    pub fn estimate_cost(&self) -> ReviewCost {
        let prompts = self.prompts.iter().map(|prompt| prompt.text.as_str());
        ReviewCost::of(prompts, &self.cache)
    }

    /// The name that the model picked for each request, in order, or `None` where it picked none.
    pub fn send(&self, cancel: &CancelFlag) -> Result<Vec<Option<String>>, PassFailure> {
        let mut choices = Vec::new();
        for prompt in &self.prompts {
            let tokens = text::estimate_tokens(prompt.text.chars().count());
            if tokens > self.model.max_input_tokens() {
                return Err(PassFailure::ListingTooLong(tokens));
            }
            if let Some(reply) = self.cache.read(&prompt.text)
                && let Ok(cached) = self.read_reply(&reply, prompt.request_count)
            {
                choices.extend(cached);
            } else {
                choices.extend(self.ask_at_most_twice(prompt, cancel)?);
            }
        }
        Ok(choices)
    }

    fn ask_at_most_twice(
        &self,
        prompt: &ChoicePrompt,
        cancel: &CancelFlag,
    ) -> Result<Vec<Option<String>>, PassFailure> {
        let ask = |limit| {
            let answer = self.model.ask(LABEL, &prompt.text, limit, cancel)?;
            let ModelAnswer::Complete(reply) = answer else {
                return Err(PassFailure::CutOff);
            };
            let choices = self.read_reply(&reply, prompt.request_count)?;
            self.cache.write(&prompt.text, &reply);
            Ok(choices)
        };
        match ask(OutputLimit::Configured) {
            Err(PassFailure::CutOff) => ask(OutputLimit::Raised),
            Err(PassFailure::NoChoice(_)) => ask(OutputLimit::Configured),
            outcome => outcome,
        }
    }

    /// Each request needs a line such as `3: pdf-forms`, with a name from the listing or `none`.
    fn read_reply(&self, reply: &str, count: usize) -> Result<Vec<Option<String>>, PassFailure> {
        let is_decoration = |c: char| c.is_whitespace() || "*`\"'-.".contains(c);
        // `None` is a request without an answer, and `Some(None)` is the answer `none`.
        let mut choices = vec![None; count];
        for line in reply.lines() {
            let Some((number, name)) = line.split_once([':', '.', ')']) else {
                continue;
            };
            let name = name.trim_matches(is_decoration);
            let number: usize = number.trim_matches(is_decoration).parse().unwrap_or(0);
            let Some(choice) = number
                .checked_sub(1)
                .and_then(|index| choices.get_mut(index))
            else {
                continue;
            };
            if self.names.iter().any(|listed| listed == name) {
                *choice = Some(Some(name.to_owned()));
            } else if name.eq_ignore_ascii_case("none") {
                *choice = Some(None);
            }
        }
        let numbered = (1..).zip(choices);
        numbered
            .map(|(number, choice)| choice.ok_or(PassFailure::NoChoice(number)))
            .collect()
    }
}

/// One line without secrets, which cannot close the tag that it stands in.
fn as_data(text: &str) -> String {
    text::one_line(&text::mask(text)).replace("</", "<\\/")
}
