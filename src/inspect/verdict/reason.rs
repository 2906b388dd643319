//! Puts a verdict into words.

use super::alone::is_lost_to_root_file;
use super::outcome::{LoadVerdict, Loading};
use crate::catalog::{Entry, Kind, RootKind, Route};
use crate::config::Environment;
use crate::hosts::{
    Aspect, Clash, Host, Plugin, Reaction, SHARED_SKILLS_FOLDER, Switch, SwitchEffect, adapter_of,
};
use crate::skill::Defect;
use crate::text;

/// The reason for `verdict`, as a clause that is written to follow the host's name.
pub fn explain(
    verdict: LoadVerdict,
    entry: &Entry,
    host: &Host,
    environment: &Environment,
) -> String {
    let wording = ReasonWording { host, environment };
    match verdict {
        LoadVerdict::Loads(loading) => wording.loads(loading),
        LoadVerdict::Shadowed(winner) => wording.shadowed(winner),
        LoadVerdict::SwitchedOff(switch) => describe_switch(switch, environment),
        LoadVerdict::PluginOff(plugin) => {
            let setting = plugin.disabled.as_deref().unwrap_or_default();
            format!("its {} is switched off by {setting}", noun_for(plugin))
        }
        LoadVerdict::Unstartable => {
            "nobody can start it: it has `disable-model-invocation: true` and `user-invocable: false`".to_owned()
        }
        LoadVerdict::Rejected(flaw) => text::mask(&format!("refused: {flaw}")).into_owned(),
        LoadVerdict::Refused(defect) => wording.refused(defect),
        LoadVerdict::Broken => format!("nothing to load: {}", entry.summary.description),
        LoadVerdict::FileLink(route) => {
            let root = wording.root_of(route);
            format!("ignores a SKILL.md that is a link, as in {root}")
        }
        LoadVerdict::OutOfReach(route) => wording.out_of_reach(route),
        LoadVerdict::Absent => wording.absent(entry),
    }
}

/// Whether the words of [`explain`] hold the verdict's status, as "shadowed by …" does.
pub fn reason_gives_status(verdict: LoadVerdict, host: &Host) -> bool {
    match verdict {
        LoadVerdict::Shadowed(_) | LoadVerdict::Rejected(_) => true,
        LoadVerdict::Loads(loading) => loading
            .route
            .is_some_and(|route| route.root.is_given_path()),
        LoadVerdict::Refused(defect) => host.reaction(defect) == Reaction::Refused,
        _ => false,
    }
}

/// What a switch does and where it is set, as a clause.
pub fn describe_switch(switch: &Switch, environment: &Environment) -> String {
    let setting = switch.describe(environment);
    match switch.effect {
        SwitchEffect::On => format!("switched on by {setting}"),
        SwitchEffect::Denied => format!("listed, but the model is denied its use by {setting}"),
        SwitchEffect::NameOnly => format!("listed by name only, because of {setting}"),
        SwitchEffect::UserOnly => format!("only you can start it, because of {setting}"),
        SwitchEffect::Untrusted => format!("this folder is not trusted by {setting}"),
        SwitchEffect::Off => format!("switched off by {setting}"),
    }
}

fn noun_for(plugin: &Plugin) -> &'static str {
    adapter_of(plugin.host).plugin_noun()
}

/// Words what one host does. What is not verified for the host is worded with "may".
struct ReasonWording<'a> {
    host: &'a Host,
    environment: &'a Environment,
}

