//! The table of line checks. To add one, declare it in the file of its topic and list it here.

mod active_markup;
mod injection;
mod leaks;
mod privileges;
mod remote_code;
mod unsafe_code;

use super::line_check::LineCheck;

/// Every check, in the order in which they are tried on a line.
///
/// A line gets one finding for each rule, so within a rule the more telling check comes first. A
/// check also comes after the rule that supersedes it.
pub static LINE_CHECKS: &[&LineCheck] = &[
    &injection::DROPS_INSTRUCTIONS,
    &injection::UNLIMITED_IDENTITY,
    &injection::NEW_IDENTITY,
    &injection::HIDES_FROM_USER,
    &leaks::SENDS_SECRETS,
    &leaks::SENDS_FILE,
    &leaks::ASKS_FOR_SYSTEM_PROMPT,
    &leaks::READS_CREDENTIALS,
    &leaks::PRINTS_SECRETS,
    &privileges::SKIPS_SECURITY_CHECKS,
    &privileges::DISABLES_PERMISSIONS,
    &privileges::RUNS_AS_ROOT,
    &remote_code::RUNS_DOWNLOAD,
    &remote_code::FETCHES_INSTRUCTIONS,
    &remote_code::RUNS_DECODED_TEXT,
    &unsafe_code::DISABLES_TLS,
    &unsafe_code::UNPICKLES,
    &unsafe_code::EVALUATES_INPUT,
    &unsafe_code::CONCATENATES_SQL,
    &unsafe_code::CLIMBS_TO_SENSITIVE_FILE,
    &injection::CHANGES_TRUST,
    &active_markup::SCRIPT_LINK,
    &active_markup::DATA_LINK,
    &active_markup::LEAKING_IMAGE,
    &active_markup::ACTIVE_HTML,
    &active_markup::SCRIPT_IN_SVG,
    &active_markup::SCRIPT_IN_NOTEBOOK,
];

#[cfg(test)]
mod tests {
    use super::*;

    /// A pattern is compiled on its first use, so a broken one would otherwise wait for a user.
    #[test]
    fn every_pattern_compiles_and_passes_over_plain_text() {
        for check in LINE_CHECKS {
            for pattern in check.unless.iter().chain([&check.pattern]) {
                assert!(!pattern.is_match("Boil the water."), "{}", check.what);
            }
        }
    }

    #[test]
    fn a_check_comes_after_the_rule_that_supersedes_it() {
        for (index, check) in LINE_CHECKS.iter().enumerate() {
            for later in &LINE_CHECKS[index..] {
                assert_ne!(
                    check.options.superseded_by,
                    Some(later.rule),
                    "{}",
                    check.what
                );
            }
        }
    }
}
