//! The box round a dialog, its scrolling, and the keys that work in every dialog.

use std::any::Any;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::answer::{DialogAnswer, DialogResponse};
use super::choice::Choice;
use super::dialog::{Dialog, DialogInput, DialogKeys};
use crate::report::{Line, Page, Tone};
use crate::tui::context::AppContext;
use crate::tui::draw::{Canvas, ClickTarget, Emphasis, ItemCursor, ItemPage, cells, padded};
use crate::tui::jobs::BackgroundJob;
use crate::tui::keys::{BrowserAction, KeyHint, KeyMode, Keymap, Movement, is_for_typing};

/// A box fills the screen's width or height rather than leave less than this of the panes in view,
/// since a sliver of them would only look like litter.
const MIN_SPARE_COLUMNS: u16 = 24;
const MIN_SPARE_ROWS: usize = 3;

/// The height of a box that has a text field.
const TYPING_ROWS: usize = 24;

/// The border and a blank, on both sides.
const FRAME_COLUMNS: u16 = 4;
const FRAME_ROWS: usize = 2;

/// A dialog on the screen.
pub struct OpenDialog {
    dialog: Box<dyn Dialog>,
    cursor: usize,
    scroll: usize,
    /// Whether the next frame must scroll to the selected item.
    follows_cursor: bool,
}

impl OpenDialog {
    pub fn new(dialog: impl Dialog) -> Self {
        Self {
            dialog: Box::new(dialog),
            cursor: 0,
            scroll: 0,
            follows_cursor: true,
        }
    }

    /// Starts with another item selected than the first.
    pub fn with_cursor(self, cursor: usize) -> Self {
        Self { cursor, ..self }
    }

    /// Whether the dialog is a `D`.
    pub fn is<D: Dialog>(&self) -> bool {
        let dialog: &dyn Any = self.dialog.as_ref();
        dialog.is::<D>()
    }

    /// The dialog, if it is a `D`. This is how a job's result reaches the dialog that waits for it.
    pub fn get_mut<D: Dialog>(&mut self) -> Option<&mut D> {
        let dialog: &mut dyn Any = self.dialog.as_mut();
        dialog.downcast_mut()
    }

    pub fn is_question(&self, keymap: &Keymap) -> bool {
        matches!(self.dialog.keys(keymap), DialogKeys::Choices(_))
    }

