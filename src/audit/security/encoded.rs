//! Finds long runs of base64, which could hold anything.

use std::ops::Range;

use super::threat::Threat;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::text::Pattern;

/// The length from which a run is reported. [`LONG_RUN`] has the same number.
const MIN_RUN_LENGTH: usize = 200;

static LONG_RUN: Pattern = Pattern::new(r"[A-Za-z0-9+/]{200,}");

/// Reports the document's first long run of base64.
pub fn check(document: &Document, collector: &mut FindingCollector) {
    // A notebook stores its pictures this way.
    if document.name().ends_with(".ipynb") {
        return;
    }
    for line in 0..document.source.line_count() {
        let line_range = document.source.line_range(line);
        if line_range.len() < MIN_RUN_LENGTH {
            continue;
        }
        if let Some(run) = find_base64(document.source.line(line)) {
            let length = run.len();
            let message = format!("{length} characters of base64, which no reader can check");
            let range = line_range.start + run.start..line_range.start + run.end;
            let threat = Threat::new(Rule::Obfuscation, Risk::Medium, message);
            threat.report_random_text_at(document, range, collector);
            return;
        }
    }
}

/// The first long run that is not the content of a `data:` address.
fn find_base64(line: &str) -> Option<Range<usize>> {
    LONG_RUN.find_all(line).find(|run| {
        let is_data_address = line[..run.start].ends_with("base64,");
        has_both_cases(&line[run.clone()]) && !is_data_address
    })
}

/// Tells base64 from hexadecimal digits and from one letter repeated.
fn has_both_cases(run: &str) -> bool {
    run.contains(char::is_uppercase) && run.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_found_from_the_shortest_length() {
        let run = "aB".repeat(MIN_RUN_LENGTH / 2);
        assert_eq!(find_base64(&format!("x {run} y")), Some(2..2 + run.len()));
        assert_eq!(find_base64(&run[1..]), None);
    }

    #[test]
    fn hexadecimal_digits_and_data_addresses_are_passed_over() {
        assert_eq!(find_base64(&"a1".repeat(MIN_RUN_LENGTH)), None);
        let picture = format!("data:image/png;base64,{}", "aB".repeat(MIN_RUN_LENGTH));
        assert_eq!(find_base64(&picture), None);
    }
}
