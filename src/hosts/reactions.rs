//! Puts into words what the best-known hosts do about a defect, for the audit's messages.

use super::host::{Reaction, hosts};
use crate::skill::Defect;

/// The words for one outcome, after one host and after several.
struct Predicate {
    reaction: Reaction,
    singular: &'static str,
    plural: &'static str,
}

const PREDICATES: [Predicate; 3] = [
    Predicate {
        reaction: Reaction::Loads,
        singular: "loads it all the same",
        plural: "load it all the same",
    },
    Predicate {
        reaction: Reaction::Refused,
        singular: "refuses it",
        plural: "refuse it",
    },
    Predicate {
        reaction: Reaction::MayRefuse,
        singular: "may refuse it",
        plural: "may refuse it",
    },
];

/// One sentence on what the featured and the observed hosts do about `defect`, without its full stop.
pub fn host_reactions(defect: Defect) -> String {
    let mut clauses = Vec::new();
    for predicate in PREDICATES {
        match hosts_that_react(defect, predicate.reaction).as_slice() {
            [] => {}
            [only] => clauses.push(format!("{only} {}", predicate.singular)),
            [others @ .., last] => {
                let others = others.join(", ");
                clauses.push(format!("{others} and {last} {}", predicate.plural));
            }
        }
    }
    clauses.join("; ")
}

/// The names of those hosts that are known to meet `defect` with `reaction`.
fn hosts_that_react(defect: Defect, reaction: Reaction) -> Vec<String> {
    hosts()
        .iter()
        .filter(|host| host.featured || host.observed.is_some())
        .filter(|host| host.known_reaction(defect) == Some(reaction))
        .map(|host| match host.remark(defect) {
            Some(remark) => format!("{} ({remark})", host.name),
            None => host.name.clone(),
        })
        .collect()
}
