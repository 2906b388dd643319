//! Gives each line of an edited text the ending that it had in the file.

use std::time::{Duration, Instant};

use similar::{Algorithm, capture_diff_slices_deadline};

use crate::text;

/// After this long, the lines of a file of mixed endings are matched up only roughly.
const DIFF_TIME_LIMIT: Duration = Duration::from_secs(2);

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
        let endings = self.endings_for(original, &lines);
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
    fn endings_for(&self, original: &str, lines: &[&str]) -> Vec<&'static str> {
        let commonest = self.commonest();
        let mut endings = vec![commonest; lines.len()];
        if self.count(commonest) == self.by_line.len() {
            return endings;
        }
        let old_lines: Vec<&str> = original.split('\n').collect();
        let deadline = Some(Instant::now() + DIFF_TIME_LIMIT);
        for stretch in capture_diff_slices_deadline(Algorithm::Myers, &old_lines, lines, deadline) {
            for (old_index, new_index) in stretch.old_range().zip(stretch.new_range()) {
                if let Some(ending) = self.by_line.get(old_index) {
                    endings[new_index] = ending;
                }
            }
        }
        endings
    }

    /// A tie goes to `\n`, and then to `\r\n`.
    fn commonest(&self) -> &'static str {
        let mut commonest = "\n";
        for ending in ["\r\n", "\r"] {
            if self.count(ending) > self.count(commonest) {
                commonest = ending;
            }
        }
        commonest
    }

    fn count(&self, ending: &str) -> usize {
        self.by_line.iter().filter(|used| **used == ending).count()
    }
}
