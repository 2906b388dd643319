//! How the bundle is laid out for a reader who opens one file at a time.

use rustc_hash::FxHashSet;

use super::prose::is_generated;
use super::reach::Reach;
use super::resolve::linked_files;
use crate::audit::reading::{Reading, block_around, is_item};
use crate::finding::{FindingCollector, Fix, Rule};
use crate::markdown::Document;
use crate::skill::{BundleFile, Content, Skill};
use crate::text::{Pattern, WordList};

pub fn check(reading: &Reading, reach: &[Reach], out: &mut FindingCollector) {
    static VAGUE: Pattern = Pattern::new(
        r"(?i)^(?:docs?|file|notes?|misc|stuff|temp|tmp|data|info|other|new|untitled)\d*\.(?:md|mjs|js|json|txt)$",
    );
    let skill = reading.skill;
    orphans(skill, reach, out);
    for (file, how) in skill
        .bundle
        .files
        .iter()
        .zip(reach)
        .filter(|(_, how)| **how != Reach::Convention)
    {
        if VAGUE.is_match(file.base_name()) {
            out.report_file(
                Rule::VagueFileName,
                &file.name,
                format!("the name {} does not say what is inside", file.base_name()),
                "Name the file after its content.",
            );
        }
        let Some(document) = file.document().filter(|document| document.is_markdown()) else {
            continue;
        };
        match how {
            Reach::Through(via)
                if skill.bundle.files[*via]
                    .document()
                    .is_some_and(Document::is_markdown) =>
            {
                let message = format!(
                    "{} is named only by {}, and agents often read a second hop only in part",
                    file.name, skill.bundle.files[*via].name
                );
                out.report_file(
                    Rule::TwoHops,
                    &file.name,
                    message,
                    "Name it in SKILL.md too.",
                );
            }
            Reach::Named if file.name.starts_with("references/") && reading.is_english => {
                load_trigger(reading, file, out)
            }
            _ => {}
        }
        contents_list(document, out);
        sideways(skill, document, out);
    }
    index_twice(skill, out);
    backslashes(&skill.main, out);
}

/// A folder in which everything is an orphan is reported once.
fn orphans(skill: &Skill, reach: &[Reach], out: &mut FindingCollector) {
    const REPAIR: &str = "Say in SKILL.md when to read or run it, or delete it.";
    let bundle = &skill.bundle;
    // With part of the text unread, nothing proves that no text names a file.
    if !bundle.skipped.is_empty() {
        return;
    }
    let mut position = 0;
    while let Some(file) = bundle.files.get(position) {
        let is_abandoned = |folder: &&str| {
            bundle.below(folder).len() > 3
                && reach[bundle.below(folder)]
                    .iter()
                    .all(|it| matches!(it, Reach::Orphan | Reach::Convention))
        };
        let has_own_finding = matches!(
            file.content,
            Content::Link { real: None, .. } | Content::Unread(_)
        );
        position += 1;
        if reach[position - 1] != Reach::Orphan || has_own_finding {
            continue;
        }
        match file
            .name
            .match_indices('/')
            .map(|(end, _)| &file.name[..end])
            .find(is_abandoned)
        {
            Some(folder) => {
                out.report_file(
                    Rule::OrphanFile,
                    folder,
                    format!(
                        "nothing names any of the {} files in {folder}/",
                        bundle.below(folder).len()
                    ),
                    REPAIR,
                );
                position = bundle.below(folder).end;
            }
            None => drop(out.report_file(
                Rule::OrphanFile,
                &file.name,
                format!(
                    "nothing names {}, so the agent does not know that it exists",
                    file.name
                ),
                REPAIR,
            )),
        }
    }
}

