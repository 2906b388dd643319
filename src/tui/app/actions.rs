//! What each action of the browser does.

use std::path::Path;

use super::state::App;
use crate::audit::AcknowledgementChange;
use crate::catalog::Kind;
use crate::finding::Finding;
use crate::report::Tone;
use crate::tui::dialogs::{
    BudgetDialog, DoctorDialog, HelpDialog, OpenDialog, RuleDialog, SortDialog, TriggersDialog,
};
use crate::tui::effect::SideEffect;
use crate::tui::focus::Focus;
use crate::tui::jobs::{BackgroundJob, EditMode};
use crate::tui::keys::{BrowserAction, KeyMode, Movement};
use crate::tui::list::ListSelection;
use crate::tui::reader::Reader;
use crate::tui::tabs::Tab;

/// How far one key scrolls the detail from the list.
const SCROLL_ROWS: isize = 3;

impl App {
    pub(super) fn perform(&mut self, action: BrowserAction) {
        self.refresh_list();
        let is_on_source =
            self.focus == Focus::Detail && self.detail_pane.current_tab == Tab::Source;
        let is_on_group = self.list.selection() == ListSelection::Group;
        let is_in_detail = self.focus == Focus::Detail;
        match action {
            BrowserAction::Down => self.move_cursor(Movement::Down),
            BrowserAction::Up => self.move_cursor(Movement::Up),
            BrowserAction::PageDown => self.move_cursor(Movement::PageDown),
            BrowserAction::PageUp => self.move_cursor(Movement::PageUp),
            BrowserAction::Top => self.move_cursor(Movement::Top),
            BrowserAction::Bottom => self.move_cursor(Movement::Bottom),

            BrowserAction::Open | BrowserAction::Left | BrowserAction::Right if is_on_group => {
                self.list.toggle_fold(&self.context.scan.catalog);
            }
            BrowserAction::Open if self.context.options.picks => self.pick(),
            BrowserAction::Open if is_in_detail => self.open_selected_item(),
            BrowserAction::SwitchPane if is_in_detail => self.focus = Focus::List,
            BrowserAction::Open => self.open_selected_entry(),
            BrowserAction::SwitchPane | BrowserAction::Right => self.focus = Focus::Detail,
            BrowserAction::Left => self.focus = Focus::List,
            BrowserAction::Search if is_on_source => self.find_in_source(),
            BrowserAction::Search => self.focus = Focus::Search,
            BrowserAction::Zoom => self.is_zoomed = !self.is_zoomed,
            BrowserAction::ScrollDown => self.detail_pane.scroll_by(SCROLL_ROWS),
            BrowserAction::ScrollUp => self.detail_pane.scroll_by(-SCROLL_ROWS),
            BrowserAction::Read => self.open_reader(self.reader_of_selected()),
            BrowserAction::Actions => self.open_actions(),
            BrowserAction::NewSkill => self.ask_for_new_skill(),
            BrowserAction::StepFinding => self.step_finding(),
            BrowserAction::Back => self.go_back(),

            BrowserAction::Overview => self.show_tab(Tab::Overview),
            BrowserAction::Audit => self.show_tab(Tab::Audit),
            BrowserAction::Source => self.show_tab(Tab::Source),
            BrowserAction::Files => self.show_tab(Tab::Files),
            BrowserAction::NextKind => self.show_kind(self.list.next_kind()),
            BrowserAction::PreviousKind => self.show_kind(self.list.previous_kind()),
            BrowserAction::Sort => self.open_sort_menu(),

            BrowserAction::Edit => self.edit_selected(EditMode::BuiltIn),
            BrowserAction::EditOutside => self.edit_selected(EditMode::Outside),
            BrowserAction::Fix => self.edit_selected(EditMode::BuiltInWithFixes),
            BrowserAction::Drafts => self.request_drafts(),
            BrowserAction::Explain => self.explain_finding(),
            BrowserAction::Acknowledge => self.toggle_acknowledged(),
            BrowserAction::Review => self.plan_or_cancel_review(),
            BrowserAction::History => self.open_history(),
            BrowserAction::Compare => self.compare_copies(),
            BrowserAction::CopyPath => self.copy_selected_path(),
            BrowserAction::CopyCommand => self.copy(self.command_to_load_selected()),

            BrowserAction::Doctor => self.open_doctor(),
            BrowserAction::Triggers => self.open_trigger_test(),
            BrowserAction::Budget => self.open_budget(),
            BrowserAction::Help => self.open_help(),
            BrowserAction::Rescan => self.rescan(),
            BrowserAction::Suspend => self.effects.push(SideEffect::Suspend),
            BrowserAction::Quit => self.effects.push(SideEffect::Quit),
        }
    }

    fn open_help(&mut self) {
        let opened_in = KeyMode::Browser;
        self.open_dialog(HelpDialog { opened_in });
    }

    fn open_trigger_test(&mut self) {
        self.open_dialog(TriggersDialog::new(self.selected_entry().cloned()));
    }

    fn open_sort_menu(&mut self) {
        let sorting = self.list.sorting();
        self.dialog =
            Some(OpenDialog::new(SortDialog(sorting)).with_cursor(sorting.order as usize));
    }

    fn find_in_source(&mut self) {
        self.open_reader(self.reader_of_selected().map(Reader::searching_source));
    }

    fn pick(&mut self) {
        match self.selected_path() {
            Some(path) => self.effects.push(SideEffect::Pick(path.to_owned())),
            None => self.notify(Tone::Dim, "There is no file to pick here"),
        }
    }

