//! Gets the reply to one prompt: from the cache, or by asking the model at most twice.

use super::backend::ModelAnswer;
use super::cache::ReplyCache;
use super::cancel::CancelFlag;
use super::failure::PassFailure;
use super::model::{OutputLimit, ReviewModel};
use super::pass::ReviewPass;
use super::prompt::ReviewPrompt;
use super::reply::{ReplyFormatError, parse_reply};
use super::verify::{VerifiedReply, verify_reply};
use crate::skill::Skill;

/// How far one pass has got, for showing while a review runs.
#[derive(Clone, Debug, PartialEq)]
pub enum PassProgress {
    Asking,
    /// The first reply was cut off, malformed or unreliable.
    AskingAgain,
    Done,
    /// The pass failed. This holds the message of its [`PassFailure`].
    NotChecked(String),
}

/// All that is needed to run one pass.
pub struct Exchange<'a> {
    pub prompt: &'a ReviewPrompt,
    /// The skill that the reply's quotations are looked up in.
    pub skill: &'a Skill,
    pub model: &'a ReviewModel,
    pub cache: &'a ReplyCache,
    pub cancel: &'a CancelFlag,
    pub on_progress: &'a (dyn Fn(ReviewPass, PassProgress) + Sync),
}

/// What came of running one pass.
pub struct ExchangeResult {
    pub reply: Result<VerifiedReply, PassFailure>,
    /// Whether the model was asked a second time.
    pub was_rerun: bool,
}

impl ExchangeResult {
    pub fn failed(failure: PassFailure) -> Self {
        Self::without_rerun(Err(failure))
    }

    fn without_rerun(reply: Result<VerifiedReply, PassFailure>) -> Self {
        Self {
            reply,
            was_rerun: false,
        }
    }
}

impl Exchange<'_> {
    /// Runs the pass to its end, and reports each step.
    pub fn run(&self) -> ExchangeResult {
        let result = match self.cached_reply() {
            Some(reply) => ExchangeResult::without_rerun(Ok(reply)),
            None => self.ask_at_most_twice(),
        };
        match &result.reply {
            Ok(_) => self.report(PassProgress::Done),
            Err(failure) => self.report(PassProgress::NotChecked(failure.to_string())),
        }
        result
    }

    /// A cached reply is verified again like a new one, so a damaged one counts as missing.
    fn cached_reply(&self) -> Option<VerifiedReply> {
        let text = self.cache.read(&self.prompt.text)?;
        self.verify(&text).ok()
    }

    fn ask_at_most_twice(&self) -> ExchangeResult {
        self.report(PassProgress::Asking);
        let first = self.ask(OutputLimit::Configured);
        if !is_worth_asking_again(&first) {
            return ExchangeResult::without_rerun(first);
        }
        self.report(PassProgress::AskingAgain);
        let limit = match first {
            Err(PassFailure::CutOff) => OutputLimit::Raised,
            _ => OutputLimit::Configured,
        };
        let reply = match (first, self.ask(limit)) {
            // What could be verified of an unreliable reply is better than nothing.
            (Ok(unreliable), Err(_)) => Ok(unreliable),
            // The server may allow no higher limit, and its complaint alone would mislead.
            (Err(PassFailure::CutOff), Err(PassFailure::Backend(complaint))) => {
                Err(PassFailure::RaisedLimitFailed(complaint))
            }
            (_, second) => second,
        };
        ExchangeResult {
            reply,
            was_rerun: true,
        }
    }

    /// Asks the model once, and caches its reply if that is reliable.
    fn ask(&self, limit: OutputLimit) -> Result<VerifiedReply, PassFailure> {
        let label = self.prompt.pass.to_string();
        let answer = self
            .model
            .ask(&label, &self.prompt.text, limit, self.cancel)?;
        let ModelAnswer::Complete(text) = answer else {
            return Err(PassFailure::CutOff);
        };
        let reply = self.verify(&text)?;
        if reply.is_reliable() {
            self.cache.write(&self.prompt.text, &text);
        }
        Ok(reply)
    }

    fn verify(&self, text: &str) -> Result<VerifiedReply, ReplyFormatError> {
        let blocks = parse_reply(text)?;
        Ok(verify_reply(self.prompt.pass, &blocks, self.skill))
    }

    fn report(&self, progress: PassProgress) {
        (self.on_progress)(self.prompt.pass, progress);
    }
}

/// Whether the fault lay in the model's reply. A backend has done its own retries already.
fn is_worth_asking_again(attempt: &Result<VerifiedReply, PassFailure>) -> bool {
    match attempt {
        Ok(reply) => !reply.is_reliable(),
        Err(PassFailure::CutOff | PassFailure::MalformedReply(_)) => true,
        Err(_) => false,
    }
}
