//! Quick fixes, hover and completion.

use lsp_types::{
    CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, CompletionTextEdit,
    Documentation, Hover, HoverContents, MarkupContent, MarkupKind, Position, Range, TextEdit, Uri,
    WorkspaceEdit,
};

use super::convert::{Unit, diagnostic};
use crate::audit::Audit;
use crate::finding::{Change, Finding};
use crate::markdown::Document;
use crate::skill::{Key, KeyOrigin, Skill, key_named, keys};

/// One open file of an audited skill.
pub struct Assistant<'a> {
    pub skill: &'a Skill,
    pub audit: &'a Audit,
    pub document: &'a Document,
    pub uri: &'a Uri,
    pub unit: Unit,
}

impl Assistant<'_> {
    /// The fixes of the findings on the lines of `range`. How a file is encoded is the editor's to change.
    pub fn actions(&self, range: Range) -> Vec<CodeAction> {
        let source = &self.document.source;
        let action = |finding: &Finding| {
            let fix = finding
                .fix
                .as_ref()
                .filter(|_| finding.file == source.name)?;
            let (Change::Edits(edits), diagnostic) =
                (&fix.change, diagnostic(finding, source, self.unit))
            else {
                return None;
            };
            let edits = edits
                .iter()
                .map(|edit| TextEdit::new(self.unit.range(source, edit.span), edit.text.clone()))
                .collect();
            (diagnostic.range.start.line <= range.end.line
                && range.start.line <= diagnostic.range.end.line)
                .then(|| CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostic]),
                    edit: Some(WorkspaceEdit::new([(self.uri.clone(), edits)].into())),
                    is_preferred: Some(true),
                    ..CodeAction::default()
                })
        };
        self.audit.findings.iter().filter_map(action).collect()
    }

    fn is_main(&self) -> bool {
        self.document.name() == self.skill.main.name()
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let source = &self.document.source;
        let offset = self.unit.offset(source, position);
        let field = self.skill.frontmatter.fields.iter().find(|field| {
            self.is_main() && (field.key_range.start..=field.key_range.end).contains(&offset)
        })?;
        let contents = HoverContents::Markup(explain(key_named(&field.key)?));
        Some(Hover {
            contents,
            range: Some(self.unit.range(source, source.span(&field.key_range))),
        })
    }

    pub fn completions(&self, position: Position) -> Vec<CompletionItem> {
        let (source, frontmatter) = (&self.document.source, &self.skill.frontmatter);
        let offset = self.unit.offset(source, position);
        let before = &source.text[source.line_around(offset).start..offset];
        let item =
            |label: &str, kind: CompletionItemKind, typed: &str, text: String| CompletionItem {
                label: label.to_owned(),
                kind: Some(kind),
                text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                    self.unit
                        .range(source, source.span(&(offset - typed.len()..offset))),
                    text,
                ))),
                ..CompletionItem::default()
            };
        if !(self.is_main() && frontmatter.range.contains(&offset)) {
            let token = before
                .rsplit(|c: char| c.is_whitespace() || "(`\"'<[".contains(c))
                .next()
                .unwrap_or_default();
            let is_link = before
                .strip_suffix(token)
                .is_some_and(|lead| lead.ends_with("]("));
            let typed = token
                .rsplit("}/")
                .next()
                .unwrap_or(token)
                .trim_start_matches("./");
            // A link is read from its own file's folder; any other path from the skill's.
            let folder = source
                .name
                .rfind('/')
                .filter(|_| is_link)
                .map_or("", |slash| &source.name[..=slash]);
            let paths = self
                .skill
                .bundle
                .files
                .iter()
                .filter_map(|file| file.name.strip_prefix(folder))
                .filter(|path| path.starts_with(typed));
            let is_wanted = is_link || !typed.is_empty() || before.ends_with(['`', '/']);
            return paths
                .filter(|_| is_wanted)
                .map(|path| {
                    item(
                        path,
                        CompletionItemKind::FILE,
                        typed,
                        if is_link {
                            path.replace(' ', "%20")
                        } else {
                            path.to_owned()
                        },
                    )
                })
                .collect();
        }
        match before.split_once(':') {
            Some((key, typed)) => key_named(key)
                .into_iter()
                .flat_map(|key| &key.values)
                .map(|value| {
                    item(
                        value,
                        CompletionItemKind::VALUE,
                        typed.trim_start(),
                        value.clone(),
                    )
                })
                .collect(),
            None if before.starts_with([' ', '\t', '#']) => Vec::new(),
            None => (keys()
                .iter()
                .filter(|key| frontmatter.field(&key.name).is_none()))
            .map(|key| CompletionItem {
                documentation: Some(Documentation::MarkupContent(explain(key))),
                ..item(
                    &key.name,
                    CompletionItemKind::PROPERTY,
                    before,
                    format!("{}: ", key.name),
                )
            })
            .collect(),
        }
    }
}

fn explain(key: &Key) -> MarkupContent {
    let origin = if key.origin == KeyOrigin::Specification {
        "in the specification"
    } else {
        "a host's extension"
    };
    let values = if key.values.is_empty() {
        String::new()
    } else {
        format!("\n\nOne of: {}.", key.values.join(", "))
    };
    MarkupContent {
        kind: MarkupKind::Markdown,
        value: format!("**{}** ({origin})\n\n{}{values}", key.name, key.meaning),
    }
}
