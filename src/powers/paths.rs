//! The paths that code writes outside its skill, and the files of credentials that it reads.

use super::collector::{CodeOrigin, PowerCollector};
use super::power::{Breadth, PowerKind, Remark};
use crate::text::Pattern;

/// Adds `path` if it plainly lies outside the skill and the task's own files. Other relative paths
/// are the output that the user asks for.
pub fn add_written(
    collector: &mut PowerCollector,
    path: &str,
    remark: Option<Remark>,
    line: usize,
) {
    static HOME: Pattern = Pattern::new(r"^\$(?:HOME\b|\{HOME\})");
    static SCRATCH: Pattern = Pattern::new(r"^(?:/var)?/tmp\b|^\$\{?TMPDIR\b");
    static OUTSIDE: Pattern = Pattern::new(
        r"^~(?:/|$)|^/(?:etc|usr|opt|var|root|home|Users|Library|Applications|bin|srv)\b|^\$\{?XDG_",
    );
    // What is written here runs later, or steers the agent.
    static STEERING: Pattern = Pattern::new(concat!(
        r"(?:^|/)(?:\.(?:bash|zsh)rc|\.(?:bash_|z)?profile|\.ssh/\S*|LaunchAgents\S*|\.git/hooks/\S*",
        r"|\.(?:claude|codex|cursor|gemini)/(?:settings\.|config\.|hooks|mcp)\S*|\.mcp\.json|CLAUDE\.md|AGENTS\.md)$",
    ));
    let path = match HOME.find(path) {
        Some(home) => format!("~{}", &path[home.end..]),
        None => path.to_owned(),
    };
    let breadth = if STEERING.is_match(&path) && !path.to_lowercase().contains("tmp") {
        Breadth::Broad
    } else if SCRATCH.is_match(&path) && collector.origin != CodeOrigin::Referenced {
        Breadth::Narrow
    } else if OUTSIDE.is_match(&path) {
        Breadth::Usual
    } else {
        return;
    };
    collector.add_with_remark(PowerKind::Writes, &path, remark, breadth, Some(line));
}

/// Adds `path` if it is a file in which credentials are kept.
pub fn add_if_credentials(collector: &mut PowerCollector, path: &str, line: usize) {
    static STORE: Pattern = Pattern::new(concat!(
        r"(?:^|[/@=])(\.ssh(?:/id_\w+|/[{$]\S*)?/?$|\.aws/credentials$|\.netrc$|\.git-credentials$|\.gnupg\b",
        r"|\.kube/config$|\.docker/config\.json$|\.config/gh/hosts\.yml$|\.(?:npm|pypi)rc$",
        r"|\.claude/\.credentials\.json$|\.codex/auth\.json$|etc/shadow$)",
    ));
    static OWN_FILE: Pattern = Pattern::new(
        r"(?:^|[/@=])(\.env(?:\.local|\.production)?|(?:credentials|token|client_secret)\.json|[\w.-]*(?:private|key)[\w.-]*\.pem)$",
    );
    // Without a folder before it, such a name may as well be code, as `process.env` is.
    static IN_FOLDER: Pattern =
        Pattern::new(r"/([\w-]+\.env|\.(?:config/)?[\w-]+/(?:api[_-]?)?(?:key|token))$");
    for (pattern, breadth) in [
        (&STORE, Breadth::Broad),
        (&OWN_FILE, Breadth::Usual),
        (&IN_FOLDER, Breadth::Usual),
    ] {
        if let Some(file) = pattern.groups(path).next() {
            collector.add(PowerKind::Credentials, &path[file], breadth, Some(line));
        }
    }
}
