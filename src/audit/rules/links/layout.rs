//! Rules about how the bundle is laid out, for an agent that opens one file at a time and may read
//! only the start of it.

use rustc_hash::FxHashSet;

use crate::audit::instructions::Instructions;
use crate::audit::paths::link_target::linked_files;
use crate::audit::paths::relative::is_reference;
use crate::audit::reach::Reach;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::prose::generated::is_generated;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::BundleFile;
use crate::text::{self, Pattern, WordList, words};

/// The top of a file, where a contents list or an index belongs, has this many lines.
const OPENING_LINES: usize = 30;

/// A file with more lines than this needs a contents list.
const MAX_LINES_WITHOUT_CONTENTS: usize = 200;

/// This many items at the top of a file pass for a contents list.
const MIN_CONTENTS_LIST_LENGTH: usize = 3;

/// How many mentions of one file are searched for a word on when to read it.
const MAX_MENTIONS: usize = 20;

/// How many characters of the paragraph around each of them are searched.
const MAX_PARAGRAPH_LENGTH: usize = 2000;

pub fn check(checker: &mut Checker) {
    for (file, reach) in checker.bundled_files() {
        if reach == Reach::Convention {
            continue;
        }
        vague_file_name(checker, file);
        if let Some(document) = markdown_of(file) {
            two_hops(checker, file, reach);
            load_trigger_missing(checker, file, reach);
            no_contents_list(checker, document);
            sideways_link(checker, document);
        }
    }
    index_twice(checker);
}

fn markdown_of(file: &BundleFile) -> Option<&Document> {
    file.document().filter(|document| document.is_markdown())
}

/// `vague-file-name`: a name such as `notes2.md` gives no reason to open the file.
fn vague_file_name(checker: &mut Checker, file: &BundleFile) {
    let name = file.base_name();
    if is_vague(name) {
        checker.findings.report_file(
            Rule::VagueFileName,
            &file.name,
            format!("the name {name} does not say what is inside"),
            "Name the file after its content.",
        );
    }
}

fn is_vague(name: &str) -> bool {
    static VAGUE_STEMS: WordList = WordList::whole(words!("rules/vague-file-stems"));
    let name = name.to_ascii_lowercase();
    let Some((stem, extension)) = name.split_once('.') else {
        return false;
    };
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(extension, "md" | "mjs" | "js" | "json" | "txt") && VAGUE_STEMS.contains(unnumbered)
}

/// `two-hops`: only another Markdown file of the bundle leads to this one.
fn two_hops(checker: &mut Checker, file: &BundleFile, reach: Reach) {
    let Reach::Through(position) = reach else {
        return;
    };
    let Some(first_hop) = markdown_of(&checker.skill.bundle.files[position]) else {
        return;
    };
    let message = format!(
        "{} is named only by {}, and agents often read a second hop only in part",
        file.name,
        first_hop.name()
    );
    let repair = "Name it in SKILL.md too.";
    checker
        .findings
        .report_file(Rule::TwoHops, &file.name, message, repair);
}

/// `load-trigger-missing`: SKILL.md names a reference, but never says when to read it.
fn load_trigger_missing(checker: &mut Checker, file: &BundleFile, reach: Reach) {
    let instructions = checker.instructions;
    if reach != Reach::Named || !is_reference(&file.name) || !instructions.is_english {
        return;
    }
    let source = checker.main_source();
    let occurrences = instructions.main.occurrences(file.base_name());
    let mentions: Vec<_> = occurrences.take(MAX_MENTIONS).collect();
    let Some(first) = mentions.first() else {
        return;
    };
    let has_trigger = mentions
        .iter()
        .any(|mention| says_when(instructions, source.line_at(mention.start)));
    if !has_trigger {
        checker.findings.report_at(
            Rule::LoadTriggerMissing,
            source,
            first.clone(),
            format!("nothing says when to read {}", file.name),
            "Say when: \"Read … before/if/when …\".",
        );
    }
}

/// Whether a file that is named on `line` of SKILL.md is thereby given an occasion. A step is one
/// in itself, and so is the other column of a table.
fn says_when(instructions: &Instructions, line: usize) -> bool {
    static OCCASION: Pattern = Pattern::new(concat!(
        // Each word must stand alone, and not be part of a path.
        r"(?i)(?:^|[^\w/.-])(?:",
        r"(?:when|if|before|after|during|unless|once|only|first|always|for)(?:[^\w/.-]|$)",
        // A purpose, as in "to fill a form", or the number of a step.
        r"|to \w|step \d",
        r")",
    ));
    let mut steps = instructions.steps.iter();
    let is_in_step = steps.any(|step| step.lines.contains(&line));
    if is_in_step || instructions.main.is_table_row(line) {
        return true;
    }
    let paragraph = instructions.text(&instructions.main.paragraph_around(line));
    OCCASION.is_match(text::first_chars(paragraph, MAX_PARAGRAPH_LENGTH))
}

/// `no-contents-list`: the start of a long file does not tell what comes later.
fn no_contents_list(checker: &mut Checker, document: &Document) {
    let lines = document.source.line_count();
    if lines <= MAX_LINES_WITHOUT_CONTENTS || is_generated(document) || has_contents_list(document)
    {
        return;
    }
    let name = document.name();
    checker.findings.report_file(
        Rule::NoContentsList,
        name,
        format!(
            "{name} has {lines} lines and no contents list, so a partial read misses what it offers"
        ),
        format!("List its sections in the first {OPENING_LINES} lines."),
    );
}

fn has_contents_list(document: &Document) -> bool {
    static CONTENTS_TITLES: WordList = WordList::anywhere(words!("rules/contents-titles"));
    let mut items = 0;
    for line in 0..OPENING_LINES {
        let text = document.source.line(line);
        if CONTENTS_TITLES.is_match(text) {
            return true;
        }
        // Tables and bold labels at the top of a file hold facts about it, not its sections.
        if document.opens_item(line) && !text.starts_with(['|', '*']) {
            items += 1;
        }
    }
    items >= MIN_CONTENTS_LIST_LENGTH
}

/// `sideways-link`: the first link from one reference to another.
fn sideways_link(checker: &mut Checker, document: &Document) {
    if !is_reference(document.name()) {
        return;
    }
    let skill = checker.skill;
    for (link, position) in linked_files(skill, document) {
        let linked = &skill.bundle.files[position].name;
        if is_reference(linked) {
            checker.findings.report_at(
                Rule::SidewaysLink,
                &document.source,
                link.target_range.clone(),
                format!("one reference links to another, {linked}"),
                "Let SKILL.md send the reader to each, and make each stand alone.",
            );
            return;
        }
    }
}

/// `index-twice`: a file is linked from a quoted index at the top of SKILL.md, and again below.
fn index_twice(checker: &mut Checker) {
    let skill = checker.skill;
    let source = checker.main_source();
    let index_end = skill.body_lines().start + OPENING_LINES;
    let mut indexed = FxHashSet::default();
    for (link, position) in linked_files(skill, &skill.main) {
        let line = source.line_at(link.range.start);
        if line < index_end {
            if skill.main.is_quote(line) {
                indexed.insert(position);
            }
            continue;
        }
        let was_indexed = indexed.remove(&position);
        if was_indexed {
            let linked = &skill.bundle.files[position].name;
            checker.findings.report_at(
                Rule::IndexTwice,
                source,
                link.target_range.clone(),
                format!("{linked} is in the index at the top, and is linked again here"),
                "Keep the link where it is needed, and drop the other.",
            );
        }
    }
}
