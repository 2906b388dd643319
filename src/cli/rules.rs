//! The `rules` command, which lists the rules or explains one.

use color_eyre::Result;
use color_eyre::eyre::bail;

use super::outcome::CommandOutcome;
use super::printer::Printer;
use crate::finding::Rule;
use crate::report::json::RulesDocument;
use crate::report::rules;

pub fn run(printer: &Printer, id: Option<&str>) -> Result<CommandOutcome> {
    match id {
        Some(id) => print_explanations(printer, find_rules(id)?)?,
        None => print_index(printer)?,
    }
    Ok(CommandOutcome::Success)
}

fn print_index(printer: &Printer) -> Result<()> {
    if printer.wants_json {
        return printer.print_json(&RulesDocument::new(Rule::all()), &[]);
    }
    let mut page = printer.new_page();
    rules::render_index(&mut page);
    printer.print_page(&page, &[])
}

fn print_explanations(printer: &Printer, chosen: Vec<Rule>) -> Result<()> {
    if printer.wants_json {
        return printer.print_json(&RulesDocument::new(chosen), &[]);
    }
    let mut page = printer.new_page();
    for rule in chosen {
        page.gap();
        rules::render_explanation(&mut page, rule);
    }
    printer.print_page(&page, &[])
}

/// The rule with this id, or the rules that a published audit has under this code.
fn find_rules(id: &str) -> Result<Vec<Rule>> {
    let found: Vec<Rule> = Rule::all().filter(|rule| is_known_as(*rule, id)).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    match Rule::nearest(id) {
        Some(nearest) => bail!("there is no rule {id}; did you mean {}?", nearest.id()),
        None => bail!("there is no rule {id}; `skilltop rules` lists them"),
    }
}

fn is_known_as(rule: Rule, id: &str) -> bool {
    rule.id() == id
        || rule
            .code()
            .is_some_and(|code| code.eq_ignore_ascii_case(id))
}
