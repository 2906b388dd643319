//! A scratch home with a project in it, and ways to run skilltop there.
//!
//! Files are described by layouts, in the form that `write_file_tree` reads: a line
//! `==> path <==` starts a file, and the lines after it are its text.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use skilltop::internal::write_file_tree;
use tempfile::TempDir;

use crate::terminal::Terminal;

/// The path of the program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_skilltop");
/// The file of the skill that [`Home::with_body`] makes, from the home.
pub const KETTLE: &str = ".claude/skills/kettle/SKILL.md";

/// The size of a terminal in which the browser shows all of its panes.
const WIDE_COLUMNS: u16 = 130;
const WIDE_ROWS: u16 = 36;

/// A home folder that is deleted when this is dropped. Programs start in its folder `project`.
pub struct Home {
    pub root: PathBuf,
    /// Environment variables for every program that is run here. It inherits none.
    pub variables: Vec<(&'static str, String)>,
    _folder: TempDir,
}

/// The exit code, standard output and standard error of a run that ended by itself.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The text of a valid SKILL.md. The body starts on line 7.
pub fn skill_text(name: &str, body: &str) -> String {
    format!(
        "---\n\
         name: {name}\n\
         description: Boils {name}. Use when asked.\n\
         ---\n\
         # Title\n\
         \n\
         {body}\n"
    )
}

/// The layout of a valid skill in `folder`.
pub fn skill(folder: &str, body: &str) -> String {
    let name = folder.rsplit('/').next().unwrap();
    format!("==> {folder}/SKILL.md <==\n{}", skill_text(name, body))
}

/// The layout of a skill that is installed for Claude Code, with its body on line 6.
pub fn described(name: &str, description: &str, body: &str) -> String {
    format!(
        "==> .claude/skills/{name}/SKILL.md <==\n\
         ---\nname: {name}\ndescription: >-\n  {description}\n---\n{body}\n"
    )
}

/// Making a home, and changing its files.
impl Home {
    pub fn new(layout: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Self {
            root: folder.path().canonicalize().unwrap(),
            variables: Vec::new(),
            _folder: folder,
        };
        home.plant("==> project/ <==");
        home.plant(layout);
        home
    }

    /// A home whose one skill, kettle, has this body.
    pub fn with_body(body: &str) -> Self {
        Self::new(&skill(".claude/skills/kettle", body))
    }

    /// Adds the files, folders and links of a layout.
    pub fn plant(&self, layout: &str) {
        write_file_tree(&self.root, layout).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(relative), bytes).unwrap();
    }

    /// Puts a shell script on the PATH, as a stand-in for the program `name`.
    pub fn program(&self, name: &str, script: &str) {
        self.plant(&format!("==> bin/{name}.txt <==\n#!/bin/sh\n{script}"));
        // A file cannot be run while it is open for writing, and a child that another test has just
        // forked may hold what this process wrote. So another process makes the copy that is run.
        self.shell(&format!(
            "cd bin && cp {name}.txt {name} && chmod +x {name}"
        ));
    }
}

/// Running programs.
impl Home {
    /// A command that runs skilltop, for a test that needs to handle its streams.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(self.full_arguments(arguments))
            .env_clear()
            .envs(self.environment())
            .current_dir(self.path("project"))
            .stdin(Stdio::null());
        command
    }

    /// Runs skilltop to its end. The test fails if a signal kills it.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        let Some(code) = output.status.code() else {
            panic!("{arguments:?} ended with {}: {err}", output.status);
        };
        Ran { code, out, err }
    }

    /// Runs a shell script in the home, and returns its output. Every command in it must succeed.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let output = Command::new("sh")
            .args(["-ec", script])
            .env_clear()
            .envs(self.environment())
            .current_dir(&self.root)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts skilltop in a terminal of this size.
    pub fn open(&self, arguments: &[&str], columns: u16, rows: u16) -> Terminal {
        self.start_in_terminal(PROGRAM, &self.full_arguments(arguments), columns, rows)
    }

    /// Starts the browser from a shell that runs `prelude` first.
    pub fn open_after(&self, prelude: &str) -> Terminal {
        let script = format!(r#"{prelude}; exec "$0" "$@""#);
        let mut arguments = vec!["-c".to_owned(), script, PROGRAM.to_owned()];
        arguments.extend(self.full_arguments(&[]));
        self.start_in_terminal("/bin/sh", &arguments, WIDE_COLUMNS, WIDE_ROWS)
    }

    /// Starts the browser, and waits until it is watching.
    pub fn browse(&self) -> Terminal {
        let terminal = self.open(&[], WIDE_COLUMNS, WIDE_ROWS);
        terminal.see("● watching");
        terminal
    }

    fn start_in_terminal(
        &self,
        program: &str,
        arguments: &[String],
        columns: u16,
        rows: u16,
    ) -> Terminal {
        let folder = self.path("project");
        Terminal::start(
            program,
            arguments,
            &self.environment(),
            &folder,
            (columns, rows),
        )
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        let root = self.root.display();
        let mut variables = vec![
            ("HOME", root.to_string()),
            ("PATH", format!("{root}/bin:/usr/bin:/bin")),
            ("TERM", "xterm-256color".to_owned()),
        ];
        variables.extend(self.variables.clone());
        variables
    }

    /// Adds `--home`, unless the test has set variables, which that option would have ignored.
    fn full_arguments(&self, arguments: &[&str]) -> Vec<String> {
        let mut full = Vec::new();
        if self.variables.is_empty() {
            full.push("--home".to_owned());
            full.push(self.root.display().to_string());
        }
        full.extend(arguments.iter().map(ToString::to_string));
        full
    }
}

/// Reading the JSON of a command.
impl Home {
    /// What a command prints with `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let ran = self.run(&[arguments, &["--json"]].concat());
        match serde_json::from_str(&ran.out) {
            Ok(value) => value,
            Err(error) => panic!("{arguments:?} printed no JSON ({error}): {}", ran.err),
        }
    }

    /// The names of the entries that a command lists.
    pub fn names(&self, arguments: &[&str]) -> Vec<String> {
        each(&self.json(arguments)["entries"], "name")
    }

    /// The first card that `show` gives for `name`.
    pub fn card(&self, name: &str) -> Value {
        self.json(&["show", name])["cards"][0].take()
    }

    /// The findings of every installed skill.
    pub fn findings(&self) -> Vec<Value> {
        let audit = self.json(&["audit", "--all"]);
        let mut findings = Vec::new();
        for skill in audit["skills"].as_array().unwrap() {
            findings.extend_from_slice(skill["findings"].as_array().unwrap());
        }
        findings
    }

    /// The rule of each error and warning in the installed skills.
    pub fn defects(&self) -> Vec<String> {
        let mut findings = self.findings();
        findings.retain(|finding| finding["severity"] != "note");
        each(&Value::Array(findings), "rule")
    }

    /// The rule of each of the doctor's findings.
    pub fn doctor(&self) -> Vec<String> {
        each(&self.json(&["doctor"])["findings"], "rule")
    }
}

/// The value of `key` in each object of `list`. A value that is not a string is given as JSON.
#[track_caller]
pub fn each(list: &Value, key: &str) -> Vec<String> {
    let Some(objects) = list.as_array() else {
        panic!("not a list: {list}");
    };
    let mut values = Vec::new();
    for object in objects {
        match &object[key] {
            Value::String(text) => values.push(text.clone()),
            other => values.push(other.to_string()),
        }
    }
    values
}

/// Fails, and shows all of `text`, unless it holds `part`.
#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
