//! How uses are counted from the hosts' records.

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use super::fixture::{home_with_skills, plant_json};
use crate::home::{Home, assert_has};

const CLAUDE_TRANSCRIPT: &str = ".claude/projects/p/s.jsonl";
const CODEX_TRANSCRIPT: &str = ".codex/sessions/2026/a.jsonl";

/// The line of a Claude Code transcript in which the model starts kettle.
fn skill_call() -> Value {
    let input = json!({ "skill": "kettle" });
    let call = json!({ "type": "tool_use", "id": "t1", "name": "Skill", "input": input });
    json!({
        "type": "assistant",
        "timestamp": "2026-03-02T08:00:00Z",
        "message": { "content": [call] },
    })
}

/// The line of a Claude Code transcript in which the user types `/kettle`.
fn typed_command() -> Value {
    let text = "<command-message>x</command-message>\n<command-name>/kettle</command-name>";
    json!({ "type": "user", "uuid": "u1", "message": { "content": text } })
}

fn codex_user_message(text: &str) -> Value {
    json!({ "payload": { "type": "message", "role": "user", "content": [{ "text": text }] } })
}

fn plant_transcript(home: &Home, path: &str, lines: &[Value]) {
    let lines: Vec<String> = lines.iter().map(Value::to_string).collect();
    home.plant(&format!("==> {path} <==\n{}", lines.join("\n")));
}

#[test]
fn a_call_that_a_resumed_conversation_repeats_counts_once() {
    let home = home_with_skills(&[".claude/skills/kettle"]);
    let lines = [skill_call(), skill_call(), typed_command()];
    plant_transcript(&home, CLAUDE_TRANSCRIPT, &lines);
    let card = home.card("kettle");
    assert_eq!(card["uses"], 2);
    assert_eq!(card["last_used"], "2026-03-02");
}

#[test]
fn an_overlong_or_cut_off_line_costs_only_itself() {
    let home = home_with_skills(&[".claude/skills/kettle"]);
    home.plant(&format!(
        "==> {CLAUDE_TRANSCRIPT} <==\n{}\n⟨x × 17000000⟩\n{}\n{{\"Skill\" half",
        skill_call(),
        typed_command()
    ));
    let shown = home.json(&["show", "kettle"]);
    assert_eq!(shown["cards"][0]["uses"], 2);
    assert_has(&shown["problems"], "16 MiB");
}

#[test]
fn being_listed_to_the_model_is_not_a_use() {
    let home = home_with_skills(&[".claude/skills/idle"]);
    let listing = json!({ "type": "skill_listing", "names": ["idle", "Skill"] });
    let line = json!({ "type": "attachment", "attachment": listing });
    plant_transcript(&home, CLAUDE_TRANSCRIPT, &[line]);
    assert_has(home.run(&["show", "idle"]).out, "no use recorded");
}

#[test]
fn a_hosts_counter_is_not_added_to_its_transcripts() {
    let home = home_with_skills(&[".claude/skills/kettle"]);
    plant_transcript(&home, CLAUDE_TRANSCRIPT, &[skill_call()]);
    let state = json!({ "skillUsage": { "kettle": { "usageCount": 5 } } });
    plant_json(&home, ".claude.json", state);
    assert_eq!(home.card("kettle")["uses"], 5);
}

#[test]
fn codex_counts_one_use_in_each_turn_of_plain_and_packed_transcripts() {
    let home = home_with_skills(&[".agents/skills/toaster"]);
    let named_by_user = codex_user_message(
        "<skill>\n<name>toaster</name>\n<path>⟨ROOT⟩/.agents/skills/toaster/SKILL.md</path>",
    );
    let arguments = json!({ "cmd": "cat ~/.agents/skills/toaster/SKILL.md" }).to_string();
    let read = json!({ "payload": { "type": "function_call", "arguments": arguments } });
    let lines = [
        named_by_user,
        codex_user_message("again"),
        read.clone(),
        read,
    ];
    plant_transcript(&home, CODEX_TRANSCRIPT, &lines);
    assert_eq!(home.card("toaster")["uses"], 2);

    let plain = home.read(CODEX_TRANSCRIPT);
    let packed = compress_to_vec(plain.as_bytes(), CompressionLevel::Fastest);
    home.write(".codex/sessions/b.jsonl.zst", packed);
    assert_eq!(home.card("toaster")["uses"], 4);
}

#[test]
fn codex_counts_a_read_that_is_wrapped_in_a_script() {
    let home = home_with_skills(&[".agents/skills/toaster"]);
    let script = "await tools.exec_command({cmd: `cat ~/.agents/skills/toaster/SKILL.md`})";
    let call =
        |name| json!({ "payload": { "type": "custom_tool_call", "name": name, "input": script } });
    let lines = [
        call("exec"),
        codex_user_message("edit it"),
        call("apply_patch"),
    ];
    plant_transcript(&home, CODEX_TRANSCRIPT, &lines);
    assert_eq!(home.card("toaster")["uses"], 1);
}
