//! The Files tab: the tree of a skill's files, and below it the one that is selected.

use ratatui::layout::{Constraint, Layout, Rect};

use super::file_view::{draw_file, draw_missing_file};
use super::tab::{DetailTab, GENERAL_HINTS, TabContext};
use crate::audit::Reach;
use crate::report::{Line, Page, Tone};
use crate::text;
use crate::tui::draw::{Canvas, ClickTarget, ItemCursor, ItemPage, cells, padded};
use crate::tui::jobs::{EntryDetail, FilePlace};
use crate::tui::keys::BrowserAction;

const INDENT: &str = "  ";

/// The tree of files, with a cursor.
#[derive(Default)]
pub struct FilesTab {
    cursor: usize,
    scroll: usize,
    /// The index of the first line of the preview that is in view.
    preview_scroll: usize,
}

/// One file of the tree.
struct ListedFile<'a> {
    /// Its path from the skill's folder, with `/` between the parts.
    name: &'a str,
    size: u64,
}

impl FilesTab {
    /// Selects the file of `place`, or the first if there is none, and scrolls to its line.
    pub fn select_place(&mut self, place: &FilePlace, detail: &EntryDetail) {
        let files = listed_files(detail);
        self.cursor = files
            .iter()
            .position(|file| file.name == place.name)
            .unwrap_or(0);
        self.preview_scroll = place.position.line.saturating_sub(1);
    }

    pub fn scroll_preview(&mut self, rows: isize) {
        self.preview_scroll = self.preview_scroll.saturating_add_signed(rows);
    }

    fn selected_file<'a>(&self, detail: &'a EntryDetail) -> Option<&'a str> {
        Some(listed_files(detail).get(self.cursor)?.name)
    }
}

impl DetailTab for FilesTab {
    fn hints(&self) -> &'static [BrowserAction] {
        GENERAL_HINTS
    }

    fn move_by(&mut self, rows: isize, detail: &EntryDetail) {
        self.set_cursor(self.cursor.saturating_add_signed(rows), detail);
    }

    fn cursor(&self) -> Option<usize> {
        Some(self.cursor)
    }

    fn set_cursor(&mut self, item: usize, detail: &EntryDetail) {
        let item = item.min(listed_files(detail).len().saturating_sub(1));
        if item != self.cursor {
            self.cursor = item;
            self.preview_scroll = 0;
        }
    }

    fn edit_place(&self, main_file: String, detail: Option<&EntryDetail>) -> FilePlace {
        match detail.and_then(|detail| self.selected_file(detail)) {
            Some(name) => FilePlace::at_line(name.to_owned(), self.preview_scroll + 1),
            None => FilePlace::at_line(main_file, 1),
        }
    }

    fn previewed_file<'a>(&self, detail: &'a EntryDetail) -> Option<&'a str> {
        self.selected_file(detail)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &TabContext) {
        if context.detail.skill.is_none() {
            draw_missing_file(canvas, area, context.detail);
            return;
        }
        let tree = file_tree(context.detail, padded(area).width);
        let most_tree_rows = usize::from(area.height) * 2 / 5;
        let [tree_area, divider, file_area] = Layout::vertical([
            Constraint::Length(cells(tree.line_count().min(most_tree_rows).max(1))),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(area);

        self.scroll = tree.scroll_for(tree_area, self.scroll, tree.item_lines(self.cursor));
        let cursor = ItemCursor {
            index: self.cursor,
            emphasis: context.emphasis,
        };
        tree.draw(
            canvas,
            tree_area,
            self.scroll,
            Some(cursor),
            ClickTarget::Item,
        );

        canvas.line(
            divider,
            &Line::new("─".repeat(divider.width.into()), Tone::Dim),
        );
        if let Some(preview) = context.preview {
            let title = Line::new(format!(" {} ", preview.name), Tone::Strong);
            canvas.title(padded(divider), &title);
            let scroll = draw_file(
                canvas,
                file_area,
                preview,
                context.detail,
                self.preview_scroll,
            );
            // For a moment, the preview is still that of the file before.
            if self.selected_file(context.detail) == Some(&preview.name) {
                self.preview_scroll = scroll;
            }
        }
    }
}

/// The main file and then the bundled ones, which is also the order of the audit's inventory.
fn listed_files(detail: &EntryDetail) -> Vec<ListedFile<'_>> {
    let Some(skill) = &detail.skill else {
        return Vec::new();
    };
    let mut files = vec![ListedFile {
        name: skill.main.name(),
        size: skill.main.text().len() as u64,
    }];
    for file in skill.bundle.files.iter() {
        files.push(ListedFile {
            name: &file.name,
            size: file.size,
        });
    }
    files
}

/// A page with an item for each file, and a line for each folder above its first file.
fn file_tree(detail: &EntryDetail, width: u16) -> ItemPage {
    let mut tree = ItemPage::new(width);
    let mut previous_folders = Vec::new();
    for (index, file) in listed_files(detail).into_iter().enumerate() {
        let mut folders: Vec<&str> = file.name.split('/').collect();
        let base_name = folders.pop().unwrap_or_default();
        write_new_folders(&mut tree.page, &folders, &previous_folders);

        let mut remarks = Line::default();
        if is_orphan(detail, index) {
            remarks = remarks.then(" orphan", Tone::Accent);
        }
        remarks = remarks.then(format!("{:>10}", text::format_size(file.size)), Tone::Dim);
        let name = INDENT.repeat(folders.len()) + base_name;
        let name_width = usize::from(width).saturating_sub(remarks.width());
        let line = Line::default()
            .column(name, name_width, Tone::Plain)
            .join(remarks);
        tree.add_item(|page| page.push(line));
        previous_folders = folders;
    }
    tree
}

/// Writes those of a file's folders that the file before it was not in.
fn write_new_folders(page: &mut Page, folders: &[&str], previous: &[&str]) {
    let shared = folders
        .iter()
        .zip(previous)
        .take_while(|(new, old)| new == old)
        .count();
    for (depth, folder) in folders.iter().enumerate().skip(shared) {
        let name = format!("{}{folder}/", INDENT.repeat(depth));
        page.push(Line::new(name, Tone::Accent));
    }
}

/// Whether nothing in the skill leads to the file with this index.
fn is_orphan(detail: &EntryDetail, index: usize) -> bool {
    let Some(audit) = &detail.audit else {
        return false;
    };
    let file = audit.inventory.files.get(index);
    file.is_some_and(|file| file.reach == Reach::Orphan)
}
