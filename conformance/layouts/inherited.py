"""Homes of five users whose skills were handed down, carried over or gathered over time."""

import unicodedata

from layout import PROJECT, ROOT, Layout

HOME_CLAUDE, HOME_AGENTS = "home/.claude/skills", "home/.agents/skills"
HOME_CODEX, HOME_GEMINI = "home/.codex/skills", "home/.gemini/skills"
HOME_COPILOT, HOME_OPENCODE = "home/.copilot/skills", "home/.config/opencode/skills"
WORK_CLAUDE, WORK_AGENTS = f"{PROJECT}/.claude/skills", f"{PROJECT}/.agents/skills"
WORK_CODEX, WORK_GEMINI = f"{PROJECT}/.codex/skills", f"{PROJECT}/.gemini/skills"
WORK_GITHUB, WORK_OPENCODE = f"{PROJECT}/.github/skills", f"{PROJECT}/.opencode/skills"
BODY = "\n## How\n\nAsk for the input, do the work, and say what changed.\n"


def layouts() -> list[Layout]:
    return [translator(), successor(), host_hopper(), collector(), note_taker()]


def page(front: str) -> str:
    return f"---\n{front}\n---\n{BODY}"


def text(name: str, description: str, keys: str = "") -> str:
    return f"---\nname: {name}\ndescription: {description}\n{keys}---\n{BODY}"


def add(layout: Layout, root: str, folder: str, description: str, keys: str = "", name: str = "") -> None:
    layout.write(f"{root}/{folder}/SKILL.md", text(name or folder.rsplit("/", 1)[-1], description, keys))


def raw(layout: Layout, root: str, folder: str, content: str | bytes) -> None:
    layout.write(f"{root}/{folder}/SKILL.md", content)


def translator() -> Layout:
    """Works at a translation agency and is sent skills in many languages and encodings."""
    layout = Layout("inherited-translator")
    layout.repository()
    layout.trust()

    add(layout, HOME_AGENTS, "glossar", "Prüft, ob die Übersetzung dem Glossar folgt.")
    add(layout, HOME_AGENTS, "keigo", "メールの敬語を確認します。")
    add(layout, HOME_AGENTS, "jiaodui", "校对中文稿件：检查标点和错别字。")
    add(layout, HOME_AGENTS, "rtl-check", "يتحقق من اتجاه النص في الصفحات العربية.")
    add(layout, HOME_CLAUDE, "relecture", '"Relit un texte : accords, accents et ponctuation."')
    add(layout, HOME_CLAUDE, "subtitulos", "¿Caben los subtítulos? Ajusta su longitud.")
    add(layout, HOME_CODEX, "translit", "Передаёт русские имена латиницей.")
    add(layout, HOME_GEMINI, "matchumbeop", "한국어 맞춤법을 검사합니다.")
    add(layout, HOME_COPILOT, "orcamento", "Calcula o orçamento pelo número de palavras.")
    add(layout, HOME_OPENCODE, "odmiana", "Sprawdza odmianę liczebników.")
    add(layout, WORK_AGENTS, "po-files", ">\n  PO ファイルの未訳を探し、\n  訳の候補を示します。")
    add(layout, WORK_CLAUDE, "plurali", "Controlla le forme plurali dell'interfaccia.")
    add(layout, WORK_GITHUB, "tarih", "Tarih biçimlerini Türkçeye uyarlar.")
    add(layout, WORK_GEMINI, "dau-cau", "Kiểm tra dấu câu trong bản dịch.")

    add(layout, HOME_AGENTS, "翻译助手", "把英文文档译成简体中文。")
    add(layout, HOME_CLAUDE, "gijiroku", "会議の議事録をまとめます。", name="議事録作成")
    add(layout, WORK_AGENTS, "Übersetzung-prüfen", "Vergleicht Ausgangstext und Zieltext Satz für Satz.")
    add(layout, WORK_CLAUDE, unicodedata.normalize("NFD", "résumé"), "Résume un long article.", name="résumé")
    add(layout, HOME_AGENTS, "typographie", "Corrige la typographie : guillemets et espaces fines.")
    raw(layout, HOME_CLAUDE, "devis", page("name : devis\ndescription : Prépare un devis pour un client."))
    raw(layout, WORK_AGENTS, "zhoubao", page("name：zhoubao\ndescription：根据提交记录生成周报。"))
    raw(layout, HOME_AGENTS, "shuyu", page("name: shuyu\ndescription:统一全文的术语。"))
    raw(layout, WORK_CLAUDE, "factura", page("nombre: factura\ndescripción: Redacta la factura del mes."))
    add(layout, WORK_AGENTS, "furigana", "|\n\u3000\u3000難しい漢字にふりがなを付けます。")
    add(layout, HOME_CLAUDE, "anrede", "„Du“ oder „Sie“: hält die Anrede einheitlich.")
    raw(layout, HOME_AGENTS, "nouhin", text("nouhin", "納品前の確認を行います。").encode("shift_jis"))
    raw(layout, WORK_CLAUDE, "dogovor", text("dogovor", "Сверяет перевод договора.").encode("cp1251"))
    raw(layout, WORK_AGENTS, "jianfan", text("jianfan", "在简体和繁体之间转换。").encode("utf-8-sig"))
    # UTF-8 that was read as Latin-1 and saved again.
    add(layout, HOME_AGENTS, "adressen", "Ändert Straßennamen ins Postformat.".encode().decode("latin-1"))
    # The first letter was typed on a Cyrillic keyboard.
    add(layout, WORK_AGENTS, "calque", "Находит кальки с английского.", name="\u0441alque")
    add(layout, HOME_CLAUDE, "nikud", "מוסיף ניקוד לטקסט.", name="nikud\u200f")
    add(layout, WORK_AGENTS, "no", "Oversetter grensesnittet til bokmål.")
    add(layout, WORK_AGENTS, "pt_BR", "Adapta o texto ao português do Brasil.")
    checks = "表記の揺れ、誤字、脱字、句読点の誤りを確認してください。"
    add(layout, HOME_AGENTS, "bunsho-kosei", "文書を校正します。" + checks * 16)
    layout.write_json("home/.gemini/settings.json", {"skills": {"disabled": ["übersetzung-prüfen"]}})
    layout.write_json("home/.claude/settings.json", {"skillOverrides": {"議事録作成": "off"}})
    return layout


