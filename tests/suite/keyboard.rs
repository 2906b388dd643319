//! Pastes that the terminal does not mark, and the keys that move the cursor.

use crate::home::{Home, KETTLE, skill};
use crate::terminal::Terminal;

const GO_TO_END: &str = "\x1b[1;5F";
const CTRL_A: &str = "\x01";
const CTRL_E: &str = "\x05";
const CTRL_T: &str = "\x14";
const FIND: &str = "\x06";
const SAVE: &str = "\x13";
const UNDO: &str = "\x1a";
const ALT_LEFT: &str = "\x1b[1;3D";
const ALT_RIGHT: &str = "\x1b[1;3C";
const SHIFT_TAB: &str = "\x1b[Z";

fn edit_at_end(home: &Home) -> Terminal {
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save").press(GO_TO_END);
    terminal
}

fn home_with_keys(bindings: &str) -> Home {
    let home = Home::with_body("Text.");
    home.plant(&format!(
        "==> .config/skilltop/config.toml <==\n[keys]\n{bindings}"
    ));
    home
}

/// What is added to the file when `sent` arrives at its end, with Ctrl-S right behind.
fn appended_by(sent: &str) -> String {
    let home = Home::with_body("Text.");
    let original = home.read(KETTLE);
    let terminal = edit_at_end(&home);
    terminal.press(&format!("{sent}{SAVE}")).see("Saved");
    let saved = home.read(KETTLE);
    saved.strip_prefix(&original).unwrap().to_owned()
}

/// Lines of changing length, so that the reads end within characters and between CR and LF.
fn long_text(lines: usize) -> String {
    let line = |number| format!("- {number}\tthé 日本語 🫖\n\tTabbed\n    1. Spaced  \n\n");
    (0..lines).map(line).collect()
}

#[test]
fn a_long_paste_arrives_unchanged_with_any_line_ending() {
    for (lines, ending) in [(30, "\r"), (30, "\n"), (2000, "\r\n")] {
        let text = long_text(lines);
        let appended = appended_by(&text.replace('\n', ending));
        assert!(appended == text, "{lines} times {ending:?}");
    }
}

#[test]
fn a_paste_of_one_very_long_line_arrives_whole() {
    let text = "x".repeat(5000);
    assert!(appended_by(&text) == text);
}

#[test]
fn a_short_paste_keeps_its_tabs_and_lines() {
    assert_eq!(appended_by("a:\r\n\tb\r\n"), "a:\n\tb\n");
    assert_eq!(appended_by("a\r\nb"), "a\nb");
    assert_eq!(appended_by("\t"), "    ");
}

#[test]
fn a_paste_is_undone_at_once() {
    let home = Home::with_body("Text.");
    let terminal = edit_at_end(&home);
    terminal.press(&long_text(5)).see("unsaved");
    terminal.press(UNDO).lose("unsaved");
}

#[test]
fn a_paste_outside_the_editor_is_a_query_and_runs_no_command() {
    let home = Home::with_body("Text.");
    let terminal = home.browse();
    terminal.press("/").see("Enter keep");
    terminal.press("the first line\rquite another");
    terminal.see("line quite another");

    let terminal = home.browse();
    terminal.press(&"quick\r".repeat(300)).see("quick quick");
}

#[test]
fn a_paste_in_the_find_bar_stays_out_of_the_file() {
    let home = Home::with_body("Text.");
    let original = home.read(KETTLE);
    let terminal = edit_at_end(&home);
    terminal.press(FIND).press("one\ttwo").see("Find: one two");
    terminal.press(&long_text(30)).see("one two- 0 thé");
    terminal.press("\x11\x11").see("Overview");
    assert_eq!(home.read(KETTLE), original);
}

#[test]
fn ctrl_a_and_ctrl_e_go_to_the_ends_of_the_line() {
    assert_eq!(appended_by(&format!("mid{CTRL_A}<{CTRL_E}>")), "<mid>");
}

#[test]
fn every_form_of_alt_with_an_arrow_moves_by_word() {
    let forms = [
        (ALT_LEFT, ALT_RIGHT),
        ("\x1bb", "\x1bf"),
        ("\x1b\x1b[D", "\x1b\x1b[C"),
    ];
    for (left, right) in forms {
        let sent = format!("one two three{left}{left}X{right}Y");
        assert_eq!(appended_by(&sent), "one Xtwo Ythree", "{left:?}");
    }
}

#[test]
fn shift_selects_by_word() {
    for left in ["\x1b[1;4D", "\x1bB"] {
        assert_eq!(appended_by(&format!("one two{left}2")), "one 2");
    }
}

#[test]
fn select_all_has_a_key_that_needs_no_alt() {
    let home = Home::with_body("Text.");
    let terminal = edit_at_end(&home);
    terminal.press(&format!("{CTRL_T}All.{SAVE}")).see("Saved");
    assert_eq!(home.read(KETTLE), "All.");
}

#[test]
fn the_users_own_bindings_come_before_the_default_keys() {
    let home = home_with_keys("select-all = 'ctrl-a'\nsave = 'ctrl-t'\nfind = 'alt-b'");
    let terminal = home.browse();
    assert!(!terminal.raw().contains("keys."));
    terminal.press("e").see("Ctrl-T save");
    terminal
        .press(&format!("{CTRL_A}All.{CTRL_T}"))
        .see("Saved");
    assert_eq!(home.read(KETTLE), "All.");
    terminal.press("\x1bb").see("Find:");
}

#[test]
fn the_search_box_and_the_find_bar_move_as_the_editor_does() {
    let keys = format!("one two{ALT_LEFT}X{CTRL_A}<{CTRL_E}>");
    let home = Home::with_body("Text.");
    home.browse().press("/").press(&keys).see("<one Xtwo>");

    let terminal = edit_at_end(&home);
    terminal.press(FIND).press(&keys).see("Find: <one Xtwo>");
    terminal.press(CTRL_A).wait("the cursor on `<`", |shown| {
        let screen = shown.parser.screen();
        let (row, column) = screen.cursor_position();
        // In the middle of a frame, the cursor can be past the last column.
        let cell = screen.cell(row, column);
        cell.is_some_and(|cell| cell.contents() == "<")
    });
}

#[test]
fn keys_that_the_terminal_reports_under_another_name_can_be_bound() {
    let home = home_with_keys("down = 'shift-tab'\nup = 'ctrl-]'");
    home.plant(&skill(".claude/skills/pot", ""));
    let terminal = home.browse();
    terminal.press(SHIFT_TAB).see("▌✓ pot");
    terminal.press("\x1d").see("▌✓ kettle");
}
