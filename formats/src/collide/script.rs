//! A script for `gabion collide replay`: on each line a verb, and its points.

use crate::lines::{Line, lines};
use crate::operands::{Operands, split_verb};
use crate::{Error, Result, text};

/// One line of a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// Lines count from 1.
    pub line: usize,
    pub action: Action,
}

/// All numbers are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// From one point to another.
    Ray([[f64; 3]; 2]),
    /// The mover's box, from one centre to another.
    Sweep([[f64; 3]; 2]),
    /// The mover's box, at a centre.
    Overlap([f64; 3]),
    Place([f64; 3]),
    /// By this much. It never comes before the first [`Action::Place`].
    Move([f64; 3]),
}

impl Action {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Ray(_) => "ray",
            Self::Sweep(_) => "sweep",
            Self::Overlap(_) => "overlap",
            Self::Place(_) => "place",
            Self::Move(_) => "move",
        }
    }
}

/// Reads a script from memory.
///
/// # Errors
/// With its line, if a line is malformed, or moves a mover that has no place yet.
pub fn parse_script(bytes: &[u8]) -> Result<Vec<Order>> {
    let mut is_placed = false;
    let order = |line: Line<'_>| {
        let action = parse_action(&line)?;
        is_placed |= matches!(action, Action::Place(_));
        if matches!(action, Action::Move(_)) && !is_placed {
            return Err(Error::at_line(line.number, "the mover is nowhere yet: put \"place X Y Z\" before this move"));
        }
        Ok(Order { line: line.number, action })
    };
    lines(&text::decode(bytes), 1).map(order).collect()
}

fn parse_action(line: &Line<'_>) -> Result<Action> {
    let (verb, rest) = split_verb(line);
    let operands = |form| Operands { line, verb: &verb, form, rest };
    let ends = || operands("X0 Y0 Z0 X1 Y1 Z1").numbers().map(|[x0, y0, z0, x1, y1, z1]| [[x0, y0, z0], [x1, y1, z1]]);
    match &*verb {
        "ray" => ends().map(Action::Ray),
        "sweep" => ends().map(Action::Sweep),
        "overlap" => operands("X Y Z").numbers().map(Action::Overlap),
        "place" => operands("X Y Z").numbers().map(Action::Place),
        "move" => operands("DX DY DZ").numbers().map(Action::Move),
        _ => Err(line.expected("ray, sweep, overlap, place or move")),
    }
}
