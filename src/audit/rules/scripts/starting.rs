//! The rule about a script that does not start when it is run as SKILL.md says to run it.

use std::ops::Range;

use crate::audit::rules::checker::Checker;
use crate::audit::rules::fences;
use crate::finding::{Fix, Rule};
use crate::markdown::Document;
use crate::skill::{self, BundleFile, LineEnding, Skill};
use crate::text::Pattern;

/// How many mentions of one script are looked at.
const MAX_MENTIONS: usize = 20;

/// How many bytes of the line on each side of a mention are read.
const CONTEXT_BYTES: usize = 200;

/// A command in SKILL.md that runs a script.
struct Call<'a> {
    /// The script's path, with any quote or variable before it.
    range: Range<usize>,
    /// It is `None` if the script is run by its own name.
    interpreter: Option<&'a str>,
}

/// Why a script does not start.
#[derive(Clone, Copy)]
enum Obstacle<'a> {
    LinkAsText(&'a str),
    LfsPointer,
    CrLf,
    ByteOrderMark,
    NoShebang,
    NotExecutable,
    WrongInterpreter(&'a str),
}

/// `script-cannot-run`, at the first command that fails. Returns whether there is one.
pub fn check(checker: &mut Checker, file: &BundleFile, script: &Document) -> bool {
    let skill = checker.skill;
    let failing = calls_of(&skill.main, file)
        .find_map(|call| Some((obstacle_to(&call, skill, file, script)?, call)));
    let Some((obstacle, call)) = failing else {
        return false;
    };
    let name = &file.name;
    let interpreter = interpreter_for(file);
    let (cause, repair) = cause_and_repair(obstacle, file);
    let source = &skill.main.source;
    let message = format!("{name} cannot run like this: {cause}");
    let reported = checker.findings.report_at(
        Rule::ScriptCannotRun,
        source,
        call.range.clone(),
        message,
        repair,
    );
    if let (Obstacle::NotExecutable | Obstacle::NoShebang, Some(interpreter)) =
        (obstacle, interpreter)
    {
        let command = format!("{interpreter} {}", &source.text[call.range.clone()]);
        reported.with_fix(Some(Fix::replace(
            format!("Run it with {interpreter}"),
            source,
            call.range,
            command,
        )));
    }
    true
}

fn cause_and_repair(obstacle: Obstacle, file: &BundleFile) -> (String, String) {
    let name = &file.name;
    let interpreter = interpreter_for(file);
    match obstacle {
        Obstacle::LinkAsText(target) => (
            format!("it is a link to {target} that git wrote as text"),
            "Set `git config core.symlinks true` and check it out again, or put a copy here."
                .to_owned(),
        ),
        Obstacle::LfsPointer => (
            "it is only Git LFS's pointer to the real file".to_owned(),
            "Run `git lfs pull`, or keep the script out of LFS.".to_owned(),
        ),
        Obstacle::CrLf => (
            "its lines end in CRLF, and the system takes the CR for part of a command".to_owned(),
            "Save it with LF, and keep it so with `eol=lf` in .gitattributes.".to_owned(),
        ),
        Obstacle::ByteOrderMark => (
            "a byte-order mark stands before its `#!`".to_owned(),
            "Save it as UTF-8 without the mark.".to_owned(),
        ),
        Obstacle::NoShebang => (
            "it has no `#!` line, so a shell would try to read it".to_owned(),
            "Add a `#!` line, or name its interpreter in the command.".to_owned(),
        ),
        Obstacle::NotExecutable => (
            "it is not executable".to_owned(),
            format!(
                "Run `chmod +x {name}`, or name its interpreter in the command, which also survives installs that drop the bit."
            ),
        ),
        Obstacle::WrongInterpreter(wrong) => (
            format!("it is not written for {wrong}"),
            format!(
                "Run it with {}.",
                interpreter.unwrap_or("its own interpreter")
            ),
        ),
    }
}

fn obstacle_to<'a>(
    call: &Call<'a>,
    skill: &Skill,
    file: &BundleFile,
    script: &'a Document,
) -> Option<Obstacle<'a>> {
    let text = script.text();
    if let Some(target) = skill::link_written_as_text(&file.name, text) {
        return Some(Obstacle::LinkAsText(target));
    }
    if skill::is_lfs_pointer(text) {
        return Some(Obstacle::LfsPointer);
    }
    let has_shebang = text.starts_with("#!");
    // PowerShell needs none of this, and nothing shows that a file such as `LICENSE` is a program.
    if text.is_empty() || file.extension() == "ps1" || (!file.is_script() && !has_shebang) {
        return None;
    }
    let is_for_shell = interpreter_for(file) == Some("bash");
    let has_crlf = file.line_ending == LineEnding::CrLf;
    if let Some(interpreter) = call.interpreter {
        let is_shell = interpreter.ends_with("sh");
        let is_python = interpreter.starts_with("python");
        let is_wrong = (is_shell && matches!(file.extension(), "py" | "js" | "mjs" | "ts"))
            || (is_python && is_for_shell);
        if is_wrong {
            return Some(Obstacle::WrongInterpreter(interpreter));
        }
        return (is_shell && has_crlf).then_some(Obstacle::CrLf);
    }
    if has_crlf {
        Some(Obstacle::CrLf)
    } else if file.storage.has_bom {
        Some(Obstacle::ByteOrderMark)
    } else if !has_shebang && !is_for_shell {
        Some(Obstacle::NoShebang)
    } else if cfg!(unix) && !file.is_executable && !skill.body().contains("chmod") {
        Some(Obstacle::NotExecutable)
    } else {
        None
    }
}

