"""Where a skill lies: roots, depth, hidden and ignored folders, links, clashes and git's checkouts."""

from layout import CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, PROJECT, ROOT, Layout

FOLDERS = (
    ".claude/skills",
    ".agents/skills",
    ".codex/skills",
    ".gemini/skills",
    ".github/skills",
    ".copilot/skills",
    ".opencode/skills",
    ".opencode/skill",
    ".config/opencode/skills",
    ".config/opencode/skill",
    ".config/agents/skills",
    ".cursor/skills",
    ".agent/skills",
)
# One project root for each host, and the shared one.
PROJECT_ROOTS = (".claude", ".agents", ".codex", ".gemini", ".github", ".opencode")


def label(path: str) -> str:
    return path.replace(".", "").replace("/", "-")


def in_every_root(layout: Layout, folder: str, tag: str) -> None:
    for root in PROJECT_ROOTS:
        layout.skill(f"{folder}/{root}/skills/{tag}-{label(root)}")


def roots() -> Layout:
    layout = Layout("roots")
    layout.repository()
    layout.trust()
    for folder in FOLDERS:
        layout.skill(f"home/{folder}/user-{label(folder)}")
        layout.skill(f"{PROJECT}/{folder}/project-{label(folder)}")
    layout.skill(f"{PROJECT}/skills/plain")
    return layout


def moved_roots() -> Layout:
    layout = Layout("moved-roots")
    moves = {"CLAUDE_CONFIG_DIR": "c", "CODEX_HOME": "x", "COPILOT_HOME": "p", "XDG_CONFIG_HOME": "d"}
    layout.variables = {name: f"{ROOT}/home/{folder}" for name, folder in moves.items()}
    layout.variables |= {"GEMINI_CLI_HOME": f"{ROOT}/home/g", "OPENCODE_CONFIG_DIR": f"{ROOT}/home/o"}
    layout.variables["COPILOT_SKILLS_DIRS"] = f"{ROOT}/home/more,{ROOT}/home/most"
    layout.write_json("home/g/.gemini/trustedFolders.json", {f"{ROOT}/{PROJECT}": "TRUST_FOLDER"})
    moved = ("c/skills", "x/skills", "p/skills", "d/opencode/skills", "g/.gemini/skills", "g/.agents/skills")
    for folder in (*moved, "o/skills", "more", "most", *FOLDERS):
        layout.skill(f"home/{folder}/in-{label(folder)}")
    return layout


def shapes(root: str, hosts: tuple[str, ...]) -> Layout:
    """Every shape that a root's content can take."""
    layout = Layout(f"shapes-{label(root)}", hosts)
    layout.repository()
    layout.trust()
    for depth in range(1, 10):
        layout.skill(f"{root}/{'d/' * (depth - 1)}depth-{depth}")
    for folder in (".dotted", ".hidden/below-dot", "group/.inner-dot", "_draft", "outer", "outer/inner"):
        layout.skill(f"{root}/{folder}", name=label(folder).strip("_"))
    layout.skill(f"{root}/outer/references/chapter")
    for folder in ("node_modules", "dist", "build", "target", "vendor", "venv", "__pycache__", ".git"):
        layout.skill(f"{root}/{folder}/below-{label(folder)}")
    layout.skill(f"{root}/ignored")
    layout.write(f"{root}/.gitignore", "ignored\n")
    layout.write(f"{root}/lower/skill.md", "---\nname: lower\ndescription: Is in lower case.\n---\n")
    layout.write(f"{root}/mixed/Skill.md", "---\nname: mixed\ndescription: Is in mixed case.\n---\n")
    layout.write(f"{root}/loose.md", "---\nname: loose\ndescription: Has no folder.\n---\n")
    layout.folder(f"{root}/folder-file/SKILL.md")

    store = f"{ROOT}/home/store"
    for name in ("linked", "file-link", "renamed", "chained", "set/member", "twice"):
        layout.skill(f"home/store/{name}")
    layout.link(f"{root}/linked", f"{store}/linked")
    layout.link(f"{root}/file-link/SKILL.md", f"{store}/file-link/SKILL.md")
    layout.link(f"{root}/other-name", f"{store}/renamed")
    layout.link("home/store/hop", "chained")
    layout.link(f"{root}/chained", f"{store}/hop")
    layout.link(f"{root}/linked-set", f"{store}/set")
    layout.link(f"{root}/twice", f"{store}/twice")
    layout.link(f"{root}/twice-again", f"{store}/twice")
    layout.link(f"{root}/dangling", "nowhere")
    layout.link(f"{root}/loop", "loop")

    layout.write_json(f"{root}/bundle/.claude-plugin/plugin.json", {"name": "kit"})
    layout.skill(f"{root}/bundle/skills/bundled")
    layout.write_json("home/store/tools/.claude-plugin/plugin.json", {"name": "tools"})
    layout.skill("home/store/tools/skills/from-plugin")
    layout.link(f"{root}/from-plugin", f"{store}/tools/skills/from-plugin")
    return layout


def root_is_skill() -> Layout:
    layout = Layout("root-is-skill")
    layout.trust()
    for root in PROJECT_ROOTS:
        layout.skill(f"{PROJECT}/{root}/skills", name=f"top-{label(root)}")
        layout.skill(f"{PROJECT}/{root}/skills/below-{label(root)}")
    return layout


