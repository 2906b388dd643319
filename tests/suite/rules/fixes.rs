//! What the quick fixes make of a file, and where none is offered.

use serde_json::Value;

use crate::home::{Home, KETTLE, assert_has};

const NAME: &str = "name: kettle\n";
const DESCRIPTION: &str = "description: Boils. Use when asked.\n";
/// With a forward slash, these words would match the definition and become a link.
const LINK_IF_MENDED: &str =
    "Read [the scripts\\boil.py].\n\n[the scripts/boil.py]: scripts/boil.py\n\n";

/// A home whose skill has this SKILL.md and a small bundle.
fn home_with(text: &str) -> Home {
    let home = Home::new(
        "==> .claude/skills/kettle/references/guide.md <==\n# Phase 12\n\
         ==> .claude/skills/kettle/references/a(b.md <==\nText.\n\
         ==> .claude/skills/kettle/scripts/boil.py <==\npass",
    );
    home.write(KETTLE, text);
    home
}

fn findings_of(home: &Home, rule: &str) -> Vec<Value> {
    let mut findings = home.findings();
    findings.retain(|finding| finding["rule"] == rule);
    findings
}

/// Applies a fix from the JSON report to ASCII text.
fn apply(text: &str, fix: &Value) -> String {
    let offset = |line: &Value, column: &Value| {
        let above = text
            .split_inclusive('\n')
            .take(line.as_u64().unwrap() as usize - 1);
        above.map(str::len).sum::<usize>() + column.as_u64().unwrap() as usize - 1
    };
    let mut fixed = text.to_owned();
    for edit in fix["edits"].as_array().unwrap().iter().rev() {
        let start = offset(&edit["line"], &edit["column"]);
        let end = offset(&edit["end_line"], &edit["end_column"]);
        fixed.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    fixed
}

/// The text after the fix of the first finding of `rule`, if it has one. The finding must be there.
#[track_caller]
fn fixed(rule: &str, text: &str) -> Option<String> {
    let findings = findings_of(&home_with(text), rule);
    let Some(finding) = findings.first() else {
        panic!("no {rule} in:\n{text}");
    };
    (!finding["fix"].is_null()).then(|| apply(text, &finding["fix"]))
}

fn with_keys(keys: &str) -> String {
    format!("---\n{keys}\n---\n# Title\n")
}

/// A skill with `lines` in its frontmatter, and whichever required keys they lack.
fn with_lines(lines: &str) -> String {
    let description = if lines.starts_with("desc") {
        ""
    } else {
        DESCRIPTION
    };
    with_keys(&format!("{NAME}{description}{lines}"))
}

fn with_body(body: &str) -> String {
    format!("---\n{NAME}{DESCRIPTION}---\n# Title\n{body}\n")
}

#[test]
fn quotes_keep_lists_maps_and_comments_what_they_are() {
    for (written, quoted) in [
        (
            "paths: [**/*.ts, **/*.js]",
            r#"paths: ["**/*.ts", "**/*.js"]"#,
        ),
        (
            "paths: [*.{c,h}, 'a, b', a.md] # C",
            r#"paths: ["*.{c,h}", 'a, b', a.md] # C"#,
        ),
        ("paths: [*.c,\n  *.h,]", "paths: [\"*.c\",\n  \"*.h\",]"),
        (
            "paths: **/*.ts # only these",
            r#"paths: "**/*.ts" # only these"#,
        ),
        ("paths: {a,b}/*.{c,h}", r#"paths: "{a,b}/*.{c,h}""#),
        (
            "metadata: {by: @me, v: 1}",
            r#"metadata: {by: "@me", v: 1}"#,
        ),
        (
            "description: Use: tea. # Short",
            r#"description: "Use: tea." # Short"#,
        ),
        (
            "description: Use: #12\n  Also: tea",
            "description: \"Use: #12\n  Also: tea\"",
        ),
    ] {
        assert_eq!(
            fixed("yaml-invalid", &with_lines(written)),
            Some(with_lines(quoted))
        );
    }
    assert_eq!(
        fixed(
            "unquoted-hint",
            &with_lines("argument-hint: [a] [b # c] # Two")
        ),
        Some(with_lines(r#"argument-hint: "[a] [b # c]" # Two"#))
    );
}

#[test]
fn a_value_that_could_mean_two_things_is_not_quoted() {
    for written in [
        "description: Boils\n  disable-model-invocation: true",
        "description: Use: tea\n  Model: opus",
        "description: Use: tea # or coffee",
        "description: Use: tea\n  # Why?\n  and coffee",
        "description: \"Boils water",
        "allowed-tools: - Read",
        "allowed-tools: Read\n  - Bash(a: b)",
        "paths: [*.c, *.h",
        "paths: [*.c, [*.h]]",
        "license: *a\nmodel: &a b\nagent: c: d",
        "metadata: by: me",
        "hooks: Stop: tidy",
        "description: Boils. user-invocable: false",
        "description: {en: Use: tea, fr: The}",
    ] {
        assert_eq!(
            fixed("yaml-invalid", &with_lines(written)),
            None,
            "{written}"
        );
    }
    assert_eq!(
        fixed("field-type", &with_lines("description: {en: Tea, fr: The}")),
        None
    );
}

#[test]
fn a_new_name_does_not_replace_a_key_on_its_line() {
    let text = with_keys("name: pot description: Tea");
    assert_eq!(fixed("name-invalid", &text), None);
}

#[test]
fn an_indented_key_is_named_in_the_repair() {
    let home = home_with(&with_lines("description: Boils\n  user-invocable: false"));
    assert_has(
        &findings_of(&home, "yaml-invalid")[0]["repair"],
        "If `user-invocable` is a key",
    );
}

#[test]
fn a_name_is_added_in_the_style_of_the_frontmatter() {
    for (written, named) in [
        ("  description: Tea", "  name: kettle\n  description: Tea"),
        (
            "  name:\n  description: Tea",
            "  name: kettle\n  description: Tea",
        ),
        ("{description: Tea}", "{name: kettle, description: Tea}"),
        (
            "name: # Which?\ndescription: Tea",
            "name: kettle # Which?\ndescription: Tea",
        ),
        (
            "name: ''\ndescription: Tea",
            "name: kettle\ndescription: Tea",
        ),
    ] {
        assert_eq!(
            fixed("name-missing", &with_keys(written)),
            Some(with_keys(named))
        );
    }
}

#[test]
fn a_name_that_looks_like_a_number_stays_text() {
    let text = with_keys("description: Tea");
    let home = Home::new(&format!("==> .claude/skills/2048/SKILL.md <==\n{text}"));
    let fix = &findings_of(&home, "name-missing")[0]["fix"];
    assert_eq!(
        apply(&text, fix),
        with_keys("name: \"2048\"\ndescription: Tea")
    );
}

#[test]
fn the_authors_own_frontmatter_is_never_buried() {
    let frontmatter = format!("---\n{NAME}{DESCRIPTION}---\n");
    for comment in ["<!-- By\nme. -->\n", "# By me\n"] {
        assert_eq!(
            fixed(
                "frontmatter-missing",
                &format!("{comment}{frontmatter}Text.\n")
            ),
            Some(format!("{frontmatter}{comment}Text.\n"))
        );
    }
    let indented = format!("  ---\n  {NAME}  {DESCRIPTION}  ---\nText.\n");
    assert_eq!(
        fixed("frontmatter-missing", &indented),
        Some(format!("{frontmatter}Text.\n"))
    );
    for text in [
        format!("Words.\n{frontmatter}"),
        format!("{NAME}{DESCRIPTION}---\n"),
    ] {
        assert_eq!(fixed("frontmatter-missing", &text), None, "{text}");
    }
}

#[test]
fn a_new_frontmatter_has_a_description() {
    assert_eq!(
        fixed("frontmatter-missing", "# Tea: it's hot\n").unwrap(),
        "---\nname: kettle\ndescription: 'Tea: it''s hot'\n---\n\n# Tea: it's hot\n"
    );
}

#[test]
fn renaming_cannot_give_a_key_twice() {
    let home = home_with(&with_lines("allowed_tools: Read\nAllowed-Tools: Grep"));
    let findings = findings_of(&home, "misspelt-field");
    let has_fix: Vec<bool> = findings
        .iter()
        .map(|found| !found["fix"].is_null())
        .collect();
    assert_eq!(has_fix, [true, false]);
}

#[test]
fn a_fix_that_brings_an_error_or_changes_another_value_is_dropped() {
    let too_long = format!("descripton: {}", "tea ".repeat(300));
    for (rule, text) in [
        ("description-missing", with_lines(&too_long)),
        (
            "frontmatter-missing",
            format!("  ---\n  {NAME}  {DESCRIPTION}  ---\nSee [a].\n\n[a]: old/boil.py:3\n"),
        ),
        ("field-type", with_keys("name: [kettle]\ndescription: Tea")),
        ("name-mismatch", with_keys("name: &n pot\ndescription: *n")),
        ("backslash-path", with_body(LINK_IF_MENDED)),
        ("byte-order-mark", format!("\u{feff}{}", with_body("\0"))),
    ] {
        assert_eq!(fixed(rule, &text), None, "{text}");
    }
}

#[test]
fn only_a_path_loses_its_backslashes() {
    let home = home_with(&with_body("Use App\\Models\\User.\n\nOpen HKLM\\Software."));
    assert_eq!(findings_of(&home, "backslash-path"), [Value::Null; 0]);
    for unclear in [r"Log in as corp\jane.doe.", r"See scripts\old\2024.md."] {
        assert_eq!(
            fixed("backslash-path", &with_body(unclear)),
            None,
            "{unclear}"
        );
    }
    assert_eq!(
        fixed(
            "backslash-path",
            &with_body(r"Edit App\Models\User.php now.")
        ),
        Some(with_body("Edit App/Models/User.php now."))
    );
}

#[test]
fn a_mended_link_keeps_all_but_its_path() {
    for (rule, written, mended) in [
        ("dead-link", "old/boil.py:12", "scripts/boil.py:12"),
        (
            "dead-link",
            "${CLAUDE_SKILL_DIR}/guide.md",
            "${CLAUDE_SKILL_DIR}/references/guide.md",
        ),
        (
            "dead-link",
            "old/guide.md 'old/guide.md'",
            "references/guide.md 'old/guide.md'",
        ),
        ("wrong-case", "Scripts/Boil.py:12", "scripts/boil.py:12"),
    ] {
        let link = |target| with_body(&format!("Read [it]({target})."));
        assert_eq!(fixed(rule, &link(written)), Some(link(mended)));
    }
    assert_eq!(fixed("dead-link", &with_body("[a](old/a%28b.md)")), None);
    assert_eq!(
        fixed(
            "dead-anchor",
            &with_body("[a](references/guide.md#phase-1)")
        ),
        None
    );
}

#[test]
fn among_hundreds_of_fixes_only_the_bad_one_is_dropped() {
    let mut body = "Read [it](old/guide.md).\n\n".repeat(600);
    body += LINK_IF_MENDED;
    body += &"Run scripts\\boil.py now.\n\n".repeat(100);
    let keys: String = (0..400)
        .map(|number| format!("key{number}: a: b\n"))
        .collect();
    let home = home_with(&format!(
        "---\n{NAME}{DESCRIPTION}{keys}---\n# Title\n{body}"
    ));
    let findings = home.findings();
    for (rule, expected) in [
        ("dead-link", 500),
        ("backslash-path", 100),
        ("yaml-invalid", 400),
    ] {
        let of_rule = findings.iter().filter(|found| found["rule"] == rule);
        let fixes = of_rule.filter(|found| !found["fix"].is_null());
        assert_eq!(fixes.count(), expected, "{rule}");
    }
}

#[test]
fn applying_every_fix_in_the_editor_leaves_valid_yaml() {
    let keys = "user_invocable: true\nUser-Invocable: false\npaths: [*.c, *.h]";
    let home = home_with(&with_lines(keys));
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save").see("yaml-invalid");
    terminal.press("\x12").see("apply all");
    terminal.press("a").see("Applied");
    terminal.press("\x13").see("Saved SKILL.md");
    let mended = "user-invocable: true\nUser-Invocable: false\npaths: [\"*.c\", \"*.h\"]";
    assert_eq!(home.read(KETTLE), with_lines(mended));
}

#[test]
fn a_frontmatter_in_another_language_gets_no_second_one() {
    for text in [
        "+++\nname = \"kettle\"\n+++\n# Title\n",
        "{\n  \"name\": \"kettle\"\n}\n# Title\n",
    ] {
        assert_eq!(fixed("frontmatter-missing", text), None);
    }
}
