//! Reads GeoJSON (RFC 7946): a collection, a feature or a geometry, or several of those one after another.
//!
//! Features are parsed one at a time, so that an error can name its feature and line. An object's type says which
//! of its members count; the others are the user's own, whatever their names.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, IgnoredAny, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::object::{Document, Object, string};
use super::{Border, Feature, Map, Role, sides};
use crate::{Error, Result, text};

/// How deep geometry collections may lie within one another.
const MAX_NESTING: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    FeatureCollection,
    Feature,
    GeometryCollection,
    Polygon,
    MultiPolygon,
    LineString,
    MultiLineString,
    Points,
    Topology,
}

impl Kind {
    const NAMES: [(&str, Self); 10] = [
        ("FeatureCollection", Self::FeatureCollection),
        ("Feature", Self::Feature),
        ("GeometryCollection", Self::GeometryCollection),
        ("Polygon", Self::Polygon),
        ("MultiPolygon", Self::MultiPolygon),
        ("LineString", Self::LineString),
        ("MultiLineString", Self::MultiLineString),
        ("Point", Self::Points),
        ("MultiPoint", Self::Points),
        ("Topology", Self::Topology),
    ];

    /// What an object's type says or, if that is missing or the user's own, what its members show.
    fn of(object: &Object<'_>) -> Option<Self> {
        let named =
            |name: Cow<'_, str>| Self::NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let has = |name, opening| object.all(name).any(|value| value.get().starts_with(opening));
        match object.all("type").chain(object.all_in_any_case("type")).filter_map(string).find_map(named) {
            Some((_, kind)) => Some(kind),
            None if has("geometry", '{') => Some(Self::Feature),
            None => has("features", '[').then_some(Self::FeatureCollection),
        }
    }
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
    let mut documents = serde_json::Deserializer::from_str(text).into_iter();
    while let (start, Some(document)) = (documents.byte_offset(), documents.next()) {
        let document = document.map_err(|error| {
            let subject = if error.is_data() { "not GeoJSON" } else { "not valid JSON" };
            Error::at_line(error.line(), format!("{subject}: {error}"))
        })?;
        reader.document(document, text[start..].trim_start())?;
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
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let (from, line) = if offset < self.counted.0 { (0, 1) } else { self.counted };
        self.counted = (offset, line + self.text[from..offset].matches('\n').count());
        self.counted.1
    }

