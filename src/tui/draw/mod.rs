//! The drawing that every part of the screen shares.

mod area;
mod canvas;
mod finding;
mod item_page;
mod screen_map;
mod theme;

pub use area::{bottom_title_area, cells, padded, row_of};
pub use canvas::{Canvas, Emphasis};
pub use finding::{FindingView, GUTTER_WITHOUT_DIGITS, gutter_mark};
pub use item_page::{ItemCursor, ItemPage, scroll_to_show};
pub use screen_map::{ClickTarget, ScreenMap};
pub use theme::Theme;
