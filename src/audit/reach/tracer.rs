//! A breadth-first search from SKILL.md through the files that it names.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use super::conventional::is_conventional;
use super::name_index::{NameIndex, NamedByWord};
use super::occurrence::{Medium, NameOccurrence};
use crate::audit::paths::link_target::linked_files;
use crate::audit::paths::placeholder;
use crate::audit::paths::relative::{enclosing_folders, folder_of, is_reference};
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text;

/// How many files of one name are tried against the folder that is written before that name.
const MAX_NAMESAKES: usize = 50;

/// How far from a script, in the sorted bundle, its versions for other shells are looked for.
const VARIANT_DISTANCE: usize = 3;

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

impl Reach {
    /// The reach of whatever the file at `position` leads to, if the file itself has this reach.
    fn onward_from(self, position: usize) -> Self {
        match self {
            Self::Convention => Self::Convention,
            _ => Self::Through(position),
        }
    }
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// Stops once no file can be an orphan, so a README or a test may count as unnamed although it
    /// is named.
    UntilNoOrphans,
    /// Goes on until every file is reached, or nothing is left to read.
    EveryFile,
    /// Like `EveryFile`, but naming a folder does not reach the files in it.
    EveryFileByName,
}

/// How each bundled file is reached, in the order of the bundle.
pub fn trace(skill: &Skill, search: Search) -> Vec<Reach> {
    let files = &skill.bundle.files;
    if files.is_empty() {
        return Vec::new();
    }
    let mut tracer = Tracer::new(skill, search);
    if tracer.possible_orphans > 0 {
        tracer.follow_links(&skill.main, Reach::Named);
    }

    // Links often reach most of the files, and only the names of the others are searched for.
    let is_wanted = |position: usize| tracer.could_still_name(position);
    let names = NameIndex::new(files, is_wanted);
    tracer.follow_names(&skill.main, &names, Reach::Named);
    tracer.read_queue(&names);
    if tracer.possible_orphans > 0 {
        tracer.follow_placeholders();
        tracer.read_queue(&names);
    }
    if search != Search::UntilNoOrphans {
        return tracer.reach;
    }

    // No agent is sent to a README or a manifest, but what one of them names is still in use.
    for position in 0..files.len() {
        if tracer.is_conventional[position] {
            tracer.mark_with_companions(position, Reach::Convention);
        }
    }
    tracer.read_queue(&names);
    tracer.reach
}

/// The state of the search. A file keeps the first reach that it is marked with.
struct Tracer<'a> {
    skill: &'a Skill,
    search: Search,
    reach: Vec<Reach>,
    /// For each file, whether it may go unnamed.
    is_conventional: Vec<bool>,
    /// How many files could still turn out to be orphans. At zero, nothing more is read.
    possible_orphans: usize,
    /// Whether a text must have its accents composed before the names are found in it.
    has_non_ascii_names: bool,
    /// The files that are yet to be read, each with the reach of whatever it names.
    queue: VecDeque<(&'a Document, Reach)>,
}

impl<'a> Tracer<'a> {
    fn new(skill: &'a Skill, search: Search) -> Self {
        let files = &skill.bundle.files;
        let is_conventional: Vec<bool> = files
            .iter()
            .map(|file| search == Search::UntilNoOrphans && is_conventional(&file.name))
            .collect();
        Self {
            skill,
            search,
            reach: vec![Reach::Orphan; files.len()],
            possible_orphans: is_conventional.iter().filter(|&&exempt| !exempt).count(),
            is_conventional,
            has_non_ascii_names: files.iter().any(|file| !file.name.is_ascii()),
            queue: VecDeque::new(),
        }
    }

