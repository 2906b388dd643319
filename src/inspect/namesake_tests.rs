//! Holds the doctor, the cards and the counts of use to work that is linear in the number of skills
//! that share a name.

use std::sync::atomic::Ordering;

use super::{Card, Diagnosis, Usage};
use crate::catalog::{Catalog, Kind, Sources};
use crate::config::{Environment, real_path};
use crate::skill::Skill;
use crate::text::write_file_tree;

/// How many entries are looked up by name for the doctor and for every card, among `count` skills
/// of one name. `folder` gives each its place below the root.
fn namesakes_visited(count: usize, folder: fn(usize) -> String) -> usize {
    let scratch = tempfile::tempdir().unwrap();
    let home = real_path(scratch.path()).unwrap();
    let mut layout = "==> .claude.json <==\n\
                      {\"skillUsage\": {\"twin\": {\"usageCount\": 1}}}\n\
                      ==> .gemini/ <==\n"
        .to_owned();
    for number in 0..count {
        let folder = folder(number);
        layout += &format!("==> .agents/skills/{folder}/SKILL.md <==\n");
        layout += "---\nname: twin\ndescription: Is one of many.\n---\n";
    }
    write_file_tree(&home, &layout).unwrap();
    let environment = Environment::new(Some(&home), Some(&home)).unwrap();
    let catalog = Catalog::scan(&environment, &Sources::Installed(Vec::new()));

    Diagnosis::of(&catalog);
    let usage = Usage::default();
    let skills = catalog.of_kind(Kind::Skill);
    for entry in skills.iter().filter(|entry| entry.has_skill_file()) {
        Card::new(&catalog, entry, Skill::load(&entry.path).ok().as_ref());
        usage.of(&catalog, entry);
    }
    catalog.namesakes_visited.load(Ordering::Relaxed)
}

#[test]
fn four_times_the_namesakes_are_about_four_times_the_work() {
    let layouts: [fn(usize) -> String; 3] = [
        |number| format!("s{number}"),
        |number| format!("s{number}/twin"),
        |number| format!("s{number}/skill"),
    ];
    for folder in layouts {
        let few = namesakes_visited(25, folder);
        let many = namesakes_visited(100, folder);
        assert!(many < 5 * few, "{}: {few}, then {many}", folder(0));
    }
}
