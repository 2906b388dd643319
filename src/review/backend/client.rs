//! What every backend provides.

use std::time::Duration;

use super::error::BackendError;
use crate::review::cancel::CancelFlag;

/// A way of sending a prompt to a model.
pub trait ModelClient: Send + Sync {
    /// The model to ask for if the settings name none.
    fn default_model(&self) -> Option<&'static str> {
        None
    }

    /// The base URL, program or command line. It is part of the cache's key, and may hold a secret.
    fn address(&self) -> &str;

    /// Where a prompt goes, in words and without secrets.
    fn destination(&self, model_name: &str) -> String;

    /// Sends the prompt, and waits until it is answered, timed out or cancelled.
    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError>;
}

/// One prompt, and the limits on answering it.
pub struct ModelRequest<'a> {
    /// What sort of prompt it is, such as `P1`.
    pub label: &'a str,
    pub prompt: &'a str,
    /// The model to ask for, or `None` to leave the choice to the backend.
    pub model: Option<&'a str>,
    pub max_output_tokens: u64,
    pub timeout: Duration,
    pub cancel: &'a CancelFlag,
}

/// What a model wrote, before any of it is parsed.
#[derive(Debug, PartialEq)]
pub enum ModelAnswer {
    Complete(String),
    /// The model ran out of tokens, so what it wrote is of no use.
    CutOff,
}
