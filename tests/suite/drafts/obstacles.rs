//! Files that are large or read-only, and pastes that cannot go in.

use std::fs;

use super::fixture::{
    AUDIT_LIMIT, GO_TO_END, PASTE_COPIED, PASTED_TEXT, SAVE, UNDO, editor_with_draft, home,
    open_bundled_file, open_editor, stored_drafts,
};
use crate::home::{Home, KETTLE, assert_has, skill_text};

#[test]
fn a_file_saved_past_the_audits_limit_opens_again() {
    const DATA: &str = ".claude/skills/kettle/data.txt";

    let home = Home::with_body("See data.txt.");
    let line = format!("{}\n", "-".repeat(63));
    home.write(DATA, line.repeat(AUDIT_LIMIT / line.len()));
    let terminal = open_bundled_file(&home, "data.txt");
    terminal.press("Over").press(SAVE).see("Saved data.txt");
    terminal
        .press("Again")
        .see("● unsaved")
        .press(SAVE)
        .lose("● unsaved");
    drop(terminal);

    open_bundled_file(&home, "data.txt").see("OverAgain");
}

#[test]
fn a_skill_file_saved_past_the_audits_limit_opens_again() {
    let home = home();
    let mut text = skill_text(
        "kettle",
        &format!("{}\n", "-".repeat(127)).repeat(16 * 1024),
    );
    text.truncate(AUDIT_LIMIT);
    home.write(KETTLE, &text);
    let terminal = open_editor(&home);
    terminal.press(GO_TO_END).press("Up").press(SAVE);
    terminal.see("audits do not read a file over 2 MiB");
    drop(terminal);

    let terminal = open_editor(&home);
    terminal
        .press(GO_TO_END)
        .press("!")
        .press(SAVE)
        .see("Saved");
    assert!(home.read(KETTLE) == text + "Up!");
}

#[test]
fn the_read_only_mark_follows_the_files_mode() {
    let home = home();
    home.shell(&format!("chmod 444 {KETTLE}"));
    let terminal = open_editor(&home);
    terminal.see("SKILL.md read-only");
    home.shell(&format!("chmod 644 {KETTLE}"));
    terminal
        .lose("read-only")
        .press("New")
        .press(SAVE)
        .see("Saved");

    home.shell(&format!("chmod 444 {KETTLE}"));
    terminal.see("SKILL.md read-only");
}

#[test]
fn a_deleted_file_is_put_back_with_the_mode_that_it_had_last() {
    let home = home();
    home.shell(&format!("chmod 444 {KETTLE}"));
    let terminal = editor_with_draft(&home);
    home.shell(&format!("chmod 644 {KETTLE}"));
    terminal.lose("read-only");
    fs::remove_file(home.path(KETTLE)).unwrap();

    terminal.press(SAVE).lose("● unsaved");
    let metadata = home.path(KETTLE).metadata().unwrap();
    assert!(!metadata.permissions().readonly());
}

#[test]
fn a_file_that_becomes_valid_text_becomes_editable() {
    let home = home();
    home.write(KETTLE, b"---\nname: kettle\ndescription: caf\xe9\n---\n");
    let terminal = open_editor(&home);
    terminal.see("SKILL.md read-only");

    home.write(KETTLE, skill_text("kettle", "Mended."));
    terminal
        .see("Mended.")
        .press(GO_TO_END)
        .press("New")
        .press(SAVE);
    terminal.see("Saved");
    assert!(home.read(KETTLE).ends_with("New"));
}

#[test]
fn the_draft_is_on_the_disk_by_the_time_a_save_in_place_fails() {
    let home = home();
    fs::hard_link(home.path(KETTLE), home.path("project/twin")).unwrap();
    home.shell(&format!("chmod 444 {KETTLE}"));
    let terminal = open_editor(&home);

    terminal.press(&format!("Precious{SAVE}")).see("Not saved");
    drop(terminal);
    assert_has(stored_drafts(&home), "Precious");
}

#[test]
fn a_paste_into_a_read_only_file_says_why_it_did_nothing() {
    let home = home();
    home.write(KETTLE, b"---\nname: kettle\ndescription: caf\xe9\n---\n");
    let terminal = open_editor(&home);
    terminal.see("SKILL.md read-only");
    for paste in [PASTED_TEXT, PASTE_COPIED] {
        terminal.press(UNDO).see("Nothing to undo");
        terminal.press(paste).see("Read-only:");
    }
}

#[test]
fn a_paste_that_has_no_effect_says_so() {
    let home = home();
    let terminal = editor_with_draft(&home);
    terminal.press(PASTE_COPIED).see("Nothing was copied here");

    home.write(KETTLE, skill_text("kettle", "Theirs."));
    terminal.see("changed on disk");
    terminal
        .press(&format!("{SAVE}{PASTED_TEXT}"))
        .see("-Theirs.");
    terminal.press("q").see("Not pasted");
}

#[test]
fn a_paste_past_the_editors_limits_is_refused() {
    for text in ["x\n".repeat(70_000), "x".repeat(100_000)] {
        let home = home();
        let terminal = editor_with_draft(&home);
        terminal
            .press(&format!("\x1b[200~{text}\x1b[201~"))
            .see("Not changed");
        terminal
            .press("!")
            .see("Precious!")
            .press(SAVE)
            .see("Saved");
        assert_eq!(
            home.read(KETTLE),
            skill_text("kettle", "See guide.md.") + "Precious!"
        );
    }
}

#[test]
fn a_save_says_when_the_file_will_open_read_only() {
    let home = home();
    let terminal = open_editor(&home);
    terminal.press("\x1b[200~a\0b\x1b[201~").press(SAVE);
    terminal.see("it will open read-only");
}
