//! The ways of reaching a model.
//!
//! Each backend is one module that implements [`ModelClient`], and one arm in [`client_for`]. Those
//! that are servers share `http`, and those that are programs share `program`.

mod anthropic;
mod chat_api;
mod claude;
mod client;
mod codex;
mod command;
mod completion;
mod error;
mod http;
mod openai;
mod process_group;
mod program;
mod prompt_size;
mod proxy;
mod retry;
mod variables;

pub use client::{ModelAnswer, ModelClient, ModelRequest};
pub use error::{BackendError, ModelChoiceError};
pub use variables::variable;

use std::sync::Arc;

use crate::config::{Backend, ReviewSettings};

/// The environment variables that hold an API key.
pub const API_KEY_VARIABLES: [&str; 2] = [anthropic::KEY_VARIABLE, openai::KEY_VARIABLE];

/// Sets up the client of `backend`, or says which of its settings is missing.
pub fn client_for(
    backend: Backend,
    settings: &ReviewSettings,
) -> Result<Arc<dyn ModelClient>, ModelChoiceError> {
    Ok(match backend {
        Backend::Claude => Arc::new(claude::ClaudeClient),
        Backend::Codex => Arc::new(codex::CodexClient::new()?),
        Backend::Anthropic => Arc::new(anthropic::AnthropicClient::new(settings)?),
        Backend::Openai => Arc::new(openai::OpenaiClient::new(settings)?),
        Backend::Command => Arc::new(command::CommandClient::new(settings)?),
    })
}
