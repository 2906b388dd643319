//! The browser in a pseudo-terminal.
//!
//! On the screen, `▌` marks the selected row, `✓` a clean skill and `✗` one with errors.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use portable_pty::{PtySize, native_pty_system};
use rustix::fs::{Mode, OFlags};

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};
use crate::terminal::Terminal;

const CTRL_N: &str = "\x0e";
const CTRL_Z: &str = "\x1a";
const CLICK_ON_FOURTH_ROW: &str = "\x1b[<0;6;7M";
const WHEEL_UP_OVER_LIST: &str = "\x1b[<64;6;5M";

/// The sequences with which a program sets the clipboard, and a colour of the 256-colour palette.
const SET_CLIPBOARD: &str = "\x1b]52;c;";
const INDEXED_COLOUR: &str = "38;5;";

const SETTINGS: &str = ".config/skilltop/config.toml";

fn home_with_three_skills() -> Home {
    let home = Home::new("");
    for name in ["aardvark", "kettle", "systematic-debugging"] {
        home.plant(&skill(&format!(".claude/skills/{name}"), "Text."));
    }
    home
}

fn plant_file(home: &Home, path: &str, text: &str) {
    home.plant(&format!("==> {path} <==\n{text}"));
}

#[test]
fn a_few_letters_find_a_skill() {
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.press("/sysdbg").see("1 of 3");
    terminal.see("▌✓ systematic-debugging");
    terminal.see("Boils systematic-debugging");
}

#[test]
fn a_match_in_another_kind_is_pointed_out() {
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.press("/compact\r").see("in Built-in");
    terminal.press("]").see("part of Claude Code itself");
}

#[test]
fn an_outside_edit_shows_without_a_key_and_keeps_the_selection() {
    let home = home_with_three_skills();
    // A row that has no file must not take the news of another's change.
    home.plant("==> .claude/skills/zombie -> gone <==");
    let terminal = home.browse();
    terminal.press("j").see("▌✓ kettle");

    // Many editors save by renaming a new file over the old one.
    home.write("new", skill_text("kettle", "[a](gone.md)"));
    fs::rename(home.path("new"), home.path(KETTLE)).unwrap();
    terminal.see("▌✗ kettle").see("gone.md does not exist");
    terminal.see("kettle changed: 0 errors → 1");

    home.plant(&skill(".claude/skills/bee", ""));
    terminal.see("✓ bee").see("▌✗ kettle");

    plant_file(&home, ".claude/skills/kettle/gone.md", "Here.");
    terminal.see("▌✓ kettle");
}

fn assert_follows_a_root_that_comes_and_goes(home: &Home, terminal: &Terminal) {
    home.plant(&skill(".agents/skills/late", ""));
    terminal.see("✓ late");
    fs::remove_dir_all(home.path(".agents")).unwrap();
    terminal.lose("✓ late");
    home.plant(&skill(".agents/skills/again", ""));
    terminal.see("✓ again");
}

fn assert_follows_the_targets_of_links(home: &Home, terminal: &Terminal) {
    home.plant(&skill("far/folder", ""));
    home.plant(&skill("far/file", ""));
    home.plant("==> .claude/skills/folder -> ../../far/folder <==");
    home.plant("==> .claude/skills/file/SKILL.md -> ../../../far/file/SKILL.md <==");
    terminal.see("✓ folder").see("✓ file");

    home.plant(&skill("far/folder", "[a](a.md)"));
    home.plant(&skill("far/file", "[a](a.md)"));
    terminal.see("✗ folder").see("✗ file");
}

fn assert_follows_locks_and_plugins(home: &Home, terminal: &Terminal) {
    let lock = r#"{ "skills": { "again": { "source": "a/b" } } }"#;
    plant_file(home, ".agents/.skill-lock.json", lock);
    terminal.see(" npx ");

    home.plant(&skill("kit/skills/brew", ""));
    let plugins = r#"{ "plugins": { "kit@a": { "installPath": "~/kit" } } }"#;
    plant_file(home, ".claude/plugins/installed_plugins.json", plugins);
    terminal.see("kit:brew");
}

fn assert_follows_every_kind_of_change(home: &Home, terminal: &Terminal) {
    assert_follows_a_root_that_comes_and_goes(home, terminal);
    assert_follows_the_targets_of_links(home, terminal);
    assert_follows_locks_and_plugins(home, terminal);
}

#[test]
fn the_watcher_follows_roots_links_locks_and_plugins() {
    let home = home_with_three_skills();
    assert_follows_every_kind_of_change(&home, &home.browse());
}

#[test]
fn polling_follows_them_too_and_says_so() {
    let home = home_with_three_skills();
    plant_file(&home, SETTINGS, "watch = 'poll'");
    let terminal = home.open(&[], 130, 36);
    terminal.see("◐ polling");
    assert_follows_every_kind_of_change(&home, &terminal);
}

#[cfg(target_os = "linux")]
#[test]
fn a_change_that_overflows_the_event_queue_is_still_seen() {
    let limit = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let queue_length: usize = limit.trim().parse().unwrap();
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.signal("STOP");

    // Each rename is two events, so the queue is full long before the edit.
    let mut from = home.path(".claude/skills/aardvark/one");
    let mut to = home.path(".claude/skills/aardvark/other");
    fs::write(&from, "").unwrap();
    for _ in 0..queue_length {
        fs::rename(&from, &to).unwrap();
        std::mem::swap(&mut from, &mut to);
    }
    home.write(KETTLE, skill_text("kettle", "[a](lost.md)"));

    terminal.signal("CONT");
    terminal.see("✗ kettle");
}

