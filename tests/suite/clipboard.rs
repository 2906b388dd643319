//! Copying, with stand-ins for the system's clipboard programs.

use std::fs;

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};

const SET_CLIPBOARD: &str = "\x1b]52;c;";
const LEFT_TO_TERMINAL: &str = "Asked the terminal to copy";
const PROGRAMS: [&str; 5] = ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"];
const X11: (&str, &str) = ("DISPLAY", ":77");
const WAYLAND: (&str, &str) = ("WAYLAND_DISPLAY", "wayland-77");
const SSH: (&str, &str) = ("SSH_CONNECTION", "127.0.0.1 50000 127.0.0.1 22");

/// A home in which the `working` programs write to the file `clipboard`. The others fail, so that
/// none of this machine's own is run.
fn home_with(working: &[&str], variables: &[(&'static str, &str)]) -> Home {
    let mut home = Home::with_body("Thé.");
    for name in PROGRAMS {
        let script = if working.contains(&name) {
            format!(r#"cat > ~/clipboard; echo {name} $LC_ALL "$@" > ~/called"#)
        } else {
            "exit 1".to_owned()
        };
        home.program(name, &script);
    }
    for (name, value) in variables {
        home.variables.push((name, value.to_string()));
    }
    home
}

fn kettle_path(home: &Home) -> String {
    home.path(KETTLE).display().to_string()
}

#[test]
fn the_first_program_that_works_gets_the_text() {
    let forwarded = ("DISPLAY", "localhost:77.0");
    let cases: [(&[&str], &[_], &str); 5] = [
        (&PROGRAMS, &[], "pbcopy en_US.UTF-8"),
        (&PROGRAMS[1..], &[WAYLAND, X11], "wl-copy --type text/plain"),
        (&PROGRAMS[1..], &[X11], "xclip -selection clipboard"),
        (&["xsel"], &[WAYLAND, X11], "xsel --clipboard --input"),
        (&PROGRAMS, &[SSH, forwarded], "xclip"),
    ];
    for (working, variables, called) in cases {
        let home = home_with(working, variables);
        let terminal = home.browse();

        terminal.press("y").see("Copied");

        assert_eq!(home.read("clipboard"), kettle_path(&home));
        assert_has(home.read("called"), called);
        assert_has(terminal.raw(), SET_CLIPBOARD);
    }
}

#[test]
fn windows_gets_utf_16() {
    let home = home_with(&PROGRAMS[1..], &[]);
    home.plant(&skill(".claude/skills/日本", ""));

    home.browse().press("Gy").see("Copied");

    let copied = fs::read(home.path("clipboard")).unwrap();
    let (text, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(&copied);
    assert!(text.ends_with("/日本/SKILL.md"), "{text}");
}

#[test]
fn over_ssh_only_the_terminal_is_asked() {
    let home = home_with(&PROGRAMS, &[SSH, WAYLAND, X11]);
    let terminal = home.browse();

    terminal.press("y").see(LEFT_TO_TERMINAL);

    assert!(!home.path("called").exists());
    assert_has(terminal.raw(), SET_CLIPBOARD);
}

#[test]
fn without_a_program_nothing_is_called_copied() {
    let mut home = Home::with_body("Text.");
    home.variables
        .push(("PATH", home.path("bin").display().to_string()));
    let terminal = home.browse();

    terminal.press("y").see(LEFT_TO_TERMINAL);

    assert!(!terminal.raw().contains("Copied"));
}

#[test]
fn a_program_that_fails_or_hangs_is_named() {
    for script in ["exit 1", "exec sleep 600"] {
        let home = home_with(&[], &[]);
        home.program("clip.exe", script);
        let terminal = home.browse();

        terminal.press("y").see("clip.exe failed");

        assert!(!terminal.raw().contains("Copied"));
    }
}

#[test]
fn keys_do_not_wait_for_a_copy_but_quitting_does() {
    let home = home_with(&[], &[]);
    let script = "until [ -e ~/go ]; do sleep 0.05; done; sleep 0.2; cat > ~/clipboard";
    home.program("pbcopy", script);
    let mut terminal = home.browse();

    terminal.press("y/").see("Enter keep");
    home.write("go", "");
    terminal.press("\rq");
    terminal.child.wait().unwrap();

    assert_eq!(home.read("clipboard"), kettle_path(&home));
}

#[test]
fn the_editors_selection_is_copied_too() {
    let home = home_with(&PROGRAMS, &[]);
    let mut terminal = home.browse();
    terminal.press("e").see("Ctrl-S save");

    // Select all, copy, leave the editor, and quit.
    terminal.press("\x14\x03\x11").see("Overview").press("q");
    terminal.child.wait().unwrap();

    assert_eq!(home.read("clipboard"), skill_text("kettle", "Thé."));
}
