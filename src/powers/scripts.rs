//! Tells scripts from other files, and reads each in its language.

use super::collector::{CodeOrigin, PowerCollector};
use super::power::NeedKind;
use super::shell_commands;
use crate::skill::{BundleFile, is_script_extension};
use crate::text::{Pattern, WordList, words};

/// Whether `file` is text that is named like a script, or that names its interpreter.
pub fn is_script(file: &BundleFile) -> bool {
    static MORE_EXTENSIONS: WordList = WordList::whole(words!("powers/more-script-extensions"));
    let has_shebang = file
        .document()
        .is_some_and(|document| document.text().starts_with("#!/"));
    let extension = extension_of(file);
    is_script_extension(extension) || has_shebang || MORE_EXTENSIONS.contains(extension)
}

/// The extension that tells the file's language. `train.py.txt` is there to be copied and run.
fn extension_of(file: &BundleFile) -> &str {
    static TEMPLATE: Pattern = Pattern::new(r"\.(\w+)\.(?:txt|template|tmpl)$");
    match TEMPLATE.groups(&file.name).next() {
        Some(extension) => &file.name[extension],
        None => file.extension(),
    }
}

/// Adds the facts of a script.
pub fn read(collector: &mut PowerCollector, file: &BundleFile) {
    let Some(document) = file.document() else {
        return;
    };
    collector.start_file(&file.name, CodeOrigin::Executed);
    collector.define(file.base_name());
    let interpreter = interpreter_of(document.source.line(0));
    let is_shell = match interpreter {
        Some(name) => name.ends_with("sh") && name != "pwsh",
        None => matches!(extension_of(file), "sh" | "bash" | "zsh" | "command"),
    };
    if is_shell {
        shell_commands::read(collector, document.text(), 1);
    } else {
        shell_commands::read_program(collector, document.text(), 1);
    }
    let by_extension = match extension_of(file) {
        "py" => Some("python3"),
        "mjs" | "cjs" => Some("node"),
        "rb" => Some("ruby"),
        _ => None,
    };
    if let Some(program) = interpreter
        .or(by_extension)
        .filter(|name| !matches!(*name, "sh" | "bash"))
    {
        collector.need(NeedKind::Program, program, 1);
    }
}

fn interpreter_of(first_line: &str) -> Option<&str> {
    static SHEBANG: Pattern = Pattern::new(r"^#!\s*\S*/(?:env\s+(?:-S\s+)?)?([\w.-]+)");
    Some(&first_line[SHEBANG.groups(first_line).next()?])
}
