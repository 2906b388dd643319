//! A tree of files written as one text, for the sample library, the rule examples and the tests.
//!
//! `==> path <==` starts a file, `==> path/ <==` makes a folder and `==> path -> target <==` a link. In a file,
//! `⟨text × 30⟩` repeats text, `⟨U+202E⟩` is that character, and `⟨ROOT⟩` is the folder being written to.

use std::path::Path;
use std::{fs, io};

/// Writes the files of `layout` below `root`.
pub fn write_file_tree(root: &Path, layout: &str) -> io::Result<()> {
    for part in format!("\n{layout}").split("\n==> ").skip(1) {
        let (header, content) = part
            .split_once(" <==")
            .ok_or_else(|| io::Error::other("a header lacks its `<==`"))?;
        let (name, target) = header
            .split_once(" -> ")
            .map_or((header, None), |(name, target)| (name, Some(target)));
        let path = root.join(name);
        fs::create_dir_all(if name.ends_with('/') {
            &path
        } else {
            path.parent().unwrap_or(root)
        })?;
        match target {
            Some(target) => link(Path::new(&expand(target, root)), &path)?,
            None if name.ends_with('/') => {}
            None => {
                let content = content
                    .strip_prefix('\n')
                    .unwrap_or(content)
                    .trim_end_matches('\n');
                fs::write(&path, expand(content, root) + "\n")?;
            }
        }
    }
    Ok(())
}

fn expand(text: &str, root: &Path) -> String {
    let mut pieces = text.split('⟨');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inner, rest) = piece.split_once('⟩').unwrap_or(("", piece));
        if let Some((unit, times)) = inner.rsplit_once(" × ") {
            expanded += &unit.replace("\\n", "\n").repeat(times.parse().unwrap_or(1));
        } else if let Some(code) = inner.strip_prefix("U+") {
            expanded.extend(u32::from_str_radix(code, 16).ok().and_then(char::from_u32));
        } else if inner == "ROOT" {
            expanded += &root.to_string_lossy().replace('\\', "/");
        }
        expanded += rest;
    }
    expanded
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    // Links need a privilege here; the samples are still useful without theirs.
    std::os::windows::fs::symlink_dir(target, path).or(Ok(()))
}
