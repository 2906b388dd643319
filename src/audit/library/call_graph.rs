//! Checks the graph of skills that a project draws in its AGENTS.md, in lines such as
//! `plan-release → write-changelog, tag-release`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::index::AuditIndex;
use crate::catalog::{Catalog, Scope};
use crate::finding::{CatalogFinding, Finding, Rule};
use crate::markdown::Document;
use crate::skill::{self, TEXT_LIMIT};
use crate::text::{self, Pattern, WordList, words};

/// The files, below the top of a project, that may hold a graph.
const GRAPH_FILES: [&str; 2] = ["AGENTS.md", "docs/SKILL-INDEX.md"];

static NOT_SKILLS: WordList = WordList::whole(words!("audit/call-graph-actors"));

const ARROWS: [&str; 3] = ["→", "←", "->"];

/// A file with one or more sections that say which skills call which.
pub struct CallGraph {
    path: PathBuf,
    document: Document,
    /// The indices of the lines in those sections.
    lines: Vec<usize>,
}

impl CallGraph {
    /// Reads the graphs of the catalog's projects, and of the folders that were named as paths.
    pub fn read_all(catalog: &Catalog) -> Vec<Self> {
        let mut graphs = Vec::new();
        for folder in top_folders(catalog) {
            for file in GRAPH_FILES {
                if let Some(graph) = Self::read(folder.join(file)) {
                    graphs.push(graph);
                }
            }
        }
        graphs
    }

    /// Returns `None` if the file cannot be read, or has no graph.
    fn read(path: PathBuf) -> Option<Self> {
        static GRAPH_TITLES: WordList = WordList::anywhere(words!("audit/call-graph-titles"));

        let bytes = text::read_file(&path, TEXT_LIMIT).ok()?;
        let document = Document::new(&skill::file_name(&path), text::decode(&bytes).text);
        let headings = document.outline().headings.iter();
        let lines: Vec<_> = headings
            .filter(|heading| GRAPH_TITLES.is_match(&heading.title))
            .flat_map(|heading| heading.section.clone())
            .collect();
        if lines.is_empty() {
            return None;
        }
        Some(Self {
            path,
            document,
            lines,
        })
    }

    /// One finding for each name in the graph that nothing in the catalog has.
    pub fn gaps(&self, index: &AuditIndex) -> Vec<CatalogFinding> {
        let source = &self.document.source;
        let mut seen = FxHashSet::default();
        let mut gaps = Vec::new();
        for line in &self.lines {
            let line = source.line_range(*line);
            for node in nodes(&source.text[line.clone()]) {
                let range = line.start + node.start..line.start + node.end;
                let name = &source.text[range.clone()];
                let is_first = seen.insert(name);
                if is_first && !NOT_SKILLS.contains(name) && !index.is_callable(name) {
                    gaps.push(self.gap_finding(name, &range));
                }
            }
        }
        gaps
    }

    fn gap_finding(&self, name: &str, range: &Range<usize>) -> CatalogFinding {
        let source = &self.document.source;
        let finding = Finding::new(
            Rule::CallGraphGap,
            &source.name,
            format!("{name} is in the call graph, but no skill has that name"),
            "Add the skill, or take it out of the graph.",
        );
        CatalogFinding {
            path: self.path.clone(),
            finding: finding.at(source, range),
        }
    }
}

fn top_folders(catalog: &Catalog) -> BTreeSet<&Path> {
    let named_as_paths = catalog
        .entries
        .iter()
        .filter(|entry| entry.scope == Scope::Path)
        .filter_map(|entry| entry.library_id.folder());
    let roots = catalog.installation.roots.iter();
    let projects = roots.filter_map(|root| root.project.as_deref());
    named_as_paths.chain(projects).collect()
}

/// Where the names of skills are in one line of a graph. A line without an arrow has none.
fn nodes(line: &str) -> Vec<Range<usize>> {
    static NAME: Pattern = Pattern::new(concat!(
        // Asides and paths are matched first and not captured, which skips the names inside them.
        r#""[^"]*"|\([^)]*\)|\[[^\]]*\]"#,
        r"|[\w./-]*[./][\w*-]+",
        // A name, which `-*` turns into a wildcard.
        r"|\b([a-z][a-z0-9]*(?:-[a-z0-9]+)*)\b(?:-\*)?",
    ));
    if !ARROWS.iter().any(|arrow| line.contains(arrow)) {
        return Vec::new();
    }
    NAME.groups(line)
        .filter(|name| is_node(&line[..name.start], &line[name.end..]))
        .collect()
}

/// A node stands by itself between arrows and commas. A word in a sentence does not.
fn is_node(before: &str, after: &str) -> bool {
    let follows_a_word = before.trim_end().ends_with(char::is_alphanumeric);
    let precedes_a_word = after.trim_start().starts_with(char::is_alphanumeric);
    let is_wildcard_or_label = after.starts_with("-*") || after.starts_with(':');
    !follows_a_word && !precedes_a_word && !is_wildcard_or_label && !before.ends_with('-')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(line: &str) -> Vec<&str> {
        nodes(line).into_iter().map(|node| &line[node]).collect()
    }

    #[test]
    fn asides_paths_wildcards_and_sentences_hold_no_nodes() {
        let line = "boil-water → brew-tea (or brew-coffee), docs/tea-log, pour-*, a well-known end";
        assert_eq!(names(line), ["boil-water", "brew-tea"]);
    }

    #[test]
    fn a_name_needs_no_hyphen() {
        assert_eq!(
            names("first: boil → steep, then pour it"),
            ["boil", "steep"]
        );
    }

    #[test]
    fn a_line_without_an_arrow_holds_no_nodes() {
        assert!(names("boil-water, brew-tea").is_empty());
    }
}
