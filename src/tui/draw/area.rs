//! Arithmetic on rectangles of the screen. A result never reaches outside the area it came from.

use ratatui::layout::{Margin, Rect};

/// A length as the terminal counts it. One that is too large becomes the largest.
pub fn cells(length: usize) -> u16 {
    u16::try_from(length).unwrap_or(u16::MAX)
}

/// One row of `area`, counted from its top. It is empty if the area has no such row.
pub fn row_of(area: Rect, index: usize) -> Rect {
    let row = Rect {
        y: area.y.saturating_add(cells(index)),
        height: 1,
        ..area
    };
    row.intersection(area)
}

/// `area` without its first and last column.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The last `width` columns of `area`.
pub fn right_end(area: Rect, width: usize) -> Rect {
    let width = cells(width).min(area.width);
    Rect {
        x: area.right() - width,
        width,
        ..area
    }
}

/// The place for a title on the lower border of a box that fills `area`.
pub fn bottom_title_area(area: Rect) -> Rect {
    padded(row_of(area, usize::from(area.height).saturating_sub(1)))
}
