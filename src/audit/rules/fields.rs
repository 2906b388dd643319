//! Frontmatter that parses, but does not say what its author meant, or not to every host.

use std::ops::Range;

use super::validation::quote;
use crate::audit::reading::{Reading, is_in_quotes};
use crate::audit::words::{WHEN_CUE, is_english};
use crate::finding::{FindingCollector, Fix, Rule};
use crate::skill::yaml::{Field, Value};
use crate::skill::{Frontmatter, KeyOrigin, Skill, key_named, keys};
use crate::text::{Pattern, Source, WordList};

pub fn check(reading: &Reading, out: &mut FindingCollector) {
    let skill = reading.skill;
    key_names(skill, out);
    for field in &skill.frontmatter.fields {
        value(skill, field, out);
    }
    flow_style(skill, out);
    wording(reading, out);
    argument_hint(skill, out);
}

/// The known key that an unknown one is a slip for.
pub fn meant_key(written: &str, frontmatter: &Frontmatter) -> Option<&'static str> {
    let squash = |key: &str| key.to_lowercase().replace(['-', '_', ' '], "");
    if key_named(written).is_some() || written.len() > 40 {
        return None;
    }
    let squashed = squash(written);
    let is_slip = |key: &&str| {
        let key = squash(key);
        if key.len().abs_diff(squashed.len()) > 3 {
            return false;
        }
        let is_plural = squashed.strip_suffix('s') == Some(&key);
        key == squashed
            || key.len() >= 7
                && !is_plural
                && strsim::damerau_levenshtein(&key, &squashed) <= key.len() / 11 + 1
            || key == "name" && ["nmae", "naem"].contains(&&*squashed)
    };
    // These work in any spelling, or do nothing in the right one.
    let matters = |key: &&str| {
        ![
            "display-name",
            "default-enabled",
            "fallback",
            "version",
            "arguments",
        ]
        .contains(key)
    };
    keys()
        .iter()
        .map(|key| key.name.as_str())
        .filter(matters)
        .find(is_slip)
        .filter(|key| frontmatter.field(key).is_none())
}

fn key_names(skill: &Skill, out: &mut FindingCollector) {
    let (source, frontmatter) = (&skill.main.source, &skill.frontmatter);
    let mut host: Vec<&Field> = Vec::new();
    let mut unknown: Vec<&Field> = Vec::new();
    for field in &frontmatter.fields {
        let in_any_spelling = ["displayname", "defaultenabled"]
            .contains(&&*field.key.to_lowercase().replace('_', ""));
        match (
            key_named(&field.key).map(|key| key.origin),
            meant_key(&field.key, frontmatter),
        ) {
            (Some(KeyOrigin::Specification), _) => {}
            (Some(KeyOrigin::Host), _) => host.push(field),
            _ if in_any_spelling => host.push(field),
            // Reported as the missing key.
            (None, Some("name" | "description")) => {}
            (None, Some(meant)) => {
                let fix = Fix::replace(
                    format!("Rename the key to {meant}"),
                    source,
                    field.key_range.clone(),
                    meant,
                );
                let message = format!(
                    "`{}` is silently ignored; the key is spelt `{meant}`",
                    field.key
                );
                out.report_at(
                    Rule::MisspeltField,
                    source,
                    field.key_range.clone(),
                    message,
                    format!("Rename it to `{meant}`."),
                )
                .with_fix(Some(fix));
            }
            (None, None) => unknown.push(field),
        }
    }
    let groups = [
        (
            Rule::HostField,
            host,
            "understood by some hosts, but outside the specification",
            "Nothing, unless the skill must pass the reference validator.",
        ),
        (
            Rule::UnknownField,
            unknown,
            "read by no known host",
            "Keys of your own belong under `metadata`.",
        ),
    ];
    for (rule, fields, what, repair) in groups {
        if let Some(first) = fields.first() {
            let names: Vec<_> = fields
                .iter()
                .take(12)
                .map(|field| format!("`{}`", crate::text::first_chars(&field.key, 40)))
                .collect();
            let verb = if fields.len() == 1 { "is" } else { "are" };
            out.report_at(
                rule,
                source,
                first.key_range.clone(),
                format!("{} {verb} {what}", names.join(", ")),
                repair,
            );
        }
    }
}

fn value(skill: &Skill, field: &Field, out: &mut FindingCollector) {
    let (source, node) = (&skill.main.source, &field.node);
    if let (Value::Plain(text), "description" | "when_to_use") = (&node.value, field.key.as_str()) {
        let rest = source.text[node.range.end..source.line_around(node.range.end).end].trim_end();
        let is_meant_as_comment =
            text.ends_with(['.', '!', '?']) && rest.trim_start().starts_with("# ");
        if rest.trim_start().starts_with('#') && !is_meant_as_comment && !text.is_empty() {
            let whole = node.range.start..node.range.end + rest.len();
            let message = format!(
                "YAML reads the last {} characters of `{}` as a comment, so the model never sees them",
                rest.trim().chars().count(),
                field.key
            );
            out.report_at(
                Rule::DescriptionCut,
                source,
                whole.end - rest.trim().len()..whole.end,
                message,
                "Put the value in quotes.",
            )
            .with_fix(Some(quote(source, &whole)));
        }
    }
    let (Some(key), Some(text)) = (key_named(&field.key), skill.frontmatter.text(&field.key))
    else {
        return;
    };
    let is_accepted = if key.is_flag() {
        skill.frontmatter.flag(&field.key).is_some()
    } else {
        key.values.iter().any(|it| it.eq_ignore_ascii_case(text))
    };
    if !key.values.is_empty() && !is_accepted && text.parse::<u32>().is_err() {
        let message = format!(
            "`{}` is `{}`, which Claude Code does not accept",
            key.name,
            crate::text::first_chars(text, 40)
        );
        out.report_at(
            Rule::FieldValue,
            source,
            node.range.clone(),
            message,
            format!("Use one of: {}.", key.values.join(", ")),
        );
    }
}

