//! Gives each line of an edited text the ending that it had in the file.

use std::ops::Range;

use crate::text::{self, LineDiff};

/// The ending of each line of a file, as it was read.
#[derive(Clone, Debug)]
pub struct LineEndings {
    by_line: Vec<&'static str>,
}

impl LineEndings {
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            by_line: text::line_endings(bytes),
        }
    }

    /// Returns `edited` with the file's endings in place of `\n`. `original` is the file's text.
    pub fn restore(&self, original: &str, edited: &str) -> String {
        let lines: Vec<&str> = edited.split('\n').collect();
        let endings = self.endings_for(original, edited, lines.len());
        let mut restored = String::with_capacity(edited.len());
        for (index, line) in lines.iter().enumerate() {
            restored.push_str(line);
            let is_last = index + 1 == lines.len();
            if !is_last {
                restored.push_str(endings[index]);
            }
        }
        restored
    }

    /// In a file of mixed endings, each line keeps its own, and a new line takes the commonest.
    fn endings_for(&self, original: &str, edited: &str, line_count: usize) -> Vec<&'static str> {
        let commonest = text::commonest_ending(&self.by_line);
        let mut endings = vec![commonest; line_count];
        if self.by_line.iter().all(|ending| *ending == commonest) {
            return endings;
        }
        // A line that is unchanged, or is changed in place, stands as far from the last change's
        // end as it did before.
        let mut carry_over = |old: Range<usize>, new: Range<usize>| {
            for (old_index, new_index) in old.zip(new) {
                if let Some(ending) = self.by_line.get(old_index) {
                    endings[new_index] = ending;
                }
            }
        };
        let (mut old_start, mut new_start) = (0, 0);
        for change in LineDiff::of(&format!("{original}\n"), &format!("{edited}\n")).changes {
            carry_over(old_start..change.old.end, new_start..change.new.end);
            (old_start, new_start) = (change.old.end, change.new.end);
        }
        carry_over(old_start..self.by_line.len(), new_start..line_count);
        endings
    }
}
