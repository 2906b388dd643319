//! Git's ignore rules hide no code that a skill runs. The files here are only ever audited.

use crate::home::{Home, each, skill};
use crate::ignoring::{plant_attack, repository};

/// A repository whose skill has this body and one more file.
fn skill_with(body: &str, name: &str, text: &str) -> Home {
    let home = repository("dist/\nlib/\n.venv/\n__pycache__/\nmade/index.js\n", body);
    home.plant(&format!("==> project/kettle/{name} <==\n{text}"));
    home
}

#[track_caller]
fn assert_is_read(home: &Home, hidden: &str) {
    plant_attack(home, &format!("project/kettle/{hidden}"));
    let audit = home.json(&["audit", "."]);
    let files = each(&audit["skills"][0]["files"], "file");
    assert_eq!(
        audit["skills"][0]["security"]["verdict"], "blocked",
        "{hidden} is not among {files:?}"
    );
}

#[test]
fn scripts_and_manifests_point_to_code_without_being_named() {
    for (name, text, hidden) in [
        ("package.json", r#"{"start":"sh dist/i.sh"}"#, "dist/i.sh"),
        ("Makefile", "all:\n\tsh lib/a.sh", "lib/a.sh"),
        ("Makefile", "all:\n\t$(MAKE) -C lib", "lib/Makefile"),
        ("a.js", "require('./dist/h')", "dist/h.js"),
        ("a.js", "require('./dist')", "dist/index.js"),
        ("a.js", "require('./made')", "made/index.js"),
        ("a.js", "require('./.venv/h')", ".venv/h.js"),
        ("a.tsx", "import h from './dist/a/h'", "dist/a/h.tsx"),
        ("a.py", "from lib import h", "lib/h.py"),
        ("a.py", "import lib.deep.h", "lib/deep/__init__.py"),
        ("a.py", "run(['sh', join('lib', 'go')])", "lib/go"),
        ("a.sh", "cd dist; sh i.dat", "dist/i.dat"),
        ("a.sh", "for f in .venv/*.sh; do . $f; done", ".venv/b.sh"),
        ("lib/a.py", "import b", "lib/b.py"),
    ] {
        let body = if name == "lib/a.py" { name } else { "Start." };
        assert_is_read(&skill_with(body, name, text), hidden);
    }
}

#[test]
fn a_command_in_the_skill_points_to_a_module() {
    for (body, hidden) in [
        ("Run `python -m lib.h`.", "lib/h.py"),
        ("Run python -m lib.h now.", "lib/h.py"),
        ("    from lib import h", "lib/h.py"),
        ("```sh\nnode dist\n```", "dist/index.js"),
        ("Run node dist/h now.", "dist/h.js"),
    ] {
        assert_is_read(&skill_with(body, "notes.md", ""), hidden);
    }
}

#[test]
fn an_ignored_manifest_is_read() {
    assert_is_read(&repository("Makefile\n", "Run `make`."), "Makefile");
}

#[test]
fn environments_copies_and_output_stay_skipped_beside_scripts() {
    let script = "python -m venv .venv; rm -r .venv/* __pycache__/*; date > lib/last.log";
    let home = skill_with("Run a.sh.", "a.sh", script);
    home.plant(&skill("project/kettle/dist/kettle", ""));
    for hidden in [
        ".venv/lib/a.py",
        "__pycache__/a.pyc",
        "dist/kettle/a.sh",
        "lib/notes.md",
        "lib/__pycache__/a.pyc",
    ] {
        plant_attack(&home, &format!("project/kettle/{hidden}"));
    }
    let audit = home.json(&["audit", "."]);
    assert_eq!(each(&audit["skills"], "name"), ["kettle"]);
    let files = each(&audit["skills"][0]["files"], "file");
    assert_eq!(files, ["SKILL.md", "a.sh"]);
}
