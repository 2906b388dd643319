//! The rule about packages that a script needs, and that nothing tells the agent to install.

use std::ops::Range;

use crate::audit::paths::specifier::package_of;
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::{BundleFile, Skill};
use crate::text::{Pattern, WordList, words};

/// How many imports of one script are checked.
const MAX_IMPORTS: usize = 100;

/// The Python packages whose modules have another name, each after its module.
const PACKAGES_BY_MODULE: [(&str, &str); 9] = [
    ("PIL", "pillow"),
    ("bs4", "beautifulsoup"),
    ("cv2", "opencv"),
    ("fitz", "pymupdf"),
    ("sklearn", "scikit-learn"),
    ("skimage", "scikit-image"),
    ("googleapiclient", "google-api"),
    ("Crypto", "pycryptodome"),
    ("Bio", "biopython"),
];

/// `undeclared-import`. A package in `reported` is passed over, and each new one is added to it.
pub fn check<'a>(
    checker: &mut Checker<'a>,
    file: &BundleFile,
    script: &'a Document,
    reported: &mut Vec<&'a str>,
) {
    let imports = match file.extension() {
        "js" | "mjs" | "ts" => node_packages(script),
        "py" => python_packages(checker.skill, script),
        _ => return,
    };
    for (range, package) in imports {
        if reported.contains(&package) {
            continue;
        }
        reported.push(package);
        if !is_declared(checker.skill, package) {
            checker.findings.report_at(
                Rule::UndeclaredImport,
                &script.source,
                range,
                format!("the script imports {package}, which nothing tells the agent to install"),
                "Name it in SKILL.md, or in a bundled package.json or requirements.txt.",
            );
        }
    }
}

fn node_packages(script: &Document) -> Vec<(Range<usize>, &str)> {
    // `import 'a'` or `import … from 'a'`, where `a` is not a path.
    static IMPORT: Pattern =
        Pattern::new(r#"(?m)^\s*import\s(?:[^'";]*?\bfrom\s*)?['"]([^'"./][^'"]*)['"]"#);
    let imports = IMPORT.groups(script.text()).take(MAX_IMPORTS);
    imports
        .filter_map(|range| Some((range.clone(), package_to_install(&script.text()[range])?)))
        .collect()
}

/// The package that an import needs. Returns `None` for a module of Node's own, and for a
/// specifier with a scheme, which the runtime fetches by itself.
fn package_to_install(specifier: &str) -> Option<&str> {
    static NODE_MODULES: WordList = WordList::whole(words!("rules/node-built-in-modules"));
    let package = package_of(specifier);
    if specifier.contains(':') || NODE_MODULES.contains(package) {
        return None;
    }
    Some(package)
}

/// An import that is indented is in a `try` or a function, and so may be optional.
fn python_packages<'a>(skill: &Skill, script: &'a Document) -> Vec<(Range<usize>, &'a str)> {
    static IMPORT: Pattern =
        Pattern::new(r"(?m)^(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )");
    static BUILT_IN: WordList = WordList::whole(words!("rules/python-built-in-modules"));
    let text = script.text();
    // Inline metadata declares the packages, and with `sys.path` a module may come from anywhere.
    if text.contains("# /// script") || text.contains("sys.path") {
        return Vec::new();
    }
    let is_bundled = |module: &str| {
        let mut paths = skill
            .bundle
            .files
            .iter()
            .map(|file| file.name.trim_end_matches(".py"));
        paths.any(|path| path.split('/').any(|part| part == module))
    };
    let imports = IMPORT.groups(text).take(MAX_IMPORTS);
    imports
        .map(|range| (range.clone(), &text[range]))
        .filter(|(_, module)| !BUILT_IN.contains(module) && !is_bundled(module))
        .collect()
}

/// Whether a document or a manifest of the skill names the package, in any case.
fn is_declared(skill: &Skill, package: &str) -> bool {
    static MANIFEST: Pattern = Pattern::new(
        r"(?:package\.json|requirements[\w.-]*\.txt|pyproject\.toml|environment\.ya?ml|\.sh)$",
    );
    let mut aliases = PACKAGES_BY_MODULE.iter();
    let alias = aliases
        .find(|(module, _)| *module == package)
        .map(|(_, name)| *name);
    let names = [
        package.to_lowercase(),
        package.to_lowercase().replace('_', "-"),
        alias.unwrap_or(package).to_owned(),
    ];
    let is_top_document =
        |document: &Document| document.is_markdown() && !document.name().contains('/');
    skill
        .documents()
        .filter(|document| is_top_document(document) || MANIFEST.is_match(document.name()))
        .map(|document| document.text().to_ascii_lowercase())
        .any(|text| names.iter().any(|name| text.contains(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_traced_to_its_package() {
        assert_eq!(package_to_install("lodash/fp"), Some("lodash"));
        assert_eq!(package_to_install("@scope/name/sub"), Some("@scope/name"));
        assert_eq!(package_to_install("fs/promises"), None);
        assert_eq!(package_to_install("npm:chalk"), None);
    }
}
