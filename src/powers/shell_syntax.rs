//! Splits shell text into its simple commands.
//!
//! It takes any text, since the commands in a skill's Markdown are full of placeholders and are
//! often no valid shell. A parser for real scripts would refuse those.

use std::mem;

use crate::text::Pattern;

/// Stands in a word for the output of a command.
pub const SUBSTITUTION: &str = "$(…)";
/// How deeply substitutions, subshells and arrays are followed. This bounds the recursion.
const MAX_NESTING: usize = 32;

/// A word without its quotation marks, and the line on which it begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub line: usize,
}

/// One simple command: a program, its arguments and its redirections.
#[derive(Debug, Default)]
pub struct ShellCommand {
    pub words: Vec<Word>,
    /// The targets of `>` and `>>`.
    pub outputs: Vec<Word>,
    /// The sources of `<`.
    pub inputs: Vec<Word>,
    pub here_document: Option<Word>,
    /// Whether it is written as a remark or a usage is: `a (b)`, `a|b` or `> a b`.
    pub is_oddly_written: bool,
}

/// One place at which a variable is expanded.
pub struct VariableUse {
    pub name: String,
    pub has_default: bool,
    /// Whether the script stops without it, as after `${NAME:?}`.
    pub is_demanded: bool,
    pub line: usize,
}

/// All that was found in one text, including what is nested in substitutions.
#[derive(Default)]
pub struct ShellScript {
    pub commands: Vec<ShellCommand>,
    pub variables: Vec<VariableUse>,
    pub functions: Vec<String>,
}

/// Splits `text`, which begins on `first_line` of its file.
pub fn split(text: &str, first_line: usize) -> ShellScript {
    let mut splitter = Splitter {
        rest: text,
        line: first_line,
        script: ShellScript::default(),
        open_documents: Vec::new(),
        nesting: 0,
    };
    splitter.read_commands(None);
    splitter.script
}

struct Splitter<'a> {
    rest: &'a str,
    line: usize,
    script: ShellScript,
    /// The end mark of each here-document that begins on the next line, and its command's index.
    open_documents: Vec<(String, usize)>,
    nesting: usize,
}

