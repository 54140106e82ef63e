//! Reads the JSON that `gabion boxes` and `gabion shapes` write.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Error, Result, json, text};

const VERSION: f64 = 1.0;
const FORM: &str = "a JSON object with \"boxes\" or \"parts\", as `gabion boxes` and `gabion shapes` write";

/// The boxes and the convex parts of a file. There is at least one, and all numbers are finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solids {
    /// Each is its low corner, then its high one.
    pub boxes: Vec<[[f64; 3]; 2]>,
    /// Each is the points that it is the hull of.
    pub parts: Vec<Vec<[f64; 3]>>,
}

/// The lists stay text until the version is known, since a newer one may give them another form.
#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    boxes: Option<&'a RawValue>,
    parts: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Part {
    vertices: Vec<Vec<f64>>,
}

impl Solids {
    /// # Errors
    /// If the bytes hold no box and no part, or one that is malformed. The error names it, and its line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        match text.trim_start().chars().next() {
            None => return Err(Error::new("the file is empty")),
            Some('{') => {}
            Some(first) => return Err(Error::new(format_args!("the file starts with {first:?}; expected {FORM}"))),
        }
        let members: Members<'_> = serde_json::from_str(&text).map_err(|error| json::explain(&error, &text))?;
        if let Some(version) = members.version {
            check_version(version).map_err(|cause| error_at(&text, version, cause))?;
        }
        if members.boxes.is_none() && members.parts.is_none() {
            return Err(Error::new(format_args!("expected {FORM}, but this has neither")));
        }
        let boxes = items(&text, members.boxes, ["box", "boxes"], parse_box)?;
        let parts = items(&text, members.parts, ["part", "parts"], parse_part)?;
        if boxes.is_empty() && parts.is_empty() {
            return Err(Error::new("the file holds no box and no part"));
        }
        Ok(Self { boxes, parts })
    }
}

/// What is wrong with a value, in words that do not name it.
type Fault = String;

fn error_at(text: &str, value: &RawValue, cause: String) -> Error {
    json::line_of(text, value).map_or_else(|| Error::new(&cause), |line| Error::at_line(line, &cause))
}

fn check_version(version: &RawValue) -> std::result::Result<(), Fault> {
    match version.get().parse::<f64>() {
        Ok(VERSION) => Ok(()),
        Ok(newer) if newer > VERSION => {
            Err(format!("the file has version {:.20}, and only {VERSION} is known: use a newer gabion", version.get()))
        }
        _ => Err(format!("expected the number {VERSION} as \"version\"")),
    }
}

fn items<T>(
    text: &str,
    list: Option<&RawValue>,
    [noun, key]: [&str; 2],
    parse: fn(&str) -> std::result::Result<T, Fault>,
) -> Result<Vec<T>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let items: Vec<&RawValue> =
        serde_json::from_str(list.get()).map_err(|_| error_at(text, list, format!("expected a list as \"{key}\"")))?;
    let item = |(index, item): (usize, &RawValue)| {
        parse(item.get()).map_err(|fault| error_at(text, item, format!("{noun} {index} {fault}")))
    };
    items.into_iter().enumerate().map(item).collect()
}

fn parse_box(item: &str) -> std::result::Result<[[f64; 3]; 2], Fault> {
    let malformed = |cause| format!("must be [x0, y0, z0, x1, y1, z1]: {cause}");
    let numbers: Vec<f64> = serde_json::from_str(item).map_err(|error| malformed(json::cause(&error)))?;
    let (&[low, high], []) = numbers.as_chunks() else {
        return Err(malformed(format!("it has {} numbers", numbers.len())));
    };
    match (0..3).zip("xyz".chars()).find(|&(axis, _)| high[axis] < low[axis]) {
        Some((_, name)) => Err(format!("has {name}1 below {name}0: give its low corner, and then its high one")),
        None => Ok([low, high]),
    }
}

fn parse_part(item: &str) -> std::result::Result<Vec<[f64; 3]>, Fault> {
    let malformed = |cause| format!("must be {{\"vertices\": [[x, y, z], …]}}: {cause}");
    let Part { vertices } = serde_json::from_str(item).map_err(|error| malformed(json::cause(&error)))?;
    let point = |(index, numbers): (usize, &Vec<f64>)| {
        numbers[..].try_into().map_err(|_| malformed(format!("vertex {index} has {} numbers", numbers.len())))
    };
    vertices.iter().enumerate().map(point).collect()
}
