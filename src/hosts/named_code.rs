//! Finds the paths of the code that a plugin's or a project's file runs or imports.

use std::path::Path;

use crate::markdown::is_markdown;
use crate::text::Pattern;

/// The file in which a Python project names the commands that it provides.
pub const PYTHON_PROJECT: &str = "pyproject.toml";
/// What JavaScript and TypeScript may leave off the path of an import.
const MODULE_ENDINGS: [&str; 5] = [".js", ".ts", ".mjs", "/index.js", "/index.ts"];

/// The paths that `text`, which is the content of `file`, may mean. Each starts from the file's own
/// folder or from the package's, and most of them do not exist.
pub fn code_named_in(file: &Path, text: &str) -> Vec<String> {
    static SCRIPT: Pattern =
        Pattern::new(r"(?:\$\w+)?([\w./@+-]+\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|ps1))\b");
    static AFTER_OWN_FOLDER: Pattern =
        Pattern::new(r#"(?:PLUGIN_ROOT|PROJECT_DIR|extensionPath)\}?"?(/[\w./@+-]+)"#);
    static ABOVE_SKILL: Pattern = Pattern::new(r#"(?:SKILL_DIR\}?"?/|[\s"'`(])(\.\./[\w./@+-]+)"#);
    static ENTRY_POINT: Pattern = Pattern::new(r#"(?m)^[\w"-]+ *= *"([\w.]+):[\w.]+""#);
    static MODULE: Pattern =
        Pattern::new(r#"(?:from|require\(|import\(?) ?["'](\.[\w./@+-]+)["']"#);
    static PYTHON_MODULE: Pattern = Pattern::new(r"(?m)^[ \t]*(?:from|import) \.*([\w.]+)");

    let mut paths = Vec::new();
    let mut add_scripts_in = |text: &str| {
        for range in SCRIPT.groups(text) {
            paths.push(text[range].trim_start_matches('/').to_owned());
        }
    };
    // Any other path in instructions is one of the user's project.
    if is_markdown(&file.to_string_lossy()) {
        for range in AFTER_OWN_FOLDER
            .groups(text)
            .chain(ABOVE_SKILL.groups(text))
        {
            add_scripts_in(&text[range]);
        }
        return paths;
    }
    if file.ends_with(PYTHON_PROJECT) {
        let modules = ENTRY_POINT.groups(text);
        return modules
            .flat_map(|range| files_of_python_module(&text[range]))
            .collect();
    }
    add_scripts_in(text);
    for range in MODULE.groups(text) {
        // TypeScript imports `a.ts` as `a.js`.
        let module = text[range].trim_end_matches(".js");
        paths.extend(MODULE_ENDINGS.map(|ending| format!("{module}{ending}")));
    }
    if file.extension().is_some_and(|extension| extension == "py") {
        for range in PYTHON_MODULE.groups(text) {
            paths.extend(files_of_python_module(&text[range]));
        }
    }
    paths
}

fn files_of_python_module(module: &str) -> [String; 4] {
    let path = module.replace('.', "/");
    [
        format!("{path}.py"),
        format!("{path}/__init__.py"),
        format!("src/{path}.py"),
        format!("src/{path}/__init__.py"),
    ]
}
