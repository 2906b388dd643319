//! The JSON that the commands print, with one module for each document.
//!
//! The keys are a promise to users: add new ones, and never rename one. That is why the documents
//! have types of their own, which do not change when skilltop's inner types do.
//!
//! `docs/schema/` is generated from these types. Their doc comments become its descriptions, and
//! `#[schemars(rename)]` gives each definition its published name.

mod audit;
mod budget;
mod changes;
mod doctor;
mod entry;
mod envelope;
mod escaping;
mod finding;
mod list;
mod powers;
mod review;
mod rules;
mod scores;
mod show;
mod triggers;
mod vet;

pub use audit::AuditDocument;
pub use budget::BudgetDocument;
pub use changes::ChangesDocument;
pub use doctor::DoctorDocument;
pub use envelope::{JsonLayout, write_document, write_value};
pub use list::ListDocument;
pub use rules::RulesDocument;
pub use show::ShowDocument;
pub use triggers::TriggersDocument;
pub use vet::VetDocument;

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use schemars::generate::SchemaSettings;

    use super::envelope::JsonEnvelope;
    use super::*;
    use crate::report::generated_docs;

    fn assert_schema_is_current<EntryData: JsonSchema>(command: &str) {
        let generator = SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator();
        let mut schema = generator.into_root_schema_for::<JsonEnvelope<EntryData>>();
        schema.insert("title".into(), format!("skilltop {command}").into());
        schema.remove("description");
        let json = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        generated_docs::assert_current(&format!("docs/schema/{command}.json"), &json);
    }

    #[test]
    fn the_schemas_in_docs_are_current() {
        assert_schema_is_current::<ListDocument>("list");
        assert_schema_is_current::<ShowDocument>("show");
        assert_schema_is_current::<AuditDocument>("audit");
        assert_schema_is_current::<DoctorDocument>("doctor");
        assert_schema_is_current::<BudgetDocument>("budget");
        assert_schema_is_current::<RulesDocument>("rules");
        assert_schema_is_current::<TriggersDocument>("triggers");
        assert_schema_is_current::<ChangesDocument>("changes");
        assert_schema_is_current::<VetDocument>("vet");
    }
}
