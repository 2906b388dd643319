//! The verdict of the specification's reference validator, `agentskills validate` 0.1.1.
//!
//! That program is stricter than the specification, and stricter than any host. Its quirks are
//! reproduced here on purpose, because authors want to know whether their skill passes it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::catalog::Entry;
use crate::finding::{Family, Finding, Rule, Severity};
use crate::skill::spec::{self, MAX_COMPATIBILITY_CHARS, MAX_DESCRIPTION_CHARS};
use crate::skill::yaml::{self, YamlField, YamlNode, YamlTree, YamlValue};
use crate::skill::{self, KeyOrigin, Skill, known_key};
use crate::text::{self, Encoding, Source};

const DELIMITER: &str = "---";

/// How many foreign keys a message names.
const MAX_KEYS_NAMED: usize = 8;

/// How many tabs are examined. Each one costs a walk through the whole tree.
const MAX_TABS_EXAMINED: usize = 200;

/// Why the reference validator rejects a skill.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("it has no readable SKILL.md")]
    Unreadable,
    #[error("the file is not named SKILL.md")]
    FileName,
    #[error("the file is not UTF-8")]
    NotUtf8,
    #[error("the file starts with a byte-order mark")]
    ByteOrderMark,
    #[error("no frontmatter")]
    NoFrontmatter,
    #[error("invalid YAML")]
    InvalidYaml,
    #[error("flow-style YAML")]
    FlowStyle,
    #[error("YAML anchors or tags")]
    AnchorOrTag,
    #[error("a duplicate key")]
    DuplicateKey,
    #[error("a tab outside quotes")]
    BareTab,
    #[error("sibling maps that are indented differently")]
    UnevenIndentation,
    #[error("frontmatter that is not a mapping")]
    NotAMapping,
    #[error("keys outside the specification ({})", text::abridged_list(.0, MAX_KEYS_NAMED))]
    ForeignKeys(Vec<String>),
    #[error("no name")]
    NoName,
    #[error("an invalid name")]
    InvalidName,
    #[error("a name that differs from its folder")]
    NameMismatch,
    #[error("no description")]
    NoDescription,
    #[error(
        "a description over {} characters, final newline included",
        text::with_commas(MAX_DESCRIPTION_CHARS)
    )]
    DescriptionTooLong,
    #[error("a compatibility that is not text of at most {MAX_COMPATIBILITY_CHARS} characters")]
    InvalidCompatibility,
}

impl Rejection {
    /// Whether its only known fault is keys that a host has added to the specification's.
    pub fn is_for_host_keys(&self) -> bool {
        matches!(self, Self::ForeignKeys(keys) if keys.iter().all(|key| known_key(key).is_some()))
    }
}

/// Checks what the reference validator checks, and stops at the first failure.
pub fn validate(entry: &Entry, skill: &Skill) -> Result<(), Rejection> {
    validate_file(entry, skill)?;

    let source = &skill.main.source;
    let range = frontmatter_range(&source.text).ok_or(Rejection::NoFrontmatter)?;
    let reparsed;
    let tree = if let Some(tree) = existing_parse(skill, &range) {
        tree
    } else {
        reparsed = yaml::parse(&source.text, range.clone()).map_err(|_| Rejection::InvalidYaml)?;
        &reparsed
    };

    let fields = strict_mapping(source, tree, range)?;
    validate_keys(fields)?;
    validate_name(entry, fields)?;
    validate_description(fields)?;
    validate_compatibility(fields)
}

/// Adds the error that `--portable` asks for, unless the skill already has a validation error.
pub fn report_rejection(entry: &Entry, reason: &Rejection, findings: &mut Vec<Finding>) {
    if findings.iter().any(is_validation_error) {
        return;
    }
    let mut error = Finding::new(
        Rule::NotPortable,
        &skill::file_name(&entry.path),
        format!("the reference validator rejects it: {reason}"),
        "Keep to the six keys of the specification, in block style; your own keys go under `metadata`.",
    );
    // One defect gives one finding, so the error takes the place of the notes that say the same.
    if let Some(note) = findings.iter().find(|finding| is_portability_note(finding)) {
        error.span = note.span;
        error.evidence = note.evidence.clone();
    }
    findings.retain(|finding| !is_portability_note(finding));
    findings.push(error);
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

fn validate_file(entry: &Entry, skill: &Skill) -> Result<(), Rejection> {
    // Behind a link, the name that counts is the link's.
    let file_name = match entry.routes.first() {
        Some(route) => skill::file_name(&route.path),
        None => skill.main.name().to_owned(),
    };
    if !matches!(file_name.as_str(), "SKILL.md" | "skill.md") {
        return Err(Rejection::FileName);
    }
    if skill.storage.encoding != Encoding::Utf8 || skill.storage.invalid_at.is_some() {
        return Err(Rejection::NotUtf8);
    }
    if skill.storage.has_bom {
        return Err(Rejection::ByteOrderMark);
    }
    Ok(())
}

/// What the validator takes for the frontmatter. It stops at the next `---`, even in the middle of
/// a line.
fn frontmatter_range(text: &str) -> Option<Range<usize>> {
    let length = text.strip_prefix(DELIMITER)?.find(DELIMITER)?;
    Some(DELIMITER.len()..DELIMITER.len() + length)
}

/// The skill's own parse of its frontmatter, if that is a parse of the same text as `range`.
fn existing_parse<'a>(skill: &'a Skill, range: &Range<usize>) -> Option<&'a YamlTree> {
    // The validator's range also holds the line end after the opening delimiter.
    let without_line_end = range.start + 1..range.end;
    if skill.frontmatter.range != without_line_end {
        return None;
    }
    skill.frontmatter.tree_if_flawless().map(|tree| &**tree)
}

