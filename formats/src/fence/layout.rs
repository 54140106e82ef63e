//! Reads a fence layout, as `docs/formats/fence-layout.md` defines it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use gabion_core::fence::{Block, MAX_CAPACITY, MAX_COORDINATE, MAX_HEIGHT, MAX_LEVELS, MAX_SPAN};
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::{Error, json, text};

/// The most blocks that the cables of one layout may cross, each cable counted by itself.
pub const MAX_PIECES: usize = 1_000_000;
const VERSION: u32 = 1;
const MIN_WIDTH: f64 = 0.0001;

/// Cables are tied above and below their poles, so they can cross blocks in which no pole may stand.
const MAX_CROSSED: i32 = MAX_COORDINATE + MAX_HEIGHT;

/// The keys that an object has beside its own. Every pole of a large layout may have one, so this is kept small.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(from = "BTreeMap<Box<str>, IgnoredAny>")]
struct Unknown(Box<[Box<str>]>);

impl From<BTreeMap<Box<str>, IgnoredAny>> for Unknown {
    fn from(members: BTreeMap<Box<str>, IgnoredAny>) -> Self {
        Self(members.into_keys().collect())
    }
}

/// Poles, and the spans between them. [`Layout::parse`] has checked all that can be without building the fence.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(expecting = "a layout: an object with \"poles\" and \"spans\"")]
pub struct Layout {
    pub poles: Vec<LayoutPole>,
    /// Pairs of indices into `poles`.
    #[serde(deserialize_with = "lists::<_, 2, MAX_COORDINATE>")]
    pub spans: Vec<[i32; 2]>,
    #[serde(default = "default_heights")]
    pub cable_heights: Vec<f64>,
    #[serde(default = "default_width")]
    pub cable_width: f64,
    #[serde(default)]
    pub breaks: Vec<Break>,
    /// Blocks that no cable may cross.
    #[serde(default, deserialize_with = "lists::<_, 3, MAX_CROSSED>")]
    pub obstacles: Vec<Block>,
    #[serde(default, deserialize_with = "whole")]
    pub seed: u32,
    #[serde(default)]
    pub linked: bool,
    #[serde(default, deserialize_with = "version", rename = "version")]
    _version: (),
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(expecting = "a pole such as {\"at\": [0, 0, 0]}")]
pub struct LayoutPole {
    #[serde(deserialize_with = "list::<_, 3, MAX_COORDINATE>")]
    pub at: Block,
    #[serde(default)]
    pub powered: bool,
    #[serde(default)]
    pub flipped: bool,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(expecting = "a break such as {\"span\": 0, \"level\": 1, \"at\": [4, 1, 0]}")]
pub struct Break {
    #[serde(deserialize_with = "whole")]
    pub span: usize,
    /// An index into the cable heights.
    #[serde(deserialize_with = "whole")]
    pub level: u32,
    #[serde(deserialize_with = "list::<_, 3, MAX_CROSSED>")]
    pub at: Block,
}

fn default_heights() -> Vec<f64> {
    vec![0.5, 1.5, 2.5]
}

fn default_width() -> f64 {
    0.0625
}

