//! The graph of skills that a project draws in its AGENTS.md.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::AuditIndex;
use crate::catalog::{Catalog, Scope};
use crate::finding::{Finding, PathFinding, Rule};
use crate::markdown::Document;
use crate::skill::TEXT_LIMIT;
use crate::text::{self, Pattern};

pub struct CallGraph {
    path: PathBuf,
    document: Document,
    lines: Vec<usize>,
}

pub fn declared(catalog: &Catalog) -> Vec<CallGraph> {
    static TITLE: Pattern = Pattern::new(r"(?i)skill relationships|call graph|user entry points");
    let libraries = catalog
        .entries
        .iter()
        .filter(|entry| entry.scope == Scope::Path)
        .map(|entry| &*entry.library);
    let projects = catalog
        .installation
        .roots
        .iter()
        .filter_map(|root| root.project.as_deref());
    let tops: std::collections::BTreeSet<_> = libraries.chain(projects).collect();
    let read = |path: PathBuf| {
        let document = Document::new(
            &crate::skill::file_name(&path),
            text::decode(&text::read_file(&path, TEXT_LIMIT).ok()?).text,
        );
        let sections = document
            .outline
            .headings
            .iter()
            .filter(|heading| TITLE.is_match(&heading.title));
        let lines: Vec<_> = sections
            .flat_map(|heading| heading.section.clone())
            .collect();
        (!lines.is_empty()).then_some(CallGraph {
            path,
            document,
            lines,
        })
    };
    tops.into_iter()
        .flat_map(|top| [top.join("AGENTS.md"), top.join("docs/SKILL-INDEX.md")])
        .filter_map(read)
        .collect()
}

impl CallGraph {
    /// The names in it that no skill has.
    pub fn gaps(&self, index: &AuditIndex) -> Vec<PathFinding> {
        // Asides come first in the pattern, so that the names inside them are passed over.
        static NAME: Pattern = Pattern::new(
            r#""[^"]*"|\([^)]*\)|\[[^\]]*\]|[\w./-]*[./][\w*-]+|\b([a-z][a-z0-9]*(?:-[a-z0-9]+)+)(?:-\*)?"#,
        );
        let source = &self.document.source;
        let mut seen = FxHashSet::default();
        let mut gaps = Vec::new();
        for line in self.lines.iter().map(|line| source.line_range(*line)) {
            let text = &source.text[line.clone()];
            for range in NAME
                .groups(text)
                .filter(|_| ["→", "←", "->"].iter().any(|arrow| text.contains(arrow)))
            {
                let name = &text[range.clone()];
                // A node stands by itself between arrows and commas; a hyphenated word in a sentence is none.
                let is_prose = |c: char| c.is_alphanumeric();
                let is_node = !text[..range.start].trim_end().ends_with(is_prose)
                    && !text[range.end..].trim_start().starts_with(is_prose)
                    && !text[range.end..].starts_with("-*");
                if is_node && !index.is_callable(name) && seen.insert(name) {
                    let message =
                        format!("{name} is in the call graph, but no skill has that name");
                    let finding = Finding::new(
                        Rule::CallGraphGap,
                        &source.name,
                        message,
                        "Add the skill, or take it out of the graph.",
                    );
                    gaps.push(PathFinding {
                        path: self.path.clone(),
                        finding: finding
                            .at(source, &(line.start + range.start..line.start + range.end)),
                    });
                }
            }
        }
        gaps
    }
}
