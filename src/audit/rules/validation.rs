//! What is broken on disk, or against the specification.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::fields;
use crate::audit::portable::name_fault;
use crate::catalog::{Entry, host_reactions};
use crate::finding::{Change, Finding, FindingCollector, Fix, Rule};
use crate::skill::yaml::Value;
use crate::skill::{self, Content, Defect, Flaw, SKILL_FILE, Skill};
use crate::text::{Encoding, ReadError, Source};

pub fn check(entry: &Entry, skill: &Skill, out: &mut FindingCollector) {
    storage(entry, skill, out);
    bundle(skill, out);
    for flaw in &skill.frontmatter.flaws {
        frontmatter_flaw(entry, skill, flaw, out);
    }
    types(skill, out);
    name(entry, skill, out);
    description(skill, out);
}

/// A message about the specification, with what the hosts do about it.
fn with_hosts(message: impl std::fmt::Display, defect: Defect) -> String {
    format!("{message}. {}", host_reactions(defect))
}

pub fn unread_finding(name: &str, error: &ReadError) -> Finding {
    let (rule, repair) = match error {
        ReadError::TooLarge { .. } => (
            Rule::FileTooLarge,
            "Split it, or keep it outside the skill. No rule has read it.",
        ),
        _ => (
            Rule::FileUnreadable,
            "Make it an ordinary file that you can read, or remove it.",
        ),
    };
    Finding::new(rule, name, format!("{name} {error}"), repair)
}

fn storage(entry: &Entry, skill: &Skill, out: &mut FindingCollector) {
    let (source, storage) = (&skill.main.source, skill.storage);
    let plain = |title: &str| {
        Some(Fix {
            title: title.to_owned(),
            change: Change::PlainUtf8,
        })
    };
    if let Some(at) = storage.invalid_at {
        let message = with_hosts(
            "the file is not valid UTF-8; this is its first bad byte",
            Defect::NotUtf8,
        );
        out.report_at(
            Rule::EncodingInvalid,
            source,
            at..at + 3,
            message,
            "Save it as UTF-8. It may be in Latin-1 or Windows-1252 now.",
        );
    } else if storage.encoding != Encoding::Utf8 {
        let message = with_hosts("the file is saved as UTF-16, not UTF-8", Defect::NotUtf8);
        out.report_at(
            Rule::EncodingInvalid,
            source,
            source.line_range(0),
            message,
            "Save it as UTF-8.",
        )
        .with_fix(plain("Convert to UTF-8"));
    } else if storage.has_bom {
        let message = with_hosts(
            "the file starts with a byte-order mark",
            Defect::ByteOrderMark,
        );
        out.report_at(
            Rule::ByteOrderMark,
            source,
            source.line_range(0),
            message,
            "Save it as UTF-8 without the mark.",
        )
        .with_fix(plain("Drop the byte-order mark"));
    } else if let Some(at) = memchr::memchr(0, source.text.as_bytes()) {
        out.report_at(
            Rule::EncodingInvalid,
            source,
            at..at + 1,
            "the file holds NUL bytes, so it is binary or UTF-16 without a mark",
            "Save it as UTF-8 text.",
        );
    }
    let reached_as = entry
        .routes
        .iter()
        .map(|route| skill::file_name(&route.path))
        .find(|name| name != SKILL_FILE);
    if let Some(name) = reached_as {
        let message = format!(
            "the file is named {name}, so hosts find it only where file names ignore case, and Codex never"
        );
        out.report_file(
            Rule::FileNameCase,
            &source.name,
            message,
            "Rename it to SKILL.md.",
        );
    }
}

