"""The homes of seven imagined kinds of user, written without knowledge of skilltop's rules."""

from layout import PROJECT, ROOT, Layout

MY_CLAUDE, OUR_CLAUDE = "home/.claude/skills", f"{PROJECT}/.claude/skills"
MY_AGENTS, OUR_AGENTS = "home/.agents/skills", f"{PROJECT}/.agents/skills"
MY_CODEX, OUR_CODEX = "home/.codex/skills", f"{PROJECT}/.codex/skills"
MY_GEMINI, OUR_GEMINI = "home/.gemini/skills", f"{PROJECT}/.gemini/skills"
MY_COPILOT, OUR_COPILOT = "home/.copilot/skills", f"{PROJECT}/.github/skills"
MY_OPENCODE, OUR_OPENCODE = "home/.config/opencode/skills", f"{PROJECT}/.opencode/skills"

# In a template, NAME stands for the folder's name and ABOUT for a description that is unique in the layout.
HEAD = "name: NAME\ndescription: ABOUT"
PLAIN = f"---\n{HEAD}\n---\n\n# Steps\n\nRead the notes, make the change and sum it up.\n"


def put(layout: Layout, folder: str, template: str = PLAIN, encoding: str = "", file: str = "SKILL.md") -> None:
    name = folder.rsplit("/", 1)[-1]
    about = f"Follows checklist {len(layout.files):03} for {name.replace('-', ' ').strip()}"
    text = template.replace("NAME", name).replace("ABOUT", about)
    layout.write(f"{folder}/{file}", text.encode(encoding) if encoding else text)


def front(layout: Layout, folder: str, frontmatter: str) -> None:
    put(layout, folder, PLAIN.replace(HEAD, frontmatter))


def extra(layout: Layout, folder: str, keys: str) -> None:
    front(layout, folder, f"{HEAD}\n{keys}")


def named(layout: Layout, folder: str, name: str) -> None:
    front(layout, folder, HEAD.replace("NAME", name))


def described(layout: Layout, folder: str, description: str) -> None:
    front(layout, folder, HEAD.replace("ABOUT", description))


def sound(layout: Layout, root: str, names: str) -> None:
    for name in names.split():
        put(layout, f"{root}/{name}")


def accountant() -> Layout:
    """Writes skills in Windows editors, in German and French, and syncs them through a cloud drive."""
    layout = Layout("unseen-accountant")
    layout.repository()
    layout.trust()
    windows = PLAIN.replace("\n", "\r\n")
    sound(layout, MY_CLAUDE, "vat-return payroll-run travel-costs bank-match")
    sound(layout, OUR_CLAUDE, "month-end accruals fixed-assets")
    sound(layout, MY_AGENTS, "dunning-letter exchange-rates cash-forecast")
    sound(layout, OUR_AGENTS, "audit-trail cost-centres")
    sound(layout, MY_COPILOT, "pivot-tables sheet-formulas")
    sound(layout, OUR_COPILOT, "ledger-export")
    sound(layout, MY_GEMINI, "receipt-scan")
    put(layout, f"{MY_CLAUDE}/petty-cash", windows)
    put(layout, f"{OUR_CLAUDE}/trial-balance", windows, "utf-8-sig")
    put(layout, f"{OUR_AGENTS}/stock-count", PLAIN, "utf-8-sig")
    put(layout, f"{OUR_CLAUDE}/bank-import", "\ufeff" + windows, "utf-16-le")
    put(layout, f"{MY_AGENTS}/late-fees", windows.replace("ABOUT", "ABOUT, Gebühren über 50 €"), "cp1252")
    put(layout, f"{OUR_CLAUDE}/swiss-branch", windows + "Grüße an die Filiale in Zürich.\r\n", "cp1252")
    put(layout, f"{OUR_AGENTS}/credit-notes", PLAIN.replace("\n", "\r\r\n"))
    put(layout, f"{MY_CLAUDE}/year-end", windows.replace("---", "—"))
    put(layout, f"{OUR_CLAUDE}/tax-calendar", windows, file="SKILL.md.txt")
    put(layout, f"{OUR_AGENTS}/supplier-check", windows, file="Skill.md")
    named(layout, f"{MY_CLAUDE}/vat-return - Kopie", "vat-return")
    named(layout, f"{MY_AGENTS}/cash-forecast (1)", "cash-forecast")
    named(layout, f"{OUR_CLAUDE}/Neuer Ordner", "Quartalsabschluss Q3")
    put(layout, f"{MY_AGENTS}/überweisung")
    front(layout, f"{OUR_CLAUDE}/note-de-frais", "name : NAME\ndescription : ABOUT")
    front(layout, f"{OUR_AGENTS}/facture", "name:\u00a0NAME\ndescription:\u00a0ABOUT")
    front(layout, f"{OUR_COPILOT}/budget-plan", "Name: NAME\nDescription: ABOUT")
    named(layout, f"{MY_CLAUDE}/1099", "1099")
    described(layout, f"{MY_COPILOT}/shared-drive", '"ABOUT in C:\\Users\\Public\\Books"')
    put(layout, f"{MY_CLAUDE}/depreciation", windows.replace("ABOUT", "|\r\n  ABOUT.\r\n  Use in December."))
    layout.write(f"{MY_CLAUDE}/desktop.ini", "[.ShellClassInfo]\r\n")
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": ["sheet-formulas", "Month-End"]})
    return layout