def successor() -> Layout:
    """Took over an old project and its maintainer's account, and works in a second worktree."""
    tree = "home/work-hotfix"
    layout = Layout("inherited-successor", start=tree)
    layout.repository()
    layout.trust(tree)
    layout.write(f"{tree}/.git", f"gitdir: {ROOT}/{PROJECT}/.git/worktrees/work-hotfix\n")
    layout.write(f"{PROJECT}/.git/worktrees/work-hotfix/HEAD", "ref: refs/heads/hotfix\n")
    layout.write(f"{PROJECT}/.git/worktrees/work-hotfix/commondir", "../..\n")
    layout.write(f"{PROJECT}/.git/worktrees/work-hotfix/gitdir", f"{ROOT}/{tree}/.git\n")
    agents, claude, github = f"{tree}/.agents/skills", f"{tree}/.claude/skills", f"{tree}/.github/skills"

    add(layout, agents, "nightly-import", "Explains the stages of the nightly import.")
    add(layout, agents, "schema-map", "Maps old column names to their meaning.")
    add(layout, agents, "hotfix", "Prepares a fix for the live branch.", "license: Proprietary\n")
    add(layout, claude, "perl-reader", "Explains a Perl report script.")
    add(layout, claude, "restore-drill", "Rehearses a restore from last night's dump.")
    add(layout, github, "ticket-link", "Ties a commit to its support ticket.")
    add(layout, f"{tree}/.codex/skills", "pin-behaviour", "Writes tests that pin what old code does.")
    add(layout, f"{tree}/.gemini/skills", "stock-report", "Checks the totals of the stock report.")
    add(layout, HOME_AGENTS, "blame-story", "Tells how a line came to be.")
    add(layout, HOME_AGENTS, "handover", "Keeps a list of open handover questions.")
    add(layout, HOME_CLAUDE, "cert-dates", "Lists certificates by expiry date.")
    add(layout, HOME_COPILOT, "vendor-mail", "Drafts a question for a supplier.")
    add(layout, HOME_OPENCODE, "disk-usage", "Finds what fills the archive volume.")
    add(layout, HOME_GEMINI, "wiki-digest", "Condenses an old wiki page.")

    add(layout, WORK_CLAUDE, "year-end", "Closes the books; never committed.")
    add(layout, agents, "nightly-import-old", "Explains the import as it ran before the move.", name="nightly-import")
    add(layout, agents, "nightly-import-v2", "Explains the import with retries.", name="nightly-import")
    add(layout, HOME_CLAUDE, "restore-drill", "Restores a dump on the retired staging machine.")
    add(layout, claude, "hotfix", "Patches the live branch and writes the incident note.")
    layout.write(f"{agents}/schema-map/SKILL.md.orig", text("schema-map", "Lists the tables of the warehouse."))
    add(layout, claude, "2019", "Explains records from before the change of currency.")
    add(layout, agents, "edi-orders", "DEPRECATED --- use the order feed instead.", "license: Proprietary\n")
    add(layout, agents, "label-printer", "Formats shipping labels.", "metadata: see the wiki\nupdated: 2025-13-01\n")
    raw(layout, agents, "price-list", "<!-- Internal use only. -->\n" + text("price-list", "Updates the price list."))
    raw(layout, claude, "ftp-drop", page("name: ftp-drop\n# description: Sorts the files that partners upload."))
    raw(layout, agents, "audit-trail", page("Name: audit-trail\nDescription: Shows who changed a record."))
    raw(layout, HOME_AGENTS, "fax-queue", f"---\nname: fax-queue\ndescription: Drains the fax queue.\n...\n{BODY}")
    raw(layout, agents, "barcodes", "---\nname: barcodes\ndescription: Verifies the check digit of a barcode.\n---")
    raw(layout, claude, "returns", f"----\nname: returns\ndescription: Books a returned parcel.\n----\n{BODY}")
    add(layout, HOME_AGENTS, "alert-codes", "Explains the \x1b[31mE42\x1b[0m alert of the monitor.")
    layout.write(f"{agents}/month-end/README.md", text("month-end", "Runs through the monthly close."))
    layout.link(f"{claude}/team-runbooks", f"{ROOT}/mnt/share/runbooks")
    layout.folder(f"{agents}/vendor-skills")
    layout.write_json(f"{tree}/.claude/settings.local.json", {"permissions": {"deny": ["Skill(hotfix *)"]}})
    layout.write(
        "home/.codex/config.toml",
        f'[[skills.config]]\npath = "{ROOT}/{WORK_AGENTS}/hotfix/SKILL.md"\nenabled = false\n\n'
        f'[[skills.config]]\npath = "{ROOT}/{agents}/nightly-import-old/SKILL.md"\nenabled = false\n',
    )
    return layout


