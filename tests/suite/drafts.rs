//! Unsaved text when windows share a file, when files move, and when they cannot be written.

use std::fs;

use sha2::{Digest, Sha256};

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};
use crate::terminal::Terminal;

const GO_TO_END: &str = "\x1b[1;5F";
const LEAVE: &str = "\x11";
const SAVE: &str = "\x13";
const PASTE_COPIED: &str = "\x16";
const UNDO: &str = "\x1a";
const ENTER: &str = "\r";
const PASTED_TEXT: &str = "\x1b[200~Text\x1b[201~";

const AUDIT_LIMIT: usize = 2 * 1024 * 1024;

const DRAFTS: &str = ".local/state/skilltop/drafts";
const FOLDER: &str = ".claude/skills/kettle";
const GUIDE: &str = ".claude/skills/kettle/guide.md";
const TEAPOT: &str = ".claude/skills/teapot/SKILL.md";

/// Kettle with a guide, and a later skill that keeps the samples away when kettle has gone.
fn home() -> Home {
    let kettle = skill(FOLDER, "See guide.md.");
    let urn = skill(".claude/skills/urn", "Text.");
    Home::new(&format!("{kettle}==> {GUIDE} <==\nPour.\n{urn}"))
}

fn open_editor(home: &Home) -> Terminal {
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save");
    terminal
}

/// Opens the second file of the Files tab.
fn open_bundled_file(home: &Home, name: &str) -> Terminal {
    let terminal = home.browse();
    terminal.press("4\tj").see(name);
    terminal.press(ENTER).see("Ctrl-S save");
    terminal
}

