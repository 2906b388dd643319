//! Works out which source file imports from which, for the tests in `layering.rs`.
//!
//! An import counts against the file that defines the name, however many re-exports lead there.

use std::collections::{BTreeMap, BTreeSet};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ItemMod, ItemUse, Token, UseTree, Visibility};

/// The path of a module from the crate's root: `["audit", "rules"]`.
type ModulePath = Vec<String>;

/// One file's use of another. Both are named by their modules, as in `audit::rules`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub from: String,
    pub to: String,
    /// A `pub use` passes a name on without depending on it.
    pub is_reexport: bool,
}

/// Every import between the files, each given as its path below `src/` and its source.
pub fn between(sources: &[(String, String)]) -> BTreeSet<Import> {
    let mut files = BTreeMap::new();
    for (path, source) in sources {
        let module = module_of(path);
        let mut collector = PathCollector {
            scope: module.clone(),
            paths: Vec::new(),
        };
        collector.visit_file(&syn::parse_file(source).unwrap());
        files.insert(module, collector.paths);
    }
    let tree = ModuleTree { files };

    let mut imports = BTreeSet::new();
    for (module, paths) in &tree.files {
        for path in paths {
            let Some(target) = tree.defining_file(&path.scope, &path.segments) else {
                continue;
            };
            if target != *module {
                imports.insert(Import {
                    from: module.join("::"),
                    to: target.join("::"),
                    is_reexport: path.is_reexport,
                });
            }
        }
    }
    imports
}

fn module_of(path: &str) -> ModulePath {
    path.trim_end_matches(".rs")
        .split('/')
        .filter(|part| !["mod", "lib"].contains(part))
        .map(str::to_owned)
        .collect()
}

/// A path as it is written, in a `use` item or in code.
struct WrittenPath {
    /// The module that it is written in, which may be one inside the file, such as `tests`.
    scope: ModulePath,
    segments: Vec<String>,
    /// The name that a `use` item gives it.
    binds: Option<String>,
    is_reexport: bool,
}

struct PathCollector {
    scope: ModulePath,
    paths: Vec<WrittenPath>,
}

impl PathCollector {
    /// Adds each leaf of a `use` item, so that `use a::{b, c}` gives `a::b` and `a::c`.
    fn add_leaves(&mut self, item: &ItemUse, tree: &UseTree, mut segments: Vec<String>) {
        let binds = match tree {
            UseTree::Path(path) => {
                segments.push(path.ident.to_string());
                return self.add_leaves(item, &path.tree, segments);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_leaves(item, branch, segments.clone());
                }
                return;
            }
            UseTree::Name(name) if name.ident == "self" => segments.last().cloned(),
            UseTree::Name(name) => {
                segments.push(name.ident.to_string());
                Some(name.ident.to_string())
            }
            UseTree::Rename(rename) => {
                segments.push(rename.ident.to_string());
                Some(rename.rename.to_string())
            }
            UseTree::Glob(_) => None,
        };
        self.paths.push(WrittenPath {
            scope: self.scope.clone(),
            segments,
            binds,
            is_reexport: !matches!(item.vis, Visibility::Inherited),
        });
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.scope.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.scope.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_leaves(item, &item.tree, Vec::new());
    }

    /// The `super` in `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // One segment alone is a local name, or one that a `use` item has brought in.
        if path.segments.len() > 1 {
            self.paths.push(WrittenPath {
                scope: self.scope.clone(),
                segments: path
                    .segments
                    .iter()
                    .map(|part| part.ident.to_string())
                    .collect(),
                binds: None,
                is_reexport: false,
            });
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit::visit_macro(self, call);
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.iter().flatten() {
            self.visit_expr(argument);
        }
    }
}

/// The paths that are written in each file.
struct ModuleTree {
    files: BTreeMap<ModulePath, Vec<WrittenPath>>,
}

impl ModuleTree {
    /// The file that defines what `segments` names in `scope`. `None` if another crate does.
    fn defining_file(&self, scope: &[String], segments: &[String]) -> Option<ModulePath> {
        let Some((first, rest)) = segments.split_first() else {
            return Some(self.file_holding(scope));
        };
        match first.as_str() {
            "crate" => self.look_inside(&[], rest),
            "self" => self.look_inside(scope, rest),
            "super" => self.look_inside(scope.split_last()?.1, rest),
            _ if self.child(scope, first).is_some() => self.look_inside(scope, segments),
            _ => self.follow_use(scope, first, rest),
        }
    }

    /// As [`Self::defining_file`], for a path that is known to lie in `module`.
    fn look_inside(&self, module: &[String], segments: &[String]) -> Option<ModulePath> {
        let Some((first, rest)) = segments.split_first() else {
            return Some(self.file_holding(module));
        };
        if first == "super" {
            self.defining_file(module, segments)
        } else if let Some(child) = self.child(module, first) {
            self.look_inside(&child, rest)
        } else if self.use_binding(module, first).is_some() {
            self.follow_use(module, first, rest)
        } else {
            Some(self.file_holding(module))
        }
    }

    fn follow_use(&self, scope: &[String], name: &str, rest: &[String]) -> Option<ModulePath> {
        let binding = self.use_binding(scope, name)?;
        self.defining_file(scope, &[&binding.segments, rest].concat())
    }

    /// The `use` item that brings `name` into `scope`. One that starts with the name itself, as
    /// `use url::url` would, leads nowhere new.
    fn use_binding(&self, scope: &[String], name: &str) -> Option<&WrittenPath> {
        self.files[&self.file_holding(scope)].iter().find(|path| {
            path.scope == scope && path.binds.as_deref() == Some(name) && path.segments[0] != name
        })
    }

    fn child(&self, module: &[String], name: &str) -> Option<ModulePath> {
        let child = [module, &[name.to_owned()]].concat();
        self.files.contains_key(&child).then_some(child)
    }

    fn file_holding(&self, module: &[String]) -> ModulePath {
        let mut file = module.to_vec();
        while !file.is_empty() && !self.files.contains_key(&file) {
            file.pop();
        }
        file
    }
}
