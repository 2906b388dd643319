//! The files that a program in Python, JavaScript or a like language reads, writes and deletes.

use rustc_hash::FxHashMap;

use super::collector::PowerCollector;
use super::paths;
use super::power::Remark;
use crate::text::Pattern;

/// How many lines of a call or a list are read as one value.
const MAX_VALUE_LINES: usize = 12;
/// A longer path is not followed, so that paths cannot multiply.
const MAX_PATH_BYTES: usize = 300;
/// How many of a list's paths are followed.
const MAX_LISTED_PATHS: usize = 12;

/// Captures the name that a line assigns to.
pub static ASSIGNED_NAME: Pattern = Pattern::new(
    r"^\s*(?:export\s+)?(?:const\s+|let\s+|var\s+|self\.)?\$?(\w+)\s*(?::\s*[\w\[\] |]+)?=[^=]",
);

/// Adds the paths that a program uses. Each of its `lines` comes after its number.
pub fn add(collector: &mut PowerCollector, lines: &[(usize, &str)]) {
    static WRITES: Pattern = Pattern::new(concat!(
        r#"open\(.*["'][wax]b?\+?["']|\.write_(?:text|bytes)\(|(?:write|append)File(?:Sync)?\(|createWriteStream\("#,
        r"|\bmkdir(?:Sync)?\(|\bmakedirs\(|\.touch\(|File\.write\(",
    ));
    static DELETES: Pattern = Pattern::new(r"\b(?:rmtree|unlink(?:Sync)?|rmSync|os\.remove)\(");
    static LOADS_DOTENV: Pattern =
        Pattern::new(r#"load_dotenv\(|dotenv/config|dotenv["')]*\.config\("#);
    static READS: Pattern = Pattern::new(
        r"\bopen\(|read_text\(|read_bytes\(|readFile|File\.read|Get-Content|shutil\.copy",
    );
    let mut known = KnownPaths::default();
    for (index, &(number, line)) in lines.iter().enumerate() {
        if LOADS_DOTENV.is_match(line) {
            paths::add_if_credentials(collector, ".env", number);
        }
        let assignment = ASSIGNED_NAME.groups(line).next();
        let expression = &line[assignment.as_ref().map_or(0, |name| name.end)..];
        let deletes = DELETES.is_match(line);
        if deletes || WRITES.is_match(line) {
            for path in known.paths_in(expression) {
                paths::add_written(collector, &path, deletes.then_some(Remark::Deletes), number);
            }
        } else if READS.is_match(line) {
            for path in known.paths_in(expression) {
                paths::add_if_credentials(collector, &path, number);
            }
        } else if let Some(name) = assignment {
            known.assign(&line[name], expression, &lines[index + 1..]);
        } else {
            known.enter_loop(line);
        }
    }
}

/// The path that each variable has been set to so far. A list has several, and so has the variable
/// of a loop over it.
#[derive(Default)]
struct KnownPaths<'a> {
    by_name: FxHashMap<&'a str, Vec<String>>,
}

impl<'a> KnownPaths<'a> {
    /// `value` is the rest of the line after `name`, and may go on in the `following` lines.
    fn assign(&mut self, name: &'a str, value: &str, following: &[(usize, &str)]) {
        static OPENS_PATH: Pattern = Pattern::new(r"(?:join|resolve|Path|=\s*)\(\s*$");
        static OPENS_LIST: Pattern = Pattern::new(r"=\s*\[\s*$");
        let paths = if OPENS_PATH.is_match(value) {
            self.paths_in(&format!("{value}{}", lines_inside(following).join(" ")))
        } else if OPENS_LIST.is_match(value) {
            let items = lines_inside(following).into_iter();
            let paths = items.flat_map(|item| self.paths_in(item));
            paths.take(MAX_LISTED_PATHS).collect()
        } else {
            self.paths_in(value)
        };
        self.set(name, paths);
    }

    /// If `line` begins a loop, gives its variable the paths that the loop goes over.
    fn enter_loop(&mut self, line: &'a str) {
        static LOOP: Pattern =
            Pattern::new(r"^\s*for\s*\(?(?:const |let |var )?(\w+) (?:in|of) \w+\)?\s*[:{]");
        if let Some(name) = LOOP.groups(line).next() {
            let paths = self.paths_in(&line[name.end..]);
            self.set(&line[name], paths);
        }
    }

