"""Ways to damage a frontmatter, to type its fields wrongly, to name a skill and to encode its file."""

import codecs
from collections.abc import Callable

from layout import PROJECT, Layout

# In each case, NAME becomes the name of the skill's folder.
SOUND = "---\nname: NAME\ndescription: Boils water.\n---\n# Title\n\nPour.\n"
KEYS = "name: NAME\ndescription: Boils water.\n"

FILES = {
    "sound": SOUND,
    "empty": "",
    "blank": "\n\n",
    "body-only": "# Title\n\nPour.\n",
    "prose-only": "\n\n  Pour the water.  \nThen wait.\n",
    "long-first-line": "Pour " * 40 + "\n",
    "deep-heading": "#### Title ####\n",
    "hash-word": "#tag and more\n",
    "comment-first": "<!-- note -->\n" + SOUND,
    "blank-above": "\n" + SOUND,
    "space-above": " " + SOUND,
    "title-above": "# Above\n" + SOUND,
    "unclosed": f"---\n{KEYS}\nPour.\n",
    "unopened": f"{KEYS}---\nPour.\n",
    "only-keys-unclosed": f"---\n{KEYS}",
    "no-body": f"---\n{KEYS}---\n",
    "no-last-break": f"---\n{KEYS}---",
    "no-keys": "---\n---\n# Title\n",
    "blank-keys": "---\n\n---\n# Title\n",
    "no-keys-no-body": "---\n---\n",
    "opening-spaces": f"---  \n{KEYS}---\nPour.\n",
    "opening-tab": f"---\t\n{KEYS}---\nPour.\n",
    "opening-four": f"----\n{KEYS}---\nPour.\n",
    "opening-yaml": f"---yaml\n{KEYS}---\nPour.\n",
    "opening-comment": f"--- # keys\n{KEYS}---\nPour.\n",
    "opening-twice": f"---\n---\n{KEYS}---\nPour.\n",
    "closing-spaces": f"---\n{KEYS}---  \nPour.\n",
    "closing-indented": f"---\n{KEYS}  ---\nPour.\n",
    "closing-four": f"---\n{KEYS}----\nPour.\n",
    "closing-two": f"---\n{KEYS}--\nPour.\n",
    "closing-dots": f"---\n{KEYS}...\nPour.\n",
    "closing-text": f"---\n{KEYS}--- Pour.\n",
    "closing-glued": "---\nname: NAME\ndescription: Boils water.---\nPour.\n",
    "closing-late": f"---\n{KEYS}\n# Title\n\nPour.\n\n---\nMore.\n",
    "dots-then-closing": f"---\n{KEYS}...\n---\nPour.\n",
    "blank-inside": f"---\n\n{KEYS}\n---\nPour.\n",
    "toml": '+++\nname = "NAME"\ndescription = "Boils water."\n+++\nPour.\n',
    "fenced": f"```yaml\n{SOUND}```\n",
    "crlf": SOUND.replace("\n", "\r\n"),
    "crlf-colon": SOUND.replace("Boils water.", "Boils: water.").replace("\n", "\r\n"),
    "crlf-block": SOUND.replace("Boils water.", "|\n  Boils\n  water.").replace("\n", "\r\n"),
    "cr": SOUND.replace("\n", "\r"),
    "bom": "\ufeff" + SOUND,
    "bom-colon": "\ufeff" + SOUND.replace("Boils water.", "Boils: water."),
    "bom-twice": "\ufeff\ufeff" + SOUND,
    "nul-in-body": SOUND + "a\0b\n",
}

ENCODED: dict[str, Callable[[str], bytes]] = {
    "utf16le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf16-unmarked": lambda text: text.encode("utf-16-le"),
    "latin1-body": lambda text: (text + "café\n").encode("latin-1"),
    "latin1-key": lambda text: text.replace("water", "café water").encode("latin-1"),
}

