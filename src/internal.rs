//! What this crate's own integration tests and benchmarks need from its inside. It is not an API.

use std::path::Path;

use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Entry, Sources};
use crate::config::Environment;
use crate::skill::Skill;
use crate::text;
pub use crate::text::write_file_tree;

/// Audits unsaved text as the editor does on each keystroke, so that a benchmark can time it.
pub struct BufferAuditor {
    auditor: Auditor,
    entry: Entry,
    on_disk: Skill,
}

impl BufferAuditor {
    /// Prepares to audit the skill at `file`, among those installed in `home` and `project`.
    pub fn new(home: &Path, project: &Path, file: &Path) -> Option<Self> {
        let environment = Environment::new(Some(home), Some(project)).ok()?;
        let catalog = Catalog::scan(&environment, &Sources::Installed(Vec::new()));
        let entry = *catalog.below(&[file.to_owned()]).first()?;
        Some(Self {
            auditor: Auditor::new(&catalog, None, Policy::default()),
            entry: entry.clone(),
            on_disk: Skill::load(&entry.path).ok()?,
        })
    }

    /// The number of findings that the skill has with `buffer` as its SKILL.md.
    pub fn count_findings(&self, buffer: &str) -> usize {
        let name = self.on_disk.main.name();
        let edited = self.on_disk.edited(name, text::decode(buffer.as_bytes()));
        self.auditor
            .audit_loaded(&self.entry, &edited)
            .findings
            .len()
    }
}
