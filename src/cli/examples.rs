//! The examples at the end of each command's help.

pub const PROGRAM: &str = "\
Examples:
  skilltop                     Browse every installed skill
  skilltop -q pdf              ... starting with a search
  skilltop .                   Browse the skills of this repository
  skilltop --demo              Try it on a sample library
  skilltop find \"fill a form\"  Find a skill by what it does
  skilltop show pdf-forms      Where it came from, and which hosts load it
  skilltop audit . --strict    Check a repository in CI
  skilltop vet ./cloned        See what a stranger's skills may do
  skilltop changes             See what updates have changed
  skilltop doctor              Find out why a skill does not load
  skilltop budget              See which descriptions never reach the model

Exit codes: 0 fine, 1 errors found or nothing matched, 2 could not run.";

pub const AUDIT: &str = "\
Examples:
  skilltop audit                            The skill that holds this folder
  skilltop audit pdf-forms --watch          Audit again on every save
  skilltop audit --all --report library     A health report of all installed skills
  skilltop audit . --write-baseline b.json  Accept today's findings ...
  skilltop audit . --baseline b.json        ... and report only new ones
  skilltop audit pdf-forms --review=claude  Add a model's reading";

pub const LIST: &str = "\
Examples:
  skilltop list --kind all
  skilltop list --filter is:error --sort tokens --long
  skilltop list --scope project --json";

pub const SEARCH: &str = "\
Example:
  skilltop search \"release notes\"";

pub const FIND: &str = "\
Examples:
  skilltop find \"fill in a pdf form\"
  skilltop find sysdbg --limit 1 --json";

pub const TRIGGERS: &str = "\
Examples:
  skilltop triggers --request \"write the changelog\"   Who competes for it
  skilltop triggers release-notes                      Its quoted phrases and its evals/
  skilltop triggers . --strict                         Fail on a lost request, for CI";

pub const SHOW: &str = "\
Examples:
  skilltop show pdf-forms
  skilltop show ./skills/pdf-forms --json";

pub const BUDGET: &str = "\
Examples:
  skilltop budget
  skilltop budget --host claude --context-window 200000";

pub const RULES: &str = "\
Example:
  skilltop rules dead-link";

pub const VET: &str = "\
Examples:
  skilltop vet ./cloned-repository    Before you install from it
  skilltop vet pdf-forms --all        An installed skill or plugin, with nothing left out";

pub const CHANGES: &str = "\
Examples:
  skilltop changes              What is new since you last accepted it
  skilltop changes pdf-forms    Each version of one skill, with its diff
  skilltop changes --accept";