fn bundle(skill: &Skill, out: &mut FindingCollector) {
    for file in skill.bundle.files.iter() {
        match &file.content {
            Content::Unread(error) => out.push(unread_finding(&file.name, error)),
            Content::Link { target, real } => {
                let loops = real.as_ref().map_or_else(
                    || {
                        file.path
                            .metadata()
                            .is_err_and(|it| it.kind() != std::io::ErrorKind::NotFound)
                    },
                    |real| file.path.starts_with(real),
                );
                if loops {
                    out.report_file(
                        Rule::SymlinkLoop,
                        &file.name,
                        format!(
                            "{} is a link that loops through {}",
                            file.name,
                            target.display()
                        ),
                        "Delete the link.",
                    );
                } else if real.is_none() {
                    let message = format!(
                        "{} is a link to {}, which does not exist",
                        file.name,
                        target.display()
                    );
                    out.report_file(
                        Rule::BrokenSymlink,
                        &file.name,
                        message,
                        "Restore the target, or delete the link.",
                    );
                }
            }
            _ => {}
        }
    }
    for (what, why) in skill.bundle.skipped.iter().take(20) {
        out.report_file(
            Rule::ScanLimit,
            skill.main.name(),
            format!("{what} was skipped: {why}"),
            "Keep large trees outside the skill.",
        )
        .about(what);
    }
}

fn frontmatter_flaw(entry: &Entry, skill: &Skill, flaw: &Flaw, out: &mut FindingCollector) {
    let source = &skill.main.source;
    let first_line = source.line_range(0);
    let invalid = |why: &dyn std::fmt::Display| {
        with_hosts(
            format_args!("the frontmatter is not valid YAML: {why}"),
            Defect::BadYaml,
        )
    };
    match flaw {
        Flaw::Missing => {
            let message = with_hosts(
                if source.text.trim().is_empty() {
                    "the file is empty"
                } else {
                    "the file has no frontmatter"
                },
                Defect::NoFrontmatter,
            );
            let block = format!(
                "---\nname: {}\ndescription:\n---\n\n",
                suggested_name(entry)
            );
            let fix = Fix::replace("Add a frontmatter to fill in", source, 0..0, block);
            out.report_at(
                Rule::FrontmatterMissing,
                source,
                first_line,
                message,
                "Begin it with `---`, a name, a description and `---`.",
            )
            .with_fix(Some(fix));
        }
        Flaw::Displaced(space) => {
            let message = with_hosts(
                "blank space comes before `---`, so the frontmatter is read as body text",
                Defect::NoFrontmatter,
            );
            let fix = Fix::replace(
                "Remove the space before the frontmatter",
                source,
                space.clone(),
                "",
            );
            out.report_at(
                Rule::FrontmatterMissing,
                source,
                space.end..space.end + 3,
                message,
                "Put `---` at the very start.",
            )
            .with_fix(Some(fix));
        }
        Flaw::Unclosed => {
            let message = with_hosts("the frontmatter is never closed", Defect::NoFrontmatter);
            out.report_at(
                Rule::YamlInvalid,
                source,
                first_line,
                message,
                "Add a line that holds only `---` after the last key.",
            );
        }
        Flaw::TooLarge => {
            let message = format!(
                "the frontmatter is {}, over the limit of 64 KiB",
                crate::text::format_size(skill.frontmatter.range.len() as u64)
            );
            out.report_at(
                Rule::FileTooLarge,
                source,
                first_line,
                message,
                "Move the long values into the body or a bundled file.",
            );
        }
        Flaw::NotAMap => drop(out.report_at(
            Rule::YamlInvalid,
            source,
            source.line_range(1),
            invalid(&"it is not a map of keys"),
            "Write it as `key: value` lines.",
        )),
        Flaw::DuplicateKey(key) => {
            let message = invalid(&format_args!(
                "`{}` is given twice",
                &source.text[key.clone()]
            ));
            out.report_at(
                Rule::YamlInvalid,
                source,
                key.clone(),
                message,
                "Keep one of the two.",
            );
        }
        Flaw::Unquoted { key, value } if key == "argument-hint" => {
            fields::unquoted_hint(source, value, out)
        }
        Flaw::Unquoted { key, value } => {
            let cause = if source.text[value.clone()].contains(": ") {
                "holds `: `"
            } else {
                "has a character that YAML reserves"
            };
            let message = with_hosts(
                format_args!(
                    "the value of `{key}` {cause} and is not in quotes, which is not valid YAML"
                ),
                Defect::UnquotedValue,
            );
            out.report_at(
                Rule::YamlInvalid,
                source,
                value.clone(),
                message,
                "Put the value in quotes.",
            )
            .with_fix(Some(quote(source, value)));
        }
        Flaw::Invalid(error) => {
            let at = error
                .offset()
                .min(skill.frontmatter.range.end.saturating_sub(1));
            let at = source.text.floor_char_boundary(at);
            out.report_at(
                Rule::YamlInvalid,
                source,
                at..source.line_around(at).end,
                invalid(error),
                "Correct the YAML here; indent with spaces, and quote values that hold punctuation.",
            );
        }
    }
}

