//! Keys in the editor.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea};

use crate::edit::Stroke;
use crate::report::Tone;
use crate::text::{self, Position};
use crate::tui::action::{Action, Mode};
use crate::tui::message::Effect;
use crate::tui::state::{App, Editor, Offer, Overlay, Question};

impl App {
    pub(super) fn on_editor_key(&mut self, key: KeyEvent) {
        let (action, page) = (self.keymap.action(key, Mode::Editor), self.layout.page);
        let Some(editor) = &mut self.editor else {
            return;
        };
        if editor.is_finding && !matches!(action, Some(Action::Save)) {
            return self.on_find_key(key, action);
        }
        match action {
            Some(Action::Leave) if editor.area.is_selecting() => editor.area.cancel_selection(),
            Some(Action::Copy | Action::Cut) if editor.area.is_selecting() => {
                if action == Some(Action::Cut) && editor.locked.is_none() {
                    editor.change(Stroke::Whole, TextArea::cut)
                } else {
                    editor.area.copy()
                }
                let copied = editor.copied();
                self.ask(Effect::Copy(copied));
            }
            Some(Action::Leave | Action::Copy) if editor.is_dirty() => {
                self.overlay = Some(Question::Unsaved.into())
            }
            Some(Action::Leave | Action::Copy) => self.close_editor(),
            Some(Action::Save) => self.save(),
            Some(Action::Undo) if !editor.undo() => self.say(Tone::Dim, "Nothing to undo"),
            Some(Action::Redo) if !editor.redo() => self.say(Tone::Dim, "Nothing to redo"),
            Some(Action::NextFinding) => self.go_to_finding(true),
            Some(Action::PreviousFinding) => self.go_to_finding(false),
            Some(Action::QuickFix) => editor.offers_fixes = true,
            Some(Action::Find) => (editor.find, editor.is_finding) = (TextArea::default(), true),
            Some(Action::FindNext) => self.find(true),
            Some(Action::SelectAll) => editor.move_cursor(TextArea::select_all),
            Some(Action::Paste) => editor.change(Stroke::Whole, TextArea::paste),
            Some(Action::EditorHelp) => self.overlay = Some(Question::Help.into()),
            Some(_) => {}
            None if move_by(editor, key, page) => editor.finding = None,
            None => match editor.locked {
                Some(why) => self.say(Tone::Warning, format!("Read-only: {why}")),
                None => type_key(editor, key),
            },
        }
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        if editor.is_finding {
            editor
                .find
                .insert_str(text::visible(&text::one_line(pasted)));
            self.find(false);
        } else {
            editor.insert(pasted);
        }
    }

    fn on_find_key(&mut self, key: KeyEvent, action: Option<Action>) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        match (key.code, action) {
            (_, Some(Action::Leave | Action::Copy)) | (KeyCode::Up | KeyCode::Tab, _) => {
                editor.is_finding = false
            }
            (_, Some(Action::Find | Action::FindNext)) | (KeyCode::Enter | KeyCode::Down, _) => {
                self.find(true)
            }
            _ if !key.modifiers.contains(KeyModifiers::CONTROL) && editor.find.input(key) => {
                self.find(false)
            }
            _ => {}
        }
    }

    /// Goes to the match at or after the cursor, or with `is_next` to the one after that. It wraps around.
    fn find(&mut self, is_next: bool) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        editor.parse();
        let (source, (row, column)) = (&editor.document.source, editor.cursor());
        let (needle, text) = (
            editor.find.lines().concat().to_ascii_lowercase(),
            source.text.to_ascii_lowercase(),
        );
        let from = text.ceil_char_boundary(
            source.offset(Position {
                line: row + 1,
                column: column + 1,
            }) + usize::from(is_next),
        );
        match text[from..]
            .find(&needle)
            .map(|at| from + at)
            .or_else(|| text.find(&needle))
        {
            _ if needle.is_empty() => {}
            Some(at) => {
                editor.jump(source.position(at));
                self.notice = None;
            }
            None => self.say(Tone::Warning, "No match"),
        }
    }

    /// In the order of the file. Those about the whole file count as being at its top.
    fn go_to_finding(&mut self, forwards: bool) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        let top = Position { line: 1, column: 1 };
        let elsewhere = editor
            .audit
            .iter()
            .flat_map(|audit| &audit.findings)
            .filter(|it| it.needs_attention() && it.file != editor.name && it.span.is_some())
            .count();
        let mut places: Vec<_> = editor
            .own_findings()
            .map(|(index, finding)| (finding.span.map_or(top, |span| span.start), Some(index)))
            .collect();
        places.sort();
        let here = (
            Position {
                line: editor.cursor().0 + 1,
                column: editor.cursor().1 + 1,
            },
            editor.finding,
        );
        let next = if forwards {
            places
                .iter()
                .find(|place| **place > here)
                .or(places.first())
        } else {
            places
                .iter()
                .rfind(|place| **place < here)
                .or(places.last())
        };
        match next.copied() {
            Some((place, index)) => {
                editor.jump(place);
                editor.finding = index;
            }
            None => self.say(Tone::Good, "No findings in this file"),
        }
        if elsewhere > 0 {
            self.say(
                Tone::Accent,
                format!(
                    "{elsewhere} more in other files: leave, then Enter on one in the Audit tab"
                ),
            );
        }
    }

    /// Call only when the audit is of the text as it is.
    pub(super) fn offer_fixes(&mut self) {
        const MOST: usize = 50;
        let Some(editor) = &self.editor else { return };
        let fixable: Vec<_> = editor
            .own_findings()
            .filter_map(|(index, finding)| Some((index, finding, finding.fix.as_ref()?)))
            .take(MOST)
            .collect();
        let cursor = fixable
            .iter()
            .position(|(index, ..)| Some(*index) == editor.current_finding())
            .unwrap_or(0);
        let offer =
            |(_, finding, fix): &(usize, &crate::finding::Finding, &crate::finding::Fix)| Offer {
                fix: (*fix).clone(),
                reason: finding
                    .message
                    .split(". ")
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
                diff: fix.diff(&editor.document.source),
                is_chosen: false,
            };
        match editor.locked {
            Some(why) => self.say(Tone::Warning, format!("Read-only: {why}")),
            None if fixable.is_empty() => {
                self.say(Tone::Dim, "No finding in this file has a quick fix")
            }
            None => {
                self.overlay = Some(Overlay {
                    cursor,
                    ..Question::Fixes(fixable.iter().map(offer).collect()).into()
                })
            }
        }
    }
}

