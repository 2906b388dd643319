//! The promise that every offered fix keeps, held against a full audit of the fixed text.
//!
//! Nothing here uses the check's own comparisons.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::Value;

use super::combined::CombinedFixes;
use crate::audit::tests::{SampleSkill, awkward_text};
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::skill::Skill;
use crate::skill::yaml::{YamlNode, YamlValue};
use crate::text::Source;

/// In the texts below, this word is only ever in a comment or in a key.
const NEVER_IN_A_VALUE: &str = "aside";
const ALIASES: [&str; 2] = ["*l", "*n"];
const NAMESPACE: &str = r"App\Models\User";

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "", "name: pdf-forms\n", "name: pdf-forms\n", "name:\n", "name: # aside\n", "name: ~\n",
    "name: Forms # aside\n", "name: &n forms\nmodel: *n\n", "name: [forms]\n", "Name: My Forms\n",
    "Name: pdf-forms\nNAME: pdf-forms\n", "name: a: b # aside\n", "name: >\n  forms\n",
];

#[rustfmt::skip]
const DESCRIPTIONS: &[&str] = &[
    "", "description: Fills forms.\n", "description: Use when: asked\n", "description: Fix #12\n",
    "description: Fills\n  aside: true\n", "description: It's \"a\": b\n  Also: c\n",
    "description: Use: it. # aside\n", "description: a: b\n  # aside\n", "description: [TODO: a]\n",
    "descripton: [a]\n", "Description: Fills: forms\n", "description: |+\n  Fills.\n\n",
];

#[rustfmt::skip]
const OTHER_KEYS: &[&str] = &[
    "paths: [**/*.ts, **/*.js]\n", "globs: *.rs # aside\n", "metadata: {by: @me, v: 1}\n",
    "metadata: by: me\n", "allowed_tools: Read\n", "Allowed-Tools: [Read, Bash(a: *)]\n",
    "argument-hint: [a] [b] # aside\n", "argument_hint: [a]\n", "# aside\n", "license: &l MIT\nagent: *l\n",
    "user_invocable: false\n", "compatibilty: [a, b]\n",
];

#[rustfmt::skip]
const BODY_LINES: &[&str] = &[
    "# Forms\n\n", "Use App\\Models\\User here.\n\n", "Run scripts\\fields.py now.\n\n",
    "Run scripts\\lost.py now.\n\n", "Read [it](old/flatten.md \"old/flatten.md\").\n\n",
    "Read [it](Flatten.md) and [this](field-types.md#field-types).\n\n", "---\n\n",
    "Read [it](flatten.md#flattening-forms).\n\n", "See [a].\n\n[a]: old/fields.py:3\n\n",
    "Read [old/flatten.md](old/flatten\\.md).\n\n",
];

/// A skill with several of the slips that authors make, in one of the ways to lay out a file.
fn flawed_skill() -> impl Strategy<Value = String> {
    let keys = (
        select(NAMES),
        select(DESCRIPTIONS),
        subsequence(OTHER_KEYS, 0..4),
    );
    (keys, subsequence(BODY_LINES, 0..4), 0..9).prop_map(
        |((name, description, others), body, layout)| {
            let keys = format!("{name}{description}{}", others.concat());
            let indented: String = keys.lines().map(|line| format!("  {line}\n")).collect();
            let opening = match layout {
                0 => format!("---\n{indented}---\n"),
                1 => format!("  ---\n{indented}  ---\n"),
                2 => format!("<!-- By me. -->\n---\n{keys}---\n"),
                3 => format!("\n---\n{keys}---\n"),
                4 => String::new(),
                _ => format!("---\n{keys}---\n"),
            };
            opening + &body.concat()
        },
    )
}

fn as_json(node: &YamlNode) -> Value {
    match &node.value {
        YamlValue::Plain(text) | YamlValue::Text(text) => text.as_str().into(),
        YamlValue::List(items) => items.iter().map(as_json).collect(),
        YamlValue::Map(fields) => {
            let pairs = fields
                .iter()
                .map(|field| (&field.key, as_json(&field.node)));
            pairs.collect()
        }
    }
}

/// A text, and all that the oracle compares of it.
struct Observed {
    skill: Skill,
    findings: Vec<Finding>,
    values: BTreeMap<String, Value>,
}

impl Observed {
    fn of(sample: &SampleSkill, text: &str) -> Self {
        let skill = sample.with_text(text);
        let fields = skill.frontmatter.fields().iter();
        Self {
            findings: sample.audit(&skill).findings,
            values: fields
                .map(|field| (field.key.clone(), as_json(&field.node)))
                .collect(),
            skill,
        }
    }

    fn count(&self, rule: Rule) -> usize {
        self.findings
            .iter()
            .filter(|found| found.rule == rule)
            .count()
    }

