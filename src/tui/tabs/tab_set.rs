//! The list of tabs, and the row of their titles.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::audit::AuditTab;
use super::files::FilesTab;
use super::overview::OverviewTab;
use super::source::SourceTab;
use super::tab::DetailTab;
use crate::report::{Line, Tone};
use crate::tui::draw::{Canvas, ClickTarget, cells};
use crate::tui::keys::BrowserAction;

/// With less room than this, only the current tab shows its name beside its number.
const ROOM_FOR_ALL_NAMES: u16 = 40;

/// The tabs from left to right. A variant's name is the tab's title.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Tab {
    #[default]
    Overview,
    Audit,
    Source,
    Files,
}

impl Tab {
    /// The action that shows this tab.
    pub fn action(self) -> BrowserAction {
        match self {
            Self::Overview => BrowserAction::Overview,
            Self::Audit => BrowserAction::Audit,
            Self::Source => BrowserAction::Source,
            Self::Files => BrowserAction::Files,
        }
    }
}

/// The state of every tab, so that each keeps its place while another is shown.
#[derive(Default)]
pub struct TabSet {
    pub overview: OverviewTab,
    pub audit: AuditTab,
    pub source: SourceTab,
    pub files: FilesTab,
}

impl TabSet {
    pub fn get(&self, tab: Tab) -> &dyn DetailTab {
        match tab {
            Tab::Overview => &self.overview,
            Tab::Audit => &self.audit,
            Tab::Source => &self.source,
            Tab::Files => &self.files,
        }
    }

    pub fn get_mut(&mut self, tab: Tab) -> &mut dyn DetailTab {
        match tab {
            Tab::Overview => &mut self.overview,
            Tab::Audit => &mut self.audit,
            Tab::Source => &mut self.source,
            Tab::Files => &mut self.files,
        }
    }
}

/// Draws the numbered titles on the pane's upper border.
pub fn draw_titles(canvas: &mut Canvas, area: Rect, current: Tab) {
    let mut line = Line::plain(" ");
    for (index, &tab) in Tab::VARIANTS.iter().enumerate() {
        let is_last = index + 1 == Tab::VARIANTS.len();
        let gap = if is_last { " " } else { "  " };
        let number = Line::new(format!("{} ", index + 1), Tone::Dim);
        let title = if tab == current {
            number
                .then(tab.to_string(), Tone::Current)
                .then(gap, Tone::Plain)
        } else if area.width >= ROOM_FOR_ALL_NAMES {
            number.then(format!("{tab}{gap}"), Tone::Plain)
        } else {
            number.then(" ", Tone::Plain)
        };
        let place = Rect {
            x: area.x + cells(line.width()),
            width: cells(title.width()),
            ..area
        };
        canvas
            .map
            .add_target(place.intersection(area), ClickTarget::TabTitle(index));
        line = line.join(title);
    }
    canvas.title(area, &line);
}
