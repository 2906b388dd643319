//! Bundled paths that are written in backticks or prose, and are not there.
//!
//! Most paths that miss are no defect: they belong to the user's project, another skill, an output or an illustration.
//! So a miss is reported only if the text sends the reader to it as part of this skill.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::links::{BUNDLE_FOLDERS, instructions, same_name_elsewhere, wrong_case};
use super::reach::Reach;
use super::resolve::{Resolution, Resolver, SKILL_FOLDER, folder_of, join};
use crate::audit::reading::{block_around, is_in_quotes, is_item};
use crate::finding::{FindingCollector, Rule};
use crate::markdown::{Document, LineKind};
use crate::skill::{BundleFile, Skill};
use crate::text::{self, Pattern, WordList};

struct Mention<'a> {
    document: &'a Document,
    /// The path, without any variable before it.
    range: Range<usize>,
    /// From the skill's folder.
    name: String,
    /// A variable says that it is in the skill's folder.
    anchored: bool,
}

pub fn check(
    skill: &Skill,
    reach: &[Reach],
    resolver: &mut Resolver,
    mut reported: FxHashSet<String>,
    out: &mut FindingCollector,
) {
    // A command or agent that is linked in as a skill has no bundle to miss anything from.
    if !crate::skill::is_skill_file(skill.main.name().as_ref()) {
        return;
    }
    let mut by_base_name: FxHashMap<String, &str> = FxHashMap::default();
    by_base_name.extend(
        skill
            .bundle
            .files
            .iter()
            .map(|file| (file.base_name().to_lowercase(), file.base_name())),
    );
    let mut extensions: Vec<_> = skill
        .bundle
        .files
        .iter()
        .map(BundleFile::extension)
        .collect();
    extensions.sort_unstable();
    extensions.dedup();
    let mut missing: Vec<Mention> = Vec::new();
    for document in instructions(skill, reach) {
        for mention in mentions(document, &extensions) {
            let kind = document.kind_at(mention.range.start);
            if reported.contains(&mention.name) {
                continue;
            } else if !mention.name.contains('/') && !mention.anchored {
                let spelling = by_base_name
                    .get(&mention.name.to_lowercase())
                    .filter(|spelling| ***spelling != *mention.name);
                if let Some(spelling) = spelling
                    .filter(|_| kind == LineKind::Prose && is_misspelt_file(skill, &mention))
                {
                    wrong_case(document, mention.range, &mention.name, spelling, out);
                    reported.insert(mention.name);
                }
                continue;
            }
            let top = mention.name.split('/').next().unwrap_or_default();
            if !mention.anchored
                && !BUNDLE_FOLDERS.contains(&top)
                && resolver.true_spelling(top).is_none()
            {
                continue;
            }
            match resolver.resolve(&mention.name) {
                Resolution::WrongCase(spelling) => {
                    wrong_case(document, mention.range, &mention.name, &spelling, out);
                    reported.insert(mention.name);
                }
                Resolution::Missing
                    if resolver.resolve(&join(folder_of(document.name()), &mention.name))
                        != Resolution::Found =>
                {
                    missing.push(mention)
                }
                _ => {}
            }
        }
    }
    // One mention that shows a path to be an output or an example speaks for the others.
    reported.extend(
        missing
            .iter()
            .filter(|mention| mention.is_imagined())
            .map(|mention| mention.name.clone()),
    );
    let context = (!missing.is_empty()).then(|| Context::of(skill));
    for mention in missing {
        if !reported.contains(&mention.name)
            && context
                .as_ref()
                .is_some_and(|it| mention.is_promised(skill, it))
            && !mention.is_elsewhere(resolver)
        {
            let repair = same_name_elsewhere(skill, &mention.name).map_or(
                "Add the file, or stop sending the reader to it.".to_owned(),
                |it| format!("Write {it}."),
            );
            out.report_at(
                Rule::MissingFile,
                &mention.document.source,
                mention.range,
                format!("{} is not in the skill", mention.name),
                repair,
            );
            reported.insert(mention.name);
        }
    }
}

