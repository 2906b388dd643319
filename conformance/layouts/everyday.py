"""Homes of five everyday users, with the slips that each of them would make."""

from layout import PROJECT, ROOT, Layout

HOME_CLAUDE, HOME_AGENTS = "home/.claude/skills", "home/.agents/skills"
HOME_CODEX, HOME_GEMINI = "home/.codex/skills", "home/.gemini/skills"
HOME_COPILOT, HOME_OPENCODE = "home/.copilot/skills", "home/.config/opencode/skills"
WORK_CLAUDE, WORK_AGENTS = f"{PROJECT}/.claude/skills", f"{PROJECT}/.agents/skills"
WORK_CODEX, WORK_GEMINI = f"{PROJECT}/.codex/skills", f"{PROJECT}/.gemini/skills"
WORK_GITHUB, WORK_OPENCODE = f"{PROJECT}/.github/skills", f"{PROJECT}/.opencode/skills"
BODY = "\n# Steps\n\n1. Read what the user points at.\n2. Propose the smallest change.\n"


def layouts() -> list[Layout]:
    return [dotfiles_keeper(), monorepo_team(), windows_convert(), blog_copier(), declutterer()]


def text(name: str, description: str, keys: str = "") -> str:
    return f"---\nname: {name}\ndescription: {description}\n{keys}---\n{BODY}"


def crlf(content: str) -> str:
    return content.replace("\n", "\r\n")


def add(layout: Layout, root: str, folder: str, description: str, keys: str = "", name: str = "") -> None:
    layout.write(f"{root}/{folder}/SKILL.md", text(name or folder.rsplit("/", 1)[-1], description, keys))


def raw(layout: Layout, root: str, folder: str, content: str | bytes) -> None:
    layout.write(f"{root}/{folder}/SKILL.md", content)


def dotfiles_keeper() -> Layout:
    """Keeps skills in a dotfiles repository and links them into place in several styles."""
    layout = Layout("everyday-dotfiles-keeper")
    layout.repository()
    layout.trust()
    layout.repository("home/dotfiles")
    shared, single = "home/dotfiles/agents/skills", "home/dotfiles/extras"
    layout.link(HOME_AGENTS, "../dotfiles/agents/skills")

    add(layout, shared, "commit-message", "Writes a commit message from the staged diff.")
    add(layout, shared, "shell-review", "Checks shell scripts for quoting mistakes.", "license: MIT\n")
    add(layout, shared, "tmux-panes", "Arranges tmux panes for a new project.")
    add(layout, shared, "nvim-keymap", "Finds clashing key maps in a Neovim configuration.")
    layout.link(f"{HOME_CLAUDE}/commit-message", "../../.agents/skills/commit-message")
    layout.link(f"{HOME_CLAUDE}/shell-review", f"{ROOT}/{shared}/shell-review")
    layout.link(f"{HOME_CLAUDE}/panes", "../../dotfiles/agents/skills/tmux-panes/")
    layout.link(f"{HOME_CODEX}/commit-message", "../../.claude/skills/commit-message")
    add(layout, HOME_CLAUDE, "ssh-config", "Tidies host blocks in an SSH configuration.", "allowed-tools: Read Grep\n")
    add(layout, HOME_CLAUDE, "cron-explain", "Explains a crontab line in plain words.")
    add(layout, HOME_CODEX, "makefile-help", "Adds a help target to a Makefile.")
    add(layout, HOME_GEMINI, "man-summary", "Sums up a manual page in ten lines.")
    add(layout, HOME_COPILOT, "pr-summary", "Drafts the summary of a pull request.")
    add(layout, WORK_AGENTS, "run-tests", "Runs the tests that cover the changed files.")
    add(layout, WORK_CLAUDE, "cut-release", "Tags a release and updates the changelog.")
    add(layout, WORK_GITHUB, "label-issue", "Suggests labels for a new issue.")
    add(layout, "home/dotfiles/opencode/skills", "font-check", "Finds glyphs that the terminal font lacks.")
    layout.link("home/.config/opencode", "../dotfiles/opencode")

    # Linked file by file, as `stow --no-folding` does.
    add(layout, single, "git-tidy", "Lists merged branches that can go.")
    layout.link(f"{HOME_CLAUDE}/git-tidy/SKILL.md", "../../../dotfiles/extras/git-tidy/SKILL.md")
    add(layout, single, "env-example", "Keeps the example environment file in step with the code.")
    layout.link(f"{WORK_AGENTS}/env-example/SKILL.md", f"{ROOT}/{single}/env-example/SKILL.md")

    add(layout, single, "zsh-startup", "Measures what slows the start of zsh.")
    layout.link(f"{HOME_CLAUDE}/zsh-startup", "dotfiles/extras/zsh-startup")
    add(layout, single, "brew-bundle", "Sorts and comments a Brewfile.")
    layout.link(f"{HOME_GEMINI}/brew-bundle", "~/dotfiles/extras/brew-bundle")
    layout.link(f"{HOME_CLAUDE}/old-notes", f"{ROOT}/home/.dotfiles/skills/old-notes")
    # A second `ln -s` put the link inside its own target.
    layout.link(f"{shared}/shell-review/shell-review", f"{ROOT}/{shared}/shell-review")

    add(layout, "home/dotfiles/writing", "proofread", "Fixes spelling without changing the tone.")
    add(layout, "home/dotfiles/writing", "shorten", "Cuts a draft to half its length.")
    layout.link(f"{HOME_CLAUDE}/writing", "../../dotfiles/writing")
    add(layout, shared, "commit-message.bak", "Writes commit messages in the older style.", name="commit-message")
    add(layout, shared, ".archive/vim-plugins", "Updates a list of Vim plugins.")
    add(layout, HOME_CLAUDE, "nvim-keymap", "Lists Neovim key maps by leader key.")
    layout.write(f"{shared}/tmux-panes/SKILL.md~", text("tmux-panes", "Splits a tmux window in three."))
    layout.write(f"{shared}/host-setup/SKILL.md.tmpl", text("host-setup", "Sets up {{ .chezmoi.hostname }} anew."))
    add(layout, shared, "systemd_unit", "Writes a systemd user unit.")
    add(layout, shared, "gpg-renew", "Renews a key. Use when: gpg reports that it has expired.")
    add(layout, shared, "backup-plan", "Plans nightly backups.", "metadata:\n\tauthor: me\n")
    raw(layout, shared, "alias-finder", "# vim: ft=markdown\n" + text("alias-finder", "Suggests shell aliases."))
    layout.write(f"{shared}/xdg-clean/skill.md", text("xdg-clean", "Moves stray dot files into XDG folders."))
    return layout


