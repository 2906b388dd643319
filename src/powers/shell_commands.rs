//! What the commands of a piece of shell do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{self, Traffic, host_of};
use super::collector::{CodeOrigin, PowerCollector, is_named_like_secret};
use super::power::{Breadth, PowerKind, Remark};
use super::shell_syntax::{self, ShellCommand, ShellScript, VariableUse, Word};
use super::{installs, paths, repositories, source_code};
use crate::text::{Pattern, WordList, words};

/// How many times `sh -c` and the like are followed into one another.
const MAX_NESTING: usize = 4;
/// A variable with a longer value is not followed, so that values cannot multiply.
const MAX_VALUE_BYTES: usize = 500;

/// Adds the facts of shell `text`, which begins on `first_line`.
pub fn read(collector: &mut PowerCollector, text: &str, first_line: usize) {
    let mut reader = CommandReader {
        collector,
        values: FxHashMap::default(),
        assigned: FxHashSet::default(),
        nesting: 0,
    };
    reader.read_script(shell_syntax::split(text, first_line));
}

/// Adds the facts of a program in another language, and of the commands that it starts.
pub fn read_program(collector: &mut PowerCollector, text: &str, first_line: usize) {
    for command in source_code::read(collector, text, first_line) {
        read(collector, &command.text, command.line);
    }
}

struct CommandReader<'a> {
    collector: &'a mut PowerCollector,
    /// What each variable was last set to.
    values: FxHashMap<String, String>,
    /// The variables that the text sets without regard to the environment.
    assigned: FxHashSet<String>,
    nesting: usize,
}