def dotfiles_keeper() -> Layout:
    """Keeps every skill in a dotfiles repository and links it into place, in several ways over the years."""
    layout = Layout("unseen-dotfiles-keeper")
    layout.repository()
    layout.trust()
    layout.repository("home/dotfiles")
    store, loose = "home/dotfiles/claude/skills", "home/dotfiles/skills"
    layout.link(MY_CLAUDE, "../dotfiles/claude/skills")
    layout.link(MY_GEMINI, "../.agents/skills")
    sound(layout, store, "tmux-session zsh-profile vim-macros ssh-config font-patch")
    sound(layout, OUR_CLAUDE, "flake-update make-targets man-page")
    sound(layout, MY_AGENTS, "rebase-stack mail-filter feed-reader")
    sound(layout, OUR_AGENTS, "release-tarball shell-lint")
    sound(layout, MY_OPENCODE, "window-rules")
    sound(layout, MY_CODEX, "key-layout")
    sound(layout, loose, "backup-plan colour-scheme status-bar dns-cache disk-usage battery-log")
    layout.link(f"{MY_AGENTS}/backup-plan", "../../dotfiles/skills/backup-plan")
    layout.link(f"{store}/backup-plan", f"{ROOT}/{MY_AGENTS}/backup-plan")
    layout.link(f"{MY_AGENTS}/colour-scheme/SKILL.md", "../../../dotfiles/skills/colour-scheme/SKILL.md")
    layout.link(f"{store}/bar", "../../skills/status-bar/")
    layout.link(f"{store}/dns-cache", "../../dotfiles/skills/dns-cache")
    layout.link(f"{MY_AGENTS}/disk-usage", "~/dotfiles/skills/disk-usage")
    layout.link(f"{OUR_CLAUDE}/battery-log", f"{ROOT}/{loose}/battery-log/SKILL.md")
    layout.link(f"{MY_AGENTS}/mail-filter/mail-filter", f"{ROOT}/{MY_AGENTS}/mail-filter")
    layout.link(f"{OUR_COPILOT}/man-page", "../../.claude/skills/man-page")
    sound(layout, "home/dotfiles/laptop", "wifi-roam screen-dock")
    layout.link(f"{MY_AGENTS}/laptop", "../../dotfiles/laptop")
    named(layout, f"{store}/zsh-profile.orig", "zsh-profile")
    named(layout, f"{MY_AGENTS}/rebase-stack~", "rebase-stack")
    put(layout, f"{store}/.retired/x11-setup")
    put(layout, f"{MY_AGENTS}/.gpg-renew")
    put(layout, f"{OUR_CLAUDE}/tmux-session")
    put(layout, f"{store}/cron-jobs", "<!-- vim: set ft=markdown: -->\n" + PLAIN)
    extra(layout, f"{OUR_AGENTS}/patch-mail", "metadata:\n\tlist: devel")
    put(layout, f"{OUR_CLAUDE}/bisect-run", PLAIN.replace("\n---\n", "\n...\n"))
    put(layout, f"{OUR_CLAUDE}/core-dump", file="README.md")
    layout.link(f"{OUR_CLAUDE}/core-dump/SKILL.md", "README.md")
    layout.write_json("home/dotfiles/claude/settings.json", {"skillOverrides": {"font-patch": "off", "bar": "off"}})
    layout.link("home/.claude/settings.json", "../dotfiles/claude/settings.json")
    off = '[[skills.config]]\npath = "{}/SKILL.md"\nenabled = false\n'
    layout.write("home/.codex/config.toml", off.format(f"{ROOT}/{MY_AGENTS}/backup-plan"))
    return layout


