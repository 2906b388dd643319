//! Whether a bundled file is read by the model, run, copied, or only there for people or tests.

use std::cell::OnceCell;

use crate::audit::paths::relative::last_part;
use crate::audit::reach::{self, Reach, Search};
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::{self, Pattern};

/// How much of a page is searched for signs that it came from elsewhere.
const PAGE_TOP_CHARS: usize = 1500;

/// What a bundled file is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    /// Markdown that the author wrote for the model.
    Instructions,
    /// A page that was copied from another project or a site. Nobody will edit it.
    CopiedPage,
    /// A program that the skill runs.
    Script,
    /// A template, an example or an asset. Its paths belong to the place that it is copied to.
    Sample,
    /// A test, or the input of one.
    Test,
    /// A README, a licence, a manifest or the like, to which the model is not sent.
    ForOthers,
    /// Anything else, such as a table or a schema.
    Data,
}

/// How surely the agent comes to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    /// SKILL.md names it, or a file does to which SKILL.md leads.
    Named,
    /// Only its folder is named, or a command that runs all tests.
    Possible,
    Unused,
}

/// The purposes of all the files of one skill.
pub struct FilePurposes<'a> {
    skill: &'a Skill,
    /// How each bundled file is reached, in the order of the bundle.
    pub reach: Vec<Reach>,
    /// What each bundled file is for, in the same order.
    purposes: Vec<FilePurpose>,
    /// Worked out only if a file holds something that looks like an attack.
    uses: OnceCell<Vec<FileUse>>,
}

impl<'a> FilePurposes<'a> {
    pub fn of(skill: &'a Skill) -> Self {
        let reach = reach::trace(skill, Search::UntilNoOrphans);
        let files = skill.bundle.files.iter().zip(&reach);
        Self {
            skill,
            purposes: files
                .map(|(file, reach)| purpose_of(file, *reach))
                .collect(),
            reach,
            uses: OnceCell::new(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = (&'a BundleFile, FilePurpose)> {
        let files = self.skill.bundle.files.iter();
        files.zip(self.purposes.iter().copied())
    }

    /// SKILL.md counts as instructions, as does any file that is no part of the bundle.
    pub fn of_document(&self, document: &Document) -> FilePurpose {
        let position = self.skill.bundle.position(document.name());
        position.map_or(FilePurpose::Instructions, |position| {
            self.purposes[position]
        })
    }

    /// Whether the agent comes to `document` only by way of another bundled file, if at all.
    pub fn is_second_hand(&self, document: &Document) -> bool {
        let position = self.skill.bundle.position(document.name());
        position.is_some_and(|position| self.reach[position] != Reach::Named)
    }

    /// How surely the agent comes to `document`. Unlike its purpose, this does not depend on the
    /// file's name, which an attacker picks.
    pub fn use_of(&self, document: &Document) -> FileUse {
        match self.skill.bundle.position(document.name()) {
            Some(position) => self.uses.get_or_init(|| uses_in(self.skill))[position],
            None => FileUse::Named,
        }
    }
}

fn purpose_of(file: &BundleFile, reach: Reach) -> FilePurpose {
    let path = &file.name;
    let page = file.document().filter(|document| document.is_markdown());
    if is_test(path) {
        FilePurpose::Test
    } else if file.is_script() && path.starts_with("scripts/") {
        FilePurpose::Script
    } else if reach == Reach::Convention || path.starts_with('.') {
        FilePurpose::ForOthers
    } else if is_sample(path) {
        FilePurpose::Sample
    } else if let Some(page) = page {
        if is_copied(page) {
            FilePurpose::CopiedPage
        } else {
            FilePurpose::Instructions
        }
    } else if file.is_script() {
        FilePurpose::Script
    } else {
        FilePurpose::Data
    }
}

fn is_test(path: &str) -> bool {
    static TEST: Pattern = Pattern::new(concat!(
        r"(?:^|/)(?:tests?|__tests__|fixtures|evals?)/",
        r"|[._](?:test|spec)\.\w+$",
        r"|(?:^|/)(?:test_[^/]*|evals?\.json)$",
    ));
    TEST.is_match(path)
}

/// Whether a path from the skill's folder is like that of a template, an example or an asset.
pub fn is_sample(path: &str) -> bool {
    static SAMPLE: Pattern = Pattern::new(concat!(
        // By its folder.
        r"(?i)(?:^|/)(?:assets|examples?|samples?|fixture|expected[_-]outputs?|vendor|dist)/",
        // By its name, as in `example-post.md`, `post-example.md` or `short-example-post.md`.
        r"|(?:^|/)(?:example|sample)[^/]*$|[_-](?:example|sample)(?:s?\.md$|[_-][^/]*$)",
        r"|template|(?:^|/)changelog",
    ));
    SAMPLE.is_match(path)
}

fn is_copied(page: &Document) -> bool {
    static SIGN_OF_COPY: Pattern = Pattern::new(concat!(
        // The address or the metadata of a site's page, as a scraper leaves them,
        r#"(?im)^[>\s*_]*"?(?:source|source_url|url|canonical|og:\w+)[*_"]*:[\s*_"'<]*http|^\s*"?og:\w+"?:"#,
        // a project's badges, or a heading that links to itself.
        r"|\[!\[[^\]]*\]\(http|^#+ .*\]\(#",
        // It may also be a site's HTML as it came.
        r"|^<(?:!doctype|html)\b",
    ));
    let mut folders = page.name().rsplit('/').skip(1);
    let is_filed_as_copy =
        folders.any(|folder| folder.contains("upstream") || folder.contains("third"));
    let is_site_digest = last_part(page.name()).starts_with("llms");
    is_filed_as_copy
        || is_site_digest
        || SIGN_OF_COPY.is_match(text::first_chars(page.text(), PAGE_TOP_CHARS))
}

fn uses_in(skill: &Skill) -> Vec<FileUse> {
    static RUNS_TESTS: Pattern = Pattern::new(
        r"\b(?:pytest|unittest|vitest|jest|bats|(?:npm|pnpm|yarn|bun|make) (?:run )?test)\b",
    );
    let runs_tests = RUNS_TESTS.is_match(skill.main.text());
    let is_reached = |reach: Reach| !matches!(reach, Reach::Convention | Reach::Orphan);
    let by_name = reach::trace(skill, Search::EveryFileByName);
    let by_any_way = reach::trace(skill, Search::EveryFile);
    let mut uses = Vec::new();
    for (position, file) in skill.bundle.files.iter().enumerate() {
        uses.push(if is_reached(by_name[position]) {
            FileUse::Named
        } else if is_reached(by_any_way[position]) || (runs_tests && is_test(&file.name)) {
            FileUse::Possible
        } else {
            FileUse::Unused
        });
    }
    uses
}
