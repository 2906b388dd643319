//! The context window of the model that Claude Code's settings choose.

use super::settings::ClaudeSettings;
use crate::config::Environment;
use crate::hosts::listing::{ContextWindow, ListingRoom};
use crate::text::Pattern;

const SMALL_WINDOW: usize = 200_000;
const LARGE_WINDOW: usize = 1_000_000;
const WINDOW_VARIABLE: &str = "CLAUDE_CODE_MAX_CONTEXT_TOKENS";
const NO_LARGE_WINDOW: &str = "CLAUDE_CODE_DISABLE_1M_CONTEXT";

/// The models up to 4.6, whose window is small unless `[1m]` follows the name.
static OLDER_MODEL: Pattern =
    Pattern::new(r"claude-(?:3|(?:opus|sonnet|haiku)-4(?:-[0-6]\b|-\d{8}|[^-]|\z))");
static KNOWN_MODEL: Pattern = Pattern::new(r"claude-|\A(?:default|opus|sonnet|haiku|fable)");

/// The room that is this `share` of the model's window.
pub fn share_of_window(
    share: f64,
    settings: &ClaudeSettings,
    environment: &Environment,
) -> ListingRoom {
    let model = settings
        .variable("ANTHROPIC_MODEL", environment)
        .or(settings.get("model").as_str().map(str::to_owned));
    let is_older = model
        .as_ref()
        .is_some_and(|name| OLDER_MODEL.is_match(name));
    ListingRoom::ShareOfWindow {
        share,
        // The newer models' tokens are shorter.
        chars_per_token: if is_older { 4 } else { 3 },
        window: window_of(model.as_deref(), settings, environment),
    }
}

fn window_of(
    model: Option<&str>,
    settings: &ClaudeSettings,
    environment: &Environment,
) -> ContextWindow {
    let window = |tokens, source| ContextWindow { tokens, source };
    // The variable counts only for a model that Claude Code does not know.
    if model.is_some_and(|name| !KNOWN_MODEL.is_match(name))
        && let Some(tokens) = settings.variable(WINDOW_VARIABLE, environment)
        && let Ok(tokens) = tokens.trim().parse()
    {
        return window(tokens, format!("from {WINDOW_VARIABLE}"));
    }
    if settings.is_set(NO_LARGE_WINDOW, environment) {
        return window(SMALL_WINDOW, format!("from {NO_LARGE_WINDOW}"));
    }
    let is_small = model.is_some_and(|name| OLDER_MODEL.is_match(name) && !name.ends_with("[1m]"));
    let tokens = if is_small { SMALL_WINDOW } else { LARGE_WINDOW };
    ContextWindow::assumed(tokens, model)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_older_by_its_version_and_not_by_its_date() {
        for name in [
            "claude-3-7-sonnet",
            "claude-opus-4-20250514",
            "claude-sonnet-4-6[1m]",
        ] {
            assert!(OLDER_MODEL.is_match(name), "{name}");
        }
        for name in [
            "claude-opus-4-7",
            "claude-opus-4-10",
            "claude-sonnet-5",
            "haiku",
        ] {
            assert!(!OLDER_MODEL.is_match(name), "{name}");
        }
    }
}
