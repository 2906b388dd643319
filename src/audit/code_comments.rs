//! Recognises comments in scripts, whatever their language.

/// Whether `line` opens with a comment. A `*` is taken for the inside of a block comment.
pub fn starts_code_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '*']) || line.starts_with("//")
}
