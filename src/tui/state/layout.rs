//! Where the last frame put things, for the mouse and for paging.

use ratatui::layout::{Position, Rect};

use super::Tab;
use crate::catalog::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Kind(Kind),
    Tab(Tab),
    Search,
    List,
    Row(usize),
    Detail,
    /// An item of the Audit or Files tab.
    Item(usize),
    Text,
    /// A finding beside the editor.
    Finding(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
    pub page: usize,
    pub list_offset: Option<usize>,
    pub detail_scroll: Option<usize>,
    pub overlay_scroll: Option<usize>,
}

impl Layout {
    pub fn at(&self, column: u16, row: u16) -> Option<(Rect, Target)> {
        self.targets
            .iter()
            .rfind(|(area, _)| area.contains(Position::new(column, row)))
            .copied()
    }
}
