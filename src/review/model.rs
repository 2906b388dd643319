//! The model that a review asks: its backend, its name and its limits, as the settings give them.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::backend::{
    API_KEY_VARIABLES, BackendError, ModelAnswer, ModelChoiceError, ModelClient, ModelRequest,
    client_for, variable,
};
use super::cancel::CancelFlag;
use super::failure::PassFailure;
use crate::config::{Backend, ReviewSettings};
use crate::text;

const DEFAULT_TIMEOUT_SECONDS: u64 = 300;
const DEFAULT_MAX_INPUT_TOKENS: u64 = 40_000;
const DEFAULT_MAX_OUTPUT_TOKENS: u64 = 8000;

/// How many times the usual room a reply gets after one that was cut off.
const RAISED_LIMIT_FACTOR: u64 = 4;

/// How much of a backend's complaint is kept.
const MAX_COMPLAINT_CHARS: usize = 400;
/// A shorter key is a placeholder for a local server, and hiding it would garble ordinary words.
const MIN_HIDDEN_KEY_LENGTH: usize = 6;

/// How many tokens a model may spend on a reply, its thinking included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OutputLimit {
    Configured,
    /// For a second try after the configured limit proved too small.
    Raised,
}

/// A model that can be asked. Making one sends nothing and starts nothing.
#[derive(Clone)]
pub struct ReviewModel {
    backend: Backend,
    client: Arc<dyn ModelClient>,
    /// The model to ask the backend for, or `None` to leave the choice to it.
    requested_name: Option<String>,
    timeout: Duration,
    max_input_tokens: usize,
    max_output_tokens: u64,
}

/// Shows only the destination, so that no key is ever printed.
impl fmt::Debug for ReviewModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.destination())
    }
}

impl ReviewModel {
    /// The model that the settings and the environment describe. No backend is chosen by default.
    pub fn from_settings(settings: &ReviewSettings) -> Result<Self, ModelChoiceError> {
        let backend = match (settings.backend, &settings.command) {
            (Some(backend), _) => backend,
            (None, Some(_)) => Backend::Command,
            (None, None) => return Err(ModelChoiceError::BackendNotChosen),
        };
        let client = client_for(backend, settings)?;
        let requested_name = settings.model.as_deref().or(client.default_model());
        let timeout_seconds = settings.timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS);
        let max_input_tokens = settings
            .max_input_tokens
            .unwrap_or(DEFAULT_MAX_INPUT_TOKENS);
        let max_output_tokens = settings
            .max_output_tokens
            .unwrap_or(DEFAULT_MAX_OUTPUT_TOKENS);
        Ok(Self {
            backend,
            client,
            requested_name: requested_name.map(str::to_owned),
            timeout: Duration::from_secs(timeout_seconds),
            max_input_tokens: max_input_tokens as usize,
            max_output_tokens,
        })
    }

    /// The model's name, or the backend's if the backend chooses the model.
    pub fn name(&self) -> String {
        match &self.requested_name {
            Some(name) => name.clone(),
            None => self.backend.to_string(),
        }
    }

    /// Where the skill's text will go, in words and without secrets.
    pub fn destination(&self) -> String {
        self.client.destination(&self.name())
    }

    pub(super) fn max_input_tokens(&self) -> usize {
        self.max_input_tokens
    }

    /// Tells this model from every other in the cache. Changing its form loses all cached replies.
    pub(super) fn identity(&self) -> String {
        let address = self.client.address();
        format!("{}\0{}\0{address}", self.backend, self.name())
    }

    /// Sends one prompt, and waits for the answer. No API key is left in the answer or the failure.
    pub(super) fn ask(
        &self,
        label: &str,
        prompt: &str,
        limit: OutputLimit,
        cancel: &CancelFlag,
    ) -> Result<ModelAnswer, PassFailure> {
        let max_output_tokens = match limit {
            OutputLimit::Configured => self.max_output_tokens,
            OutputLimit::Raised => self.max_output_tokens.saturating_mul(RAISED_LIMIT_FACTOR),
        };
        let request = ModelRequest {
            label,
            prompt,
            model: self.requested_name.as_deref(),
            max_output_tokens,
            timeout: self.timeout,
            cancel,
        };
        match self.client.ask(&request) {
            Ok(ModelAnswer::Complete(text)) => {
                let reply = without_thinking(&text).to_owned();
                Ok(ModelAnswer::Complete(hide_api_keys(reply)))
            }
            Ok(ModelAnswer::CutOff) => Ok(ModelAnswer::CutOff),
            Err(_) if cancel.is_cancelled() => Err(PassFailure::Cancelled),
            Err(error) => Err(PassFailure::Backend(safe_complaint(&error))),
        }
    }
}

/// Some servers leave a model's thinking at the start of its reply, with drafts of findings in it.
fn without_thinking(reply: &str) -> &str {
    if reply.trim_start().starts_with("<think>")
        && let Some((_thinking, answer)) = reply.split_once("</think>")
    {
        return answer;
    }
    reply
}

/// The error as one short line without secrets. Servers and programs echo keys when they complain.
fn safe_complaint(error: &BackendError) -> String {
    let without_keys = hide_api_keys(error.to_string());
    let masked = text::mask(&without_keys);
    text::one_line(text::first_chars(&masked, MAX_COMPLAINT_CHARS))
}

fn hide_api_keys(mut text: String) -> String {
    for name in API_KEY_VARIABLES {
        if let Some(key) = variable(name)
            && key.len() >= MIN_HIDDEN_KEY_LENGTH
        {
            text = text.replace(&key, "****");
        }
    }
    text
}
