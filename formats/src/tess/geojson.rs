//! Reads GeoJSON (RFC 7946): a collection, a feature or a geometry, or several of those one after another.
//!
//! Features are parsed one at a time, so that an error can name its feature and line.

use std::borrow::Cow;
use std::fmt;

use gabion_core::tess::MAX_REGION;
use serde::de::{self, IgnoredAny, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Border, Feature, Map, Role};
use crate::{Error, Result, text};

/// How deep geometry collections may lie within one another.
const MAX_NESTING: usize = 16;

/// Any GeoJSON object, with its large parts not yet parsed.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON object")]
struct Object<'a> {
    #[serde(rename = "type", alias = "Type")]
    kind: Option<String>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    geometries: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    geometry: Option<&'a RawValue>,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
    #[serde(default)]
    properties: Value,
}

/// x and y. A height, and whatever follows it, is dropped.
struct Position([f64; 2]);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Position;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a position [x, y]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Position, A::Error> {
                let mut number = || match items.next_element::<Option<f64>>()? {
                    Some(Some(number)) => Ok(number + 0.0),
                    Some(None) => Err(de::Error::custom("a coordinate is NaN, infinite or null")),
                    None => Err(de::Error::custom("a position has fewer than two numbers")),
                };
                let position = Position([number()?, number()?]);
                while items.next_element::<IgnoredAny>()?.is_some() {}
                Ok(position)
            }
        }

        deserializer.deserialize_seq(Visitor)
    }
}

/// Parses the bytes of a GeoJSON file.
///
/// # Errors
/// If it is not JSON, or a feature is malformed.
pub fn parse_geojson(bytes: &[u8]) -> Result<Map> {
    let text = text::decode(bytes);
    let text = &*as_strict_json(&text);
    let mut reader = Reader { text, map: Map::default(), counted: (0, 1) };
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document.map_err(|error| Error::at_line(error.line(), format!("not valid JSON: {error}")))?;
        for feature in reader.features_of(document)? {
            reader.feature(feature)?;
        }
    }
    Ok(reader.map)
}

/// Python writes `NaN` and `Infinity`, which become `null`. GeoJSON text sequences have a separator, which is dropped.
fn as_strict_json(text: &str) -> Cow<'_, str> {
    const CHANGES: [(&str, &str); 4] = [("NaN", "null"), ("Infinity", "null"), ("-Infinity", "null"), ("\x1e", " ")];
    if !CHANGES.iter().any(|(word, _)| text.contains(word)) {
        return text.into();
    }
    let mut strict = String::with_capacity(text.len());
    let (mut rest, mut in_string, mut escaped) = (text, false, false);
    while let Some(next) = rest.chars().next() {
        let change = CHANGES.iter().find(|(word, _)| !in_string && rest.starts_with(word));
        let (from, to) = change.copied().unwrap_or((&rest[..next.len_utf8()], &rest[..next.len_utf8()]));
        in_string ^= next == '"' && !escaped;
        escaped = next == '\\' && !escaped;
        strict.push_str(to);
        rest = &rest[from.len()..];
    }
    strict.into()
}

struct Reader<'a> {
    text: &'a str,
    map: Map,
    /// An offset in the text, and its line.
    counted: (usize, usize),
}

impl<'a> Reader<'a> {
    /// The line on which a part of the text starts. It is quick for parts that come in order.
    fn line_of(&mut self, part: &RawValue) -> usize {
        let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        let (from, line) = if offset < self.counted.0 { (0, 1) } else { self.counted };
        self.counted = (offset, line + self.text[from..offset].matches('\n').count());
        self.counted.1
    }