def monorepo_team() -> Layout:
    """Starts in one service of a repository to which many people add skills."""
    layout = Layout("everyday-monorepo-team", start=f"{PROJECT}/services/billing")
    layout.repository()
    layout.trust()
    here = layout.start

    add(layout, WORK_AGENTS, "affected-packages", "Lists the packages that a change touches.")
    add(layout, WORK_AGENTS, "add-package", "Scaffolds a workspace package.", "metadata:\n  owner: platform\n")
    add(layout, WORK_AGENTS, "deploy", "Deploys any service through the shared pipeline.")
    layout.link(f"{WORK_CLAUDE}/affected-packages", "../../.agents/skills/affected-packages")
    add(layout, WORK_CLAUDE, "code-owners", "Finds the team that owns a path.")
    add(layout, WORK_CLAUDE, "flaky-test", ">-\n  Tracks down a test that fails now and then.\n  Use after a red run.")
    add(layout, WORK_GITHUB, "ci-triage", "Reads a failed workflow log and names the cause.")
    add(layout, WORK_CODEX, "proto-change", "Checks that a protobuf change stays compatible.")
    add(layout, WORK_GEMINI, "design-record", "Starts an architecture decision record.")
    add(layout, WORK_OPENCODE, "bump-deps", "Raises one dependency across all packages.")
    add(layout, f"{here}/.agents/skills", "invoice-fixture", "Builds an invoice for use in tests.")
    add(layout, f"{here}/.claude/skills", "tax-rules", "Explains which tax rule applies to an order.")
    add(layout, f"{here}/.github/skills", "refund-flow", "Traces a refund through the ledger.")
    add(layout, f"{here}/.gemini/skills", "dunning-mail", "Drafts a reminder for a late payment.")
    add(layout, f"{PROJECT}/services/.agents/skills", "health-check", "Adds a health endpoint to a service.")
    add(layout, HOME_AGENTS, "standup", "Sums up yesterday's commits for the standup.")

    add(layout, f"{here}/.agents/skills", "deploy", "Deploys billing after the ledger has been frozen.")
    add(layout, HOME_CLAUDE, "code-owners", "Looks up reviewers from a private list.")
    add(layout, f"{here}/.claude/skills", "flaky-test", "Reruns billing tests with a fixed clock.")
    add(layout, WORK_CLAUDE, "ci-triage", "Sorts CI failures into ours and the runner's.")
    add(layout, f"{PROJECT}/apps/web/.claude/skills", "storybook", "Writes a story for a component.")
    add(layout, WORK_AGENTS, "backend/db-migration", "Writes a reversible database migration.")
    add(layout, WORK_CLAUDE, "frontend/a11y-audit", "Audits a page for keyboard access.")
    add(layout, WORK_AGENTS, "add-package/template", "Describes how to work in the new package.", name="package-guide")
    add(layout, WORK_AGENTS, "add-worker", "Scaffolds a queue worker.", name="add-package")
    add(layout, WORK_CLAUDE, "lint-ts", "Fixes lint findings in TypeScript.", "paths: **/*.ts\n")
    add(layout, WORK_CLAUDE, "ledger-sql", "Reviews ledger queries.", 'paths:\n  - "**/*.sql"\n')
    add(layout, WORK_AGENTS, "on-call", "Hands over the pager.", "owner: @acme/sre\n")
    add(layout, WORK_AGENTS, "feature-flag", "Adds a feature flag.", "version: 1.2\nlicense: MIT\nversion: 1.3\n")
    add(layout, f"{here}/.agents/skills", "reconcile", "Matches payouts to orders.", name="billing:reconcile")
    raw(
        layout,
        WORK_AGENTS,
        "release-train",
        "---\nname: release-train\n<<<<<<< HEAD\ndescription: Prepares the Tuesday release.\n=======\n"
        f"description: Prepares the weekly release branch.\n>>>>>>> release-docs\n---\n{BODY}",
    )
    add(layout, WORK_AGENTS, "generated-client", "Regenerates the API client from its schema.")
    layout.write(f"{PROJECT}/.gitignore", "node_modules/\ngenerated-*/\n.claude/settings.local.json\n")
    layout.write_json(f"{PROJECT}/.claude/settings.json", {"skillOverrides": {"affected-packages": "name-only"}})
    layout.write_json(f"{PROJECT}/opencode.json", {"permission": {"skill": {"deploy": "ask", "bump-*": "deny"}}})
    return layout


