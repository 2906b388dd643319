//! A scratch home with a project in it, and ways to run skilltop there.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::terminal::Terminal;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_skilltop");
pub const KETTLE: &str = ".claude/skills/kettle/SKILL.md";

pub struct Home {
    pub root: PathBuf,
    pub variables: Vec<(&'static str, String)>,
    _folder: tempfile::TempDir,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn skill_text(name: &str, body: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: Boils {name}. Use when asked.\n---\n# Title\n\n{body}\n"
    )
}

/// The layout of a valid skill in `folder`.
pub fn skill(folder: &str, body: &str) -> String {
    format!(
        "==> {folder}/SKILL.md <==\n{}",
        skill_text(folder.rsplit('/').next().unwrap(), body)
    )
}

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

    pub fn plant(&self, layout: &str) {
        skilltop::internal::write_file_tree(&self.root, layout).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(relative), bytes).unwrap();
    }

    /// Puts a stand-in program on PATH.
    pub fn program(&self, name: &str, script: &str) {
        self.plant(&format!("==> bin/{name}.txt <==\n#!/bin/sh\n{script}"));
        // A file that this process had open for writing may still be busy in a child that another test has just forked.
        self.shell(&format!(
            "cd bin && cp {name}.txt {name} && chmod +x {name}"
        ));
    }

    fn environment(&self) -> Vec<(&'static str, String)> {
        let root = self.root.display();
        let own = [
            ("HOME", root.to_string()),
            ("PATH", format!("{root}/bin:/usr/bin:/bin")),
            ("TERM", "xterm-256color".into()),
        ];
        own.into_iter().chain(self.variables.clone()).collect()
    }

    /// Only a test that sets variables goes without `--home`, which would ignore them.
    fn arguments(&self, arguments: &[&str]) -> Vec<String> {
        let home = ["--home".to_owned(), self.root.display().to_string()]
            .into_iter()
            .filter(|_| self.variables.is_empty());
        home.chain(arguments.iter().map(ToString::to_string))
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(self.arguments(arguments))
            .env_clear()
            .envs(self.environment())
            .current_dir(self.path("project"))
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn shell(&self, script: &str) -> String {
        let output = Command::new("sh")
            .args(["-ec", script])
            .env_clear()
            .envs(self.environment())
            .current_dir(&self.root)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{script}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        let ran = self.run(&[arguments, &["--json"]].concat());
        serde_json::from_str(&ran.out).unwrap_or_else(|error| panic!("{error}: {}", ran.err))
    }

    pub fn names(&self, arguments: &[&str]) -> Vec<String> {
        each(&self.json(arguments)["entries"], "name")
    }

    pub fn card(&self, name: &str) -> Value {
        self.json(&["show", name])["cards"][0].take()
    }

    /// The findings of every installed skill.
    pub fn findings(&self) -> Vec<Value> {
        self.json(&["audit", "--all"])["skills"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|skill| skill["findings"].as_array().unwrap().clone())
            .collect()
    }

    /// The rules of the errors and warnings.
    pub fn defects(&self) -> Vec<String> {
        each(
            &self
                .findings()
                .into_iter()
                .filter(|finding| finding["severity"] != "note")
                .collect(),
            "rule",
        )
    }

    pub fn doctor(&self) -> Vec<String> {
        each(&self.json(&["doctor"])["findings"], "rule")
    }

    pub fn open(&self, arguments: &[&str], columns: u16, rows: u16) -> Terminal {
        Terminal::start(
            PROGRAM,
            &self.arguments(arguments),
            &self.environment(),
            &self.path("project"),
            (columns, rows),
        )
    }

    /// The browser, started by a shell that runs `prelude` first.
    pub fn open_after(&self, prelude: &str) -> Terminal {
        let shell = [
            "-c".to_owned(),
            format!("{prelude}; exec \"$0\" \"$@\""),
            PROGRAM.to_owned(),
        ];
        let arguments = [&shell[..], &self.arguments(&[])].concat();
        Terminal::start(
            "/bin/sh",
            &arguments,
            &self.environment(),
            &self.path("project"),
            (130, 36),
        )
    }

    /// The browser, once it is watching.
    pub fn browse(&self) -> Terminal {
        let terminal = self.open(&[], 130, 36);
        terminal.see("● watching");
        terminal
    }
}

/// One key of each item of a list, as text.
pub fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| {
            item[key]
                .as_str()
                .map_or(item[key].to_string(), str::to_owned)
        })
        .collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
