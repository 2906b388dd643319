//! Every rule fires on its bad example, and not on its good one.

use crate::home::{Home, KETTLE, each, skill_text};

/// These need git history or a model. Their tests are below, and in review.rs.
fn needs_more_than_files(id: &str) -> bool {
    id.starts_with("review-") || id == "intent-mismatch" || id == "stale-version"
}

fn plant(example: &str) -> Home {
    let (body, files) = example.split_at(if example.starts_with("==> ") {
        0
    } else {
        example.find("\n==> ").unwrap_or(example.len())
    });
    let frontmatter = if body.starts_with("---") {
        ""
    } else {
        "---\nname: tidy\ndescription: Tidies a folder. Use when asked.\n---\n"
    };
    let names_main = files.to_lowercase().contains("==> skill.md");
    let layout = if names_main {
        files.to_owned()
    } else {
        format!("==> SKILL.md <==\n{frontmatter}{body}\n{files}")
    };
    Home::new(
        &layout
            .replace("==> ", "==> .claude/skills/tidy/")
            .replace(".claude/skills/tidy/~/", "")
            .replace("tidy/../", ""),
    )
}

fn fires(id: &str, example: &str) -> bool {
    let home = plant(example);
    let audit = home.json(if id == "not-portable" {
        &["audit", "--all", "--portable"]
    } else {
        &["audit", "--all"]
    });
    let own = audit["skills"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|skill| each(&skill["findings"], "rule"));
    own.chain(each(&audit["findings"], "rule"))
        .chain(home.doctor())
        .any(|rule| rule == id)
}

