//! Lenient views of a JSON value. Hosts' files are written by people and by many versions of each
//! host, so a value of the wrong type is read as empty rather than as an error.

use jiff::civil::Date;
use serde_json::Value;

/// The keys and values of an object.
pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The items of a list. Any other value but null counts as a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

/// The strings among the [`items`] of a value.
pub fn strings(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}

/// Whether `wanted` is among the [`strings`] of a value.
pub fn has_string(value: &Value, wanted: &str) -> bool {
    strings(value).any(|string| string == wanted)
}

/// The string under the first of `keys` that holds one.
pub fn first_string<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| object[key].as_str())
}

/// The date with which a timestamp begins.
pub fn date(value: &Value) -> Option<Date> {
    value.as_str()?.get(.."YYYY-MM-DD".len())?.parse().ok()
}
