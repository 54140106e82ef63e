//! A script for `gabion nav replay`: on each line a verb, and what it acts on.

use std::path::PathBuf;

use crate::lines::{Line, lines};
use crate::operands::{Operands, split_verb};
use crate::{Result, text};

/// One line of a script.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// Lines count from 1.
    pub line: usize,
    /// In lower case.
    pub verb: String,
    /// The line as it was written, without its comment.
    pub text: String,
    pub action: Action,
}

/// All numbers are finite. A box is its low corner, then its high one.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Fill(Shape),
    Carve(Shape),
    Attach(PathBuf),
    Detach(PathBuf),
    /// The name is never a whole number, since one of those means a zone that the world came with.
    AddZone {
        name: String,
        corners: [f64; 6],
    },
    ChangeZone {
        name: String,
        change: ZoneChange,
    },
    Path {
        start: [f64; 3],
        goal: [f64; 3],
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box([f64; 6]),
    Sphere { centre: [f64; 3], radius: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ZoneChange {
    Open,
    Close,
    Cost(f64),
    Remove,
}

const VERBS: &str = "fill, carve, fill-sphere, carve-sphere, attach, detach, zone, open, close, cost, remove or path";
const CORNERS: &str = "X0 Y0 Z0 X1 Y1 Z1";

/// Reads a script from memory.
///
/// # Errors
/// With its line, if a line is malformed.
pub fn parse_script(bytes: &[u8]) -> Result<Vec<Order>> {
    lines(&text::decode(bytes), 1).map(|line| parse_order(&line)).collect()
}

fn parse_order(line: &Line<'_>) -> Result<Order> {
    let (verb, rest) = split_verb(line);
    let operands = |form| Operands { line, verb: &verb, form, rest };
    let action = match &*verb {
        "fill" => Action::Fill(Shape::Box(operands(CORNERS).corners()?)),
        "carve" => Action::Carve(Shape::Box(operands(CORNERS).corners()?)),
        "fill-sphere" => Action::Fill(operands("X Y Z RADIUS").sphere()?),
        "carve-sphere" => Action::Carve(operands("X Y Z RADIUS").sphere()?),
        "attach" => Action::Attach(operands("TILE.gnav").file()?),
        "detach" => Action::Detach(operands("TILE.gnav").file()?),
        "zone" => operands("NAME X0 Y0 Z0 X1 Y1 Z1").new_zone()?,
        "open" => operands("NAME").zone_change(|[]| ZoneChange::Open)?,
        "close" => operands("NAME").zone_change(|[]| ZoneChange::Close)?,
        "cost" => operands("NAME FACTOR").zone_change(|[factor]| ZoneChange::Cost(factor))?,
        "remove" => operands("NAME").zone_change(|[]| ZoneChange::Remove)?,
        "path" => {
            let [x0, y0, z0, x1, y1, z1] = operands(CORNERS).numbers()?;
            Action::Path { start: [x0, y0, z0], goal: [x1, y1, z1] }
        }
        _ => return Err(line.expected(VERBS)),
    };
    Ok(Order { line: line.number, verb, text: line.text.to_owned(), action })
}

impl Operands<'_> {
    fn new_zone(mut self) -> Result<Action> {
        let (name, corners) = (self.name()?, self.corners()?);
        if name.parse::<u32>().is_ok() {
            return Err(self.line.expected("a zone's name that is not a number"));
        }
        Ok(Action::AddZone { name, corners })
    }

    fn zone_change<const N: usize>(mut self, change: fn([f64; N]) -> ZoneChange) -> Result<Action> {
        Ok(Action::ChangeZone { name: self.name()?, change: change(self.numbers()?) })
    }

    fn corners(&self) -> Result<[f64; 6]> {
        let [x0, y0, z0, x1, y1, z1] = self.numbers()?;
        Ok([x0.min(x1), y0.min(y1), z0.min(z1), x0.max(x1), y0.max(y1), z0.max(z1)])
    }

    fn sphere(&self) -> Result<Shape> {
        let [x, y, z, radius] = self.numbers()?;
        if radius < 0.0 {
            return Err(self.line.expected("a radius that is not negative"));
        }
        Ok(Shape::Sphere { centre: [x, y, z], radius })
    }
}
