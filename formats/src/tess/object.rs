//! A JSON object whose members are parsed only when asked for, so that the others may hold anything.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// Its members in order, without those that are null.
#[derive(Default)]
pub(super) struct Object<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    /// `None` if the value is no object.
    pub fn of(value: &'a RawValue) -> Option<Self> {
        match serde_json::from_str(value.get()) {
            Ok(Document::Object(object)) => Some(object),
            _ => None,
        }
    }

    /// The values of the members with this name, which JSON allows to stand twice.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &'a RawValue> {
        self.0.iter().filter(move |(key, _)| key == name).map(|&(_, value)| value)
    }

    /// The same in any case, since names that come from shapefiles are in capitals.
    pub fn all_in_any_case(&self, name: &str) -> impl Iterator<Item = &'a RawValue> {
        self.0.iter().filter(move |(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// The last member with this very name, or else the first in any case.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.all(name).last().or_else(|| self.all_in_any_case(name).next())
    }
}

/// One level of an object or an array.
pub(super) enum Document<'a> {
    Object(Object<'a>),
    Array(Vec<&'a RawValue>),
}

impl<'de> Deserialize<'de> for Document<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DocumentVisitor)
    }
}

struct DocumentVisitor;

impl<'de> Visitor<'de> for DocumentVisitor {
    type Value = Document<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a GeoJSON object, in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut object = Object::default();
        while let Some((key, value)) = members.next_entry::<&RawValue, Option<&RawValue>>()? {
            object.0.extend(string(key).zip(value));
        }
        Ok(Document::Object(object))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Document::Array)
    }
}

/// `None` if the value is no string, or no valid Unicode.
pub(super) fn string(value: &RawValue) -> Option<Cow<'_, str>> {
    let text = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if text.contains('\\') { serde_json::from_str(value.get()).ok() } else { Some(text.into()) }
}
