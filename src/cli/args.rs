//! Every command and flag. They are a promise to users: add new ones, and never rename one.
//!
//! clap prints the doc comments of fields and variants as the help text and the manual, so a
//! change to one of those is a change to what users read.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

use super::examples;
use crate::catalog::{Kind, Scope};
use crate::config::Backend;
use crate::finding::{Narrowing, Rule, Severity};
use crate::search::SortOrder;

/// Browse, search and audit agent skills: what you have, whether it loads, and whether it is any good.
#[derive(Parser)]
#[command(
    name = "skilltop",
    version,
    after_help = examples::PROGRAM,
    max_term_width = 110,
    subcommand_precedence_over_arg = true
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub browse: BrowseArguments,
    #[command(flatten)]
    pub global: GlobalArguments,
}

/// The arguments of `skilltop` without a command.
#[derive(Args)]
pub struct BrowseArguments {
    /// Browse the skills in these folders instead of the installed ones; a PATH must be `.` or contain a slash
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Open the browser with this search typed in
    #[arg(short, long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Turn off editing in the browser
    #[arg(long)]
    pub read_only: bool,
    /// Choose an entry with Enter and print its path; exit with 130 if cancelled
    #[arg(long, conflicts_with = "json")]
    pub pick: bool,
}

/// The flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalArguments {
    /// Use DIR as the home folder, and ignore /etc and variables such as CODEX_HOME
    #[arg(long, global = true, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// Act as if started in DIR
    #[arg(long, global = true, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Use the built-in sample skills instead of your own
    #[arg(long, global = true)]
    pub demo: bool,
    /// Also read the files under a PATH that git ignores
    #[arg(long, global = true)]
    pub no_ignore: bool,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Read settings from FILE instead of ~/.config/skilltop/config.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

