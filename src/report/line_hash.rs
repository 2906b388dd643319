//! The hash by which GitHub's code scanning recognises a line after it has moved.
//!
//! GitHub's upload action works out the same hash, and warns about each one that differs. It is a
//! polynomial over the first 100 UTF-16 units from the line's start, without blanks and tabs.

use rustc_hash::FxHashMap;

const HASHED_UNITS: usize = 100;
const MULTIPLIER: u64 = 37;
const LINE_FEED: u16 = b'\n' as u16;

/// Stands after the last character. Zeros follow it.
const END_OF_FILE: u16 = u16::MAX;

/// The hashes of the first `count` lines. Each ends in how many lines so far have had that hash.
pub fn line_hashes(text: &str, count: usize) -> Vec<String> {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|c| c != ' ' && c != '\t');
    let mut units: Vec<u16> = text.encode_utf16().collect();
    units.push(END_OF_FILE);
    units.extend([0; HASHED_UNITS]);

    let mut hashes = Vec::new();
    let mut uses: FxHashMap<u64, usize> = FxHashMap::default();
    let mut start = 0;
    for line in units.split_inclusive(|unit| *unit == LINE_FEED).take(count) {
        let mut hash = 0_u64;
        for unit in &units[start..start + HASHED_UNITS] {
            hash = hash.wrapping_mul(MULTIPLIER).wrapping_add((*unit).into());
        }
        let used = uses.entry(hash).or_default();
        *used += 1;
        hashes.push(format!("{hash:x}:{used}"));
        start += line.len();
    }
    hashes
}

/// The expected hashes are what `fingerprints.ts` of github/codeql-action gave for these texts.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_line_endings_and_wide_characters_count_as_on_github() {
        assert_eq!(line_hashes("", 9), ["c129715d7a2bc9a3:1"]);
        assert_eq!(line_hashes("\u{feff}---\n", 1), ["1a092d1b49b53cf:1"]);
        assert_eq!(
            line_hashes("a b\r\n\t\u{e9}\u{1fad6}\r \nc", 9),
            [
                "81f00a33aad501f0:1",
                "706500171aa26093:1",
                "1c206f60a702cfe8:1",
                "188ff2f224477a1e:1"
            ]
        );
    }

    #[test]
    fn lines_with_one_hash_are_numbered() {
        assert_eq!(
            line_hashes(&"Boil the water first.\n".repeat(8), 4),
            [
                "a400a264531658d0:1",
                "a400a264531658d0:2",
                "a400a264531658d0:3",
                "a400a280e4334559:1"
            ]
        );
    }
}