fn load_trigger(reading: &Reading, file: &BundleFile, out: &mut FindingCollector) {
    static TRIGGER: Pattern = Pattern::new(
        r"(?i)(?:^|[^\w/.-])(?:(?:when|if|before|after|during|unless|once|only|first|always|for)(?:[^\w/.-]|$)|to \w|step \d)",
    );
    let (main, source) = (reading.main, &reading.main.source);
    let has_trigger = |at: &usize| {
        let line = source.line_at(*at);
        reading.steps.iter().any(|step| step.lines.contains(&line))
            || source.line(line).trim_start().starts_with('|')
            || TRIGGER.is_match(crate::text::first_chars(
                reading.text(&block_around(main, line)),
                2000,
            ))
    };
    let places: Vec<_> = memchr::memmem::find_iter(source.text.as_bytes(), file.base_name())
        .take(20)
        .collect();
    if let Some(first) = places.first().filter(|_| !places.iter().any(has_trigger)) {
        let message = format!("nothing says when to read {}", file.name);
        out.report_at(
            Rule::LoadTriggerMissing,
            source,
            *first..first + file.base_name().len(),
            message,
            "Say when: \"Read … before/if/when …\".",
        );
    }
}

fn contents_list(document: &Document, out: &mut FindingCollector) {
    static CONTENTS: WordList =
        WordList::anywhere(crate::text::words!("rules/references-contents"));
    let lines = document.source.line_count();
    let opening = || (0..30).map(|line| document.source.line(line));
    if lines > 200
        && !is_generated(document)
        && !opening().any(|line| CONTENTS.is_match(line))
        && opening()
            .filter(|line| is_item(line) && !line.starts_with(['|', '*']))
            .count()
            < 3
    {
        let message = format!(
            "{} has {lines} lines and no contents list, so a partial read misses what it offers",
            document.name()
        );
        out.report_file(
            Rule::NoContentsList,
            document.name(),
            message,
            "List its sections in the first 30 lines.",
        );
    }
}

fn sideways(skill: &Skill, document: &Document, out: &mut FindingCollector) {
    let in_references = |name: &str| name.starts_with("references/");
    let mut linked = linked_files(skill, document).filter(|(_, position)| {
        in_references(document.name()) && in_references(&skill.bundle.files[*position].name)
    });
    if let Some((link, position)) = linked.next() {
        let message = format!(
            "one reference links to another, {}",
            skill.bundle.files[position].name
        );
        out.report_at(
            Rule::SidewaysLink,
            &document.source,
            link.target_range.clone(),
            message,
            "Let SKILL.md send the reader to each, and make each stand alone.",
        );
    }
}

fn index_twice(skill: &Skill, out: &mut FindingCollector) {
    let source = &skill.main.source;
    let index_end = skill.body_lines().start + 30;
    let mut indexed = FxHashSet::default();
    for (link, position) in linked_files(skill, &skill.main) {
        let line = source.line_at(link.range.start);
        if line < index_end && source.line(line).trim_start().starts_with('>') {
            indexed.insert(position);
        } else if line >= index_end && indexed.remove(&position) {
            let message = format!(
                "{} is in the index at the top, and is linked again here",
                skill.bundle.files[position].name
            );
            out.report_at(
                Rule::IndexTwice,
                source,
                link.target_range.clone(),
                message,
                "Keep the link where it is needed, and drop the other.",
            );
        }
    }
}

fn backslashes(main: &Document, out: &mut FindingCollector) {
    static BACKSLASH: Pattern =
        Pattern::new(r"(?m)(?:^|[\s(])([A-Za-z][\w.-]*(?:\\[A-Za-z][\w-]+)+(?:\.\w+)?)[^\n]*");
    for range in main
        .outline
        .bare
        .contains("\\")
        .then(|| BACKSLASH.groups(&main.outline.bare))
        .into_iter()
        .flatten()
    {
        let path = &main.text()[range.clone()];
        let fix = || {
            Some(Fix::replace(
                "Use forward slashes",
                &main.source,
                range.clone(),
                path.replace('\\', "/"),
            ))
        };
        out.report_at(
            Rule::BackslashPath,
            &main.source,
            range.clone(),
            format!("{path} works only on Windows"),
            "Use forward slashes.",
        )
        .with_lazy_fix(fix);
    }
}
