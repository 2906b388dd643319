//! The verdict of the reference validator, `agentskills validate` 0.1.1, quirks and all.

use unicode_normalization::UnicodeNormalization;

use crate::catalog::Entry;
use crate::finding::{Family, Finding, Rule, Severity};
use crate::skill::yaml::{self, Field, Node, Value};
use crate::skill::{self, KeyOrigin, Skill, key_named};
use crate::text::Encoding;

/// The first reason for which it rejects the skill.
pub fn objection(entry: &Entry, skill: &Skill) -> Option<String> {
    let (text, storage) = (skill.main.text(), skill.storage);
    let reached_as = entry
        .routes
        .first()
        .map_or(skill.main.name().to_owned(), |route| {
            skill::file_name(&route.path)
        });
    // It splits at the next `---`, even in the middle of a line.
    let frontmatter = text
        .strip_prefix("---")
        .and_then(|rest| memchr::memmem::find(rest.as_bytes(), b"---"))
        .map(|end| 3..3 + end);
    let reason = if reached_as != "SKILL.md" && reached_as != "skill.md" {
        "the file is not named SKILL.md"
    } else if storage.encoding != Encoding::Utf8 || storage.invalid_at.is_some() {
        "the file is not UTF-8"
    } else if storage.has_bom {
        "the file starts with a byte-order mark"
    } else if let Some(range) = frontmatter {
        let known = skill
            .frontmatter
            .flawless_tree()
            .filter(|_| skill.frontmatter.range == (range.start + 1..range.end));
        match known.map_or_else(|| yaml::parse(text, range.clone()), Ok) {
            Err(_) => "invalid YAML",
            Ok(tree) if !tree.flow.is_empty() => "flow-style YAML",
            Ok(tree) if tree.has_anchor_or_tag => "YAML anchors or tags",
            Ok(tree) if !tree.duplicate_keys.is_empty() => "a duplicate key",
            Ok(tree) => match tree.root {
                Some(root) if has_bare_tab(text, &root, range) => "a tab outside quotes",
                Some(root) if is_unevenly_indented(skill, &root) => {
                    "sibling maps that are indented differently"
                }
                Some(Node {
                    value: Value::Map(fields),
                    ..
                }) => return field_objection(entry, &fields),
                _ => "frontmatter that is not a mapping",
            },
        }
    } else {
        "no frontmatter"
    };
    Some(reason.to_owned())
}

/// Adds the error that `--portable` asks for, unless the skill already has a validation error.
pub fn report_rejection(entry: &Entry, reason: &str, findings: &mut Vec<Finding>) {
    if findings.iter().any(is_validation_error) {
        return;
    }
    let mut rejection = Finding::new(
        Rule::NotPortable,
        &skill::file_name(&entry.path),
        format!("the reference validator rejects it: {reason}"),
        "Keep to the six keys of the specification, in block style; your own keys go under `metadata`.",
    );
    // One defect gives one finding, so the error takes the place of the notes that say the same.
    if let Some(note) = findings.iter().find(|finding| is_portability_note(finding)) {
        rejection.span = note.span;
        rejection.evidence = note.evidence.clone();
    }
    findings.retain(|finding| !is_portability_note(finding));
    findings.push(rejection);
}

fn is_validation_error(finding: &Finding) -> bool {
    finding.rule.family() == Family::Validation && finding.severity == Severity::Error
}

fn is_portability_note(finding: &Finding) -> bool {
    matches!(
        finding.rule,
        Rule::HostField | Rule::FlowStyle | Rule::UnknownField
    )
}

fn field_objection(entry: &Entry, fields: &[Field]) -> Option<String> {
    let is_extra =
        |key: &&str| key_named(key).is_none_or(|key| key.origin != KeyOrigin::Specification);
    let extra: Vec<_> = fields
        .iter()
        .map(|field| field.key.as_str())
        .filter(is_extra)
        .take(8)
        .collect();
    if !extra.is_empty() {
        return Some(format!(
            "keys outside the specification ({})",
            extra.join(", ")
        ));
    }
    let node = |key: &str| {
        fields
            .iter()
            .find(|field| field.key == key)
            .map(|field| &field.node)
    };
    let text = |key: &str| {
        node(key)
            .and_then(Node::text)
            .filter(|text| !text.trim().is_empty())
    };
    let name: String = text("name").unwrap_or_default().trim().nfkc().collect();
    let mut folders = entry
        .routes
        .iter()
        .map(|route| route.folder_name.clone())
        .chain([skill::file_name(entry.folder())]);
    let reason = if name.is_empty() {
        "no name"
    } else if name_fault(&name).is_some() {
        "an invalid name"
    } else if !folders.any(|folder| folder.nfkc().eq(name.chars())) {
        "a name that differs from its folder"
    } else if text("description").is_none() {
        "no description"
    } else if text("description").is_some_and(|text| text.chars().count() > 1024) {
        "a description over 1,024 characters, final newline included"
    } else if node("compatibility")
        .is_some_and(|node| node.text().is_none_or(|text| text.chars().count() > 500))
    {
        "a compatibility that is not text of at most 500 characters"
    } else {
        return None;
    };
    Some(reason.to_owned())
}

/// What the specification has against a name, which is in NFKC.
pub fn name_fault(name: &str) -> Option<String> {
    let length = name.chars().count();
    let is_letter =
        |c: char| c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    Some(if length > 64 {
        format!("is {length} characters long; the limit is 64")
    } else if let Some(bad) = name.chars().find(|c| !is_letter(*c) && *c != '-') {
        format!("holds {bad:?}; only letters, digits and hyphens are allowed")
    } else if name.to_lowercase() != name {
        "is not in lower case".to_owned()
    } else if name.starts_with('-') || name.ends_with('-') || name.contains("--") {
        "has a hyphen at one end, or two in a row".to_owned()
    } else {
        return None;
    })
}

/// Its YAML parser takes a tab only in quotes, blocks and comments.
fn has_bare_tab(text: &str, root: &Node, range: std::ops::Range<usize>) -> bool {
    fn is_quoted(node: &Node, at: usize) -> bool {
        match &node.value {
            Value::Text(_) => node.range.contains(&at),
            Value::List(items) => items.iter().any(|item| is_quoted(item, at)),
            _ => node.fields().iter().any(|field| is_quoted(&field.node, at)),
        }
    }
    let in_comment = |at: usize| {
        text[..at]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.starts_with('#') || line.contains(" #"))
    };
    text[range.clone()]
        .match_indices('\t')
        .map(|(at, _)| range.start + at)
        .take(200)
        .any(|at| !is_quoted(root, at) && !in_comment(at))
}

fn is_unevenly_indented(skill: &Skill, node: &Node) -> bool {
    let mut columns = node
        .fields()
        .iter()
        .filter_map(|field| field.node.fields().first())
        .map(|first| skill.main.source.position(first.key_range.start).column);
    let first = columns.next();
    let inner = if let Value::List(items) = &node.value {
        &items[..]
    } else {
        &[]
    };
    columns.any(|column| Some(column) != first)
        || node
            .fields()
            .iter()
            .map(|field| &field.node)
            .chain(inner)
            .any(|child| is_unevenly_indented(skill, child))
}
