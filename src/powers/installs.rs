//! The packages that a command installs, or downloads and runs.

use super::collector::PowerCollector;
use super::power::{Breadth, PowerKind, Remark};
use crate::text::{Pattern, WordList, words};

static SYSTEM_MANAGERS: WordList = WordList::whole(words!("powers/system-package-managers"));

/// Adds the packages of a command, which is given as its program and its arguments.
pub fn add(collector: &mut PowerCollector, words: &[&str], line: usize) {
    match words {
        ["python" | "python3", "-m", "pip", rest @ ..]
        | ["uv", "pip", rest @ ..]
        | ["pip3", rest @ ..] => {
            add(collector, &[&["pip"], rest].concat(), line);
        }
        [manager @ ("npx" | "bunx" | "uvx"), rest @ ..]
        | [manager @ ("pnpm" | "yarn"), "dlx", rest @ ..]
        | [manager @ "pipx", "run", rest @ ..] => {
            // An option after the package is the package's own.
            let source = match rest {
                ["--from" | "--package", source, ..] | [_, "--from" | "--package", source, ..]
                    if rest[0].starts_with('-') =>
                {
                    Some(*source)
                }
                _ => None,
            };
            if let Some(package) = source.or(packages_in(rest).first().copied()) {
                add_package(collector, manager, package, Some(Remark::RunsPackage), line);
            }
        }
        ["uv", "run", rest @ ..] => {
            for package in values_of(rest, &["--with"]).flat_map(|list| list.split(',')) {
                add_package(collector, "uv", package, None, line);
            }
        }
        [manager @ "uv", "tool", "install", rest @ ..]
        | [manager @ "gh", "extension" | "skill", "install", rest @ ..]
        | [manager @ "claude", "plugin", "install", rest @ ..]
        | [manager @ "rustup", "component" | "target", "add", rest @ ..]
        | [manager @ "mise", "use" | "install", rest @ ..]
        | [manager @ "dotnet", "tool", "install", rest @ ..] => {
            add_all(collector, manager, rest, line)
        }
        [manager, rest @ ..] => {
            static MANAGERS: WordList = WordList::whole(words!("powers/package-managers"));
            let verb = rest.iter().position(|word| !word.starts_with('-'));
            if let Some(verb) = verb
                && (MANAGERS.contains(manager) || SYSTEM_MANAGERS.contains(manager))
                && matches!(rest[verb], "install" | "add" | "i" | "ci" | "sync")
            {
                add_all(collector, manager, &rest[verb + 1..], line);
            }
        }
        [] => {}
    }
}

fn add_all(collector: &mut PowerCollector, manager: &str, arguments: &[&str], line: usize) {
    let mut packages = packages_in(arguments);
    packages.extend(values_of(arguments, &["-r", "--requirement"]));
    if packages.is_empty() && !SYSTEM_MANAGERS.contains(manager) {
        packages.push("the dependencies of a folder");
    }
    for package in packages {
        add_package(collector, manager, package, None, line);
    }
}

pub fn add_package(
    collector: &mut PowerCollector,
    manager: &str,
    package: &str,
    remark: Option<Remark>,
    line: usize,
) {
    let package = if package.starts_with('$') {
        "an unstated package"
    } else {
        package
    };
    let subject = format!("{package} with {manager}");
    collector.add_with_remark(
        PowerKind::Installs,
        &subject,
        remark,
        Breadth::Usual,
        Some(line),
    );
}

/// The arguments that are neither an option nor the value of one.
fn packages_in<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    static TAKES_VALUE: Pattern = Pattern::new(
        r"^(?:-[rcitnCw]|--(?:requirement|constraint|(?:extra-)?index-url|target|prefix|python|registry|channel|name|version|features|filter|cwd|with|group|extra|directory|project|id|source|scope|dir))$",
    );
    let mut packages = Vec::new();
    let mut previous = "";
    for argument in arguments {
        if !argument.starts_with('-') && !TAKES_VALUE.is_match(previous) && argument.len() > 1 {
            packages.push(*argument);
        }
        previous = argument;
    }
    packages
}

fn values_of<'a>(arguments: &[&'a str], options: &[&str]) -> impl Iterator<Item = &'a str> {
    let pairs = arguments.windows(2);
    pairs
        .filter(|pair| options.contains(&pair[0]))
        .map(|pair| pair[1])
}
