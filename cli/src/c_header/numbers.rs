//! Coordinates as C literals, in either of the library's number types.

use std::io;

use anyhow::{Result, ensure};
use gabion_core::{Q16, Scalar};

use crate::context::{Context, scalar};

/// The share of a length by which rounding may move its ends. Less would refuse small models under `--fixed`.
const MOST_ROUNDING: f64 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub enum Numbers {
    F32,
    Q16,
}

impl Numbers {
    pub fn of(context: &Context) -> Self {
        if context.fixed { Self::Q16 } else { Self::F32 }
    }

    /// How the names of calls and structs end.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::Q16 => "q16",
        }
    }

    pub(super) fn c_type(self) -> &'static str {
        match self {
            Self::F32 => "float",
            Self::Q16 => "gabion_q16",
        }
    }

    /// The nearest literals, with commas between them. They are refused if too coarse for a thing of this `size`.
    pub(super) fn list(self, values: &[f64], size: f64) -> io::Result<String> {
        let literals = values.iter().map(|&value| self.literal(value, size));
        Ok(literals.collect::<Result<Vec<_>>>().map_err(io::Error::other)?.join(", "))
    }

    fn literal(self, value: f64, size: f64) -> Result<String> {
        let (literal, rounded, remedy) = match self {
            Self::F32 => {
                // Rust prints as many digits as give the same float back.
                let near = scalar::<f32>(value, "the number")? + 0.0;
                (format!("{near:?}f"), near.to_f64(), "move the input nearer to the origin")
            }
            Self::Q16 => {
                let near = scalar::<Q16>(value, "the number")?;
                (near.0.to_string(), near.to_f64(), "enlarge the input, or leave out --fixed")
            }
        };
        ensure!(
            (rounded - value).abs() <= size * MOST_ROUNDING,
            "a {} rounds {value} to {rounded}, which is too coarse for a length of {size}; {remedy}",
            self.c_type()
        );
        Ok(literal)
    }
}
