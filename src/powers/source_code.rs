//! What a program in Python, JavaScript or a like language does, as far as its lines show.

use super::addresses::{self, Traffic, host_of};
use super::collector::{PowerCollector, is_named_like_secret};
use super::constants::Constants;
use super::installs;
use super::shell_syntax::Word;
use super::source_paths::{self, ASSIGNED_NAME};
use crate::text::Pattern;

/// How many bytes before an address are searched for words on what it is for.
const ADDRESS_CONTEXT_BYTES: usize = 80;
/// How many of the lines that send data are compared with each address.
const MAX_SENDING_LINES: usize = 50;

/// Captures the content of a string that stands on one line.
static STRING: Pattern = Pattern::new(r#""([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`"#);

/// Adds the facts of `text`, which begins on `first_line`, and returns the commands that it starts.
pub fn read(collector: &mut PowerCollector, text: &str, first_line: usize) -> Vec<Word> {
    let mut constants = Constants::default();
    let expanded: Vec<_> = code_lines(text, first_line)
        .into_iter()
        .map(|(number, line)| (number, constants.expand(line)))
        .collect();
    let lines: Vec<(usize, &str)> = expanded
        .iter()
        .map(|(number, line)| (*number, line.as_ref()))
        .collect();
    add_inline_dependencies(collector, text, first_line);
    add_addresses(collector, &lines);
    source_paths::add(collector, &lines);
    let mut commands = Vec::new();
    for (index, &(number, line)) in lines.iter().enumerate() {
        add_variables(collector, line, number);
        let following = lines[index..].iter().map(|(_, line)| *line);
        if let Some(text) = started_command(line, following) {
            commands.push(Word { text, line: number });
        }
    }
    commands
}

/// The lines that are neither a comment nor in a docstring, each after its number.
fn code_lines(text: &str, first_line: usize) -> Vec<(usize, &str)> {
    const LONG_QUOTES: &str = "\"\"\"";
    static COMMENT: Pattern =
        Pattern::new(r"^\s*(?:#|//|\*[\s/]|\*$|/\*(?:[^*]|\*[^/])*(?:\*/\s*)?$|$)");
    let mut lines = Vec::new();
    let (mut is_in_string, mut is_in_docstring) = (false, false);
    for (number, line) in (first_line..).zip(text.lines()) {
        if !is_in_string {
            is_in_docstring = line.trim_start().starts_with(LONG_QUOTES);
        }
        if !is_in_docstring && !COMMENT.is_match(line) {
            lines.push((number, line));
        }
        is_in_string ^= line.matches(LONG_QUOTES).count() % 2 == 1;
    }
    lines
}

/// `uv run` installs the packages that a script lists in its opening comment.
fn add_inline_dependencies(collector: &mut PowerCollector, text: &str, first_line: usize) {
    static LIST: Pattern = Pattern::new(r"(?m)^# dependencies = \[((?:[^\]\[]|\[[\w,-]*\])*)\]");
    let Some(list) = LIST.groups(text).next() else {
        return;
    };
    let list_line = first_line + text[..list.start].matches('\n').count();
    for (number, line) in (list_line..).zip(text[list].lines()) {
        for package in STRING.groups(line) {
            installs::add_package(collector, "uv", &line[package], None, number);
        }
    }
}

fn add_variables(collector: &mut PowerCollector, line: &str, number: usize) {
    static VARIABLE: Pattern = Pattern::new(concat!(
        r#"(?:\benviron|process\.env|\bENV)\[["'](\w+)["']\]"#,
        r#"|(?:environ\.get|[Gg]etenv|env\.get|ENV\.fetch|env::var)\(\s*["'](\w+)["']"#,
        r"|(?:process\.env\.|Bun\.env\.|\$env:)([A-Z]\w*)",
    ));
    static SETS_IT: Pattern = Pattern::new(r#"^["'\]]*\s*=[^=]"#);
    static HAS_DEFAULT: Pattern = Pattern::new(r#"^["'\])]*\s*(?:,|\|\||\?\?|or\b)"#);
    for name in VARIABLE.groups(line) {
        let (before, after) = (&line[..name.start], &line[name.end..]);
        let name = &line[name];
        if !SETS_IT.is_match(after) {
            let fails_without = before.trim_end_matches(['"', '\'']).ends_with("environ[");
            let is_required =
                fails_without || (is_named_like_secret(name) && !HAS_DEFAULT.is_match(after));
            collector.read_variable(name, is_required, number);
        }
    }
}

/// An address counts if a string begins with it, and the file makes requests or names it as one
/// to call. Addresses in messages and in the pages that a script writes are only shown.
///
/// Each host comes with its line's number and text.
fn find_hosts<'a>(
    lines: &[(usize, &'a str)],
    makes_requests: bool,
) -> Vec<(&'a str, usize, &'a str)> {
    static NAMED_AS_TARGET: Pattern = Pattern::new(r"(?i)api|endpoint|base_?url|webhook|server");
    static URL_START: Pattern = Pattern::new(r#"["'`]((?:https?|wss?)://)"#);
    static ONLY_SHOWN: Pattern = Pattern::new(concat!(
        r#"(?i)(?:src|href|xmlns[\w:]*|action)=\\?["']$|(?:url|startswith|includes|replace|contains)\(+["']$"#,
        r#"|(?:schema|@context|referer|origin|docs?_?url|homepage)["']?\s*[:=]\s*f?["']$"#,
    ));
    let mut found = Vec::new();
    for &(number, line) in lines {
        for scheme in URL_START.groups(line) {
            let context_start = scheme.start.saturating_sub(ADDRESS_CONTEXT_BYTES);
            let before = &line[line.floor_char_boundary(context_start)..scheme.start];
            if let Some(host) = host_of(&line[scheme.start..])
                && (makes_requests || NAMED_AS_TARGET.is_match(before))
                && !ONLY_SHOWN.is_match(before)
            {
                found.push((host, number, line));
            }
        }
    }
    found
}

fn add_addresses(collector: &mut PowerCollector, lines: &[(usize, &str)]) {
    static REQUEST: Pattern = Pattern::new(concat!(
        r"\b(?:requests|httpx|axios|https?)\.(?:get|post|put|patch|delete|head|request|stream)\(",
        r"|\burl(?:open|retrieve)\(|(?:^|[^\w.])fetch\(|\b(?:aiohttp\.ClientSession|httpx\.(?:Async)?Client|requests\.Session)\(",
        r"|HTTPS?Connection\(|\bnew WebSocket\(|socket\.create_connection\(|Net::HTTP|Invoke-(?:WebRequest|RestMethod)|\.goto\(",
    ));
    static SENDS: Pattern = Pattern::new(
        r#"\.(?:post|put|patch)\(|["'](?:POST|PUT|PATCH)["']|(?:Request|urlopen)\(.*\bdata=|-Method P"#,
    );
    let request = lines
        .iter()
        .find(|(_, line)| REQUEST.is_match(line) && !line.contains("def "));
    let sending: Vec<_> = lines
        .iter()
        .filter(|(_, line)| SENDS.is_match(line))
        .collect();
    let found = find_hosts(lines, request.is_some());
    let has_one_host = found.iter().all(|(host, ..)| *host == found[0].0);
    let mut is_sending_placed = false;
    for &(host, number, line) in &found {
        let name = name_for_address(line);
        let is_sent_to = |(sent_on, sender): &&(usize, &str)| {
            sent_on.abs_diff(number) <= 1
                || name.is_some_and(|name| {
                    sender
                        .split(|c: char| !c.is_alphanumeric() && c != '_')
                        .any(|word| word == name)
                })
        };
        let sends = request.is_some()
            && sending
                .iter()
                .take(MAX_SENDING_LINES)
                .any(|it| has_one_host || is_sent_to(it));
        is_sending_placed |= sends;
        let traffic = if sends {
            Traffic::Sends
        } else {
            Traffic::Fetches
        };
        addresses::add(collector, Some(host), traffic, number);
    }
    match (request, sending.first()) {
        (Some(_), Some((number, _))) if !is_sending_placed => {
            addresses::add(collector, None, Traffic::Sends, *number)
        }
        (Some((number, _)), None) if found.is_empty() => {
            addresses::add(collector, None, Traffic::Fetches, *number)
        }
        _ => {}
    }
}

/// The name that `line` gives to the address in it. A reply is no address, and a name such as
/// `url` is used for one after another.
fn name_for_address(line: &str) -> Option<&str> {
    static FETCHING: Pattern = Pattern::new(r"(?:requests|httpx|axios)\.\w+\(|(?:fetch|urlopen)\(");
    let name = &line[ASSIGNED_NAME.groups(line).next()?];
    (name != "url" && !FETCHING.is_match(line)).then_some(name)
}

/// The command that `line` starts, if its program is written out. `following` begins with `line`.
fn started_command<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> Option<String> {
    const MAX_CALL_LINES: usize = 8;
    static CALL: Pattern = Pattern::new(concat!(
        r"(?:subprocess\.\w+|os\.(?:system|popen)|\b(?:exec|spawn|execFile)Sync|\bexecFile|\bspawn)\(",
        r"|\b(?:cmd|command)\s*=\s*\[",
    ));
    // A string, a list, or a program and then a list.
    static ARGUMENTS: Pattern = Pattern::new(
        r#"^(?:\[|\(\s*\[|\(\s*["'][\w-]+["'],\s*\[)\s*(?:["']|sys\.executable)[^\]]*"#,
    );
    static WHOLE_LINE: Pattern = Pattern::new(r#"^\(\s*f?["'`]"#);
    // A function of the program's own may start it, so the string itself must look like a command.
    static WRAPPED_CALL: Pattern =
        Pattern::new(r#"\b((?:exec|run|sh)\w*\()\s*f?["'`](?:curl|wget|git|gh|np[mx]|pip3?) "#);
    let call = CALL
        .find(line)
        .or_else(|| WRAPPED_CALL.groups(line).next())?;
    let joined: Vec<&str> = following.take(MAX_CALL_LINES).collect();
    let joined = joined.join(" ");
    let rest = &joined[call.end - 1..];
    if let Some(list) = ARGUMENTS.find(rest) {
        let list = rest[list].replace("sys.executable", "'python3'");
        return Some(shell_words::join(
            STRING.groups(&list).map(|word| &list[word]),
        ));
    }
    if !WHOLE_LINE.is_match(rest) {
        return None;
    }
    let string = STRING.groups(rest).next()?;
    // What the program puts into the string is no variable of the shell's.
    Some(rest[string].replace("${", "{"))
}
