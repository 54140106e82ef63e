//! Maps of regions, and the files of their tessellations.

mod bounds;
mod geojson;
mod glb;
mod grid;
mod ground;
mod heights;
mod json;
mod mesh;
mod obj;
mod object;
mod shade;
mod sides;
mod svg;
mod validity;

use std::fmt;
use std::ops::Range;

pub use bounds::{Bounds, bounds_of, describe};
pub use geojson::parse_geojson;
pub use grid::Grid;
pub use ground::{Ground, Tile};
pub use heights::{HeightGrid, Holes, Relief};
pub use mesh::Mesh;
pub use shade::Shading;
pub use validity::{Fault, FaultKind, find_faults};

/// The borders of a map, in its own coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// Finite, and shared by no two borders.
    pub points: Vec<[f64; 2]>,
    pub borders: Vec<Border>,
    /// Feature i, if it is a polygon, is region i + 1.
    pub features: Vec<Feature>,
    /// The features that are points, or lines with no region on either side.
    pub unused: Vec<usize>,
}

/// A ring or a line. No point equals the one before, and a ring does not repeat its first.
#[derive(Clone, Debug, PartialEq)]
pub struct Border {
    pub points: Range<usize>,
    pub feature: usize,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The outer ring of a polygon.
    Shell,
    /// A further ring of the shell before it.
    Hole,
    Line {
        left: u32,
        right: u32,
    },
}

/// How messages refer to a feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    pub index: usize,
    /// Where it starts in the file, from 1.
    pub line: usize,
    pub name: Option<String>,
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "feature {}", self.index)?;
        self.name.iter().try_for_each(|name| write!(formatter, " ({name:?})"))
    }
}
