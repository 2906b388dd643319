//! Renderers. The browser and the commands share those that make a [`Page`].

pub mod card;
pub mod ci;
pub mod craft;
pub mod doctor;
pub mod findings;
pub mod json;
pub mod library;
pub mod listing;
mod markdown;
mod page;
pub mod rules;
pub mod template;

pub use page::{Line, Page, Tone};

use crate::audit::Audit;
use crate::catalog::Entry;
use crate::finding::{Counts, PathFinding};
use crate::review::Review;

pub struct Audited<'a> {
    pub entry: &'a Entry,
    pub audit: Audit,
    pub review: Option<Review>,
}

/// Everything that one `audit` found.
pub struct Run<'a> {
    pub skills: Vec<Audited<'a>>,
    /// Findings that belong to no skill.
    pub outer: Vec<PathFinding>,
    /// How many findings a baseline hid.
    pub baselined: usize,
}

impl Run<'_> {
    pub fn counts(&self) -> Counts {
        Counts::of(
            self.skills
                .iter()
                .flat_map(|skill| &skill.audit.findings)
                .chain(self.outer.iter().map(|it| &it.finding)),
        )
    }

    /// Every finding with the absolute path of its file.
    pub fn located(&self) -> impl Iterator<Item = (std::path::PathBuf, &crate::finding::Finding)> {
        let own = self.skills.iter().flat_map(|skill| {
            skill
                .audit
                .findings
                .iter()
                .map(|finding| (skill.entry.file_path(&finding.file), finding))
        });
        own.chain(self.outer.iter().map(|it| (it.path.clone(), &it.finding)))
    }
}

/// `1 error, 2 warnings, 0 notes`.
pub fn counts_in_words(counts: Counts) -> String {
    use crate::text::count;
    format!(
        "{}, {}, {}",
        count(counts.errors, "error"),
        count(counts.warnings, "warning"),
        count(counts.notes, "note")
    )
}

/// Compares a generated page with its file, or rewrites the file when `UPDATE_DOCS` is set.
#[cfg(test)]
fn assert_generated(path: &str, expected: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        crate::config::write_private(&path, expected.as_bytes()).expect("a writable docs folder");
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(
        stored == expected,
        "{} is out of date; run `UPDATE_DOCS=1 cargo test --lib`",
        path.display()
    );
}