FRONTMATTERS = {
    "no-name": "description: Boils water.",
    "no-description": "name: NAME",
    "neither": "license: MIT",
    "only-comment": "# nothing",
    "list": "- name: NAME\n- description: Boils water.",
    "scalar": "Boils water.",
    "flow-map": "{name: NAME, description: Boils water.}",
    "json": '{"name": "NAME", "description": "Boils water."}',
    "indented": "  name: NAME\n  description: Boils water.",
    "indented-colon": "  name: NAME\n  description: Boils: water.",
    "second-indented": "name: NAME\n  description: Boils water.",
    "first-indented": " name: NAME\ndescription: Boils water.",
    "capital-keys": "Name: NAME\nDescription: Boils water.",
    "capital-description": "name: NAME\nDescription: Boils water.",
    "quoted-keys": '"name": NAME\n"description": Boils water.',
    "space-before-colon": "name : NAME\ndescription : Boils water.",
    "no-space": "name:NAME\ndescription:Boils water.",
    "no-space-last": "name: NAME\ndescription:Boils water.",
    "tab-after-colon": "name:\tNAME\ndescription:\tBoils water.",
    "wide-colon": "name: NAME\ndescription：Boils water.",
    "equals": "name = NAME\ndescription = Boils water.",
    "twice-name": "name: other-NAME\nname: NAME\ndescription: Boils water.",
    "twice-description": "name: NAME\ndescription: First.\ndescription: Second.",
    "nested-only": "metadata:\n  name: NAME\n  description: Boils water.",
    "anchor": "name: &a NAME\ndescription: *a",
    "merge": "base: &b\n  description: Boils water.\nname: NAME\n<<: *b",
    "conflict": "name: NAME\n<<<<<<< HEAD\ndescription: First.\n=======\ndescription: Second.\n>>>>>>> other",
}

DESCRIPTIONS = {
    "null": "",
    "tilde": "~",
    "null-word": "null",
    "empty": '""',
    "spaces": '"  "',
    "padded": '"  Boils   water.  "',
    "number": "42",
    "decimal": "1.50",
    "hex": "0x1F",
    "true": "true",
    "yes": "yes",
    "date": "2026-01-02",
    "list": "[boil, pour]",
    "block-list": "\n  - boil\n  - pour",
    "map": "{boil: water}",
    "block-map": "\n  Use when: water is cold",
    "next-line": "\n  Boils water.",
    "colon": "Boils water. Use when: it is cold",
    "colon-end": "Boils these:",
    "colon-end-list": "Boils these:\n  - water\n  - milk",
    "colon-quotes": 'Boils "tea": it\'s hot',
    "colon-comment": "Boils: water # and more",
    "colon-backslash": "Boils: C:\\pots\\new",
    "colon-wrapped": "Boils: water\n  and milk.",
    "wrapped-colon": "Boils water\n  for this: tea.",
    "wrapped": "Boils\n  water.",
    "wrapped-gap": "Boils\n\n  water.",
    "wrapped-flush": "Boils\nwater.",
    "wrapped-tab": "Boils\n\twater.",
    "address": "See https://example.com/a#b now.",
    "comment": "Boils water #1 and more.",
    "all-comment": "#1 way to boil",
    "dashes": "Boils --- then pours.",
    "dashes-quoted": '"Boils --- then pours."',
    "dashes-block": "|\n  Boils.\n  ---\n  Pours.",
    "literal": "|\n  Boils\n  water.",
    "literal-gap": "|\n  Boils.\n\n  Pours.",
    "folded": ">\n  Boils\n  water.\n\n  Pours.",
    "stripped": ">-\n  Boils: this\n  water.",
    "kept": "|+\n  Boils.\n",
    "block-empty": ">",
    "block-flush": "|\nBoils water.",
    "block-same-line": "> Boils water.",
    "block-tab": "|\n\tBoils water.",
    "block-ragged": "|\n    Boils\n  water.",
    "double": '"Boils \\"hot\\" water.\\nPours."',
    "single": "'It''s hot.'",
    "double-wrapped": '"Boils\n  water."',
    "double-flush": '"Boils\nwater."',
    "unclosed-double": '"Boils water.',
    "unclosed-single": "'Boils water.",
    "inner-double": '"Boils "hot" water."',
    "inner-single": "'It's hot.'",
    "after-quote": '"Tea" needs water.',
    "after-quote-colon": '"Tea": needs water.',
    "after-quote-late-colon": '"Tea" needs water. Use when: it is cold',
    "bad-escape": '"Boils C:\\pots\\d"',
    "curly": "“Boils: water.”",
    "bracket": "[Beta] Boils water.",
    "bracket-colon": "[Beta] Boils: water.",
    "bracket-open": "[Boils water.",
    "brace": "{{title}} boils.",
    "star": "**Boils** water.",
    "ampersand": "&more boils water.",
    "bang": "!Boils water.",
    "tagged": "!!str Boils water.",
    "at": "@kettle boils water.",
    "backtick": "`boil` heats water.",
    "percent": "%100 boiled.",
    "dash": "- boils water.",
    "question": "? boils water.",
    "comma": ", boils water.",
    "markup": "Boils <b>water</b> & 'tea'.",
    "accents": "Fait bouillir l’eau ☕ 烧水",
    "bell": "Boils \x07 water.",
    "escape": "Boils \x1b[1m water.",
    "no-break": "Boils\u00a0water.",
    "zero-width": "Boils\u200bwater.",
    "inner-tab": "Boils\twater.",
    "at-limit": "b" * 1024,
    "past-limit": "b" * 1025,
    "wide-at-limit": "é" * 1024,
    "emoji-at-limit": "🫖" * 600,
    "block-at-limit": "|\n  " + "b" * 1024,
    "very-long": "boil " * 400 + "end",
}

