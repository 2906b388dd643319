//! Takes in new catalogs and audits, and tells the user what has changed.

use std::path::Path;
use std::sync::Arc;

use super::state::{App, MainView};
use crate::audit::Tally;
use crate::catalog::{Catalog, Kind};
use crate::finding::Problem;
use crate::report::{Badge, Tone};
use crate::text;
use crate::tui::dialogs::{BudgetDialog, DoctorDialog};
use crate::tui::jobs::{BackgroundJob, DraftJob};
use crate::watch::{CatalogSnapshot, ScanUpdate, SkillTally};

impl App {
    pub(super) fn on_scan_update(&mut self, update: ScanUpdate) {
        match update {
            ScanUpdate::Catalog(snapshot) => self.on_new_catalog(snapshot),
            ScanUpdate::Auditor {
                auditor,
                neighbours,
            } => {
                self.context.scan.auditor = Some(auditor);
                self.context.scan.set_neighbours(neighbours);
                self.mark_readings_stale();
                if let MainView::Editor(editor) = &mut self.view {
                    editor.mark_audit_stale();
                }
            }
            ScanUpdate::Audited(tallies) => {
                for SkillTally { path, tally } in tallies {
                    self.context.scan.tallies.insert(path, tally);
                }
                self.list.on_new_results();
            }
            ScanUpdate::Changed(tallies) => self.on_skills_changed(tallies),
            ScanUpdate::Indexed(index) => {
                self.context.scan.set_text_index(index);
                self.list.on_new_text();
            }
            ScanUpdate::Watch(state) => self.context.scan.watch = Some(state),
            ScanUpdate::Settled => self.record_history(),
        }
    }

    fn on_new_catalog(&mut self, snapshot: CatalogSnapshot) {
        let was_complete = self.context.scan.is_complete;
        // During the first scan the selection stays on the first row, whatever that becomes.
        if was_complete {
            self.refresh_list();
            self.list.pin_selection(&self.context.scan.catalog);
        }
        let old = self.context.scan.replace_catalog(snapshot);
        if was_complete {
            self.forget_removed_skills(&old.catalog);
            if !self.context.drafts.is_empty() {
                self.start(BackgroundJob::Draft(DraftJob::Relocate));
            }
        }
        let scan = &self.context.scan;
        let has_new_problems = !was_complete || old.catalog.problems != scan.catalog.problems;
        let is_complete = scan.is_complete;
        if is_complete
            && !was_complete
            && let Some(notice) = scan.catalog.ignored_notice()
        {
            self.announce(Tone::Dim, notice);
        }
        if is_complete && has_new_problems {
            self.announce_first_problem();
        }
        // Freeing ten thousand entries on this thread would hold up the next frame.
        rayon::spawn(move || drop(old));

        self.list.mark_stale();
        self.refresh_list();
        self.on_disk_changed();
    }

    /// Drops the audits of the skills that are no longer in the catalog, and names one of them.
    fn forget_removed_skills(&mut self, old_catalog: &Catalog) {
        let scan = &mut self.context.scan;
        let old_skills = old_catalog.of_kind(Kind::Skill);
        let skill_count = scan.catalog.of_kind(Kind::Skill).len();
        // A skill that was renamed keeps the count the same, but leaves one audit too many.
        if old_skills.len() == skill_count && scan.tallies.len() <= skill_count {
            return;
        }
        let catalog = &scan.catalog;
        scan.tallies
            .retain(|path, _| catalog.skill_at(path).is_some());
        let removed = old_skills
            .iter()
            .find(|entry| catalog.get(&entry.id()).is_none());
        // The editor speaks for its own file, which a save may have put back by now.
        if let Some(removed) = removed
            && !self.is_editing()
        {
            self.announce(Tone::Accent, format!("{} is gone", removed.full_name()));
        }
    }

    fn announce_first_problem(&mut self) {
        if let Some(problem) = self.context.all_problems().first() {
            self.announce_problem(problem);
        }
    }

    pub(super) fn announce_problem(&mut self, problem: &Problem) {
        let path = self.context.environment.shorten(&problem.path);
        self.announce(Tone::Warning, format!("{path}: {}", problem.message));
    }

    fn on_skills_changed(&mut self, changed: Vec<SkillTally>) {
        self.list.pin_selection(&self.context.scan.catalog);
        for SkillTally { path, tally } in changed {
            self.record_change(path, tally);
        }
        self.list.on_new_results();
        self.on_disk_changed();
    }

    fn record_change(&mut self, path: Arc<Path>, tally: Tally) {
        let before = self.context.scan.tallies.insert(path.clone(), tally);
        // A save is often reported twice, and the second report must not replace the news.
        let is_repeat = self.context.recent_changes.contains(&path) && before == Some(tally);
        if !is_repeat
            && !self.is_editing()
            && let Some(entry) = self.context.scan.catalog.skill_at(&path)
        {
            let message = describe_change(&entry.full_name(), before, tally);
            // Green would vouch for a change that the audit may not see, such as a new power.
            let tone = match Badge::of_counts(tally.counts).tone {
                Tone::Good => Tone::Accent,
                tone => tone,
            };
            self.announce(tone, message);
        }
        self.context.recent_changes.add(path);
    }

    fn mark_readings_stale(&mut self) {
        self.detail_pane.mark_stale();
        if let Some(reader) = &mut self.reader {
            reader.mark_stale();
        }
    }

    /// Makes the parts that show a file's content read it again.
    fn on_disk_changed(&mut self) {
        self.mark_readings_stale();
        self.with_editor(|editor, _| editor.on_disk_changed());
        if self.is_dialog_open::<DoctorDialog>() {
            self.start_diagnosis();
        }
        if self.is_dialog_open::<BudgetDialog>() {
            self.start_measuring_budgets();
        }
    }
}

/// Says how a skill's audit has changed, as in `kettle changed: 0 errors → 1, library 5 → 7`.
fn describe_change(name: &str, before: Option<Tally>, now: Tally) -> String {
    let Some(before) = before else {
        return format!("{name} is new");
    };
    let mut changes = Vec::new();
    for (noun, old, new) in [
        ("error", before.counts.errors, now.counts.errors),
        ("warning", before.counts.warnings, now.counts.warnings),
    ] {
        if old != new {
            changes.push(format!("{} → {new}", text::count(old, noun)));
        }
    }
    for (score, old, new) in [
        ("template", before.template_score, now.template_score),
        ("library", before.library_score, now.library_score),
    ] {
        if old != new {
            changes.push(format!("{score} {old} → {new}"));
        }
    }
    if changes.is_empty() {
        return format!("{name} changed");
    }
    format!("{name} changed: {}", changes.join(", "))
}