def host_hopper() -> Layout:
    """Tried each host in turn and carried skills, rules and habits from one to the next."""
    layout = Layout("inherited-host-hopper")
    layout.repository()
    layout.trust()
    layout.link(WORK_CLAUDE, "../.agents/skills")

    add(layout, HOME_AGENTS, "go-errors", "Wraps Go errors with useful context.")
    add(layout, HOME_AGENTS, "table-tests", "Turns repeated cases into a table test.")
    add(layout, HOME_AGENTS, "race-hunt", "Reads a report of the race detector.")
    add(layout, HOME_CLAUDE, "helm-values", "Compares Helm values between clusters.")
    add(layout, HOME_CLAUDE, "postmortem", "Outlines a postmortem.", "when_to_use: After an outage.\n")
    add(layout, HOME_CODEX, "grpc-stub", "Adds a method to a gRPC service.")
    add(layout, HOME_GEMINI, "trace-read", "Finds the slow span in a trace.")
    add(layout, HOME_COPILOT, "action-pins", "Pins workflow actions to commits.")
    add(layout, "home/.config/opencode/skill", "mod-tidy", "Explains why a module is required.")
    add(layout, WORK_AGENTS, "add-handler", "Adds an HTTP handler with its test.")
    add(layout, WORK_AGENTS, "config-key", "Adds a configuration key and its default.")
    add(layout, WORK_GITHUB, "backport", "Carries a fix to a release branch.")
    add(layout, f"{PROJECT}/.opencode/skill", "metrics-name", "Names a metric by the local convention.")
    add(layout, WORK_GEMINI, "rate-limit", "Chooses limits for a public endpoint.")

    add(layout, HOME_CLAUDE, "review", "Reviews a branch for correctness first.")
    add(layout, HOME_CODEX, "review", "Reviews a branch and ranks the findings.")
    add(layout, HOME_GEMINI, "review", "Reviews a branch file by file.")
    add(layout, HOME_AGENTS, "review", "Reviews a branch in any tool.")
    add(layout, HOME_COPILOT, "go-errors", "Checks that no Go error is dropped.")
    add(layout, WORK_CODEX, "add-handler", "Registers a route in the old router.")
    add(layout, WORK_GEMINI, "config-key", "Documents an environment setting.")
    add(layout, HOME_AGENTS, "skill-creator", "Starts a skill from a personal template.")
    add(layout, HOME_CODEX, "skills/k8s-debug", "Finds out why a pod restarts.")
    raw(layout, WORK_AGENTS, "go-style", page("description: States the Go style.\nglobs: *.go\nalwaysApply: false"))
    raw(layout, WORK_GITHUB, "sql-style", page("applyTo: '**/*.sql'\ndescription: States the SQL style."))
    raw(layout, HOME_AGENTS, "squash", f'+++\nname = "squash"\ndescription = "Squashes fixup commits."\n+++\n{BODY}')
    add(layout, HOME_CLAUDE, "planner", "Plans without editing.", "mode: subagent\ntools:\n  write: false\n")
    add(layout, HOME_AGENTS, "ship", "Opens a pull request for the branch.", name="/ship")
    add(layout, WORK_AGENTS, "fuzz", "Writes a fuzz target.", "allowed-tools:\n  read: true\n  bash: true\n")
    add(layout, f"{PROJECT}/.agent/skills", "mock-clock", "Replaces the clock in a test.")
    add(layout, "home/.opencode/skills", "pprof", "Compares two heap profiles.")
    add(layout, f"{PROJECT}/.copilot/skills", "swagger", "Keeps the API description current.")
    add(layout, "home/.cursor/skills", "rename-package", "Renames a package and its imports.")
    layout.write_json(
        "home/.copilot/settings.json",
        {"skillDirectories": [f"{ROOT}/home/.cursor/skills"], "disabledSkills": ["review"]},
    )
    layout.write(
        "home/.config/opencode/opencode.jsonc",
        '{\n  // Kept from earlier tools.\n  "skills": {"paths": ["~/.cursor/skills"]},\n'
        '  "permission": {"skill": {"planner": "deny"}}\n}\n',
    )
    layout.write("home/.gemini/settings.json", '{\n  // Too chatty.\n  "skills": {"disabled": ["race-hunt"]}\n}\n')
    return layout


