//! The settings by which each host turns skills off, brought into one form.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::claude::ClaudeSettings;
use super::reader::{Reader, items, members, texts};
use super::{CLAUDE_CODE, CODEX, host};
use super::{Entry, Route, Scope};
use crate::config::real_path;

/// Among a host's switches that apply to a skill, the last one wins.
#[derive(Clone, Debug)]
pub struct Switch {
    pub host: &'static str,
    target: Target,
    pub effect: Effect,
    /// The key or variable, as the user wrote it.
    pub setting: &'static str,
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    On,
    /// Listed without its description.
    NameOnly,
    /// The user can start it, the model cannot.
    UserOnly,
    Off,
}

#[derive(Clone, Debug)]
enum Target {
    All,
    /// In any case; `*` stands for any text.
    Name(String),
    /// The same, but a plugin's skills are out of reach.
    NameOutsidePlugins(String),
    File(PathBuf),
    /// Every root whose path ends in this.
    Root(&'static str),
    Scope(Scope),
}

impl Switch {
    pub fn applies(&self, entry: &Entry, route: Option<&Route>) -> bool {
        let named = |pattern: &str| {
            matches(pattern, &entry.full_name())
                || entry.plugin().is_none()
                    && route.is_some_and(|it| matches(pattern, &it.folder_name))
        };
        match &self.target {
            Target::All => true,
            Target::Name(pattern) => named(pattern),
            Target::NameOutsidePlugins(pattern) => entry.plugin().is_none() && named(pattern),
            Target::File(path) => *path == *entry.path || path == entry.folder(),
            Target::Root(end) => route.is_some_and(|route| route.root.path.ends_with(end)),
            Target::Scope(scope) => route.map_or(entry.scope, |route| route.root.scope) == *scope,
        }
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern.eq_ignore_ascii_case(name);
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name
        .strip_prefix(start)
        .and_then(|name| name.strip_suffix(end));
    inner
        .and_then(|inner| {
            middle
                .split('*')
                .try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

struct Switches<'a, 'b> {
    reader: &'a mut Reader<'b>,
    list: Vec<Switch>,
}

pub fn read(reader: &mut Reader, claude: &ClaudeSettings) -> Vec<Switch> {
    let mut switches = Switches {
        reader,
        list: Vec::new(),
    };
    switches.claude(claude);
    switches.codex();
    switches.gemini();
    switches.copilot();
    switches.opencode();
    switches.list
}

/// Gemini CLI's settings files, weakest first.
pub fn gemini_settings(reader: &Reader) -> [(PathBuf, Scope); 2] {
    let environment = reader.environment;
    let user = environment
        .folder("GEMINI_CLI_HOME", "")
        .join(".gemini/settings.json");
    [
        (user, Scope::User),
        (
            environment.start.join(".gemini/settings.json"),
            Scope::Project,
        ),
    ]
}

impl Switches<'_, '_> {
    fn add(
        &mut self,
        host: &'static str,
        target: Target,
        effect: Effect,
        setting: &'static str,
        file: &Path,
    ) {
        self.list.push(Switch {
            host,
            target,
            effect,
            setting,
            file: Some(file.to_owned()),
        });
    }

    fn off_by_variable(&mut self, host: &'static str, target: Target, variable: &'static str) {
        if self
            .reader
            .environment
            .variable(variable)
            .is_some_and(|value| value != "0" && value != "false")
        {
            self.list.push(Switch {
                host,
                target,
                effect: Effect::Off,
                setting: variable,
                file: None,
            });
        }
    }

    fn claude(&mut self, claude: &ClaudeSettings) {
        for layer in &claude.layers {
            for (name, value) in members(&layer.value["skillOverrides"]) {
                let effect = match value.as_str() {
                    Some("off") => Effect::Off,
                    Some("name-only") => Effect::NameOnly,
                    Some("user-invocable-only") => Effect::UserOnly,
                    _ => Effect::On,
                };
                self.add(
                    CLAUDE_CODE,
                    Target::NameOutsidePlugins(name.clone()),
                    effect,
                    "skillOverrides",
                    &layer.path,
                );
            }
        }
        for layer in &claude.layers {
            for rule in texts(&layer.value["permissions"]["deny"]) {
                let name = if rule == "Skill" {
                    Some("*")
                } else {
                    rule.strip_prefix("Skill(")
                        .and_then(|it| it.strip_suffix(')'))
                };
                if let Some(name) = name.map(|name| name.trim_end_matches(" *").to_owned()) {
                    self.add(
                        CLAUDE_CODE,
                        Target::Name(name),
                        Effect::Off,
                        "permissions.deny",
                        &layer.path,
                    );
                }
            }
            let strict = &layer.value["strictPluginOnlyCustomization"];
            if layer.managed && (*strict == true || texts(strict).any(|part| part == "skills")) {
                for scope in [Scope::User, Scope::Project] {
                    self.add(
                        CLAUDE_CODE,
                        Target::Scope(scope),
                        Effect::Off,
                        "strictPluginOnlyCustomization",
                        &layer.path,
                    );
                }
            }
        }
        if let Some((path, Value::Bool(false))) = claude.get("syncClaudeAiSkills") {
            self.add(
                CLAUDE_CODE,
                Target::Root("skills/synced"),
                Effect::Off,
                "syncClaudeAiSkills",
                path,
            );
        }
        if let Some((path, Value::Bool(true))) = claude.get("disableBundledSkills") {
            self.add(
                CLAUDE_CODE,
                Target::Scope(Scope::Builtin),
                Effect::Off,
                "disableBundledSkills",
                path,
            );
        }
        self.off_by_variable(
            CLAUDE_CODE,
            Target::Scope(Scope::Builtin),
            "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS",
        );
        self.off_by_variable(
            CLAUDE_CODE,
            Target::Scope(Scope::Managed),
            "CLAUDE_CODE_DISABLE_POLICY_SKILLS",
        );
    }

    fn codex(&mut self) {
        let environment = self.reader.environment;
        let path = environment.codex_folder().join("config.toml");
        let config = self.reader.toml(&path);
        for rule in items(&config["skills"]["config"]) {
            let target = match (rule["path"].as_str(), rule["name"].as_str()) {
                (Some(file), None) => {
                    let file = environment.expand(Path::new(file));
                    Target::File(real_path(&file).unwrap_or(file))
                }
                (None, Some(name)) => Target::Name(name.to_owned()),
                _ => continue,
            };
            self.add(
                CODEX,
                target,
                if rule["enabled"] == false {
                    Effect::Off
                } else {
                    Effect::On
                },
                "skills.config",
                &path,
            );
        }
        if config["skills"]["bundled"]["enabled"] == false {
            self.add(
                CODEX,
                Target::Root(".system"),
                Effect::Off,
                "skills.bundled.enabled",
                &path,
            );
        }
    }

    fn gemini(&mut self) {
        const GEMINI: &str = "gemini-cli";
        let mut all = None;
        for (path, _) in gemini_settings(self.reader) {
            let settings = self.reader.json(&path);
            for name in texts(&settings["skills"]["disabled"]) {
                self.add(
                    GEMINI,
                    Target::Name(name.to_owned()),
                    Effect::Off,
                    "skills.disabled",
                    &path,
                );
            }
            if settings["admin"]["skills"]["enabled"] == false {
                self.add(
                    GEMINI,
                    Target::All,
                    Effect::Off,
                    "admin.skills.enabled",
                    &path,
                );
            }
            all = settings["skills"]["enabled"]
                .as_bool()
                .map(|enabled| (enabled, path))
                .or(all);
        }
        if let Some((false, path)) = all {
            self.add(GEMINI, Target::All, Effect::Off, "skills.enabled", &path);
        }
    }

    fn copilot(&mut self) {
        let path = self
            .reader
            .environment
            .folder("COPILOT_HOME", ".copilot")
            .join("settings.json");
        for name in texts(&self.reader.json(&path)["disabledSkills"]) {
            self.add(
                "github-copilot",
                Target::Name(name.to_owned()),
                Effect::Off,
                "disabledSkills",
                &path,
            );
        }
    }

    fn opencode(&mut self) {
        const OPENCODE: &str = "opencode";
        let environment = self.reader.environment;
        let user = host(OPENCODE).map(|host| host.user_path("~/.config/opencode", environment));
        let folders = user.iter().chain(environment.project_folders.iter().rev());
        for path in folders
            .flat_map(|folder| ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name)))
        {
            let config = self.reader.json(&path);
            let rules = &config["permission"]["skill"];
            let every = rules.is_string().then_some(("*", rules));
            for (pattern, action) in members(rules)
                .map(|(pattern, action)| (pattern.as_str(), action))
                .chain(every)
            {
                let effect = if action == "deny" {
                    Effect::Off
                } else {
                    Effect::On
                };
                self.add(
                    OPENCODE,
                    Target::Name(pattern.to_owned()),
                    effect,
                    "permission.skill",
                    &path,
                );
            }
        }
        self.off_by_variable(
            OPENCODE,
            Target::Root(".agents/skills"),
            "OPENCODE_DISABLE_EXTERNAL_SKILLS",
        );
        for variable in [
            "OPENCODE_DISABLE_EXTERNAL_SKILLS",
            "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
            "OPENCODE_DISABLE_CLAUDE_CODE",
        ] {
            self.off_by_variable(OPENCODE, Target::Root(".claude/skills"), variable);
        }
    }
}
