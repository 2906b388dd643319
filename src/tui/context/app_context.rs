//! The settings and results that the parts of the screen share.

use std::path::PathBuf;
use std::sync::Arc;

use super::recent_changes::RecentChanges;
use super::reviews::ReviewTracker;
use super::scan_results::ScanResults;
use crate::audit::Policy;
use crate::catalog::{Catalog, Entry};
use crate::config::{Environment, ThemeName};
use crate::finding::Problem;
use crate::history::History;
use crate::tui::draw::Theme;
use crate::tui::jobs::AuditInput;
use crate::tui::keys::Keymap;
use crate::tui::options::Options;

/// Everything that the app knows and that belongs to no single part of the screen.
pub struct AppContext {
    pub environment: Environment,
    pub policy: Policy,
    pub options: Options,
    pub keymap: Keymap,
    pub scan: ScanResults,
    pub reviews: ReviewTracker,
    pub recent_changes: RecentChanges,
    /// The file of each draft that is waiting to be offered.
    pub drafts: Vec<PathBuf>,
    /// The user's own catalog, when it has no skills and the samples are shown in its place.
    pub replaced_catalog: Option<Arc<Catalog>>,
}

impl AppContext {
    pub fn new(environment: Environment, policy: Policy, options: Options) -> Self {
        Self {
            keymap: Keymap::new(&policy.config),
            scan: ScanResults::empty(&environment),
            reviews: ReviewTracker::default(),
            recent_changes: RecentChanges::default(),
            drafts: Vec::new(),
            replaced_catalog: None,
            environment,
            policy,
            options,
        }
    }

    pub fn theme(&self) -> Theme {
        if self.options.in_colour {
            Theme(self.policy.config.theme)
        } else {
            Theme(ThemeName::Mono)
        }
    }

    /// The catalog of what the user has installed, even while the samples are shown.
    pub fn own_catalog(&self) -> &Arc<Catalog> {
        self.replaced_catalog.as_ref().unwrap_or(&self.scan.catalog)
    }

    /// Returns `None` if the history is turned off, or the skills are not the installed ones.
    pub fn history(&self) -> Option<History> {
        let is_installed = !self.options.is_demo && !self.scan.catalog.installation.is_of_paths();
        if !is_installed {
            return None;
        }
        History::of(&self.environment, &self.policy.config)
    }

    /// What could not be read in the settings and during the scan.
    pub fn scan_problems(&self) -> impl Iterator<Item = &Problem> {
        let in_settings = self.policy.config.problems.iter();
        in_settings
            .chain(&self.keymap.problems)
            .chain(&self.scan.catalog.problems)
    }

    /// What could not be read anywhere.
    pub fn all_problems(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = self.scan_problems().cloned().collect();
        problems.extend_from_slice(&self.scan.usage.problems);
        problems.extend_from_slice(&self.scan.history.problems);
        if let Some(replaced) = &self.replaced_catalog {
            problems.extend_from_slice(&replaced.problems);
        }
        problems
    }

    /// What a background job needs in order to audit `entry`.
    pub fn audit_input(&self, entry: &Entry) -> AuditInput {
        AuditInput {
            catalog: self.scan.catalog.clone(),
            entry: entry.clone(),
            auditor: self.scan.auditor.clone(),
            review: self.reviews.finished(&entry.id()),
        }
    }

    /// Whether one of the files of `entry` has unsaved text from an earlier run.
    pub fn has_draft(&self, entry: &Entry) -> bool {
        if !entry.has_source() {
            return false;
        }
        // A skill owns its folder, but a command or an agent shares one with others.
        if entry.has_skill_file() {
            let folder = entry.folder();
            self.drafts.iter().any(|file| file.starts_with(folder))
        } else {
            self.drafts.iter().any(|file| *file == *entry.path)
        }
    }
}
