//! What Claude Code puts into its listing of skills, and how much room the listing has.

use super::settings::ClaudeSettings;
use crate::config::Environment;
use crate::hosts::listing::ListingLimits;
use crate::hosts::reader::ConfigReader;
use crate::skill::Summary;

/// Sets the budget in characters, in the environment or under `env` in a settings file.
const BUDGET_VARIABLE: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
/// A context window of 200,000 tokens, at four characters to a token.
const CONTEXT_WINDOW_CHARS: f64 = 800_000.0;

pub fn read_overrides(reader: &mut ConfigReader) -> ListingLimits {
    let settings = ClaudeSettings::read(reader);
    let description = settings.get("skillListingMaxDescChars").as_u64();
    ListingLimits {
        budget: budget_from_variable(&settings, reader.environment)
            .or(budget_from_fraction(&settings)),
        description: description.map(|chars| chars as usize),
    }
}

/// Claude Code lists `when_to_use` after the description, and leaves out a skill that only the
/// user may start.
pub fn description_chars(summary: &Summary) -> Option<usize> {
    if summary.user_only {
        return None;
    }
    Some(summary.description.chars().count() + summary.when_to_use_chars)
}

fn budget_from_variable(settings: &ClaudeSettings, environment: &Environment) -> Option<usize> {
    let in_settings = settings
        .strongest_first()
        .find_map(|layer| layer.value["env"][BUDGET_VARIABLE].as_str());
    let value = match in_settings {
        Some(value) => value.to_owned(),
        None => environment.variable(BUDGET_VARIABLE)?.into_string().ok()?,
    };
    value.trim().parse().ok()
}

fn budget_from_fraction(settings: &ClaudeSettings) -> Option<usize> {
    let fraction = settings.get("skillListingBudgetFraction").as_f64()?;
    Some((fraction * CONTEXT_WINDOW_CHARS).round() as usize)
}
