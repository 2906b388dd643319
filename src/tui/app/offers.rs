//! Which actions apply now. The hint bar and the list of actions both go by this.

use strum::VariantArray;

use super::state::App;
use crate::catalog::{Entry, Kind};
use crate::tui::dialogs::{ActionsDialog, AnyAction, OfferedAction};
use crate::tui::keys::{BrowserAction, Movement, ReaderAction};

impl App {
    pub(super) fn is_possible(&self, action: BrowserAction) -> bool {
        let may_edit = !self.context.options.read_only;
        if self.reader.is_some() {
            let edits = matches!(action, BrowserAction::Edit | BrowserAction::EditOutside);
            return action.works_in_reader() && (may_edit || !edits);
        }
        let entry = self.selected_entry();
        let has_source = entry.is_some_and(Entry::has_source);
        match action {
            BrowserAction::Read => has_source,
            BrowserAction::Edit | BrowserAction::EditOutside | BrowserAction::Fix => {
                may_edit && has_source
            }
            BrowserAction::History => self.context.history().is_some(),
            BrowserAction::NewSkill => may_edit,
            BrowserAction::Drafts => may_edit && !self.context.drafts.is_empty(),
            BrowserAction::Compare => self
                .selected_detail()
                .is_some_and(|detail| !detail.card.copies.is_empty()),
            BrowserAction::Explain | BrowserAction::Acknowledge => {
                self.selected_finding().is_some()
            }
            BrowserAction::Review => entry.is_some_and(Entry::has_skill_file),
            BrowserAction::CopyPath => self.selected_path().is_some(),
            BrowserAction::CopyCommand => self.command_to_load_selected().is_some(),
            BrowserAction::StepFinding => self.list.kind() == Kind::Skill,
            _ => true,
        }
    }

    /// Stepping through findings is worth a hint only under a `rule:` filter.
    pub(super) fn is_worth_a_hint(&self, action: BrowserAction) -> bool {
        let is_idle = action == BrowserAction::StepFinding
            && self.list.search_box().query().rules().is_empty();
        self.is_possible(action) && !is_idle
    }

    pub(super) fn open_actions(&mut self) {
        let keymap = &self.context.keymap;
        let mut offered = Vec::new();
        if let Some(reader) = &self.reader {
            for &action in ReaderAction::VARIANTS {
                if reader.is_possible(action) {
                    offered.push(OfferedAction::new(
                        action,
                        &keymap.reader,
                        AnyAction::Reader,
                    ));
                }
            }
        }
        let mut possible = BrowserAction::VARIANTS.to_vec();
        possible.retain(|action| *action != BrowserAction::Actions && self.is_possible(*action));
        // Nobody opens this to move one row.
        possible.sort_by_key(|action| Movement::of(*action).is_some());
        for action in possible {
            offered.push(OfferedAction::new(
                action,
                &keymap.browser,
                AnyAction::Browser,
            ));
        }
        self.open_dialog(ActionsDialog::new(offered));
    }
}
