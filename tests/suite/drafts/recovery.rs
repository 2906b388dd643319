//! Drafts that are kept, found and offered again.

use sha2::{Digest, Sha256};

use super::fixture::{
    DRAFTS, ENTER, FOLDER, GO_TO_END, GUIDE, LEAVE, SAVE, TEAPOT, assert_no_draft_is_left, draft,
    editor_with_draft, home, open_bundled_file, open_editor, stored_drafts,
};
use crate::home::{KETTLE, assert_has, skill_text};

#[test]
fn two_windows_keep_a_draft_each_and_both_are_offered() {
    let home = home();
    let windows = [open_editor(&home), open_editor(&home)];
    draft(&home, &windows[0], "Older");
    draft(&home, &windows[1], "Newer");
    assert_has(stored_drafts(&home), "Older");
    drop(windows);

    let terminal = home.browse();
    terminal.press("e").see("Draft 1 of 2").see("+Newer");
    terminal.press("n").see("Draft 2 of 2").see("+Older");
    terminal.press("r").see("Kept 1 other draft");
    terminal.press(SAVE).see("Saved");
    assert!(home.read(KETTLE).ends_with("Older"));

    terminal.press(LEAVE).see("kettle ✎");
    terminal.press("e").see("also changed").see("+Newer");
    terminal.press("D").lose("Recover");
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_running_windows_draft_is_neither_offered_nor_touched() {
    let home = home();
    let first = editor_with_draft(&home);
    let second = home.browse();
    second.press("e").see("Another window has unsaved changes");
    second
        .press(GO_TO_END)
        .press("Mine")
        .press(SAVE)
        .see("Saved");
    second.press(LEAVE).see("Overview");
    second.press("u").see("No draft is waiting");

    drop(first);
    second.press("e").see("+Precious");
}

#[test]
fn a_restored_draft_outlives_a_second_kill_and_is_not_doubled() {
    let home = home();
    drop(editor_with_draft(&home));
    let terminal = home.browse();
    terminal
        .press("e")
        .see("+Precious")
        .press("r")
        .see("● unsaved");
    draft(&home, &terminal, "Twice");
    drop(terminal);

    let terminal = home.browse();
    terminal
        .press("e")
        .see("Draft 1 of 1")
        .see("+PreciousTwice");
}

#[test]
fn the_draft_of_a_bundled_file_is_offered_from_its_skills_row() {
    let home = home();
    draft(&home, &open_bundled_file(&home, "Pour."), "Precious");

    let terminal = home.browse();
    terminal.see("kettle ✎").press("e").see("+Precious");
    terminal.press("n").see("kettle SKILL.md");
    terminal
        .press(LEAVE)
        .see("Overview")
        .press("e")
        .see("+Precious");
    terminal.press("r").press(SAVE).see("Saved guide.md");
    assert_eq!(home.read(GUIDE), "Pour.\nPrecious");
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_version_1_draft_of_a_bundled_file_is_restored_whole() {
    let home = home();
    let path = home.path(GUIDE).display().to_string();
    let name = hex::encode(&Sha256::digest(format!("{path}\0"))[..16]);
    let stored = format!(r#"{{"version":1,"path":"{path}","base":"00","text":"Kept é.\n"}}"#);
    home.plant(&format!("==> {DRAFTS}/{name}.json <==\n{stored}"));

    let terminal = home.browse();
    terminal.press("e").see("+Kept é.");
    terminal.press("r").press(SAVE).see("Saved guide.md");
    assert_eq!(home.read(GUIDE), "Kept é.\n");
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_draft_that_cannot_be_read_is_named_and_never_overwritten() {
    let home = home();
    let name = hex::encode(&Sha256::digest(format!("{}\0", home.path(KETTLE).display()))[..16]);
    let damaged = format!("{DRAFTS}/{name}.json");
    home.plant(&format!("==> {damaged} <==\n{{\"text\":\"Half"));

    let terminal = home.browse();
    terminal.press("e").see("an earlier draft is damaged");
    draft(&home, &terminal, "Precious");
    terminal.press(SAVE).see("Saved");
    assert_has(home.read(&damaged), "Half");
}

#[test]
fn a_draft_follows_a_folder_that_was_renamed_after_the_kill() {
    let home = home();
    drop(editor_with_draft(&home));
    home.shell(&format!("mv {FOLDER} .claude/skills/teapot"));

    let terminal = home.browse();
    terminal.see(" ✎").press("e").see("+Precious");
    terminal.press("r").press(SAVE).see("Saved");
    assert!(home.read(TEAPOT).ends_with("Precious"));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_draft_does_not_pass_to_the_skill_that_a_link_in_its_place_leads_to() {
    let home = home();
    drop(editor_with_draft(&home));
    home.shell(&format!(
        "mv {FOLDER} .claude/skills/teapot && ln -s urn {FOLDER}"
    ));

    let terminal = home.browse();
    terminal.see("kettle ✎").press("e").see("+Precious");
    terminal.press("r").press(SAVE).see("Saved");
    assert!(home.read(TEAPOT).ends_with("Precious"));
    assert_eq!(home.read(KETTLE), skill_text("urn", "Text."));
}

#[test]
fn the_draft_of_a_deleted_skill_is_listed_and_can_bring_it_back() {
    let home = home();
    drop(editor_with_draft(&home));
    home.shell(&format!("rm -r {FOLDER}"));

    let terminal = home.browse();
    terminal
        .see("(u shows it)")
        .press("u")
        .see("Unsaved drafts");
    terminal.press(ENTER).see("+Precious");
    terminal.press("r").press(SAVE).see("create it again");
    terminal.press("C").see("Saved");
    assert_eq!(
        home.read(KETTLE),
        skill_text("kettle", "See guide.md.") + "Precious"
    );
    home.write("project/new.md", "");
    let permissions = |name| home.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions(KETTLE), permissions("project/new.md"));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_short_unmarked_paste_discards_nothing() {
    // It parts the paste from the answer, even if they arrive together.
    const DOWN: &str = "\x1b[B";

    for pasted in ["and then done", "done", "and", "do\r"] {
        let home = home();
        let terminal = editor_with_draft(&home);
        terminal.press(LEAVE).see("Unsaved changes");
        terminal
            .press(&format!("{pasted}{DOWN}k"))
            .see("Kept as a draft");
        terminal.press("e").see("+Precious");
        terminal
            .press(&format!("Do this first{DOWN}n"))
            .see("Not pasted");
        assert_has(stored_drafts(&home), "Precious");
    }
}

#[test]
fn a_version_1_draft_of_unmarked_utf16_is_saved_as_utf8() {
    let home = home();
    let text = skill_text("kettle", "Text.");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write(KETTLE, bytes);
    let kept = text + "Kept é.";
    let stored =
        serde_json::json!({"version": 1, "path": home.path(KETTLE), "base": "00", "text": kept});
    home.plant(&format!("==> {DRAFTS}/old.json <==\n{stored}"));

    let terminal = home.browse();
    terminal.press("e").see("would be saved as UTF-8");
    terminal.press("r").see("A save replaces the file");
    terminal.press(SAVE).see("Saved");
    assert_eq!(home.read(KETTLE), kept);
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn the_mark_follows_a_folder_that_is_renamed_while_the_list_is_shown() {
    let home = home();
    let terminal = editor_with_draft(&home);
    terminal.press(LEAVE).see("Unsaved changes");
    terminal.press("k").see("kettle ✎");
    home.shell(&format!("mv {FOLDER} .claude/skills/teapot"));

    terminal.see("teapot").see(" ✎");
}
