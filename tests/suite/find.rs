//! The ranked search, through `find` and through the browser's search box.

use serde_json::json;

use crate::home::{Home, assert_has, described};

fn kitchen() -> Home {
    let home = Home::new(
        "==> .claude/commands/sweep.md <==\nSweeps the scullery floor.\n\
         ==> .claude/agents/taster.md <==\n---\nname: taster\ndescription: Judges soups.\n---\nSip.\n\
         ==> .claude/skills/kettle/references/scale.md <==\n# Scale\n\nSoak it in vinegar overnight.\n\
         ==> .claude/skills/kettle/evals/evals.json <==\n[{\"query\": \"zeppelin\"}]\n\
         ==> .claude/skills/kettle/evals/notes.md <==\nzeppelin",
    );
    for (name, description, body) in [
        (
            "kettle",
            "Boils water. Use when tea is wanted.",
            "Fill it.\nWait for the whistle.",
        ),
        (
            "systematic-debugging",
            "Traces a fault to its cause.",
            "Read the whole log first.",
        ),
        (
            "bread",
            "Bakes loaves. Do not use for cakes.",
            "First read the recipe, whole. No kettle.",
        ),
        ("pastry", "Makes cakes and tarts.", "Chill the butter."),
        (
            "dumplings",
            "包饺子并且把它们煮熟。",
            "餃子の皮を作ります。",
        ),
    ] {
        home.plant(&described(name, description, body));
    }
    home
}

fn find(home: &Home, request: &str) -> Vec<String> {
    let mut names = home.names(&["find", request]);
    let builtins = home.names(&["list", "--kind=builtin"]);
    names.retain(|name| !builtins.contains(name));
    names
}

#[test]
fn every_way_of_asking_finds_its_entry_first() {
    let home = kitchen();
    for (request, wanted) in [
        ("sysdbg", "systematic-debugging"),
        ("ketlte", "kettle"),
        ("KETTLE", "kettle"),
        ("water boiling", "kettle"),
        ("whist", "kettle"),
        ("whsitle", "kettle"),
        ("vinegar", "kettle"),
        (
            "I would like to trace what is causing these faults",
            "systematic-debugging",
        ),
        ("cakes", "pastry"),
        ("怎么包饺子", "dumplings"),
        ("餃子の皮", "dumplings"),
        ("scullery", "sweep"),
        ("soup", "taster"),
    ] {
        assert_eq!(
            find(&home, request).first().map(String::as_str),
            Some(wanted),
            "{request}"
        );
    }
}

#[test]
fn a_quoted_phrase_must_be_there_in_its_order() {
    let home = kitchen();
    assert_eq!(find(&home, "read whole").len(), 2);
    assert_eq!(find(&home, "\"read the whole\""), ["systematic-debugging"]);
}

#[test]
fn a_match_outside_the_name_gives_its_line() {
    let home = kitchen();
    let found = &home.json(&["find", "vinegar"])["entries"][0]["match"];
    assert_eq!(
        (&found["file"], &found["line"]),
        (&json!("references/scale.md"), &json!(3))
    );
    assert_has(
        home.run(&["find", "whistle"]).out,
        "SKILL.md:7  Wait for the whistle.",
    );
}

#[test]
fn a_matching_line_shows_no_secret() {
    let key = format!("ghp_{}", "a1B2c3".repeat(6));
    let home = Home::with_body(&format!("The samovar's token is {key}."));
    let ran = home.run(&["find", "samovar"]);
    assert_has(&ran.out, "samovar's token");
    assert!(!ran.out.contains(&key));
}

#[test]
fn eval_files_are_not_searched_and_an_empty_result_explains_itself() {
    let ran = kitchen().run(&["find", "zeppelin"]);
    assert_eq!(ran.code, 1);
    assert_has(
        ran.out,
        "Nothing matches \"zeppelin\" in the names, descriptions",
    );
}

#[test]
fn odd_queries_get_an_answer_or_a_refusal() {
    let home = kitchen();
    assert_eq!(home.run(&["find", " "]).code, 2);
    assert_eq!(home.run(&["find", "?!…\"\""]).code, 1);
    assert_eq!(find(&home, &"boil water ".repeat(10_000))[0], "kettle");
    let ran = home.run(&["find", "tea is:eror"]);
    assert_eq!(ran.code, 2);
    assert_has(ran.err, "did you mean is:error?");
}

#[test]
fn copies_are_told_apart_by_whether_they_have_drifted() {
    let home = kitchen();
    home.shell(
        "mkdir -p .agents/skills && cd .claude/skills && cp -R kettle bread ../../.agents/skills
         echo More. >> kettle/references/scale.md",
    );
    assert_eq!(find(&home, "is:duplicate"), ["bread", "bread"]);
    assert_eq!(find(&home, "is:drifted"), ["kettle", "kettle"]);
}

#[test]
fn in_a_large_catalog_each_skill_is_found_by_its_name_a_typo_and_an_abbreviation() {
    let things =
        "barrel copper donkey fennel garlic hammer juniper lantern marble needle pigeon walnut";
    let deeds =
        "brewing counting drafting folding grinding lifting mending packing sorting testing";
    let mut names = Vec::new();
    let home = Home::new("");
    for thing in things.split(' ') {
        for deed in deeds.split(' ') {
            // Each text names all the others' words, so that only the name can decide.
            names.push(format!("{thing}-{deed}"));
            home.plant(&described(&format!("{thing}-{deed}"), things, deeds));
        }
    }
    let first = |request: &str, limit| home.names(&["find", request, "--kind=skill", limit]);
    for name in names {
        assert_eq!(first(&name, "--limit=1"), [name.as_str()]);
        let mut typo = name.clone().into_bytes();
        typo.swap(1, 2);
        let (thing, deed) = name.split_once('-').unwrap();
        let consonants: String = deed
            .chars()
            .filter(|c| !"aeiou".contains(*c))
            .take(3)
            .collect();
        for request in [
            String::from_utf8(typo).unwrap(),
            format!("{}{consonants}", &thing[..3]),
        ] {
            assert!(first(&request, "--limit=3").contains(&name), "{request}");
        }
    }
}

#[test]
fn the_browser_shows_the_matching_line_and_opens_the_file_there() {
    let home = kitchen();
    let terminal = home.browse();
    terminal
        .press("/vinegar")
        .see("▌✓ kettle")
        .see("vinegar overnight");
    terminal
        .press("\r")
        .press("e")
        .see("references/scale.md")
        .see("3:1");
}

#[test]
fn a_saved_word_can_be_found_and_a_removed_one_cannot() {
    let home = kitchen();
    let terminal = home.browse();
    terminal.press("/cardamom").see("Nothing matches");
    home.plant(&described(
        "pastry",
        "Makes cakes and tarts.",
        "Add cardamom.",
    ));
    terminal.see("Add cardamom.");
    home.plant(&described(
        "pastry",
        "Makes cakes and tarts.",
        "Add nothing.",
    ));
    terminal.see("Nothing matches");
}

#[test]
fn the_search_box_completes_a_filter_and_mends_a_mistyped_one() {
    let home = kitchen();
    let terminal = home.browse();
    terminal.press("/is:eror").see("did you mean is:error?");
    terminal
        .press("\x15is:dri\t")
        .see("is:drifted")
        .see("0 of 5");
}