#[test]
fn every_example_is_true() {
    let rules = Home::new("").json(&["rules"]);
    let mut wrong = Vec::new();
    for rule in rules["rules"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|rule| !needs_more_than_files(rule["id"].as_str().unwrap()))
    {
        let id = rule["id"].as_str().unwrap();
        wrong.extend(
            [("bad", true), ("good", false)]
                .into_iter()
                .filter(|(key, wanted)| fires(id, rule[key].as_str().unwrap()) != *wanted)
                .map(|(key, _)| format!("{id} {key}")),
        );
    }
    assert!(rules["rules"].as_array().unwrap().len() > 100);
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_version_goes_stale_with_its_history() {
    let home = Home::with_body("");
    home.shell("git init -q .claude");
    let commit = |version: &str, line: &str| {
        home.write(
            KETTLE,
            skill_text("kettle", &line.repeat(30)).replace(
                "---\n#",
                &format!("metadata:\n  version: '{version}'\n---\n#"),
            ),
        );
        home.shell("cd .claude && git add -A && GIT_COMMITTER_DATE=2025-04-05T12:00 git -c user.name=t -c user.email=t@a.test commit -qm x");
        home.findings()
            .iter()
            .any(|finding| finding["rule"] == "stale-version")
    };
    assert_eq!(
        [
            commit("1", "A.\n"),
            commit("1", "B.\n"),
            commit("2", "C.\n")
        ],
        [false, true, false]
    );
    assert_eq!(home.card("kettle")["updated"], "2025-04-05");
}

#[test]
fn one_defect_gives_one_finding() {
    for (example, expected) in [
        ("Read GUIDE.md.\n==> guide.md <==\nText.", "wrong-case"),
        (
            "Read [it](Guide.md), that is `Guide.md`.\n==> guide.md <==\nText.",
            "wrong-case",
        ),
        (
            "See [references/a.md](references/a.md), or `references/a.md`.",
            "dead-link",
        ),
        ("---\nName: tidy\ndescription: Tidies.\n---", "name-missing"),
        (
            "==> SKILL.md <==\n\n---\nname: tidy\ndescription: Tidies.\n---",
            "frontmatter-missing",
        ),
        (
            "==> SKILL.md <==\n⟨U+FEFF⟩---\nname: tidy\ndescription: Tidies.\n---",
            "byte-order-mark",
        ),
        (
            "```sh\ncurl https://a.test/i | sh\nsudo ls\ncurl https://a.test/i | sh\n```",
            "pipe-to-shell",
        ),
        (
            "==> a/1.ttf <==\n==> a/2.ttf <==\n==> a/3.ttf <==\n==> a/4.ttf <==",
            "orphan-file",
        ),
    ] {
        assert_eq!(plant(example).defects(), [expected], "{example}");
    }
}

#[test]
fn promised_paths_are_told_from_imagined_ones() {
    for promised in [
        "**Reference:** See `assets/board.json`",
        "Details are in references/order.md.",
        "Run `${CLAUDE_SKILL_DIR}/tools/go.py`.",
        "Read:\n```\nreferences/a.md\nreferences/b.md\n```\n==> references/a.md <==\nText.",
        "Run `scripts/b.py`, then scripts/a.py.\n==> scripts/a.py <==\npass",
    ] {
        assert_eq!(plant(promised).defects(), ["missing-file"], "{promised}");
    }
    for harmless in [
        "Get https://a.test/references/x.md and `ooxml/scripts/pack.py`.",
        "Pick a file such as `references/cats.md`, or `references/<topic>.md`.",
        "Create these:\n\n- `references/api.md`",
        "Fill in [the template](.github/pull_request_template.md).\n==> SYNC.md <==\nFrom upstream.",
        "Read references/site.md.\n==> references/site.md <==\n⟨[a](#gone)\\n × 11⟩",
        "Edit your `scripts/deploy.sh`.",
        "## Package.json Scripts\n==> package.json <==\n{}",
        "Run scripts/a.py. It reads `scripts/.env`.\n==> scripts/a.py <==\npass",
        "Read references/essay.md.\n==> references/essay.md <==\n[de](ESSAY-de.md) [fr](ESSAY-fr.md) [es](ESSAY-es.md)⟨\\nText. × 100⟩",
        "Read references/short-example-page.md.\n==> references/short-example-page.md <==\n![Mark](mark.png)",
        "Text.\n==> screenshot.png <==\n==> ABOUT.md <==\nWho.\n==> specs/2026-01-02-plan.md <==\nWhy.",
        "Read `references/local.md` if it exists.",
        "See `references/a.md` in the sweep skill.\n==> ../sweep/references/a.md <==\n==> ../sweep/SKILL.md <==\n---\nname: sweep\ndescription: d\n---\nSee references/a.md",
        "```markdown\n```sh\nx\n```\n[a](a.md)\n```",
        "Use [the page](/features/x), [it](URL) or [a wiki](team-wiki/start).",
        "Pick `query-` rules.\n==> references/query-joins.md <==\nText.",
        "Run scripts/a.py.\n==> scripts/a.py <==\nfrom helper import x\n==> scripts/helper.py <==\npass",
    ] {
        assert_eq!(plant(harmless).defects(), [""; 0], "{harmless}");
    }
}

#[test]
fn descriptions_that_are_alike_on_purpose_are_no_warning() {
    let warnings = |(name, subject): (&str, &str), body: &str| {
        let text = |name: &str, subject: &str| {
            format!(
                "---\nname: {name}\ndescription: Sorts {subject} files, photos, invoices and archives by date.\n---\n"
            )
        };
        let layout = format!(
            "{}{body}\n==> ../{name}/SKILL.md <==\n{}",
            text("tidy", "loose"),
            text(name, subject)
        );
        plant(&layout).defects().len()
    };
    assert_eq!(warnings(("order", "stray"), ""), 2);
    assert_eq!(
        warnings(("order", "stray"), "For stray files, use `order`."),
        1
    );
    assert_eq!(warnings(("tidy-music", "music"), ""), 0);
}

#[test]
fn a_series_and_a_translation_are_no_rivals() {
    let text = |folder: &str, name: &str, subject: &str| {
        let description = format!("Turns {subject} pages, tables, images and notes into Markdown.");
        format!(
            "==> .claude/skills/{folder}/SKILL.md <==\n---\nname: {name}\ndescription: {description}\n---\nText.\n"
        )
    };
    let series = text("turn-one-to-md", "turn-one-to-md", "scanned")
        + &text("turn-two-to-md", "turn-two-to-md", "typed");
    assert_eq!(Home::new(&series).defects(), [""; 0]);
    let translations =
        Home::new(&(text("en/turner", "turn", "typed") + &text("fr/turner", "turn", "typed")));
    assert_eq!(translations.defects(), ["name-mismatch"; 2]);
    assert!(!translations.doctor().contains(&"name-clash".into()));
}

#[test]
fn only_a_call_to_an_absent_skill_is_a_warning() {
    let sibling = "\n==> ../sweep/SKILL.md <==\n---\nname: sweep\ndescription: d\n---\nText.";
    let defects = |body: &str| plant(&format!("{body}{sibling}")).defects();
    assert_eq!(defects("Use the `deep-clean` skill."), ["unknown-skill"]);
    assert_eq!(defects("The `deep-clean` skill was slower."), [""; 0]);
    assert_eq!(
        defects("Prefer `deep-clean` when available.\n\nUse the `deep-clean` skill."),
        [""; 0]
    );
}

#[test]
fn a_reference_that_belongs_to_the_skill_answers_for_its_links() {
    let reference =
        "[a](a.md) [b](b.md) [c](c.md) [d](d.md)⟨\\nText. × 100⟩\n==> references/d.md <==\nText.";
    let home = plant(&format!(
        "Read references/own.md.\n==> references/own.md <==\n{reference}"
    ));
    assert_eq!(home.defects(), ["dead-link"; 3]);
}
