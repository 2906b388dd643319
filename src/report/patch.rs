//! The safe fixes of an audit, as one patch that both `git apply` and `patch -p1` take.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

use super::audit_run::AuditRun;
use crate::audit::CombinedFixes;
use crate::edit::{EditBuffer, SaveEncoding, TextFile};
use crate::finding::{Fix, Origin, Problem};
use crate::text::{self, LineDiff, ReadError, Source};

/// Both programs want at least one line around a change.
const CONTEXT_LINES: [usize; 3] = [3, 2, 1];

#[derive(Default)]
pub struct Patch {
    pub text: String,
    /// The files that were left out, and why.
    pub problems: Vec<Problem>,
    /// Whether some path is given from the file system's root, because it is outside the project.
    pub has_outside_files: bool,
}

#[derive(Debug, thiserror::Error)]
enum LeftOut {
    #[error("it {0}")]
    Unreadable(#[from] ReadError),
    #[error("it is not text in UTF-8")]
    NotUtf8,
    #[error("the patch would show a secret")]
    Secret,
}

impl Patch {
    /// Paths are given from `root`, as in SARIF.
    pub fn of(run: &AuditRun, root: &Path) -> Self {
        let mut by_file: BTreeMap<PathBuf, Vec<Fix>> = BTreeMap::new();
        for located in run.located_findings() {
            let finding = located.finding;
            if let Some(fix) = &finding.fix
                && finding.origin != Origin::Model
                && !finding.acknowledged
            {
                by_file.entry(located.path).or_default().push(fix.clone());
            }
        }
        let mut patch = Self::default();
        for (path, fixes) in by_file {
            match hunks_of_file(&path, &fixes) {
                Ok(hunks) if hunks.is_empty() => {}
                Ok(hunks) => {
                    let shown = path.strip_prefix(root).unwrap_or(&path);
                    patch.has_outside_files |= shown.is_absolute();
                    patch.text += &format!(
                        "--- {}\n+++ {}\n{hunks}",
                        quoted("a", shown),
                        quoted("b", shown)
                    );
                }
                Err(cause) => {
                    let message =
                        format!("is left out of the patch: {cause}; fix it in the editor");
                    patch.problems.push(Problem::new(path, message));
                }
            }
        }
        patch
    }
}

/// The change is that of the editor's own save, so line endings and a byte-order mark are kept.
fn hunks_of_file(path: &Path, fixes: &[Fix]) -> Result<String, LeftOut> {
    let file = TextFile::open(path)?;
    if file.read_only_reason().is_some() {
        return Err(LeftOut::NotUtf8);
    }
    let unchanged = file.to_buffer();
    let source = Source::new("", unchanged.text.clone());
    let combined = CombinedFixes::new(&source, fixes);
    let mut fixed = EditBuffer::new(combined.text);
    if combined.is_plain_utf8 {
        fixed.encoding = SaveEncoding::PlainUtf8;
    }
    let saved =
        |buffer| String::from_utf8(file.bytes_after_save(buffer)).map_err(|_| LeftOut::NotUtf8);
    let (old, new) = (saved(&unchanged)?, saved(&fixed)?);

    let (old_masked, new_masked) = (text::mask(&old), text::mask(&new));
    let diff = LineDiff::of(&old, &new);
    for context in CONTEXT_LINES {
        let hunks = diff.unified(&old, &new, context);
        if hunks == diff.unified(&old_masked, &new_masked, context) {
            return Ok(hunks);
        }
    }
    Err(LeftOut::Secret)
}

/// A name with anything unusual in it is quoted as in C, which both programs read.
fn quoted(side: &str, path: &Path) -> String {
    let mut name = side.to_owned();
    for part in path
        .components()
        .filter(|part| matches!(part, Component::Normal(_)))
    {
        name.push('/');
        for &byte in part.as_os_str().as_encoded_bytes() {
            if byte == b' ' || (byte.is_ascii_graphic() && !b"\"\\".contains(&byte)) {
                name.push(byte.into());
            } else {
                write!(name, "\\{byte:03o}").ok();
            }
        }
    }
    if name.contains([' ', '\\']) {
        format!("\"{name}\"")
    } else {
        name
    }
}
