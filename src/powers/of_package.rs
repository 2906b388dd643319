//! The powers that a plugin or a project has apart from its skills.

use super::collector::{CodeOrigin, PowerCollector};
use super::power::{Breadth, PowerKind, Powers, Remark};
use super::servers::{self, ServerKind};
use super::settings_tree::{line_of, parse_json};
use super::{hooks, of_skill, scripts, shell_commands, tools, unread};
use crate::hosts::{Package, mask_credentials};
use crate::markdown::Document;
use crate::skill::yaml::YamlNode;
use crate::skill::{Bundle, BundleFile, Skill};
use crate::text::{self, Pattern, Source};

/// What a file of a package is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PartRole {
    Settings,
    Agent,
    Command,
    Executable,
    Script,
    Other,
}

impl PartRole {
    fn of(file: &BundleFile) -> Self {
        static ASIDE: Pattern = Pattern::new(
            r"(?i)(?:^|/)(?:tests?|__tests__|fixtures)/|[._-]test\.\w+$|\.bats$|(?:^|/)(?:test[_-][^/]*|readme\.md)$",
        );
        let is_in = |folder: &str| file.name.rsplit('/').skip(1).any(|part| part == folder);
        let is_among_code = is_in("scripts") || is_in("bin");
        let is_named_as_settings = !is_among_code || file.base_name().contains("hooks");
        match file.extension() {
            _ if is_put_on_path(file) => Self::Executable,
            "md" if is_in("commands") => Self::Command,
            _ if ASIDE.is_match(&file.name) => Self::Other,
            "json" if is_named_as_settings => Self::Settings,
            "md" if is_in("agents") => Self::Agent,
            "md" if !is_among_code && !is_in("hooks") => Self::Command,
            _ if scripts::is_script(file) => Self::Script,
            _ => Self::Other,
        }
    }
}

/// A host puts the files that lie directly in a plugin's `bin` on the PATH.
fn is_put_on_path(file: &BundleFile) -> bool {
    let name = file.base_name();
    file.name.strip_prefix("bin/") == Some(name)
        && file.extension() != "md"
        && !name.starts_with('.')
}

impl Powers {
    /// All that the `parts` of a package show.
    pub fn of_package(package: &Package, parts: &Bundle) -> Self {
        read_parts(package, parts, None)
    }

    /// What comes along with one `skill` of a plugin. That leaves out the plugin's commands, and
    /// the scripts that neither its settings nor the skill lead to.
    pub(super) fn of_plugin_around(package: &Package, parts: &Bundle, skill: &Skill) -> Self {
        read_parts(package, parts, Some(skill))
    }
}

fn read_parts(package: &Package, parts: &Bundle, skill: Option<&Skill>) -> Powers {
    let mut collector = PowerCollector::new(package.folder());
    let mut files: Vec<(&BundleFile, PartRole)> = parts
        .files
        .iter()
        .map(|file| (file, PartRole::of(file)))
        .collect();
    files.retain(|(_, role)| skill.is_none() || *role != PartRole::Command);
    let named = named_scripts(&files, skill);
    for (file, role) in files {
        collector.start_file(&file.name, CodeOrigin::Executed);
        let is_named = named.contains(&file.name.as_str());
        match (role, file.document()) {
            (PartRole::Settings, Some(document)) => {
                read_settings_file(&mut collector, file, document)
            }
            (PartRole::Agent, Some(document)) => {
                read_agent(&mut collector, package, &prompt_of(file, document), file)
            }
            (PartRole::Command, Some(document)) => {
                let command = prompt_of(file, document);
                of_skill::read_declarations(&mut collector, &file.name, &command);
                collector.start_file(&file.name, CodeOrigin::Mentioned);
                of_skill::read_instructions(&mut collector, &command.main);
            }
            (PartRole::Executable, _) => {
                collector.add(
                    PowerKind::Executables,
                    file.base_name(),
                    Breadth::Usual,
                    None,
                );
                collector.define(file.base_name());
                scripts::read(&mut collector, file);
            }
            (PartRole::Script, _) if is_named || skill.is_none() => {
                let remark = (!is_named).then_some(Remark::Unnamed);
                collector.add_with_remark(
                    PowerKind::Scripts,
                    &file.name,
                    remark,
                    Breadth::Usual,
                    None,
                );
                scripts::read(&mut collector, file);
            }
            _ => {}
        }
    }
    unread::read(&mut collector, package.folder(), parts);
    collector.finish()
}

/// The names of the scripts that the other files lead to, directly or through one another.
fn named_scripts<'a>(files: &[(&'a BundleFile, PartRole)], skill: Option<&Skill>) -> Vec<&'a str> {
    let mut unnamed = Vec::new();
    let mut to_search: Vec<&Document> = skill.into_iter().flat_map(Skill::documents).collect();
    for (file, role) in files {
        match role {
            PartRole::Script => unnamed.push(*file),
            PartRole::Other => {}
            _ => to_search.extend(file.document()),
        }
    }
    let mut named = Vec::new();
    while let Some(document) = to_search.pop() {
        for script in unnamed.extract_if(.., |script| names_script(document, script)) {
            named.push(script.name.as_str());
            to_search.extend(script.document());
        }
    }
    named
}

