//! The built-in editor and the outside one, in a pseudo-terminal.

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};
use crate::terminal::Terminal;

const END: &str = "\x1b[1;5F";
const SAVE: &str = "\x13";
const UNDO: &str = "\x1a";
const LEAVE: &str = "\x11";

fn edit(home: &Home) -> Terminal {
    let terminal = home.browse();
    terminal.press("e").see("Ctrl-S save").see("description ");
    terminal
}

fn wait_for_draft(home: &Home, text: &str) {
    home.shell(&format!(
        "for _ in $(seq 600); do grep -qs {text} .local/state/skilltop/drafts/*.json && exit; sleep 0.05; done; exit 1"
    ));
}

#[test]
fn a_typed_defect_shows_before_saving_and_can_be_fixed() {
    let home = Home::with_body("See guide.md.\n==> .claude/skills/kettle/guide.md <==\nText.");
    let original = home.read(KETTLE).replace('\n', "\r\n");
    home.write(KETTLE, &original);
    let terminal = edit(&home);
    terminal
        .press(END)
        .press("[it](Guide.md)")
        .see("wrong-case")
        .see("unsaved");
    assert_eq!(home.read(KETTLE), original);
    terminal
        .press("\x12")
        .see("+[it](guide.md)")
        .press("\r")
        .see("no defects");
    terminal
        .press(UNDO)
        .see("wrong-case")
        .press("\x19")
        .see("no defects")
        .press(SAVE)
        .see("Saved SKILL.md");
    assert_eq!(home.read(KETTLE), original + "[it](guide.md)");
}

#[test]
fn scores_follow_a_paste_and_undo_goes_by_word() {
    let home = Home::with_body("Text.");
    let terminal = edit(&home);
    terminal
        .press(END)
        .press("\x1b[200~## Steps\r\r1. List it.\r2. Sort it.\r3. Save it.\r\x1b[201~")
        .see("/12 → ")
        .see("3. Save it.");
    terminal
        .press("alpha beta")
        .see("alpha beta")
        .press(UNDO)
        .lose("beta")
        .see("alpha")
        .press(UNDO)
        .press(UNDO)
        .lose("unsaved");
}

#[test]
fn enter_on_a_finding_opens_its_line_and_find_moves_on() {
    let home = Home::with_body("Text.\n\nSee [a](gone.md).");
    home.browse()
        .press("2\t")
        .see("dead-link")
        .press("\r")
        .see(" 9:9 ")
        .press("\x06title")
        .see(" 5:3 ");
}

#[test]
fn dropping_a_byte_order_mark_changes_nothing_else() {
    let home = Home::with_body("");
    let text = skill_text("kettle", "\tText.");
    home.write(KETTLE, format!("\u{feff}{text}"));
    home.browse()
        .press("f")
        .see("Drop the byte-order mark")
        .press("\r")
        .see("no defects")
        .press(SAVE)
        .see("Saved");
    assert_eq!(home.read(KETTLE), text);
}

#[test]
fn an_outside_edit_reloads_a_clean_buffer_and_conflicts_with_a_dirty_one() {
    let home = Home::with_body("First.");
    let terminal = edit(&home);
    home.write(KETTLE, skill_text("kettle", "Second."));
    terminal
        .see("Second.")
        .press(END)
        .press("Mine.")
        .see("Mine.");
    home.write(KETTLE, skill_text("kettle", "Theirs."));
    terminal
        .see("changed on disk")
        .press(SAVE)
        .see("-Theirs.")
        .see("+Mine.");
    assert_has(home.read(KETTLE), "Theirs.");
    terminal.press("more").press("O").see("Saved");
    assert_eq!(home.read(KETTLE), skill_text("kettle", "Second.") + "Mine.");
}

#[test]
fn a_failed_save_keeps_both_texts_and_leaving_asks() {
    let home = Home::with_body("Old.");
    let (terminal, before) = (edit(&home), home.read(KETTLE));
    home.shell(&format!("chmod 444 {KETTLE}"));
    terminal
        .press(END)
        .press("New.")
        .press(SAVE)
        .see("Not saved: the file is read-only")
        .see("New.");
    terminal
        .press(LEAVE)
        .see("Save them before leaving?")
        .press("d")
        .see("Overview");
    assert_eq!(home.read(KETTLE), before);
}