pub fn unquoted_hint(source: &Source, value: &Range<usize>, out: &mut FindingCollector) {
    let message = "YAML does not read this hint as text: strict loaders see a map, or reject the whole frontmatter";
    out.report_at(
        Rule::UnquotedHint,
        source,
        value.clone(),
        message,
        "Put the hint in quotes.",
    )
    .with_fix(Some(quote(source, value)));
}

fn flow_style(skill: &Skill, out: &mut FindingCollector) {
    let (source, frontmatter) = (&skill.main.source, &skill.frontmatter);
    let node = |key: &str| frontmatter.field(key).map(|field| &field.node);
    let hint = node("argument-hint").filter(|node| frontmatter.flow.contains(&node.range));
    match hint.map(|node| (&node.value, &node.range)) {
        Some((Value::List(items), range)) if items.iter().all(|item| item.text().is_some()) => {
            let message = "YAML reads this hint as a list; Claude Code turns it back into text, other tools may not";
            out.report_at(
                Rule::FlowStyle,
                source,
                range.clone(),
                message,
                "Put the hint in quotes.",
            )
            .with_fix(Some(quote(source, range)));
        }
        Some((_, range)) => unquoted_hint(source, range, out),
        None => {}
    }
    let is_reported = |range: &&Range<usize>| {
        ["argument-hint", "name", "description", "compatibility"]
            .iter()
            .any(|key| node(key).is_some_and(|it| it.range == **range))
    };
    if let Some(range) = frontmatter.flow.iter().find(|range| !is_reported(range)) {
        let message =
            "this is valid YAML that hosts read, but the reference validator refuses flow style";
        out.report_at(
            Rule::FlowStyle,
            source,
            range.clone(),
            message,
            "For portability, write one item per line.",
        );
    }
}

fn wording(reading: &Reading, out: &mut FindingCollector) {
    static PERSON: WordList = WordList::whole(crate::text::words!("rules/fields-person"));
    static OTHER_CUE: WordList = WordList::whole(crate::text::words!("rules/fields-other-cue"));
    let (source, frontmatter, description) = (
        &reading.main.source,
        &reading.skill.frontmatter,
        reading.description,
    );
    if let (Some(field), Some(name)) = (frontmatter.field("name"), frontmatter.text("name")) {
        for word in ["anthropic", "claude"]
            .into_iter()
            .filter(|word| name.to_lowercase().contains(word))
        {
            let message = format!(
                "the name holds the reserved word \"{word}\", which blocks an upload to Anthropic's platform"
            );
            out.report_at(
                Rule::ReservedName,
                source,
                field.node.range.clone(),
                message,
                "Rename it, if you mean to upload it.",
            );
        }
    }
    let Some(field) = frontmatter
        .field("description")
        .filter(|_| !description.is_empty())
    else {
        return;
    };
    if let Some((found, _)) = PERSON
        .find_all(description)
        .take(20)
        .find(|(found, _)| !is_in_quotes(&description[..found.start]))
    {
        let message = format!(
            "the description says \"{}\", but it is read as part of the system prompt",
            &description[found]
        );
        out.report_at(
            Rule::DescriptionPerson,
            source,
            field.key_range.clone(),
            message,
            "Write it in the third person: \"Fills forms. Use when …\".",
        );
    }
    let is_for_model = frontmatter.flag("disable-model-invocation") != Some(true)
        && frontmatter.text("when_to_use").is_none();
    if is_for_model
        && description.chars().count() < 300
        && is_english(description)
        && !WHEN_CUE.is_match(description)
        && !OTHER_CUE.is_match(description)
    {
        let repair =
            "Add a sentence that begins \"Use when\", with the words that a user would type.";
        out.report_at(
            Rule::DescriptionNoTrigger,
            source,
            field.key_range.clone(),
            "the description does not say when to use the skill",
            repair,
        );
    }
}

fn argument_hint(skill: &Skill, out: &mut FindingCollector) {
    static ALL: Pattern = Pattern::new(r"\$\{?ARGUMENTS");
    static NUMBERED: Pattern = Pattern::new(r"\$[1-9](?:[^\w.,/+-]|$)");
    let (main, start) = (&skill.main, skill.frontmatter.body_start);
    if skill.frontmatter.field("argument-hint").is_none()
        && skill.frontmatter.is_complete()
        && skill.body().contains("$")
    {
        let bare = &main.outline.bare;
        let numbered = || {
            NUMBERED
                .find_all(bare)
                .find(|it| !bare[..it.start].ends_with('\\'))
                .map(|it| it.start..it.start + 2)
        };
        let used = ALL
            .find(skill.body())
            .map(|it| start + it.start..start + it.end)
            .or_else(numbered);
        if let Some(range) = used {
            let message = format!(
                "the body reads `{}`, but no `argument-hint` tells the user what to pass",
                &main.text()[range.clone()]
            );
            out.report_at(
                Rule::ArgumentHintMissing,
                &main.source,
                range,
                message,
                "Add, for example, `argument-hint: \"[file]\"`.",
            );
        }
    }
}
