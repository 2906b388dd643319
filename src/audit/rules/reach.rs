//! Which bundled files a reader of SKILL.md can come to, following names from file to file.

use std::collections::{BTreeMap, VecDeque};

use super::resolve::{folder_of, linked_files};
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::{self, Pattern};

/// How a reader of SKILL.md comes to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It is SKILL.md itself.
    Main,
    /// SKILL.md names it.
    Named,
    /// The bundled file at this position names it.
    Through(usize),
    /// Nothing needs to name it: a licence, a test, a manifest.
    Convention,
    /// Nothing names it.
    Orphan,
}

/// What one word may name.
#[derive(Default)]
struct Meaning<'a> {
    files: Vec<usize>,
    /// Files that have it as their name without the extension.
    stems: Vec<usize>,
    folders: Vec<&'a str>,
}

/// One answer for each bundled file, in their order.
pub fn trace(skill: &Skill) -> Vec<Reach> {
    let files = &skill.bundle.files;
    let mut tracer = Tracer {
        skill,
        reach: vec![Reach::Orphan; files.len()],
        left: files.iter().filter(|file| !is_conventional(file)).count(),
        queue: VecDeque::new(),
    };
    if files.is_empty() {
        return tracer.reach;
    }
    let (words, meanings): (Vec<_>, Vec<_>) = meanings(files).into_iter().unzip();
    let Ok(automaton) = aho_corasick::AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .build(words)
    else {
        return tracer.reach;
    };
    let meanings = (automaton, meanings);
    tracer.queue.push_back((&skill.main, Reach::Named));
    tracer.follow(&meanings);
    // A README or a manifest is for people and tools, so what it names is no orphan, though no agent is sent there.
    for (position, _) in files
        .iter()
        .enumerate()
        .filter(|(_, file)| is_conventional(file))
    {
        tracer.mark(position, Reach::Convention);
    }
    tracer.follow(&meanings);
    tracer.reach
}

fn meanings(files: &[BundleFile]) -> BTreeMap<String, Meaning<'_>> {
    let mut meanings: BTreeMap<String, Meaning> = BTreeMap::new();
    for (position, file) in files.iter().enumerate() {
        meanings
            .entry(file.base_name().to_ascii_lowercase())
            .or_default()
            .files
            .push(position);
        if let Some((stem, _)) = file
            .base_name()
            .split_once('.')
            .filter(|(stem, _)| stem.len() >= 2)
        {
            meanings
                .entry(stem.to_ascii_lowercase())
                .or_default()
                .stems
                .push(position);
        }
        // A family of files is named by its prefix: `query-` or `query-*`.
        if let Some(hyphen) = file.base_name().find('-').filter(|hyphen| *hyphen >= 3) {
            meanings
                .entry(file.base_name()[..=hyphen].to_ascii_lowercase())
                .or_default()
                .stems
                .push(position);
        }
        for folder in file
            .name
            .match_indices('/')
            .map(|(end, _)| &file.name[..end])
        {
            let folders = &mut meanings
                .entry(
                    folder
                        .rsplit('/')
                        .next()
                        .unwrap_or(folder)
                        .to_ascii_lowercase(),
                )
                .or_default()
                .folders;
            folders.extend((folders.last() != Some(&folder)).then_some(folder));
        }
    }
    meanings
}

fn is_conventional(file: &BundleFile) -> bool {
    static CONVENTIONAL: Pattern = Pattern::new(concat!(
        r"(?i)(?:^|/)(?:\.|(?:evals?|tests?|__tests__|fixtures|__pycache__|expected[_-]outputs?)/|licen[sc]e|notice|readme|changelog|copying|contributing",
        r"|_[a-z]+\.md$|spec\.md$|how[_-]to[_-]use|install(?:ation)?\.md$|expected[_-]output|third[_-]party|__init__\.py$|skill[.-]|(?:agents|claude|gemini)\.md$|test[_-][^/]*$|requirements[^/]*\.txt$|makefile$|dockerfile$|version$",
        r"|(?:package|package-lock|tsconfig[\w.]*|plugin|manifest|metadata|_meta|marketplace|tile|deno|bun)\.json$|(?:pyproject|cargo)\.toml$|go\.(?:mod|sum)$)",
        r"|^(?:about|authors|credits|attributions?|maintain\w*|provenance|upstream|origin|generation|sync|history|changes|roadmap|todo)\.md$",
        r"|^(?:screenshot|preview|demo|banner|cover|logo|icon)[\w-]*\.(?:png|jpe?g|gif|webp|svg)$|(?:^|/)20\d\d-\d\d-\d\d-[^/]*\.md$",
        r"|\.(?:lock|lockb|pyc|tmpl)$|-lock\.yaml$|[._](?:test|spec)\.\w+$|^agents/openai\.ya?ml$|-ofl\.txt$",
    ));
    CONVENTIONAL.is_match(&file.name)
}

struct Tracer<'a> {
    skill: &'a Skill,
    reach: Vec<Reach>,
    /// How many files could still turn out to be orphans. At none, nothing more need be read.
    left: usize,
    /// Files to read, and how what they name is reached.
    queue: VecDeque<(&'a Document, Reach)>,
}

