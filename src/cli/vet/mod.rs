//! The `vet` command, which sums up what a skill, a plugin or a repository may do.

mod overlaps;
mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::args::VetArguments;
use super::context::{CommandContext, looks_like_path};
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::catalog::{Catalog, IgnoreMode, Kind, Sources};
use crate::finding::Counts;
use crate::report::json::VetDocument;
use crate::report::listing;
use crate::report::vet::{self, VetDetail};
use crate::search;
use crate::search::triggers::Listings;

pub fn run(
    context: &CommandContext,
    printer: &Printer,
    arguments: &VetArguments,
) -> Result<CommandOutcome> {
    let installed = Listings::new(Arc::new(context.scan_installed()), None);
    let mut problems = context.problems(&installed.catalog);
    let mut vettings = Vec::new();
    for argument in &arguments.targets {
        for folder in folders_for(context, &installed.catalog, argument)? {
            // An ignore file comes from the same stranger as the rest, so it hides nothing here.
            let sources = Sources::Paths(vec![folder.clone()], IgnoreMode::ReadAll);
            let catalog = Catalog::scan(&context.environment, &sources);
            problems.extend(catalog.problems.iter().cloned().chain(catalog.unsearched()));
            let Some(vetting) = target::vet(&folder, &catalog, &installed, context.policy()) else {
                let folder = context.environment.shorten(&folder);
                bail!("there is no skill, plugin or host's setting at or below {folder}");
            };
            vettings.push(vetting);
        }
    }

    if printer.wants_json {
        printer.print_json(&VetDocument::new(&vettings), &problems)?;
    } else {
        let detail = if arguments.all {
            VetDetail::Everything
        } else {
            VetDetail::Summary
        };
        let mut page = printer.new_page();
        for vetting in &vettings {
            vet::render(&mut page, vetting, detail, &context.environment);
        }
        printer.print_page(&page, &problems)?;
    }
    let findings = vettings.iter().flat_map(|vetting| &vetting.findings);
    if Counts::of(findings.map(|found| &found.finding)).errors > 0 {
        return Ok(CommandOutcome::Failure);
    }
    Ok(CommandOutcome::Success)
}

/// What is vetted is seldom installed, so a bare word is tried as a folder first.
fn folders_for(
    context: &CommandContext,
    installed: &Catalog,
    target: &Path,
) -> Result<Vec<PathBuf>> {
    let name = target.to_string_lossy();
    if name.contains("://") || name.starts_with("git@") {
        bail!("skilltop downloads nothing; clone the repository, and name its folder");
    }
    let as_folder = context.folder_for(target);
    if as_folder.is_ok() || looks_like_path(target) {
        return Ok(vec![as_folder?]);
    }
    let plugins = installed.installation.plugins.iter();
    let named = plugins.filter(|plugin| plugin.name == name || plugin.id == name);
    let mut folders: Vec<PathBuf> = named.map(|plugin| plugin.folder.clone()).collect();
    if folders.is_empty() {
        let skills = installed
            .resolve(&name)
            .into_iter()
            .filter(|entry| entry.has_skill_file());
        folders.extend(skills.map(|entry| entry.folder().to_owned()));
    }
    if folders.is_empty() {
        let suggestions = search::suggest(installed.of_kind(Kind::Skill), &name);
        bail!(listing::no_match_message(&name, &suggestions));
    }
    Ok(folders)
}