/// Quotes a value by insertions alone, so that the fix repeats none of its text.
pub fn quote(source: &Source, value: &Range<usize>) -> Fix {
    let text = &source.text[value.clone()];
    let mark = if text.contains(['"', '\\']) {
        '\''
    } else {
        '"'
    };
    let inner = text.match_indices(mark).map(|(at, _)| value.start + at);
    let places = std::iter::once(value.start).chain(inner).chain([value.end]);
    Fix::edits(
        "Put the value in quotes",
        source,
        places.map(|at| (at..at, mark.to_string())),
    )
}

fn types(skill: &Skill, out: &mut FindingCollector) {
    let source = &skill.main.source;
    let is_flawed = |key: &str| {
        skill
            .frontmatter
            .flaws
            .iter()
            .any(|flaw| matches!(flaw, Flaw::Unquoted { key: flawed, .. } if flawed == key))
    };
    for field in &skill.frontmatter.fields {
        let (key, node) = (field.key.as_str(), &field.node);
        let found = match node.value {
            Value::List(_) => "a list",
            Value::Map(_) => "a map",
            _ => "text",
        };
        let wanted = match key {
            "name" | "description" | "compatibility" if node.text().is_none() => "text",
            "metadata"
                if found != "a map"
                    && !node.is_null()
                    && !is_flawed(key)
                    && skill.frontmatter.is_complete() =>
            {
                "a map"
            }
            _ => continue,
        };
        let fix = (wanted == "text" && skill.frontmatter.flow.contains(&node.range))
            .then(|| quote(source, &node.range));
        let repair = if wanted == "text" {
            "Write it as one piece of text, in quotes."
        } else {
            "Write `key: value` lines under it."
        };
        out.report_at(
            Rule::FieldType,
            source,
            node.range.clone(),
            format!("`{key}` is {found}, but the specification wants {wanted}"),
            repair,
        )
        .with_fix(fix);
    }
    if let Some((field, length)) =
        measured(skill, "compatibility").filter(|(_, length)| *length > 500)
    {
        let message = format!(
            "`compatibility` is {length} characters; the specification's limit is 500. No host is known to refuse it"
        );
        out.report_at(
            Rule::CompatibilityTooLong,
            source,
            field,
            message,
            "Move the details into the body.",
        );
    }
}

fn measured(skill: &Skill, key: &str) -> Option<(Range<usize>, usize)> {
    Some((
        skill.frontmatter.field(key)?.key_range.clone(),
        crate::text::composed(skill.frontmatter.text(key)?)
            .chars()
            .count(),
    ))
}

fn suggested_name(entry: &Entry) -> String {
    entry.routes.first().map_or_else(
        || skill::file_name(entry.folder()),
        |route| route.folder_name.clone(),
    )
}

/// Whether a required key is absent for no reason that another finding already gives.
fn lacks(skill: &Skill, key: &str) -> bool {
    let frontmatter = &skill.frontmatter;
    let is_blank = frontmatter
        .field(key)
        .is_none_or(|field| field.node.text().is_some() && frontmatter.text(key).is_none());
    is_blank && frontmatter.is_complete()
}

