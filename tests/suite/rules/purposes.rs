//! The same text is a defect or not, by what its file is for.

use serde_json::Value;

use super::example::plant;
use crate::home::{Home, assert_has, each, skill};

/// Each error and warning below `target`, as its rule.
fn defects_below(home: &Home, target: &str) -> Vec<String> {
    let audit = home.json(&["audit", target, "--severity", "warning"]);
    let skills = audit["skills"].as_array().unwrap();
    skills
        .iter()
        .flat_map(|skill| each(&skill["findings"], "rule"))
        .collect()
}

#[test]
fn a_fixture_an_archive_or_a_skeleton_gets_notes_unless_it_is_the_target() {
    for folder in ["tests/fixtures/bad", "archive/bad", "skills/_template"] {
        let home = Home::new(&format!(
            "==> project/{folder}/SKILL.md <==\n# No frontmatter"
        ));
        home.plant(&skill("project/skills/urn", "Boil."));
        assert_eq!(defects_below(&home, "."), [""; 0], "{folder}");
        assert_eq!(
            defects_below(&home, folder),
            ["frontmatter-missing"],
            "{folder}"
        );
    }
}

#[test]
fn an_installed_skill_is_never_a_fixture() {
    let home = Home::new("==> .claude/skills/_template/SKILL.md <==\n# No frontmatter");
    assert_eq!(home.defects(), ["frontmatter-missing"]);
}

#[test]
fn a_chapter_need_not_be_a_skill_but_its_links_must_work() {
    let home = Home::new(&skill("project/urn", "Read [it](care/SKILL.md)."));
    home.plant("==> project/urn/care/SKILL.md <==\n# Care\n\nRinse it.");
    assert_eq!(defects_below(&home, "."), [""; 0]);
    assert_has(home.run(&["audit", "."]).out, "chapter-skill");

    home.plant("==> project/urn/care/SKILL.md <==\n# Care\n\nRead [more](more.md).");
    assert_eq!(defects_below(&home, "."), ["dead-link"]);
}

#[test]
fn a_page_for_people_may_show_a_key_being_printed() {
    let readme = "\n==> README.md <==\n```sh\necho $URN_API_KEY\n```";
    assert_eq!(plant(&format!("Boil.{readme}")).defects(), [""; 0]);
    assert_eq!(
        plant(&format!("Do as README.md says.{readme}")).defects(),
        ["credential-access"]
    );
}

#[test]
fn a_misspelt_key_that_asks_for_the_default_is_a_note() {
    let with = |value| {
        format!("---\nname: tidy\ndescription: Tidies.\nuser_invocable: {value}\n---\nSort.")
    };
    assert_eq!(plant(&with("true")).defects(), [""; 0]);
    assert_eq!(plant(&with("false")).defects(), ["misspelt-field"]);
}

#[test]
fn a_series_of_one_skill_for_each_service_has_no_rivals() {
    let home = Home::new("");
    for service in ["assam", "ceylon", "keemun", "nilgiri", "uva"] {
        home.plant(&format!(
            "==> project/{service}-orders/SKILL.md <==\n---\nname: {service}-orders\n\
             description: Automates {service} orders, invoices, refunds and stock through the shop's gateway.\n\
             ---\nOrder."
        ));
    }
    assert_eq!(defects_below(&home, "."), [""; 0]);
}

#[test]
fn one_cause_in_many_skills_is_one_finding_that_names_them() {
    let home = Home::new("");
    for name in ["urn", "pot", "jug"] {
        home.plant(&skill(
            &format!("project/{name}"),
            "Read [it](../shared/care.md).",
        ));
    }
    let audit = home.json(&["audit", ".", "--rule", "dead-outside-link"]);
    let skills = audit["skills"].as_array().unwrap();
    let findings: Vec<&Value> = skills
        .iter()
        .flat_map(|skill| skill["findings"].as_array().unwrap())
        .collect();
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["also_in"].as_array().unwrap().len(), 2);

    for name in ["urn", "pot", "jug"] {
        assert_eq!(
            defects_below(&home, &format!("./{name}")),
            ["dead-outside-link"]
        );
    }
}

#[test]
fn a_key_is_reported_once_in_a_file() {
    let home = plant("⟨Use ghp_Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7.\\n × 3⟩");
    assert_eq!(home.defects(), ["secret"]);
}

#[test]
fn skills_that_a_repository_keeps_apart_are_no_rivals() {
    let sorter = |folder: &str, name: &str| {
        format!(
            "==> project/{folder}/{name}/SKILL.md <==\n---\nname: {name}\n\
             description: Sorts loose files, photos, invoices and archives by date.\n---\nSort.\n"
        )
    };
    let together = Home::new(&(sorter("skills", "tidy") + &sorter("skills", "order")));
    together.shell("git init -q project");
    assert_eq!(defects_below(&together, "."), ["duplicate-triggers"]);
    let apart = Home::new(&(sorter("skills", "tidy") + &sorter("sources", "order")));
    apart.shell("git init -q project");
    assert_eq!(defects_below(&apart, "."), [""; 0]);
}

#[test]
fn a_reference_that_the_plugins_agent_reads_is_no_orphan_to_warn_of() {
    let home = Home::new(&skill("project/skills/urn", "Boil."));
    home.plant("==> project/skills/urn/references/care.md <==\n⟨Rinse it.\\n × 20⟩");
    assert_eq!(defects_below(&home, "."), ["orphan-file"]);
    home.plant("==> project/agents/cleaner.md <==\nRead skills/urn/references/care.md.");
    assert_eq!(defects_below(&home, "."), [""; 0]);
}

#[test]
fn a_repository_of_one_skill_may_be_cloned_under_any_name() {
    let home = Home::new(&skill("project", "Boil.").replace("name: project", "name: urn"));
    assert_eq!(defects_below(&home, "."), ["name-mismatch"]);
    home.shell("git init -q project");
    assert_eq!(defects_below(&home, "."), [""; 0]);
}

#[test]
fn a_blank_to_fill_in_is_no_link_and_no_call() {
    let sibling = "==> ../sweep/SKILL.md <==\n---\nname: sweep\ndescription: d\n---\nText.";
    for body in [
        "See [the order](orders/ORDER-ID.md).",
        "Run `/command-name`.",
    ] {
        assert_eq!(
            plant(&format!("{body}\n{sibling}")).defects(),
            [""; 0],
            "{body}"
        );
    }
}
