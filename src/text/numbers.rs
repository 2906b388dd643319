//! Writes numbers for people to read.

use super::read::MIB;

/// A number with its noun: `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The first `most` items with commas between them, and a count of the rest: `a, b and 3 more`.
pub fn abridged_list(items: &[impl AsRef<str>], most: usize) -> String {
    let named: Vec<&str> = items.iter().take(most).map(AsRef::as_ref).collect();
    match items.len() - named.len() {
        0 => named.join(", "),
        rest => format!("{} and {rest} more", named.join(", ")),
    }
}

/// A number in at most four characters: `840`, `2.1k`, `54k`.
pub fn short_count(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        1000..9950 => format!("{:.1}k", number as f64 / 1e3),
        9950..999_500 => format!("{:.0}k", number as f64 / 1e3),
        _ => format!("{:.1}M", number as f64 / 1e6),
    }
}

/// A number with its thousands set off: `500`, `1,024`.
pub fn with_commas(number: usize) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

/// A file's size: `840 B`, `2.1 KiB`, `3.0 MiB`.
pub fn format_size(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        1024..MIB => format!("{:.1} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / MIB as f64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_count_never_rounds_up_to_five_characters() {
        let counts = [999, 1000, 9949, 9950, 999_499, 999_500].map(short_count);
        assert_eq!(counts, ["999", "1.0k", "9.9k", "10k", "999k", "1.0M"]);
    }

    #[test]
    fn thousands_are_set_off() {
        let numbers = [999, 1024, 2_000_005].map(with_commas);
        assert_eq!(numbers, ["999", "1,024", "2,000,005"]);
    }
}