def clashes() -> Layout:
    """Each pair of roots shares one name, from a subfolder of a repository."""
    layout = Layout("clashes", start=f"{PROJECT}/app")
    layout.repository()
    layout.trust()
    places = [f"{PROJECT}/app/{root}/skills" for root in (".claude", ".agents", ".gemini", ".github")]
    places += [f"{PROJECT}/{root}/skills" for root in (".claude", ".agents", ".github")]
    places += [f"home/{root}/skills" for root in (".claude", ".agents", ".gemini", ".copilot")]
    for one, first in enumerate(places):
        for other, second in enumerate(places[:one]):
            layout.skill(f"{first}/pair-{other}-{one}")
            layout.skill(f"{second}/pair-{other}-{one}")
    return layout


def clashes_in_root() -> Layout:
    layout = Layout("clashes-in-root")
    layout.trust()
    for root in ("home/.claude/skills", "home/.agents/skills"):
        tag = label(root.split("/")[1])
        for folder in ("jug", "jug-old", "jug copy", "jug2"):
            layout.skill(f"{root}/{folder}", name=f"jug-{tag}")
        for folder in ("a-copy", "kettle", "z-copy", ".kettle-backup"):
            layout.skill(f"{root}/{folder}", name=f"kettle-{tag}")
        layout.skill(f"{root}/a-pot", name=f"pot-{tag}")
        layout.skill(f"{root}/pot-{tag}")
        layout.skill(f"{root}/upper", name=f"Cup-{tag}")
        layout.skill(f"{root}/lower", name=f"cup-{tag}")
        for name in ("debug", "simplify", "init", "clear", "skill-creator", "github-pr-media", "customize-opencode"):
            layout.skill(f"{root}/{name}")
        # The stronger copy is one that most hosts refuse, or keep from the model.
        project = root.replace("home", PROJECT)
        for name, keys in (
            ("broken", 'note: "x\n'),
            ("manual", "disable-model-invocation: true\n"),
            ("paths", "paths: a\n"),
        ):
            layout.skill(f"{root}/user-{name}-{tag}", keys=keys)
            layout.skill(f"{project}/user-{name}-{tag}")
            layout.skill(f"{root}/project-{name}-{tag}")
            layout.skill(f"{project}/project-{name}-{tag}", keys=keys)
    return layout


def checkout(name: str, start: str) -> Layout:
    """Skills in the start folder, in each folder above it, and in one below."""
    layout = Layout(f"checkout-{name}", start=start)
    layout.trust(start.split("/")[0])
    parts = start.split("/")
    for length in range(1, len(parts) + 1):
        in_every_root(layout, "/".join(parts[:length]), parts[length - 1])
    in_every_root(layout, f"{start}/below", "below")
    return layout


def checkouts() -> list[Layout]:
    start = "home/code/work/app"
    subfolder = checkout("subfolder", start)
    subfolder.repository("home/code/work")

    nested = checkout("nested", start)
    nested.repository("home/code")
    nested.repository("home/code/work")

    submodule = checkout("submodule", start)
    submodule.repository("home/code")
    submodule.git_folder("home/code/.git/modules/work")
    submodule.write("home/code/work/.git", "gitdir: ../.git/modules/work\n")

    worktree = checkout("worktree", start)
    add_worktree(worktree, "home/main", "home/code/work")
    in_every_root(worktree, "home/main", "main")

    bare_worktree = Layout("checkout-worktree-without-skills", start="home/main/.claude/worktrees/w")
    bare_worktree.trust("home")
    add_worktree(bare_worktree, "home/main", bare_worktree.start)
    in_every_root(bare_worktree, "home/main", "main")

    empty_git = checkout("empty-git-folder", start)
    empty_git.folder("home/code/work/.git")

    dotfiles = checkout("home-is-repository", start)
    dotfiles.repository("home")

    others = [checkout("no-git", start), checkout("outside-home", "srv/work/app"), checkout("in-home", "home")]
    return [subfolder, nested, submodule, worktree, bare_worktree, empty_git, dotfiles, *others]


def add_worktree(layout: Layout, main: str, worktree: str) -> None:
    layout.repository(main)
    record = f"{main}/.git/worktrees/w"
    layout.write(f"{record}/HEAD", "ref: refs/heads/w\n")
    layout.write(f"{record}/commondir", "../..\n")
    layout.write(f"{record}/gitdir", f"{ROOT}/{worktree}/.git\n")
    layout.write(f"{worktree}/.git", f"gitdir: {ROOT}/{record}\n")


def touched_later() -> Layout:
    """Skills that Claude Code lists once a file is read."""
    layout = Layout("touched-later", (CLAUDE,))
    layout.repository()
    layout.write(f"{PROJECT}/.gitignore", "ignored\n")
    layout.skill(f"{PROJECT}/.claude/skills/by-glob", keys='paths: "*.tea"\n')
    layout.skill(f"{PROJECT}/.claude/skills/also-above")
    layout.skill(f"{PROJECT}/app/.claude/skills/also-above")
    for folder in ("app", "packages/web/ui", "ignored", ".hidden"):
        layout.skill(f"{PROJECT}/{folder}/.claude/skills/in-{label(folder)}")
        layout.write(f"{PROJECT}/{folder}/green.tea", "Leaves.\n")
        layout.reads.append(f"{PROJECT}/{folder}/green.tea")
    return layout


def layouts() -> list[Layout]:
    return [
        roots(),
        moved_roots(),
        shapes("home/.claude/skills", (CLAUDE, OPENCODE)),
        shapes("home/.agents/skills", (CODEX, GEMINI, COPILOT)),
        shapes(f"{PROJECT}/.claude/skills", (CLAUDE, COPILOT)),
        shapes(f"{PROJECT}/.agents/skills", (CODEX, GEMINI, OPENCODE)),
        shapes("home/.config/opencode/skills", (OPENCODE,)),
        root_is_skill(),
        touched_later(),
        clashes(),
        clashes_in_root(),
        *checkouts(),
    ]
