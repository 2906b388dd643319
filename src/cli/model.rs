//! The parts of `--review` that `audit` and `triggers` share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::TERM_SIGNALS;

use super::args::ReviewArguments;
use super::printer;
use crate::config::{Backend, ReviewSettings};
use crate::review::{CancelFlag, ReviewCost, ReviewModel};
use crate::text;

/// The configured settings, with the flags laid over them.
pub fn settings(configured: &ReviewSettings, arguments: &ReviewArguments) -> ReviewSettings {
    let mut settings = configured.clone();
    if let Some(backend) = backend_from_flags(arguments) {
        // A model or URL that was set for another backend means nothing to this one, and that
        // URL must not be sent this backend's key.
        if configured.backend.is_some_and(|other| other != backend) {
            settings.model = None;
            settings.url = None;
        }
        settings.backend = Some(backend);
    }
    settings.model = arguments.review_model.clone().or(settings.model);
    settings.url = arguments.review_url.clone().or(settings.url);
    settings.command = arguments.review_command.clone().or(settings.command);
    settings
}

fn backend_from_flags(arguments: &ReviewArguments) -> Option<Backend> {
    if let Some(Some(backend)) = arguments.review {
        Some(backend)
    } else if arguments.review_command.is_some() {
        Some(Backend::Command)
    } else {
        None
    }
}

/// A flag that Ctrl-C and its like set. A backend runs in a process group of its own, which those
/// signals do not reach, so skilltop must live on to stop it.
pub fn cancel_on_signals() -> CancelFlag {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        // If this fails, the signal ends the process in the usual way.
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag.into()
}

/// Tells the user what is about to be sent, and where. With every reply cached, nothing is.
pub fn announce(purpose: &str, cost: ReviewCost, model: &ReviewModel) {
    if cost.requests > 0 {
        printer::notify(&format!(
            "{purpose}: {}, about {} tokens, to {}",
            text::count(cost.requests, "request"),
            text::short_count(cost.tokens),
            model.destination()
        ));
    }
}