def collector() -> Layout:
    """Clones and unpacks whole collections into skill folders, and never marked the project as trusted."""
    layout = Layout("inherited-collector")
    layout.repository()

    add(layout, HOME_AGENTS, "csv-profile", "Profiles the columns of a CSV file.", "license: Apache-2.0\n")
    add(layout, HOME_AGENTS, "plot-style", "Restyles a chart for print.", 'metadata:\n  version: "2.0"\n')
    add(layout, HOME_AGENTS, "bibtex", "Repairs entries in a bibliography.")
    layout.git_folder(f"{HOME_AGENTS}/bibtex/.git")
    layout.link(f"{HOME_CLAUDE}/csv-profile", "../../.agents/skills/csv-profile")
    layout.link(f"{HOME_COPILOT}/plot-style", "../../.agents/skills/plot-style")
    add(layout, HOME_CLAUDE, "notebook-clean", "Strips outputs from a notebook.")
    add(layout, HOME_CLAUDE, "power-analysis", "Estimates the sample size of a study.")
    add(layout, HOME_CODEX, "pandas-speed", "Replaces row loops with column operations.")
    add(layout, HOME_GEMINI, "abstract", "Drafts an abstract from the results.")
    add(layout, HOME_COPILOT, "conda-pins", "Pins an environment for a paper.")
    add(layout, HOME_OPENCODE, "latex-table", "Formats results as a LaTeX table.")
    add(layout, WORK_AGENTS, "data-card", "Documents where a data file came from.")
    add(layout, WORK_CLAUDE, "rerun-figure", "Rebuilds one figure from raw data.")
    add(layout, WORK_GITHUB, "cite-this", "Updates the citation file.")
    add(layout, WORK_OPENCODE, "unit-check", "Checks the units in a calculation.")

    layout.git_folder(f"{HOME_CLAUDE}/lab-skills/.git")
    layout.write(f"{HOME_CLAUDE}/lab-skills/README.md", "# Lab skills\n\nCopy the ones you need.\n")
    add(layout, HOME_CLAUDE, "lab-skills/skills/plate-map", "Lays out samples on a plate.")
    add(layout, HOME_CLAUDE, "lab-skills/skills/notebook-clean", "Orders the cells of a notebook.")
    add(layout, HOME_CLAUDE, "lab-skills/.claude/skills/contribute", "Adds a skill to this collection.")
    add(layout, HOME_AGENTS, "stats-kit-main", "Picks the right statistical test.", name="stats-kit")
    add(layout, HOME_AGENTS, "stats-kit-main/skills/anova", "Runs an analysis of variance.")
    add(layout, HOME_AGENTS, "stats-kit-main/tests/fixtures/bad-name", "Must fail validation.", name="Bad--Name-")
    add(layout, HOME_AGENTS, "stats-kit-main/node_modules/chart-kit/skills/axes", "Labels the axes of a chart.")
    add(layout, HOME_AGENTS, "awesome/catalog/science/earth/maps/skills/reproject", "Reprojects a map layer.")
    add(layout, HOME_AGENTS, "awesome/catalog/writing/grant", "Outlines a grant proposal.")
    add(layout, HOME_AGENTS, "plot-style (1)", "Restyles a chart for slides.", name="plot-style")
    add(layout, HOME_CLAUDE, "survey-weights-1.4.0", "Weights survey answers.", name="survey-weights")
    add(layout, HOME_CODEX, ".curated/outliers", "Flags outlying measurements.")
    add(layout, HOME_AGENTS, "@datalab/parquet", "Inspects a Parquet schema.", name='"@datalab/parquet"')
    long_name = "systematic-literature-review-and-meta-analysis-screening-assistant-pro"
    add(layout, HOME_AGENTS, long_name, "Screens papers against inclusion criteria.")
    add(layout, HOME_CLAUDE, "gene-ids", "Converts gene identifiers.", 'metadata: {"needs": {"bins": ["python3"]}}\n')
    raw(layout, HOME_AGENTS, "cookie", page("name: {{skill_name}}\ndescription: {{skill_description}}"))
    add(layout, HOME_AGENTS, "time-series", "\n  - Forecasts a series\n  - Finds its seasons")
    layout.write(f"{WORK_CLAUDE}/SKILL.md", text("poster-layout", "Arranges a conference poster."))
    add(layout, "home/Downloads", "peer-review", "Drafts a referee report.")
    layout.link(f"{WORK_AGENTS}/peer-review", "../../../Downloads/peer-review")
    layout.link(f"{HOME_CLAUDE}/docx", "../../.agents/skills/docx")
    layout.write(f"{HOME_CLAUDE}/ocr.skill", b"PK\x05\x06" + bytes(18))
    return layout


