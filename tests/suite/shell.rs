//! What goes out to the shell: `--pick`, narrowed lists, and the patch of `audit --diff`.

use crate::home::{Home, KETTLE, assert_has, skill, skill_text};

/// Turns a text into the form in which some editor would have saved it.
type SavedForm = fn(String) -> String;

fn home_with_one_error() -> Home {
    let home = Home::with_body("Text.");
    home.plant(&skill(
        ".claude/skills/urn",
        "A longer text with [a link](gone.md).",
    ));
    home
}

#[test]
fn pick_prints_only_the_path_and_cancelling_exits_130() {
    let home = home_with_one_error();
    let script = r#"file=$("$0" "$@" --pick); echo "code $? file <$file>"; read line; exit"#;
    let path = home.path(".claude/skills/urn/SKILL.md");
    let terminal = home.open_after(script);
    terminal
        .see("● watching")
        .press("urn\r")
        .see(&format!("code 0 file <{}>", path.display()));
    home.open_after(script)
        .see("● watching")
        .press("\x03")
        .see("code 130 file <>");
}

#[test]
#[cfg(target_os = "linux")]
fn pick_without_a_terminal_is_a_clear_error() {
    use crate::home::PROGRAM;

    let printed = Home::new("").shell(&format!(
        "setsid -w '{PROGRAM}' --pick 2>&1 || echo code $?"
    ));
    assert_has(&printed, "--pick needs a terminal");
    assert_has(&printed, "code 2");
}

#[test]
fn list_and_find_take_filters_sorts_and_other_forms() {
    let home = home_with_one_error();
    assert_eq!(home.names(&["list", "--filter", "is:error"]), ["urn"]);
    assert_eq!(home.names(&["list", "--sort", "tokens"]), ["urn", "kettle"]);
    assert_eq!(
        home.names(&["list", "--sort", "status", "--reverse"]),
        ["kettle", "urn"]
    );
    let found = home.run(&["find", "boils", "--filter", "-is:error", "--paths"]);
    assert_eq!(found.out, format!("{}\n", home.path(KETTLE).display()));
    assert_has(home.run(&["list", "--long"]).out, "✗ urn");
    assert!(!home.run(&["list"]).out.contains("RELEVANCE"));
    assert_eq!(home.run(&["list", "--filter", "error"]).code, 2);
}

#[test]
fn a_path_has_its_own_commands_agents_and_servers() {
    let home = Home::new(
        "==> project/.claude/commands/sweep.md <==\nSweeps.\n\
         ==> project/.mcp.json <==\n{\"mcpServers\": {\"pantry\": {\"command\": \"x\"}}}\n\
         ==> project/tea/.claude-plugin/plugin.json <==\n{\"name\": \"tea\"}\n\
         ==> project/tea/agents/taster.md <==\n---\nname: taster\ndescription: Sips.\n---\nSip.\n\
         ==> project/tea/skills/urn/agents/helper.md <==\nOnly a reference.",
    );
    home.plant(&skill("project/tea/skills/urn", "Text."));
    assert_eq!(
        home.names(&["list", ".", "--kind", "all"]),
        ["pantry", "sweep", "taster", "urn"]
    );
    home.open(&["."], 130, 36).see("Commands 1").see("Agents 1");
}

#[test]
fn both_git_and_patch_apply_the_fixes_and_keep_each_files_form() {
    let text = |slash: &str| skill_text("kettle", &format!("Read references{slash}tea.md now."));
    let forms: [(&str, SavedForm); 4] = [
        ("plain", |text| text),
        ("with blank", |text| text.replace('\n', "\r\n")),
        ("茶\"\t", |text| text.trim_end().to_owned()),
        ("mixed", |text| text.replacen('\n', "\r\n", 6)),
    ];
    for apply in ["git apply ../fixes", "patch -p1 < ../fixes"] {
        let home = Home::new("");
        home.shell("git init -q project");
        let file = |folder| format!("project/{folder}/kettle/SKILL.md");
        for (folder, form) in forms {
            std::fs::create_dir_all(home.path(&format!("project/{folder}/kettle/references")))
                .unwrap();
            home.write(
                &format!("project/{folder}/kettle/references/tea.md"),
                "Text.\n",
            );
            home.write(&file(folder), form(text("\\")));
        }
        home.write("fixes", home.run(&["audit", ".", "--diff"]).out);
        assert_eq!(home.read(&file("plain")), text("\\"));
        home.shell(&format!("cd project && {apply}"));
        for (folder, form) in forms {
            assert_eq!(home.read(&file(folder)), form(text("/")), "{apply}");
        }
    }
}

#[test]
fn a_patch_never_shows_a_secret() {
    let key = format!("ghp_{}", "a1B2c3".repeat(6));
    let home = Home::with_body(&format!("Read references\\tea.md with {key}."));
    home.plant("==> .claude/skills/kettle/references/tea.md <==\nText.");
    let ran = home.run(&["audit", "kettle", "--diff"]);
    assert_eq!(ran.out, "");
    assert_has(ran.err, "the patch would show a secret");
}
