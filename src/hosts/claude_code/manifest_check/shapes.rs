//! The shapes that the values of a manifest must have.

use jsonc_parser::ast::{Object, Value};

use super::faults::{Faults, ManifestEffect};

/// It is displayed as the words for a value of that shape.
#[derive(Clone, Copy, strum::Display)]
pub enum Shape {
    #[strum(to_string = "text")]
    Text,
    #[strum(to_string = "true or false")]
    Flag,
    #[strum(to_string = "a whole URL")]
    Url,
    #[strum(to_string = "a list")]
    List,
    #[strum(to_string = "a list of texts")]
    Texts,
    #[strum(to_string = "an object")]
    Map,
    #[strum(to_string = "an object with a `name`")]
    Person,
}

impl Shape {
    fn fits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Text, Value::StringLit(_))
            | (Self::Flag, Value::BooleanLit(_))
            | (Self::List, Value::Array(_))
            | (Self::Map, Value::Object(_)) => true,
            (Self::Url, Value::StringLit(text)) => url::Url::parse(&text.value).is_ok(),
            (Self::Texts, Value::Array(list)) => {
                list.elements.iter().all(|item| Self::Text.fits(item))
            }
            (Self::Person, Value::Object(person)) => {
                let mut details = ["email", "url"]
                    .into_iter()
                    .filter_map(|key| person.get(key));
                text_of(person, "name").is_some_and(|name| !name.is_empty())
                    && details.all(|detail| Self::Text.fits(&detail.value))
            }
            _ => false,
        }
    }
}

pub fn text_of<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    Some(&object.get_string(key)?.value)
}

/// Reports each of these keys that is there and has another shape.
pub fn check_optional(
    object: &Object,
    shapes: &[(&str, Shape)],
    effect: ManifestEffect,
    faults: &mut Faults,
) {
    for (key, shape) in shapes {
        if let Some(member) = object.get(key)
            && !shape.fits(&member.value)
        {
            faults.add_at(
                effect,
                &member.name,
                format!("`{key}` is not {shape}"),
                &format!("Make `{key}` {shape}, or remove it."),
            );
        }
    }
}

/// Reports each of these keys that is absent or has another shape.
pub fn check_required(object: &Object, shapes: &[(&str, Shape)], faults: &mut Faults) {
    for (key, shape) in shapes {
        let start = object.range.start;
        match object.get(key) {
            None => faults.add(
                ManifestEffect::Refused,
                start..start + 1,
                format!("`{key}` is missing"),
                &format!("Add `{key}`, as {shape}."),
            ),
            Some(member) if !shape.fits(&member.value) => {
                faults.add_at(
                    ManifestEffect::Refused,
                    &member.name,
                    format!("`{key}` is not {shape}"),
                    &format!("Make `{key}` {shape}."),
                );
            }
            Some(_) => {}
        }
    }
}