def monorepo_engineer() -> Layout:
    """Starts inside one service of a large repository where every team keeps skills of its own."""
    service = f"{PROJECT}/services/checkout"
    layout = Layout("unseen-monorepo-engineer", start=service)
    layout.repository()
    layout.trust()
    sound(layout, OUR_CLAUDE, "build-graph code-owners feature-flag deploy")
    sound(layout, OUR_AGENTS, "proto-change flaky-test run-tests")
    sound(layout, OUR_COPILOT, "pr-summary merge-queue")
    sound(layout, f"{service}/.claude/skills", "refund-flow card-sandbox deploy")
    sound(layout, f"{service}/.agents/skills", "cart-fixtures load-profile run-tests")
    sound(layout, f"{service}/.gemini/skills", "trace-reader")
    sound(layout, f"{service}/.github/skills", "pr-summary")
    sound(layout, f"{PROJECT}/services/.claude/skills", "new-service")
    sound(layout, f"{PROJECT}/services/search/.claude/skills", "reindex")
    sound(layout, f"{service}/web/.agents/skills", "storybook")
    sound(layout, MY_CLAUDE, "standup-notes code-owners")
    sound(layout, OUR_CODEX, "dependency-bump")
    sound(layout, OUR_GEMINI, "design-doc")
    sound(layout, OUR_OPENCODE, "schema-diff")
    put(layout, f"{OUR_CLAUDE}/platform/canary")
    put(layout, f"{service}/.claude/skill/chargeback")
    conflict = "<<<<<<< HEAD\ndescription: ABOUT\n=======\ndescription: ABOUT by region\n>>>>>>> regions"
    front(layout, f"{OUR_CLAUDE}/rollback", f"name: NAME\n{conflict}")
    extra(layout, f"{service}/.agents/skills/ledger-replay", "version: 1.1\nversion: 1.2")
    extra(layout, f"{OUR_CLAUDE}/sql-style", "paths: **/*.sql")
    extra(layout, f"{service}/.claude/skills/go-style", 'paths:\n  - "**/*.go"')
    extra(layout, f"{OUR_AGENTS}/on-call", "owner: @platform-team")
    named(layout, f"{service}/.agents/skills/migrate", "checkout:migrate")
    named(layout, f"{service}/.claude/skills/void-payment", "refund-flow")
    put(layout, f"{OUR_AGENTS}/licence-scan", "<!-- Generated file. Edit the template instead. -->\n\n" + PLAIN)
    layout.write_json(f"{PROJECT}/.claude/settings.json", {"skillOverrides": {"feature-flag": "off"}})
    layout.write_json(f"{service}/.claude/settings.local.json", {"skillOverrides": {"card-sandbox": "name-only"}})
    layout.write_json(f"{PROJECT}/opencode.json", {"permission": {"skill": {"deploy": "deny", "load-*": "ask"}}})
    layout.write_json(f"{service}/.gemini/settings.json", {"skills": {"disabled": ["load-profile"]}})
    return layout


