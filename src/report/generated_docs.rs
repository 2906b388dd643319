//! Lets tests keep the generated files under `docs/` in step with the code.

use std::path::Path;
use std::{env, fs};

/// Fails unless the file at `path`, from the crate's root, holds `expected`. With `UPDATE_DOCS`
/// set, it writes the file first.
pub fn assert_current(path: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, expected).expect("the docs folder should be writable");
    }
    let stored = fs::read_to_string(&path).unwrap_or_default();
    assert!(
        stored == expected,
        "{} is out of date; run `UPDATE_DOCS=1 cargo test --lib`",
        path.display()
    );
}