/// False if the key is not one that moves.
fn move_by(editor: &mut Editor, key: KeyEvent, page: usize) -> bool {
    let is_far = key
        .modifiers
        .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    let (step, times) = match (key.code, is_far) {
        (KeyCode::Left, true) => (CursorMove::WordBack, 1),
        (KeyCode::Right, true) => (CursorMove::WordForward, 1),
        (KeyCode::Home, true) => (CursorMove::Jump(0, 0), 1),
        (KeyCode::End, true) => (CursorMove::Jump(u16::MAX, u16::MAX), 1),
        (KeyCode::Left, _) => (CursorMove::Back, 1),
        (KeyCode::Right, _) => (CursorMove::Forward, 1),
        (KeyCode::Up, _) => (CursorMove::Up, 1),
        (KeyCode::Down, _) => (CursorMove::Down, 1),
        (KeyCode::Home, _) => (CursorMove::Head, 1),
        (KeyCode::End, _) | (KeyCode::Char('e'), true) => (CursorMove::End, 1),
        (KeyCode::PageUp, _) => (CursorMove::Up, page.max(1)),
        (KeyCode::PageDown, _) => (CursorMove::Down, page.max(1)),
        _ => return false,
    };
    editor.move_cursor(|area| {
        match (
            key.modifiers.contains(KeyModifiers::SHIFT),
            area.is_selecting(),
        ) {
            (true, false) => area.start_selection(),
            (false, true) => area.cancel_selection(),
            _ => {}
        }
        (0..times).for_each(|_| area.move_cursor(step));
    });
    true
}

fn type_key(editor: &mut Editor, key: KeyEvent) {
    let (is_control, is_alt) = (
        key.modifiers.contains(KeyModifiers::CONTROL),
        key.modifiers.contains(KeyModifiers::ALT),
    );
    // Windows reports AltGr as both.
    let (stroke, act): (_, fn(&mut TextArea<'static>) -> bool) =
        match (key.code, is_control != is_alt) {
            (KeyCode::Char(c), false) if text::is_hidden(c) => {
                return editor.insert(&c.to_string());
            }
            (KeyCode::Char(c), false) => {
                return editor.change(
                    if c == ' ' {
                        Stroke::Blank
                    } else {
                        Stroke::Letter
                    },
                    |area| area.insert_char(c),
                );
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                return editor.change(Stroke::Blank, TextArea::insert_newline);
            }
            (KeyCode::Tab, _) => (Stroke::Blank, TextArea::insert_tab),
            (KeyCode::Backspace, false) | (KeyCode::Char('h'), true) => {
                (Stroke::Erase, TextArea::delete_char)
            }
            (KeyCode::Delete, false) | (KeyCode::Char('d'), true) => {
                (Stroke::Erase, TextArea::delete_next_char)
            }
            (KeyCode::Backspace | KeyCode::Char('w'), true) => {
                (Stroke::Whole, TextArea::delete_word)
            }
            (KeyCode::Delete, true) => (Stroke::Whole, TextArea::delete_next_word),
            (KeyCode::Char('k'), true) => (Stroke::Whole, TextArea::delete_line_by_end),
            (KeyCode::Char('u'), true) => (Stroke::Whole, TextArea::delete_line_by_head),
            _ => return,
        };
    editor.change(stroke, act);
}