    fn errors(&self, rule: Rule) -> usize {
        let errors = self
            .findings
            .iter()
            .filter(|found| found.severity == Severity::Error);
        errors.filter(|found| found.rule == rule).count()
    }

    fn fixable(&self) -> Vec<(Rule, Fix)> {
        let own = self
            .findings
            .iter()
            .filter(|found| found.file == self.skill.main.name());
        own.filter_map(|found| Some((found.rule, found.fix.clone()?)))
            .collect()
    }
}

/// `fixes` fixes have made `new` of `old`. Each may change one value or one line of the body.
fn assert_no_harm(old: &Observed, new: &Observed, fixes: usize) {
    let texts = format!(
        "{:?} became {:?}",
        old.skill.main.text(),
        new.skill.main.text()
    );
    for rule in Rule::all() {
        assert!(new.errors(rule) <= old.errors(rule), "{rule:?}: {texts}");
    }
    // An alias stands for its anchor's value only once all of the YAML is valid.
    let changed = old
        .values
        .iter()
        .filter(|(_, value)| !ALIASES.iter().any(|alias| *value == alias))
        .filter(|(key, value)| new.values.get(*key) != Some(value));
    assert!(changed.count() <= fixes, "{texts}");
    assert!(new.values.len() >= old.values.len(), "{texts}");
    let new_text = new.skill.main.text();
    let lost_lines = old
        .skill
        .body()
        .lines()
        .filter(|line| !new_text.contains(line.trim()));
    assert!(lost_lines.count() <= fixes, "{texts}");
}

/// What the author of a [`flawed_skill`] meant is still what it says.
fn assert_meaning_is_kept(old: &Observed, new: &Observed) {
    let text = new.skill.main.text();
    assert_eq!(
        text.contains(NAMESPACE),
        old.skill.main.text().contains(NAMESPACE),
        "{text}"
    );
    let asides = |observed: &Observed| observed.skill.main.text().matches(NEVER_IN_A_VALUE).count();
    assert_eq!(asides(new), asides(old), "{text}");
    // Only valid YAML shows what a value is.
    if new.skill.frontmatter.flaws.is_empty() {
        for (key, value) in &new.values {
            assert!(!value.to_string().contains(NEVER_IN_A_VALUE), "{text}");
            assert!(
                key != "paths" || *value == Value::from(["**/*.ts", "**/*.js"]),
                "{text}"
            );
        }
    }
}

#[test]
fn each_offered_fix_removes_its_finding_and_changes_nothing_else() {
    let sample = SampleSkill::install();
    proptest!(crate::seeded(400), |(text in flawed_skill())| {
        let old = Observed::of(&sample, &text);
        for (rule, fix) in old.fixable() {
            let new = Observed::of(&sample, &fix.apply(&old.skill.main.source));
            prop_assert!(new.count(rule) < old.count(rule), "{rule:?}");
            assert_no_harm(&old, &new, 1);
            assert_meaning_is_kept(&old, &new);
        }
    });
}

#[test]
fn any_choice_of_fixes_can_be_applied_together() {
    let sample = SampleSkill::install();
    proptest!(crate::seeded(300), |(text in flawed_skill(), skipped in 0..8_usize)| {
        let old = Observed::of(&sample, &text);
        let mut fixes: Vec<Fix> = old.fixable().into_iter().map(|(_, fix)| fix).collect();
        if skipped < fixes.len() {
            fixes.remove(skipped);
        }
        let combined = CombinedFixes::new(&old.skill.main.source, &fixes);
        let new = Observed::of(&sample, &combined.text);
        assert_no_harm(&old, &new, combined.count);
        assert_meaning_is_kept(&old, &new);
    });
}

#[test]
fn no_fix_harms_even_a_jumble() {
    let sample = SampleSkill::install();
    proptest!(crate::seeded(600), |(text in awkward_text())| {
        // A byte-order mark is no part of the text that a fix gives, though a save keeps it.
        let old = Observed::of(&sample, text.trim_start_matches('\u{feff}'));
        for (_, fix) in old.fixable() {
            let new = Observed::of(&sample, &fix.apply(&old.skill.main.source));
            assert_no_harm(&old, &new, 1);
        }
    });
}

#[test]
fn of_two_fixes_that_clash_the_first_is_taken() {
    let source = Source::new("SKILL.md", "---\na: b c\nd: e\n---\n".to_owned());
    let combine = |fixes: &[Fix]| CombinedFixes::new(&source, fixes).text;

    let quote = Fix::edits("", &source, [7, 10].map(|end| (end..end, "'".to_owned())));
    let reword = Fix::replace("", &source, 8..9, "''");
    assert_eq!(combine(&[quote, reword]), "---\na: 'b c'\nd: e\n---\n");

    let renames = [4..5, 11..12].map(|key| Fix::replace("", &source, key, "x"));
    assert_eq!(combine(&renames), "---\nx: b c\nd: e\n---\n");
}
