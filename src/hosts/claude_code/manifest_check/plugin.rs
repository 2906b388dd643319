//! Checks what describes a plugin, be it in its own manifest or in a marketplace's entry.

use std::path::Path;

use jsonc_parser::ast::{Object, StringLit, Value};

use super::faults::Faults;
use super::faults::ManifestEffect::{self, FailsValidation, PassedOver, Refused};
use super::shapes::{Shape, check_optional, check_required, text_of};
use crate::hosts::claude_code::folders::COMPONENT_KEYS;
use crate::text::Pattern;

/// The keys that only describe the plugin to people.
const DESCRIPTIVE: [(&str, Shape); 7] = [
    ("description", Shape::Text),
    ("displayName", Shape::Text),
    ("author", Shape::Person),
    ("homepage", Shape::Url),
    ("repository", Shape::Text),
    ("license", Shape::Text),
    ("keywords", Shape::Texts),
];

const FUNCTIONAL: [(&str, Shape); 5] = [
    ("version", Shape::Text),
    ("dependencies", Shape::List),
    ("userConfig", Shape::Map),
    ("settings", Shape::Map),
    ("defaultEnabled", Shape::Flag),
];

/// A key under which paths into the plugin are listed.
struct Component {
    key: &'static str,
    /// What each path must end in.
    ending: &'static str,
    /// Whether the things themselves may stand in place of a path.
    may_be_inline: bool,
}

const COMPONENTS: [Component; 7] = [
    Component {
        key: "skills",
        ending: "",
        may_be_inline: false,
    },
    Component {
        key: "commands",
        ending: "",
        may_be_inline: false,
    },
    Component {
        key: "agents",
        ending: ".md",
        may_be_inline: false,
    },
    Component {
        key: "outputStyles",
        ending: "",
        may_be_inline: false,
    },
    Component {
        key: "hooks",
        ending: ".json",
        may_be_inline: true,
    },
    Component {
        key: "mcpServers",
        ending: "",
        may_be_inline: true,
    },
    Component {
        key: "lspServers",
        ending: ".json",
        may_be_inline: true,
    },
];

/// Checks a plugin's own manifest.
pub fn check(manifest: &Object, folder: &Path, faults: &mut Faults) {
    check_description(manifest, Some(folder), FailsValidation, faults);
    check_reserved_name(manifest, faults);
    for misplaced in COMPONENT_KEYS {
        let is_inside = folder.join(".claude-plugin").join(misplaced).is_dir();
        if is_inside && manifest.get(misplaced).is_none() && !folder.join(misplaced).exists() {
            let start = manifest.range.start;
            faults.add(
                PassedOver,
                start..start + 1,
                format!("the folder {misplaced} is inside .claude-plugin"),
                "Move it up, to the top of the plugin.",
            );
        }
    }
}

/// `folder` is the plugin's, if it is on this disk. `of_descriptive` is the effect of a fault in a
/// key that only describes it.
pub fn check_description(
    plugin: &Object,
    folder: Option<&Path>,
    of_descriptive: ManifestEffect,
    faults: &mut Faults,
) {
    check_required(plugin, &[("name", Shape::Text)], faults);
    if let Some(name) = plugin.get_string("name") {
        check_id_part(name, faults);
    }
    check_optional(plugin, &DESCRIPTIVE, of_descriptive, faults);
    check_optional(plugin, &FUNCTIONAL, Refused, faults);
    for component in &COMPONENTS {
        if let Some(member) = plugin.get(component.key) {
            check_component(component, &member.value, folder, faults);
        }
    }
}

/// Whether the person under `key` is Anthropic, which may use the names that it has reserved.
pub fn is_by_anthropic(object: &Object, key: &str) -> bool {
    let name = object
        .get_object(key)
        .and_then(|person| text_of(person, "name"));
    name.is_some_and(|name| name.starts_with("Anthropic"))
}

/// Reports a name that cannot be part of `plugin@marketplace`, and returns whether it can.
pub fn check_id_part(name: &StringLit, faults: &mut Faults) -> bool {
    let is_usable = !name.value.is_empty() && !name.value.contains([' ', '/', '\\', ':', '@']);
    if !is_usable {
        faults.add_at(
            Refused,
            name,
            "the name is empty, or holds a blank, a slash, `:` or `@`".to_owned(),
            "Write it in lower case with hyphens.",
        );
    }
    is_usable
}

/// Only the validator minds a name that passes for one of Anthropic's.
pub fn check_reserved_name(plugin: &Object, faults: &mut Faults) {
    static RESERVED: Pattern = Pattern::new(r"^(?:claude|anthropics?)(?:-|$)|^cc-plugin-");
    if let Some(name) = plugin.get_string("name")
        && RESERVED.is_match(&name.value)
        && !is_by_anthropic(plugin, "author")
    {
        let cause = format!(
            "the name {} starts like those of Anthropic's own plugins",
            name.value
        );
        faults.add_at(FailsValidation, name, cause, "Name it for what it does.");
    }
}

fn check_component(
    component: &Component,
    value: &Value,
    folder: Option<&Path>,
    faults: &mut Faults,
) {
    let key = component.key;
    let items = match value {
        Value::Array(list) => list.elements.as_slice(),
        // Commands may be given by name, each as an object.
        Value::Object(named)
            if key == "commands"
                && named
                    .properties
                    .iter()
                    .all(|command| command.value.as_object().is_some()) =>
        {
            return;
        }
        single => std::slice::from_ref(single),
    };
    for item in items {
        match item {
            Value::StringLit(path) => check_path(component, path, folder, faults),
            Value::Object(_) if component.may_be_inline => {}
            _ => {
                faults.add_at(
                    Refused,
                    item,
                    format!("`{key}` is neither a path nor a list of paths"),
                    "List paths that start with `./`, or remove the key to get the usual folder.",
                );
                return;
            }
        }
    }
}

fn check_path(
    component: &Component,
    written: &StringLit,
    folder: Option<&Path>,
    faults: &mut Faults,
) {
    let (key, path) = (component.key, &*written.value);
    let is_bundle_address = key == "mcpServers" && path.starts_with("http");
    if is_bundle_address {
        return;
    }
    let (effect, cause, repair) = if !path.starts_with("./") && path != "." {
        (
            Refused,
            format!("{path} in `{key}` does not start with `./`"),
            "Start it with `./`, from the top of the plugin.",
        )
    } else if !path.ends_with(component.ending) {
        (
            Refused,
            format!("{path} in `{key}` does not end in {}", component.ending),
            "List each file, or remove the key to get the usual place.",
        )
    } else if path.split('/').any(|part| part == "..") {
        (
            PassedOver,
            format!("{path} in `{key}` leaves the plugin"),
            "Move it into the plugin.",
        )
    } else if folder.is_some_and(|folder| !folder.join(path).exists()) {
        (
            PassedOver,
            format!("{path} in `{key}` does not exist"),
            "Correct the path, which takes no wildcards, or remove it.",
        )
    } else if key == "skills" && folder.is_some_and(|folder| folder.join(path).is_file()) {
        (
            PassedOver,
            format!("{path} in `skills` is a file and not a folder"),
            "Give the folder that holds SKILL.md.",
        )
    } else {
        return;
    };
    faults.add_at(effect, written, cause, repair);
}
