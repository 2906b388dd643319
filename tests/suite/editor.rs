//! The built-in editor and the outside one, in a pseudo-terminal.

use sha2::{Digest, Sha256};

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};
use crate::terminal::Terminal;

// What the terminal sends for the editor's default keys.
const GO_TO_END: &str = "\x1b[1;5F";
const FIND: &str = "\x06";
const LEAVE: &str = "\x11";
const QUICK_FIX: &str = "\x12";
const SAVE: &str = "\x13";
const REDO: &str = "\x19";
const UNDO: &str = "\x1a";
const ENTER: &str = "\r";
const ESC: &str = "\x1b";

const DRAFTS: &str = ".local/state/skilltop/drafts";

/// `text` as the terminal sends it when it is pasted.
fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Opens the first skill in the editor, and waits for its audit.
fn open_editor(home: &Home) -> Terminal {
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save").see("description ");
    terminal
}

pub fn wait_for_draft_with(home: &Home, word: &str) {
    home.shell(&format!(
        "for _ in $(seq 600); do
            grep -qs {word} {DRAFTS}/*.json && exit
            sleep 0.05
        done
        exit 1"
    ));
}

#[test]
fn a_typed_defect_shows_before_saving_and_can_be_fixed() {
    let home = Home::with_body("See guide.md.\n==> .claude/skills/kettle/guide.md <==\nText.");
    let original = home.read(KETTLE).replace('\n', "\r\n");
    home.write(KETTLE, &original);
    let terminal = open_editor(&home);
    terminal.press(GO_TO_END).press("[it](Guide.md)");
    terminal.see("wrong-case").see("unsaved");
    assert_eq!(home.read(KETTLE), original);

    terminal.press(QUICK_FIX).see("+[it](guide.md)");
    terminal.press(ENTER).see("no defects");
    terminal.press(UNDO).see("wrong-case");
    terminal.press(REDO).see("no defects");
    terminal.press(SAVE).see("Saved SKILL.md");
    assert_eq!(home.read(KETTLE), original + "[it](guide.md)");
}

#[test]
fn scores_follow_a_paste_and_undo_goes_by_word() {
    let home = Home::with_body("Text.");
    let terminal = open_editor(&home);
    let steps = pasted("## Steps\r\r1. List it.\r2. Sort it.\r3. Save it.\r");
    terminal.press(GO_TO_END).press(&steps);
    terminal.see("/12 → ").see("3. Save it.");

    terminal.press("alpha beta").see("alpha beta");
    terminal.press(UNDO).lose("beta").see("alpha");
    terminal.press(UNDO).press(UNDO).lose("unsaved");
}

#[test]
fn enter_on_a_finding_opens_its_line_and_find_moves_on() {
    let home = Home::with_body("Text.\n\nSee [a](gone.md).");
    let terminal = home.browse();
    terminal.press("2\t").see("dead-link");
    terminal.press(ENTER).see(" 9:9 ");
    terminal.press(FIND).press("title").see(" 5:3 ");
}

#[test]
fn dropping_a_byte_order_mark_changes_nothing_else() {
    let home = Home::with_body("");
    let text = skill_text("kettle", "\tText.");
    home.write(KETTLE, format!("\u{feff}{text}"));
    let terminal = home.browse();
    terminal.press("f").see("Drop the byte-order mark");
    terminal.press(ENTER).see("no defects");
    terminal.press(SAVE).see("Saved").lose("unsaved");
    assert_eq!(home.read(KETTLE), text);
}

#[test]
fn an_outside_edit_reloads_a_clean_buffer_and_conflicts_with_a_dirty_one() {
    let home = Home::with_body("First.");
    let terminal = open_editor(&home);
    home.write(KETTLE, skill_text("kettle", "Second."));
    terminal.see("Second.");

    terminal.press(GO_TO_END).press("Mine.").see("Mine.");
    home.write(KETTLE, skill_text("kettle", "Theirs."));
    terminal.see("changed on disk");
    terminal.press(SAVE).see("-Theirs.").see("+Mine.");
    assert_has(home.read(KETTLE), "Theirs.");

    // Someone who types on must not answer with the `o` or the `r` of a word.
    terminal
        .press("more")
        .press(ESC)
        .lose("-Theirs.")
        .see("Mine.");
    assert_has(home.read(KETTLE), "Theirs.");
    terminal.press(SAVE).see("-Theirs.").press("O").see("Saved");
    assert_eq!(home.read(KETTLE), skill_text("kettle", "Second.") + "Mine.");
}

#[test]
fn a_failed_save_keeps_both_texts_and_leaving_asks() {
    let home = Home::with_body("Old.");
    let original = home.read(KETTLE);
    let terminal = open_editor(&home);
    home.shell(&format!("chmod 444 {KETTLE}"));
    terminal.press(GO_TO_END).press("New.").press(SAVE);
    terminal.see("Not saved: the file is read-only").see("New.");

    terminal.press(LEAVE).see("Save them before leaving?");
    terminal.press("d").see("Overview");
    assert_eq!(home.read(KETTLE), original);
}

#[test]
fn a_write_that_stops_halfway_leaves_the_old_file_and_no_other() {
    let home = Home::with_body(&"Old words.\n".repeat(400));
    let original = home.read(KETTLE);
    // A limit on the size of files fails a write as a full disk does.
    let terminal = home.open_after("trap '' XFSZ; ulimit -f 1");
    terminal.see("● watching").press("e").see("Old words.");
    terminal.press(GO_TO_END).press("New.").see("New.");

    terminal
        .press(SAVE)
        .see("Not saved: File too large")
        .see("New.");
    assert_eq!(home.read(KETTLE), original);
    assert_eq!(home.shell("ls -A .claude/skills/kettle"), "SKILL.md\n");
}

/// Starts again, and expects to be offered a draft that ends in `word`.
fn assert_draft_is_recovered(home: &Home, word: &str) {
    let terminal = home.browse();
    terminal.see("kettle ✎");
    // What is typed ahead must not answer the question.
    terminal.press("e").press("add").see(&format!("+{word}"));
    terminal.press("r").see("● unsaved");
    terminal.press(SAVE).see("Saved");
    assert!(home.read(KETTLE).ends_with(word));
}

#[test]
fn a_draft_outlives_a_kill() {
    let home = Home::with_body("Text.");
    let mut terminal = open_editor(&home);
    terminal.press(GO_TO_END).press("Precious").see("Precious");
    wait_for_draft_with(&home, "Precious");
    terminal.signal("KILL");
    terminal.child.wait().unwrap();
    assert_draft_is_recovered(&home, "Precious");
}

#[test]
fn a_hang_up_writes_the_draft_at_once() {
    let home = Home::with_body("Text.");
    let mut terminal = open_editor(&home);
    terminal.press(GO_TO_END).press("Precious").see("Precious");
    terminal.signal("HUP");
    terminal.child.wait().unwrap();
    assert_draft_is_recovered(&home, "Precious");
}

/// This is how release 0.1.0 stores a draft.
#[test]
fn a_version_1_draft_of_a_file_that_has_changed_says_so() {
    let home = Home::with_body("Text.");
    let path = home.path(KETTLE).display().to_string();
    let name = hex::encode(&Sha256::digest(format!("{path}\0"))[..16]);
    let draft = format!(
        r#"{{"version":1,"path":"{path}","base":"00","text":"Kept.\n","plain_utf8":false}}"#
    );
    home.plant(&format!("==> {DRAFTS}/{name}.json <==\n{draft}"));
    home.browse().press("e").see("also changed").see("+Kept.");
}

#[test]
fn a_cached_copy_warns_and_invalid_text_is_read_only() {
    const PLUGIN: &str = ".claude/plugins/cache/a/kit/1";

    let home = Home::new(&skill(&format!("{PLUGIN}/skills/brew"), ""));
    let plugins = format!(r#"{{ "plugins": {{ "kit@a": {{ "installPath": "~/{PLUGIN}" }} }} }}"#);
    home.write(".claude/plugins/installed_plugins.json", plugins);
    let in_latin_1 = b"---\nname: brew\ndescription: caf\xe9\n---\n";
    home.write(&format!("{PLUGIN}/skills/brew/SKILL.md"), in_latin_1);

    let terminal = home.browse();
    terminal.press("e").see("will overwrite your changes");
    terminal.press("y").see("read-only").see("not valid text");
}

#[test]
fn the_read_only_flag_switches_editing_off() {
    let home = Home::with_body("Text.");
    let terminal = home.open(&["--read-only"], 100, 30);
    terminal.see("● watching");
    terminal.press("e").see("Started with --read-only");
}

#[test]
fn an_outside_editor_gets_its_arguments_the_line_and_every_key() {
    let mut home = Home::with_body("[a](gone.md)");
    let append_a_line = r#"echo "ready $1 $2"; read -r line; echo "$line" >> "$3""#;
    home.program("ed2", append_a_line);
    home.variables.push(("VISUAL", "ed2 'an option'".into()));
    let terminal = home.browse();
    terminal.press("2").see("dead-link");
    terminal.press("E").see("ready an option +7");

    // The browser would quit if it got this `q`.
    terminal.press("q [b](lost.md)\n").see("2 errors");
    assert!(home.read(KETTLE).ends_with("q [b](lost.md)\n"));
}

#[test]
fn a_second_window_leaves_the_first_ones_draft_alone() {
    let home = Home::with_body("Text.");
    let first = open_editor(&home);
    let mut second = open_editor(&home);
    first.press("Precious");
    wait_for_draft_with(&home, "Precious");

    second.press(LEAVE).see("Overview").press("q");
    second.child.wait().unwrap();
    wait_for_draft_with(&home, "Precious");
}
