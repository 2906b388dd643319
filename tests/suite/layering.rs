//! Holds the shape of the code: a folder imports only from those above it, and no files import
//! each other, directly or through others.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::imports::{self, Import};

/// The modules of the crate. Each may import only from those before it.
const LAYERS: &[&str] = &[
    "property_tests",
    "text",
    "markdown",
    "finding",
    "config",
    "skill",
    "hosts",
    "catalog",
    "inspect",
    "audit",
    "powers",
    "history",
    "search",
    "edit",
    "review",
    "report",
    "watch",
    "lsp",
    "tui",
    "cli",
    "internal",
];

#[test]
fn a_folder_imports_only_from_those_above_it() {
    assert_eq!(upward_imports(&imports_of_this_crate()), [""; 0]);
}

#[test]
fn no_files_import_each_other() {
    assert_eq!(imports_in_rings(&imports_of_this_crate()), [""; 0]);
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for source in [
        "use crate::tui::App;",
        "use crate::{text, tui::App};",
        "use super::super::tui::App;",
        "pub use crate::tui::App as Screen;",
        "fn draw(app: crate::tui::App) {}",
        r#"fn draw() { println!("{}", crate::tui::App::NAME); }"#,
        "mod tests { use super::super::super::tui::*; }",
    ] {
        let imports = imports_of(&[
            ("lib.rs", ""),
            ("text/mod.rs", ""),
            ("text/wrap.rs", source),
            ("tui/mod.rs", "pub struct App;"),
        ]);
        assert_eq!(upward_imports(&imports), ["text::wrap -> tui"], "{source}");
    }
}

#[test]
fn a_ring_is_seen_through_reexports_and_third_files() {
    let imports = imports_of(&[
        ("lib.rs", ""),
        ("text/mod.rs", "pub use a::A; pub use b::B; pub use d::D;"),
        ("text/a.rs", "use super::{B, D}; pub struct A;"),
        ("text/b.rs", "use super::c; pub struct B;"),
        ("text/c.rs", "use crate::text; fn make() -> text::A {}"),
        ("text/d.rs", "pub(super) struct D;"),
    ]);
    assert_eq!(
        imports_in_rings(&imports),
        [
            "text::a -> text::b",
            "text::b -> text::c",
            "text::c -> text::a"
        ]
    );
}

#[test]
fn a_ring_between_a_folder_and_its_child_is_seen() {
    let imports = imports_of(&[
        ("lib.rs", ""),
        ("text/mod.rs", "pub struct Text; fn run() { child::run() }"),
        ("text/child.rs", "use super::Text;"),
    ]);
    assert_eq!(
        imports_in_rings(&imports),
        ["text -> text::child", "text::child -> text"]
    );
}

fn imports_of(files: &[(&str, &str)]) -> BTreeSet<Import> {
    let sources: Vec<_> = files
        .iter()
        .map(|(path, source)| (path.to_string(), source.to_string()))
        .collect();
    imports::between(&sources)
}

fn imports_of_this_crate() -> BTreeSet<Import> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        if name.ends_with(".rs") && name != "main.rs" {
            sources.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    let imports = imports::between(&sources);
    assert!(
        imports.len() > sources.len(),
        "the imports were not understood"
    );
    imports
}

fn upward_imports(imports: &BTreeSet<Import>) -> Vec<String> {
    imports
        .iter()
        .filter(|import| layer_of(&import.to) > layer_of(&import.from))
        .map(describe)
        .collect()
}

/// A module's position in [`LAYERS`]. The crate's root comes after all of them.
fn layer_of(module: &str) -> usize {
    let folder = module.split("::").next().unwrap();
    if folder.is_empty() {
        return LAYERS.len();
    }
    LAYERS
        .iter()
        .position(|layer| *layer == folder)
        .unwrap_or_else(|| panic!("{folder} needs a place in LAYERS"))
}

/// Every import from which other imports lead back to the importing file.
fn imports_in_rings(imports: &BTreeSet<Import>) -> Vec<String> {
    // A ring that leaves its folder has an upward import in it, which the other test finds.
    let within_folders: Vec<_> = imports
        .iter()
        .filter(|import| !import.is_reexport && layer_of(&import.from) == layer_of(&import.to))
        .collect();
    within_folders
        .iter()
        .filter(|import| leads_to(&within_folders, &import.to, &import.from))
        .map(|import| describe(import))
        .collect()
}

fn leads_to(imports: &[&Import], start: &str, goal: &str) -> bool {
    let mut reached = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(module) = pending.pop() {
        for import in imports.iter().filter(|import| import.from == module) {
            let is_new = reached.insert(&import.to);
            if is_new {
                pending.push(&import.to);
            }
        }
    }
    reached.contains(goal)
}

fn describe(import: &Import) -> String {
    format!("{} -> {}", import.from, import.to)
}
