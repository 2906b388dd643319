//! Writes out a tree of files that is described in one text. The sample library, the rules'
//! examples and the tests are written this way.
//!
//! `==> path <==` starts a file, `==> path/ <==` makes a folder, and `==> path -> target <==` makes
//! a link. In a file or a target, `⟨text × 30⟩` repeats the text, `⟨U+202E⟩` is that character,
//! and `⟨ROOT⟩` is the folder that is being written to.

use std::path::Path;
use std::{fs, io};

/// Writes the files, folders and links that `description` gives below `root`.
pub fn write_file_tree(root: &Path, description: &str) -> io::Result<()> {
    for item in format!("\n{description}").split("\n==> ").skip(1) {
        let Some((header, content)) = item.split_once(" <==") else {
            return Err(io::Error::other("a header lacks its `<==`"));
        };
        write_item(root, header, content)?;
    }
    Ok(())
}

fn write_item(root: &Path, header: &str, content: &str) -> io::Result<()> {
    if let Some((name, target)) = header.split_once(" -> ") {
        let path = root.join(name);
        create_parent(&path)?;
        return link(Path::new(&expand(target, root)), &path);
    }
    let path = root.join(header);
    if header.ends_with('/') {
        return fs::create_dir_all(path);
    }
    create_parent(&path)?;
    let content = content.strip_prefix('\n').unwrap_or(content);
    fs::write(path, expand(content.trim_end_matches('\n'), root) + "\n")
}

fn create_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(parent) => fs::create_dir_all(parent),
        None => Ok(()),
    }
}

/// Replaces each `⟨placeholder⟩` in `text`.
fn expand(text: &str, root: &Path) -> String {
    let mut pieces = text.split('⟨');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (placeholder, rest) = piece.split_once('⟩').unwrap_or(("", piece));
        expanded += &placeholder_value(placeholder, root).unwrap_or_default();
        expanded += rest;
    }
    expanded
}

fn placeholder_value(placeholder: &str, root: &Path) -> Option<String> {
    if placeholder == "ROOT" {
        return Some(root.to_string_lossy().replace('\\', "/"));
    }
    if let Some((unit, times)) = placeholder.rsplit_once(" × ") {
        return Some(unit.replace("\\n", "\n").repeat(times.parse().unwrap_or(1)));
    }
    let code_point = u32::from_str_radix(placeholder.strip_prefix("U+")?, 16).ok()?;
    char::from_u32(code_point).map(String::from)
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    // Making a link needs a privilege here, and the samples are useful without their links.
    std::os::windows::fs::symlink_dir(target, path).or(Ok(()))
}