    fn set(&mut self, name: &'a str, paths: Vec<String>) {
        if paths.is_empty() {
            self.by_name.remove(name);
        } else {
            self.by_name.insert(name, paths);
        }
    }

    /// The paths that an expression builds: from home, a known variable or a string, and the parts
    /// that are joined to that.
    fn paths_in(&self, expression: &str) -> Vec<String> {
        static TOKEN: Pattern = Pattern::new(
            r#"Path\.home\(\)|homedir\(\)|env\.HOME|environ\[.HOME.\]|Dir\.home|"[^"\n]*"|'[^'\n]*'|\w+"#,
        );
        static HOME: Pattern = Pattern::new(r#"^[^"'].*[.(\[]"#);
        static PATH_STRING: Pattern =
            Pattern::new(r#"^["'](?:~|/\w|\.\w|\w+\.(?:json|md)["'])\S*$"#);
        for token in TOKEN.find_all(expression) {
            let text = &expression[token.clone()];
            let mut paths = if HOME.is_match(text) {
                vec!["~".to_owned()]
            } else if PATH_STRING.is_match(text) {
                vec![text.trim_matches(['"', '\'']).to_owned()]
            } else if let Some(paths) = self.by_name.get(text) {
                paths.clone()
            } else {
                continue;
            };
            let parts = self.joined_parts(&expression[..token.start], &expression[token.end..]);
            if !parts.is_empty() {
                for path in &mut paths {
                    *path = format!("{}/{}", path.trim_end_matches('/'), parts.join("/"));
                }
            }
            paths.retain(|path| path.len() <= MAX_PATH_BYTES);
            return paths;
        }
        Vec::new()
    }

    /// The parts that `rest` joins to the start of a path, which stands between `before` and it.
    ///
    /// A variable whose value is not known gives `{name}`. Without it, a program that deletes one
    /// file would seem to delete the whole folder.
    fn joined_parts(&self, before: &str, mut rest: &str) -> Vec<String> {
        static JOINED_TEXT: Pattern = Pattern::new(r#"^\)*\s*[/+]\s*f?["'`]([^"'`\s]+)["'`]"#);
        static LISTED_TEXT: Pattern = Pattern::new(r#"^\s*,\s*f?["'`]([^"'`\s]{3,})["'`]"#);
        static JOINED_NAME: Pattern = Pattern::new(r"^\)*\s*/\s*([A-Za-z_][\w.]*)");
        static LISTED_NAME: Pattern = Pattern::new(r"^\s*,\s*([A-Za-z_][\w.]*)");
        let is_in_join = before.contains("join(") || before.contains("resolve(");
        if before.ends_with("expanduser(") {
            rest = rest.strip_prefix(')').unwrap_or(rest);
        }
        let next = |joined: &Pattern, listed: &Pattern, rest: &str| {
            let listed = listed.groups(rest).filter(|_| is_in_join);
            joined.groups(rest).chain(listed).next()
        };
        let mut parts = Vec::new();
        loop {
            if let Some(text) = next(&JOINED_TEXT, &LISTED_TEXT, rest) {
                parts.push(rest[text.clone()].trim_matches('/').to_owned());
                rest = &rest[text.end + 1..];
            } else if let Some(name) = next(&JOINED_NAME, &LISTED_NAME, rest) {
                parts.push(self.value_of(&rest[name.clone()]));
                rest = &rest[name.end..];
            } else {
                return parts;
            }
        }
    }

    fn value_of(&self, name: &str) -> String {
        match self.by_name.get(name).map(Vec::as_slice) {
            Some([path]) => path.trim_start_matches('/').to_owned(),
            _ => format!("{{{name}}}"),
        }
    }
}

/// The lines up to the one that closes a call or a list.
fn lines_inside<'a>(following: &[(usize, &'a str)]) -> Vec<&'a str> {
    let lines = following.iter().take(MAX_VALUE_LINES);
    lines
        .map(|(_, line)| line.trim())
        .take_while(|line| !line.starts_with([')', ']']))
        .collect()
}