    fn move_cursor(&mut self, movement: Movement) {
        let rows = movement.rows(self.last_frame.page_rows);
        match self.focus {
            Focus::List | Focus::Search => self.list.move_by(rows, &self.context.scan.catalog),
            Focus::Detail => self.detail_pane.move_by(rows),
        }
    }

    fn open_selected_entry(&mut self) {
        if let Some(place) = self.list.matched_place(&self.context.scan.catalog) {
            self.detail_pane.show_place(&place);
        }
        self.focus = Focus::Detail;
    }

    fn go_back(&mut self) {
        let is_at_start = self.focus != Focus::Detail && self.list.search_box().text().is_empty();
        if self.context.options.picks && is_at_start {
            self.effects.push(SideEffect::Quit);
        }
        self.is_zoomed = false;
        if self.focus != Focus::Detail {
            self.list.clear_query(&self.context.scan.catalog);
        }
        self.focus = Focus::List;
    }

    pub(super) fn show_kind(&mut self, kind: Kind) {
        self.list.show_kind(kind);
        self.focus = Focus::List;
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        self.detail_pane.current_tab = tab;
        // On a narrow screen, only the pane that has the focus is drawn.
        if self.last_frame.shows_only_list {
            self.focus = Focus::Detail;
        }
    }

    pub(super) fn selected_finding(&self) -> Option<&Finding> {
        self.detail_pane.selected_finding(self.selected_entry()?)
    }

    fn ask_to_select_finding(&mut self) {
        let key = self.context.keymap.browser.label(Tab::Audit.action());
        self.notify(
            Tone::Dim,
            format!("First select a finding in the Audit tab ({key})"),
        );
    }

    fn explain_finding(&mut self) {
        match self.selected_finding() {
            Some(finding) => self.open_dialog(RuleDialog(finding.rule)),
            None => self.ask_to_select_finding(),
        }
    }

    fn toggle_acknowledged(&mut self) {
        let (Some(detail), Some(finding)) = (self.selected_detail(), self.selected_finding())
        else {
            self.ask_to_select_finding();
            return;
        };
        let change = if finding.acknowledged {
            "Counting again"
        } else {
            "Acknowledged"
        };
        let message = format!("{change}: {}", finding.rule.id());
        let toggle = AcknowledgementChange::toggle(&detail.entry, finding, detail.findings());
        self.start(BackgroundJob::ToggleAcknowledged(toggle));
        self.notify(Tone::Accent, message);
    }

    fn plan_or_cancel_review(&mut self) {
        if let Some(entry) = self.selected_entry()
            && self.context.reviews.is_running(&entry.id())
        {
            self.context.reviews.cancel(&entry.id());
            return;
        }
        match self.review_planning_job() {
            Some(job) => self.start(job),
            None => self.notify(Tone::Dim, "Only a skill can be reviewed"),
        }
    }

    fn review_planning_job(&self) -> Option<BackgroundJob> {
        let detail = self.selected_detail()?;
        if !detail.entry.has_skill_file() || self.context.scan.auditor.is_none() {
            return None;
        }
        Some(BackgroundJob::PlanReview {
            skill: detail.skill.clone()?,
            input: self.context.audit_input(&detail.entry),
            neighbours: self.context.scan.neighbours.clone(),
        })
    }

    fn compare_copies(&mut self) {
        if let Some(detail) = self.selected_detail()
            && !detail.card.copies.is_empty()
        {
            let copies = detail.card.copies.iter();
            self.start(BackgroundJob::Compare {
                catalog: self.context.scan.catalog.clone(),
                own: detail.entry.path.clone(),
                others: copies.map(|copy| copy.path.clone()).collect(),
            });
        } else {
            self.notify(Tone::Dim, "There is no other copy of this");
        }
    }

    /// The file of the selected entry. A built-in has none.
    pub(super) fn selected_path(&self) -> Option<&Path> {
        let entry = self.selected_entry()?;
        (entry.kind() != Kind::Builtin).then_some(&*entry.path)
    }

    fn copy_selected_path(&mut self) {
        self.copy(self.selected_path().map(|path| path.display().to_string()));
    }

    /// The first command that would make one of the installed hosts load the selected entry.
    pub(super) fn command_to_load_selected(&self) -> Option<String> {
        let hosts = self.selected_detail()?.card.available_in.iter();
        hosts
            .filter(|availability| availability.installed && !availability.host.shared)
            .find_map(|availability| availability.command.clone())
    }

    fn open_doctor(&mut self) {
        self.open_dialog(DoctorDialog::default());
        self.start_diagnosis();
    }

    /// The doctor looks at the user's own installation, even while the samples are shown.
    pub(super) fn start_diagnosis(&mut self) {
        self.start(BackgroundJob::Diagnose {
            catalog: self.context.own_catalog().clone(),
            policy: self.context.policy.clone(),
        });
    }

    fn open_budget(&mut self) {
        self.open_dialog(BudgetDialog::default());
        self.start_measuring_budgets();
    }

    pub(super) fn start_measuring_budgets(&mut self) {
        self.start(BackgroundJob::PlanBudgets {
            catalog: self.context.scan.catalog.clone(),
            usage: self.context.scan.usage.clone(),
        });
    }

    /// Reads the settings again. The skills follow, since the settings say where they are.
    pub fn rescan(&mut self) {
        self.notify(Tone::Accent, "Reading everything again");
        self.start(BackgroundJob::RereadPolicy {
            old: self.context.policy.clone(),
            named_folders: self.context.options.named_folders.clone(),
        });
    }
}