/// The commands. Without one, skilltop opens the browser.
#[derive(Subcommand)]
pub enum CliCommand {
    /// List the installed skills, sorted by name
    #[command(after_help = examples::LIST)]
    List {
        #[command(flatten)]
        list: ListArguments,
        #[command(flatten)]
        view: ViewArguments,
    },
    /// List the skills that contain a text; to look for one by its purpose, use `find`
    #[command(after_help = examples::SEARCH)]
    Search {
        /// The text to look for in names, descriptions and the start of each body
        query: String,
        #[command(flatten)]
        list: ListArguments,
    },
    /// Find entries by their name or by what they do, ranked as in the browser
    #[command(after_help = examples::FIND)]
    Find(FindArguments),
    /// Show which skill would be chosen for a request, or test skills on their own example requests
    #[command(after_help = examples::TRIGGERS)]
    Triggers(TriggersArguments),
    /// Show the details of a skill, command, agent, MCP server or built-in
    #[command(after_help = examples::SHOW)]
    Show {
        /// The entry's name, plugin:name, alias, folder name or path
        #[arg(value_name = "NAME|PATH")]
        name: String,
    },
    /// Check skills for defects, and score them
    #[command(after_help = examples::AUDIT)]
    Audit(AuditArguments),
    /// Show what a skill, a plugin or a cloned repository may do, before you install it
    #[command(after_help = examples::VET)]
    Vet(VetArguments),
    /// List the installed skills that were added, removed or changed since the last --accept
    #[command(after_help = examples::CHANGES)]
    Changes(ChangesArguments),
    /// Check the installation as a whole, and suggest repairs
    Doctor(CheckArguments),
    /// Show how much room each host has for skill descriptions, which do not fit, and which skills to cut
    #[command(after_help = examples::BUDGET)]
    Budget(BudgetArguments),
    /// List the rules, or explain one
    #[command(after_help = examples::RULES)]
    Rules {
        /// The rule to explain
        id: Option<String>,
    },
    /// Run the language server on stdin and stdout
    Lsp {
        /// Accepted because some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

/// The arguments that `list`, `search` and `find` share.
#[derive(Args, Default)]
pub struct ListArguments {
    /// List the skills at or below these folders instead of the installed ones
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Which kind of entry to list [default: all for find, otherwise skill]
    #[arg(long, value_enum)]
    pub kind: Option<KindChoice>,
    /// List only the entries of this scope
    #[arg(long)]
    pub scope: Option<Scope>,
    /// Leave out skills in TPMN notation
    #[arg(long)]
    pub no_tpmn: bool,
}

/// The browser's filters, sorts and columns, for `list` and `find`.
#[derive(Args, Default)]
pub struct ViewArguments {
    /// List only the entries that pass this filter, such as is:error or -in:codex; may be repeated
    #[arg(long = "filter", value_name = "FILTER", allow_hyphen_values = true)]
    pub filters: Vec<String>,
    /// Sort by KEY; the worst, largest or latest comes first, and names run from A to Z
    #[arg(long, value_enum, value_name = "KEY")]
    pub sort: Option<SortOrder>,
    /// Reverse the order
    #[arg(long)]
    pub reverse: bool,
    /// Show columns for the audit's result, source, hosts, tokens, scores and last use
    #[arg(long)]
    pub long: bool,
    /// Print only the path of each entry's file, one on each line
    #[arg(long = "paths", conflicts_with = "long")]
    pub only_paths: bool,
}

/// The arguments of `find`.
#[derive(Args)]
pub struct FindArguments {
    /// A name, an abbreviation, some words or a "quoted phrase"; it may include filters such as is:error
    #[arg(allow_hyphen_values = true)]
    pub request: String,
    #[command(flatten)]
    pub list: ListArguments,
    #[command(flatten)]
    pub view: ViewArguments,
    /// Print at most N matches
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroUsize>,
}

/// The arguments of `triggers`.
#[derive(Args)]
pub struct TriggersArguments {
    /// A skill's name, a plugin's name or a path [default: the skill that holds the working folder, or else all skills]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<PathBuf>,
    /// Try this request in place of the skills' own examples
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub request: Option<String>,
    /// Use the skills that this host lists [default: the first host that loads the targets]
    #[arg(long, value_name = "ID")]
    pub host: Option<String>,
    /// Fail if a skill misses a request, takes one that it should not, or has a broken eval file
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub model: ReviewArguments,
}

/// The arguments of `vet`.
#[derive(Args)]
pub struct VetArguments {
    /// A folder, or the name of an installed skill or plugin
    #[arg(value_name = "TARGET", required = true)]
    pub targets: Vec<PathBuf>,
    /// List every power and finding instead of the first few of each kind
    #[arg(long)]
    pub all: bool,
}

/// The arguments of `changes`.
#[derive(Args)]
pub struct ChangesArguments {
    /// Show each stored version of this skill or plugin, with its diff
    pub name: Option<String>,
    /// Mark the listed changes as seen, so that they are not listed again
    #[arg(long)]
    pub accept: bool,
}

/// The arguments of `budget`.
#[derive(Args)]
pub struct BudgetArguments {
    /// Show only this host, such as claude-code or codex, whether or not it is installed
    #[arg(long, value_name = "ID")]
    pub host: Option<String>,

    /// Assume this context window instead of the one that the host's settings imply
    #[arg(long, value_name = "TOKENS")]
    pub context_window: Option<NonZeroUsize>,

    /// Show the effect of cutting this skill or plugin from the listing, instead of the suggested cuts; may be repeated
    #[arg(long, value_name = "NAME")]
    pub cut: Vec<String>,
}

/// The values of `--kind`.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum KindChoice {
    #[default]
    Skill,
    Command,
    Agent,
    Mcp,
    Builtin,
    All,
}

impl KindChoice {
    pub fn includes(self, kind: Kind) -> bool {
        match self {
            Self::Skill => kind == Kind::Skill,
            Self::Command => kind == Kind::Command,
            Self::Agent => kind == Kind::Agent,
            Self::Mcp => kind == Kind::Mcp,
            Self::Builtin => kind == Kind::Builtin,
            Self::All => true,
        }
    }
}

/// The flags of the commands that report findings, which are `audit` and `doctor`.
#[derive(Args)]
pub struct CheckArguments {
    /// The output format; --json is short for --format json
    #[arg(long, value_enum)]
    pub format: Option<OutputFormat>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
}

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    Text,
    Json,
    Sarif,
    Github,
}