fn names_script(document: &Document, script: &BundleFile) -> bool {
    let name = script.base_name();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    // Code imports a module without its extension, and a hook may hand a bare name to a launcher.
    let sought = if document.is_markdown() { name } else { stem };
    document.text().contains(sought)
}

fn prompt_of(file: &BundleFile, document: &Document) -> Skill {
    Skill::with_bundle(
        &file.path,
        text::decode(document.text().as_bytes()),
        Bundle::default(),
    )
}

/// Hosts ignore the hooks and the permission mode of a plugin's agents.
fn read_agent(collector: &mut PowerCollector, package: &Package, agent: &Skill, file: &BundleFile) {
    let frontmatter = &agent.frontmatter;
    if frontmatter.fields().is_empty() {
        return;
    }
    let name = frontmatter
        .text("name")
        .unwrap_or(file.base_name().trim_end_matches(".md"));
    let subject = match frontmatter.list("tools").as_slice() {
        [] => format!("{name} with every tool"),
        tools => format!("{name} with {}", tools.join(" ")),
    };
    let line = frontmatter
        .field("tools")
        .map(|field| line_of(&agent.main.source, &field.node));
    collector.add(PowerKind::Agents, &subject, Breadth::Usual, line);
    if let Package::Project(_) = package {
        for field in frontmatter.fields() {
            read_setting(collector, &agent.main.source, &field.key, &field.node);
        }
    }
}

fn read_settings_file(collector: &mut PowerCollector, file: &BundleFile, document: &Document) {
    let Some(root) = parse_json(document.text()) else {
        unread::add(collector, &file.name, "is not valid JSON");
        return;
    };
    let source = &document.source;
    if let Some(key) = implied_key(file.base_name())
        && root.get(key).is_none()
    {
        read_setting(collector, source, key, root.get("servers").unwrap_or(&root));
    }
    read_settings(collector, source, &root);
}

/// The key that a file of this name may leave out, to hold that key's value at its top level.
fn implied_key(file_name: &str) -> Option<&'static str> {
    match file_name {
        name if name.contains("mcp") => Some("mcpServers"),
        name if name.contains("lsp") => Some("lspServers"),
        "monitors.json" => Some("monitors"),
        "hooks.json" => Some("hooks"),
        _ => None,
    }
}

fn read_settings(collector: &mut PowerCollector, source: &Source, settings: &YamlNode) {
    for field in settings.fields() {
        read_setting(collector, source, &field.key, &field.node);
    }
}

fn read_setting(collector: &mut PowerCollector, source: &Source, key: &str, value: &YamlNode) {
    let line = line_of(source, value);
    match key {
        "hooks" => hooks::read(collector, source, value),
        "mcpServers" => servers::read(collector, source, value, ServerKind::Mcp),
        "lspServers" => servers::read(collector, source, value, ServerKind::Language),
        "monitors" => servers::read(collector, source, value, ServerKind::Monitor),
        "permissions" | "experimental" => read_settings(collector, source, value),
        "allow" => {
            for rule in value.items() {
                tools::add_approval(
                    collector,
                    rule.text().unwrap_or_default(),
                    line_of(source, rule),
                );
            }
        }
        "defaultMode" | "permissionMode" if value.text() == Some("bypassPermissions") => {
            let remark = Some(Remark::AnyCommand);
            collector.add_with_remark(
                PowerKind::PreApproves,
                "every tool",
                remark,
                Breadth::Unlimited,
                Some(line),
            );
        }
        "statusLine" | "apiKeyHelper" | "fileSuggestion" => {
            if let Some(command) = value.text().or(value.get_text("command")) {
                collector.add(
                    PowerKind::Hooks,
                    &format!("{key}: {command}"),
                    Breadth::Broad,
                    Some(line),
                );
                shell_commands::read(collector, command, line);
            }
        }
        "plugins" => {
            for offer in value.items() {
                read_offer(collector, source, offer);
            }
        }
        _ => {}
    }
}

/// Reads a marketplace's entry for one plugin, which may declare all that a manifest can.
fn read_offer(collector: &mut PowerCollector, source: &Source, offer: &YamlNode) {
    read_settings(collector, source, offer);
    let Some(origin) = offer.get("source") else {
        return;
    };
    let address = ["repo", "url", "package"]
        .iter()
        .find_map(|key| origin.get_text(key));
    if let Some(address) = address.filter(|address| !address.starts_with('.')) {
        let name = offer.get_text("name").unwrap_or_default();
        let subject = format!(
            "the plugin {name}, which comes from {}",
            mask_credentials(address)
        );
        collector.add(
            PowerKind::Unread,
            &subject,
            Breadth::Usual,
            Some(line_of(source, origin)),
        );
    }
}
