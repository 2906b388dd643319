//! The rule about paths that are written in the manner of Windows.

use crate::audit::rules::checker::Checker;
use crate::finding::{Fix, Rule};
use crate::text::Pattern;

/// `backslash-path`: the first such path on each line of the prose of SKILL.md.
pub fn check(checker: &mut Checker) {
    static BACKSLASH_PATH: Pattern = Pattern::new(concat!(
        r"(?m)(?:^|[\s(])",
        // Words that are joined by backslashes, perhaps with an extension.
        r"([A-Za-z][\w.-]*(?:\\[A-Za-z][\w-]+)+(?:\.\w+)?)",
        // The rest of the line, so that nothing more is found on it.
        r"[^\n]*",
    ));
    let source = checker.main_source();
    let prose = &checker.skill.main.outline.bare;
    if !prose.contains('\\') {
        return;
    }
    for range in BACKSLASH_PATH.groups(prose) {
        let path = &source.text[range.clone()];
        let reported = checker.findings.report_at(
            Rule::BackslashPath,
            source,
            range.clone(),
            format!("{path} works only on Windows"),
            "Use forward slashes.",
        );
        reported.with_lazy_fix(|| {
            let corrected = path.replace('\\', "/");
            Some(Fix::replace(
                "Use forward slashes",
                source,
                range,
                corrected,
            ))
        });
    }
}
