//! A skill with all of its files read and parsed.

use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle::{Bundle, BundleFile};
use super::bundle_listing::BundleListing;
use super::bundle_reader::is_executable;
use super::frontmatter::Frontmatter;
use super::ignored_path::IgnoredPath;
use super::paths::is_skill_file;
use super::storage::{Storage, TEXT_LIMIT, text_behind_false_mark};
use super::summary::Summary;
use crate::markdown::Document;
use crate::text::{self, Decoded, Encoding, Pattern, ReadError};

/// One parsed skill. Its parts are shared, so a clone is cheap.
#[derive(Clone, Debug)]
pub struct Skill {
    /// The folder that holds the main file.
    pub folder: PathBuf,
    /// The SKILL.md, or the file of a command or an agent.
    pub main: Arc<Document>,
    pub frontmatter: Arc<Frontmatter>,
    /// How the main file is stored.
    pub storage: Storage,
    /// The main file's bytes as UTF-8, if a false mark of UTF-16 hides text from [`Self::main`].
    pub raw_main: Option<Arc<Document>>,
    pub bundle: Bundle,
}

impl Skill {
    /// Reads a SKILL.md with its bundle, or the file of a command or an agent, which has none.
    pub fn load(file: &Path) -> Result<Self, ReadError> {
        Self::load_summarised(file, &Summary::default(), &[])
    }

    /// Like [`Self::load`], for a file that the catalog has summarised, without the `ignored`
    /// paths, which must be sorted. Its frontmatter is parsed again only if it has changed since.
    pub fn load_summarised(
        file: &Path,
        summary: &Summary,
        ignored: &[IgnoredPath],
    ) -> Result<Self, ReadError> {
        let bytes = text::read_file(file, TEXT_LIMIT)?;
        let decoded = text::decode(&bytes);
        let raw = text_behind_false_mark(&bytes, &decoded);
        let frontmatter = match summary.head.frontmatter_for(&decoded.text) {
            Some(frontmatter) => frontmatter,
            None => Arc::new(Frontmatter::parse(&decoded.text)),
        };
        let mut skill = Self::from_parts(file, decoded, frontmatter, bundle_of(file, ignored));
        skill.raw_main = raw.map(|text| Arc::new(Document::new(skill.main.name(), text)));
        Ok(skill)
    }

    /// Like [`Self::load`], but the main file holds `decoded`, whatever is on the disk.
    pub fn with_text(file: &Path, decoded: Decoded) -> Self {
        Self::with_bundle(file, decoded, bundle_of(file, &[]))
    }

    /// A skill of which nothing is read from the disk.
    pub fn with_bundle(file: &Path, decoded: Decoded, bundle: Bundle) -> Self {
        let frontmatter = Arc::new(Frontmatter::parse(&decoded.text));
        Self::from_parts(file, decoded, frontmatter, bundle)
    }

    /// The same skill with unsaved text in place of the file called `name`.
    pub fn edited(&self, name: &str, decoded: Decoded) -> Self {
        if name == self.main.name() {
            let file = self.folder.join(name);
            let mut skill = Self::with_bundle(&file, decoded, self.bundle.clone());
            if skill.storage.encoding != Encoding::Utf8 {
                skill.raw_main.clone_from(&self.raw_main);
            }
            return skill;
        }
        let mut skill = self.clone();
        skill.bundle.replace_text(name, decoded.text);
        skill
    }

    fn from_parts(
        file: &Path,
        decoded: Decoded,
        frontmatter: Arc<Frontmatter>,
        bundle: Bundle,
    ) -> Self {
        let folder = file.parent().unwrap_or(file);
        let main_name = file.file_name().unwrap_or_default().to_string_lossy();
        let storage = Storage::of(&decoded);
        let main = Document::with_body_start(&main_name, decoded.text, frontmatter.body_start);
        Self {
            folder: folder.to_owned(),
            main: Arc::new(main),
            frontmatter,
            storage,
            raw_main: None,
            bundle,
        }
    }

    /// The text of the main file after its frontmatter.
    pub fn body(&self) -> &str {
        &self.main.text()[self.frontmatter.body_start..]
    }

    /// The indices of the body's lines.
    pub fn body_lines(&self) -> Range<usize> {
        let source = &self.main.source;
        let end = source.line_count();
        if self.body().is_empty() {
            return end..end;
        }
        source.line_at(self.frontmatter.body_start)..end
    }

