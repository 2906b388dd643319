//! Recognises the small text files that a checkout leaves in place of a link or a large file.

use std::path::Path;

/// No system's links have longer targets in practice.
const MAX_TARGET_BYTES: usize = 1024;

/// The target, if `text` is what git writes for a symbolic link where it may not make one. `name`
/// is that of the file, whose extension the target must share.
pub fn link_written_as_text<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    if text.len() > MAX_TARGET_BYTES {
        return None;
    }
    let target = text.trim_end();
    let is_path_char = |c: char| c.is_alphanumeric() || "./-_+@() ".contains(c);
    // A command with a path in it has a blank before its first slash.
    let (first_part, _) = target.split_once('/')?;
    let is_path = target.chars().all(is_path_char) && !first_part.contains(' ');
    (is_path && Path::new(target).extension() == Path::new(name).extension()).then_some(target)
}

/// Whether `text` is what Git LFS keeps in place of a file that was not fetched.
pub fn is_lfs_pointer(text: &str) -> bool {
    text.starts_with("version https://git-lfs.github.com/spec/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_one_path_of_the_same_kind() {
        let target = "../../my skills/tea/SKILL.md";
        assert_eq!(link_written_as_text("SKILL.md", target), Some(target));
        for text in [
            "bash ../a.sh",
            "../a.py",
            "../a.sh\nexit",
            "#!/bin/a.sh",
            "a.sh",
        ] {
            assert_eq!(link_written_as_text("b.sh", text), None, "{text}");
        }
    }
}
