//! The history in the browser.

use super::fixture::{NONE, install_plugin, pending, plugin_folder, recorded, with_edited_plugin};
use crate::home::{KETTLE, skill, skill_text};

const LEFT: &str = "\x1b[D";
const SAVE: &str = "\x13";

#[test]
fn a_change_is_counted_shown_and_accepted() {
    let home = recorded("Boil.");
    let terminal = home.browse();
    home.write(KETTLE, skill_text("kettle", "Simmer."));
    terminal.see("1 changed").see("H shows how");
    terminal
        .press("H")
        .see("+Simmer.")
        .press("a")
        .lose("1 changed");
    assert_eq!(pending(&home), NONE);
}

#[test]
fn an_edit_that_an_update_replaced_comes_back_by_the_users_own_save() {
    let home = with_edited_plugin();
    install_plugin(&home, "1.1.0", "Steep longer.");
    let file = format!("{}/skills/brew/SKILL.md", plugin_folder("1.1.0"));

    let terminal = home.browse();
    terminal
        .see("by an update that replaced your edit")
        .press("H")
        .see("-Steep my way.");
    terminal
        .see("restore edit")
        .press("\r")
        .see("This is the old version");
    assert_eq!(home.read(&file), skill_text("brew", "Steep longer."));
    terminal.press(SAVE).see("Saved");
    assert_eq!(home.read(&file), skill_text("brew", "Steep my way."));
}

#[test]
fn a_restored_file_has_its_old_form_again() {
    let old = skill_text("kettle", "Boil.");
    let as_utf16 = format!("\u{feff}{old}");
    for (new, in_words) in [
        (
            old.replace('\n', "\r\n").into_bytes(),
            "lines now end in CRLF",
        ),
        (
            format!("\u{feff}{old}More.\n").into_bytes(),
            "byte-order mark added",
        ),
        (
            as_utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "now in UTF-16LE",
        ),
        ([old.as_bytes(), b"Caf\xe9.\n"].concat(), "+Caf"),
    ] {
        let home = recorded("Boil.");
        home.write(KETTLE, new);
        let terminal = home.browse();
        terminal.see("1 changed").press("H").see(in_words);
        terminal
            .press(LEFT)
            .see("Right newer")
            .press("\r")
            .see("This is the old version");
        terminal.press(SAVE).see("Saved");
        assert_eq!(home.read(KETTLE), old, "{in_words}");
    }
}

#[test]
fn a_removed_skill_can_be_read_and_brought_back() {
    let home = recorded("Boil.");
    home.plant(&skill(".claude/skills/pot", "Only the pot knows."));
    home.run(&["changes", "--accept"]);
    home.shell("rm -r .claude/skills/pot");
    let terminal = home.browse();
    terminal
        .see("1 changed")
        .press("H")
        .see("first seen")
        .press("\t")
        .see("- pot");
    terminal
        .press("\r")
        .see("-Only the pot knows.")
        .press(LEFT)
        .see("+Only the pot knows.");
    terminal
        .press("\r")
        .see("This is the old version")
        .press(SAVE)
        .see("Saved");
    assert_eq!(
        home.read(".claude/skills/pot/SKILL.md"),
        skill_text("pot", "Only the pot knows.")
    );
}

#[test]
fn restoring_one_of_several_files_says_that_more_remain() {
    let home = recorded("Boil.");
    home.write(".claude/skills/kettle/guide.md", "Pour.");
    home.run(&["changes", "--accept"]);
    home.write(KETTLE, skill_text("kettle", "Simmer."));
    home.write(".claude/skills/kettle/guide.md", "Sip.");
    let terminal = home.browse();
    terminal.see("1 changed").press("H").see("+Simmer.");
    terminal.press(LEFT).see("+Pour.");
    terminal.press("\r").see("Which file");
    terminal.press("\r").see("The history has 1 more file");
}

#[test]
fn the_users_own_save_needs_no_accepting_even_just_before_quitting() {
    let home = recorded("Boil.");
    let mut terminal = home.browse();
    terminal
        .press("e")
        .see("1 ---")
        .press("\x1b[B\x1b[B\x1b[B\x1b[BMy ")
        .press(SAVE)
        .see("Saved");
    terminal.press("\x11").see("/ search").press("q");
    terminal.child.wait().unwrap();
    let versions = &home.json(&["changes", "kettle"])["histories"][0]["versions"];
    assert_eq!(versions[1]["accepted"], true);
}
