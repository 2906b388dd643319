//! The browser in a pseudo-terminal.

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};
use crate::terminal::Terminal;

fn three() -> Home {
    Home::new(
        &["aardvark", "kettle", "systematic-debugging"]
            .map(|name| skill(&format!(".claude/skills/{name}"), "Text."))
            .concat(),
    )
}

fn wait_for_restored(terminal: &Terminal) {
    terminal.wait("the normal screen", |shown| {
        !shown.parser.screen().alternate_screen() && !shown.parser.screen().hide_cursor()
    });
}

#[test]
fn a_few_letters_find_a_skill() {
    let home = three();
    home.browse()
        .press("/sysdbg")
        .see("1 of 3")
        .see("▌✓ systematic-debugging")
        .see("Boils systematic-debugging");
}

#[test]
fn a_match_in_another_kind_is_pointed_out() {
    let home = three();
    home.browse()
        .press("/compact\r")
        .see("in Built-in")
        .press("]")
        .see("part of Claude Code itself");
}

#[test]
fn an_outside_edit_shows_without_a_key_and_keeps_the_selection() {
    let home = three();
    // A row that has no file must not take the news of another's change.
    home.plant("==> .claude/skills/zombie -> gone <==");
    let terminal = home.browse();
    terminal.press("j").see("▌✓ kettle");
    home.write("new", skill_text("kettle", "[a](gone.md)"));
    std::fs::rename(home.path("new"), home.path(KETTLE)).unwrap();
    terminal
        .see("▌✗ kettle")
        .see("gone.md does not exist")
        .see("kettle changed: 0 errors → 1");
    home.plant(&skill(".claude/skills/bee", ""));
    terminal.see("✓ bee").see("▌✗ kettle");
    home.plant("==> .claude/skills/kettle/gone.md <==\nHere.");
    terminal.see("▌✓ kettle");
}

fn follows_every_kind_of_change(home: &Home, terminal: &Terminal) {
    home.plant(&skill(".agents/skills/late", ""));
    terminal.see("✓ late");
    home.shell("rm -r .agents");
    terminal.lose("✓ late");
    home.plant(
        &[
            skill(".agents/skills/again", ""),
            skill("far/folder", ""),
            skill("far/file", ""),
        ]
        .concat(),
    );
    home.plant("==> .claude/skills/folder -> ../../far/folder <==\n==> .claude/skills/file/SKILL.md -> ../../../far/file/SKILL.md <==");
    terminal.see("✓ again").see("✓ folder").see("✓ file");
    home.plant(
        &[
            skill("far/folder", "[a](a.md)"),
            skill("far/file", "[a](a.md)"),
        ]
        .concat(),
    );
    terminal.see("✗ folder").see("✗ file");
    home.plant(
        "==> .agents/.skill-lock.json <==\n{ \"skills\": { \"again\": { \"source\": \"a/b\" } } }",
    );
    terminal.see(" npx ");
    home.plant(&(skill("kit/skills/brew", "") + "==> .claude/plugins/installed_plugins.json <==\n{ \"plugins\": { \"kit@a\": { \"installPath\": \"~/kit\" } } }"));
    terminal.see("kit:brew");
}

#[test]
fn the_watcher_follows_roots_links_locks_and_plugins() {
    let home = three();
    follows_every_kind_of_change(&home, &home.browse());
}

