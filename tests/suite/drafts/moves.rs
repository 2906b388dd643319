//! Saves of a file that was moved, replaced or deleted while it was open.

use super::fixture::{
    ENTER, FOLDER, GUIDE, SAVE, TEAPOT, assert_no_draft_is_left, draft, editor_with_draft, home,
    open_bundled_file,
};
use crate::home::{Home, KETTLE, skill, skill_text};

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
fn a_save_asks_about_a_file_that_was_given_any_other_name_or_place() {
    for name in [
        "SKILL.md.disabled",
        "SKILL.txt",
        "docs/old/SKILL.md",
        "../../off",
    ] {
        let home = home();
        let terminal = editor_with_draft(&home);
        home.shell(&format!(
            "cd {FOLDER} && mkdir -p docs/old && mv SKILL.md {name}"
        ));

        terminal.press(SAVE).see("seems to have moved");
        terminal.press("T").see("Saved to");
        assert!(!home.path(KETTLE).exists());
        assert!(home.read(&format!("{FOLDER}/{name}")).ends_with("Precious"));
    }
}

#[test]
fn another_editors_backup_is_not_taken_for_the_file() {
    let home = home();
    let terminal = editor_with_draft(&home);
    home.shell(&format!(
        "cd {FOLDER} && mv SKILL.md SKILL.md~ && echo Theirs. > SKILL.md"
    ));
    terminal.see("changed on disk").press(SAVE).see("-Theirs.");
    terminal.press("q").lose("-Theirs.");

    home.shell(&format!("mv {KETTLE} {KETTLE}.off"));
    terminal
        .press(SAVE)
        .see("seems to have moved")
        .see("SKILL.md.off");
}

#[test]
fn another_skills_identical_file_gets_neither_the_save_nor_the_draft() {
    let home = home();
    home.write(".claude/skills/urn/guide.md", "Pour.\n");
    let terminal = open_bundled_file(&home, "Pour.");
    draft(&home, &terminal, "Precious");
    home.shell(&format!("rm -r {FOLDER}"));
    terminal.press(SAVE).see("The file is gone");
    // The notice that the draft was kept may give way to the one that the skill has gone.
    terminal.press("K").see("? help");
    drop(terminal);

    let terminal = home.browse();
    terminal
        .see("(u shows it)")
        .press("u")
        .see("Unsaved drafts")
        .see("kettle/guide.md");
    terminal.press("q").lose("Unsaved drafts").lose("✎");
    terminal
        .press("4\tj")
        .see("Pour.")
        .press(ENTER)
        .see("Ctrl-S save");
}
