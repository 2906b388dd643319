//! Steps from finding to finding, across the skills of the list.

use super::state::{App, Awaited};
use crate::finding::Finding;
use crate::report::Tone;
use crate::tui::focus::Focus;
use crate::tui::tabs::Tab;

impl App {
    /// Goes to the next finding that the `rule:` filters ask for, or else to the next defect.
    pub(super) fn step_finding(&mut self) {
        let is_on_finding =
            self.focus == Focus::Detail && self.detail_pane.current_tab == Tab::Audit;
        let next = match self.detail_pane.tab().cursor() {
            Some(cursor) if is_on_finding => cursor + 1,
            _ => 0,
        };
        if self.select_wanted_finding(next) {
            return;
        }
        let scan = &self.context.scan;
        // Under a `rule:` filter, every row has such a finding.
        let is_filtered = !self.list.search_box().query().rules().is_empty();
        self.is_stepping = self.list.select_next(&scan.catalog, |entry| {
            is_filtered
                || scan
                    .tallies
                    .get(&entry.path)
                    .is_some_and(|tally| tally.counts.worst().is_some())
        });
        if self.is_stepping {
            self.hold_input(Awaited::Detail);
        } else {
            self.notify(Tone::Good, "No listed skill has such a finding");
        }
    }

    /// Ends a step to another skill, once its findings are known.
    pub(super) fn finish_step(&mut self) {
        if self.is_stepping && !self.is_detail_pending() {
            self.is_stepping = false;
            self.select_wanted_finding(0);
        }
    }

    /// Returns whether the selected entry has one at the index `from` or later.
    fn select_wanted_finding(&mut self, from: usize) -> bool {
        let rules = self.list.search_box().query().rules();
        let is_wanted = |finding: &Finding| {
            if rules.is_empty() {
                finding.needs_attention()
            } else {
                rules.contains(&finding.rule) && !finding.acknowledged
            }
        };
        let findings = self
            .selected_detail()
            .map_or(&[][..], |detail| detail.findings());
        let Some(index) = (from..findings.len()).find(|index| is_wanted(&findings[*index])) else {
            return false;
        };
        self.detail_pane.current_tab = Tab::Audit;
        self.focus = Focus::Detail;
        self.detail_pane.select_item(index);
        true
    }
}