impl CommandReader<'_> {
    fn read_script(&mut self, script: ShellScript) {
        for function in &script.functions {
            self.collector.define(function);
        }
        for command in &script.commands {
            self.read_command(command);
        }
        self.read_variables(&script);
    }

    /// Adds the variables that `script` takes from the environment. Its commands must have been
    /// read, so that those which it sets itself are known.
    fn read_variables(&mut self, script: &ShellScript) {
        let with_default = script.variables.iter().filter(|used| used.has_default);
        let optional: FxHashSet<&String> = with_default.map(|used| &used.name).collect();
        let words = script.commands.iter().flat_map(|command| &command.words);
        let bare_words: FxHashSet<&str> = words.map(|word| word.text.as_str()).collect();
        let demanded = script.variables.iter().filter(|used| used.is_demanded);
        let demanded: FxHashSet<&String> = demanded.map(|used| &used.name).collect();
        for VariableUse { name, line, .. } in &script.variables {
            static UPPER_CASE: Pattern = Pattern::new(r"^[A-Z][A-Z0-9_]+$");
            let is_secret = is_named_like_secret(name);
            let is_expected = is_secret || optional.contains(name) || demanded.contains(name);
            // `eval` can set any variable, and so can a function that is given its name.
            let may_be_set_here = bare_words.contains("eval") || bare_words.contains(name.as_str());
            if UPPER_CASE.is_match(name)
                && !self.assigned.contains(name)
                && (is_expected || !may_be_set_here)
            {
                let is_required =
                    demanded.contains(name) || (is_secret && !optional.contains(name));
                self.collector.read_variable(name, is_required, *line);
            }
        }
    }

    fn read_command(&mut self, command: &ShellCommand) {
        for output in &command.outputs {
            let path = self.expand(&output.text);
            paths::add_written(self.collector, &path, None, output.line);
        }
        for input in &command.inputs {
            let path = self.expand(&input.text);
            paths::add_if_credentials(self.collector, &path, input.line);
        }
        let words = self.skip_prefixes(&command.words);
        let Some(program) = words.first() else {
            return;
        };
        if !self.read_declaration(words) {
            let expanded: Vec<String> = words.iter().map(|word| self.expand(&word.text)).collect();
            let mut texts: Vec<&str> = expanded.iter().map(String::as_str).collect();
            if !self.may_be_prose(&texts, command) {
                self.collector.need_program(&program.text, program.line);
            }
            texts[0] = texts[0].rsplit('/').next().unwrap_or_default();
            installs::add(self.collector, &texts, program.line);
            add_addresses(self.collector, &texts, words);
            repositories::add(self.collector, &texts, program.line);
            add_paths(self.collector, &texts, program.line);
            self.read_inner_code(texts[0], words, command);
        }
    }

    /// Fences of shell also hold output and remarks.
    fn may_be_prose(&self, words: &[&str], command: &ShellCommand) -> bool {
        const OPENING_WORDS: usize = 4;
        static SMALL_WORDS: WordList = WordList::whole(words!("powers/prose-words"));
        if self.collector.origin == CodeOrigin::Executed {
            return false;
        }
        let mut opening = words.iter().take(OPENING_WORDS);
        let is_sentence = opening.any(|word| SMALL_WORDS.contains(word));
        let is_key_and_value = words
            .get(1)
            .is_some_and(|word| word.starts_with(['=', ':', '{']));
        is_sentence || is_key_and_value || command.is_oddly_written
    }

    /// Passes over keywords, assignments, and programs that only start another.
    fn skip_prefixes<'w>(&mut self, mut words: &'w [Word]) -> &'w [Word] {
        static PREFIXES: WordList = WordList::whole(words!("powers/command-prefixes"));
        let mut is_after_prefix = false;
        while let Some((first, rest)) = words.split_first() {
            let is_option = is_after_prefix
                && first
                    .text
                    .starts_with(|c: char| c == '-' || c.is_ascii_digit());
            if first.text == "env" && rest.is_empty() {
                break;
            } else if PREFIXES.contains(&first.text) {
                is_after_prefix = true;
            } else if !is_option && !self.assign(&first.text) {
                break;
            }
            words = rest;
        }
        words
    }

    /// Returns whether the command only sets variables.
    fn read_declaration(&mut self, words: &[Word]) -> bool {
        let names = match words[0].text.as_str() {
            "export" | "local" | "declare" | "readonly" | "read" | "mapfile" | "readarray" => {
                &words[1..]
            }
            "for" => words.get(1..2).unwrap_or_default(),
            _ => return false,
        };
        let is_export = words[0].text == "export";
        for word in names {
            if !self.assign(&word.text) && !is_export {
                self.assigned.insert(word.text.clone());
            }
            // Often only a library reads it, so this line is all that shows the credential.
            if let Some((name, value)) = word.text.split_once('=')
                && is_export
                && self.collector.origin == CodeOrigin::Instructed
                && self.is_placeholder(name, value)
            {
                self.collector.read_variable(name, false, word.line);
            }
        }
        true
    }

    /// Instructions show `export TOKEN=…` to say that the user must supply one.
    fn is_placeholder(&self, name: &str, value: &str) -> bool {
        self.collector.origin != CodeOrigin::Executed
            && is_named_like_secret(name)
            && !value.contains('$')
    }

    /// Returns whether `word` is an assignment.
    fn assign(&mut self, word: &str) -> bool {
        static ASSIGNMENT: Pattern = Pattern::new(r"^([A-Za-z_]\w*)(?:\[[^\]]*\])?\+?=");
        let (Some(name), Some((_, value))) = (ASSIGNMENT.groups(word).next(), word.split_once('='))
        else {
            return false;
        };
        let name = &word[name];
        let reads_itself = value.contains(&format!("${{{name}:"))
            || value.contains(&format!("${{{name}-"))
            || value.ends_with(&format!("${name}"))
            || value.contains(&format!("${name}:"));
        if !self.is_placeholder(name, value) && !reads_itself {
            self.assigned.insert(name.to_owned());
            self.collector.define(name);
        }
        let value = self.expand(value);
        if value.len() <= MAX_VALUE_BYTES && !value.contains(shell_syntax::SUBSTITUTION) {
            self.values.insert(name.to_owned(), value);
        }
        true
    }

    /// Replaces the variable that `word` begins with by its value, or else by its default.
    fn expand(&self, word: &str) -> String {
        static VARIABLE: Pattern = Pattern::new(r"^\$(?:\w+|\{\w+(?::?-(?:[^{}]|\{\w+\})*)?\})");
        let Some(found) = VARIABLE.find(word) else {
            return word.to_owned();
        };
        let written = word[found.clone()].trim_start_matches(['$', '{']);
        let written = written.strip_suffix('}').unwrap_or(written);
        let (name, default) = written.split_once('-').unwrap_or((written, ""));
        let known = self.values.get(name.trim_end_matches(':'));
        match known.map_or(default, String::as_str) {
            "" => word.to_owned(),
            value => format!("{value}{}", &word[found.end..]),
        }
    }

    /// Reads the code that an interpreter gets as an argument or as a here-document.
    fn read_inner_code(&mut self, program: &str, words: &[Word], command: &ShellCommand) {
        let option = words
            .windows(2)
            .find(|pair| matches!(pair[0].text.as_str(), "-c" | "-lc" | "-e"));
        let Some(code) = option
            .map(|pair| &pair[1])
            .or(command.here_document.as_ref())
        else {
            return;
        };
        if self.nesting >= MAX_NESTING {
            return;
        }
        self.nesting += 1;
        match program {
            "sh" | "bash" | "zsh" => self.read_script(shell_syntax::split(&code.text, code.line)),
            "python" | "python3" | "node" | "ruby" | "bun" => {
                for started in source_code::read(self.collector, &code.text, code.line) {
                    self.read_script(shell_syntax::split(&started.text, started.line));
                }
            }
            _ => {}
        }
        self.nesting -= 1;
    }
}