def windows_convert() -> Layout:
    """Brought a profile over from Windows, with files saved by Notepad and PowerShell."""
    layout = Layout("everyday-windows-convert")
    layout.repository()
    layout.trust()

    add(layout, HOME_AGENTS, "bash-for-powershell", "Turns a PowerShell pipeline into bash.")
    add(layout, HOME_AGENTS, "apt-help", "Finds the Linux package for a Windows tool.")
    add(layout, HOME_CLAUDE, "file-modes", "Explains Unix permissions on a file.")
    add(layout, HOME_CLAUDE, "wsl-paths", r"'Maps C:\Users paths to their mount points.'")
    add(layout, HOME_CODEX, "nuget-audit", "Lists outdated NuGet packages.")
    add(layout, HOME_GEMINI, "excel-formula", "Explains a nested spreadsheet formula.")
    add(layout, HOME_OPENCODE, "docker-dotnet", "Writes a Dockerfile for a .NET service.")
    add(layout, WORK_AGENTS, "ef-migration", "Adds an Entity Framework migration.")
    add(layout, WORK_CLAUDE, "xunit-theory", "Folds similar tests into one theory.")
    add(layout, WORK_GITHUB, "pipeline-port", "Ports a build pipeline to a workflow file.")
    raw(layout, HOME_COPILOT, "linq-review", crlf(text("linq-review", "Spots queries that are enumerated twice.")))
    raw(layout, WORK_AGENTS, "nullable", crlf(text("nullable", "Turns on nullable references, one file at a time.")))
    raw(layout, HOME_CLAUDE, "razor-page", crlf(text("razor-page", ">\n  Adds a Razor page\n  with its model.")))
    raw(layout, WORK_CLAUDE, "app-settings", crlf(text("app-settings", '"Compares settings: staging and live."')))

    raw(layout, HOME_AGENTS, "event-log", crlf(text("event-log", "Reads an exported event log.")).encode("utf-8-sig"))
    raw(layout, WORK_CLAUDE, "sln-tidy", text("sln-tidy", "Drops dead projects from a solution.").encode("utf-8-sig"))
    wide = "\ufeff" + crlf(text("iis-rewrite", "Converts IIS rewrite rules for nginx."))
    raw(layout, HOME_AGENTS, "iis-rewrite", wide.encode("utf-16-le"))
    ansi = crlf(text("expense-report", "Totals the month’s receipts in € – by project."))
    raw(layout, WORK_AGENTS, "expense-report", ansi.encode("cp1252"))
    ansi_body = crlf(text("status-mail", "Drafts the weekly status mail.") + "Sign off with “Regards”.\n")
    raw(layout, HOME_CLAUDE, "status-mail", ansi_body.encode("cp1252"))
    appended = crlf(text("sql-plan", "Reads a query plan.")).encode() + "Check indexes.\r\n".encode("utf-16-le")
    raw(layout, WORK_AGENTS, "sql-plan", appended)
    raw(layout, HOME_AGENTS, "temp-clean", crlf(text("temp-clean", r'"Lists old files in C:\Users\Public\Temp."')))
    raw(layout, WORK_CLAUDE, "build-all", crlf(text("build-all", "Builds the solution. Note: needs the SDK.")))
    # `echo --- >> SKILL.md` in cmd leaves a blank at the end of each line.
    raw(layout, HOME_AGENTS, "bat-to-sh", text("bat-to-sh", "Rewrites a batch file for sh.").replace("\n", " \r\n"))
    raw(layout, WORK_GITHUB, "resx-sync", text("resx-sync", "Finds missing translations.").replace("\n", "\r\n", 2))
    layout.write(f"{HOME_CLAUDE}/registry/SKILL.md.txt", crlf(text("registry", "Explains a registry export.")))
    layout.write(f"{HOME_AGENTS}/task-scheduler/Skill.md", crlf(text("task-scheduler", "Turns tasks into timers.")))
    layout.write(f"{WORK_AGENTS}/code-sign/SKILL.MD", crlf(text("code-sign", "Signs the installer.")))
    add(layout, HOME_AGENTS, "Meeting Notes", "Turns a transcript into action items.")
    add(layout, HOME_CLAUDE, "file-modes - Copy", "Explains chmod numbers.", name="file-modes")
    add(layout, WORK_AGENTS, "EF-Migration", "Rolls back the last Entity Framework migration.")
    add(layout, HOME_CLAUDE, "log-parser/log-parser", "Counts errors in a web server log.")
    add(layout, "home/.claude/Skills", "hosts-file", "Explains the entries of a hosts file.")
    # Git without symlink support checks a link out as a file that holds its target.
    layout.write(f"{WORK_CLAUDE}/ef-migration", "../../.agents/skills/ef-migration")
    layout.write(f"{HOME_AGENTS}/desktop.ini", crlf("[ViewState]\nFolderType=Generic\n"))
    layout.write(f"{HOME_AGENTS}/apt-help/SKILL.md:Zone.Identifier", crlf("[ZoneTransfer]\nZoneId=3\n"))
    layout.write("home/.codex/config.toml", crlf('[[skills.config]]\nname = "nuget-audit"\nenabled = false\n'))
    return layout