NAMES = {
    "null": "",
    "empty": '""',
    "number": "123",
    "decimal": "1.50",
    "true": "true",
    "date": "2026-01-02",
    "list": "[NAME]",
    "map": "{a: NAME}",
    "other": "other-NAME",
    "capitals": "Upper-NAME",
    "blanks": "Two  words NAME",
    "padded": '" NAME "',
    "underscore": "under_NAME",
    "dot": "v1.2-NAME",
    "leading-dot": ".NAME",
    "leading-dash": "-NAME",
    "leading-underscore": "_NAME",
    "trailing-dash": "NAME-",
    "two-dashes": "a--NAME",
    "colon": "tea:NAME",
    "colon-blank": "tea: NAME",
    "slash": "tea/NAME",
    "brackets": "NAME (beta)",
    "plus": "c++NAME",
    "markup": "<NAME>",
    "accent": "thé-NAME",
    "chinese": "烧水-NAME",
    "comment": "NAME # comment",
    "block": "|\n  NAME",
    "at-limit": "a" * 64,
    "past-limit": "b" * 65,
}

OTHER_KEYS = {
    "unknown": "flavour: green",
    "twice": "license: MIT\nlicense: BSD",
    "twice-nested": "metadata:\n  a: b\n  a: c",
    "stray-line": "just some words",
    "stray-item": "- item",
    "tab-indent": "metadata:\n\tauthor: me",
    "tab-list": "tags:\n\t- a",
    "ragged": "metadata:\n    a: b\n  c: d",
    "colon": "note: this: that",
    "colon-dashed-key": "see-also: this: that",
    "colon-digit-key": "note2: this: that",
    "colon-nested": "metadata:\n  note: this: that",
    "colon-item": "tags:\n  - a: b: c",
    "unclosed-quote": 'note: "this',
    "unclosed-list": "tags: [a, b",
    "flush-list": "tags: [a,\nb]",
    "flush-close": "tags: [\n  a,\n]",
    "flush-json": 'metadata: {\n  "a": "b"\n}',
    "star": "globs: *.ts",
    "at": "author: @me",
    "tag": "note: !custom a",
    "number-key": "1: one",
    "hint": "argument-hint: <file>",
    "hint-list": "argument-hint: [a]",
    "hint-lists": "argument-hint: [a] [b]",
    "hint-map": "argument-hint: {a: b}",
    "hint-number": "argument-hint: 1",
    "hint-null": "argument-hint:",
    "tools-text": "allowed-tools: Read, Grep",
    "tools-list": "allowed-tools: [Read, Grep]",
    "tools-colon": "allowed-tools: Bash(git add:*)",
    "tools-number": "allowed-tools: 1",
    "tools-true": "allowed-tools: true",
    "tools-map": "allowed-tools: {Read: true}",
    "tools-mixed": "allowed-tools: [Read, 1]",
    "tools-null": "allowed-tools:",
    "metadata-text": "metadata: words",
    "metadata-list": "metadata: [a]",
    "metadata-null": "metadata:",
    "metadata-number": "metadata:\n  version: 1.0",
    "short": "metadata:\n  short-description: Short.",
    "short-list": "metadata:\n  short-description: [a]",
    "license-list": "license: [MIT]",
    "compatibility-list": "compatibility: [a]",
    "version-number": "version: 1.0",
    "model-list": "model: [a]",
    "model-number": "model: 4",
    "context-fork": "context: fork",
    "hooks-text": "hooks: none",
    "enabled-false": "enabled: false",
    "slash-false": "slash: false",
    "when": "when_to_use: When thirsty.",
    "when-dashed": "when-to-use: When thirsty.",
    "when-list": "when_to_use: [thirsty, cold]",
    "when-block": "when_to_use: |\n  When\n  thirsty.",
    "when-long": "when_to_use: " + "w" * 1600,
    "manual": "disable-model-invocation: true",
    "manual-false": "disable-model-invocation: false",
    "manual-quoted": 'disable-model-invocation: "true"',
    "manual-capital": "disable-model-invocation: True",
    "manual-yes": "disable-model-invocation: yes",
    "manual-on": "disable-model-invocation: on",
    "manual-one": "disable-model-invocation: 1",
    "manual-word": "disable-model-invocation: always",
    "manual-null": "disable-model-invocation:",
    "manual-list": "disable-model-invocation: [true]",
    "manual-underscores": "disable_model_invocation: true",
    "manual-broken": 'disable-model-invocation: true\nnote: "this',
    "manual-colon": "disable-model-invocation: true\nnote: this: that",
    "hidden": "user-invocable: false",
    "hidden-quoted": 'user-invocable: "false"',
    "hidden-no": "user-invocable: no",
    "hidden-manual": "user-invocable: false\ndisable-model-invocation: true",
    "paths": 'paths: "*.tea"',
    "paths-bare": "paths: *.tea",
    "paths-commas": "paths: a/**, b/*.tea",
    "paths-list": "paths:\n  - src/**",
    "paths-flow-bare": "paths: [**/*.tea]",
    "paths-all": 'paths: "**"',
    "paths-all-files": 'paths: "**/*"',
    "paths-all-and-more": 'paths: ["**", "*.tea"]',
    "paths-empty": "paths: []",
    "paths-blank": 'paths: ""',
    "paths-null": "paths:",
    "paths-number": "paths: 1",
    "paths-manual": 'paths: "*.tea"\ndisable-model-invocation: true',
}


