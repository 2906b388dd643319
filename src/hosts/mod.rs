//! The programs that load skills, and all that is particular to each.
//!
//! Every host is a row of `assets/hosts.toml`, which says where it looks for skills. A host that
//! differs in more than that also has a module here, which implements `HostAdapter` and is listed
//! in `registry.rs`. Adapters return plain data, from which the catalog makes its rows. A host that
//! the conformance suite runs also has a parser and a lister, which do as it was seen to do. What a
//! host makes of the body of a skill, such as `$ARGUMENTS`, is known to `skill` and the rules.

// What all hosts have in common.
mod adapter;
mod builtin;
mod host;
mod id;
mod installed_plugins;
pub mod json;
mod listing;
mod manifest;
mod mcp;
mod name_pattern;
mod named_code;
mod package;
mod parsing;
mod plugin;
mod prompt;
mod reactions;
mod reader;
mod readings;
mod registry;
mod root_origin;
mod scope;
mod secrets;
mod switch;
mod sync;
mod usage;

// One module for each host that needs code.
mod claude_code;
mod codex;
mod copilot;
mod cursor;
mod gemini_cli;
mod opencode;
mod vscode;

pub use builtin::{Builtin, BuiltinKind};
pub use claude_code::manifest_check::{ManifestEffect, ManifestFault, ManifestKind};
pub use codex::{CodexModelSettings, read_codex_model_settings};
pub use host::{Aspect, Clash, Host, Reaction, RootFile, RootPattern, SHARED_SKILLS_FOLDER, hosts};
pub use id::HostId;
pub use installed_plugins::{InstalledPlugins, PluginCache};
pub use listing::{
    BundledKind, BundledSkill, ContextWindow, Cut, CutTarget, Fate, FittedListing, ListedLine,
    Lister, ListingItem, ListingRoom, ListingSettings, Snippet,
};
pub use mcp::{McpServer, SERVER_SETTINGS_KEYS, SERVER_URL_KEYS, ServerState};
pub use named_code::PYTHON_PROJECT;
pub use package::Package;
pub use parsing::{NameParts, ReadFlaw, Reading, Restriction};
pub use plugin::{Plugin, PluginNaming};
pub use prompt::{Prompt, PromptKind, PromptRank};
pub use reactions::host_reactions;
pub use reader::ConfigReader;
pub use readings::HostReadings;
pub use registry::{
    adapter_of, adapters, builtin_agent_names, example_user_root, has_plugin_manifest,
    is_plugin_marker,
};
pub use root_origin::{ExtraRootSource, RootOrigin};
pub use scope::Scope;
pub use secrets::{mask_command, mask_credentials, mask_url, mask_value};
pub use switch::{Switch, SwitchEffect, SwitchSubject};
pub use sync::SyncService;
pub use usage::{RecordedUse, TranscriptParser, Transcripts, UseCount, UseCounters, UseSubject};