fn interpreter_for(file: &BundleFile) -> Option<&'static str> {
    match file.extension() {
        "sh" | "bash" => Some("bash"),
        "py" => Some("python3"),
        "js" | "mjs" | "cjs" => Some("node"),
        "rb" => Some("ruby"),
        _ => None,
    }
}

/// The commands that run `file` by its whole path from the skill's folder.
fn calls_of<'a>(main: &'a Document, file: &'a BundleFile) -> impl Iterator<Item = Call<'a>> {
    main.occurrences(&file.name)
        .take(MAX_MENTIONS)
        .filter_map(|path| call_at(main, path))
}

fn call_at(main: &Document, path: Range<usize>) -> Option<Call<'_>> {
    static INTERPRETER: Pattern =
        Pattern::new(r"(?:^|[\s`(])((?:ba|z)?sh|python3?|node|ruby|source|uv run)(?: -\w+)* $");
    static COMMAND_START: Pattern =
        Pattern::new(r"(?:^\s*(?:\$ )?|[`;] ?|&& |\$\(|\w \| )(?:[A-Z_]+=[^\s`(]+ )*$");
    let (before, after) = main.source.context(&path, CONTEXT_BYTES);
    let command = before.trim_end_matches(|c: char| !c.is_whitespace() && !"`(;".contains(c));
    let prefix = &before[command.len()..];
    let is_whole_path = (prefix.is_empty() || prefix.ends_with(['/', '"']))
        && !after.starts_with(|c: char| c.is_alphanumeric() || "_-/".contains(c));
    if !is_whole_path || prefix.contains(['=', '[']) {
        return None;
    }
    let range = path.start - prefix.len()..path.end;
    if let Some(interpreter) = INTERPRETER.groups(command).next() {
        let interpreter = Some(&command[interpreter]);
        return Some(Call { range, interpreter });
    }
    // A path that stands alone may only be named, as in a list of files.
    let arguments = after.trim_start_matches('"');
    let has_arguments = arguments.starts_with(' ')
        && arguments
            .trim_start()
            .starts_with(|c: char| c.is_ascii_graphic() && !"#`(".contains(c))
        && !arguments.trim_start().starts_with("- ");
    let line = main.source.line_at(path.start);
    let is_command = match main.outline().fence_at(line) {
        Some(fence) => {
            let continues = main.source.line(line - 1).ends_with('\\');
            let is_unmarked_command = fence.info.is_empty() && !prefix.is_empty();
            !continues && (fences::is_shell(fence) || is_unmarked_command)
        }
        None => {
            // Named without `./`, a script in another language is given to its interpreter unasked.
            let is_direct = !prefix.is_empty() || main.text()[path.clone()].ends_with(".sh");
            let is_ordered = command.to_ascii_lowercase().ends_with("run `");
            main.outline().in_code(path.start) && is_direct && (has_arguments || is_ordered)
        }
    };
    (is_command && COMMAND_START.is_match(command)).then_some(Call {
        range,
        interpreter: None,
    })
}