/// What is wrong, under which key, and in which of its items.
struct Fault(&'static str, Option<usize>, String);

impl Layout {
    /// # Errors
    /// If the bytes are no layout, or a pole, a span, a break or a size cannot be built. The error names it.
    pub fn parse(bytes: &[u8]) -> crate::Result<Self> {
        let text = text::decode(bytes);
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        let layout: Self = serde_json::from_str(&text).map_err(|error| json::explain(&error, &text))?;
        let checks = [Self::check_counts, Self::check_cables, Self::check_spans, Self::check_breaks];
        match checks.iter().try_for_each(|check| check(&layout)) {
            Ok(()) => Ok(layout),
            Err(Fault(key, item, cause)) => {
                Err(line_of(&text, key, item).map_or_else(|| Error::new(&cause), |line| Error::at_line(line, &cause)))
            }
        }
    }

    /// The keys that mean nothing in a layout, each once. They may be misspelt.
    pub fn unknown_keys(&self) -> Vec<&str> {
        let of_poles = self.poles.iter().flat_map(|pole| &pole.unknown.0);
        let mut keys = BTreeSet::new();
        keys.extend(self.unknown.0.iter().chain(of_poles).map(|key| &**key));
        keys.into_iter().collect()
    }

    /// The blocks of a span's poles.
    pub fn span_blocks(&self, span: usize) -> [Block; 2] {
        self.spans[span].map(|pole| self.poles[pole as usize].at)
    }

    fn check_counts(&self) -> Result<(), Fault> {
        for (key, count) in [("poles", self.poles.len()), ("breaks", self.breaks.len())] {
            if count > MAX_CAPACITY as usize {
                return Err(Fault(key, None, format!("there are {count} {key}, past the limit of {MAX_CAPACITY}")));
            }
        }
        Ok(())
    }

    fn check_cables(&self) -> Result<(), Fault> {
        let (heights, width) = (&self.cable_heights, self.cable_width);
        if !(1..=MAX_LEVELS).contains(&heights.len()) {
            let cause = format!("cable_heights has {} heights, and must have 1 to {MAX_LEVELS}", heights.len());
            return Err(Fault("cable_heights", None, cause));
        }
        if let Some(level) = heights.iter().position(|height| height.abs() > MAX_HEIGHT.into()) {
            let cause = format!("cable height {:?} is past the limit of ±{MAX_HEIGHT}", heights[level]);
            return Err(Fault("cable_heights", Some(level), cause));
        }
        if !(MIN_WIDTH..=1.0).contains(&width) {
            return Err(Fault("cable_width", None, format!("cable_width is {width:?}, and must be {MIN_WIDTH} to 1")));
        }
        Ok(())
    }

    fn check_spans(&self) -> Result<(), Fault> {
        let mut pieces = 0;
        for (number, span) in self.spans.iter().enumerate() {
            let fault = |cause: fmt::Arguments<'_>| Err(Fault("spans", Some(number), format!("span {number} {cause}")));
            let count = self.poles.len();
            if let Some(pole) = span.iter().find(|&&pole| !usize::try_from(pole).is_ok_and(|pole| pole < count)) {
                return fault(format_args!(
                    "names pole {pole}, which does not exist: there are {count}, counted from 0"
                ));
            }
            let [from, to] = self.span_blocks(number);
            let runs: [u32; 3] = std::array::from_fn(|axis| from[axis].abs_diff(to[axis]));
            if from == to {
                return fault(format_args!("has no length: it starts and ends at {from:?}"));
            }
            if let Some((run, axis)) = runs.iter().zip("xyz".chars()).find(|(run, _)| **run > MAX_SPAN as u32) {
                return fault(format_args!("is too long: {run} blocks along {axis}, past the limit of {MAX_SPAN}"));
            }
            pieces += (1 + runs.iter().sum::<u32>() as usize) * self.cable_heights.len();
            if pieces > MAX_PIECES {
                return fault(format_args!("takes the cables past the limit of {MAX_PIECES} blocks in one layout"));
            }
        }
        Ok(())
    }

    fn check_breaks(&self) -> Result<(), Fault> {
        for (number, &Break { span, level, .. }) in self.breaks.iter().enumerate() {
            for (what, index, count) in
                [("span", span, self.spans.len()), ("level", level as usize, self.cable_heights.len())]
            {
                if index >= count {
                    let cause =
                        format!("names {what} {index}, which does not exist: there are {count}, counted from 0");
                    return Err(Fault("breaks", Some(number), format!("break {number} {cause}")));
                }
            }
        }
        Ok(())
    }
}

/// The line on which a key's value, or one item of it, starts.
fn line_of(text: &str, key: &str, item: Option<usize>) -> Option<usize> {
    let mut value = *serde_json::from_str::<HashMap<String, &RawValue>>(text).ok()?.get(key)?;
    if let Some(item) = item {
        value = serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(item)?;
    }
    json::line_of(text, value)
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match f64::deserialize(deserializer)? {
        version if version == f64::from(VERSION) => Ok(()),
        version => {
            Err(de::Error::custom(format_args!("the layout has version {version}, and only {VERSION} is known")))
        }
    }
}

/// A whole number from 0 up.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<u32>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number).and_then(|whole| whole.try_into().ok());
    whole.ok_or_else(|| de::Error::custom(format_args!("{number:?} is not a whole number from 0 to {}", u32::MAX)))
}

/// `N` whole numbers within ±`MAX`. Spreadsheets and scripts write those as `3.0` too.
struct WholeNumbers<const N: usize, const MAX: i32>([i32; N]);

impl<'de, const N: usize, const MAX: i32> Deserialize<'de> for WholeNumbers<N, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self([0; N]))
    }
}

impl<'de, const N: usize, const MAX: i32> Visitor<'de> for WholeNumbers<N, MAX> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a list of {N} whole numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        let mut count = 0;
        while let Some(number) = items.next_element::<f64>()? {
            if number.fract() != 0.0 {
                return Err(de::Error::custom(format_args!("{number:?} is not a whole number")));
            }
            if number.abs() > MAX.into() {
                return Err(de::Error::custom(format_args!("{number:?} is past the limit of ±{MAX}")));
            }
            self.0.get_mut(count).into_iter().for_each(|slot| *slot = number as i32);
            count += 1;
        }
        if count == N { Ok(self) } else { Err(de::Error::invalid_length(count, &self)) }
    }
}

fn list<'de, D: Deserializer<'de>, const N: usize, const MAX: i32>(deserializer: D) -> Result<[i32; N], D::Error> {
    WholeNumbers::<N, MAX>::deserialize(deserializer).map(|numbers| numbers.0)
}

fn lists<'de, D: Deserializer<'de>, const N: usize, const MAX: i32>(
    deserializer: D,
) -> Result<Vec<[i32; N]>, D::Error> {
    Ok(Vec::<WholeNumbers<N, MAX>>::deserialize(deserializer)?.into_iter().map(|numbers| numbers.0).collect())
}
