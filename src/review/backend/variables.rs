//! Reads the environment variables that configure a server.

use std::env;

use crate::config::ReviewSettings;

/// The value of an environment variable without the blanks around it. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    let value = env::var(name).ok()?;
    let value = value.trim();
    (!value.is_empty()).then(|| value.to_owned())
}

/// A server's base URL without a final slash. The settings come first, then the variable.
pub fn base_url(settings: &ReviewSettings, variable_name: &str, default: &str) -> String {
    let chosen = settings.url.clone().or_else(|| variable(variable_name));
    let url = chosen.as_deref().unwrap_or(default);
    url.trim_end_matches('/').to_owned()
}
