//! The rule about copies that an editor, a merge or an earlier version has left in a skill.

use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::skill::BundleFile;
use crate::text::Pattern;

/// `leftover-copy`: one finding for the skill, since one sweep of the folder mends them all.
pub fn check(checker: &mut Checker) {
    let skill = checker.skill;
    let files = skill.bundle.files.iter().filter(|file| is_leftover(file));
    let mut unnamed = files.filter(|file| !skill.main.text().contains(file.base_name()));
    let Some(first) = unnamed.next() else {
        return;
    };
    let others = match unnamed.count() {
        0 => String::new(),
        1 => ", as does one more file".to_owned(),
        more => format!(", as do {more} more files"),
    };
    checker.findings.report_file(
        Rule::LeftoverCopy,
        &first.name,
        format!(
            "{} looks like an old copy{others}; it is installed too, and an agent may read it",
            first.name
        ),
        "Delete it, and leave old versions to git.",
    );
}

/// A translation such as `SKILL.ja.md`, and a source such as `SKILL.md.tmpl`, are no leftovers.
pub fn is_leftover(file: &BundleFile) -> bool {
    static LEFTOVER: Pattern = Pattern::new(concat!(
        // What editors and merges leave.
        r"(?i)\.\w+(?:\.(?:bak|backup|orig|old|rej|swp)[\d._-]*|~)$",
        // What a file manager or a sync leaves.
        r"| copy(?: \d+)?\.\w+$|conflicted copy|\.sync-conflict-",
        // Another version of SKILL.md.
        r"|^skill(?:[ ._-](?:v\d[\d.]*|old|bak|backup|orig|original|new|copy)| \(?\d\)?)\.md$",
    ));
    LEFTOVER.is_match(file.base_name())
}
