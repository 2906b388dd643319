//! Rules about frontmatter keys that are not in the specification.

use rustc_hash::FxHashSet;

use super::misspelling::intended_key;
use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::skill::yaml::YamlField;
use crate::skill::{Frontmatter, KeyOrigin, known_key};
use crate::text::{self, WordList, words};

/// How many keys one message lists.
const MAX_KEYS_SHOWN: usize = 12;

/// How many characters of a key a message shows.
const MAX_SHOWN_KEY_LENGTH: usize = 40;

/// Who reads a key.
enum KeyStanding {
    Specified,
    HostOnly,
    /// Nobody, but this known key was meant.
    Misspelt(&'static str),
    Unknown,
}

pub fn check(checker: &mut Checker) {
    let frontmatter = checker.frontmatter();
    let mut host_only = Vec::new();
    let mut unknown = Vec::new();
    let mut misspelt = Vec::new();
    for field in frontmatter.fields() {
        match standing(&field.key, frontmatter) {
            KeyStanding::Specified => {}
            KeyStanding::HostOnly => host_only.push(field),
            // `name-missing` and `description-missing` report these.
            KeyStanding::Misspelt("name" | "description") => {}
            KeyStanding::Misspelt(intended) => misspelt.push((field, intended)),
            KeyStanding::Unknown => unknown.push(field),
        }
    }
    misspelt_fields(checker, &misspelt);
    host_field(checker, &host_only);
    unknown_field(checker, &unknown);
}

fn standing(key: &str, frontmatter: &Frontmatter) -> KeyStanding {
    static ANY_SPELLING: WordList = WordList::whole(words!("rules/keys-in-any-spelling"));
    if let Some(known) = known_key(key) {
        return match known.origin {
            KeyOrigin::Specification => KeyStanding::Specified,
            KeyOrigin::Host => KeyStanding::HostOnly,
        };
    }
    if ANY_SPELLING.contains(&key.to_lowercase().replace('_', "")) {
        return KeyStanding::HostOnly;
    }
    match intended_key(key, frontmatter) {
        Some(intended) => KeyStanding::Misspelt(intended),
        None => KeyStanding::Unknown,
    }
}

/// `misspelt-field`: hosts ignore the key without a word. Each field comes with the key it means.
fn misspelt_fields(checker: &mut Checker, fields: &[(&YamlField, &str)]) {
    let source = checker.main_source();
    let mut renamed_to = FxHashSet::default();
    for &(field, intended) in fields {
        // Renaming a second misspelling of one key would give that key twice.
        let (repair, fix) = if renamed_to.insert(intended) {
            let title = format!("Rename the key to {intended}");
            let fix = Fix::replace(title, source, field.key_range.clone(), intended);
            (format!("Rename it to `{intended}`."), Some(fix))
        } else {
            (format!("Merge it into one key, `{intended}`."), None)
        };
        let written = &field.key;
        let mut finding = Finding::new(
            Rule::MisspeltField,
            &source.name,
            format!("`{written}` is silently ignored; the key is spelt `{intended}`"),
            repair,
        );
        if asks_for_default(field, intended) {
            finding.severity = Severity::Note;
        }
        checker
            .findings
            .report_finding_at(finding, source, field.key_range.clone())
            .with_fix(fix);
    }
}

/// Such a field does no harm by being ignored.
fn asks_for_default(field: &YamlField, intended: &str) -> bool {
    let default = known_key(intended).and_then(|key| key.default.as_deref());
    default.is_some() && field.node.text() == default
}

/// `host-field`: one finding for all the keys that only some hosts read.
fn host_field(checker: &mut Checker, fields: &[&YamlField]) {
    let Some(first) = fields.first() else {
        return;
    };
    let keys_are = subject_and_verb(fields);
    checker.findings.report_at(
        Rule::HostField,
        checker.main_source(),
        first.key_range.clone(),
        format!("{keys_are} understood by some hosts, but outside the specification"),
        "Nothing, unless the skill must pass the reference validator.",
    );
}

/// `unknown-field`: one finding for all the keys that no host reads.
fn unknown_field(checker: &mut Checker, fields: &[&YamlField]) {
    let Some(first) = fields.first() else {
        return;
    };
    checker.findings.report_at(
        Rule::UnknownField,
        checker.main_source(),
        first.key_range.clone(),
        format!("{} read by no known host", subject_and_verb(fields)),
        "Keys of your own belong under `metadata`.",
    );
}

/// The start of a sentence about the keys: "`a` is" or "`a`, `b` are".
fn subject_and_verb(fields: &[&YamlField]) -> String {
    let keys: Vec<String> = fields
        .iter()
        .map(|field| format!("`{}`", text::masked_start(&field.key, MAX_SHOWN_KEY_LENGTH)))
        .collect();
    let verb = if fields.len() == 1 { "is" } else { "are" };
    format!("{} {verb}", text::abridged_list(&keys, MAX_KEYS_SHOWN))
}
