//! The mass of an object in the file's units, and that of several.

use std::array::from_fn;

use gabion_core::shapes;
use gabion_formats::mesh::dot;
use gabion_formats::shapes::Mass;

use crate::working_mesh::{Frame, shortest};

pub fn mass_back(mass: &shapes::Mass, frame: &Frame) -> Mass {
    let back = |value: f32, power: i32| shortest(f64::from(value) / frame.scale.powi(power));
    Mass {
        volume: back(mass.volume, 3),
        center: from_fn(|axis| frame.back(axis, mass.center[axis])),
        inertia: mass.inertia.map(|row| row.map(|moment| back(moment, 5))),
    }
}

/// Two bodies as one, by the parallel axis theorem.
pub fn joined(a: Mass, b: Mass) -> Mass {
    let (volume, gap) = (a.volume + b.volume, from_fn(|axis| b.center[axis] - a.center[axis]));
    let share = if volume > 0.0 { b.volume / volume } else { 0.0 };
    let shift = |row: usize, column: usize| if row == column { dot(gap, gap) } else { 0.0 } - gap[row] * gap[column];
    let moment = |row: usize, column: usize| {
        a.inertia[row][column] + b.inertia[row][column] + a.volume * share * shift(row, column)
    };
    Mass {
        volume,
        center: from_fn(|axis| a.center[axis] + share * gap[axis]),
        inertia: from_fn(|row| from_fn(|column| moment(row, column))),
    }
}
