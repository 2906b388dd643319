//! A SKILL.md in UTF-16 without a byte-order mark, which is read as text full of NULs.

use super::example::{TIDY, plant};
use crate::home::{assert_has, each};

const ASCII: &str = "---\nname: tidy\ndescription: Tidies.\n---\n# Tidy\n\nRead guide.md.\n";

/// The UTF-16 of these letters is not even valid UTF-8.
const ACCENTED: &str = "---\nname: tidy\ndescription: Range le café, 整理.\n---\nLis guide.md.\n";

#[test]
fn it_gets_one_finding_that_names_the_cause() {
    for text in [ASCII, ACCENTED, "# No frontmatter\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let home = plant("==> guide.md <==\nText.");
            let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
            home.write(TIDY, bytes);

            let skill = home.json(&["audit", "tidy", "--portable"])["skills"][0].take();
            let findings = &skill["findings"];
            assert_eq!(each(findings, "rule"), ["encoding-invalid"], "{text}");
            assert_eq!(findings[0]["severity"], "error");
            assert_has(&findings[0]["message"], "UTF-16 without a byte-order mark");
            assert_eq!(skill["valid"], false);
        }
    }
}

#[test]
fn a_stray_nul_does_not_silence_the_other_rules() {
    let home = plant("Read [it](gone.md).⟨U+0000⟩");
    assert_eq!(home.defects(), ["dead-link", "encoding-invalid"]);
}
