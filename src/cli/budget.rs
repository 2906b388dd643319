//! The `budget` command, which shows each host's listing against its limit.

use std::sync::Arc;

use color_eyre::Result;
use color_eyre::eyre::{bail, eyre};

use super::args::BudgetArguments;
use super::context::CommandContext;
use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::hosts::{ContextWindow, Host, hosts};
use crate::inspect::{HostPlan, Planner, Usage};
use crate::report::budget;
use crate::report::json::BudgetDocument;
use crate::text;

pub fn run(
    context: &CommandContext,
    printer: &Printer,
    arguments: &BudgetArguments,
) -> Result<CommandOutcome> {
    let named_host = arguments.host.as_deref().map(find_host).transpose()?;
    let window = arguments.context_window.map(|tokens| ContextWindow {
        tokens: tokens.get(),
        source: "from --context-window".to_owned(),
    });
    let catalog = Arc::new(context.scan_installed());
    let usage = Usage::read(&context.environment);
    let mut problems = context.problems(&catalog);
    problems.extend_from_slice(&usage.problems);

    let chosen = match named_host {
        Some(host) => vec![host],
        None => catalog.installation.installed_hosts.clone(),
    };
    let (mut plans, mut unknown) = (Vec::new(), Vec::new());
    for host in chosen.into_iter().filter(|host| !host.shared) {
        match Planner::new(&catalog, &usage, host, window.as_ref()) {
            Some(planner) => plans.push(HostPlan::new(planner)),
            None => unknown.push(host),
        }
    }
    if !arguments.cut.is_empty() {
        choose_cuts(&mut plans, &arguments.cut)?;
    }

    if printer.wants_json {
        printer.print_json(&BudgetDocument::new(&plans, &unknown, &usage), &problems)?;
    } else {
        let mut page = printer.new_page();
        budget::render(&mut page, &plans, &unknown, &context.environment);
        printer.print_page(&page, &problems)?;
    }
    Ok(CommandOutcome::Success)
}

/// Fails on a name that none of the hosts could cut.
fn choose_cuts(plans: &mut [HostPlan], names: &[String]) -> Result<()> {
    for name in names {
        let mut units = plans.iter().flat_map(|plan| &plan.planner.units);
        if units.clone().any(|unit| unit.name == *name) {
            continue;
        }
        let shown = text::visible(name);
        if let Some((plugin, _)) = name.split_once(':')
            && units.any(|unit| unit.is_plugin && unit.name == plugin)
        {
            bail!(
                "{shown} is not listed by itself; `--cut {}` cuts its whole plugin",
                text::visible(plugin)
            );
        }
        bail!("no host lists a skill or plugin called {shown}");
    }
    for plan in plans {
        plan.choose(names);
    }
    Ok(())
}

/// The host that `--host` names. A folder that several hosts share does not count as one.
pub fn find_host(name: &str) -> Result<&'static Host> {
    let host = Host::named(&name.to_lowercase()).filter(|host| !host.shared);
    host.ok_or_else(|| {
        let observed = hosts().iter().filter(|host| host.observed.is_some());
        let ids: Vec<&str> = observed.map(|host| host.id.as_str()).collect();
        let name = text::visible(name);
        eyre!(
            "{name} is not a host; those with a known listing are {}",
            ids.join(", ")
        )
    })
}
