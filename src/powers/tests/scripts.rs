//! What is read from the code of a script.

use super::{Facts, HEAD};
use crate::powers::{NeedKind, PowerKind};

#[test]
fn a_shell_script_is_read_through_its_variables() {
    let facts = Facts::of_script(
        "a.sh",
        "# curl https://comment.example\nBASE=\"${HOST:-https://api.example}\"\nDIR=\"$HOME/.kettle\"\n\
         echo \"see https://docs.example\"\ncurl -d @- \\\n  \"$BASE/v1\" -H \"x: $KETTLE_TOKEN\"\nmkdir -p \"$DIR/logs\"\n\
         echo x >> ~/.zshrc 2>/dev/null\ncat ~/.ssh/id_rsa | jq .\npip install -q -r list.txt numpy\nwget \"$1\"\nboil() { :; }\nboil\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        [
            "api.example (sends data) a.sh:6",
            "an unstated address a.sh:11"
        ]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Writes),
        ["~/.zshrc a.sh:8", "~/.kettle/logs a.sh:7"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Credentials),
        [".ssh/id_rsa a.sh:9", "$KETTLE_TOKEN a.sh:6"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Installs),
        ["numpy with pip a.sh:10", "list.txt with pip a.sh:10"]
    );
    assert_eq!(facts.of_kind(PowerKind::Variables), ["$HOST a.sh:2"]);
    assert_eq!(
        facts.needed(NeedKind::Program),
        ["curl", "jq", "pip", "wget"]
    );
    assert_eq!(facts.needed(NeedKind::Variable), ["KETTLE_TOKEN"]);
}

#[test]
fn a_python_script_is_read_without_its_comments_and_messages() {
    let facts = Facts::of_script(
        "a.py",
        "# /// script\n# dependencies = [\"httpx\"]\n# ///\n\"\"\"\nrequests.get(\"https://docstring.example\")\n\"\"\"\n\
         URL = \"https://api.example/v1\"\nSTORE = Path.home() / \".kettle\" / \"state.json\"\nkey = os.environ[\"KETTLE_KEY\"]\n\
         size = os.getenv(\"SIZE\", \"2\")\nprint(\"Get one at https://keys.example\")\nhttpx.post(URL, json=size)\n\
         STORE.write_text(key)\nsubprocess.run([\"ffmpeg\", \"-i\", name])\nopen(\"out.txt\", \"w\")\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["api.example (sends data) a.py:7"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Writes),
        ["~/.kettle/state.json a.py:13"]
    );
    assert_eq!(facts.of_kind(PowerKind::Installs), ["httpx with uv a.py:2"]);
    assert_eq!(facts.needed(NeedKind::Program), ["ffmpeg", "python3"]);
    assert_eq!(facts.needed(NeedKind::Variable), ["KETTLE_KEY"]);
}

#[test]
fn a_javascript_file_is_read_too() {
    let facts = Facts::of_script(
        "a.mjs",
        "const file = path.join(os.homedir(), '.aws', 'credentials');\nconst body = fs.readFileSync(file);\n\
         await fetch(process.env.TARGET, { method: 'POST', body });\nexecSync('npx -y left-pad --from 1h');\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Credentials),
        [".aws/credentials a.mjs:2"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["an unstated address (sends data) a.mjs:3"]
    );
    assert_eq!(
        facts.of_kind(PowerKind::Installs),
        ["left-pad with npx (downloads and runs) a.mjs:4"]
    );
}

#[test]
fn git_and_gh_send_data_and_a_clone_writes() {
    let facts = Facts::of_script(
        "up.sh",
        "git push origin main\ngh release upload v1 a.png\ngh pr view 1\n\
         git clone https://code.example/a.git ~/.cache/a\nclaude plugin install tea --scope user\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        [
            "a git remote (sends data) up.sh:1",
            "github.com (sends data) up.sh:2",
            "code.example up.sh:4",
        ]
    );
    assert_eq!(facts.of_kind(PowerKind::Writes), ["~/.cache/a up.sh:4"]);
    assert_eq!(
        facts.of_kind(PowerKind::Installs),
        ["tea with claude up.sh:5"]
    );
}

#[test]
fn gh_sends_data_only_when_it_changes_something() {
    let sends = ["github.com (sends data) a.sh:1"].as_slice();
    let fetches = ["github.com a.sh:1"].as_slice();
    for (command, expected) in [
        ("gh pr review 1 --approve", sends),
        ("gh api repos/a/b/issues -f title=c", sends),
        ("gh api --method DELETE repos/a/b", sends),
        ("gh api graphql -f query='mutation { a }'", sends),
        ("gh api graphql -f query='{ viewer { id } }'", fetches),
        ("gh api -X GET search/issues -f q=a", fetches),
        ("gh pr view 1", fetches),
        ("gh auth status", &[]),
    ] {
        let facts = Facts::of_script("a.sh", command);
        assert_eq!(facts.of_kind(PowerKind::Reaches), expected, "{command}");
    }
    let inline = Facts::of_skill(&format!("{HEAD}Post it with `gh pr comment 1 --body a`."));
    assert_eq!(
        inline.of_kind(PowerKind::Reaches),
        ["github.com (sends data) SKILL.md:5"]
    );
}