    fn file(&self, position: usize) -> &'a BundleFile {
        &self.skill.bundle.files[position]
    }

    /// Whether finding the name of the file at `position` could change anything.
    fn could_still_name(&self, position: usize) -> bool {
        self.possible_orphans > 0 && self.reach[position] == Reach::Orphan
    }

    fn read_queue(&mut self, names: &NameIndex) {
        while self.possible_orphans > 0 {
            let Some((document, reach)) = self.queue.pop_front() else {
                return;
            };
            self.follow_links(document, reach);
            self.follow_names(document, names, reach);
        }
    }

    fn follow_links(&mut self, document: &Document, reach: Reach) {
        for (_, position) in linked_files(self.skill, document) {
            self.mark_with_companions(position, reach);
        }
    }

    fn follow_names(&mut self, document: &Document, names: &NameIndex, reach: Reach) {
        if self.possible_orphans == 0 {
            return;
        }
        let text = if self.has_non_ascii_names {
            text::composed(document.text())
        } else {
            Cow::Borrowed(document.text())
        };
        let medium = if document.is_markdown() {
            Medium::Markdown
        } else {
            Medium::Code
        };
        for (word, named) in names.find_all(&text) {
            if self.possible_orphans == 0 {
                return;
            }
            let occurrence = NameOccurrence::new(&text, word, medium);
            if occurrence.stands_alone() {
                self.follow_file_name(&occurrence, named, reach);
                self.follow_stem(&occurrence, named, reach);
                self.follow_folder_name(&occurrence, named, reach);
            }
        }
    }

    /// A name that several files share means all of them, unless a folder before it picks some.
    fn follow_file_name(&mut self, occurrence: &NameOccurrence, named: &NamedByWord, reach: Reach) {
        let files = &self.skill.bundle.files;
        let is_picked = |position: &usize| occurrence.follows_folder_of(&files[*position].name);
        let picks_some = named.files.iter().take(MAX_NAMESAKES).any(is_picked);
        for position in &named.files {
            if !picks_some || is_picked(position) {
                self.mark_with_companions(*position, reach);
            }
        }
    }

    fn follow_stem(&mut self, occurrence: &NameOccurrence, named: &NamedByWord, reach: Reach) {
        let names_any_file = occurrence.names_by_stem();
        let names_scripts = occurrence.names_script_by_stem();
        for &position in &named.stems {
            if names_any_file || (names_scripts && self.file(position).is_script()) {
                self.mark_with_companions(position, reach);
            }
        }
    }

    fn follow_folder_name(
        &mut self,
        occurrence: &NameOccurrence,
        named: &NamedByWord,
        reach: Reach,
    ) {
        if occurrence.names_folder_contents() {
            for folder in &named.folders {
                self.mark_folder(folder, reach);
            }
        }
    }

    /// Marks a file, and the files that come with it although nothing names them.
    fn mark_with_companions(&mut self, position: usize, reach: Reach) {
        if self.reach[position] != Reach::Orphan {
            return;
        }
        self.mark(position, reach);

        let file = self.file(position);
        let onward = reach.onward_from(position);
        if let Some(folder) = folder_brought_along(file) {
            self.mark_folder(folder, onward);
        }
        if file.is_script() {
            self.mark_script_variants(position, onward);
        }
    }

    /// Marks the same script for other shells, such as `setup.ps1` beside `setup.sh`.
    fn mark_script_variants(&mut self, position: usize, reach: Reach) {
        let script = self.file(position);
        let stem = script
            .name
            .strip_suffix(script.extension())
            .unwrap_or_default();
        for neighbour in self.neighbours(position) {
            if self.file(neighbour).name.starts_with(stem) {
                self.mark(neighbour, reach);
            }
        }
    }

    fn neighbours(&self, position: usize) -> Range<usize> {
        let end = self.reach.len().min(position + VARIANT_DISTANCE + 1);
        position.saturating_sub(VARIANT_DISTANCE)..end
    }

    /// Marks the files that SKILL.md names with a blank to fill in, as in `<language>-rules.md`.
    fn follow_placeholders(&mut self) {
        for pattern in placeholder::patterns_in(self.skill.body()) {
            for position in 0..self.reach.len() {
                if self.reach[position] == Reach::Orphan
                    && pattern.matches(self.file(position).base_name())
                {
                    self.mark(position, Reach::Named);
                }
            }
        }
    }

    fn mark_folder(&mut self, folder: &str, reach: Reach) {
        if self.search == Search::EveryFileByName {
            return;
        }
        for position in self.skill.bundle.below(folder) {
            self.mark(position, reach);
        }
    }

    fn mark(&mut self, position: usize, reach: Reach) {
        if self.reach[position] != Reach::Orphan {
            return;
        }
        // A reference is written for the agent, so being named in a README does not put it to use.
        if reach == Reach::Convention && self.is_for_agent_only(position) {
            return;
        }
        self.reach[position] = reach;
        if !self.is_conventional[position] {
            self.possible_orphans -= 1;
        }
        if let Some(document) = self.file(position).document() {
            self.queue
                .push_back((document, reach.onward_from(position)));
        }
    }

    fn is_for_agent_only(&self, position: usize) -> bool {
        !self.is_conventional[position] && is_reference(&self.file(position).name)
    }
}

/// The folder that is in use as a whole once `file` is: a package under `scripts/`, or a nested
/// folder that its README introduces.
fn folder_brought_along(file: &BundleFile) -> Option<&str> {
    let folder = folder_of(&file.name);
    if folder.starts_with("scripts/") {
        enclosing_folders(&file.name).nth(1)
    } else if file.base_name().eq_ignore_ascii_case("README.md") && folder.contains('/') {
        Some(folder)
    } else {
        None
    }
}