    /// The main file, then every bundled text file.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        iter::once(&*self.main).chain(self.bundled_documents())
    }

    /// The main file, then every bundled Markdown file.
    pub fn markdown(&self) -> impl Iterator<Item = &Document> {
        let bundled = self.bundled_documents();
        iter::once(&*self.main).chain(bundled.filter(|document| document.is_markdown()))
    }

    /// The bytes as UTF-8 of each file that may hold text which [`Self::documents`] does not show.
    pub fn raw_documents(&self) -> impl Iterator<Item = &Document> {
        let files = self.bundle.files.iter().chain(&self.bundle.finder_files);
        let bundled = files.filter_map(|file| file.raw.as_deref());
        self.raw_main.as_deref().into_iter().chain(bundled)
    }

    pub fn bundled_documents(&self) -> impl Iterator<Item = &Document> {
        self.bundle.files.iter().filter_map(BundleFile::document)
    }

    /// Whether `document` is its SKILL.md.
    pub fn is_main(&self, document: &Document) -> bool {
        std::ptr::eq(document, &*self.main)
    }

    /// The text file whose path from the skill's folder is `name`.
    pub fn document(&self, name: &str) -> Option<&Document> {
        if name == self.main.name() {
            return Some(&self.main);
        }
        self.bundle.get(name)?.document()
    }

    /// Where in the main file the shell commands are that Claude Code runs when the skill is
    /// invoked, before the model sees it. They are in the order of the file.
    pub fn load_time_commands(&self) -> Vec<Range<usize>> {
        let mut commands = self.inline_commands();
        commands.extend(self.fenced_commands());
        commands.sort_by_key(|command| command.start);
        commands
    }

    /// The commands that are written as inline code with `!` in front.
    fn inline_commands(&self) -> Vec<Range<usize>> {
        const OPENING: &str = "!`";
        static COMMAND: Pattern = Pattern::new(r"(?m)(?:^|\s)!`([^`]+)`");
        let mut commands = Vec::new();
        if !self.body().contains(OPENING) {
            return commands;
        }
        let body_start = self.frontmatter.body_start;
        for found in COMMAND.groups(self.body()) {
            let command = body_start + found.start..body_start + found.end;
            // If the `!` is the last character of other inline code, the backtick closes that code.
            let code = self.main.outline().code_at(command.start - OPENING.len());
            if code.is_none_or(|code| code.end != command.start) {
                commands.push(command);
            }
        }
        commands
    }

    /// The content of each fence that has `!` in place of a language.
    fn fenced_commands(&self) -> Vec<Range<usize>> {
        let source = &self.main.source;
        let mut commands = Vec::new();
        for fence in &self.main.outline().fences {
            if fence.info == "!" && !fence.lines.is_empty() {
                let first_line = source.line_range(fence.lines.start);
                let last_line = source.line_range(fence.lines.end - 1);
                commands.push(first_line.start..last_line.end);
            }
        }
        commands
    }
}

/// The files beside `file`. Only a SKILL.md has any.
fn bundle_of(file: &Path, ignored: &[IgnoredPath]) -> Bundle {
    if !file.file_name().is_some_and(is_skill_file) {
        return Bundle::default();
    }
    let mut bundle = Bundle::read(&BundleListing::of_skill(file, ignored));
    // Only an executable file makes this worth a look at the disk.
    bundle.is_main_executable = bundle.files.iter().any(|file| file.is_executable)
        && file.metadata().is_ok_and(|main| is_executable(&main));
    bundle
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A command's file, for which nothing is read from the disk.
    fn command(text: &str) -> Skill {
        Skill::with_text(Path::new("deploy.md"), text::decode(text.as_bytes()))
    }

    #[test]
    fn the_body_follows_the_frontmatter() {
        assert_eq!(command("---\na: b\n---\nc\nd\n").body_lines(), 3..5);
        assert_eq!(command("---\na: b\n---").body_lines(), 3..3);
    }

    #[test]
    fn load_time_commands_are_inline_or_fenced() {
        let text = "```!\nls\npwd\n```\nIt is !`date`, `not !` this `one`.\n";
        let ranges = command(text).load_time_commands();
        let commands: Vec<_> = ranges.into_iter().map(|range| &text[range]).collect();
        assert_eq!(commands, ["ls\npwd", "date"]);
    }
}