/// The arguments of `audit`.
#[derive(Args)]
pub struct AuditArguments {
    /// A skill's name, a plugin's name or a path [default: the skill that holds the working folder]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<PathBuf>,
    /// Audit every installed skill
    #[arg(long, conflicts_with = "targets")]
    pub all: bool,
    /// Succeed even if the targets contain no skill; a target that does not exist still fails
    #[arg(long, conflicts_with = "watch")]
    pub allow_empty: bool,
    /// Which report to print when the format is text
    #[arg(long, value_enum, default_value_t)]
    pub report: ReportChoice,
    #[command(flatten)]
    pub check: CheckArguments,
    /// Report only this rule, even if it is off by default; may be repeated
    #[arg(long = "rule", value_name = "ID", value_delimiter = ',', value_parser = parse_rule)]
    #[arg(conflicts_with = "write_baseline")]
    pub rules: Vec<Rule>,
    /// Report only findings of this level or a worse one
    #[arg(
        long,
        value_enum,
        value_name = "LEVEL",
        conflicts_with = "write_baseline"
    )]
    pub severity: Option<SeverityChoice>,
    /// Report an error for anything that the specification's reference validator rejects
    #[arg(long)]
    pub portable: bool,
    /// Report only the findings that are not in the baseline FILE
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Accept the current findings by writing them to the baseline FILE
    #[arg(long, value_name = "FILE")]
    pub write_baseline: Option<PathBuf>,
    /// Print the safe fixes as one patch for `git apply` or `patch -p1`, without changing any file
    #[arg(long, conflicts_with_all = ["review", "write_baseline", "format", "report", "watch"])]
    pub diff: bool,
    /// Keep running, and show what each save fixed and broke
    #[arg(long, conflicts_with_all = ["review", "write_baseline", "format", "report"])]
    pub watch: bool,
    #[command(flatten)]
    pub model: ReviewArguments,
}

/// The flags that choose a model.
#[derive(Args)]
pub struct ReviewArguments {
    /// Also ask a language model; this sends the skills' text to BACKEND, or to the configured one
    #[arg(long, value_name = "BACKEND", require_equals = true)]
    // `Some(None)` is a bare `--review`, which leaves the backend to the settings.
    pub review: Option<Option<Backend>>,
    /// The model to ask
    #[arg(long, value_name = "MODEL", requires = "review")]
    pub review_model: Option<String>,
    /// The server's base URL, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", requires = "review")]
    pub review_url: Option<String>,
    /// A shell command that reads the prompt and prints the reply
    #[arg(long, value_name = "COMMAND", requires = "review")]
    pub review_command: Option<String>,
}

impl AuditArguments {
    pub fn narrowing(&self) -> Narrowing {
        Narrowing {
            rules: self.rules.iter().copied().collect(),
            severity: self.severity.map(|choice| match choice {
                SeverityChoice::Error => Severity::Error,
                SeverityChoice::Warning => Severity::Warning,
                SeverityChoice::Note => Severity::Note,
            }),
        }
    }
}

fn parse_rule(id: &str) -> Result<Rule, String> {
    id.parse().map_err(|_| match Rule::nearest(id) {
        Some(nearest) => format!("there is no such rule; did you mean {}?", nearest.id()),
        None => "there is no such rule; `skilltop rules` lists them".to_owned(),
    })
}

/// The values of `--severity`.
#[derive(Clone, Copy, ValueEnum)]
pub enum SeverityChoice {
    Error,
    Warning,
    Note,
}

/// The values of `--report`.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportChoice {
    #[default]
    Findings,
    Craft,
    Template,
    Library,
}
