//! The backend for Anthropic's Messages API.

use serde_json::{Value, json};

use super::chat_api::{ChatApi, ask_server};
use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::completion::Completion;
use super::error::{BackendError, ModelChoiceError};
use super::http::JsonPost;
use super::variables::{base_url, variable};
use crate::config::ReviewSettings;
use crate::hosts::mask_credentials;

pub const KEY_VARIABLE: &str = "ANTHROPIC_API_KEY";
const URL_VARIABLE: &str = "ANTHROPIC_BASE_URL";
const DEFAULT_URL: &str = "https://api.anthropic.com";
const DEFAULT_MODEL: &str = "claude-sonnet-5";
const API_VERSION: &str = "2023-06-01";

/// Asks Anthropic's API, or a gateway that speaks it.
pub struct AnthropicClient {
    base_url: String,
    key: String,
}

impl AnthropicClient {
    pub fn new(settings: &ReviewSettings) -> Result<Self, ModelChoiceError> {
        Ok(Self {
            base_url: base_url(settings, URL_VARIABLE, DEFAULT_URL),
            key: variable(KEY_VARIABLE).ok_or(ModelChoiceError::AnthropicKeyMissing)?,
        })
    }
}

impl ModelClient for AnthropicClient {
    fn default_model(&self) -> Option<&'static str> {
        Some(DEFAULT_MODEL)
    }

    fn address(&self) -> &str {
        &self.base_url
    }

    fn destination(&self, model_name: &str) -> String {
        format!("{model_name} at {}", mask_credentials(&self.base_url))
    }

    fn ask(&self, request: &ModelRequest) -> Result<ModelAnswer, BackendError> {
        ask_server(self, request)
    }
}

impl ChatApi for AnthropicClient {
    fn post_for(&self, request: &ModelRequest) -> JsonPost {
        // Users give the base URL both with and without the version.
        let unversioned = self.base_url.trim_end_matches("/v1");
        JsonPost {
            base_url: self.base_url.clone(),
            url: format!("{unversioned}/v1/messages"),
            headers: vec![
                ("x-api-key", self.key.clone()),
                ("anthropic-version", API_VERSION.to_owned()),
            ],
            body: json!({
                "model": request.model,
                "max_tokens": request.max_output_tokens,
                "messages": [{ "role": "user", "content": request.prompt }],
            }),
            timeout: request.timeout,
        }
    }

    fn read_completion<'a>(&self, response: &'a Value) -> Completion<'a> {
        // This API counts the cached parts of a prompt apart from the rest.
        let parts = [
            "input_tokens",
            "cache_read_input_tokens",
            "cache_creation_input_tokens",
        ];
        let counts = parts.map(|part| response["usage"][part].as_u64().unwrap_or(0));
        let count = counts.into_iter().fold(0, u64::saturating_add);
        Completion {
            content: &response["content"],
            stop_reason: response["stop_reason"].as_str(),
            prompt_tokens: (count > 0).then_some(count),
        }
    }
}