impl<'a> Splitter<'a> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.ceil_char_boundary(bytes));
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn take(&mut self, prefix: &str) -> bool {
        let is_there = self.rest.starts_with(prefix);
        if is_there {
            self.advance(prefix.len());
        }
        is_there
    }

    /// Takes the text up to `end`, and then `end` itself.
    fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.advance(self.rest.find(end).unwrap_or(self.rest.len()));
        self.take(end);
        taken
    }

    fn take_match(&mut self, pattern: &Pattern) -> Option<&'a str> {
        Some(self.advance(pattern.find(self.rest)?.end))
    }

    /// Reads to the end of the text, or through the `closer` of a substitution or a subshell.
    fn read_commands(&mut self, closer: Option<char>) {
        // What opens a `case`, or ends one of its branches, and then the next pattern.
        static CASE_PATTERN: Pattern = Pattern::new(
            r"^(?:case[ \t].{1,200}?[ \t]in\b|;;&?)(?:\s|#[^\n]*)*(?:esac\b|(?:\\\n|[^\n)])*\))",
        );
        static FUNCTION: Pattern =
            Pattern::new(r"^(?:function[ \t]+[\w:-]+(?:[ \t]*\(\))?|[\w:-]+[ \t]*\(\))");
        let mut command = ShellCommand::default();
        while let Some(next) = self.peek() {
            if Some(next) == closer {
                self.advance(1);
                break;
            } else if self.take(" ") || self.take("\t") || self.take("\\\n") {
                continue;
            } else if next == '#' {
                self.advance(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if matches!(next, 'c' | ';') && self.take_match(&CASE_PATTERN).is_some() {
                self.finish_command(&mut command);
            } else if command.words.is_empty()
                && let Some(head) = self.take_match(&FUNCTION)
            {
                let name = head
                    .trim_start_matches("function ")
                    .trim_matches([' ', '(', ')']);
                self.script.functions.push(name.to_owned());
            } else if self.rest.starts_with("[[ ") {
                self.read_test();
            } else if self.take("<(") || self.take(">(") {
                self.read_nested(')');
            } else if self.take("((") {
                self.take_through("))");
            } else if self.read_redirection(&mut command, closer) {
                continue;
            } else if matches!(next, '\n' | ';' | '&' | '|' | '(' | ')') {
                self.read_operator(next, &mut command);
            } else {
                command.words.push(self.read_word(closer));
            }
        }
        self.finish_command(&mut command);
    }

    /// Reads a sign that ends `command`.
    fn read_operator(&mut self, next: char, command: &mut ShellCommand) {
        let is_keyword = |word: &Word| {
            matches!(
                word.text.as_str(),
                "if" | "then" | "else" | "do" | "!" | "{" | "time" | "while"
            )
        };
        let is_remark = next == '(' && command.words.last().is_some_and(|last| !is_keyword(last));
        command.is_oddly_written |= is_remark;
        self.finish_command(command);
        match self.advance(1) {
            "(" if is_remark => {
                self.take_through(")");
            }
            "\n" => self.read_here_documents(),
            "(" => self.read_nested(')'),
            "|" => command.is_oddly_written = self.peek().is_some_and(char::is_alphanumeric),
            _ => {}
        }
    }

    fn read_nested(&mut self, closer: char) {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            self.read_commands(Some(closer));
            self.nesting -= 1;
        }
    }

    fn finish_command(&mut self, command: &mut ShellCommand) {
        let command = mem::take(command);
        if !command.words.is_empty() || !command.outputs.is_empty() {
            self.script.commands.push(command);
        }
    }

    /// In `[[ … ]]` no sign is an operator, and only the variables matter.
    fn read_test(&mut self) {
        while !self.rest.is_empty() && !self.take(" ]]") {
            if self.peek() == Some('$') {
                self.read_expansion(&mut String::new());
            } else {
                self.advance(1);
            }
        }
    }

    fn read_redirection(&mut self, command: &mut ShellCommand, closer: Option<char>) -> bool {
        static OPERATOR: Pattern = Pattern::new(r"^[\d&]?(?:>>|>&|>\||>|<<<|<<-?|<)[ \t]*");
        if self.placeholder_length().is_some() {
            return false;
        }
        let Some(operator) = self.take_match(&OPERATOR) else {
            return false;
        };
        command.is_oddly_written |= command.words.is_empty();
        let target = self.read_word(closer);
        match operator
            .trim()
            .trim_start_matches(|c: char| c == '&' || c.is_ascii_digit())
        {
            "<<" | "<<-" => {
                let index = self.script.commands.len();
                self.open_documents.push((target.text, index));
            }
            "<" => command.inputs.push(target),
            ">" | ">>" | ">|" => command.outputs.push(target),
            _ => {}
        }
        true
    }

    /// The length of a placeholder such as `<file name>`, if one comes next.
    fn placeholder_length(&self) -> Option<usize> {
        static PLACEHOLDER: Pattern = Pattern::new(r"^<[^\s<>(&$](?:[^\n<>]{0,80}[^\s<>])?>");
        Some(PLACEHOLDER.find(self.rest)?.end)
    }

    fn read_here_documents(&mut self) {
        for (end_mark, index) in mem::take(&mut self.open_documents) {
            let mut document = Word {
                text: String::new(),
                line: self.line,
            };
            while !self.rest.is_empty() {
                let line = self.take_through("\n");
                if line.trim() == end_mark {
                    break;
                }
                document.text += line;
                document.text.push('\n');
            }
            if let Some(command) = self.script.commands.get_mut(index) {
                command.here_document = Some(document);
            }
        }
    }

    fn read_word(&mut self, closer: Option<char>) -> Word {
        let line = self.line;
        let mut text = String::new();
        while let Some(next) = self.peek().filter(|next| Some(*next) != closer) {
            match next {
                '<' => match self.placeholder_length() {
                    Some(length) => text += self.advance(length),
                    None => break,
                },
                // The items of an array are no command.
                '(' if text.ends_with('=') => self.read_array(),
                ' ' | '\t' | '\n' | ';' | '&' | '|' | '(' | ')' | '>' => break,
                '\'' => {
                    self.advance(1);
                    text += self.take_through("'");
                }
                '"' => {
                    self.advance(1);
                    while !self.rest.is_empty() && !self.take("\"") {
                        self.read_piece(&mut text);
                    }
                }
                _ => self.read_piece(&mut text),
            }
        }
        Word { text, line }
    }

    fn read_array(&mut self) {
        self.advance(1);
        while !self.rest.is_empty() && !self.take(")") && self.nesting < MAX_NESTING {
            let length = self.rest.len();
            if self.take("#") {
                self.take_through("\n");
                continue;
            }
            self.nesting += 1;
            self.read_word(None);
            self.nesting -= 1;
            if self.rest.len() == length {
                self.advance(1);
            }
        }
    }

    /// Reads one character, escape, variable or substitution.
    fn read_piece(&mut self, text: &mut String) {
        if self.take("\\") {
            *text += self.advance(1).trim_end_matches('\n');
        } else if self.take("`") {
            self.read_nested('`');
            *text += SUBSTITUTION;
        } else if self.peek() == Some('$') {
            self.read_expansion(text);
        } else {
            *text += self.advance(1);
        }
    }

    fn read_expansion(&mut self, text: &mut String) {
        static VARIABLE: Pattern =
            Pattern::new(r"^\$(?:\w+|\{[#!]?\w+(?:[^{}\n]|\{[^{}\n]*\})*\})");
        static NAME: Pattern = Pattern::new(r"\w+");
        if self.take("$((") {
            self.take_through("))");
        } else if self.take("$(") {
            self.read_nested(')');
            *text += SUBSTITUTION;
        } else if let Some(written) = self.take_match(&VARIABLE) {
            *text += written;
            let name = NAME.find(written).unwrap_or_default();
            let modifier = written[name.end..].trim_start_matches(':');
            self.script.variables.push(VariableUse {
                name: written[name].to_owned(),
                has_default: modifier.starts_with(['-', '=', '+']),
                is_demanded: modifier.starts_with('?'),
                line: self.line,
            });
        } else {
            *text += self.advance(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn programs(text: &str) -> Vec<String> {
        let commands = split(text, 1).commands.into_iter();
        let first_words = commands.filter_map(|command| command.words.into_iter().next());
        first_words.map(|word| word.text).collect()
    }

    #[test]
    fn commands_are_found_in_pipes_and_substitutions() {
        assert_eq!(
            programs("a | b && c \"$(d `e`)\"; (f)"),
            ["a", "b", "e", "d", "c", "f"]
        );
    }

    #[test]
    fn what_is_no_command_is_passed_over() {
        let text =
            "# a\ncase $1 in\n b|c) d ;;\n *) e 'f; g' ;;\nesac\nh <<EOF\ni\nEOF\n[[ j || k ]]\n";
        assert_eq!(programs(text), ["d", "e", "h"]);
    }

    #[test]
    fn arrays_and_tests_hold_no_commands() {
        let text = "a=(b \"(c)\" # d's\n e)\nf <(g); [[ h =~ [[:space:]](i|j) ]]";
        assert_eq!(programs(text), ["a=", "g", "f"]);
    }

    #[test]
    fn a_placeholder_is_no_redirection() {
        let script = split("a <some file> ~/b \\\n > c", 4);
        let expected = Word {
            text: "c".to_owned(),
            line: 5,
        };
        assert_eq!(script.commands[0].outputs, [expected]);
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn any_text_is_read_to_its_end(text in r#"[a-cé \n;&|()<>'"`$\\{}\[\]=#1-]{0,60}"#) {
            let lines = text.matches('\n').count() + 1;
            for command in split(&text, 1).commands {
                prop_assert!(command.words.iter().all(|word| word.line <= lines));
            }
        }
    }
}
