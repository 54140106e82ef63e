//! Turns a glTF file's JSON into a document, however its numbers and absent members are spelled.

use serde_json::Value;

use super::schema::Versioned;
use super::wrong_version;
use crate::mesh::words::quote;
use crate::{Error, Result};

/// Enough to show the name of the member whose value is at fault.
const BYTES_SHOWN_BEFORE: usize = 24;

pub(super) fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    // Some exporters pad the chunk with zeros, not spaces.
    let json = json.trim_end_matches('\0');
    let versioned: Versioned = deserialize(json)?;
    let version = versioned.asset.and_then(|asset| asset.version);
    let version = version.ok_or_else(|| Error::new("this is not glTF 2.0: it has no asset.version"))?.to_string();
    match version.trim_matches('"') {
        version if version.starts_with('2') => deserialize(json),
        version => Err(wrong_version(version)),
    }
}

/// A tree of values takes many times the size of its text, so only a file that needs tidying gets one. In that tree,
/// the last of two members with one name wins, as glTF asks.
fn deserialize<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    let fault = match serde_json::from_str(json) {
        Ok(parsed) => return Ok(parsed),
        Err(error) if error.is_data() => error,
        Err(error) => return Err(damaged(json, &error)),
    };
    let mut tree = serde_json::from_str(json).map_err(|error| damaged(json, &error))?;
    tidy(&mut tree);
    // Only the first error knows its line, but tidying may have mended what it speaks of.
    serde_json::from_value(tree)
        .map_err(|error| damaged(json, if fault.to_string().starts_with(&error.to_string()) { &fault } else { &error }))
}

/// Makes `8.0` and `8e0` into `8`, and drops the `null` or `-1` that some exporters write for a member that is absent.
///
/// The parser has bounded the depth.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null() && member.as_f64() != Some(-1.0));
            members.values_mut().for_each(tidy);
        }
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|&float| float == float as u64 as f64) {
                *number = (whole as u64).into();
            }
        }
        _ => {}
    }
}

/// A glTF file is often one long line, so the message shows the place.
fn damaged(json: &str, error: &serde_json::Error) -> Error {
    if error.is_eof() {
        return Error::new(format!("the file is cut off: {error}"));
    }
    let line = error.line().checked_sub(1).and_then(|index| json.lines().nth(index));
    let place = line.map(|line| &line[line.floor_char_boundary(error.column().saturating_sub(BYTES_SHOWN_BEFORE))..]);
    let place = place.map(|place| format!(", in {}", quote(place))).unwrap_or_default();
    Error::new(format!("this is not valid glTF: {}{place}", error.to_string().replace("usize", "a whole number")))
}
