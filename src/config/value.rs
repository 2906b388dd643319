//! Takes the value of one setting from TOML, and says what is wrong with a setting that is refused.

use std::str::FromStr;

use strum::VariantNames;
use toml::de::DeValue;

use crate::finding::Rule;

/// Why one setting was refused. Each message is written to follow the setting's name.
#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("is not a setting")]
    Unknown,
    #[error("is not a rule")]
    UnknownRule,
    #[error("is not a rule; did you mean `{}`?", .0.id())]
    MisspeltRule(Rule),
    #[error("is newer than this skilltop, which reads version {supported}")]
    NewerVersion { supported: u64 },
    #[error("guards security, so only your own config.toml can set its level")]
    GuardsSecurity,
    #[error("is ignored: a project's file may set only `rules`, `conventions` and `ignore`")]
    NotForProjects,
    #[error("must be text in quotes")]
    NotText,
    #[error("must be true or false")]
    NotABoolean,
    #[error("must be a whole number above 0")]
    NotAPositiveNumber,
    #[error("must be one of {}, not `{given}`", choices.join(", "))]
    NotAChoice {
        choices: &'static [&'static str],
        given: String,
    },
    #[error(transparent)]
    BadGlob(#[from] globset::Error),
}

pub fn text(value: &DeValue) -> Result<String, SettingError> {
    value
        .as_str()
        .map(str::to_owned)
        .ok_or(SettingError::NotText)
}

/// A list of texts. One text alone counts as a list of one.
pub fn texts(value: &DeValue) -> Result<Vec<String>, SettingError> {
    match value {
        DeValue::Array(items) => items.iter().map(|item| text(item.get_ref())).collect(),
        single => Ok(vec![text(single)?]),
    }
}

pub fn boolean(value: &DeValue) -> Result<bool, SettingError> {
    value.as_bool().ok_or(SettingError::NotABoolean)
}

/// A whole number above 0 that fits in 32 bits.
pub fn positive_number(value: &DeValue) -> Result<u64, SettingError> {
    let digits = value.as_integer().ok_or(SettingError::NotAPositiveNumber)?;
    match u32::from_str_radix(digits.as_str(), digits.radix()) {
        Ok(number) if number > 0 => Ok(number.into()),
        _ => Err(SettingError::NotAPositiveNumber),
    }
}

/// The variant of an enum that has this name.
pub fn choice<T: FromStr + VariantNames>(name: &str) -> Result<T, SettingError> {
    name.parse().map_err(|_| SettingError::NotAChoice {
        choices: T::VARIANTS,
        given: name.to_owned(),
    })
}

/// The rule that has this id.
pub fn rule(id: &str) -> Result<Rule, SettingError> {
    id.parse().map_err(|_| match Rule::nearest(id) {
        Some(meant) => SettingError::MisspeltRule(meant),
        None => SettingError::UnknownRule,
    })
}
