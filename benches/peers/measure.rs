//! The measurements, each the median of several runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::memory;
use crate::terminal::{Shown, Terminal};

const SKILLTOP: &str = env!("CARGO_BIN_EXE_skilltop");
const PROBE: &str = "aaaa-probe";
const TYPING_PACE: Duration = Duration::from_millis(60);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// agnix needs minutes beyond this.
const MOST_FOR_AGNIX: usize = 2000;

struct Bench {
    home: PathBuf,
    skills: String,
    project: PathBuf,
    runs: usize,
}

fn median(mut times: Vec<Duration>) -> String {
    times.sort();
    times
        .get(times.len() / 2)
        .map_or("skipped".to_owned(), |time| {
            format!("{:.1} ms", time.as_secs_f64() * 1000.0)
        })
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Turns make a busy moment cost the programs alike. The first round only warms the file cache.
fn take_turns<const N: usize>(
    programs: [&Option<String>; N],
    runs: usize,
    run: impl Fn(usize, &str) -> Duration,
) -> [String; N] {
    let mut times = [const { Vec::new() }; N];
    for round in 0..=runs {
        for (number, program) in programs.iter().enumerate() {
            times[number].extend(
                program
                    .as_deref()
                    .map(|program| run(number, program))
                    .filter(|_| round > 0),
            );
        }
    }
    times.map(median)
}

fn installed(program: &str) -> Option<String> {
    let folders = std::env::var_os("PATH")?;
    let mut places = std::env::split_paths(&folders).map(|folder| folder.join(program));
    places
        .find(|path| path.is_file())
        .map(|path| path.display().to_string())
}

fn probe_text(lines: usize, body: &str) -> String {
    let step = |number| {
        format!(
            "Step {number} reads `config.toml`, checks the result and records it in [the log](#log).\n"
        )
    };
    format!(
        "---\nname: {PROBE}\ndescription: Measures. Use when timing.\n---\n# Log\n{}{body}\n",
        (0..lines).map(step).collect::<String>()
    )
}

pub fn report(folder: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let project = scratch.path().canonicalize().unwrap().join("project");
    let home = if folder.join(".claude/skills").is_dir() {
        folder.to_owned()
    } else {
        project.with_file_name("home")
    };
    if home != folder {
        skilltop::internal::write_file_tree(
            &home,
            &format!("==> .claude/skills -> {} <==", folder.display()),
        )
        .unwrap();
    }
    skilltop::internal::write_file_tree(
        &project,
        &format!(
            "==> .claude/skills/{PROBE}/SKILL.md <==\n{}",
            probe_text(20, "")
        ),
    )
    .unwrap();
    let count = fs::read_dir(home.join(".claude/skills")).unwrap().count();
    let skills = format!("{}/.claude/skills/", home.display());
    let bench = Bench {
        home,
        skills,
        project,
        runs: if count > MOST_FOR_AGNIX { 3 } else { 11 },
    };
    let (skilltop, skls, rg) = (
        Some(SKILLTOP.to_owned()),
        installed("skls"),
        installed("rg"),
    );
    let agnix = installed("agnix");

    println!(
        "\n{}: {count} entries in its skills folder",
        folder.display()
    );
    let list = [
        (&skilltop, vec!["list", "--json"]),
        (&skls, vec!["--dump-json"]),
        (
            &rg,
            vec!["-uu", "-c", "-g", "SKILL.md", "description:", &bench.skills],
        ),
    ];
    let [own, peer, floor] = bench.race(list, bench.runs * 3);
    println!("list --json         skilltop {own}, skls {peer}, rg {floor}");
    let linter = agnix.clone().filter(|_| count <= MOST_FOR_AGNIX);
    let audit = [
        (&skilltop, vec!["audit", "--all", "--json"]),
        (
            &linter,
            vec!["--max-files", "0", "--format", "json", &bench.skills],
        ),
        (&rg, vec!["-uu", "-c", "description:", &bench.skills]),
    ];
    let [own, peer, floor] = bench.race(audit, if count > 500 { 15 } else { 51 });
    println!("audit --all --json  skilltop {own}, agnix {peer}, rg {floor}");
    let [own, peer] = take_turns([&skilltop, &skls], bench.runs * 3, |_, program| {
        bench.first_frame(program)
    });
    println!("first frame         skilltop {own}, skls {peer}");
    bench.session(skls.as_deref(), agnix.as_deref());
    bench.buffer();
}

impl Bench {
    fn variables(&self) -> [(&'static str, String); 4] {
        let path = std::env::var("PATH").unwrap_or_default();
        [
            ("HOME", self.home.display().to_string()),
            ("DO_NOT_TRACK", "1".into()),
            ("TERM", "xterm-256color".into()),
            ("PATH", path),
        ]
    }

    fn race<const N: usize>(
        &self,
        entrants: [(&Option<String>, Vec<&str>); N],
        runs: usize,
    ) -> [String; N] {
        take_turns(
            entrants.each_ref().map(|(program, _)| *program),
            runs,
            |number, program| {
                let mut command = Command::new(program);
                command
                    .args(&entrants[number].1)
                    .env_clear()
                    .envs(self.variables())
                    .current_dir(&self.project);
                command
                    .stdin(Stdio::null())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null());
                timed(|| assert!(matches!(command.status().unwrap().code(), Some(0 | 1))))
            },
        )
    }

    fn open(&self, program: &str, arguments: &[&str]) -> Terminal {
        Terminal::start(
            program,
            &arguments
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>(),
            &self.variables(),
            &self.project,
            (160, 45),
        )
    }

    fn first_frame(&self, program: &str) -> Duration {
        let start = Instant::now();
        let terminal = self.open(program, &[]);
        terminal.see(PROBE);
        start.elapsed()
    }

    fn save(&self, round: usize) {
        fs::write(
            self.probe(),
            probe_text(20, &format!("[a](lost{round}.md)")),
        )
        .unwrap();
    }

    fn probe(&self) -> PathBuf {
        self.project
            .join(".claude/skills")
            .join(PROBE)
            .join("SKILL.md")
    }

    fn session(&self, skls: Option<&str>, agnix: Option<&str>) {
        const QUERY: &str = "review";
        let pause = || std::thread::sleep(Duration::from_millis(400));
        let terminal = self.open(SKILLTOP, &[]);
        terminal.see(PROBE).lose("scanning").press("/");
        let key = |key: &str, query: &str| {
            std::thread::sleep(TYPING_PACE);
            let query = format!("/ {query} ─");
            let is_drawn = |it: &Shown| {
                it.raw.ends_with(END_OF_FRAME) && it.parser.screen().contents().contains(&query)
            };
            timed(|| _ = terminal.press(key).wait("the query's frame", is_drawn))
        };
        let mut keys = Vec::new();
        for _ in 0..3 {
            keys.extend((1..=QUERY.len()).map(|end| key(&QUERY[end - 1..end], &QUERY[..end])));
            terminal.press("\x15");
        }
        let own = median(keys);
        let search = |skls: &str| {
            let peer = self.open(skls, &[]);
            peer.see(PROBE).press("/").press(QUERY).see(QUERY);
            pause();
            timed(|| _ = peer.press("\r").lose(PROBE))
        };
        println!(
            "search              skilltop {own} a key, skls {} a search",
            median(
                skls.iter()
                    .flat_map(|it| (0..5).map(|_| search(it)))
                    .collect()
            )
        );

        terminal
            .press(&format!("\x15{PROBE}\r"))
            .see("Measures.")
            .see("● watching");
        let saves = |terminal: &Terminal| {
            let round = |round: usize| {
                pause();
                pause();
                timed(|| {
                    self.save(round);
                    terminal.see(&format!("lost{round}.md"));
                })
            };
            median((0..7).map(round).collect())
        };
        let own = saves(&terminal);
        pause();
        memory::at_rest(&terminal);
        memory::under_churn(&terminal, &self.project.join(".claude/skills"), |round| {
            self.save(round);
            terminal.see(&format!("lost{round}.md"));
        });
        drop(terminal);
        self.save(99);
        let peer = agnix.map_or(median(Vec::new()), |agnix| {
            saves(self.open(agnix, &["--watch", "."]).see("lost99.md"))
        });
        println!("save to screen      skilltop {own}, agnix --watch {peer} (with the probe alone)");
    }

    fn buffer(&self) {
        let audits = [&self.home, &self.project].map(|home| {
            skilltop::internal::buffer_auditor(home, &self.project, &self.probe()).unwrap()
        });
        let mut times = [Vec::new(), Vec::new()];
        for text in (0..201).map(|round| probe_text(495, &format!("[a](lost{round}.md)"))) {
            for (audit, times) in audits.iter().zip(&mut times) {
                times.push(timed(|| assert!(audit(&text) > 0)));
            }
        }
        let [among_all, alone] = times.map(median);
        println!("500-line buffer     skilltop {among_all}, and {alone} with no other skill");
    }
}