#[test]
fn a_write_that_stops_halfway_leaves_the_old_file_and_no_litter() {
    let home = Home::with_body(&"Old words.\n".repeat(400));
    let before = home.read(KETTLE);
    // A limit on file size fails a write as a full disk does.
    let terminal = home.open_after("trap '' XFSZ; ulimit -f 1");
    terminal
        .see("● watching")
        .press("e")
        .see("Old words.")
        .press(END)
        .press("New.")
        .see("New.");
    terminal
        .press(SAVE)
        .see("Not saved: File too large")
        .see("New.");
    assert_eq!(home.read(KETTLE), before);
    assert_eq!(home.shell("ls -A .claude/skills/kettle"), "SKILL.md\n");
}

#[test]
fn a_draft_outlives_a_kill_and_a_hang_up() {
    for signal in ["KILL", "HUP"] {
        let home = Home::with_body("Text.");
        let mut terminal = edit(&home);
        terminal.press(END).press("Precious").see("Precious");
        if signal == "KILL" {
            wait_for_draft(&home, "Precious");
        }
        terminal.signal(signal);
        terminal.child.wait().unwrap();
        home.browse()
            .see("kettle ✎")
            .press("eadd")
            .see("+Precious")
            .press("r")
            .see("unsaved")
            .press(SAVE)
            .see("Saved");
        assert!(home.read(KETTLE).ends_with("Precious"));
    }
}

/// Stored by release 0.1.0. It must go on opening in every later one.
#[test]
fn a_version_1_draft_still_opens() {
    use sha2::Digest;
    let home = Home::with_body("Text.");
    let path = home.path(KETTLE).display().to_string();
    let name: String = sha2::Sha256::digest(format!("{path}\0"))[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let draft = format!(
        r#"{{"version":1,"path":"{path}","base":"00","text":"Kept.\n","plain_utf8":false}}"#
    );
    home.plant(&format!(
        "==> .local/state/skilltop/drafts/{name}.json <==\n{draft}"
    ));
    home.browse().press("e").see("also changed").see("+Kept.");
}

#[test]
fn what_cannot_be_written_back_or_will_be_overwritten_says_so() {
    let home = Home::new(&skill(".claude/plugins/cache/a/kit/1/skills/brew", ""));
    home.plant("==> .claude/plugins/installed_plugins.json <==\n{ \"plugins\": { \"kit@a\": { \"installPath\": \"~/.claude/plugins/cache/a/kit/1\" } } }");
    home.write(
        ".claude/plugins/cache/a/kit/1/skills/brew/SKILL.md",
        b"---\nname: brew\ndescription: caf\xe9\n---\n",
    );
    home.browse()
        .press("e")
        .see("will overwrite your changes")
        .press("y")
        .see("read-only")
        .see("not valid text");
    home.open(&["--read-only"], 100, 30)
        .see("● watching")
        .press("e")
        .see("Started with --read-only");
}

#[test]
fn an_outside_editor_gets_its_arguments_the_line_and_every_key() {
    let mut home = Home::with_body("[a](gone.md)");
    home.program(
        "ed2",
        "echo \"ready $1 $2\"; read -r line; echo \"$line\" >> \"$3\"",
    );
    home.variables.push(("VISUAL", "ed2 'an option'".into()));
    let terminal = home.browse();
    terminal
        .press("2")
        .see("dead-link")
        .press("E")
        .see("ready an option +7")
        .press("q [b](lost.md)\n")
        .see("2 errors");
    assert!(home.read(KETTLE).ends_with("q [b](lost.md)\n"));
}

#[test]
fn a_second_window_leaves_the_first_ones_draft_alone() {
    let home = Home::with_body("Text.");
    let (first, mut second) = (edit(&home), edit(&home));
    first.press("Precious");
    wait_for_draft(&home, "Precious");
    second.press(LEAVE).see("Overview").press("q");
    second.child.wait().unwrap();
    wait_for_draft(&home, "Precious");
}
