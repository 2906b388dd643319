//! What every tab of the detail pane must provide.

use ratatui::layout::Rect;

use crate::tui::context::AppContext;
use crate::tui::draw::{Canvas, Emphasis};
use crate::tui::jobs::{EntryDetail, FilePlace, FilePreview};
use crate::tui::keys::BrowserAction;

/// The hints of a tab that has no actions of its own.
pub const GENERAL_HINTS: &[BrowserAction] = &[
    BrowserAction::Read,
    BrowserAction::Edit,
    BrowserAction::Actions,
    BrowserAction::Zoom,
    BrowserAction::EditOutside,
    BrowserAction::Compare,
    BrowserAction::CopyPath,
    BrowserAction::Search,
    BrowserAction::Help,
    BrowserAction::Back,
];

/// What a tab draws from.
pub struct TabContext<'a> {
    pub app: &'a AppContext,
    pub detail: &'a EntryDetail,
    /// The file that was last loaded for [`DetailTab::previewed_file`].
    pub preview: Option<&'a FilePreview>,
    pub emphasis: Emphasis,
}

/// The state, keys, hints and drawing of one tab.
///
/// A tab goes back to its default state when another entry is shown. No method has a default, so
/// the compiler lists whatever a new tab lacks.
pub trait DetailTab {
    /// The actions for the hint bar, most useful first.
    fn hints(&self) -> &'static [BrowserAction];

    /// Moves the cursor, or scrolls if the tab has none. A negative number goes up.
    fn move_by(&mut self, rows: isize, detail: &EntryDetail);

    /// The index of the selected item, or `None` in a tab that only scrolls.
    fn cursor(&self) -> Option<usize>;

    /// Selects an item, or the last one if there are not that many.
    fn set_cursor(&mut self, item: usize, detail: &EntryDetail);

    /// Where the editor should open, given the name of the entry's main file. `detail` is `None`
    /// while it is being loaded.
    fn edit_place(&self, main_file: String, detail: Option<&EntryDetail>) -> FilePlace;

    /// The name of the file whose coloured text the tab needs.
    fn previewed_file<'a>(&self, detail: &'a EntryDetail) -> Option<&'a str>;

    /// Draws the tab, and remembers how far it had to scroll.
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &TabContext);
}
