//! A layout and what the real hosts said about it, as `conformance/record.py` stores them.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::home::PROGRAM;

#[derive(Deserialize)]
pub struct Fixture {
    #[serde(skip)]
    pub name: String,
    start: String,
    variables: BTreeMap<String, String>,
    /// Whether the host was made to read files, so that it has listed its conditional skills.
    pub has_reads: bool,
    files: BTreeMap<String, Content>,
    /// By host id.
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Bytes { hex: String },
    Link { link: String },
    Folder {},
}

#[derive(Deserialize)]
pub struct Answer {
    pub version: String,
    pub loaded: Vec<LoadedSkill>,
    /// Without the paths of the folder that the layout was planted in.
    pub listing_chars: Option<usize>,
    #[serde(default)]
    pub root_mentions: usize,
}

#[derive(Deserialize)]
pub struct LoadedSkill {
    /// It is one of these. There are several only if the host's answer does not tell which.
    pub files: Vec<String>,
    pub offered: Option<String>,
    pub listed_as: Option<String>,
    pub denied: Option<bool>,
}

/// A fixture's files on the disk.
pub struct Planted<'a> {
    pub root: PathBuf,
    fixture: &'a Fixture,
    _folder: TempDir,
}

pub fn suite_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("conformance")
}

impl Fixture {
    pub fn read_all() -> Vec<Self> {
        let mut fixtures = Vec::new();
        for file in fs::read_dir(suite_folder().join("fixtures")).unwrap() {
            let path = file.unwrap().path();
            let fixture = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            fixtures.push(Self { name, ..fixture });
        }
        fixtures.sort_by(|a, b| a.name.cmp(&b.name));
        fixtures
    }

    pub fn plant(&self) -> Planted<'_> {
        // Paths take room in a listing, so this one is as long as the one that was recorded.
        let mut builder = tempfile::Builder::new();
        let folder = builder
            .prefix("home")
            .rand_bytes(8)
            .tempdir_in("/tmp")
            .unwrap();
        let planted = Planted {
            root: folder.path().canonicalize().unwrap(),
            fixture: self,
            _folder: folder,
        };
        for folder in ["home", &self.start] {
            fs::create_dir_all(planted.root.join(folder)).unwrap();
        }
        for (name, content) in &self.files {
            let path = planted.root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            match content {
                Content::Text(text) => fs::write(path, planted.filled_in(text)),
                Content::Bytes { hex } => fs::write(path, hex::decode(hex).unwrap()),
                Content::Link { link } => symlink(planted.filled_in(link), path),
                Content::Folder {} => fs::create_dir_all(path),
            }
            .unwrap();
        }
        // A card names these two hosts only once they have run, and so have made their folders.
        for (variable, otherwise, below) in [
            ("COPILOT_HOME", "{root}/home/.copilot", ""),
            ("XDG_CONFIG_HOME", "{root}/home/.config", "opencode"),
        ] {
            let folder = self.variables.get(variable).map_or(otherwise, |it| it);
            fs::create_dir_all(Path::new(&planted.filled_in(folder)).join(below)).unwrap();
        }
        planted
    }
}

impl Planted<'_> {
    /// What a command prints with `--json`.
    pub fn json(&self, arguments: &[&str]) -> Value {
        let home = self.root.join("home");
        let mut command = Command::new(PROGRAM);
        command.env_clear().env("HOME", &home).stdin(Stdio::null());
        for (name, value) in &self.fixture.variables {
            command.env(name, self.filled_in(value));
        }
        if self.fixture.variables.is_empty() {
            command.arg("--home").arg(home);
        }
        command.current_dir(self.root.join(&self.fixture.start));
        let output = command.args(arguments).arg("--json").output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Replaces `{root}`, and `"{3 days ago}"` by that time in milliseconds.
    fn filled_in(&self, text: &str) -> String {
        const DAY: i64 = 86_400_000;
        let mut text = text.replace("{root}", self.root.to_str().unwrap());
        while let Some(end) = text.find(" days ago}\"") {
            let start = text[..end].rfind("\"{").unwrap();
            let days: i64 = text[start + 2..end].parse().unwrap();
            let time = jiff::Timestamp::now().as_millisecond() - days * DAY;
            text.replace_range(start..end + " days ago}\"".len(), &time.to_string());
        }
        text
    }
}