def student() -> Layout:
    """Pastes skills from chats and web pages into a course folder that is neither a repository nor trusted."""
    layout = Layout("unseen-student")
    sound(layout, MY_CLAUDE, "flash-cards essay-outline cite-sources exam-plan")
    sound(layout, OUR_CLAUDE, "lab-report unit-convert plot-data")
    sound(layout, MY_AGENTS, "lecture-notes proof-check latex-table")
    sound(layout, OUR_AGENTS, "error-bars group-tasks")
    sound(layout, MY_GEMINI, "reading-list quiz-me")
    sound(layout, MY_COPILOT, "java-homework")
    sound(layout, OUR_GEMINI, "poster-layout")
    put(layout, f"{MY_CLAUDE}/explain-simply", f"```markdown\n{PLAIN}```\n")
    put(layout, f"{MY_AGENTS}/cover-letter", "\n" + PLAIN)
    put(layout, f"{OUR_CLAUDE}/study-timer", "".join(f"  {line}\n" for line in PLAIN.splitlines()))
    put(layout, f"{MY_CLAUDE}/vocab-drill", "# Vocabulary drill\n\nABOUT.\n")
    put(layout, f"{OUR_CLAUDE}/derive-steps", PLAIN.replace("\n---\n", "\n"))
    put(layout, f"{MY_AGENTS}/mind-map", PLAIN.replace("---\n", "--- \n"))
    put(layout, f"{OUR_CLAUDE}/peer-review", f"---\n{HEAD}\n---")
    put(layout, f"{MY_AGENTS}/meal-plan", PLAIN.replace("\n---\n", "\n----\n"))
    described(layout, f"{MY_CLAUDE}/paraphrase", "ABOUT. Use when: a sentence is too close to its source")
    described(layout, f"{MY_AGENTS}/tutor", "'ABOUT when I don't get it'")
    described(layout, f"{OUR_CLAUDE}/summarise", '"TLDR" mode. ABOUT')
    described(layout, f"{MY_AGENTS}/thesis-title", "[ABOUT]")
    described(layout, f"{MY_CLAUDE}/email-lecturer", "ABOUT and keeps\nthe tone polite")
    described(layout, f"{OUR_AGENTS}/problem-set", "ABOUT, such as sheet #4")
    front(layout, f"{MY_AGENTS}/matrix-help", "name:NAME\ndescription:ABOUT")
    front(layout, f"{OUR_CLAUDE}/stats-help", "name: NAME\ndiscription: ABOUT")
    front(layout, f"{MY_GEMINI}/timetable", "title: Timetable\ndescription: ABOUT")
    named(layout, f"{MY_CLAUDE}/Chem Notes", "Chem Notes 🧪")
    put(layout, f"{MY_CLAUDE}/slide-deck/slide-deck")
    put(layout, f"{MY_AGENTS}/budget", file="skill.md")
    front(layout, MY_CLAUDE, "name: first-try\ndescription: Greets the reader to show that skills work")
    return layout


