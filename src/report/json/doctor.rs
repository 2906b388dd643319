//! The document of `doctor`.

use std::borrow::Cow;

use serde::Serialize;

use super::finding::JsonCatalogFinding;
use crate::catalog::Scope;
use crate::inspect::{Budget, Diagnosis, ListingCost, RootCount};

/// What is wrong with the installation, what each host lists, and where skills were sought.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DoctorDocument<'a> {
    findings: Vec<JsonCatalogFinding<'a>>,
    hosts: Vec<JsonBudget>,
    roots: Vec<JsonRoot<'a>>,
}

impl<'a> DoctorDocument<'a> {
    pub fn new(diagnosis: &'a Diagnosis) -> Self {
        Self {
            findings: diagnosis
                .findings
                .iter()
                .map(JsonCatalogFinding::new)
                .collect(),
            hosts: diagnosis.budgets.iter().map(JsonBudget::new).collect(),
            roots: diagnosis.roots.iter().map(JsonRoot::new).collect(),
        }
    }
}

/// The sizes are estimates.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Host"))]
struct JsonBudget {
    id: &'static str,
    installed: bool,
    loaded: usize,
    listing_chars: usize,
    budget_chars: Option<usize>,
    largest: Vec<JsonListingCost>,
    /// Where its rules were read.
    source: &'static str,
    /// The version that was run to learn them. Null for a host that was only read about.
    observed: Option<&'static str>,
}

impl JsonBudget {
    fn new(budget: &Budget) -> Self {
        Self {
            id: budget.host.id.as_str(),
            installed: budget.installed,
            loaded: budget.loaded,
            listing_chars: budget.listing_chars(),
            budget_chars: budget.room.chars(),
            largest: budget
                .largest()
                .into_iter()
                .map(JsonListingCost::new)
                .collect(),
            source: &budget.host.source,
            observed: budget.host.observed.as_deref(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Cost"))]
struct JsonListingCost {
    name: String,
    chars: usize,
}

impl JsonListingCost {
    fn new(cost: ListingCost) -> Self {
        Self {
            name: cost.name,
            chars: cost.chars,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Root"))]
struct JsonRoot<'a> {
    path: Cow<'a, str>,
    scope: Scope,
    entries: usize,
}

impl<'a> JsonRoot<'a> {
    fn new(count: &'a RootCount) -> Self {
        Self {
            path: count.root.path.to_string_lossy(),
            scope: count.root.scope,
            entries: count.rows,
        }
    }
}
