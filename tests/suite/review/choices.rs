//! `triggers --review`, in which a stand-in program picks the skill.

use super::fixtures::review_home;
use crate::home::{assert_has, described};

const ASK: &[&str] = &[
    "triggers",
    "--request=boil water",
    "--review=command",
    "--review-command=reply",
];

#[test]
fn the_model_picks_from_the_listing_and_is_asked_only_once() {
    let home = review_home();
    home.plant(&described("urn", "Serves a crowd.", "Polish the tap."));
    home.write("triggers", "1: urn");
    for _ in 0..2 {
        let result = home.json(ASK);
        assert_eq!(result["request"]["winner"], "urn");
        assert_eq!(result["estimate"], false);
    }
    assert_eq!(home.read("calls"), "triggers\n");
    let prompt = home.read("triggers.prompt");
    assert_has(&prompt, "- urn: Serves a crowd.");
    assert!(!prompt.contains("Polish"));
}

#[test]
fn a_name_that_is_not_listed_is_no_choice() {
    let home = review_home();
    home.write("triggers", "1: cauldron");
    let ran = home.run(ASK);
    assert_eq!(ran.code, 2);
    assert_has(ran.out, "An estimate");
    assert_has(ran.err, "the model made no choice");
}
