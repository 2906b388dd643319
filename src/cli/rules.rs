//! `rules`.

use super::{Outcome, Output};
use crate::finding::Rule;
use crate::report::json::RulesDocument;
use crate::report::rules;

pub fn run(output: &Output, id: Option<&str>) -> Result<Outcome, String> {
    let chosen = id.map(find).transpose()?;
    if output.is_json {
        output.print_json(
            RulesDocument::new(chosen.unwrap_or_else(|| Rule::all().collect()).into_iter()),
            &[],
        )?;
        return Ok(Outcome::Fine);
    }
    let mut page = output.page();
    for rule in chosen.iter().flatten() {
        page.gap();
        rules::one(&mut page, *rule);
    }
    if chosen.is_none() {
        rules::render_index(&mut page);
    }
    output.print(&page, &[]).map(|()| Outcome::Fine)
}

/// The rule with this id, or those with this code in a published audit.
fn find(id: &str) -> Result<Vec<Rule>, String> {
    let found: Vec<_> = Rule::all()
        .filter(|rule| {
            rule.id() == id
                || !id.is_empty() && rule.code().unwrap_or_default().eq_ignore_ascii_case(id)
        })
        .collect();
    let advice = || {
        Rule::nearest(id).map_or("`skilltop rules` lists them".to_owned(), |rule| {
            format!("did you mean {}?", rule.id())
        })
    };
    if found.is_empty() {
        Err(format!("there is no rule {id}; {}", advice()))
    } else {
        Ok(found)
    }
}
