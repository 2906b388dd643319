//! Completes keys and values in the frontmatter, and the paths of the skill's files elsewhere.
//!
//! The skill's parse says where the frontmatter is and which keys it has. What is being typed is
//! read from the cursor's line, because half of a key or a link does not parse as one.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, Position, TextEdit,
};

use super::audited_file::AuditedFile;
use super::hover::explain_key;
use crate::skill::{known_key, known_keys};

/// Besides whitespace, a path starts after one of these.
const PATH_OPENERS: [char; 6] = ['(', '`', '"', '\'', '<', '['];

/// What could be written at `position`.
pub fn completions(file: &AuditedFile, position: Position) -> Vec<CompletionItem> {
    let offset = file.offset_of(position);
    let line_start = file.source.line_around(offset).start;
    let site = CompletionSite {
        file,
        offset,
        line_so_far: &file.source.text[line_start..offset],
    };
    let is_in_frontmatter = file.is_main() && file.skill.frontmatter.range.contains(&offset);
    if !is_in_frontmatter {
        return site.paths();
    }
    match site.line_so_far.split_once(':') {
        Some((key, value)) => site.values(key, value.trim_start()),
        None => site.keys(),
    }
}

/// The place where the user is typing.
struct CompletionSite<'a> {
    file: &'a AuditedFile<'a>,
    offset: usize,
    /// The line up to the cursor.
    line_so_far: &'a str,
}

impl CompletionSite<'_> {
    /// The known keys that the frontmatter does not have yet.
    fn keys(&self) -> Vec<CompletionItem> {
        let is_nested_or_comment = self.line_so_far.starts_with([' ', '\t', '#']);
        if is_nested_or_comment {
            return Vec::new();
        }
        let mut items = Vec::new();
        for key in known_keys() {
            if self.file.skill.frontmatter.field(&key.name).is_some() {
                continue;
            }
            items.push(CompletionItem {
                label: key.name.clone(),
                kind: Some(CompletionItemKind::PROPERTY),
                documentation: Some(Documentation::MarkupContent(explain_key(key))),
                text_edit: Some(self.replacing(self.line_so_far, format!("{}: ", key.name))),
                ..CompletionItem::default()
            });
        }
        items
    }

    /// The values of `key`, if it takes only a few.
    fn values(&self, key: &str, typed: &str) -> Vec<CompletionItem> {
        let Some(key) = known_key(key) else {
            return Vec::new();
        };
        let values = key.values.iter();
        values
            .map(|value| CompletionItem {
                label: value.clone(),
                kind: Some(CompletionItemKind::VALUE),
                text_edit: Some(self.replacing(typed, value.clone())),
                ..CompletionItem::default()
            })
            .collect()
    }

    /// The skill's files whose paths begin with what has been typed.
    fn paths(&self) -> Vec<CompletionItem> {
        let Some(partial) = PartialPath::at_end_of(self.line_so_far) else {
            return Vec::new();
        };
        let base_folder = partial.base_folder(&self.file.source.name);
        let files = self.file.skill.bundle.files.iter();
        files
            .filter_map(|file| file.name.strip_prefix(base_folder))
            .filter(|path| path.starts_with(partial.typed))
            .map(|path| CompletionItem {
                label: path.to_owned(),
                kind: Some(CompletionItemKind::FILE),
                text_edit: Some(self.replacing(partial.typed, partial.spell(path))),
                ..CompletionItem::default()
            })
            .collect()
    }

    /// The edit that puts `new_text` in place of `typed`, which ends at the cursor.
    fn replacing(&self, typed: &str, new_text: String) -> CompletionTextEdit {
        let typed_bytes = self.offset - typed.len()..self.offset;
        let range = self.file.range_of_bytes(&typed_bytes);
        CompletionTextEdit::Edit(TextEdit { range, new_text })
    }
}

/// The beginning of a path that is being typed.
struct PartialPath<'a> {
    /// What has been typed, without a leading `./` or `${VARIABLE}/`.
    typed: &'a str,
    /// Whether it is the target of a Markdown link.
    is_link: bool,
}

impl<'a> PartialPath<'a> {
    /// The result is `None` if nothing at the end of `line` suggests a path.
    fn at_end_of(line: &'a str) -> Option<Self> {
        let word = line.rsplit(opens_path).next()?;
        let is_link = line.strip_suffix(word)?.ends_with("](");
        let typed = word.rsplit("}/").next()?.trim_start_matches("./");
        let is_about_to_start = is_link || line.ends_with(['`', '/']);
        if typed.is_empty() && !is_about_to_start {
            return None;
        }
        Some(Self { typed, is_link })
    }

    /// The folder that the path is read from, with its final `/`. A link is read from the folder of
    /// the file that it is in, and any other path from the skill's folder.
    fn base_folder<'name>(&self, file_name: &'name str) -> &'name str {
        match file_name.rfind('/') {
            Some(slash) if self.is_link => &file_name[..=slash],
            _ => "",
        }
    }

    /// How `path` must be written here. A space would end the target of a link.
    fn spell(&self, path: &str) -> String {
        if self.is_link {
            path.replace(' ', "%20")
        } else {
            path.to_owned()
        }
    }
}

fn opens_path(character: char) -> bool {
    character.is_whitespace() || PATH_OPENERS.contains(&character)
}
