//! Where the last frame put things, for the mouse and for paging.

use ratatui::layout::{Position, Rect};

use crate::catalog::Kind;

/// Something on the screen that reacts to the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClickTarget {
    /// The name of a kind in the header.
    Kind(Kind),
    SearchBox,
    ListPane,
    /// A row of the list, by its index.
    ListRow(usize),
    DetailPane,
    /// The title of a tab, counted from the left.
    TabTitle(usize),
    /// An item of a tab or a dialog, by its index.
    Item(usize),
    EditorText,
    /// A finding beside the editor, by its index in the audit.
    EditorFinding(usize),
}

/// What the app needs to remember of a frame.
#[derive(Clone, Debug, Default)]
pub struct ScreenMap {
    /// Later ones lie on top.
    targets: Vec<(Rect, ClickTarget)>,
    /// How many rows the part that takes the keys showed.
    pub page_rows: usize,
    /// Whether the screen was so narrow that the list filled it.
    pub shows_only_list: bool,
}

impl ScreenMap {
    pub fn add_target(&mut self, area: Rect, target: ClickTarget) {
        self.targets.push((area, target));
    }

    /// The topmost target at `position`, and the area that it covers.
    pub fn target_at(&self, position: Position) -> Option<(Rect, ClickTarget)> {
        self.targets
            .iter()
            .rfind(|(area, _)| area.contains(position))
            .copied()
    }
}