/// Every whole token that ends in a file extension, outside links, comments and examples.
/// One without a folder counts only with one of `extensions`: the rest is mostly code, such as `list.push`.
fn mentions<'a>(document: &'a Document, extensions: &[&str]) -> impl Iterator<Item = Mention<'a>> {
    let text = document.text();
    let is_part = |byte: &u8| matches!(byte, b'$'..=b'&' | b'*' | b'+' | b'-'..=b':' | b'<'..=b'Z' | b'\\' | b'_' | b'a'..=b'{' | b'}' | b'~');
    let mut next = 0;
    memchr::memchr_iter(b'.', text.as_bytes()).filter_map(move |dot| {
        let bytes = text.as_bytes();
        if dot < next || !bytes.get(dot + 1).is_some_and(u8::is_ascii_alphabetic) {
            return None;
        }
        let start = dot
            - bytes[..dot]
                .iter()
                .rev()
                .take_while(|byte| is_part(byte))
                .count();
        next = dot + bytes[dot..].iter().take_while(|byte| is_part(byte)).count();
        let token = text[start..next].trim_end_matches(['.', ':', '*', '?']);
        let ending = &token[token.bytes().rposition(|byte| byte == b'.')? + 1..];
        if !token.bytes().any(|byte| byte == b'/')
            && !extensions.iter().any(|it| it.eq_ignore_ascii_case(ending))
        {
            return None;
        }
        let is_whole = !text[..start]
            .ends_with(|c: char| c == ']' || !c.is_ascii() && c.is_alphabetic() && c < '\u{2e80}');
        let end = start + token.len();
        let token = token
            .strip_prefix("**")
            .unwrap_or(token)
            .trim_start_matches('@');
        let start = end - token.len();
        let prefix = if token.starts_with(['$', '{', '<']) {
            SKILL_FOLDER.find(token)?.end
        } else {
            0
        };
        let path = &token[prefix..];
        // A home-made variable may stand for some other skill's folder.
        let anchored = token[..prefix].contains("CLAUDE_") || token[..prefix].contains("baseDir");
        let is_plain = path
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte));
        let links = &document.outline.links;
        let in_link = || {
            links[..links.partition_point(|link| link.range.start <= start)]
                .last()
                .is_some_and(|link| {
                    link.range.contains(&start) || link.target_range.contains(&start)
                })
        };
        let is_path = is_whole
            && is_plain
            && ending.len() <= 8
            && !ending.contains('/')
            && !path.starts_with('/')
            && !path.contains("..");
        (is_path
            && matches!(document.kind_at(start), LineKind::Prose | LineKind::Fence)
            && !in_link())
        .then(|| Mention {
            document,
            range: start + prefix..end,
            name: join("", path),
            anchored,
        })
    })
}

/// A bare name in another case is a slip, unless every project has it, it is in a title, or it is also named rightly.
fn is_misspelt_file(skill: &Skill, mention: &Mention) -> bool {
    static COMMON: Pattern = Pattern::new(
        r"(?i)^(?:readme|agents|claude|gemini|skill|contributing|changelog|license|security|design|context|todo|memory)\.|\.js$",
    );
    let is_named_rightly = skill.bundle.files.iter().any(|file| {
        file.base_name() == mention.name
            || file.base_name().eq_ignore_ascii_case(&mention.name)
                && skill.main.text().contains(file.base_name())
    });
    let is_in_title = mention
        .document
        .source
        .line(mention.line())
        .starts_with('#');
    !COMMON.is_match(&mention.name) && !is_named_rightly && !is_in_title
}

/// What the skill as a whole says about its paths.
struct Context {
    /// Skills about writing skills are full of imaginary bundles.
    is_about_skills: bool,
    files_live_elsewhere: bool,
    runs_in_a_clone: bool,
}