def shared_folder(name: str) -> Layout:
    """A layout in which every host reads `.agents/skills` in the project, and lists descriptions."""
    layout = Layout(name)
    layout.trust()
    layout.link(f"{PROJECT}/.claude/skills", "../.agents/skills")
    layout.write("home/.codex/config.toml", "[features]\nomit_skill_descriptions = false\n")
    return layout


def add(layout: Layout, name: str, text: str) -> None:
    layout.write(f"{PROJECT}/.agents/skills/{name}/SKILL.md", text.replace("NAME", name))


def between_dashes(keys: str) -> str:
    return f"---\n{keys}\n---\n# Title\n\nPour.\n"


def layouts() -> list[Layout]:
    files = shared_folder("files")
    for name, text in FILES.items():
        add(files, f"file-{name}", text)
    for name, encode in ENCODED.items():
        files.write(f"{PROJECT}/.agents/skills/file-{name}/SKILL.md", encode(SOUND.replace("NAME", f"file-{name}")))
    for name, keys in FRONTMATTERS.items():
        add(files, f"keys-{name}", between_dashes(keys))

    descriptions, long_descriptions = shared_folder("descriptions"), shared_folder("long-descriptions")
    for name, value in DESCRIPTIONS.items():
        layout = long_descriptions if len(value) > 500 else descriptions
        add(layout, f"text-{name}", between_dashes(f"name: NAME\ndescription: {value}"))

    names = shared_folder("names")
    for name, value in NAMES.items():
        add(names, f"name-{name}", between_dashes(f"name: {value}\ndescription: Is named {name}."))
    for folder in ("Upper Case", "under_score", "dot.ted", "thé", "tea:pot"):
        add(names, folder, between_dashes("description: Has no name."))

    keys_layout = shared_folder("other-keys")
    for name, keys in OTHER_KEYS.items():
        add(keys_layout, f"key-{name}", between_dashes(KEYS + keys))
    return [files, descriptions, long_descriptions, names, keys_layout]
