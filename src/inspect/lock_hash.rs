//! Checks an installed folder against the hash in its lock. The hash is of the source, of which the installer leaves
//! parts out, so a match proves the folder unchanged and a mismatch proves nothing.

use std::collections::BTreeMap;

use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::skill::{Content, Skill};
use crate::text::{self, MIB};

struct File<'a> {
    name: &'a str,
    bytes: Vec<u8>,
    is_executable: bool,
}

/// `None` if the lock holds no hash.
pub fn matches(skill: &Skill, hash: &str) -> Option<bool> {
    const LIMIT: u64 = 64 * MIB;
    if !matches!(hash.len(), 40 | 64) {
        return None;
    } else if skill.bundle.files.iter().map(|file| file.size).sum::<u64>() > LIMIT {
        return Some(false);
    }
    let regular = skill
        .bundle
        .files
        .iter()
        .filter(|file| !matches!(file.content, Content::Link { .. }));
    let paths = regular
        .map(|file| (&*file.name, file.path.clone()))
        .chain([(skill.main.name(), skill.folder.join(skill.main.name()))]);
    let read = |(name, path): (_, std::path::PathBuf)| File {
        name,
        bytes: text::read_file(&path, LIMIT).unwrap_or_default(),
        is_executable: is_executable(&path),
    };
    let files: Vec<_> = paths.map(read).collect();
    let files: Vec<_> = files.iter().map(|file| (file.name, file)).collect();
    Some(
        hex::encode(&if hash.len() == 40 {
            git_tree(&files)
        } else {
            content_hash(files)
        }) == hash,
    )
}

#[cfg(unix)]
fn is_executable(path: &std::path::Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|metadata| metadata.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &std::path::Path) -> bool {
    false
}

/// Paths and bytes in the order of JavaScript's `localeCompare` in an English locale.
fn content_hash(mut files: Vec<(&str, &File)>) -> Vec<u8> {
    const PUNCTUATION: &str = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    let rank = |c: char| {
        PUNCTUATION
            .find(c)
            .unwrap_or(PUNCTUATION.len() + c.to_ascii_lowercase() as usize)
    };
    files.sort_by_cached_key(|(name, _)| {
        (
            name.chars().map(rank).collect::<Vec<_>>(),
            name.chars().map(char::is_uppercase).collect::<Vec<_>>(),
        )
    });
    files
        .iter()
        .fold(Sha256::new(), |hash, (name, file)| {
            hash.chain_update(name).chain_update(&file.bytes)
        })
        .finalize()
        .to_vec()
}

fn git_tree(files: &[(&str, &File)]) -> Vec<u8> {
    let object = |kind: &str, bytes: &[u8]| {
        Sha1::new()
            .chain_update(format!("{kind} {}\0", bytes.len()))
            .chain_update(bytes)
            .finalize()
            .to_vec()
    };
    // Git orders a folder as if its name ended in a slash.
    let mut entries: BTreeMap<&str, Vec<(&str, &File)>> = BTreeMap::new();
    for (path, file) in files {
        let (name, rest) = path.split_at(path.find('/').map_or(path.len(), |slash| slash + 1));
        entries.entry(name).or_default().push((rest, file));
    }
    let mut tree = Vec::new();
    for (name, inside) in entries {
        let (mode, id) = match inside[..] {
            [("", file)] => (
                if file.is_executable {
                    "100755"
                } else {
                    "100644"
                },
                object("blob", &file.bytes),
            ),
            _ => ("40000", git_tree(&inside)),
        };
        tree.extend(
            format!("{mode} {}\0", name.trim_end_matches('/'))
                .bytes()
                .chain(id),
        );
    }
    object("tree", &tree)
}