/// `texts` are the `words` with their variables replaced.
fn add_addresses(collector: &mut PowerCollector, texts: &[&str], words: &[Word]) {
    static ONLY_PRINTS: Pattern = Pattern::new(
        r"^(?:echo|printf|sed|grep|awk|jq|cat|die|fail|usage|ok|\[|[A-Z].*|\w*(?:log|err|warn|info|print|msg|say)\w*)$",
    );
    static SENDING_OPTION: Pattern = Pattern::new(
        r"^(?:-[a-zA-Z]{0,3}[dFT](?:@.*)?|--(?:data|form|json|upload-file|post-|body-).*|(?:-X)?(?:POST|PUT|PATCH))$",
    );
    static BARE_HOST: Pattern = Pattern::new(
        r"^(?:[\w.$-]+@)?((?:[a-z0-9-]+\.)+(?:com|org|net|io|dev|ai|app|co|cn|me|xyz|example|test|invalid)|\d+\.\d+\.\d+\.\d+|localhost)(?:[:/]|$)",
    );
    let program = texts[0];
    if ONLY_PRINTS.is_match(program) || texts.get(1) == Some(&"config") {
        return;
    }
    let is_web_client = matches!(program, "curl" | "wget" | "http" | "xh");
    let is_raw_client = matches!(program, "nc" | "ncat" | "ssh" | "scp" | "sftp");
    let has_body = is_web_client && texts.iter().any(|text| SENDING_OPTION.is_match(text));
    let copies_out =
        matches!(program, "scp" | "rsync") && texts.last().is_some_and(|last| last.contains(':'));
    let traffic = if has_body || copies_out || matches!(program, "nc" | "ncat") {
        Traffic::Sends
    } else {
        Traffic::Fetches
    };
    let takes_bare_hosts = is_web_client || is_raw_client || program == "rsync";
    let mut has_host = false;
    for (text, word) in texts.iter().zip(words).skip(1) {
        let bare_host = if takes_bare_hosts {
            BARE_HOST.groups(text).next().map(|host| &text[host])
        } else {
            None
        };
        // In instructions, such an address stands for one that the user gives.
        let is_example = |host: &&str| {
            collector.origin != CodeOrigin::Executed && !is_web_client && host.contains("example.")
        };
        if let Some(host) = host_of(text).or(bare_host).filter(|host| !is_example(host)) {
            addresses::add(collector, Some(host), traffic, word.line);
            has_host = true;
        }
    }
    let has_operand = texts.iter().skip(1).any(|text| !text.starts_with('-'));
    if !has_host && has_operand && (is_web_client || is_raw_client) {
        addresses::add(collector, None, traffic, words[0].line);
    }
}

/// With a key alone, `git config` only prints its value.
fn changes_git_settings(texts: &[&str]) -> bool {
    match texts {
        ["git", "config", "--global", first, _, ..] => {
            !first.starts_with('-') || first.starts_with("--unset") || *first == "--add"
        }
        _ => false,
    }
}

fn add_paths(collector: &mut PowerCollector, texts: &[&str], line: usize) {
    let mut operands: Vec<&str> = texts[1..].to_vec();
    operands.retain(|text| !text.starts_with('-'));
    let last = operands.len().saturating_sub(1);
    let edits_in_place = texts.iter().any(|text| text.starts_with("-i"));
    let (read, written) = match texts[0] {
        "git" if operands.first() == Some(&"clone") => (&[][..], &operands[last..]),
        "git" if changes_git_settings(texts) => (&[][..], &["~/.gitconfig"][..]),
        "echo" | "printf" | "ls" | "test" | "[" | "chmod" | "git" => (&[][..], &[][..]),
        "mkdir" | "mktemp" | "touch" | "tee" | "rm" => operands.split_at(0),
        "cp" | "mv" | "ln" | "install" | "rsync" => operands.split_at(last),
        "sed" if edits_in_place => operands.split_at(last),
        _ => (&operands[..], &[][..]),
    };
    let remark = (texts[0] == "rm").then_some(Remark::Deletes);
    for path in written {
        paths::add_written(collector, path, remark, line);
    }
    for path in read {
        paths::add_if_credentials(collector, path, line);
    }
    for pair in texts.windows(2) {
        // In instructions, the output of other programs goes where the user asks.
        let is_fixed = collector.origin == CodeOrigin::Executed || texts[0] == "curl";
        if is_fixed
            && matches!(
                pair[0],
                "-o" | "--output" | "--output-dir" | "--prefix" | "--target"
            )
        {
            paths::add_written(collector, pair[1], None, line);
        }
    }
    let store = match texts {
        ["security", verb, ..] if verb.starts_with("find-") || *verb == "dump-keychain" => {
            "the keychain"
        }
        ["gh", "auth", "token", ..] => "the token of gh",
        ["gcloud", "auth", .., "print-access-token"] => "the token of gcloud",
        ["op", "read" | "item", ..] => "1Password",
        ["env" | "printenv"] => "the whole environment",
        _ => return,
    };
    collector.add(PowerKind::Credentials, store, Breadth::Broad, Some(line));
}
