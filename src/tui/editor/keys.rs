//! Keys, pastes and the mouse in the editor, and its hints.

use crossterm::event::{KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui_textarea::{DataCursor, TextArea};

use super::editable_text::{EditableText, OverLimit};
use super::find_bar::FindFrom;
use super::request::EditorRequest;
use super::state::{Direction, Editor};
use super::typing::{CursorKey, type_key};
use crate::edit::{CursorPosition, EditKind};
use crate::report::Tone;
use crate::tui::dialogs::HelpDialog;
use crate::tui::effect::SideEffect;
use crate::tui::keys::{EditorAction, KeyHint, KeyMode, Keymap};

/// The actions for the hint bar, most useful first.
const HINTS: [EditorAction; 7] = [
    EditorAction::Save,
    EditorAction::QuickFix,
    EditorAction::NextFinding,
    EditorAction::Undo,
    EditorAction::Find,
    EditorAction::EditorHelp,
    EditorAction::Leave,
];

impl Editor {
    pub fn hints(&self, keymap: &Keymap) -> Vec<KeyHint> {
        if self.find_bar.is_open() {
            return self.find_bar.hints();
        }
        HINTS.map(|action| keymap.editor.hint(action)).into()
    }

    pub fn on_key(
        &mut self,
        key: KeyEvent,
        page_rows: usize,
        keymap: &Keymap,
    ) -> Vec<EditorRequest> {
        let action = keymap.editor.action(key);
        if self.find_bar.is_open() && action != Some(EditorAction::Save) {
            return match self.find_bar.on_key(key, action) {
                Some(from) => self.find(from),
                None => Vec::new(),
            };
        }
        if let Some(action) = action {
            return self.perform(action, keymap);
        }
        if let Some(cursor_key) = CursorKey::of(key, page_rows) {
            self.text.navigate(|widget| cursor_key.apply(widget));
            self.visited_finding = None;
        } else if let Some(lock) = self.lock {
            return vec![lock.warning()];
        } else {
            return self.try_edit(|text| type_key(text, key));
        }
        Vec::new()
    }

    pub fn on_paste(&mut self, pasted: &str) -> Vec<EditorRequest> {
        if self.find_bar.is_open() {
            self.find_bar.paste(pasted);
            return self.find(FindFrom::Cursor);
        }
        if let Some(lock) = self.lock {
            return vec![lock.warning()];
        }
        self.try_edit(|text| text.insert(pasted))
    }

    /// Makes a change, or says why it was refused.
    fn try_edit(
        &mut self,
        edit: impl FnOnce(&mut EditableText) -> Result<(), OverLimit>,
    ) -> Vec<EditorRequest> {
        match self.edit(edit) {
            Ok(()) => Vec::new(),
            Err(error) => vec![EditorRequest::notify(Tone::Warning, error.to_string())],
        }
    }

    /// Moves the cursor to a click, or selects up to a drag. The text was drawn in `area`.
    pub fn on_pointer(&mut self, mouse: MouseEvent, area: Rect) {
        let widget = self.text.widget();
        let row = usize::from(mouse.row - area.y) + usize::from(widget.scroll_offset().0);
        let cell = usize::from(mouse.column - area.x)
            + usize::from(self.text.starts_with_wrapped_blank(row));
        let DataCursor(row, column) = widget.screen_to_data(row, cell);
        if matches!(mouse.kind, MouseEventKind::Down(_)) {
            self.text.cancel_selection();
        } else if !self.text.is_selecting() {
            self.text.navigate(TextArea::start_selection);
        }
        self.text.set_cursor(CursorPosition { row, column });
        self.visited_finding = None;
    }

    pub fn scroll_by(&mut self, rows: i16) {
        self.text.navigate(|widget| widget.scroll((rows, 0)));
    }

    fn perform(&mut self, action: EditorAction, keymap: &Keymap) -> Vec<EditorRequest> {
        let is_selecting = self.text.is_selecting();
        match action {
            EditorAction::Save => return self.save(),
            EditorAction::Leave if is_selecting => self.text.cancel_selection(),
            EditorAction::Copy if is_selecting => return self.copy(),
            // Ctrl-C is the key for copying, but it is also what people press to get out.
            EditorAction::Leave | EditorAction::Copy => return self.leave(),
            EditorAction::Cut if is_selecting => return self.cut(),
            EditorAction::Cut => {}
            EditorAction::Paste => return self.paste_copied(),
            EditorAction::SelectAll => self.text.navigate(TextArea::select_all),
            EditorAction::Undo => return self.step_history(EditableText::undo, "Nothing to undo"),
            EditorAction::Redo => return self.step_history(EditableText::redo, "Nothing to redo"),
            EditorAction::NextFinding => return self.go_to_finding(Direction::Forwards, keymap),
            EditorAction::PreviousFinding => {
                return self.go_to_finding(Direction::Backwards, keymap);
            }
            EditorAction::QuickFix => self.wants_fixes = true,
            EditorAction::Find => self.find_bar.open(),
            EditorAction::FindNext => return self.find(FindFrom::AfterCursor),
            EditorAction::EditorHelp => {
                let opened_in = KeyMode::Editor;
                return vec![EditorRequest::show(HelpDialog { opened_in })];
            }
        }
        Vec::new()
    }

    fn copy(&mut self) -> Vec<EditorRequest> {
        self.text.copy_selection();
        self.share_copied()
    }

    fn cut(&mut self) -> Vec<EditorRequest> {
        if self.lock.is_some() {
            return self.copy();
        }
        let refusal = self.try_edit(|text| text.change(EditKind::Standalone, TextArea::cut));
        if !refusal.is_empty() {
            return refusal;
        }
        self.share_copied()
    }

    /// Puts what was copied on the system's clipboard too.
    fn share_copied(&self) -> Vec<EditorRequest> {
        vec![EditorRequest::Effect(SideEffect::CopyToClipboard(
            self.text.copied(),
        ))]
    }

    fn paste_copied(&mut self) -> Vec<EditorRequest> {
        if let Some(lock) = self.lock {
            return vec![lock.warning()];
        }
        if self.text.copied().is_empty() {
            let advice = "Nothing was copied here; use the terminal's own paste";
            return vec![EditorRequest::notify(Tone::Dim, advice)];
        }
        self.try_edit(|text| text.change(EditKind::Standalone, TextArea::paste))
    }

    /// Undoes or redoes with `step`, and says `at_the_end` if there was no step to take.
    fn step_history(
        &mut self,
        step: fn(&mut EditableText) -> bool,
        at_the_end: &str,
    ) -> Vec<EditorRequest> {
        let has_stepped = self.edit(step);
        if has_stepped {
            Vec::new()
        } else {
            vec![EditorRequest::notify(Tone::Dim, at_the_end)]
        }
    }

    fn find(&mut self, from: FindFrom) -> Vec<EditorRequest> {
        if self.find_bar.is_empty() {
            return Vec::new();
        }
        self.update_parse();
        let source = &self.parsed.document.source;
        let cursor = source.offset(self.text.position());
        let Some(offset) = self.find_bar.next_match(&source.text, cursor, from) else {
            return vec![EditorRequest::notify(Tone::Warning, "No match")];
        };
        self.text.jump_to(source.position(offset));
        vec![EditorRequest::ClearNotice]
    }
}