/// The top-level fields, if the YAML is within the subset that the validator's parser reads.
fn strict_mapping<'a>(
    source: &Source,
    tree: &'a YamlTree,
    range: Range<usize>,
) -> Result<&'a [YamlField], Rejection> {
    if !tree.flow.is_empty() {
        return Err(Rejection::FlowStyle);
    }
    if tree.has_anchor_or_tag {
        return Err(Rejection::AnchorOrTag);
    }
    if !tree.duplicate_keys.is_empty() {
        return Err(Rejection::DuplicateKey);
    }
    let root = tree.root.as_ref().ok_or(Rejection::NotAMapping)?;
    if has_bare_tab(&source.text, root, range) {
        return Err(Rejection::BareTab);
    }
    if is_unevenly_indented(source, root) {
        return Err(Rejection::UnevenIndentation);
    }
    match &root.value {
        YamlValue::Map(fields) => Ok(fields),
        _ => Err(Rejection::NotAMapping),
    }
}

/// The validator's parser takes a tab only in quotes, blocks and comments.
fn has_bare_tab(text: &str, root: &YamlNode, range: Range<usize>) -> bool {
    text[range.clone()]
        .match_indices('\t')
        .take(MAX_TABS_EXAMINED)
        .map(|(offset, _)| range.start + offset)
        .any(|tab| !is_in_quoted_text(root, tab) && !is_in_comment(text, tab))
}

fn is_in_quoted_text(node: &YamlNode, offset: usize) -> bool {
    match &node.value {
        YamlValue::Text(_) => node.range.contains(&offset),
        _ => node
            .children()
            .any(|child| is_in_quoted_text(child, offset)),
    }
}

fn is_in_comment(text: &str, offset: usize) -> bool {
    let line_so_far = text[..offset].rsplit('\n').next().unwrap_or_default();
    line_so_far.starts_with('#') || line_so_far.contains(" #")
}

/// Whether two maps under one parent, at any depth, start in different columns.
fn is_unevenly_indented(source: &Source, node: &YamlNode) -> bool {
    let columns: Vec<_> = node
        .fields()
        .iter()
        .filter_map(|field| field.node.fields().first())
        .map(|first_field| source.position(first_field.key_range.start).column)
        .collect();
    let siblings_differ = columns.windows(2).any(|pair| pair[0] != pair[1]);
    siblings_differ
        || node
            .children()
            .any(|child| is_unevenly_indented(source, child))
}

fn validate_keys(fields: &[YamlField]) -> Result<(), Rejection> {
    let foreign_keys: Vec<_> = fields
        .iter()
        .filter(|field| !is_in_specification(&field.key))
        .map(|field| text::mask(&field.key).into_owned())
        .collect();
    if !foreign_keys.is_empty() {
        return Err(Rejection::ForeignKeys(foreign_keys));
    }
    Ok(())
}

fn is_in_specification(key: &str) -> bool {
    known_key(key).is_some_and(|known| known.origin == KeyOrigin::Specification)
}

fn validate_name(entry: &Entry, fields: &[YamlField]) -> Result<(), Rejection> {
    let written = non_blank_text(fields, "name").ok_or(Rejection::NoName)?;
    let name: String = written.trim().nfkc().collect();
    if spec::check_name(&name).is_err() {
        return Err(Rejection::InvalidName);
    }
    // The validator may be pointed at the real folder, or at any link to it.
    let is_name = |folder: &str| folder.nfkc().eq(name.chars());
    let matches_a_link = entry.routes.iter().any(|route| is_name(&route.folder_name));
    if !matches_a_link && !is_name(&skill::file_name(entry.folder())) {
        return Err(Rejection::NameMismatch);
    }
    Ok(())
}

fn validate_description(fields: &[YamlField]) -> Result<(), Rejection> {
    let description = non_blank_text(fields, "description").ok_or(Rejection::NoDescription)?;
    if description.chars().count() > MAX_DESCRIPTION_CHARS {
        return Err(Rejection::DescriptionTooLong);
    }
    Ok(())
}

fn validate_compatibility(fields: &[YamlField]) -> Result<(), Rejection> {
    let Some(compatibility) = value_of(fields, "compatibility") else {
        return Ok(());
    };
    match compatibility.text() {
        Some(text) if text.chars().count() <= MAX_COMPATIBILITY_CHARS => Ok(()),
        _ => Err(Rejection::InvalidCompatibility),
    }
}

fn value_of<'a>(fields: &'a [YamlField], key: &str) -> Option<&'a YamlNode> {
    let field = fields.iter().find(|field| field.key == key)?;
    Some(&field.node)
}

fn non_blank_text<'a>(fields: &'a [YamlField], key: &str) -> Option<&'a str> {
    let text = value_of(fields, key)?.text();
    text.filter(|text| !text.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_the_message_has_no_room_for_still_counts() {
        let keys = "model: a\neffort: a\ncontext: a\nagent: a\nhooks: a\npaths: a\nshell: a\n\
                    argument-hint: a\nflavour: a\n";
        let tree = yaml::parse(keys, 0..keys.len()).unwrap();
        let rejection = validate_keys(tree.root.unwrap().fields()).unwrap_err();
        assert!(rejection.to_string().ends_with("argument-hint and 1 more)"));
        assert!(!rejection.is_for_host_keys());
    }
}
