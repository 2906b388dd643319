//! Each test reads a made-up skill or plugin, and compares all the facts of some kinds.

mod masking;
mod packages;
mod scripts;
mod skills;

use super::{NeedKind, PowerKind, Powers};
use crate::hosts::Package;
use crate::skill::{Bundle, Skill};
use crate::text::write_file_tree;

const HEAD: &str = "==> SKILL.md <==\n---\nname: kettle\ndescription: Boils.\n---\n";

/// The facts, each as `subject (remark) file:line`.
struct Facts {
    powers: Vec<(PowerKind, String)>,
    needs: Vec<(NeedKind, String)>,
}

impl Facts {
    fn new(layout: &str, read: impl Fn(&std::path::Path) -> Powers) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_file_tree(folder.path(), layout).unwrap();
        let found = read(folder.path());
        let mut powers = Vec::new();
        for power in found.powers {
            let remark = power
                .remark
                .map(|it| format!(" ({it})"))
                .unwrap_or_default();
            let file = power
                .place
                .file
                .strip_prefix(folder.path())
                .unwrap()
                .display();
            let place = power
                .place
                .line
                .map(|line| format!(" {file}:{line}"))
                .unwrap_or_default();
            powers.push((power.kind, format!("{}{remark}{place}", power.subject)));
        }
        let needs = found
            .needs
            .into_iter()
            .map(|need| (need.kind, need.name))
            .collect();
        Self { powers, needs }
    }

    fn of_skill(layout: &str) -> Self {
        Self::new(layout, |folder| {
            Powers::of_skill(&Skill::load(&folder.join("SKILL.md")).unwrap())
        })
    }

    fn of_script(name: &str, text: &str) -> Self {
        Self::of_skill(&format!("{HEAD}Run {name}.\n==> {name} <==\n{text}"))
    }

    fn of_plugin(layout: &str) -> Self {
        Self::new(layout, |folder| {
            let package = Package::Plugin(folder.to_owned());
            Powers::of_package(
                &package,
                &Bundle::read(&package.list_parts()),
                [].into_iter(),
            )
        })
    }

    fn of_kind(&self, kind: PowerKind) -> Vec<&str> {
        let wanted = self.powers.iter().filter(|(own, _)| *own == kind);
        wanted.map(|(_, words)| words.as_str()).collect()
    }

    fn needed(&self, kind: NeedKind) -> Vec<&str> {
        let wanted = self.needs.iter().filter(|(own, _)| *own == kind);
        wanted.map(|(_, name)| name.as_str()).collect()
    }
}
