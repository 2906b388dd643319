//! The key `r`, which reads everything again.

use crate::home::Home;

fn set(home: &Home, file: &str, text: &str) {
    home.plant(&format!("==> {file} <==\n{text}"));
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
