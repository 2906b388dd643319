//! The part of a user's Codex settings that chooses the model, its provider and the login.

use serde_json::{Map, Value};

/// The top-level keys that decide where a request goes, and under whose account.
const MODEL_KEYS: [&str; 10] = [
    "model",
    "model_provider",
    "model_reasoning_effort",
    "model_context_window",
    "model_catalog_json",
    "openai_base_url",
    "chatgpt_base_url",
    "cli_auth_credentials_store",
    "forced_login_method",
    "forced_chatgpt_workspace_id",
];

/// The keys of a provider that are passed on as they are. Codex overlooks an unknown key in its
/// file, but refuses one on its command line.
const PROVIDER_KEYS: [&str; 13] = [
    "name",
    "base_url",
    "wire_api",
    "query_params",
    "env_key",
    "env_http_headers",
    "requires_openai_auth",
    "auth",
    "aws",
    "supports_websockets",
    "request_max_retries",
    "stream_max_retries",
    "stream_idle_timeout_ms",
];

const TOKEN_VARIABLE: &str = "SKILLTOP_CODEX_TOKEN";
const HEADER_VARIABLE_PREFIX: &str = "SKILLTOP_CODEX_HEADER_";

/// What makes a `codex` that ignores the user's settings reach the user's model all the same.
#[derive(Default)]
pub struct CodexModelSettings {
    /// The id of the provider, if the user chose one.
    pub provider: Option<String>,
    /// Each is a `key=value` for the flag `-c`.
    pub overrides: Vec<String>,
    /// The secrets that the overrides name. Other users of a machine can read a command line.
    pub variables: Vec<(String, String)>,
}

impl CodexModelSettings {
    /// Takes them from the parsed `config.toml`.
    pub(super) fn of(config: &Value) -> Self {
        let mut settings = Self::default();
        for key in MODEL_KEYS {
            settings.add_override(key, effective_value(config, key));
        }
        let Some(id) = effective_value(config, "model_provider").as_str() else {
            return settings;
        };
        settings.provider = Some(id.to_owned());

        // A built-in provider, such as Ollama, has no table.
        let table = &config["model_providers"][id];
        if table.is_object() {
            let provider = settings.without_secrets(table);
            // The id is a key inside the value, since `-c` would split it at its dots.
            let providers = Map::from_iter([(id.to_owned(), provider)]);
            settings.add_override("model_providers", &Value::Object(providers));
        }
        settings
    }

    /// Adds nothing for an absent value, which TOML cannot write.
    fn add_override(&mut self, key: &str, value: &Value) {
        if let Ok(value) = toml::Value::try_from(value) {
            self.overrides.push(format!("{key}={value}"));
        }
    }

    /// The known keys of a provider's table, with its token and headers moved into variables.
    fn without_secrets(&mut self, table: &Value) -> Value {
        let mut provider = Map::new();
        for key in PROVIDER_KEYS {
            if let Some(value) = table.get(key) {
                provider.insert(key.to_owned(), value.clone());
            }
        }
        if let Some(token) = table["experimental_bearer_token"].as_str() {
            self.variables
                .push((TOKEN_VARIABLE.to_owned(), token.to_owned()));
            provider.entry("env_key").or_insert(TOKEN_VARIABLE.into());
        }
        let from_variables = self.headers_from_variables(table);
        if !from_variables.is_empty() {
            provider.insert("env_http_headers".to_owned(), from_variables.into());
        }
        provider.into()
    }

    /// The variable that holds each of the provider's headers, literal ones included.
    fn headers_from_variables(&mut self, table: &Value) -> Map<String, Value> {
        let named = table["env_http_headers"].as_object();
        let mut headers = named.cloned().unwrap_or_default();
        let Some(literal) = table["http_headers"].as_object() else {
            return headers;
        };
        for (index, (header, value)) in literal.iter().enumerate() {
            let variable = format!("{HEADER_VARIABLE_PREFIX}{index}");
            headers.entry(header).or_insert(variable.as_str().into());
            let value = value.as_str().unwrap_or_default();
            self.variables.push((variable, value.to_owned()));
        }
        headers
    }
}

/// A top-level value. In older versions of Codex, a default profile overrides it.
fn effective_value<'a>(config: &'a Value, key: &str) -> &'a Value {
    let profile = config["profile"].as_str().unwrap_or_default();
    config["profiles"][profile].get(key).unwrap_or(&config[key])
}
