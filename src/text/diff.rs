//! Compares two texts line by line, and writes the result as a unified diff.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// The lines in which two texts differ. Only a line feed ends a line, as for git and `patch`.
pub struct LineDiff {
    /// In order. All the lines between two of them are equal.
    pub changes: Vec<LineChange>,
}

/// The `old` lines are replaced by the `new` ones. Either range may be empty.
pub struct LineChange {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl LineDiff {
    pub fn of(old: &str, new: &str) -> Self {
        let input = InternedInput::new(old, new);
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        diff.postprocess_no_heuristic(&input);
        let indices = |lines: Range<u32>| lines.start as usize..lines.end as usize;
        let changes = diff.hunks().map(|hunk| LineChange {
            old: indices(hunk.before),
            new: indices(hunk.after),
        });
        Self {
            changes: changes.collect(),
        }
    }

    /// The hunks of a unified diff, without file headers. The two texts must have as many lines as
    /// those that were compared.
    pub fn unified(&self, old: &str, new: &str, context: usize) -> String {
        let old: Vec<&str> = old.split_inclusive('\n').collect();
        let new: Vec<&str> = new.split_inclusive('\n').collect();
        let mut hunks = String::new();
        let are_close =
            |one: &LineChange, next: &LineChange| next.old.start - one.old.end <= 2 * context;
        for group in self.changes.chunk_by(are_close) {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let before = context.min(first.old.start);
            let after = context.min(old.len().saturating_sub(last.old.end));
            let old_lines = first.old.start - before..last.old.end + after;
            let new_lines = first.new.start - before..last.new.end + after;
            hunks += &format!(
                "@@ -{} +{} @@\n",
                header_of(&old_lines),
                header_of(&new_lines)
            );
            let mut written_to = old_lines.start;
            for change in group {
                write_lines(&mut hunks, ' ', &old, written_to..change.old.start);
                write_lines(&mut hunks, '-', &old, change.old.clone());
                write_lines(&mut hunks, '+', &new, change.new.clone());
                written_to = change.old.end;
            }
            write_lines(&mut hunks, ' ', &old, written_to..old_lines.end);
        }
        hunks
    }
}

/// An empty range is named by the line before it.
fn header_of(lines: &Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => format!("{}", lines.start + 1),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn write_lines(hunks: &mut String, sign: char, lines: &[&str], range: Range<usize>) {
    for line in lines.get(range).unwrap_or_default() {
        hunks.push(sign);
        hunks.push_str(line);
        if !line.ends_with('\n') {
            hunks.push_str("\n\\ No newline at end of file\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distant_changes_get_a_hunk_each() {
        let (old, new) = ("a\nb\nc\nd\ne\nf\n", "b\nc\nd\ne\nF");
        let expected =
            "@@ -1,2 +1 @@\n-a\n b\n@@ -5,2 +4,2 @@\n e\n-f\n+F\n\\ No newline at end of file\n";
        assert_eq!(LineDiff::of(old, new).unified(old, new, 1), expected);
    }
}
