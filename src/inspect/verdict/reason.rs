//! Puts a verdict into words.

use super::outcome::{LoadVerdict, Loading};
use crate::catalog::{Entry, Kind, RootKind, Route};
use crate::config::Environment;
use crate::hosts::{Aspect, Host, Reaction, SHARED_SKILLS_FOLDER, Switch, SwitchEffect};
use crate::skill::Defect;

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
        LoadVerdict::SwitchedOff(switch) => wording.switch(switch),
        LoadVerdict::PluginOff(setting) => format!("its plugin is switched off by {setting}"),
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
        LoadVerdict::Shadowed(_) => true,
        LoadVerdict::Refused(defect) => host.reaction(defect) == Reaction::Refused,
        _ => false,
    }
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
        if let Some(switch) = loading.switch {
            reason += &format!("; {}", self.switch(switch));
        }
        reason
    }

    fn found_by(&self, route: &Route) -> String {
        match &route.root.kind {
            RootKind::Path => "would load it once installed".to_owned(),
            RootKind::Plugin(plugin) => format!("from the plugin {}", plugin.id),
            RootKind::Synced(service) => format!("synced from {}", service.name),
            RootKind::Skills | RootKind::Archive => {
                format!("{} {}", self.words_before_root(route), self.root_of(route))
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
        if self.host.is_unverified(Aspect::Precedence) {
            format!("may be shadowed by {place}")
        } else {
            format!("shadowed by {place}")
        }
    }

    fn switch(&self, switch: &Switch) -> String {
        let setting = switch.describe(self.environment);
        match switch.effect {
            SwitchEffect::On => format!("switched on by {setting}"),
            SwitchEffect::NameOnly => format!("listed by name only, by {setting}"),
            SwitchEffect::UserOnly => format!("only you can start it, by {setting}"),
            SwitchEffect::Denied => format!("the model may not start it, by {setting}"),
            SwitchEffect::Off => format!("switched off by {setting}"),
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
        if route.depth > self.host.depth {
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
            return format!("does not read {}'s plugins", Host::get(plugin.host).name);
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
