//! Shows each host's listing against its limit, and lets the user plan what to cut.

mod draw;

use crossterm::event::KeyCode;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth};
use crate::inspect::{HostPlan, Planner};
use crate::report::Tone;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::keys::{BrowserAction, KeyHint, Keymap};

/// It opens at once, and is filled in when the listings arrive.
#[derive(Default)]
pub struct BudgetDialog {
    hosts: Option<Vec<HostPlan>>,
    /// The index of the host that is showing.
    current: usize,
    view: BudgetView,
}

/// What is below the bars.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum BudgetView {
    /// The skills and plugins, to tick.
    #[default]
    Choices,
    /// The settings that make the cuts.
    Settings,
}

impl BudgetDialog {
    /// Starts on the first host that is over its limit, with each suggestion ticked. When the
    /// listings are measured again, the host and the user's own ticks stay.
    pub fn set_planners(&mut self, planners: Vec<Planner>) {
        let mut hosts: Vec<HostPlan> = planners.into_iter().map(HostPlan::new).collect();
        for earlier in self.hosts.iter().flatten() {
            if let Some(host) = hosts
                .iter_mut()
                .find(|it| it.host_id() == earlier.host_id())
            {
                host.keep_choices_of(earlier);
            }
        }
        let shown = self.host().map(HostPlan::host_id);
        let position = hosts.iter().position(|host| match shown {
            Some(id) => host.host_id() == id,
            None => host.planner.budget.is_over(),
        });
        self.current = position.unwrap_or(0);
        self.hosts = Some(hosts);
        if self.host().is_none_or(|host| host.snippets.is_empty()) {
            self.view = BudgetView::Choices;
        }
    }

    fn host(&self) -> Option<&HostPlan> {
        self.hosts.as_ref()?.get(self.current)
    }

    fn step_to_host(&mut self, step: isize) -> DialogResponse {
        let count = self.hosts.as_ref().map_or(0, Vec::len).max(1);
        self.current = (self.current + count).saturating_add_signed(step) % count;
        self.show(BudgetView::Choices)
    }

    fn show(&mut self, view: BudgetView) -> DialogResponse {
        if view == BudgetView::Settings && self.host().is_none_or(|host| host.snippets.is_empty()) {
            return DialogResponse::refuse("First tick something to cut");
        }
        self.view = view;
        DialogResponse::StartOver
    }

    fn on_key_among_choices(&mut self, input: DialogInput) -> DialogResponse {
        let host = self
            .hosts
            .as_mut()
            .and_then(|hosts| hosts.get_mut(self.current));
        let Some(host) = host else {
            return DialogResponse::Ignored;
        };
        match (input.key.code, input.action) {
            (KeyCode::Char(' '), _) => host.toggle(input.cursor),
            (KeyCode::Char('s'), _) => host.suggest(),
            (KeyCode::Char('n'), _) => host.clear(),
            (_, Some(BrowserAction::CopyPath)) if host.snippets.len() == 1 => return self.copy(0),
            (_, Some(BrowserAction::Open | BrowserAction::CopyPath)) => {
                return self.show(BudgetView::Settings);
            }
            _ => return DialogResponse::Ignored,
        }
        DialogResponse::Stay(None)
    }

    fn on_key_among_settings(&mut self, input: DialogInput) -> DialogResponse {
        match input.action {
            Some(BrowserAction::CopyPath) => self.copy(input.cursor),
            Some(BrowserAction::Open | BrowserAction::Back) => self.show(BudgetView::Choices),
            _ => DialogResponse::Ignored,
        }
    }

    fn copy(&self, index: usize) -> DialogResponse {
        let snippet = self.host().and_then(|host| host.snippets.get(index));
        DialogResponse::Stay(snippet.map(|snippet| DialogAnswer::CopyLines(snippet.text.clone())))
    }
}

impl Dialog for BudgetDialog {
    fn title(&self) -> &'static str {
        "Budget"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        let (Some(hosts), Some(host)) = (&self.hosts, self.host()) else {
            let text = match self.hosts {
                None => "Measuring…",
                Some(_) if context.scan.catalog.installation.is_of_paths() => {
                    "Start skilltop without a path to see the hosts' budgets."
                }
                Some(_) => "None of the hosts whose listing is known is installed here.",
            };
            content.page.paragraph(0, text, Tone::Plain);
            return;
        };
        draw::write_host_names(&mut content.header, hosts, self.current);
        draw::write_bars(&mut content.header, host);
        match self.view {
            BudgetView::Choices => draw::write_choices(content, host),
            BudgetView::Settings => draw::write_settings(content, host),
        }
    }

    fn item_count(&self) -> usize {
        self.host().map_or(0, |host| match self.view {
            BudgetView::Choices => host.planner.units.len(),
            BudgetView::Settings => host.snippets.len(),
        })
    }

    fn keys(&self, keymap: &Keymap) -> DialogKeys {
        let copy = KeyHint::new(keymap.browser.label(BrowserAction::CopyPath), "copy");
        DialogKeys::Custom(match self.view {
            BudgetView::Choices => vec![
                KeyHint::new("Space", "tick"),
                KeyHint::new("Enter", "settings"),
                copy,
                KeyHint::new("←→", "host"),
                KeyHint::new("s", "suggest"),
                KeyHint::new("n", "none"),
                KeyHint::new("Esc", "close"),
            ],
            BudgetView::Settings => vec![
                KeyHint::new("↑↓", "move"),
                copy,
                KeyHint::new("Esc", "back"),
            ],
        })
    }

    fn on_key(&mut self, input: DialogInput, _: &AppContext) -> DialogResponse {
        match (input.action, self.view) {
            // The key that opens it closes it too.
            (Some(BrowserAction::Budget), _) => DialogResponse::Close(None),
            (Some(BrowserAction::Right | BrowserAction::SwitchPane), _) => self.step_to_host(1),
            (Some(BrowserAction::Left), _) => self.step_to_host(-1),
            (_, BudgetView::Choices) => self.on_key_among_choices(input),
            (_, BudgetView::Settings) => self.on_key_among_settings(input),
        }
    }
}
