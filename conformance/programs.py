"""Installs the real hosts into a folder of their own, and starts them where they can reach nothing."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from layout import CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, ROOT, Layout
from stand_in import StandIn, serve

SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin"
SECONDS_ALLOWED = 180


@dataclass(frozen=True)
class Package:
    name: str
    # The version that the fixtures are recorded with.
    version: str
    # The program's path below node_modules.
    program: str


PACKAGES = {
    CLAUDE: Package("@anthropic-ai/claude-code", "2.1.358", "@anthropic-ai/claude-code-linux-x64/claude"),
    CODEX: Package("@openai/codex", "0.177.3", "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"),
    GEMINI: Package("@google/gemini-cli", "0.72.0", ".bin/gemini"),
    COPILOT: Package("@github/copilot", "1.0.102", "@github/copilot-linux-x64/copilot"),
    OPENCODE: Package("opencode-ai", "1.19.5", "opencode-linux-x64/bin/opencode"),
}


@dataclass(frozen=True)
class Installation:
    folder: Path

    def program(self, host: str) -> str:
        return str(self.folder / "node_modules" / PACKAGES[host].program)

    def version(self, host: str) -> str | None:
        manifest = self.folder / "node_modules" / PACKAGES[host].name / "package.json"
        return str(json.loads(manifest.read_text())["version"]) if manifest.exists() else None

    def install(self, newest: bool) -> None:
        if not newest and all(self.version(host) == package.version for host, package in PACKAGES.items()):
            return
        names = [f"{package.name}@{'latest' if newest else package.version}" for package in PACKAGES.values()]
        command = ["npm", "install", "--prefix", str(self.folder), "--ignore-scripts", *names]
        subprocess.run(command, stdout=sys.stderr, check=True)


def is_isolated() -> bool:
    return all(name == "lo" for _, name in socket.if_nameindex()) and "HOME" not in os.environ


def enter_isolation(newest: bool) -> Installation:
    """Installs the hosts, and starts this program again with an empty environment and only loopback."""
    installation = Installation(Path(tempfile.gettempdir(), "skilltop-newest-hosts" if newest else "skilltop-hosts"))
    if is_isolated():
        return installation
    installation.install(newest)
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    with_loopback = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"]
    command = ["unshare", "--net", *as_root, *with_loopback, sys.executable, "-B", *sys.argv]
    os.execvpe(command[0], command, {"PATH": SEARCH_PATH, "LANG": "C.UTF-8", "TMPDIR": tempfile.gettempdir()})


@dataclass
class Bench:
    """One planted layout, and all that is needed to start a host in it."""

    installation: Installation
    layout: Layout
    root: Path
    stand_in: StandIn

    def environment(self) -> dict[str, str]:
        if not is_isolated():
            sys.exit("A host is only ever started in a network that has nothing but loopback.")
        address = self.stand_in.address
        own = {name: value.replace(ROOT, str(self.root)) for name, value in self.layout.variables.items()}
        return own | {
            "PATH": SEARCH_PATH,
            "LANG": "C.UTF-8",
            "HOME": str(self.root / "home"),
            "DO_NOT_TRACK": "1",
            "STAND_IN_KEY": "stand-in",
            "ANTHROPIC_API_KEY": "stand-in",
            "ANTHROPIC_BASE_URL": address,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "GEMINI_API_KEY": "stand-in",
            "GOOGLE_GEMINI_BASE_URL": address,
            "GEMINI_CLI_NO_RELAUNCH": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{address}/v1",
            "COPILOT_MODEL": "gpt-4.1",
            # Copilot CLI unpacks itself here, which is too slow to repeat in each home.
            "COPILOT_CACHE_HOME": str(self.installation.folder / "copilot-cache"),
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_AUTOUPDATE": "1",
        }

    def run(self, host: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Files take the output, since some hosts cut it short on a pipe."""
        command = [self.installation.program(host), *(word.replace(ROOT, str(self.root)) for word in arguments)]
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            done = subprocess.run(
                command,
                cwd=self.root / self.layout.start,
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                timeout=SECONDS_ALLOWED,
                check=False,
            )
            output.seek(0)
            errors.seek(0)
            printed, complaints = output.read().decode(errors="replace"), errors.read().decode(errors="replace")
        return subprocess.CompletedProcess(command, done.returncode, printed, complaints)

    def start_server(self, host: str, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.installation.program(host), *arguments],
            cwd=self.root / self.layout.start,
            env=self.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )


@contextmanager
def planted(layout: Layout, installation: Installation) -> Iterator[Bench]:
    """Plants the layout in a scratch folder, which is removed afterwards. The replay's has the same length."""
    with (
        tempfile.TemporaryDirectory(prefix="home", dir="/tmp", ignore_cleanup_errors=True) as folder,
        serve() as stand_in,
    ):
        root = Path(folder).resolve()
        layout.plant(root)
        yield Bench(installation, layout, root, stand_in)
