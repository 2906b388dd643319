//! The rule about paths that are written in the manner of Windows.

use crate::audit::paths::relative::is_customary_folder;
use crate::audit::rules::checker::Checker;
use crate::finding::{Fix, Rule};
use crate::text::{Pattern, WordList, words};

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
    let prose = &checker.skill.main.outline().bare;
    if !prose.contains('\\') {
        return;
    }
    for range in BACKSLASH_PATH.groups(prose) {
        let path = &source.text[range.clone()];
        let is_surely_path = is_surely_path(checker, path);
        if !is_surely_path && looks_like_namespace(path) {
            continue;
        }
        // The pattern stops at a part such as `2024`, and half a path must not be changed.
        let is_whole = !source.text[range.end..].starts_with('\\');
        let reported = checker.findings.report_at(
            Rule::BackslashPath,
            source,
            range.clone(),
            format!("{path} works only on Windows"),
            "Use forward slashes.",
        );
        reported.with_lazy_fix(|| {
            let corrected = path.replace('\\', "/");
            let fix = Fix::replace("Use forward slashes", source, range, corrected);
            (is_surely_path && is_whole).then_some(fix)
        });
    }
}

/// Whether it begins with a folder that the skill has or would have, or ends like a file's name.
fn is_surely_path(checker: &Checker, written: &str) -> bool {
    static EXTENSIONS: WordList = WordList::whole(words!("rules/file-extensions"));
    let top = written.split('\\').next().unwrap_or(written);
    let extension = written.rsplit('.').next().unwrap_or(written);
    is_customary_folder(top)
        || !checker.skill.bundle.below(top).is_empty()
        || EXTENSIONS.contains(&extension.to_lowercase())
}

/// PHP's `App\Models\User` and the registry's `HKLM\Software` are right as they are.
fn looks_like_namespace(written: &str) -> bool {
    written.starts_with(char::is_uppercase)
}