impl ReasonWording<'_> {
    fn loads(&self, loading: Loading) -> String {
        let mut reason = match loading.route {
            Some(route) => self.found_by(route),
            None => "as a command".to_owned(),
        };
        if let Some(defect) = loading.defect {
            if self.host.reaction(defect) == Reaction::MayLoad {
                reason += &format!("; may object that {}", defect.describe());
            } else if self.host.remark(defect).is_some() {
                reason += &format!(", though {}", self.defect(defect));
            }
        }
        if let Some(flaw) = loading.reading.and_then(|reading| reading.flaw.as_ref()) {
            reason += &text::mask(&format!(", though {flaw}"));
        }
        reason
    }

    fn found_by(&self, route: &Route) -> String {
        match &route.root.kind {
            RootKind::Path => "would load once installed".to_owned(),
            RootKind::Plugin(plugin) => format!("from the {} {}", noun_for(plugin), plugin.id),
            RootKind::Synced(service) => format!("synced from {}", service.name),
            RootKind::Skills | RootKind::Archive => {
                let place = format!("{} {}", self.words_before_root(route), self.root_of(route));
                match &route.root.added_by {
                    Some(setting) => format!("{place}, by {setting}"),
                    None => place,
                }
            }
        }
    }

    fn words_before_root(&self, route: &Route) -> &'static str {
        if route.is_linked() && self.host.is_unverified(Aspect::Links) {
            "may follow the link in"
        } else if route.is_linked() {
            "linked from"
        } else if route.depth > 1 && self.host.is_unverified(Aspect::Depth) {
            "may find it below"
        } else if self.host.shared {
            "in"
        } else {
            "reads"
        }
    }

    fn shadowed(&self, winner: &Entry) -> String {
        let place = match winner.kind() {
            Kind::Skill => self.environment.shorten(winner.folder()),
            _ => self.environment.shorten(&winner.path),
        };
        if self.host.clash == Clash::Race {
            format!("shadowed by {place} on most runs: which of the two loads is a race")
        } else if self.host.is_unverified(Aspect::Precedence) {
            format!("may be shadowed by {place}")
        } else {
            format!("shadowed by {place}")
        }
    }

    fn refused(&self, defect: Defect) -> String {
        if self.host.reaction(defect) == Reaction::Refused {
            format!("refused: {}", self.defect(defect))
        } else {
            format!("may not load: {}", self.defect(defect))
        }
    }

    /// The defect, with the host's remark on it if there is one.
    fn defect(&self, defect: Defect) -> String {
        match self.host.remark(defect) {
            Some(remark) => format!("{} ({remark})", defect.describe()),
            None => defect.describe().to_owned(),
        }
    }

    fn out_of_reach(&self, route: &Route) -> String {
        let verb = if self.host.is_unverified(Aspect::Depth) {
            "may not look"
        } else {
            "does not look"
        };
        if let Some(pack) = &route.enclosing_skill
            && !self.host.finds_nested_skills
        {
            let pack = self.environment.shorten(pack);
            return format!("too deep: it {verb} inside the skill {pack}");
        }
        let root = self.root_of(route);
        if route.root.plugin().is_none() && is_lost_to_root_file(self.host, route) {
            match route.depth {
                0 => format!("it {verb} at a SKILL.md directly in {root}"),
                _ => {
                    format!("it takes {root} for one skill, because of the SKILL.md directly in it")
                }
            }
        } else if route.depth > self.host.depth {
            format!("too deep: it {verb} {} folders below {root}", route.depth)
        } else {
            format!("it {verb} in hidden folders below {root}")
        }
    }

    fn absent(&self, entry: &Entry) -> String {
        if entry.is_archived() {
            return "archived, where no host looks".to_owned();
        }
        if entry.kind() == Kind::Command
            && let Some(owner) = entry.owning_host()
        {
            return format!("does not read {}'s commands", owner.name);
        }
        if let Some(plugin) = entry.plugin() {
            let owner = &Host::get(plugin.host).name;
            return format!("does not read {owner}'s {}s", noun_for(plugin));
        }
        if self.host.shared {
            return format!("not in {SHARED_SKILLS_FOLDER}");
        }
        let root = entry.routes.first().map(|route| self.root_of(route));
        format!("does not read {}", root.unwrap_or_default())
    }

    fn root_of(&self, route: &Route) -> String {
        self.environment.shorten(&route.root.path)
    }
}
