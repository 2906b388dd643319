//! The powers that a plugin or a project has apart from its skills.

use super::collector::{CodeOrigin, PowerCollector};
use super::package_parts::{PackageParts, PartRole};
use super::power::{Breadth, PowerKind, Powers, Remark};
use super::servers::{self, ServerKind};
use super::settings_tree::{line_of, parse_json};
use super::{hooks, installs, of_skill, scripts, shell_commands, tools, unread};
use crate::hosts::{Package, mask_credentials};
use crate::markdown::Document;
use crate::skill::yaml::YamlNode;
use crate::skill::{Bundle, BundleFile, Skill};
use crate::text::{self, Source};

impl Powers {
    /// All that the files of a package show. Its `skills` may be what names a script.
    pub fn of_package(
        package: &Package,
        bundle: &Bundle,
        skills: impl Iterator<Item = Skill>,
    ) -> Self {
        let mut parts = PackageParts::new(bundle, |_| true);
        for skill in skills {
            parts.follow_skill(&skill);
        }
        read_parts(package, bundle, &parts, UnnamedScripts::Marked)
    }

    /// The same if its skills are not at hand, so that no script is known to be unnamed.
    pub fn of_package_alone(package: &Package, bundle: &Bundle) -> Self {
        let parts = PackageParts::new(bundle, |_| true);
        read_parts(package, bundle, &parts, UnnamedScripts::Unmarked)
    }

    /// What comes along with one `skill` of a plugin. That leaves out the plugin's commands, and
    /// the scripts that neither its settings nor the skill lead to.
    pub(super) fn of_plugin_around(package: &Package, bundle: &Bundle, skill: &Skill) -> Self {
        let mut parts = PackageParts::new(bundle, |role| role != PartRole::Command);
        parts.follow_skill(skill);
        read_parts(package, bundle, &parts, UnnamedScripts::LeftOut)
    }
}

/// What becomes of a script to which nothing was seen to lead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UnnamedScripts {
    Marked,
    Unmarked,
    LeftOut,
}

fn read_parts(
    package: &Package,
    bundle: &Bundle,
    parts: &PackageParts,
    unnamed: UnnamedScripts,
) -> Powers {
    let mut collector = PowerCollector::new(package.folder());
    for part in &parts.parts {
        if !part.is_reached && (part.is_test || unnamed == UnnamedScripts::LeftOut) {
            continue;
        }
        let file = part.file;
        collector.start_file(&file.name, CodeOrigin::Executed);
        match (part.role, file.document()) {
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
            (PartRole::Script, _) => {
                let is_marked = !part.is_reached && unnamed == UnnamedScripts::Marked;
                let remark = is_marked.then_some(Remark::Unnamed);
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
    unread::read(&mut collector, package.folder(), bundle);
    if unnamed == UnnamedScripts::Marked {
        unread::add_code_apart(&mut collector, package, bundle);
    }
    collector.finish()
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
    // Without frontmatter, a project's agent is not loaded, and a plugin's gets every tool.
    if frontmatter.fields().is_empty() && matches!(package, Package::Project(_)) {
        return;
    }
    let name = frontmatter
        .text("name")
        .unwrap_or(file.base_name().trim_end_matches(".md"));
    let (tools, denied) = (
        frontmatter.list("tools"),
        frontmatter.list("disallowedTools"),
    );
    let mut subject = match tools.as_slice() {
        [] => format!("{name} with every tool"),
        tools => format!("{name} with {}", tools.join(" ")),
    };
    if !denied.is_empty() {
        subject += &format!(" except {}", denied.join(" "));
    }
    let line = frontmatter
        .field("tools")
        .or(frontmatter.field("disallowedTools"))
        .map(|field| line_of(&agent.main.source, &field.node));
    collector.add(PowerKind::Agents, &subject, Breadth::Usual, line);
    tools::add_needed_servers(collector, &agent.main.source);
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
        "enabledPlugins" => {
            let plugins = value.fields().iter();
            for plugin in plugins.filter(|plugin| plugin.node.text() == Some("true")) {
                let line = line_of(source, &plugin.node);
                installs::add_package(collector, "claude", &plugin.key, None, line);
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
            "the plugin {name} as it is at {}, from where it is installed",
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
