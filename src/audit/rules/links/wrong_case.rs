//! The rule about a path that differs from a file's only in case, be it in a link or in prose.

use std::ops::Range;

use crate::audit::paths::link_target::without_line_number;
use crate::audit::rules::checker::Checker;
use crate::finding::{Fix, Rule};
use crate::markdown::Document;

/// A path that is found only on a file system that ignores case.
pub struct Miscased<'a> {
    pub document: &'a Document,
    /// Where it is written. This may be just the end of `path`, and may have a `#fragment`.
    pub range: Range<usize>,
    /// The path from the skill's folder, in the case in which it is written.
    pub path: &'a str,
    /// The same path as it is on the disk.
    pub spelling: &'a str,
}

/// `wrong-case`: the skill works on macOS and Windows, and breaks on Linux.
pub fn wrong_case(checker: &mut Checker, miscased: &Miscased) {
    let Miscased { path, spelling, .. } = miscased;
    let reported = checker.findings.report_at(
        Rule::WrongCase,
        &miscased.document.source,
        miscased.range.clone(),
        format!(
            "{path} is spelt {spelling} on disk, \
             so it is not found where file names are case-sensitive"
        ),
        format!("Write {spelling}."),
    );
    reported.with_lazy_fix(|| miscased.fix());
}

impl Miscased<'_> {
    fn fix(&self) -> Option<Fix> {
        let source = &self.document.source;
        let written = &source.text[self.range.clone()];
        let corrected = respell(written, self.path, self.spelling);
        if corrected == written {
            return None;
        }
        let title = format!("Write {}", self.spelling);
        Some(Fix::replace(title, source, self.range.clone(), corrected))
    }
}

/// Replaces in `written` each part of `path` with the same part of `spelling`. They are paired from
/// the end, since `written` may begin anywhere.
fn respell(written: &str, path: &str, spelling: &str) -> String {
    let before_fragment = written.split('#').next().unwrap_or(written);
    let written_path = without_line_number(before_fragment).trim_end_matches('/');
    let mut parts: Vec<&str> = written_path.split('/').collect();
    let corrections = path.rsplit('/').zip(spelling.rsplit('/'));
    for (part, (wrong, right)) in parts.iter_mut().rev().zip(corrections) {
        if *part == wrong {
            *part = right;
        }
    }
    parts.join("/") + &written[written_path.len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_up_and_the_fragment_stay_as_written() {
        assert_eq!(
            respell("../Docs/Guide.md#Top", "Docs/Guide.md", "docs/guide.md"),
            "../docs/guide.md#Top"
        );
    }
}
