#!/usr/bin/env python3
"""Applies each kind of command and snippet that skilltop offers, and asks the real host whether it worked."""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from layout import ALL_HOSTS, CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, PROJECT, Layout
from layouts import crowded, plugins
from programs import Bench, Installation, enter_isolation, planted
from questions import QUESTIONS

WORKERS = 2
SIZE_TOLERANCE = 0.02
# Each host's own folder in home, and in a project.
FOLDERS = {
    CLAUDE: ("home/.claude", ".claude"),
    CODEX: ("home/.codex", ".codex"),
    GEMINI: ("home/.gemini", ".gemini"),
    COPILOT: ("home/.copilot", ".github"),
    OPENCODE: ("home/.config/opencode", ".opencode"),
}


@dataclass
class Trial:
    """skilltop and one host, in one planted layout."""

    program: Path
    bench: Bench
    host: str

    def skilltop(self, *arguments: str) -> dict[str, Any]:
        return dict(json.loads(self.shell([str(self.program), *arguments, "--json"]).stdout))

    def shell(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        folder = self.bench.root / self.bench.layout.start
        return subprocess.run(
            command, cwd=folder, env=self.bench.environment(), capture_output=True, text=True, check=False
        )

    def apply(self, command: str) -> Iterator[str]:
        """In the command, `claude` is the separate install."""
        done = self.shell(["sh", "-c", 'claude() { "$0" "$@"; }; ' + command, self.bench.installation.program(CLAUDE)])
        if done.returncode != 0:
            yield f"`{command}` failed: {done.stderr}"

    def listed(self) -> dict[str, str]:
        return dict(self.ask()[0])

    def ask(self) -> tuple[list[tuple[str, str]], int]:
        """The entries of the host's listing, and its size."""
        self.bench.stand_in.requests.clear()
        answer = QUESTIONS[self.host](self.bench)
        return answer.listed, len(answer.listing or "")

    def doctors_repairs(self, rule: str) -> list[str]:
        return [finding["repair"] for finding in self.skilltop("doctor")["findings"] if finding["rule"] == rule]

    def apply_doctors_repairs(self, rule: str) -> Iterator[str]:
        repairs = self.doctors_repairs(rule)
        if not repairs:
            yield f"the doctor did not report {rule}"
        for repair in repairs:
            yield from self.apply(repair)
        if self.doctors_repairs(rule):
            yield f"the doctor still reports {rule}"


# Each check gives its complaints.
Check = Callable[[Trial], Iterator[str]]
MISPLACED = ("elsewhere", "of-project", "too-deep", "lower-case", "loose")


def misplaced_skills(host: str) -> Layout:
    layout = Layout("misplaced")
    layout.repository()
    layout.trust()
    root = f"{FOLDERS[host][0]}/skills"
    layout.skill("home/.cursor/skills/elsewhere")
    layout.skill(f"{PROJECT}/.cursor/skills/of-project")
    layout.skill(f"{root}/.a/b/c/d/e/f/too-deep")
    layout.write(f"{root}/lower-case/skill.md", "---\nname: lower-case\ndescription: Is small.\n---\n")
    layout.write(f"{root}/loose.md", "---\nname: loose\ndescription: Is loose.\n---\n")
    layout.link(f"{root}/dangling", "nowhere")
    layout.link(f"{root}/looping", "looping")
    return layout


def check_commands(trial: Trial) -> Iterator[str]:
    yield from (f"{name} was listed before its repair" for name in trial.listed() if name in MISPLACED)
    for rule in ("stray-file", "broken-symlink", "symlink-loop"):
        yield from trial.apply_doctors_repairs(rule)
    for name in MISPLACED:
        if command := trial.skilltop("show", name)["cards"][0]["available_in"][trial.host]["fix"]:
            yield from trial.apply(command)
    listed = trial.listed()
    yield from (f"{name} is not listed after its repair" for name in MISPLACED if name not in listed)


def check_plugin_repairs(trial: Trial) -> Iterator[str]:
    """A marketplace in a folder needs no cache, so this one is made to look like a clone."""
    top = trial.bench.root / "home/.claude/plugins"
    shutil.copytree(trial.bench.root / plugins.MARKET, top / "marketplaces/shop")
    known = json.loads((top / "known_marketplaces.json").read_text())
    source = {"source": "github", "repo": "shop/shop"}
    known["shop"] |= {"source": source, "installLocation": str(top / "marketplaces/shop")}
    (top / "known_marketplaces.json").write_text(json.dumps(known))
    settings = top.with_name("settings.json")
    settings.write_text(json.dumps({"enabledPlugins": json.loads(settings.read_text())["enabledPlugins"]}))

    shutil.copytree(top / "cache/shop/tea/1.2.0", top / "cache/shop/tea/1.0.0")
    shutil.rmtree(top / "cache/shop/custom")
    (top / "cache/shop/tea/1.2.0/skills/tea-skill/SKILL.md").write_text("---\ndescription: Has drifted.\n---\n")
    for rule in ("stale-plugin-cache", "plugin-missing", "plugin-drift"):
        yield from trial.apply_doctors_repairs(rule)
    listed = trial.listed()
    for name in ("tea:tea-skill", "custom:custom-skill"):
        if not listed.get(name, "").startswith("Brews"):
            yield f"{name} is listed as {listed.get(name)!r} after its repair"


def skills_to_cut(host: str) -> Layout:
    """A user's skill, a project's and a plugin's, beside one that is off already."""
    if host in (CLAUDE, CODEX, COPILOT):
        layout = plugins.installed("cuts", host, ["tea", "custom"])
    else:
        layout = Layout("cuts")
        layout.write_json("home/.gemini/extensions/tea/gemini-extension.json", {"name": "tea", "version": "1"})
        layout.skill("home/.gemini/extensions/tea/skills/tea-skill")
    layout.repository()
    layout.trust()
    user, project = FOLDERS[host]
    for name in ("kept", "cut", "off-already"):
        layout.skill(f"{user}/skills/{name}-folder", name=name)
    layout.skill(f"{PROJECT}/{project}/skills/cut-here")
    layout.write("home/.claude/commands/cut-command.md", "---\ndescription: Is a command.\n---\n")
    layout.write_json("home/.claude/settings.json", {"skillOverrides": {"off-already-folder": "off"}})
    layout.write("home/.codex/config.toml", '[[skills.config]]\nname = "off-already"\nenabled = false\n')
    layout.write_json("home/.gemini/settings.json", {"skills": {"disabled": ["off-already"]}})
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": ["off-already"]})
    layout.write_json("home/.config/opencode/opencode.json", {"permission": {"skill": {"off-already": "deny"}}})
    return layout


def merged(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new


def add_snippets(plan: dict[str, Any]) -> None:
    for snippet in plan["settings"]:
        file = Path(snippet["file"])
        file.parent.mkdir(parents=True, exist_ok=True)
        old = file.read_text() if file.exists() else ""
        if file.suffix == ".toml":
            file.write_text(f"{old}\n{snippet['text']}")
        else:
            file.write_text(json.dumps(merged(json.loads(old or "{}"), json.loads(snippet["text"]))))


def check_plan(trial: Trial, plan: dict[str, Any]) -> Iterator[str]:
    """After the snippets, the host must list just what was not cut, at the size that was foreseen."""
    add_snippets(plan)
    listed, size = trial.ask()
    cuts = {cut["name"] for cut in plan["cuts"]}
    kept = [row for row in plan["entries"] if not {row["name"], row["source"].removeprefix("plugin ")} & cuts]
    # Copilot CLI takes a plugin's prefix away once no other plugin has that name.
    names = [sorted(name.split(":")[-1] for name in each) for each in ([row["name"] for row in kept], dict(listed))]
    if not cuts or set(names[0]) != set(names[1]):
        yield f"after cutting {cuts}, these differ: {set(names[0]) ^ set(names[1])}"
    if abs(size - plan["listing_chars_after"]) > SIZE_TOLERANCE * size:
        yield f"the listing has {size} characters, and not {plan['listing_chars_after']}"


def check_chosen_cuts(trial: Trial) -> Iterator[str]:
    rows = trial.skilltop("budget", "--host", trial.host)["hosts"][0]["entries"]
    names = [row["name"] for row in rows if row["name"].startswith("cut")]
    names += {row["source"].removeprefix("plugin ") for row in rows if row["source"] == "plugin tea"}
    options = [f"--cut={name}" for name in names]
    yield from check_plan(trial, trial.skilltop("budget", "--host", trial.host, *options)["hosts"][0])


def check_suggestion(trial: Trial) -> Iterator[str]:
    yield from check_plan(trial, trial.skilltop("budget", "--host", trial.host)["hosts"][0])
    yield from (f"{name} still has no description" for name, text in trial.listed().items() if not text)


def trials() -> Iterator[tuple[str, Layout, Check]]:
    for host in ALL_HOSTS:
        yield host, misplaced_skills(host), check_commands
        yield host, skills_to_cut(host), check_chosen_cuts
    for host in (CLAUDE, CODEX, COPILOT):
        layout = crowded.crowd("suggestion", 7, 160, (host,))
        yield host, crowded.with_codex_config(layout, crowded.WITH_DESCRIPTIONS), check_suggestion
    yield CLAUDE, plugins.installed("plugins", CLAUDE, ["tea", "custom"]), check_plugin_repairs


def run_trial(program: Path, installation: Installation, host: str, layout: Layout, check: Check) -> bool:
    with planted(layout, installation) as bench:
        for command in layout.commands:
            bench.run(*command).check_returncode()
        complaints = list(check(Trial(program, bench, host)))
    print(f"{layout.name}: {host}: {'; '.join(complaints) or 'ok'}", flush=True)
    return not complaints


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the skilltop to test")
    parser.add_argument("--newest", action="store_true", help="ask the newest hosts instead of the pinned ones")
    arguments = parser.parse_args()
    installation = enter_isolation(arguments.newest)
    with ThreadPoolExecutor(WORKERS) as pool:
        runs = [pool.submit(run_trial, arguments.program.resolve(), installation, *trial) for trial in trials()]
    return 0 if all(run.result() for run in runs) else 1


if __name__ == "__main__":
    sys.exit(main())
