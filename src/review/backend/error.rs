//! What can go wrong in setting up a backend, and in asking it.

use std::io;
use std::process::ExitStatus;

/// What is missing from the settings or the environment. Each message says how to supply it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelChoiceError {
    #[error(
        "No review backend is chosen, and nothing was sent. Pass --review=BACKEND to \
         `skilltop audit`, or set `backend` under [review] in config.toml, to one of: claude or \
         codex (your own program, with its tools off), anthropic (needs ANTHROPIC_API_KEY), openai \
         (any compatible server; set `model`, and `url` for Ollama or llama.cpp), or command (set \
         `command`; it gets the prompt on stdin)."
    )]
    BackendNotChosen,
    #[error("the command backend needs --review-command, or `command` under [review]")]
    CommandMissing,
    #[error("ANTHROPIC_API_KEY is not set")]
    AnthropicKeyMissing,
    #[error("OPENAI_API_KEY is not set; for a local server, pass --review-url")]
    OpenaiKeyMissing,
    #[error("the openai backend needs --review-model, or `model` under [review]")]
    OpenaiModelMissing,
    /// It holds the cause, in words.
    #[error("Codex's provider is not known, so nothing was sent: {0}")]
    CodexSettingsUnreadable(String),
}

/// Why a backend gave no answer. The message may quote a secret, so mask it before showing it.
#[derive(Debug, thiserror::Error)]
pub enum BackendError {
    #[error("cancelled")]
    Cancelled,
    /// `backend` is the server's address, or the program's name.
    #[error("{backend} timed out after {seconds} s")]
    TimedOut { backend: String, seconds: u64 },

    #[error("{server} is not a usable URL: {source}")]
    UnusableUrl { server: String, source: ureq::Error },
    #[error("cannot reach {server}: {source}")]
    Unreachable { server: String, source: ureq::Error },
    #[error(
        "{variable} is not the address of an HTTP or SOCKS proxy, so nothing was sent; \
         correct it or unset it"
    )]
    UnusableProxy { variable: &'static str },
    #[error("the request was lost")]
    RequestLost,
    #[error("{server} answered {status}: {message}")]
    Refused {
        server: String,
        status: u16,
        message: String,
    },
    #[error("the server's answer is not JSON: {body}")]
    NotJson { body: String },
    #[error("the server's answer holds no message: {body}")]
    NoMessage { body: String },
    #[error("the model stopped without an answer: {reason}")]
    Stopped { reason: String },
    #[error(
        "the server cut the prompt: it read {read} tokens, and not the rest. Give the model a \
         longer context (for Ollama, set OLLAMA_CONTEXT_LENGTH), or lower `max_input_tokens` \
         under [review]"
    )]
    PromptCut { read: u64 },

    #[error("cannot make an empty folder: {0}")]
    NoEmptyFolder(io::Error),
    #[error("{program} cannot be started ({source}); is it installed and on PATH?")]
    NotStarted { program: String, source: io::Error },
    #[error("cannot wait for {program}: {source}")]
    NotAwaited { program: String, source: io::Error },
    #[error("{program} failed ({status}): {complaint}")]
    Exited {
        program: String,
        status: ExitStatus,
        complaint: String,
    },
    #[error("{program} failed: {reason}")]
    ReportedFailure { program: String, reason: String },
}
