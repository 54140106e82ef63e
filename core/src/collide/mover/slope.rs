//! How steep ground may be.

use crate::Error;
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::vector::{DIRECTION_BITS, Point, UP, product};
use crate::math::angle::{BITS, sine};
use crate::math::steps::ONE;

const MAX_DEGREES: i32 = 89 * ONE;

/// A slope at the very limit is climbed, though snapping has tilted it by up to this much: a twentieth of a degree.
const LENIENCE: i32 = ONE / 20;

/// The sine and cosine of the steepest angle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slope {
    sine: i32,
    cosine: i32,
}

impl Slope {
    /// From degrees in steps.
    pub fn new(degrees: i32) -> Result<Self, Error> {
        if !(0..=MAX_DEGREES).contains(&degrees) {
            return Err(Error::InvalidOption);
        }
        Ok(Self { sine: sine(degrees + LENIENCE), cosine: sine(90 * ONE - degrees - LENIENCE) })
    }

    /// Whether a surface is no steeper than the limit, as ground or as a ceiling. `normal` must be a `direction`.
    #[inline(never)]
    pub fn is_gentle(&self, normal: &Point) -> bool {
        // Squares of 15 bits are one instruction on any processor.
        let short = |part: i32| part.unsigned_abs() >> (DIRECTION_BITS - 15);
        let level = short(normal[0]).pow(2) + short(normal[2]).pow(2);
        let square = |part: i32| (product(part, part) >> BITS) as u64;
        u64::from(level) * square(self.cosine) <= u64::from(short(normal[UP]).pow(2)) * square(self.sine)
    }

    pub fn is_ground(&self, normal: &Point) -> bool {
        normal[UP] > 0 && self.is_gentle(normal)
    }

    /// Whether a line is no steeper than the limit.
    #[inline(never)]
    pub fn is_gentle_way(&self, &[x, y, z]: &Point) -> bool {
        y.abs() <= self.rise_over(x.abs().max(z.abs()))
    }

    /// How far the steepest ground rises over a level distance.
    pub fn rise_over(&self, run: i32) -> i32 {
        Ratio::new(self.sine.into(), self.cosine.into()).times(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collide::geometry::vector::direction;

    #[test]
    fn ground_at_the_limit_is_climbed_and_ground_a_tenth_of_a_degree_steeper_is_not() {
        for degrees in 0..=89 {
            let slope = Slope::new(degrees * ONE).unwrap();
            for heading in [0.0f64, 0.4, 2.4] {
                let normal = |degrees: f64| {
                    let (sine, cosine) = degrees.to_radians().sin_cos();
                    direction(&[sine * heading.cos(), cosine, sine * heading.sin()].map(|part| (part * 1e12) as i64))
                };
                assert!(slope.is_ground(&normal(degrees.into())), "{degrees}");
                assert!(!slope.is_ground(&normal(f64::from(degrees) + 0.1)), "{degrees}");
            }
        }
    }
}
