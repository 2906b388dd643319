//! Ties a finding about an unread file to that file, so that it is accepted only for those bytes.

use super::security::is_cached_bytecode;
use crate::finding::{Finding, Rule, UnquotedContent};
use crate::skill::Skill;

/// Records which files each such finding is about. None of them is opened.
pub fn attach(skill: &Skill, findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|found| is_about_bytes(found)) {
        let paths = match skill.bundle.get(&finding.file) {
            // All cached bytecode shares one finding.
            Some(file) if is_cached_bytecode(file) => {
                let files = skill.bundle.files.iter();
                let cached = files.filter(|file| is_cached_bytecode(file));
                cached.map(|file| file.path.clone()).collect()
            }
            Some(file) => [file.path.clone()].into(),
            None => [skill.folder.join(&finding.file)].into(),
        };
        finding.unquoted = Some(UnquotedContent::Files(paths));
    }
}

fn is_about_bytes(finding: &Finding) -> bool {
    match finding.rule {
        Rule::UnsafePath | Rule::AmbiguousEncoding | Rule::FileTooLarge => finding.span.is_none(),
        _ => false,
    }
}