    pub fn discarding_letters(&self) -> &'static [char] {
        self.dialog.discarding_letters()
    }

    pub fn hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        match self.dialog.keys(keymap) {
            DialogKeys::ScrollOnly => {
                vec![KeyHint::new("↑↓", "scroll"), KeyHint::new("Esc", "close")]
            }
            DialogKeys::Choices(choices) => choices
                .iter()
                .map(|choice| KeyHint::new(choice.letter, choice.meaning))
                .chain([KeyHint::new("Esc", "cancel")])
                .collect(),
            DialogKeys::Custom(hints) => hints,
        }
    }

    /// Reacts to a key. `beneath` says what the dialog lies over.
    pub fn on_key(
        &mut self,
        key: KeyEvent,
        beneath: KeyMode,
        page_rows: usize,
        context: &AppContext,
    ) -> DialogResponse {
        if is_for_typing(key)
            && let Some(field) = self.dialog.text_field()
        {
            let has_changed = field.on_key(key);
            if has_changed {
                self.start_over();
            }
            return DialogResponse::Stay(None);
        }
        let input = DialogInput {
            key,
            action: context.keymap.browser.action(key),
            cursor: self.cursor,
        };
        let response = self.dialog.on_key(input, context);
        if matches!(response, DialogResponse::StartOver) {
            self.start_over();
        }
        if !matches!(response, DialogResponse::Ignored) {
            return response;
        }
        // In the editor, the same keys mean copy and undo.
        if beneath == KeyMode::Browser
            && let Some(action) = job_control(input)
        {
            return DialogResponse::Stay(Some(DialogAnswer::Perform(action)));
        }
        if self.is_dismissed_by(input, &context.keymap) {
            return DialogResponse::Close(self.dialog.on_dismiss());
        }
        if let Some(movement) = input.action.and_then(Movement::of) {
            self.move_by(movement.rows(page_rows));
        }
        DialogResponse::Stay(None)
    }

    fn start_over(&mut self) {
        self.cursor = 0;
        self.scroll = 0;
        self.follows_cursor = true;
    }

    /// Returns whether the dialog has a text field to take the paste.
    pub fn paste(&mut self, pasted: &str) -> bool {
        let Some(field) = self.dialog.text_field() else {
            return false;
        };
        field.paste(pasted);
        self.start_over();
        true
    }

    pub fn wanted_job(&mut self, context: &AppContext) -> Option<BackgroundJob> {
        self.dialog.wanted_job(context)
    }

    fn is_dismissed_by(&self, input: DialogInput, keymap: &Keymap) -> bool {
        if input.key.code == KeyCode::Esc {
            return true;
        }
        match input.action {
            Some(BrowserAction::Quit | BrowserAction::Help | BrowserAction::Back) => true,
            Some(BrowserAction::Open) => !self.is_question(keymap),
            _ => false,
        }
    }

    /// Moves the cursor. Past the first or last item it goes on scrolling, since text may follow.
    pub fn move_by(&mut self, rows: isize) {
        let last = self.dialog.item_count().saturating_sub(1);
        let cursor = self.cursor.saturating_add_signed(rows).min(last);
        self.follows_cursor = cursor != self.cursor && rows.unsigned_abs() <= last;
        if !self.follows_cursor {
            self.scroll = self.scroll.saturating_add_signed(rows);
        }
        self.cursor = cursor;
    }

    /// Dims `area` and draws the dialog in the middle of it.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &AppContext) {
        let mut width = self.dialog.width().columns();
        if area.width < width + MIN_SPARE_COLUMNS {
            width = area.width;
        }
        let content = self.content(width.saturating_sub(FRAME_COLUMNS), context);
        let mut height = content.header.lines.len() + content.line_count() + FRAME_ROWS;
        // A box that changed its size with each letter would move the line that is being typed in.
        if self.dialog.text_field().is_some() {
            height = TYPING_ROWS;
        }
        if usize::from(area.height) < height + MIN_SPARE_ROWS {
            height = area.height.into();
        }

        canvas.buffer.set_style(area, Style::new().dim());
        canvas.text_cursor = None;
        let place = area.centered(Constraint::Length(width), Constraint::Length(cells(height)));
        let areas = canvas.bordered_box(place, Emphasis::Focused);
        let title = format!(" {} ", self.dialog.title());
        canvas.title(areas.title, &Line::new(title, Tone::Heading));
        // On a tiny screen, the header leaves one row for the items.
        let most_rows = areas.inside.height.saturating_sub(1);
        let header_rows = cells(content.header.lines.len()).min(most_rows);
        let rows = Layout::vertical([Constraint::Length(header_rows), Constraint::Fill(1)]);
        let [header, below] = rows.areas(areas.inside);
        canvas.lines(padded(header), &content.header.lines);
        self.draw_content(canvas, below, &content);
    }

    fn content(&self, width: u16, context: &AppContext) -> ItemPage {
        let mut content = ItemPage::new(width);
        self.dialog.write(&mut content, context);
        if let DialogKeys::Choices(choices) = self.dialog.keys(&context.keymap) {
            write_choices(&mut content.page, choices);
        }
        content
    }

    fn draw_content(&mut self, canvas: &mut Canvas, area: Rect, content: &ItemPage) {
        let wanted = if self.follows_cursor {
            content.item_lines_with_preface(self.cursor)
        } else {
            None
        };
        self.scroll = content.scroll_for(area, self.scroll, wanted);
        let cursor = ItemCursor {
            index: self.cursor,
            emphasis: Emphasis::Focused,
        };
        content.draw(canvas, area, self.scroll, Some(cursor), ClickTarget::Item);
        canvas.map.page_rows = area.height.into();
    }
}

/// The action of a key that interrupts or suspends the whole program.
fn job_control(input: DialogInput) -> Option<BrowserAction> {
    if input.key.code == KeyCode::Char('c') && input.key.modifiers == KeyModifiers::CONTROL {
        Some(BrowserAction::Quit)
    } else if input.action == Some(BrowserAction::Suspend) {
        Some(BrowserAction::Suspend)
    } else {
        None
    }
}

fn write_choices(page: &mut Page, choices: &[Choice]) {
    let mut line = Line::default();
    for choice in choices {
        line = line
            .then(choice.letter.to_string(), Tone::Heading)
            .then(format!(" {}   ", choice.meaning), Tone::Plain);
    }
    line = line.then("Esc", Tone::Heading).then(" cancel", Tone::Plain);
    page.gap();
    page.hang(Line::default(), line);
}
