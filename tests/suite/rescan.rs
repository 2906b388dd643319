//! The key `r`, which reads the settings and the acknowledgements again along with the skills.

use crate::home::{Home, skill};

const SETTINGS: &str = ".config/skilltop/config.toml";
const ACKNOWLEDGED: &str = ".local/state/skilltop/acknowledged.json";
/// The sequence with which a program sets a colour of the 256-colour palette.
const INDEXED_COLOUR: &[u8] = b"38;5;";

fn set(home: &Home, file: &str, text: &str) {
    home.plant(&format!("==> {file} <==\n{text}"));
}

#[test]
fn the_users_rules_and_conventions_are_read_again() {
    let home = Home::with_body(&format!("[a](a.md)\n{}", "Sort.\n".repeat(210)));
    let terminal = home.browse();
    terminal.see("▌✗ kettle");
    set(&home, SETTINGS, "[rules]\ndead-link = 'off'");
    terminal.press("r").see("▌✓ kettle");
    set(
        &home,
        SETTINGS,
        "ignore = ['kettle']\n[conventions]\nlimit-200 = true",
    );
    terminal.press("2r").see("no defects");
    set(&home, SETTINGS, "[conventions]\nlimit-200 = true");
    terminal.press("r").see("dead-link").see("over-house-limit");
}

#[test]
fn a_new_settings_file_of_a_named_project_is_found() {
    let home = Home::new(&skill("other/kettle", "[a](a.md)"));
    let terminal = home.open(&["../other"], 130, 36);
    terminal.see("▌✗ kettle");
    set(&home, "other/.skilltop.toml", "ignore = ['kettle']");
    terminal.press("r").see("▌✓ kettle");
    set(&home, "other/.skilltop.toml", "");
    terminal.press("r").see("▌✗ kettle");
}

#[test]
fn roots_theme_keys_and_the_review_are_read_again() {
    let home = Home::with_body("Text.");
    home.plant(&skill("extra/toaster", "Text."));
    let terminal = home.browse();
    let settings = "roots = ['~/extra']\ntheme = 'dark'\n[keys]\nreview = 'M'\n\
                    [review]\nbackend = 'command'\ncommand = 'echo stand-in'";
    set(&home, SETTINGS, settings);
    terminal.press("r").see("✓ toaster").see("M model review");
    terminal.wait("the dark theme", |shown| {
        let mut sequences = shown.raw.windows(INDEXED_COLOUR.len());
        sequences.any(|bytes| bytes == INDEXED_COLOUR)
    });
    terminal.press("2").see("no defects");
    terminal.press("M").see("echo stand-in");
}

#[test]
fn a_new_root_ends_the_samples() {
    let home = Home::new(&skill("extra/toaster", "Text."));
    let terminal = home.browse();
    terminal.see("sample library");
    set(&home, SETTINGS, "roots = ['~/extra']");
    terminal.press("r").see("✓ toaster").lose("sample library");
}

#[test]
fn another_windows_acknowledgement_arrives() {
    let home = Home::with_body("[a](a.md)");
    let (first, second) = (home.browse(), home.browse());
    second.see("▌✗ kettle");
    first
        .press("2")
        .see("dead-link")
        .press("a")
        .see("▌✓ kettle");
    second.press("r").see("▌✓ kettle");
}

#[test]
fn mistakes_are_shown_until_they_are_mended() {
    let home = Home::with_body("Text.");
    let terminal = home.browse();
    set(&home, ACKNOWLEDGED, "{}");
    terminal
        .press("r")
        .see("is not a skilltop")
        .see("! 1 unread");
    set(&home, SETTINGS, "colour = 1");
    terminal.press("r").see("`colour` is not").see("! 2 unread");
    home.shell(&format!("rm {SETTINGS} {ACKNOWLEDGED}"));
    terminal.press("r").lose("unread");
}

#[cfg(target_os = "linux")]
#[test]
fn holding_the_key_starts_no_threads() {
    let home = Home::with_body("Text.");
    // Reading these makes each rescan outlast many keys.
    let record = r#"{"type":"assistant","name":"Skill","text":"tea"}"#;
    let transcript = format!("{record}\n").repeat(200_000);
    set(&home, ".claude/projects/p/session.jsonl", &transcript);
    home.shell("cd .claude/projects/p; for n in $(seq 20); do ln session.jsonl $n.jsonl; done");
    let terminal = home.browse();
    terminal.see("no defects");
    let tasks = format!("/proc/{}/task", terminal.child.process_id().unwrap());
    let count_threads = || std::fs::read_dir(&tasks).unwrap().count();
    let before = count_threads();
    terminal.press(&"r".repeat(50)).press("/zzz").see("zzz");
    let after = count_threads();
    assert!(after <= before + 2, "{before} threads became {after}");
}