impl Context {
    fn of(skill: &Skill) -> Self {
        static ABOUT_SKILLS: Pattern = Pattern::new(
            r"(?i)\b(?:creat|writ|author|build|audit|evaluat|review|improv|split|compress|publish|validat|scaffold|develop|updat|optimi[sz]|scor|test)\w*\b[^.]{0,40}\b(?:skills?|plugins?|slash commands?)\b",
        );
        static ELSEWHERE: Pattern = Pattern::new(
            r"(?i)\b(?:local clone|separate (?:clone|repo\w*)|live in (?:a|the) (?:clone|repo\w*))\b",
        );
        static IN_A_CLONE: Pattern =
            Pattern::new(r"(?i)\bgit clone|\bfrom the (?:repo\w*|project) root\b");
        let description = skill.frontmatter.text("description").unwrap_or_default();
        let mentions_skill_file = skill.body().matches("SKILL.md").count() >= 3;
        Self {
            is_about_skills: mentions_skill_file && ABOUT_SKILLS.is_match(description),
            files_live_elsewhere: ELSEWHERE.is_match(skill.body()),
            runs_in_a_clone: IN_A_CLONE.is_match(skill.body()),
        }
    }
}

impl Mention<'_> {
    fn line(&self) -> usize {
        self.document.source.line_at(self.range.start)
    }

    /// The text that leads up to the path: its sentence so far, and for a list or fence, the line that introduces that.
    fn lead(&self) -> (&str, &str) {
        let (document, line) = (self.document, self.line());
        let source = &document.source;
        let block_start = source.line_range(block_around(document, line).start).start;
        let before = &source.text[source
            .text
            .ceil_char_boundary(block_start.max(self.range.start.saturating_sub(300)))
            ..self.range.start];
        let is_listed = |line: usize| {
            is_item(source.line(line)) && !source.line(line).starts_with("**")
                || document.outline.kind(line) == LineKind::Fence
        };
        let above = (line.saturating_sub(30)..line).rev().find(|above| {
            !is_listed(*above)
                && !source.line(*above).trim().is_empty()
                && !source.line(*above).starts_with(' ')
        });
        (
            before.rsplit(". ").next().unwrap_or(before),
            above
                .filter(|_| is_listed(line))
                .map_or("", |above| text::first_chars(source.line(above), 400)),
        )
    }

    /// Whether the text says that the file is an example, is yet to be made, or may be absent.
    fn is_imagined(&self) -> bool {
        static MAKES: WordList = WordList::whole(crate::text::words!("rules/mentions-makes"));
        static SHOWS: Pattern = Pattern::new(r"(?i)\bexamples?\W*$|^\W*examples?\b\W*:");
        static SENDS: Pattern = Pattern::new(
            r"(?i)\b(?:see|read|consult|refer to|load|follow|per|run|use|using|from|in)\b[\s:*`(\[]*$",
        );
        static MAY_BE_ABSENT: Pattern = Pattern::new(
            r"(?i)^[^.]{0,40}\b(?:if (?:it |one |this file )?(?:exists|present|available)|optional|to be (?:created|written)|coming soon|planned|generated|does not exist|gitignored|is created|in your|in the (?:project|repo\w*|target))\b",
        );
        static STOCK_NAME: Pattern = Pattern::new(
            r"(?i)/(?:foo|bar|baz|x+|y|n|file\d?|filename|name|example|topic|your[\w-]*|my[_-][\w-]*|some[\w-]*)\.\w+$|/\.env$|NNN|YYYY|XXX",
        );
        let (sentence, introduction) = self.lead();
        let (_, after) = self.document.source.context(&self.range, 120);
        let is_sent_to =
            SENDS.is_match(sentence) && !sentence.contains("e.g") && !is_in_quotes(sentence);
        let is_made = MAKES.is_match(sentence)
            || SHOWS.is_match(sentence)
            || MAKES.is_match(introduction) && sentence.len() < 80
            || is_in_quotes(sentence) && !self.anchored;
        is_made && !is_sent_to || MAY_BE_ABSENT.is_match(after) || STOCK_NAME.is_match(&self.name)
    }

    /// Whether the text offers the path as a file of this skill.
    fn is_promised(&self, skill: &Skill, context: &Context) -> bool {
        static POINTS: WordList = WordList::whole(crate::text::words!("rules/mentions-points"));
        static LISTS_BUNDLE: WordList =
            WordList::whole(crate::text::words!("rules/mentions-lists-bundle"));
        let (document, line) = (self.document, self.line());
        let top = self.name.split('/').next().unwrap_or_default();
        let has_folder = !skill.bundle.below(top).is_empty();
        let is_main = std::ptr::eq(document, &*skill.main);
        if context.is_about_skills && !self.anchored
            || !has_folder
                && (context.files_live_elsewhere || top == "scripts" && context.runs_in_a_clone)
        {
            return false;
        } else if document.outline.kind(line) == LineKind::Fence {
            let Some(fence) = document.outline.fence_at(line) else {
                return false;
            };
            let is_shell = matches!(
                fence.info.as_str(),
                "" | "text" | "bash" | "sh" | "shell" | "console" | "zsh" | "!"
            );
            let changes_folder = fence
                .lines
                .clone()
                .take(200)
                .any(|line| document.source.line(line).trim_start().starts_with("cd "));
            let (before, _) = document.source.context(&self.range, 80);
            let is_run = top == "scripts"
                && matches!(
                    before.trim().trim_start_matches("$ "),
                    "python" | "python3" | "bash" | "sh" | "node" | "uv run"
                );
            return is_shell
                && is_main
                && (self.anchored
                    || has_folder
                        && !changes_folder
                        && (before.trim().is_empty() && top != "scripts" || is_run));
        }
        let (sentence, _) = self.lead();
        let in_list_of_files = document
            .outline
            .heading_above(line)
            .is_some_and(|heading| LISTS_BUNDLE.is_match(&heading.title))
            && sentence.len() < 12;
        // In a table of a reference file, a path is more often a specimen than a pointer.
        if !is_main && sentence.contains('|') {
            return false;
        }
        let is_pointed_at = POINTS.is_match(sentence) || in_list_of_files;
        match top {
            _ if self.anchored => true,
            "references" => is_main || has_folder,
            _ if BUNDLE_FOLDERS.contains(&top) => {
                is_main && (has_folder || is_pointed_at) || has_folder && is_pointed_at
            }
            _ => {
                is_main
                    && is_pointed_at
                    && self.name.ends_with(".md")
                    && !top.starts_with('.')
                    && top != "docs"
            }
        }
    }

    /// Whether it is in the plugin or repository around the skill, or in a sibling that the text names.
    fn is_elsewhere(&self, resolver: &mut Resolver) -> bool {
        static OTHER_SKILL: Pattern = Pattern::new(r"(?i)[\w`*](?:'|’)s[\s`]*$|[`*]\s*skill\b");
        let source = &self.document.source;
        let block = block_around(self.document, self.line());
        let start = source
            .line_range(block.start.saturating_sub(2))
            .start
            .max(self.range.start.saturating_sub(400));
        let around = text::first_chars(
            &source.text
                [source.text.ceil_char_boundary(start)..source.line_range(block.end - 1).end],
            900,
        );
        let words = around
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
            .filter(|word| word.len() > 2);
        let (sentence, _) = self.lead();
        let names_owner =
            OTHER_SKILL.is_match(sentence) && !sentence.to_lowercase().contains("this skill");
        !self.anchored
            && (names_owner
                || resolver.exists_above(&self.name)
                || words
                    .take(80)
                    .any(|word| resolver.exists_in_sibling(word, &self.name)))
    }
}