def consultant() -> Layout:
    """Works for several clients and uses each host's settings to keep their skills apart."""
    layout = Layout("unseen-consultant")
    layout.repository()
    layout.trust()
    sound(layout, MY_CLAUDE, "time-sheet proposal risk-register bank-intake bank-report retail-intake invoice")
    sound(layout, OUR_CLAUDE, "access-review data-map retention-policy purge-records handover")
    sound(layout, MY_AGENTS, "workshop-plan interview-guide gap-analysis clinic-intake clinic-forms")
    sound(layout, OUR_AGENTS, "control-matrix evidence-list vendor-survey gap-analysis")
    sound(layout, MY_CODEX, "diagram-export")
    sound(layout, MY_COPILOT, "meeting-minutes")
    sound(layout, OUR_COPILOT, "change-ticket")
    sound(layout, MY_GEMINI, "market-scan")
    sound(layout, MY_OPENCODE, "redact-notes")
    extra(layout, f"{MY_CLAUDE}/send-report", "disable-model-invocation: true")
    extra(layout, f"{OUR_CLAUDE}/close-account", 'disable-model-invocation: "true"')
    extra(layout, f"{OUR_AGENTS}/sign-off", "disable-model-invocation: yes")
    extra(layout, f"{OUR_CLAUDE}/house-style", "user-invocable: false")
    extra(layout, f"{MY_CLAUDE}/rate-card", "disable_model_invocation: true\nenabled: false")
    extra(layout, f"{OUR_CLAUDE}/old-contract", "user-invocable: false\ndisable-model-invocation: true # ended")
    named(layout, f"{MY_CLAUDE}/nda", "nda-check")
    named(layout, f"{MY_AGENTS}/expenses", "expense-claim")
    put(layout, f"{MY_AGENTS}/archive-client")
    layout.write(f"{MY_AGENTS}/archive-client/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    put(layout, f"{MY_CLAUDE}/retail-pricing", file="SKILL.md.disabled")
    mine = {"bank-intake": "off", "retail-*": "off", "nda-check": "off", "invoice": "user-invocable-only"}
    layout.write_json("home/.claude/settings.json", {"skillOverrides": mine})
    deny = {"deny": ["Skill(purge-records)", "Skill(bank-report *)"]}
    layout.write_json(f"{PROJECT}/.claude/settings.json", {"permissions": deny, "skillOverrides": {"handover": "off"}})
    layout.write_json(f"{PROJECT}/.claude/settings.local.json", {"skillOverrides": {"handover": "on"}})
    entry = '[[skills.config]]\n{} = "{}"\nenabled = false\n\n'
    entries = [("name", "gap-analysis"), ("name", "expenses"), ("path", f"{ROOT}/{MY_AGENTS}/clinic-forms")]
    entries.append(("path", f"{ROOT}/{MY_AGENTS}/clinic-intake/SKILL.md"))
    layout.write("home/.codex/config.toml", "".join(entry.format(*pair) for pair in entries))
    layout.write(f"{PROJECT}/.codex/config.toml", entry.format("name", "vendor-survey"))
    layout.write("home/.gemini/settings.json", '{\n  // Past clients\n  "skills": {"disabled": ["Clinic-Intake"]}\n}\n')
    layout.write_json(f"{PROJECT}/.gemini/settings.json", {"skills": {"disabled": ["market-scan", "expenses"]}})
    layout.write_json("home/.copilot/settings.json", {"disabledSkills": ["clinic-forms", "expense-claim", "handover"]})
    rules = {"*": "allow", "bank-*": "deny", "clinic-*": "deny", "clinic-forms": "ask"}
    layout.write_json("home/.config/opencode/opencode.json", {"permission": {"skill": rules}})
    layout.write(f"{PROJECT}/opencode.jsonc", '// This client\n{"permission": {"skill": {"bank-report": "allow"}}}\n')
    return layout


def collector() -> Layout:
    """Tries every host, and clones, unzips and installs skill packs wherever their instructions say."""
    layout = Layout("unseen-collector")
    layout.repository()
    layout.trust()
    sound(layout, MY_AGENTS, "seo-audit logo-ideas video-script landing-copy")
    for name in ("seo-audit", "logo-ideas", "video-script", "uninstalled"):
        layout.link(f"{MY_CLAUDE}/{name}", f"../../.agents/skills/{name}")
    sound(layout, MY_CLAUDE, "newsletter podcast-notes landing-copy review")
    sound(layout, OUR_CLAUDE, "blog-post image-resize")
    sound(layout, OUR_AGENTS, "site-map link-check")
    sound(layout, MY_CODEX, "thumbnail seo-audit")
    sound(layout, MY_GEMINI, "trend-watch logo-ideas")
    sound(layout, MY_COPILOT, "changelog")
    sound(layout, "home/.config/opencode/skill", "price-table")
    layout.repository(f"{MY_CLAUDE}/growth-pack")
    sound(layout, f"{MY_CLAUDE}/growth-pack/skills", "cold-email ab-test")
    put(layout, f"{MY_CLAUDE}/growth-pack/.claude/skills/pack-release")
    named(layout, f"{MY_AGENTS}/pdf-forms-main", "pdf-forms")
    named(layout, f"{MY_AGENTS}/pdf-forms-main/examples/minimal", "my-skill")
    put(layout, f"{MY_AGENTS}/pdf-forms-main/node_modules/page-kit/skills/page-kit")
    layout.write(f"{MY_AGENTS}/__MACOSX/pdf-forms-main/._SKILL.md", b"\x00\x05\x16\x07\x00\x02\x00\x00")
    named(layout, f"{OUR_CLAUDE}/_template", "{{skill_name}}")
    named(layout, f"{MY_CLAUDE}/brand-voice-2.1.0", "marketing/brand-voice")
    put(layout, f"{OUR_AGENTS}/write-a-complete-launch-plan-for-a-new-product-on-every-social-channel")
    described(layout, f"{MY_AGENTS}/viral-posts", "ABOUT." + " Use for threads, reels, stories and captions." * 36)
    described(layout, f"{OUR_CLAUDE}/ad-copy", "ABOUT. Examples:\\n<example>user: 'write an ad'</example>")
    extra(layout, f"{MY_CLAUDE}/keyword-gap", "argument-hint: [site] [rival]\nallowed-tools: Read, Grep")
    extra(layout, f"{OUR_AGENTS}/weather", 'version: 1.0\ntags: [daily, fun]\nmetadata: {"bot": {"emoji": "☔"}}')
    extra(layout, f"{OUR_COPILOT}/press-kit", "argument-hint: [product]\nallowed-tools:\nmetadata: none")
    return layout


def researcher() -> Layout:
    """Generates skills from lab protocols with scripts and keeps every dated version."""
    layout = Layout("unseen-researcher")
    layout.repository()
    layout.trust()
    sound(layout, MY_CLAUDE, "grant-budget figure-style methods-section")
    sound(layout, OUR_CLAUDE, "align-reads call-variants sample-sheet")
    sound(layout, MY_AGENTS, "cluster-job conda-env")
    sound(layout, OUR_AGENTS, "count-matrix batch-effects primer-design")
    sound(layout, OUR_CODEX, "notebook-clean")
    sound(layout, OUR_GEMINI, "paper-search primer-design")
    sound(layout, OUR_OPENCODE, "freezer-log")
    sound(layout, f"{PROJECT}/protocols", "gel-image cell-count")
    described(layout, f"{OUR_CLAUDE}/gene-lookup", ">-\n  ABOUT.\n\n  Input: one symbol a line.")
    front(layout, f"{OUR_AGENTS}/plate-map", "description: 'ABOUT\n  in 96 wells'\nname: NAME\nlicense: null")
    front(layout, f"{OUR_CLAUDE}/qc-report", '{"name": "NAME", "description": "ABOUT at 5 \\u00b5l"}')
    front(layout, f"{MY_AGENTS}/dose-curve", "name:\n- NAME\ndescription:\n- ABOUT")
    front(layout, f"{OUR_CLAUDE}/blast-search", "name: &id NAME\ndescription: ABOUT\nmetadata:\n  id: *id")
    front(layout, f"{OUR_AGENTS}/tree-build", "skill:\n  name: NAME\n  description: ABOUT")
    extra(layout, f"{MY_CLAUDE}/peak-call", "shape: !!python/tuple [8, 12]")
    put(layout, f"{OUR_CLAUDE}/survival-fit", PLAIN.replace("ABOUT", '""') + "ABOUT.\n")
    put(layout, f"{OUR_AGENTS}/heat-map", '+++\nname = "NAME"\ndescription = "ABOUT"\n+++\nScale each row.\n')
    put(layout, f"{MY_CLAUDE}/knit-report", "---\ntitle: Report\noutput: html_document\n---\n" + PLAIN)
    described(layout, f"{OUR_CLAUDE}/buffer-mix", "ABOUT --- pH 7.4 unless noted")
    described(layout, f"{MY_AGENTS}/trim-adapters", "ABOUT with \x1b[1mpaired\x1b[0m reads")
    named(layout, f"{OUR_AGENTS}/2025-03-14", "2025-03-14")
    put(layout, f"{OUR_CLAUDE}/RNA_seq.v2")
    named(layout, f"{OUR_CLAUDE}/align-reads_final", "align-reads")
    named(layout, f"{OUR_AGENTS}/old/2024/count-matrix", "count-matrix")
    named(layout, f"{OUR_CLAUDE}/sample-sheet/.ipynb_checkpoints", "sample-sheet")
    put(layout, f"{MY_AGENTS}/lab/wet/protocols/dna/extraction/kits/spin-column")
    put(layout, f"{OUR_AGENTS}/scratch-analysis")
    layout.write(f"{PROJECT}/.gitignore", "scratch-*\nold/\n.ipynb_checkpoints/\n")
    layout.write_json(f"{PROJECT}/opencode.json", {"skills": {"paths": ["./protocols"]}})
    layout.write_json("home/.copilot/settings.json", {"skillDirectories": [f"{ROOT}/{PROJECT}/protocols"]})
    return layout


def layouts() -> list[Layout]:
    return [accountant(), dotfiles_keeper(), monorepo_engineer(), student(), consultant(), collector(), researcher()]
