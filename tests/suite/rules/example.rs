//! Turns an example in the form of `assets/rules.toml` into a scratch home.

use crate::home::Home;

const FRONTMATTER: &str = "---\nname: tidy\ndescription: Tidies a folder. Use when asked.\n---\n";

/// The SKILL.md of the planted skill, from the home.
pub const TIDY: &str = ".claude/skills/tidy/SKILL.md";

/// A home with the skill `tidy`, as `example` describes it.
///
/// The example opens with the text of SKILL.md, which gets a valid frontmatter if it has none.
/// Further files follow under `==> PATH <==` lines. A path is taken from the skill's folder, or
/// from the home if it begins with `~/`.
pub fn plant(example: &str) -> Home {
    let layout = with_main_file(example)
        .replace("==> ", "==> .claude/skills/tidy/")
        .replace(".claude/skills/tidy/~/", "")
        .replace("tidy/../", "");
    Home::new(&layout)
}

fn with_main_file(example: &str) -> String {
    let (main, files) = example.split_at(start_of_files(example));
    if files.to_lowercase().contains("==> skill.md ") {
        return files.to_owned();
    }
    let frontmatter = if main.starts_with("---") {
        ""
    } else {
        FRONTMATTER
    };
    format!("==> SKILL.md <==\n{frontmatter}{main}\n{files}")
}

fn start_of_files(example: &str) -> usize {
    if example.starts_with("==> ") {
        return 0;
    }
    example.find("\n==> ").unwrap_or(example.len())
}