def blog_copier() -> Layout:
    """Pastes skills from blog posts and from a chat window, and seldom reads them."""
    layout = Layout("everyday-blog-copier")
    layout.repository()
    layout.trust()

    add(layout, HOME_CLAUDE, "explain-code", "Explains code with an analogy and a diagram.")
    add(layout, HOME_CLAUDE, "fix-issue", "Fixes an issue by its number.", 'argument-hint: "[number]"\n')
    add(layout, HOME_CLAUDE, "deep-dive", "Surveys an unfamiliar module.", "context: fork\nagent: Explore\n")
    add(layout, HOME_AGENTS, "readme-writer", "|\n  Writes a README.\n\n  Use when:\n  - a project has none")
    add(layout, HOME_AGENTS, "regex-builder", '"Builds a pattern when asked to \\"match this\\"."')
    add(layout, HOME_AGENTS, "tdd", "Writes a failing test before the fix.", "tags: [testing, quality]\n")
    add(layout, HOME_CODEX, "plan-first", "Writes a plan before any edit.", "metadata:\n  short-description: Plan\n")
    add(layout, HOME_GEMINI, "alt-text", "Writes alternative text for images.")
    add(layout, HOME_COPILOT, "docstrings", "Adds docstrings to public functions.")
    add(layout, HOME_OPENCODE, "changelog", "Drafts release notes from merged work.", "compatibility: opencode\n")
    add(layout, WORK_AGENTS, "tailwind-tidy", "Orders utility classes in a template.")
    add(layout, WORK_AGENTS, "seed-data", "Fills the local database with sample rows.")
    add(layout, WORK_CLAUDE, "landing-copy", "Rewrites the headline of a landing page.")
    add(layout, WORK_CLAUDE, "form-checks", "Adds validation to a form.", "allowed-tools:\n  - Read\n  - Edit\n")
    add(layout, WORK_GITHUB, "preview-notes", "Lists what to try in a preview build.")

    raw(layout, HOME_CLAUDE, "api-design", f"```markdown\n{text('api-design', 'Designs REST endpoints.')}```\n")
    raw(layout, HOME_AGENTS, "sql-tuner", "Here is your skill:\n\n" + text("sql-tuner", "Speeds up slow queries."))
    raw(layout, WORK_AGENTS, "seo-audit", "\n" + text("seo-audit", "Audits titles and meta tags."))
    raw(layout, HOME_AGENTS, "brainstorm", text("brainstorm", "Offers ten ideas on a topic.").replace("---", "—"))
    raw(layout, WORK_CLAUDE, "dark-mode", f"---\nname: dark-mode\ndescription: Adds a dark theme.\n{BODY}")
    raw(layout, HOME_AGENTS, "refactor", f"---\n  name: refactor\n  description: Splits long functions.\n  ---\n{BODY}")
    raw(layout, WORK_AGENTS, "css-grid", f"---\nname:\u00a0css-grid\ndescription:\u00a0Lays out a grid.\n---\n{BODY}")
    raw(layout, HOME_CLAUDE, "pitch", f"---\n**name**: pitch\n**description**: Outlines a pitch deck.\n---\n{BODY}")
    raw(layout, WORK_AGENTS, "og-image", f"---\ntitle: OG image\ndescription: Plans a preview image.\n---\n{BODY}")
    add(layout, HOME_AGENTS, "code-reviewer", "🔍 Expert review of any change.", name="Senior Code Reviewer")
    add(layout, HOME_AGENTS, "debugger", '"Why is this broken" and similar questions start a search for the cause.')
    add(layout, WORK_AGENTS, "a11y", "'Checks that the site's forms have labels.'")
    add(layout, HOME_CLAUDE, "review-pr", "Reviews a pull request.", "argument-hint: [number] [priority]\n")
    add(layout, WORK_AGENTS, "my-skill", "[Say what this skill does and when to use it]", name="your-skill-name")
    add(layout, WORK_CLAUDE, "hashtags", "Picks the #1 tag for a post and four more.")
    add(layout, HOME_AGENTS, "react-expert", "Knows React well and\nhelps with hooks, state and effects.")
    add(layout, WORK_CLAUDE, "test-runner", "Runs tests.\\n\\n<example>\\nuser: 'run the tests'\\n</example>")
    topics = ("routing", "caching", "logging", "queues", "search", "uploads", "billing", "mail", "sessions", "metrics")
    promises = " ".join(
        f"Use it whenever the user mentions {topic}, asks how {topic} should be designed, or wants "
        f"{topic} reviewed, tested or improved."
        for topic in topics
    )
    add(layout, HOME_AGENTS, "full-stack", f"Covers the whole web stack. {promises}")
    layout.write(f"{HOME_CLAUDE}/humanize.md", text("humanize", "Makes stiff prose sound natural."))
    return layout