#[test]
fn polling_follows_them_too_and_says_so() {
    let home = three();
    home.plant("==> .config/skilltop/config.toml <==\nwatch = 'poll'");
    follows_every_kind_of_change(&home, home.open(&[], 130, 36).see("◐ polling"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_change_that_overflows_the_event_queue_is_still_seen() {
    let home = three();
    let terminal = home.browse();
    terminal.signal("STOP");
    let queue = std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let names = ["one", "other"].map(|name| home.path(".claude/skills/aardvark").join(name));
    std::fs::write(&names[0], "").unwrap();
    // Each rename is two events, so the queue is full long before the edit.
    for turn in 0..queue.trim().parse::<usize>().unwrap() {
        std::fs::rename(&names[turn % 2], &names[1 - turn % 2]).unwrap();
    }
    home.write(KETTLE, skill_text("kettle", "[a](lost.md)"));
    terminal.signal("CONT");
    terminal.see("✗ kettle");
}

#[test]
fn samples_stand_in_until_a_skill_appears() {
    let home = Home::new("");
    let terminal = home.browse();
    terminal
        .see("this is a sample library")
        .see("~/.claude/skills")
        .see("release-notes");
    home.plant(&skill(".claude/skills/kettle", ""));
    terminal.see("✓ kettle").lose("sample library");
}

#[test]
fn a_finding_can_be_explained_and_acknowledged() {
    let home = Home::with_body("[a](gone.md)");
    let terminal = home.browse();
    terminal
        .press("2")
        .see("dead-link")
        .press("x")
        .see("Why it matters")
        .press("q")
        .lose("Why it matters");
    terminal.press("a").see("acknowledged").see("▌✓ kettle");
    assert_eq!(home.run(&["audit", "kettle"]).code, 0);
    assert_eq!(
        home.read(KETTLE),
        skill_text("kettle", "[a](gone.md)").trim_end().to_owned() + "\n"
    );
}

#[test]
fn the_mouse_filters_doctor_and_compare_work() {
    let home = three();
    home.plant(&skill("project/.claude/skills/kettle", "Other."));
    let terminal = home.browse();
    terminal
        .press("\x1b[<0;6;7M")
        .see("▌✓ systematic")
        .press("\x1b[<64;6;5M")
        .see("▌✓ aardvark");
    terminal
        .press("/is:shadowed\r")
        .see("1 of 4")
        .see("≠ differs")
        .press("c")
        .see("-Other.")
        .see("+Text.");
    terminal
        .press("q")
        .lose("+Text.")
        .press("d")
        .see("shadowed-skill")
        .press("y")
        .see("Copied");
    assert_has(terminal.raw(), "\x1b]52;c;");
}

#[test]
fn keys_can_be_rebound_and_colour_refused() {
    let mut home = three();
    home.plant("==> .config/skilltop/config.toml <==\ntheme = 'dark'\n[keys]\ndown = ['ctrl-n']\nfly = 'f'");
    home.variables.push(("NO_COLOR", "1".into()));
    let terminal = home.browse();
    terminal
        .see("line 4: `keys.fly` is not an action")
        .press("jj\x0e")
        .see("▌✓ kettle");
    assert!(!terminal.raw().contains("38;5;"));
}

#[test]
fn the_terminal_is_given_back() {
    let home = three();
    for signal in [None, Some("TERM")] {
        let mut terminal = home.browse();
        match signal {
            Some(signal) => terminal.signal(signal),
            None => _ = terminal.press("q"),
        }
        assert!(terminal.child.wait().unwrap().success());
        wait_for_restored(&terminal);
        let modes = format!("{:?}", terminal.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "{modes}");
    }
    let terminal = home.browse();
    wait_for_restored(terminal.press("\x1a"));
    let id = terminal.child.process_id().unwrap();
    home.shell(&format!(
        "until ps -o stat= -p {id} | grep -q T; do sleep 0.05; done"
    ));
    terminal.signal("CONT");
    terminal.see("▌✓ aardvark").press("j").see("▌✓ kettle");
}

#[test]
fn it_ends_when_the_terminal_goes_away() {
    let home = three();
    let pair = portable_pty::native_pty_system()
        .openpty(portable_pty::PtySize::default())
        .unwrap();
    // Not its controlling terminal, so no SIGHUP comes.
    let open = || {
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        rustix::fs::open(
            pair.master.tty_name().unwrap(),
            flags,
            rustix::fs::Mode::empty(),
        )
        .unwrap()
    };
    let mut child = home
        .command(&[])
        .stdin(open())
        .stdout(open())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    std::io::Read::read_exact(&mut pair.master.try_clone_reader().unwrap(), &mut [0; 500]).unwrap();
    drop(pair);
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 2)));
}
