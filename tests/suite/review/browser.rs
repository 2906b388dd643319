//! The review in the browser, where `m` starts and cancels it.

use super::fixtures::{REVIEW_BY_COMMAND, audited_skill, half_true_reply, review_home};
use crate::home::{Home, KETTLE, assert_has};

const ENTER: &str = "\r";
const CTRL_S: &str = "\x13";
const CTRL_Q: &str = "\x11";

/// A home whose settings choose the stand-in, which hangs while the file `slow` exists.
fn home_with_backend() -> Home {
    let home = review_home();
    home.plant(
        "==> .config/skilltop/config.toml <==\n\
         [review]\nbackend = 'command'\ncommand = 'test -e ~/slow && sleep 600; reply'",
    );
    home
}

#[test]
fn without_a_backend_it_says_how_to_choose_one() {
    let home = review_home();
    let terminal = home.browse();
    terminal.see("Boils");
    terminal.press("m").see("No review backend is chosen");
}

#[test]
fn a_review_is_confirmed_first_and_can_be_cancelled_and_started_again() {
    let home = home_with_backend();
    home.write("slow", "");
    home.write("P3", half_true_reply());
    let terminal = home.browse();
    terminal.see("Boils");
    terminal.press("m").see("5 requests, about");
    terminal.press("y").see("asking");
    terminal.press("m").see("cancelled").lose("reviewing");
    assert!(!home.path("calls").exists());

    home.shell("rm slow");
    terminal.press("m").see("5 requests");
    terminal.press("y").see("review-prose");
}

#[test]
fn a_models_finding_that_is_acknowledged_there_is_so_in_the_shell_too() {
    let home = home_with_backend();
    home.write("P3", half_true_reply());
    let terminal = home.browse();
    terminal.see("Boils");
    terminal.press("m").see("5 requests");
    terminal.press("y").see("review-prose");
    terminal.press("a").see("acknowledged");

    let skill = audited_skill(&home, REVIEW_BY_COMMAND);
    let mut findings = skill["findings"].as_array().unwrap().iter();
    let found = findings.find(|it| it["rule"] == "review-prose").unwrap();
    assert_eq!(found["acknowledged"], true);
}

#[test]
fn a_models_edit_goes_into_the_buffer_and_saving_it_makes_the_review_stale() {
    let home = home_with_backend();
    home.write("P3", half_true_reply());
    let terminal = home.browse();
    terminal.see("Boils");
    terminal.press("m").see("5 requests");
    terminal.press("y").see("review-prose");
    terminal.press("f").see("+Boil.");
    terminal.press(ENTER).see("unsaved");
    assert_has(home.read(KETTLE), "Please do boil it.");

    terminal.press(CTRL_S).see("Saved");
    terminal.press(CTRL_Q).see("stale: the skill has changed");
}