impl<'a> Tracer<'a> {
    fn follow(&mut self, meanings: &(aho_corasick::AhoCorasick, Vec<Meaning>)) {
        let has_accents = self
            .skill
            .bundle
            .files
            .iter()
            .any(|file| !file.name.is_ascii());
        while let Some((document, how)) = self.queue.pop_front().filter(|_| self.left > 0) {
            for (_, position) in linked_files(self.skill, document) {
                self.mark(position, how);
            }
            let text = if has_accents {
                text::composed(document.text())
            } else {
                document.text().into()
            };
            for found in meanings.0.find_overlapping_iter(&*text) {
                let (range, meaning) = (found.range(), &meanings.1[found.pattern()]);
                if self.left == 0 {
                    break;
                }
                self.mention(document, meaning, &text, range, how);
            }
        }
    }

    fn mention(
        &mut self,
        document: &Document,
        meaning: &Meaning,
        text: &str,
        range: std::ops::Range<usize>,
        how: Reach,
    ) {
        const STANDARD: [&str; 2] = ["references", "scripts"];
        let files = &self.skill.bundle.files;
        let (before, word, after) = (
            &text[..range.start],
            &text[range.clone()],
            &text[range.end..],
        );
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if before.ends_with(is_word) || after.starts_with(is_word) {
            return;
        }
        let in_its_folder = |position: &usize| {
            before.strip_suffix('/').is_some_and(|path| {
                path.ends_with(
                    folder_of(&files[*position].name)
                        .rsplit('/')
                        .next()
                        .unwrap_or_default(),
                )
            })
        };
        let is_specific =
            meaning.files.len() > 1 && meaning.files.iter().take(50).any(in_its_folder);
        let named = meaning
            .files
            .iter()
            .filter(|position| !is_specific || in_its_folder(position));
        if word.ends_with('-') && after.starts_with([' ', '\n']) {
            return;
        }
        let has_extension = after
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        let is_set_off = before.ends_with(['`', '"', '\'', '/', '*', '.', '|'])
            || before.ends_with("| ")
            || word.contains(['-', '_'])
            || !document.is_markdown();
        // A module is imported without its extension, or with the one that it compiles to.
        let stems = meaning.stems.iter().filter(|position| {
            is_set_off && (!has_extension || files[**position].is_script())
                || before.ends_with("import ")
                || before.ends_with("from ")
        });
        for position in named.chain(stems) {
            self.mark(*position, how);
        }
        let rest = after.strip_prefix('/').map(|rest| {
            text::first_chars(rest, 80)
                .split(|c: char| c.is_whitespace() || "`\"')|,".contains(c))
                .next()
                .unwrap_or_default()
        });
        let names_contents = match rest.map(|rest| rest.trim_end_matches(['.', ':', ';'])) {
            Some("") => !STANDARD.contains(&word) || !document.is_markdown(),
            Some("**") => !STANDARD.contains(&word),
            Some(rest) => rest.split('/').next().is_some_and(|next| {
                next.trim_end_matches("**")
                    .contains(['*', '{', '<', '[', '$'])
            }),
            None => {
                is_set_off
                    && !has_extension
                    && (!STANDARD.contains(&word)
                        || !document.is_markdown() && before.ends_with(['"', '\'']))
            }
        };
        for folder in meaning.folders.iter().filter(|_| names_contents) {
            self.mark_folder(folder, how);
        }
    }

    fn mark_folder(&mut self, folder: &str, how: Reach) {
        self.skill
            .bundle
            .below(folder)
            .for_each(|position| self.mark_one(position, how));
    }

    fn mark(&mut self, position: usize, how: Reach) {
        let files = &self.skill.bundle.files;
        if self.reach[position] != Reach::Orphan {
            return;
        }
        self.mark_one(position, how);
        let (file, companion) = (
            &files[position],
            if how == Reach::Convention {
                how
            } else {
                Reach::Through(position)
            },
        );
        let folder = folder_of(&file.name);
        if folder.starts_with("scripts/") {
            self.mark_folder(
                &folder[..folder
                    .match_indices('/')
                    .nth(1)
                    .map_or(folder.len(), |(end, _)| end)],
                companion,
            );
        } else if file.base_name().eq_ignore_ascii_case("README.md") && folder.contains('/') {
            self.mark_folder(folder, companion);
        }
        // The same script for another shell.
        let stem = file.name.strip_suffix(file.extension()).unwrap_or_default();
        let twins = (position.saturating_sub(3)..files.len().min(position + 4))
            .filter(|other| files[*other].name.starts_with(stem));
        twins
            .filter(|_| file.is_script())
            .for_each(|twin| self.mark_one(twin, companion));
    }

    fn mark_one(&mut self, position: usize, how: Reach) {
        let file = &self.skill.bundle.files[position];
        let is_exempt_by_proxy = how == Reach::Convention && !is_conventional(file);
        if self.reach[position] == Reach::Orphan
            && !(is_exempt_by_proxy && file.name.starts_with("references/"))
        {
            self.reach[position] = how;
            self.left -= usize::from(!is_conventional(file));
            let onward = if how == Reach::Convention {
                how
            } else {
                Reach::Through(position)
            };
            self.queue
                .extend(file.document().map(|document| (document, onward)));
        }
    }
}
