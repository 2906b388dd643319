//! The programs that are measured, and the home and project that they run in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use skilltop::internal::write_file_tree;
use tempfile::TempDir;

use crate::terminal::Terminal;

/// The skill that the benchmark adds. Its name sorts first, so it is on the first screen.
pub const PROBE: &str = "aaaa-probe";
/// Above this many skills, fewer runs are made, and agnix is left out because it needs minutes.
const LARGE_LIBRARY: usize = 2000;
const COLUMNS_AND_ROWS: (u16, u16) = (160, 45);

/// A program, and its name in the results.
pub struct Program {
    pub name: &'static str,
    path: String,
}

/// This build of skilltop, and the one that `SKILLTOP_BASELINE` names.
pub fn builds() -> Vec<Program> {
    let mut builds = vec![Program {
        name: "skilltop",
        path: env!("CARGO_BIN_EXE_skilltop").to_owned(),
    }];
    if let Ok(path) = std::env::var("SKILLTOP_BASELINE") {
        builds.push(Program {
            name: "baseline",
            path,
        });
    }
    builds
}

/// The peer of this name, if it is on PATH.
pub fn peer(name: &'static str) -> Option<Program> {
    let path = std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())?;
    Some(Program {
        name,
        path: path.display().to_string(),
    })
}

/// The probe skill's text: `steps` lines of instructions, and a link to a file that is missing.
/// The link's name holds `round`, so the screen shows which save it has caught up with.
pub fn probe_text(steps: usize, round: usize) -> String {
    let mut text =
        format!("---\nname: {PROBE}\ndescription: Measures. Use when timing.\n---\n# Log\n");
    for step in 0..steps {
        text += &format!(
            "Step {step} reads `config.toml`, checks the result and records it in [the log](#log).\n"
        );
    }
    text + &format!("[a]({})\n", missing_file(round))
}

/// The file that the probe skill links to in this round.
pub fn missing_file(round: usize) -> String {
    format!("lost{round}.md")
}

/// One library of skills, ready to be measured.
pub struct Bench {
    pub home: PathBuf,
    pub project: PathBuf,
    pub skill_count: usize,
    _scratch: TempDir,
}

impl Bench {
    pub fn around(folder: &Path) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let mut home = folder.to_owned();
        if !folder.join(".claude/skills").is_dir() {
            home = root.join("home");
            let link = format!("==> .claude/skills -> {} <==", folder.display());
            write_file_tree(&home, &link).unwrap();
        }
        let bench = Self {
            skill_count: fs::read_dir(home.join(".claude/skills")).unwrap().count(),
            home,
            project: root.join("project"),
            _scratch: scratch,
        };
        fs::create_dir_all(bench.project_skills().join(PROBE)).unwrap();
        bench.save_probe(0);
        bench
    }

    /// The same skills folder, linked into a home that may be written to.
    pub fn with_own_home(&self) -> Self {
        Self::around(&self.home.join(".claude/skills"))
    }

    pub fn is_large(&self) -> bool {
        self.skill_count > LARGE_LIBRARY
    }

    /// How many times to run something that takes about as long as a listing.
    pub fn short_runs(&self) -> usize {
        if self.is_large() { 9 } else { 33 }
    }

    /// The home's skills folder, with the final slash that makes a peer follow it if it is a link.
    pub fn home_skills(&self) -> String {
        format!("{}/.claude/skills/", self.home.display())
    }

    pub fn project_skills(&self) -> PathBuf {
        self.project.join(".claude/skills")
    }

    pub fn probe_file(&self) -> PathBuf {
        self.project_skills().join(PROBE).join("SKILL.md")
    }

    pub fn save_probe(&self, round: usize) {
        fs::write(self.probe_file(), probe_text(20, round)).unwrap();
    }

    /// Runs a program to its end, with its output thrown away.
    pub fn run(&self, program: &Program, arguments: &[&str]) {
        let status = Command::new(&program.path)
            .args(arguments)
            .env_clear()
            .envs(self.variables())
            .current_dir(&self.project)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap();
        // An audit exits with 1 when it finds errors.
        assert!(
            matches!(status.code(), Some(0 | 1)),
            "{}: {status}",
            program.name
        );
    }

    /// Starts a program in a terminal.
    pub fn open(&self, program: &Program, arguments: &[&str]) -> Terminal {
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        Terminal::start(
            &program.path,
            &arguments,
            &self.variables(),
            &self.project,
            COLUMNS_AND_ROWS,
        )
    }

    pub fn delete_history(&self) {
        fs::remove_dir_all(self.state_folder()).ok();
    }

    /// The history goes here, so that a home that is measured is not changed.
    fn state_folder(&self) -> PathBuf {
        self.project.with_file_name("state")
    }

    fn variables(&self) -> [(&'static str, String); 5] {
        [
            ("XDG_STATE_HOME", self.state_folder().display().to_string()),
            ("HOME", self.home.display().to_string()),
            ("DO_NOT_TRACK", "1".into()),
            ("TERM", "xterm-256color".into()),
            ("PATH", std::env::var("PATH").unwrap_or_default()),
        ]
    }
}