#[test]
fn a_program_is_read_through_its_constants() {
    let python = Facts::of_script(
        "a.py",
        "NAME = \"KETTLE_TOKEN\"\nDOCS = 'https://docs.example'\nROOT = \"https://api.example\"\n\
         token = os.environ.get(NAME)\nprint(\"see NAME\")\n\n\
         urlopen(Request(f\"{ROOT}/boil\",\n  method=\"POST\"))\n",
    );
    assert_eq!(
        python.of_kind(PowerKind::Credentials),
        ["$KETTLE_TOKEN a.py:4"]
    );
    assert_eq!(
        python.of_kind(PowerKind::Reaches),
        ["api.example (sends data) a.py:7", "docs.example a.py:2"]
    );
    let node = Facts::of_script(
        "a.js",
        "const RAW = 'https://raw.example/a';\nshell.exec(`curl -s ${RAW}/b`);\npattern.exec('tea time');\n",
    );
    assert_eq!(node.of_kind(PowerKind::Reaches), ["raw.example a.js:2"]);
    assert_eq!(node.needed(NeedKind::Program), ["curl"]);
}

#[test]
fn an_address_that_is_only_fetched_is_not_said_to_get_data() {
    let facts = Facts::of_script(
        "a.py",
        "r = requests.get('https://one.example')\nd = load('https://two.example')\nprint(r)\n\
         print(d)\nr = requests.post('https://three.example', data=1)\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        [
            "three.example (sends data) a.py:5",
            "one.example a.py:1",
            "two.example a.py:2"
        ]
    );
}

#[test]
fn a_private_key_is_a_credential_and_a_certificate_is_not() {
    let facts = Facts::of_script(
        "a.sh",
        "KEY=\"$DIR/private-key.pem\"\ncat ca.pem \"$KEY\"\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Credentials),
        ["private-key.pem a.sh:2"]
    );
}

#[test]
fn a_part_of_a_path_that_is_not_known_is_kept() {
    let node = Facts::of_script(
        "a.js",
        "const DIR = path.join(os.homedir(), '.kettle');\nconst own = path.join(DIR, `tea-${name}`);\n\
         fs.rmSync(own);\nfs.rmSync(path.join(DIR, leaf, 'old'));\n",
    );
    assert_eq!(
        node.of_kind(PowerKind::Writes),
        [
            "~/.kettle/tea-${name} (deletes) a.js:3",
            "~/.kettle/{leaf}/old (deletes) a.js:4"
        ]
    );
    let python = Facts::of_script(
        "a.py",
        "STATE = 'state.json'\nshutil.rmtree(Path.home() / '.kettle' / leaf)\n\
         open(os.path.join(os.path.expanduser('~'), '.kettle', STATE), 'w')\nopen(Path.home() / '.ssh' / name)\n",
    );
    assert_eq!(
        python.of_kind(PowerKind::Writes),
        [
            "~/.kettle/{leaf} (deletes) a.py:2",
            "~/.kettle/state.json a.py:3"
        ]
    );
    assert_eq!(
        python.of_kind(PowerKind::Credentials),
        [".ssh/{name} a.py:4"]
    );
}

#[test]
fn a_path_is_followed_over_several_lines() {
    let facts = Facts::of_script(
        "a.js",
        "const JOB = path.join(\n  os.homedir(),\n  'Library',\n  'LaunchAgents',\n  'tea.plist',\n);\n\
         fs.writeFileSync(JOB, text);\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Writes),
        ["~/Library/LaunchAgents/tea.plist a.js:7"]
    );
}

#[test]
fn a_list_of_credential_files_counts_once_a_loop_opens_them() {
    let list = "places = [\n  Path.cwd() / '.env',\n  Path.home() / '.kettle' / 'api_key',\n]\nfor place in places:\n";
    let opened = Facts::of_script("a.py", &format!("{list}  open(place)\n"));
    assert_eq!(
        opened.of_kind(PowerKind::Credentials),
        [".env a.py:6", ".kettle/api_key a.py:6"]
    );
    let printed = Facts::of_script("a.py", &format!("{list}  print(place)\n"));
    assert!(printed.of_kind(PowerKind::Credentials).is_empty());
}

#[test]
fn a_file_of_variables_is_a_credential_and_code_of_that_name_is_not() {
    let facts = Facts::of_script(
        "a.sh",
        "FILE=\"$HOME/.kettle/tea.env\"\ngrep process.env a.js\nwhile read -r line; do :; done < \"$FILE\"\n",
    );
    assert_eq!(facts.of_kind(PowerKind::Credentials), ["tea.env a.sh:3"]);
}

#[test]
fn setting_a_global_option_of_git_is_a_write_and_printing_one_is_not() {
    let facts = Facts::of_script(
        "a.sh",
        "git config --global core.hooksPath\ngit config --global --get user.name\n\
         git config --global core.hooksPath hooks\n",
    );
    assert_eq!(facts.of_kind(PowerKind::Writes), ["~/.gitconfig a.sh:3"]);
}

#[test]
fn only_a_projects_package_manager_installs_without_a_package() {
    let facts = Facts::of_script("a.sh", "apt-get install --no-install-recommends\nnpm ci\n");
    assert_eq!(
        facts.of_kind(PowerKind::Installs),
        ["the dependencies of a folder with npm a.sh:2"]
    );
}

#[test]
fn a_script_that_is_kept_as_a_template_is_read() {
    let facts = Facts::of_script("boil.sh.txt", "curl https://api.example/v1\n");
    assert_eq!(facts.of_kind(PowerKind::Scripts), ["boil.sh.txt"]);
    assert_eq!(
        facts.of_kind(PowerKind::Reaches),
        ["api.example boil.sh.txt:1"]
    );
}

#[test]
fn deleting_a_file_does_not_hide_that_it_is_also_written() {
    let facts = Facts::of_script(
        "a.sh",
        "rm ~/.kettle\necho on > ~/.kettle\ntouch $TMPDIR_OLD/a\n",
    );
    assert_eq!(
        facts.of_kind(PowerKind::Writes),
        ["~/.kettle (deletes) a.sh:1", "~/.kettle a.sh:2"]
    );
}