#[test]
fn samples_stand_in_until_a_skill_appears() {
    let home = Home::new("");
    let terminal = home.browse();
    terminal.see("this is a sample library");
    terminal.see("~/.claude/skills").see("release-notes");
    home.plant(&skill(".claude/skills/kettle", ""));
    terminal.see("✓ kettle").lose("sample library");
}

#[test]
fn a_finding_can_be_explained_and_acknowledged() {
    let home = Home::with_body("[a](gone.md)");
    let original = home.read(KETTLE);
    let terminal = home.browse();
    terminal.press("2").see("dead-link");
    terminal.press("x").see("Why it matters");
    terminal.press("q").lose("Why it matters");
    terminal.press("a").see("acknowledged").see("▌✓ kettle");
    assert_eq!(home.run(&["audit", "kettle"]).code, 0);
    assert_eq!(home.read(KETTLE), original);
}

#[test]
fn a_click_and_the_wheel_move_the_selection() {
    let home = home_with_three_skills();
    home.plant(&skill("project/.claude/skills/kettle", "Other."));
    let terminal = home.browse();
    terminal.press(CLICK_ON_FOURTH_ROW).see("▌✓ systematic");
    terminal.press(WHEEL_UP_OVER_LIST).see("▌✓ aardvark");
}

#[test]
fn a_shadowed_skill_can_be_filtered_compared_and_found_by_the_doctor() {
    let home = home_with_three_skills();
    home.plant(&skill("project/.claude/skills/kettle", "Other."));
    home.program("pbcopy", "cat > /dev/null");
    let terminal = home.browse();
    terminal
        .press("/is:shadowed\r")
        .see("1 of 4")
        .see("≠ differs");
    terminal.press("c").see("-Other.").see("+Text.");
    terminal.press("q").lose("+Text.");
    terminal.press("d").see("shadowed-skill");
    terminal.press("y").see("Copied");
    assert_has(terminal.raw(), SET_CLIPBOARD);
}

#[test]
fn keys_can_be_rebound() {
    let home = home_with_three_skills();
    plant_file(&home, SETTINGS, "[keys]\ndown = ['ctrl-n']\nfly = 'f'");
    let terminal = home.browse();
    terminal.see("line 3: `keys.fly` is not an action");
    // If `j` still moved down, this would end on the last row.
    terminal.press("jj").press(CTRL_N).press("2");
    terminal.see("kettle  ✓").see("▌✓ kettle");
}

#[test]
fn no_color_overrides_the_theme() {
    let mut home = home_with_three_skills();
    plant_file(&home, SETTINGS, "theme = 'dark'");
    assert_has(home.browse().raw(), INDEXED_COLOUR);
    home.variables.push(("NO_COLOR", "1".into()));
    assert!(!home.browse().raw().contains(INDEXED_COLOUR));
}

fn wait_for_normal_screen(terminal: &Terminal) {
    terminal.wait("the normal screen", |shown| {
        let screen = shown.parser.screen();
        !screen.alternate_screen() && !screen.hide_cursor()
    });
}

fn assert_ends_and_restores(mut terminal: Terminal) {
    assert!(terminal.child.wait().unwrap().success());
    wait_for_normal_screen(&terminal);
    let modes = format!("{:?}", terminal.master.get_termios().unwrap().local_flags);
    assert_has(modes, "ICANON");
}

#[test]
fn quitting_gives_the_terminal_back() {
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.press("q");
    assert_ends_and_restores(terminal);
}

#[test]
fn a_request_to_terminate_gives_the_terminal_back() {
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.signal("TERM");
    assert_ends_and_restores(terminal);
}

#[test]
fn suspending_gives_the_terminal_back_until_it_continues() {
    let home = home_with_three_skills();
    let terminal = home.browse();
    terminal.press(CTRL_Z);
    wait_for_normal_screen(&terminal);
    // A signal to continue that came before it had stopped would be lost.
    let id = terminal.child.process_id().unwrap();
    home.shell(&format!(
        "until ps -o stat= -p {id} | grep -q T; do sleep 0.05; done"
    ));

    terminal.signal("CONT");
    terminal.see("▌✓ aardvark").press("j").see("▌✓ kettle");
}

#[test]
fn it_ends_when_the_terminal_goes_away() {
    let home = home_with_three_skills();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    // This is not the program's controlling terminal, so no SIGHUP tells it.
    let device = pty.master.tty_name().unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let mut child = home
        .command(&[])
        .stdin(rustix::fs::open(&device, flags, Mode::empty()).unwrap())
        .stdout(rustix::fs::open(&device, flags, Mode::empty()).unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut start_of_first_frame = [0; 500];
    let mut reader = pty.master.try_clone_reader().unwrap();
    reader.read_exact(&mut start_of_first_frame).unwrap();

    drop(reader);
    drop(pty);
    // It exits with 2 if it was drawing at that moment.
    let code = child.wait().unwrap().code();
    assert!(matches!(code, Some(0 | 2)), "{code:?}");
}
