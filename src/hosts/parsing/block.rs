//! Finds a frontmatter between two delimiting lines, as most hosts do.

use super::flaw::ReadFlaw;

/// A file, cut at the lines around its frontmatter.
pub struct FrontmatterBlock<'a> {
    /// It starts on the second line of the file.
    pub yaml: &'a str,
    pub body: &'a str,
}

impl<'a> FrontmatterBlock<'a> {
    /// The block from the first line to the next that `is_delimiter`. The first `least_lines`
    /// lines of the frontmatter cannot close it.
    pub fn find(
        text: &'a str,
        is_delimiter: fn(&str) -> bool,
        least_lines: usize,
    ) -> Result<Self, ReadFlaw> {
        if let Some((first_line, rest)) = text.split_once('\n')
            && is_delimiter(first_line)
        {
            let mut end = 0;
            for (index, line) in rest.split_inclusive('\n').enumerate() {
                if index >= least_lines && is_delimiter(line) {
                    return Ok(Self {
                        yaml: &rest[..end],
                        body: &rest[end + line.len()..],
                    });
                }
                end += line.len();
            }
        }
        Err(ReadFlaw::of_missing_block(text))
    }
}

/// Whether `line` is `---`, with nothing before it and only blanks after it.
pub fn is_delimiter(line: &str) -> bool {
    line.trim_end() == "---"
}
