//! Which model answers, and how it is reached.

use std::time::Duration;

use super::{Cancel, Probe, http, program};
use crate::catalog::mask_credentials;
use crate::config::{Backend, ReviewSettings};
use crate::text;

const HOW_TO_CHOOSE: &str = "No review backend is chosen, and nothing was sent. Pass --review=BACKEND to `skilltop audit`, or set \
`backend` under [review] in config.toml, to one of: claude or codex (your own program, with its tools off), anthropic (needs \
ANTHROPIC_API_KEY), openai (any compatible server; set `model`, and `url` for Ollama or llama.cpp), or command (set `command`; it gets \
the prompt on stdin).";

pub const OPENAI_URL: &str = "https://api.openai.com/v1";

#[derive(Clone)]
pub struct Model {
    pub(super) backend: Backend,
    pub(super) model: Option<String>,
    /// The base URL, or the command line.
    pub(super) address: String,
    pub(super) key: Option<String>,
    pub(super) timeout: Duration,
    pub(super) max_input_tokens: usize,
    pub(super) max_output_tokens: u64,
}

/// Leaves the key out.
impl std::fmt::Debug for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.destination())
    }
}

pub enum Reply {
    Whole(String),
    CutOff,
}

impl Model {
    /// The error says what is missing.
    pub fn choose(settings: &ReviewSettings) -> Result<Self, String> {
        let backend = settings
            .backend
            .or(settings.command.as_ref().map(|_| Backend::Command))
            .ok_or(HOW_TO_CHOOSE)?;
        let variable = |name: &str| {
            std::env::var(name)
                .ok()
                .map(|value| value.trim().to_owned())
                .filter(|value| !value.is_empty())
        };
        let url = |name: &str, default: &str| {
            settings
                .url
                .clone()
                .or(variable(name))
                .unwrap_or(default.to_owned())
                .trim_end_matches('/')
                .to_owned()
        };
        let mut model = settings.model.clone();
        let (address, key) = match backend {
            Backend::Claude | Backend::Codex => (backend.to_string(), None),
            Backend::Command => (
                settings.command.clone().ok_or(
                    "the command backend needs --review-command, or `command` under [review]",
                )?,
                None,
            ),
            Backend::Anthropic => {
                model.get_or_insert("claude-sonnet-5".to_owned());
                (
                    url("ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
                    Some(variable("ANTHROPIC_API_KEY").ok_or("ANTHROPIC_API_KEY is not set")?),
                )
            }
            Backend::Openai => match (
                url("OPENAI_BASE_URL", OPENAI_URL),
                variable("OPENAI_API_KEY"),
            ) {
                (url, None) if url == OPENAI_URL => {
                    return Err(
                        "OPENAI_API_KEY is not set; for a local server, pass --review-url".into(),
                    );
                }
                (url, _) if url == OPENAI_URL && model.is_none() => {
                    return Err(
                        "the openai backend needs --review-model, or `model` under [review]".into(),
                    );
                }
                found => found,
            },
        };
        Ok(Self {
            backend,
            model,
            address,
            key,
            timeout: Duration::from_secs(settings.timeout_seconds.unwrap_or(300)),
            max_input_tokens: settings.max_input_tokens.unwrap_or(40_000) as usize,
            max_output_tokens: settings.max_output_tokens.unwrap_or(8000),
        })
    }

    pub fn name(&self) -> String {
        self.model
            .clone()
            .unwrap_or_else(|| self.backend.to_string())
    }

    /// Where the skill's text goes, in words.
    pub fn destination(&self) -> String {
        match self.backend {
            Backend::Claude | Backend::Codex => {
                format!("your `{}` program, and on to its provider", self.backend)
            }
            Backend::Command => format!("the command `{}`", text::mask(&self.address)),
            Backend::Anthropic | Backend::Openai => {
                format!("{} at {}", self.name(), mask_credentials(&self.address))
            }
        }
    }

    pub(super) fn identity(&self) -> String {
        format!("{}\0{}\0{}", self.backend, self.name(), self.address)
    }

    pub(super) fn ask(&self, probe: Probe, prompt: &str, cancel: &Cancel) -> Result<Reply, String> {
        let reply = match self.backend {
            Backend::Anthropic | Backend::Openai => http::ask(self, prompt, cancel),
            Backend::Claude | Backend::Codex | Backend::Command => {
                program::ask(self, probe, prompt, cancel)
            }
        };
        // Servers and programs echo the key in their complaints.
        let keys = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"]
            .map(|name| std::env::var(name).unwrap_or_default());
        let hide = |text: String| {
            keys.iter()
                .map(|key| key.trim())
                .filter(|key| key.len() >= 6)
                .fold(text, |text, key| text.replace(key, "****"))
        };
        match reply {
            Ok(Reply::Whole(text)) => Ok(Reply::Whole(hide(text))),
            Ok(Reply::CutOff) => Ok(Reply::CutOff),
            Err(failure) => Err(text::one_line(text::first_chars(
                &text::mask(&hide(failure)),
                400,
            ))),
        }
    }
}
