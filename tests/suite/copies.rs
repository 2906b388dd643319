//! Skills that share a name, and whether they are the same.

use std::fs::File;
use std::os::unix::fs::FileExt;

use crate::home::{Home, skill};

const BEYOND_64_MIB: u64 = 65 * 1024 * 1024;

#[test]
fn large_files_of_one_size_are_compared_to_their_last_byte() {
    let folders = [".claude/skills/kettle", ".agents/skills/kettle"];
    let home = Home::new(&folders.map(|folder| skill(folder, "")).concat());
    for (endings, is_identical) in [([b"a", b"a"], true), ([b"a", b"b"], false)] {
        for (folder, ending) in folders.iter().zip(endings) {
            let file = File::create(home.path(folder).join("model.bin")).unwrap();
            file.write_all_at(ending, BEYOND_64_MIB).unwrap();
        }
        let shown = home.json(&["show", "kettle"]);
        assert_eq!(shown["cards"][0]["copies"][0]["identical"], is_identical);
    }
}
