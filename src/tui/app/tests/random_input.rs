//! What must hold after any keys and clicks.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::select;
use ratatui::layout::Size;

use super::driver::{AppDriver, control, key, typed};
use crate::seeded;
use crate::tui::list::ListSelection;

const MAX_COLUMNS: u16 = 130;
const MAX_ROWS: u16 = 40;
const EDITS: usize = 30;

fn one_of(characters: &str) -> impl Strategy<Value = char> + use<> {
    select(characters.chars().collect::<Vec<_>>())
}

fn named_key() -> impl Strategy<Value = Event> {
    use KeyCode::{
        Backspace, Delete, Down, End, Enter, Home, Left, PageDown, PageUp, Right, Tab, Up,
    };

    let codes = select(vec![
        Backspace, Delete, Down, End, Enter, Home, Left, PageDown, PageUp, Right, Tab, Up,
    ]);
    let modifiers = select(vec![
        KeyModifiers::NONE,
        KeyModifiers::NONE,
        KeyModifiers::SHIFT,
        KeyModifiers::CONTROL,
    ]);
    (codes, modifiers).prop_map(|(code, modifiers)| key(code, modifiers))
}

/// Input that, in the editor, only moves the cursor and changes the text.
fn editing_event() -> impl Strategy<Value = Event> {
    prop_oneof![
        4 => named_key(),
        4 => one_of("ab :é日🫖\u{301}\u{202e}").prop_map(typed),
        2 => one_of("axvzykwunp").prop_map(control),
        1 => "[a\r\n\t\x1b日]{0,6}".prop_map(Event::Paste),
    ]
}

fn mouse_event() -> impl Strategy<Value = Event> {
    let kinds = select(vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Drag(MouseButton::Left),
        MouseEventKind::ScrollDown,
        MouseEventKind::ScrollUp,
    ]);
    (kinds, 0..MAX_COLUMNS, 0..MAX_ROWS).prop_map(|(kind, column, row)| {
        Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        })
    })
}

fn any_event() -> impl Strategy<Value = Event> {
    let escape = key(KeyCode::Esc, KeyModifiers::NONE);
    prop_oneof![
        3 => editing_event(),
        6 => one_of("/jkgGhl1234[]sefxamdcyYr?o v:zJKnN.").prop_map(typed),
        2 => select(vec![escape, control('s'), control('r'), control('f')]),
        1 => mouse_event(),
    ]
}

fn utf16_with_byte_order_mark(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_keys_lead_outside_the_rows_or_the_text(
        events in vec(any_event(), 80),
        width in 1..MAX_COLUMNS,
        height in 1..MAX_ROWS,
    ) {
        let mut driver = AppDriver::new("", Size::new(width, height));
        for event in events {
            driver.send(event);
            let list = &driver.app.list;
            prop_assert!(list.selection() != ListSelection::Nothing || list.cursor() == 0);
            if let Some(editor) = driver.editor() {
                let cursor = editor.text().cursor();
                let line = editor.text().buffer().text.split('\n').nth(cursor.row);
                prop_assert!(line.is_some_and(|line| cursor.column <= line.chars().count()));
            }
        }
    }

    #[test]
    fn open_edit_undo_and_save_give_the_same_bytes(
        text in "\u{feff}?([a \té日\x1b\r\u{202e}]{0,8}\r?\n){0,6}[a ]{0,3}",
        is_utf16: bool,
        events in vec(editing_event(), EDITS),
    ) {
        let bytes = if is_utf16 { utf16_with_byte_order_mark(&text) } else { text.into_bytes() };
        let mut driver = AppDriver::new("meeting", Size::new(100, 30));
        let path = driver.app.selected_entry().unwrap().path.clone();
        std::fs::write(&path, &bytes).unwrap();
        driver.type_keys("ex");
        prop_assert!(driver.editor().unwrap().has_unsaved_changes());

        for event in events {
            driver.send(event);
        }
        // The `x` is one more step to undo.
        for _ in 0..=EDITS {
            driver.send(control('z'));
        }
        driver.send(control('s'));

        let editor = driver.editor().unwrap();
        let line_count = editor.text().buffer().text.split('\n').count();
        prop_assert_eq!(editor.text().widget().lines().len(), line_count);
        prop_assert!(!editor.has_unsaved_changes());
        prop_assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
