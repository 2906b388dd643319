//! A home with a skill to edit, and editors with unsaved text in it.

use crate::editor::wait_for_draft_with;
use crate::home::{Home, skill};
use crate::terminal::Terminal;

pub const GO_TO_END: &str = "\x1b[1;5F";
pub const LEAVE: &str = "\x11";
pub const SAVE: &str = "\x13";
pub const PASTE_COPIED: &str = "\x16";
pub const UNDO: &str = "\x1a";
pub const ENTER: &str = "\r";
pub const PASTED_TEXT: &str = "\x1b[200~Text\x1b[201~";

pub const AUDIT_LIMIT: usize = 2 * 1024 * 1024;

pub const DRAFTS: &str = ".local/state/skilltop/drafts";
pub const FOLDER: &str = ".claude/skills/kettle";
pub const GUIDE: &str = ".claude/skills/kettle/guide.md";
pub const TEAPOT: &str = ".claude/skills/teapot/SKILL.md";

/// Kettle with a guide, and a later skill that keeps the samples away when kettle has gone.
pub fn home() -> Home {
    let kettle = skill(FOLDER, "See guide.md.");
    let urn = skill(".claude/skills/urn", "Text.");
    Home::new(&format!("{kettle}==> {GUIDE} <==\nPour.\n{urn}"))
}

pub fn open_editor(home: &Home) -> Terminal {
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save");
    terminal
}

/// Opens the second file of the Files tab.
pub fn open_bundled_file(home: &Home, name: &str) -> Terminal {
    let terminal = home.browse();
    terminal.press("4\tj").see(name);
    terminal.press(ENTER).see("Ctrl-S save");
    terminal
}

/// Types `word` at the end of the text, and waits until a draft holds it.
pub fn draft(home: &Home, terminal: &Terminal, word: &str) {
    terminal.press(GO_TO_END).press(word).see("● unsaved");
    wait_for_draft_with(home, word);
}

/// An editor on kettle's SKILL.md, with the unsaved word `Precious`.
pub fn editor_with_draft(home: &Home) -> Terminal {
    let terminal = open_editor(home);
    draft(home, &terminal, "Precious");
    terminal
}

pub fn stored_drafts(home: &Home) -> String {
    home.shell(&format!("cat {DRAFTS}/*.json || true"))
}

/// Leaves a saved editor and quits, after which nothing may be left among the drafts.
#[track_caller]
pub fn assert_no_draft_is_left(home: &Home, mut terminal: Terminal) {
    terminal.press(LEAVE).lose("Ctrl-S save").press("q");
    terminal.child.wait().unwrap();
    assert_eq!(home.shell(&format!("ls -A {DRAFTS}")), "");
}
