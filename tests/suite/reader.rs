//! The reader, the list of actions, and the ways through findings and to a new skill.

use crate::home::{Home, KETTLE, assert_has, skill};

fn home_with_links() -> Home {
    let filler = "Wait.\n\n".repeat(60);
    let body = format!(
        "See [scale](references/scale.md#soaking) and `tea-pot`.\n\n{filler}## Pouring\n\nPour **slowly**.\n\n{filler}[x](gone.md)"
    );
    let home = Home::with_body(&body);
    home.plant(&skill(".claude/skills/tea-pot", "Warm the pot."));
    home.plant(&format!("==> .claude/skills/kettle/references/scale.md <==\n{filler}## Soaking\n\nUse vinegar.\n\n[y](lost.md)"));
    home
}

#[test]
fn links_are_followed_to_a_file_and_to_a_skill_and_back() {
    let home = home_with_links();
    let terminal = home.browse();
    terminal
        .press("v\t\r")
        .see("› references/scale.md")
        .see("Use vinegar.");
    terminal.press("h").see("kettle › SKILL.md");
    terminal
        .press("\t\t\r")
        .see("tea-pot › SKILL.md")
        .see("Warm the pot.");
    terminal.press("q").see("Overview");
}

#[test]
fn find_and_the_outline_lead_to_a_line_that_e_edits() {
    let home = home_with_links();
    let terminal = home.browse();
    terminal.press("v/SLOWLY\r").see("Pour slowly.");
    terminal.press("s").see("Pour **slowly**.");
    terminal
        .press("sgo")
        .see("Outline")
        .press("j\r")
        .see("line 129");
    terminal.press("e").see("129:1").press("x\x13").see("Saved");
    terminal.press("\x11").see("x## Pouring").see("› SKILL.md");
    terminal.press("G").see("╰ gone.md does not exist");
}

#[test]
fn slash_in_the_source_tab_finds_in_the_source() {
    let home = home_with_links();
    let terminal = home.browse();
    terminal.press("3l/**slow").see("Pour **slowly**.");
}

#[test]
fn an_action_is_run_by_some_letters_of_its_name() {
    let home = home_with_links();
    let terminal = home.browse();
    terminal
        .press(":compare")
        .see("No such action applies here.");
    terminal.press("\x15srt\r").see("Sort by");
    terminal
        .press("\r")
        .see("by name, Z to A")
        .see("▌✓ tea-pot");
}

#[test]
fn one_key_steps_to_the_next_finding_of_a_rule_in_the_next_skill() {
    let home = Home::with_body("[a](first.md)");
    home.plant(&skill(".claude/skills/tea-pot", "Clean."));
    home.plant(&skill(".claude/skills/urn", "[a](second.md)"));
    let terminal = home.browse();
    terminal.press("/rule:dead-link\r").see("2 of 3");
    terminal
        .press(".")
        .see("│ [a](first.md)")
        .press(".")
        .see("│ [a](second.md)");
}

#[test]
fn the_editor_goes_on_to_a_finding_in_another_file() {
    let home = home_with_links();
    let terminal = home.browse();
    terminal.press("e").see("lost.md");
    terminal
        .press("\x0e")
        .see("[x](gone.md)")
        .press("\x0e")
        .see("Use vinegar.");
}

#[test]
fn a_new_skill_is_written_only_by_its_save_and_overwrites_nothing() {
    let home = Home::with_body("Text.");
    let before = home.read(KETTLE);
    let terminal = home.browse();
    terminal.press("nTea").see("The name is not in lower case.");
    terminal.press("\x15kettle\r").see("is there already");
    terminal.press("nbrew-tea\r").see("## Gotchas");
    assert!(!home.path(".claude/skills/brew-tea").exists());
    terminal.press("Brews.\x13").see("Saved SKILL.md");
    assert_has(
        home.read(".claude/skills/brew-tea/SKILL.md"),
        "name: brew-tea\ndescription: Brews.\n",
    );
    assert_eq!(home.read(KETTLE), before);
}