/// Where to report an absent key, with a remark and a fix if it is only misspelt.
fn absent_key(skill: &Skill, key: &str) -> (Range<usize>, String, Option<Fix>) {
    let (source, frontmatter) = (&skill.main.source, &skill.frontmatter);
    let misspelt = frontmatter
        .fields
        .iter()
        .find(|field| fields::meant_key(&field.key, frontmatter) == Some(key));
    match (frontmatter.field(key), misspelt) {
        (Some(field), _) => (field.key_range.clone(), format!("`{key}` is empty"), None),
        (None, Some(field)) => {
            let fix = Fix::replace(
                format!("Rename the key to {key}"),
                source,
                field.key_range.clone(),
                key,
            );
            (
                field.key_range.clone(),
                format!("there is no `{key}`: `{}` is a different key", field.key),
                Some(fix),
            )
        }
        (None, None) => (
            source.line_around(frontmatter.range.start.saturating_sub(1)),
            format!("the frontmatter has no `{key}`"),
            None,
        ),
    }
}

fn name(entry: &Entry, skill: &Skill, out: &mut FindingCollector) {
    let (source, frontmatter) = (&skill.main.source, &skill.frontmatter);
    let folder = suggested_name(entry);
    let folder_is_valid = name_fault(&folder).is_none();
    if lacks(skill, "name") {
        let (range, message, rename) = absent_key(skill, "name");
        let line = frontmatter.field("name").map_or(
            frontmatter.range.start..frontmatter.range.start,
            |it| {
                let line = source.line_around(it.key_range.start);
                line.start..line.end + 1
            },
        );
        let add = folder_is_valid.then(|| {
            Fix::replace(
                "Name it after its folder",
                source,
                line,
                format!("name: {folder}\n"),
            )
        });
        out.report_at(
            Rule::NameMissing,
            source,
            range,
            with_hosts(message, Defect::NoName),
            format!("Add `name: {folder}`."),
        )
        .with_fix(rename.or(add));
    }
    let (Some(field), Some(written)) = (frontmatter.field("name"), frontmatter.text("name")) else {
        return;
    };
    let name: String = written.nfkc().collect();
    let range = field.node.range.clone();
    let is_inline = !source.text[field.key_range.end..range.end].contains('\n');
    let fix = (folder_is_valid && is_inline)
        .then(|| Fix::replace("Name it after its folder", source, range.clone(), &*folder));
    let shown = crate::text::first_chars(&name, 80);
    if let Some(fault) = name_fault(&name) {
        let repair = if folder_is_valid {
            format!("Use `name: {folder}`.")
        } else {
            "Rename the skill and its folder in lower case with hyphens.".to_owned()
        };
        let hosts = if name.chars().count() > 64 {
            host_reactions(Defect::LongName)
        } else {
            "Claude Code, Codex and Gemini CLI load it all the same".to_owned()
        };
        out.report_at(
            Rule::NameInvalid,
            source,
            range,
            format!("the name `{shown}` {fault}. {hosts}"),
            repair,
        )
        .with_fix(fix);
    } else if !entry.has_folder_named(&name) && !folder.nfkc().eq(name.chars()) {
        let message = with_hosts(
            format_args!("the name `{shown}` differs from the folder `{folder}`"),
            Defect::NameMismatch,
        );
        out.report_at(
            Rule::NameMismatch,
            source,
            range,
            message,
            format!("Use `name: {folder}`, or rename the folder."),
        )
        .with_fix(fix);
    }
}

fn description(skill: &Skill, out: &mut FindingCollector) {
    let source = &skill.main.source;
    if lacks(skill, "description") {
        let (range, message, fix) = absent_key(skill, "description");
        let repair = "Say what the skill does and when to use it.";
        out.report_at(
            Rule::DescriptionMissing,
            source,
            range,
            with_hosts(message, Defect::NoDescription),
            repair,
        )
        .with_fix(fix);
    }
    if let Some((range, length)) =
        measured(skill, "description").filter(|(_, length)| *length > 1024)
    {
        let message = with_hosts(
            format_args!(
                "the description is {length} characters; the specification's limit is 1,024"
            ),
            Defect::LongDescription,
        );
        out.report_at(
            Rule::DescriptionTooLong,
            source,
            range,
            message,
            format!("Cut {} characters, keeping the triggers.", length - 1024),
        );
    }
}
