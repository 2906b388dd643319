//! Skills that an installer has recorded in a lock file.

use serde_json::json;

use super::fixture::{home_with_skills, lived_in_home, plant_json};
use crate::home::{Home, assert_has};

/// The two kinds of hash that installers record, for the skill in [`home_with_project_lock`].
const CONTENT_HASH: &str = "a1fc738610dd4042e5e269a25dcaf194629ff87b489dc889d13aa008c32521cc";
const GIT_TREE_HASH: &str = "76aa6dfdc066c2d39a59a82d730062eb9c5a074b";

/// A project's lock file records two skills with `hash`. Of those, demo is the project's, but
/// kettle is the user's.
fn home_with_project_lock(hash: &str) -> Home {
    let home = home_with_skills(&[".agents/skills/kettle"]);
    home.plant(
        "==> project/.agents/skills/demo/SKILL.md <==
---
name: demo
description: d
---
==> project/.agents/skills/demo/scripts/a.sh <==
x",
    );
    let lock = json!({ "source": "acme/x", "computedHash": hash });
    let file = json!({ "skills": { "demo": lock, "kettle": lock } });
    plant_json(&home, "project/skills-lock.json", file);
    home
}

#[test]
fn a_card_takes_its_source_and_dates_from_the_lock() {
    let card = lived_in_home().card("linked");
    assert_eq!(card["source"], "acme/skills");
    assert_eq!(card["installed"], "2026-03-01");
    assert_eq!(card["updated"], "2026-05-20");
}

#[test]
fn a_matching_hash_proves_a_skill_unchanged() {
    for hash in [CONTENT_HASH, GIT_TREE_HASH] {
        let home = home_with_project_lock(hash);
        assert_has(&home.card("demo")["notes"], "Unchanged");
    }
}

#[test]
fn another_hash_is_not_taken_as_tampering() {
    let home = home_with_project_lock(&"0".repeat(64));
    assert_has(&home.card("demo")["notes"], "cannot be verified");
}

#[test]
fn a_projects_lock_does_not_cover_the_users_skills() {
    let home = home_with_project_lock(CONTENT_HASH);
    assert_eq!(home.card("kettle")["type"], "Hand-crafted (local)");
    assert_eq!(home.doctor(), ["stale-lock-entry"]);
}

#[test]
fn gh_records_its_source_in_the_skill_itself() {
    let home = Home::new(
        "==> .agents/skills/kettle/SKILL.md <==
---
name: kettle
metadata:
  github-repo: https://github.com/acme/x
---",
    );
    assert_eq!(home.card("kettle")["type"], "CLI-installed (gh skill)");
}

#[test]
fn gh_records_every_projects_skills_in_the_users_lock() {
    let home = Home::new(
        "==> project/.agents/skills/kettle/SKILL.md <==
---
name: kettle
description: Boils.
metadata:
  github-repo: https://github.com/acme/x
---",
    );
    let lock = json!({ "source": "acme/x", "installedAt": "2026-03-01T12:00:00Z" });
    let file = json!({ "skills": { "acme/kettle": lock, "of-another-project": lock } });
    plant_json(&home, ".agents/.skill-lock.json", file);
    assert_eq!(home.card("kettle")["installed"], "2026-03-01");
    assert!(home.doctor().is_empty());
}
