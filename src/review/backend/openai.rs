//! The backend for OpenAI's chat completions, which Ollama, llama.cpp and many others also serve.

use serde_json::{Value, json};

use super::chat_api::{ChatApi, ask_server};
use super::client::{ModelAnswer, ModelClient, ModelRequest};
use super::completion::Completion;
use super::error::{BackendError, ModelChoiceError};
use super::http::JsonPost;
use super::variables::{base_url, variable};
use crate::config::ReviewSettings;
use crate::hosts::mask_credentials;

pub const KEY_VARIABLE: &str = "OPENAI_API_KEY";
const URL_VARIABLE: &str = "OPENAI_BASE_URL";
const OFFICIAL_URL: &str = "https://api.openai.com/v1";
/// A server with one model accepts any name for it, but the field must be there.
const PLACEHOLDER_MODEL: &str = "default";

/// Asks OpenAI's API, or a compatible server.
pub struct OpenaiClient {
    base_url: String,
    key: Option<String>,
}

impl OpenaiClient {
    /// OpenAI's own server needs a key and a model's name. Another server may need neither.
    pub fn new(settings: &ReviewSettings) -> Result<Self, ModelChoiceError> {
        let client = Self {
            base_url: base_url(settings, URL_VARIABLE, OFFICIAL_URL),
            key: variable(KEY_VARIABLE),
        };
        if client.is_official() && client.key.is_none() {
            return Err(ModelChoiceError::OpenaiKeyMissing);
        }
        if client.is_official() && settings.model.is_none() {
            return Err(ModelChoiceError::OpenaiModelMissing);
        }
        Ok(client)
    }

    fn is_official(&self) -> bool {
        self.base_url == OFFICIAL_URL
    }

    /// OpenAI's reasoning models refuse the older name, and some other servers know only that one.
    fn token_limit_field(&self) -> &'static str {
        if self.is_official() {
            "max_completion_tokens"
        } else {
            "max_tokens"
        }
    }
}

impl ModelClient for OpenaiClient {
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

impl ChatApi for OpenaiClient {
    fn post_for(&self, request: &ModelRequest) -> JsonPost {
        let mut headers = Vec::new();
        if let Some(key) = &self.key {
            headers.push(("authorization", format!("Bearer {key}")));
        }
        let token_limit_field = self.token_limit_field();
        JsonPost {
            base_url: self.base_url.clone(),
            url: format!("{}/chat/completions", self.base_url),
            headers,
            body: json!({
                "model": request.model.unwrap_or(PLACEHOLDER_MODEL),
                token_limit_field: request.max_output_tokens,
                "messages": [{ "role": "user", "content": request.prompt }],
            }),
            timeout: request.timeout,
        }
    }

    fn read_completion<'a>(&self, response: &'a Value) -> Completion<'a> {
        let choice = &response["choices"][0];
        // A server that does not count gives zero.
        let count = response["usage"]["prompt_tokens"].as_u64();
        Completion {
            content: &choice["message"]["content"],
            stop_reason: choice["finish_reason"].as_str(),
            prompt_tokens: count.filter(|&count| count > 0),
        }
    }
}