def note_taker() -> Layout:
    """Edits skills in a notes app on a synced drive, and works in a folder that is no repository."""
    layout = Layout("inherited-note-taker")
    layout.trust()
    vault = "home/Cloud Drive/Notes/Skills"
    layout.link(HOME_CLAUDE, f"{ROOT}/{vault}")

    add(layout, vault, "weekly-review", "Leads through the weekly review.", "tags:\n  - routine\n")
    add(layout, vault, "book-notes", "Turns highlights into a note on the book.", "created: 2026-02-11\n")
    add(layout, vault, "inbox-zero", "Files loose notes under their projects.")
    add(layout, vault, "interview-prep", "Prepares questions for a guest.", "aliases: []\n")
    add(layout, HOME_AGENTS, "newsletter", "Assembles the next newsletter from drafts.")
    add(layout, HOME_AGENTS, "fact-list", "Lists the claims of a draft that need a source.")
    add(layout, HOME_AGENTS, "headline", "Offers five headlines for an essay\n  and says which is the plainest.")
    add(layout, HOME_CODEX, "broken-links", "Finds links to notes that are gone.")
    add(layout, HOME_GEMINI, "show-notes", "Writes show notes from a transcript.")
    add(layout, HOME_COPILOT, "site-build", "Explains why the site failed to build.")
    add(layout, HOME_OPENCODE, "footnotes", "Renumbers the footnotes of a chapter.")
    add(layout, WORK_AGENTS, "chapter-outline", "Outlines a chapter from its notes.")
    add(layout, WORK_CLAUDE, "continuity", "Checks names and dates across chapters.")
    add(layout, WORK_GEMINI, "index-terms", "Proposes terms for the index.")
    add(layout, WORK_GITHUB, "epub-check", "Explains errors in an e-book export.")

    conflict = f"{vault}/weekly-review/SKILL (conflicted copy 2026-05-03).md"
    layout.write(conflict, text("weekly-review", "Leads through the review on Fridays."))
    add(layout, vault, "book-notes 2", "Collects quotations from a book.", name="book-notes")
    add(layout, vault, ".trash/habit-log", "Logs the day's habits.")
    add(layout, HOME_AGENTS, ".stversions/newsletter", "Assembles last year's monthly letter.")
    add(layout, vault, "📚 Reading list", "Picks what to read next.", name="reading-list")
    add(layout, WORK_AGENTS, "blurb ", "Writes the text for a back cover.", name="blurb")
    layout.write(f"{vault}/daily-note/daily-note.md", text("daily-note", "Opens today's note with its agenda."))
    raw(layout, vault, "idea-links", page("name:\ndescription: Links a new idea to older notes.\ntags:"))
    add(layout, vault, "style-guide", "[[House style]] applied to a draft.")
    add(layout, HOME_AGENTS, "trim", "*Gently* removes filler words.")
    add(layout, WORK_AGENTS, "pandoc", "`pandoc` options for each export format.")
    add(layout, WORK_CLAUDE, "epigraph", "> Finds a short quotation to open a chapter.")
    add(layout, HOME_AGENTS, "pitch-mail", "“Pitch this” starts a mail to an editor.", name="“pitch-mail”")
    raw(layout, vault, "mind-map", "---\nupdated: 2026-04-20\n---\n" + text("mind-map", "Turns an outline into a map."))
    raw(layout, WORK_AGENTS, "timeline", "# Timeline\n\n" + text("timeline", "Orders the events of the story."))
    # A rich-text editor read the closing fence as the underline of a heading.
    raw(layout, HOME_AGENTS, "captions", f"---\n\n## name: captions description: Writes photo captions.\n{BODY}")
    raw(layout, WORK_CLAUDE, "old-drafts", text("old-drafts", "Compares two drafts of a scene.").replace("\n", "\r"))
    add(layout, HOME_AGENTS, "read-aloud", "Marks sentences that are hard to say.\u2028Use before a recording.")
    layout.write(f"{HOME_AGENTS}/newsletter/._SKILL.md", b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        ")
    layout.write(f"{vault}/.DS_Store", b"\x00\x00\x00\x01Bud1")
    layout.write(f"{vault}/tax-notes/.SKILL.md.icloud", b"bplist00")
    layout.link(f"{HOME_AGENTS}/inbox-zero", "../../Cloud Drive/Notes/Skills/inbox-zero")
    layout.write_json("home/.claude/settings.json", {"skillOverrides": {"book-notes": "off"}})
    return layout
