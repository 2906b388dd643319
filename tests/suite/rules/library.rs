//! Where the rules that compare several skills keep quiet.

use super::example::plant;
use crate::home::Home;

fn sorter(name: &str, subject: &str) -> String {
    format!(
        "---\nname: {name}\n\
         description: Sorts {subject} files, photos, invoices and archives by date.\n---\n"
    )
}

/// The defects of `tidy`, which has this body, and of a skill beside it that is described alike.
fn defects_beside_lookalike(body: &str, name: &str, subject: &str) -> Vec<String> {
    let tidy = sorter("tidy", "loose");
    let lookalike = sorter(name, subject);
    plant(&format!(
        "{tidy}{body}\n==> ../{name}/SKILL.md <==\n{lookalike}"
    ))
    .defects()
}

#[test]
fn two_lookalikes_share_one_warning() {
    let defects = defects_beside_lookalike("", "order", "stray");
    assert_eq!(defects, ["duplicate-triggers"]);
}

#[test]
fn a_skill_that_points_to_its_lookalike_is_not_warned() {
    let body = "For stray files, use `order`.";
    let (tidy, order) = (sorter("tidy", "loose"), sorter("order", "stray"));
    let home = plant(&format!("{tidy}{body}\n==> ../order/SKILL.md <==\n{order}"));
    assert_eq!(home.run(&["audit", "tidy", "--strict"]).code, 0);
    assert_eq!(home.run(&["audit", "order", "--strict"]).code, 1);
}

#[test]
fn a_variant_for_a_subject_of_its_own_is_no_lookalike() {
    assert_eq!(defects_beside_lookalike("", "tidy-music", "music"), [""; 0]);
}

/// The layout of a skill in `folder` that converts pages of this kind.
fn converter(folder: &str, name: &str, kind: &str) -> String {
    format!(
        "==> .claude/skills/{folder}/SKILL.md <==\n---\nname: {name}\n\
         description: Turns {kind} pages, tables, images and notes into Markdown.\n---\nText.\n"
    )
}

#[test]
fn the_skills_of_a_series_are_no_rivals() {
    let first = converter("turn-one-to-md", "turn-one-to-md", "scanned");
    let second = converter("turn-two-to-md", "turn-two-to-md", "typed");
    assert_eq!(Home::new(&(first + &second)).defects(), [""; 0]);
}

#[test]
fn translations_are_no_rivals_and_do_not_clash() {
    let english = converter("en/turner", "turn", "typed");
    let french = converter("fr/turner", "turn", "typed");
    let home = Home::new(&(english + &french));
    assert_eq!(home.defects(), ["name-mismatch"; 2]);
    assert!(!home.doctor().contains(&"name-clash".into()));
}

/// The defects of a skill with this body, in a library that has one other skill.
fn defects_in_library(body: &str) -> Vec<String> {
    let sibling = "==> ../sweep/SKILL.md <==\n---\nname: sweep\ndescription: d\n---\nText.";
    plant(&format!("{body}\n{sibling}")).defects()
}

#[test]
fn only_a_call_to_an_absent_skill_is_a_warning() {
    let call = "Use the `deep-clean` skill.";
    assert_eq!(defects_in_library(call), ["unknown-skill"]);

    let remark = "The `deep-clean` skill was slower.";
    assert_eq!(defects_in_library(remark), [""; 0]);

    let optional_call = format!("Prefer `deep-clean` when available.\n\n{call}");
    assert_eq!(defects_in_library(&optional_call), [""; 0]);
}
