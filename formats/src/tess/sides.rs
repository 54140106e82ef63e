//! The regions that a line's properties name, where `left` and `right` do not mean something else.

use gabion_core::tess::MAX_REGION;
use serde_json::value::RawValue;

use super::Role;
use super::object::{Object, string};

/// The most characters of a value that a message repeats.
const MAX_QUOTED: usize = 40;

/// The role of a feature's lines, which pass through `points`. `None` if they are no borders.
///
/// One side that is no region is taken for a slip, and is an error. Two are taken for properties of another meaning.
pub(super) fn role(properties: &Object<'_>, points: impl Iterator<Item = [f64; 2]>) -> Result<Option<Role>, String> {
    if gives_box_round(properties, points) {
        return Ok(None);
    }
    match (side(properties, "left"), side(properties, "right")) {
        (Ok(None), Ok(None)) | (Err(_), Err(_)) => Ok(None),
        (left, right) => Ok(Some(Role::Line { left: left?.unwrap_or(0), right: right?.unwrap_or(0) })),
    }
}

/// Whether `left`, `right`, `bottom` and `top` are the edges of a box round the points. Those may be whole by chance.
fn gives_box_round(properties: &Object<'_>, mut points: impl Iterator<Item = [f64; 2]>) -> bool {
    let edges = ["left", "right", "bottom", "top"].map(|name| properties.get(name).and_then(number));
    let [Some(left), Some(right), Some(bottom), Some(top)] = edges else { return false };
    points.all(|[x, y]| (left..=right).contains(&x) && (bottom.min(top)..=bottom.max(top)).contains(&y))
}

/// The region on one side: a whole number, which a table may have saved as `2.0` or `"2"`.
fn side(properties: &Object<'_>, name: &str) -> Result<Option<u32>, String> {
    let is_blank = |value: &&RawValue| string(value).is_some_and(|text| text.trim().is_empty());
    let Some(value) = properties.get(name).filter(|value| !is_blank(value)) else { return Ok(None) };
    match number(value) {
        Some(number) if number.fract() == 0.0 && (0.0..=MAX_REGION.into()).contains(&number) => Ok(Some(number as u32)),
        _ => Err(format!(
            "\"{name}\" is {:.MAX_QUOTED$}, but a region is a whole number from 0 to {MAX_REGION}",
            value.get()
        )),
    }
}

fn number(value: &RawValue) -> Option<f64> {
    string(value).as_deref().unwrap_or(value.get()).trim().parse().ok()
}