    fn parse<T: Deserialize<'a>>(&mut self, part: &'a RawValue, subject: impl fmt::Display) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|error| {
            // Its own position counts from the start of the part.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::at_line(self.line_of(part) + error.line().saturating_sub(1), format!("{subject}: {cause}"))
        })
    }

    fn object(&mut self, part: &'a RawValue, subject: impl fmt::Display) -> Result<Object<'a>> {
        // Serde would take an array's items as the fields.
        if part.get().starts_with('{') {
            return self.parse(part, subject);
        }
        Err(Error::at_line(self.line_of(part), format!("{subject}: expected a GeoJSON object, in braces")))
    }

    fn features_of(&mut self, document: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        if document.get().starts_with('[') {
            return self.parse(document, "the file");
        }
        Ok(self.object(document, "the file")?.features.unwrap_or_else(|| vec![document]))
    }

    fn feature(&mut self, part: &'a RawValue) -> Result<()> {
        let mut feature = Feature { index: self.map.features.len(), line: self.line_of(part), name: None };
        let object = self.object(part, &feature)?;
        feature.name = property(&object.properties, "name").as_str().map(str::to_owned);
        let is_feature =
            object.kind.as_ref().map_or(object.geometry.is_some(), |kind| kind.eq_ignore_ascii_case("Feature"));
        if let Some(geometry) = if is_feature { object.geometry } else { Some(part) } {
            self.geometry(geometry, &feature, &object.properties, 0)?;
        }
        self.map.features.push(feature);
        Ok(())
    }

    fn geometry(&mut self, part: &'a RawValue, feature: &Feature, properties: &Value, nesting: usize) -> Result<()> {
        let fail = |cause: &str| Error::at_line(feature.line, format!("{feature}: {cause}"));
        let object = self.object(part, feature)?;
        let kind = object.kind.ok_or_else(|| fail("the geometry has no \"type\""))?;
        let coordinates = object.coordinates.ok_or_else(|| fail(&format!("the {kind} has no \"coordinates\"")));
        let (polygons, lines): (Vec<Vec<Vec<Position>>>, Vec<Vec<Position>>) = match &*kind.to_ascii_lowercase() {
            "polygon" => (vec![self.parse(coordinates?, feature)?], Vec::new()),
            "multipolygon" => (self.parse(coordinates?, feature)?, Vec::new()),
            "linestring" => (Vec::new(), vec![self.parse(coordinates?, feature)?]),
            "multilinestring" => (Vec::new(), self.parse(coordinates?, feature)?),
            "point" | "multipoint" => {
                self.leave_out(feature);
                return Ok(());
            }
            "geometrycollection" if nesting == MAX_NESTING => return Err(fail("collections are nested too deeply")),
            "geometrycollection" => {
                let parts = object.geometries.ok_or_else(|| fail("the collection has no \"geometries\""))?;
                return parts.into_iter().try_for_each(|part| self.geometry(part, feature, properties, nesting + 1));
            }
            "featurecollection" => return Err(fail("a FeatureCollection belongs at the top, and needs \"features\"")),
            "topology" => return Err(fail("this is TopoJSON; convert it to GeoJSON")),
            _ => return Err(fail(&format!("{kind:?} is no type of GeoJSON geometry"))),
        };
        for (index, ring) in polygons.into_iter().flat_map(|rings| rings.into_iter().enumerate()) {
            self.border(ring, feature, if index == 0 { Role::Shell } else { Role::Hole });
        }
        for line in lines {
            let side = |name| side(properties, name).map_err(|cause| fail(&cause));
            match (side("left")?, side("right")?) {
                (None, None) => self.leave_out(feature),
                (left, right) => {
                    self.border(line, feature, Role::Line { left: left.unwrap_or(0), right: right.unwrap_or(0) })
                }
            }
        }
        Ok(())
    }

    fn leave_out(&mut self, feature: &Feature) {
        if self.map.unused.last() != Some(&feature.index) {
            self.map.unused.push(feature.index);
        }
    }

    fn border(&mut self, positions: Vec<Position>, feature: &Feature, role: Role) {
        let mut points: Vec<[f64; 2]> = positions.into_iter().map(|position| position.0).collect();
        points.dedup();
        if !matches!(role, Role::Line { .. }) && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let first = self.map.points.len();
        self.map.points.extend(points);
        self.map.borders.push(Border { points: first..self.map.points.len(), feature: feature.index, role });
    }
}

/// A property in any case, since those that come from shapefiles are in capitals.
fn property<'a>(properties: &'a Value, name: &str) -> &'a Value {
    let in_any_case = || properties.as_object()?.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
    properties.get(name).or_else(|| Some(in_any_case()?.1)).unwrap_or(&Value::Null)
}

/// The region on one side of a line: a whole number, which a table may have saved as `2.0` or `"2"`.
fn side(properties: &Value, name: &str) -> std::result::Result<Option<u32>, String> {
    let value = property(properties, name);
    let number = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    };
    match number {
        Some(number) if number.fract() == 0.0 && (0.0..=MAX_REGION.into()).contains(&number) => Ok(Some(number as u32)),
        _ => Err(format!("\"{name}\" is {value}, but a region is a whole number from 0 to {MAX_REGION}")),
    }
}
