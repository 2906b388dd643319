//! The listing of the hosts that send every skill whole, with its path, in the same XML.

use super::item::{FittedListing, ListedLine, ListingItem};

const FRAME: &str = "<available_skills>\n</available_skills>";
const EMPTY_ENTRY: &str = "  <skill>
    <name></name>
    <description></description>
    <location></location>
  </skill>
";

/// `bundled_path_chars` is the length of what the host gives as the path of its own skills.
pub fn fit_unlimited_xml(items: &[ListingItem], bundled_path_chars: usize) -> FittedListing {
    let mut listing = FittedListing::default();
    for item in items {
        let path_chars = match item.file.to_string_lossy().chars().count() {
            0 => bundled_path_chars,
            chars => chars,
        };
        let text_chars = item.name.chars().count() + item.description.chars().count();
        let chars = EMPTY_ENTRY.len() + text_chars + path_chars;
        listing.lines.push(ListedLine::whole(chars));
        listing.frame_chars = FRAME.len();
    }
    listing
}