/// Types `word` at the end of the text, and waits until a draft holds it.
fn draft(home: &Home, terminal: &Terminal, word: &str) {
    terminal.press(GO_TO_END).press(word).see("● unsaved");
    home.shell(&format!(
        "for _ in $(seq 600); do
            grep -qs {word} {DRAFTS}/*.json && exit
            sleep 0.05
        done
        exit 1"
    ));
}

/// An editor on kettle's SKILL.md, with the unsaved word `Precious`.
fn editor_with_draft(home: &Home) -> Terminal {
    let terminal = open_editor(home);
    draft(home, &terminal, "Precious");
    terminal
}

fn stored_drafts(home: &Home) -> String {
    home.shell(&format!("cat {DRAFTS}/*.json || true"))
}

/// Leaves a saved editor and quits, after which nothing may be left among the drafts.
#[track_caller]
fn assert_no_draft_is_left(home: &Home, mut terminal: Terminal) {
    terminal.press(LEAVE).lose("Ctrl-S save").press("q");
    terminal.child.wait().unwrap();
    assert_eq!(home.shell(&format!("ls -A {DRAFTS}")), "");
}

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
fn a_save_follows_a_renamed_folder() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!("mv {FOLDER} .claude/skills/teapot"));

    terminal.press(SAVE).lose("● unsaved");
    assert!(!home.path(FOLDER).exists());
    assert!(home.read(TEAPOT).ends_with("Precious"));
    // The audit is of the new folder.
    terminal.see("name-mismatch");
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_save_follows_a_renamed_parent() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell("mv .claude .attic");

    terminal.press(SAVE).lose("● unsaved");
    assert!(!home.path(".claude").exists());
    assert!(
        home.read(".attic/skills/kettle/SKILL.md")
            .ends_with("Precious")
    );
}

#[test]
fn a_save_follows_a_folder_that_was_moved_and_linked_back() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!(
        "mv {FOLDER} project/ && ln -s ~/project/kettle {FOLDER}"
    ));

    terminal.press(SAVE).lose("● unsaved");
    assert!(home.path(FOLDER).is_symlink());
    assert!(home.read("project/kettle/SKILL.md").ends_with("Precious"));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_save_asks_about_a_folder_that_was_moved_elsewhere() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!("mkdir .Trash && mv {FOLDER} .Trash/"));

    terminal
        .press(SAVE)
        .see("seems to have moved")
        .see(".Trash/kettle");
    terminal.press("T").see("Saved to");
    assert!(!home.path(FOLDER).exists());
    assert!(home.read(".Trash/kettle/SKILL.md").ends_with("Precious"));
}

#[test]
fn a_folder_in_the_trash_is_not_taken_for_one_that_was_renamed() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!(
        "mkdir .claude/trash && mv {FOLDER} .claude/trash/"
    ));

    terminal.press(SAVE).see("seems to have moved");
    terminal.press("C").see("Saved");
    assert!(home.read(KETTLE).ends_with("Precious"));
    assert_eq!(
        home.read(".claude/trash/kettle/SKILL.md"),
        skill_text("kettle", "See guide.md.")
    );
}

#[test]
fn a_save_asks_when_a_link_to_another_skill_has_taken_the_renamed_folders_place() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!(
        "mv {FOLDER} .claude/skills/teapot && ln -s urn {FOLDER}"
    ));

    terminal.press(SAVE).see("leads to another file");
    terminal.press("M").lose("● unsaved");
    assert!(home.path(FOLDER).is_symlink());
    assert!(home.read(TEAPOT).ends_with("Precious"));
    assert_eq!(home.read(KETTLE), skill_text("urn", "Text."));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_save_asks_about_a_file_that_was_moved_and_linked_back() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!(
        "mv {KETTLE} project/ && ln -s ~/project/SKILL.md {KETTLE}"
    ));

    terminal.press(SAVE).see("leads to another file");
    terminal.press("T").lose("● unsaved");
    assert!(home.path(KETTLE).is_symlink());
    assert!(home.read("project/SKILL.md").ends_with("Precious"));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_save_asks_about_a_renamed_file() {
    let home = home();
    let terminal = open_bundled_file(&home, "Pour.");
    draft(&home, &terminal, "Precious");
    home.shell(&format!("mv {GUIDE} {FOLDER}/manual.md"));

    terminal.press(SAVE).see("seems to have moved");
    terminal.press("T").see("kettle manual.md");
    assert!(!home.path(GUIDE).exists());
    assert_eq!(home.read(&format!("{FOLDER}/manual.md")), "Pour.\nPrecious");
}

#[test]
fn a_deleted_folder_is_not_made_again_and_the_text_can_be_kept() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!("rm -r {FOLDER}"));

    terminal.press(SAVE).see("The file is gone");
    terminal.press("K").see("Overview");
    assert!(!home.path(FOLDER).exists());
    terminal
        .press("u")
        .see("Unsaved drafts")
        .press(ENTER)
        .see("+Precious");
}

#[test]
fn a_link_in_the_files_place_is_never_replaced() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!("ln -sf ~/project/other.md {KETTLE}"));
    terminal.press(SAVE).see("The file is gone");
    terminal
        .press("C")
        .lose("The file is gone")
        .press(SAVE)
        .see("The file is gone");
    assert!(home.path(KETTLE).is_symlink());

    home.write("project/other.md", "Theirs.\n");
    terminal.press("q").lose("The file is gone");
    terminal.press(SAVE).see("leads to another file");
    terminal
        .press("T")
        .see("-Theirs.")
        .press("O")
        .lose("● unsaved");
    assert!(home.path(KETTLE).is_symlink());
    assert!(home.read("project/other.md").ends_with("Precious"));
    assert_no_draft_is_left(&home, terminal);
}

#[test]
fn a_save_asks_which_file_a_retargeted_link_means() {
    let home = Home::new(&(skill("one/kettle", "Text.") + &skill("two/kettle", "Text.")));
    home.shell(&format!(
        "mkdir -p .claude/skills && ln -s ~/one/kettle {FOLDER}"
    ));
    let terminal = editor_with_draft(&home);
    home.shell(&format!("ln -sfn ~/two/kettle {FOLDER}"));

    terminal
        .press(SAVE)
        .see("leads to another file")
        .see("two/kettle");
    terminal.press("M").lose("● unsaved");
    terminal
        .press("More")
        .see("● unsaved")
        .press(SAVE)
        .lose("● unsaved");
    assert!(home.read("one/kettle/SKILL.md").ends_with("PreciousMore"));
    assert_eq!(home.read(KETTLE), skill_text("kettle", "Text."));
}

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