def declutterer() -> Layout:
    """Installed too many skills, then switched them off by every means at hand."""
    layout = Layout("everyday-declutterer")
    layout.repository()
    layout.trust()

    add(layout, HOME_AGENTS, "diff-summary", "Sums up a diff in three lines.")
    add(layout, HOME_AGENTS, "todo-sweep", "Collects the TODO comments of a project.")
    add(layout, HOME_AGENTS, "json-shape", "Describes the shape of a JSON file.")
    add(layout, HOME_CLAUDE, "rebase-help", "Walks through a rebase conflict.")
    add(layout, HOME_CLAUDE, "name-things", "Suggests clearer names for variables.")
    add(layout, HOME_CODEX, "bisect", "Finds the commit that broke a test.")
    add(layout, HOME_GEMINI, "paper-notes", "Takes notes on a research paper.")
    add(layout, HOME_COPILOT, "issue-draft", "Drafts a bug report from a stack trace.")
    add(layout, HOME_OPENCODE, "profile-read", "Reads a CPU profile.")
    add(layout, WORK_AGENTS, "api-errors", "Keeps error responses uniform.")
    add(layout, WORK_CLAUDE, "log-levels", "Picks the level for a log line.")
    add(layout, WORK_GITHUB, "review-list", "Goes through the review checklist.")
    add(layout, WORK_CODEX, "load-test", "Plans a load test for one endpoint.")
    add(layout, WORK_OPENCODE, "dead-code", "Finds functions that nothing calls.")

    add(layout, HOME_AGENTS, "slides", "Builds a slide deck from an outline.")
    add(layout, HOME_AGENTS, "cloud-costs", "Breaks down a cloud bill.")
    add(layout, HOME_AGENTS, "cloud-roles", "Reviews access roles in a cloud account.")
    add(layout, HOME_AGENTS, "pdf", "Fills in the fields of a PDF form.", name="pdf-forms")
    add(layout, HOME_AGENTS, "poster", "Designs a one-page poster.")
    layout.write(f"{HOME_AGENTS}/poster/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    for folder in ("slides", "pdf", "cloud-costs"):
        layout.link(f"{HOME_CLAUDE}/{folder}", f"../../.agents/skills/{folder}")
    add(layout, HOME_CLAUDE, "journal", "Starts the day's journal entry.")
    add(layout, HOME_CLAUDE, "tweet", "Shortens an announcement to one post.")
    add(layout, HOME_CLAUDE, "publish", "Publishes the package.", "disable-model-invocation: true\n")
    add(layout, HOME_CLAUDE, "wipe-cache", "Clears build caches.", "disable_model_invocation: true\n")
    add(layout, HOME_AGENTS, "recipes", "Scales a recipe to more servings.", "enabled: false\n")
    add(layout, WORK_AGENTS, "slides", "Builds the sprint demo deck.")
    add(layout, WORK_AGENTS, "drop-db", "Resets the test database.", 'disable-model-invocation: "true"\n')
    add(layout, WORK_CLAUDE, "house-style", "States the naming rules of this code.", "user-invocable: false\n")
    add(layout, WORK_CLAUDE, "old-api", "Explains API v1.", "user-invocable: no\ndisable-model-invocation: yes\n")
    add(layout, WORK_CLAUDE, "benchmarks", "Compares two benchmark runs.")
    add(layout, HOME_AGENTS, "_disabled/gif-maker", "Makes a looping animation.")
    add(layout, HOME_CLAUDE, "resume.disabled", "Tailors a CV to a job advert.", name="resume")
    add(layout, HOME_AGENTS, ".trip-planner", "Plans a weekend trip.", name="trip-planner")
    layout.write(f"{WORK_AGENTS}/mock-server/SKILL.md.off", text("mock-server", "Stubs an HTTP service."))

    overrides = {"slides": "off", "pdf-forms": "off", "journal": "user-invocable-only", "cloud-costs": "name-only"}
    layout.write_json(
        "home/.claude/settings.json",
        {"skillOverrides": {**overrides, "long-gone": "off"}, "permissions": {"deny": ["Skill(tweet)"]}},
    )
    layout.write_json(f"{PROJECT}/.claude/settings.json", {"skillOverrides": {"benchmarks": "off"}})
    layout.write_json(f"{PROJECT}/.claude/settings.local.json", {"skillOverrides": {"journal": "on"}})
    entries = (
        f'path = "{ROOT}/{HOME_AGENTS}/slides/SKILL.md"',
        f'path = "{ROOT}/{HOME_AGENTS}/cloud-roles"',
        'name = "cloud-costs"',
        'name = "pdf"',
    )
    layout.write("home/.codex/config.toml", "\n".join(f"[[skills.config]]\n{e}\nenabled = false\n" for e in entries))
    layout.write(f"{PROJECT}/.codex/config.toml", '[[skills.config]]\nname = "drop-db"\nenabled = false\n')
    layout.write_json("home/.gemini/settings.json", {"skills": {"disabled": ["Slides", "pdf", "cloud-*"]}})
    layout.write_json(f"{PROJECT}/.gemini/settings.json", {"skills": {"disabled": ["drop-db"]}})
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": ["slides", "pdf-forms", "Poster"]})
    rules = {"*": "allow", "cloud-*": "deny", "cloud-roles": "allow", "tweet": "deny", "publish": "ask"}
    layout.write_json("home/.config/opencode/opencode.json", {"permission": {"skill": rules}})
    return layout
