"""Asks each host which skills it loads, and takes its listing from what it sends to the stand-in."""

import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from layout import CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE
from programs import Bench
from stand_in import strings_in

XML_ENTRY = re.compile(r"(?s)<skill>\s*<name>(.*?)</name>\s*(?:<description>(.*?)</description>)?")
CLAUDE_LISTING = re.compile(r"(?s)The following skills are[^\n]*\n\n(.*?)(?:\n\n(?!- )|\n</system|\Z)")
# The group keeps strings, which may hold slashes.
JSON_COMMENT = re.compile(r'(?s)("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/')
CLAUDE_ENTRY = re.compile(r"(?m)^- (.*?)(?: \(\S*\))?(?:: (.*))?$")


class NoAnswer(Exception):
    """The host did not start, or its output has changed its form."""


@dataclass
class Found:
    name: str
    # Claude Code does not say where it found a skill.
    path: str | None
    enabled: bool = True


@dataclass
class Answer:
    found: list[Found]
    # The whole listing, which is None if the host sent no request.
    listing: str | None
    # The name and description of each of its entries.
    listed: list[tuple[str, str]] = field(default_factory=list)
    complaints: str = ""
    # What joined the listing once the layout's files were read.
    listed_later: list[str] = field(default_factory=list)
    # For each skill that the model tried to start, whether it was not allowed to.
    denied: dict[str, bool] = field(default_factory=dict)


def ask_claude_code(bench: Bench) -> Answer:
    layout = bench.layout
    bench.stand_in.calls = [("Skill", {"skill": name}) for name in layout.starts]
    bench.stand_in.calls += [("Read", {"file_path": str(bench.root / path)}) for path in layout.reads]
    done = bench.run(CLAUDE, "-p", "hi", "--output-format", "stream-json", "--verbose")
    events = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    start = next((event for event in events if event.get("subtype") == "init"), None)
    if start is None or not bench.stand_in.requests:
        raise NoAnswer(done.stderr or done.stdout)

    listing = "".join(claude_listings(bench.stand_in.requests[0]))
    listed = CLAUDE_ENTRY.findall(listing)
    # No one list is whole. The first lacks skills without a description, and those that only the model starts.
    names = dict.fromkeys([*start["skills"], *start["slash_commands"], *(name for name, _ in listed)])
    answer = Answer([Found(name, None) for name in names], listing, listed, done.stderr)

    later = CLAUDE_ENTRY.findall("\n".join(claude_listings(bench.stand_in.requests[-1])))
    answer.listed_later = [name for name, _ in later if name not in names]
    denials = [denial["tool_input"] for event in events for denial in event.get("permission_denials", [])]
    answer.denied = {name: {"skill": name} in denials for name in layout.starts}
    return answer


def claude_listings(request: object) -> list[str]:
    return [listing for text in strings_in(request) for listing in CLAUDE_LISTING.findall(text)]


def ask_codex(bench: Bench) -> Answer:
    address = bench.stand_in.address
    provider = f'model_providers.m={{name="m",base_url="{address}/v1",env_key="STAND_IN_KEY",wire_api="responses"}}'
    done = bench.run(CODEX, "exec", "--skip-git-repo-check", "-c", 'model_provider="m"', "-c", provider, "hi")
    if not bench.stand_in.requests:
        raise NoAnswer(done.stderr)
    listing = bench.stand_in.text_between("<skills_instructions>", "</skills_instructions>")

    folder = str(bench.root / bench.layout.start)
    messages = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "conformance", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "skills/list", "params": {"cwds": [folder], "forceReload": True}},
    ]
    with bench.start_server(CODEX, "app-server") as server:
        assert server.stdin and server.stdout
        for message in messages:
            print(json.dumps(message), file=server.stdin, flush=True)
        reply = next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == 2)
        server.kill()
    result = reply["result"]["data"][0]
    found = [Found(skill["name"], skill["path"], skill["enabled"]) for skill in result["skills"]]
    names = "|".join(re.escape(skill.name) for skill in found)
    listed = re.findall(rf"(?m)^- ({names}): (?:(.*) )?\(file: .*\)$", listing)
    complaints = "\n".join(f"{error['path']}: {error['message']}" for error in result["errors"])
    return Answer(found, listing, listed, complaints)


def ask_gemini_cli(bench: Bench) -> Answer:
    done = bench.run(GEMINI, "skills", "list", "--all")
    if done.returncode != 0:
        raise NoAnswer(done.stderr)
    row = r"(?ms)^([^\n]*)\n? \[(Enabled|Disabled)\][^\n]*\n  Description: .*?\n  Location: +([^\n]+)"
    found = [Found(name, path, state == "Enabled") for name, state, path in re.findall(row, done.stdout)]
    choose_gemini_login(bench)
    # Without a terminal, it sends nothing from a folder that is not trusted.
    bench.run(GEMINI, "-p", "hi", "-m", "gemini-2.5-pro")
    if not bench.stand_in.requests:
        return Answer(found, None, [], done.stderr)
    listing = bench.stand_in.text_between("<available_skills>", "</available_skills>")
    listed = [(name.removesuffix("\n"), text) for name, text in XML_ENTRY.findall(listing)]
    return Answer(found, listing, listed, done.stderr)


def choose_gemini_login(bench: Bench) -> None:
    """Gemini CLI takes the kind of login for another address from its settings alone."""
    home = bench.environment().get("GEMINI_CLI_HOME", bench.root / "home")
    file = Path(home, ".gemini/settings.json")
    settings = json.loads(re.sub(JSON_COMMENT, r"\1", file.read_text(encoding="utf-8-sig"))) if file.exists() else {}
    settings.setdefault("security", {})["auth"] = {"selectedType": "gemini-api-key"}
    settings["privacy"] = {"usageStatisticsEnabled": False}
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(settings))


def ask_copilot(bench: Bench) -> Answer:
    done = bench.run(COPILOT, "skill", "list", "--json")
    asked = bench.run(COPILOT, "-p", "hi")
    if not done.stdout or not bench.stand_in.requests:
        raise NoAnswer(done.stderr + asked.stderr)
    found = [Found(skill["name"], skill["path"], skill["enabled"]) for skill in json.loads(done.stdout)]
    listing = bench.stand_in.text_between("<available_skills>", "</available_skills>")
    listed = [(html.unescape(name), html.unescape(text)) for name, text in XML_ENTRY.findall(listing)]
    if names := re.search(r"\(invoke by name\): (.*?)(?:\.\.\. and \d+ more)?\n", listing):
        listed += [(name, "") for name in names[1].split(", ")]
    return Answer(found, listing, listed, done.stderr)


def ask_opencode(bench: Bench) -> Answer:
    done = bench.run(OPENCODE, "debug", "skill", "--pure")
    asked = bench.run(OPENCODE, "run", "--pure", "--title", "hi", "-m", "anthropic/claude-sonnet-4-5", "hi")
    if not done.stdout or not bench.stand_in.requests:
        raise NoAnswer(done.stderr + asked.stderr)
    found = [Found(skill["name"], skill["location"]) for skill in json.loads(done.stdout)]
    listing = bench.stand_in.text_between("<available_skills>", "</available_skills>")
    return Answer(found, listing, XML_ENTRY.findall(listing), done.stderr)


QUESTIONS: dict[str, Callable[[Bench], Answer]] = {
    CLAUDE: ask_claude_code,
    CODEX: ask_codex,
    GEMINI: ask_gemini_cli,
    COPILOT: ask_copilot,
    OPENCODE: ask_opencode,
}