    fn parse<T: Deserialize<'a>>(&mut self, part: &'a RawValue, subject: impl fmt::Display) -> Result<T> {
        serde_json::from_str(part.get()).map_err(|error| {
            // Its own position counts from the start of the part.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::at_line(self.line_of(part.get()) + error.line().saturating_sub(1), format!("{subject}: {cause}"))
        })
    }

    fn object(&mut self, part: &'a RawValue, subject: impl fmt::Display) -> Result<Object<'a>> {
        Object::of(part).ok_or_else(|| {
            Error::at_line(self.line_of(part.get()), format!("{subject}: expected a GeoJSON object, in braces"))
        })
    }

    /// The member that holds an object's content. Of two, there is no telling which is meant.
    fn content(&mut self, object: &Object<'a>, name: &str, subject: impl fmt::Display) -> Result<Option<&'a RawValue>> {
        // A namesake that is a plain value is the user's own.
        let mut nested = object.all(name).filter(|value| value.get().starts_with(['[', '{']));
        match (nested.next(), nested.next()) {
            (_, Some(second)) => {
                Err(Error::at_line(self.line_of(second.get()), format!("{subject}: {name:?} stands twice")))
            }
            (first, None) => Ok(first.or_else(|| object.all(name).next())),
        }
    }

    /// Parses the member that a geometry cannot do without.
    fn required<T: Deserialize<'a>>(&mut self, geometry: &Object<'a>, name: &str, feature: &Feature) -> Result<T> {
        let content = self.content(geometry, name, feature)?;
        self.parse(content.ok_or_else(|| fault(feature, format_args!("the geometry has no {name:?}")))?, feature)
    }

    /// `text` starts where the document does.
    fn document(&mut self, document: Document<'a>, text: &str) -> Result<()> {
        const SUBJECT: &str = "the file";
        let features = match document {
            Document::Array(features) => features,
            Document::Object(object) => {
                let is_collection = Kind::of(&object) == Some(Kind::FeatureCollection);
                match if is_collection { self.content(&object, "features", SUBJECT)? } else { None } {
                    Some(features) => self.parse(features, SUBJECT)?,
                    None => return self.feature(&object, text),
                }
            }
        };
        for part in features {
            let index = self.map.features.len();
            let object = self.object(part, format_args!("feature {index}"))?;
            self.feature(&object, part.get())?;
        }
        Ok(())
    }

    fn feature(&mut self, object: &Object<'a>, text: &str) -> Result<()> {
        let mut feature = Feature { index: self.map.features.len(), line: self.line_of(text), name: None };
        let properties = object.all("properties").find_map(Object::of).unwrap_or_default();
        feature.name = properties.get("name").and_then(string).map(Cow::into_owned);
        if Kind::of(object) != Some(Kind::Feature) {
            self.geometry(object, &feature, &properties, 0)?;
        } else if let Some(geometry) = self.content(object, "geometry", &feature)? {
            let geometry = self.object(geometry, &feature)?;
            self.geometry(&geometry, &feature, &properties, 0)?;
        }
        self.map.features.push(feature);
        Ok(())
    }

    fn geometry(
        &mut self,
        object: &Object<'a>,
        feature: &Feature,
        properties: &Object<'_>,
        depth: usize,
    ) -> Result<()> {
        const COORDINATES: &str = "coordinates";
        match Kind::of(object) {
            Some(Kind::Polygon) => {
                let rings = self.required(object, COORDINATES, feature)?;
                self.polygon(rings, feature);
            }
            Some(Kind::MultiPolygon) => {
                for rings in self.required::<Vec<_>>(object, COORDINATES, feature)? {
                    self.polygon(rings, feature);
                }
            }
            Some(Kind::LineString) => {
                let line = self.required(object, COORDINATES, feature)?;
                self.lines(vec![line], feature, properties)?;
            }
            Some(Kind::MultiLineString) => {
                let lines = self.required(object, COORDINATES, feature)?;
                self.lines(lines, feature, properties)?;
            }
            Some(Kind::Points) => self.leave_out(feature),
            Some(Kind::GeometryCollection) if depth == MAX_NESTING => {
                return Err(fault(
                    feature,
                    format_args!("collections are nested too deeply; the limit is {MAX_NESTING}"),
                ));
            }
            Some(Kind::GeometryCollection) => {
                for part in self.required::<Vec<_>>(object, "geometries", feature)? {
                    let part = self.object(part, feature)?;
                    self.geometry(&part, feature, properties, depth + 1)?;
                }
            }
            other => return Err(fault(feature, why_no_geometry(object, other))),
        }
        Ok(())
    }

    fn polygon(&mut self, rings: Vec<Vec<Position>>, feature: &Feature) {
        for (index, ring) in rings.into_iter().enumerate() {
            self.border(ring, feature, if index == 0 { Role::Shell } else { Role::Hole });
        }
    }

    fn lines(&mut self, lines: Vec<Vec<Position>>, feature: &Feature, properties: &Object<'_>) -> Result<()> {
        let points = lines.iter().flatten().map(|position| position.0);
        match sides::role(properties, points).map_err(|cause| fault(feature, cause))? {
            Some(role) => lines.into_iter().for_each(|line| self.border(line, feature, role)),
            None => self.leave_out(feature),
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

fn fault(feature: &Feature, cause: impl fmt::Display) -> Error {
    Error::at_line(feature.line, format!("{feature}: {cause}"))
}

fn why_no_geometry(object: &Object<'_>, kind: Option<Kind>) -> String {
    match (kind, object.get("type")) {
        (Some(Kind::FeatureCollection), _) => "a FeatureCollection belongs at the top, and needs \"features\"".into(),
        (Some(Kind::Topology), _) => "this is TopoJSON; convert it to GeoJSON".into(),
        (_, Some(name)) => format!("{name} is no type of GeoJSON geometry"),
        (_, None) => "the geometry has no \"type\"".into(),
    }
}
