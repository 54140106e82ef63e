//! Where a ray first meets the surface of a shape, from either side. A shape holds its edges.

use super::placed::Placed;
use super::solid::Solid;
use crate::collide::blob::record::Shape;
use crate::collide::geometry::ratio::{FRACTION_ERROR, Fraction, fraction};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, cross, direction, dot, minus, negated, wide_dot};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub fraction: Fraction,
    /// It faces the ray.
    pub normal: Point,
    /// Whether the ray leaves a solid here.
    pub is_exit: bool,
}

impl Placed<'_> {
    pub fn crossing(&self, ray: &Sweep) -> Option<Crossing> {
        match self.shape {
            Shape::Triangle(corners) => cross_triangle(self, corners, ray),
            Shape::Box(bounds) => self.cross_solid(bounds, ray),
            Shape::Part(part) => self.cross_solid(part, ray),
        }
    }

    #[inline(never)]
    fn cross_solid(&self, solid: &impl Solid, ray: &Sweep) -> Option<Crossing> {
        let (mut entry, mut exit): (Option<Crossing>, Option<Crossing>) = (None, None);
        for index in 0..solid.face_count() {
            let mut face = self.face(solid, index);
            if self.pose.is_turned() {
                // Solids that abut were rounded apart, by less than this.
                face.lift(1);
            }
            let (height, rise) = (face.height(&ray.from), dot(&face.normal, &ray.delta));
            let at = || fraction(height.unsigned_abs(), rise.unsigned_abs());
            if height > 0 && height + rise > 0 {
                return None;
            } else if height >= 0 && rise < 0 {
                let fraction = at();
                if entry.is_none_or(|entry| fraction > entry.fraction) {
                    entry = Some(Crossing { fraction, normal: face.normal, is_exit: false });
                }
            } else if height + rise >= 0 && rise > 0 {
                let fraction = at();
                if exit.is_none_or(|exit| fraction < exit.fraction) {
                    exit = Some(Crossing { fraction, normal: negated(&face.normal), is_exit: true });
                }
            }
        }
        match (entry, exit) {
            (Some(entry), Some(exit)) if entry.fraction > exit.fraction + FRACTION_ERROR => None,
            _ => entry.or(exit),
        }
    }
}

/// Möller and Trumbore's test, in exact integers: triangles that share an edge agree on which side of it the ray passes.
#[inline(never)]
fn cross_triangle(shape: &Placed<'_>, corners: &[Point; 3], ray: &Sweep) -> Option<Crossing> {
    let [a, b, c] = &shape.triangle(corners);
    let (to_b, to_c, to_start) = (minus(b, a), minus(c, a), minus(&ray.from, a));
    let (normal, moment) = (cross(&to_b, &to_c), cross(&to_start, &ray.delta));
    let rise = wide_dot(&normal, &ray.delta);
    let signed = |value: i128| if rise < 0 { -value } else { value };
    let (whole, toward_b, toward_c) =
        (signed(rise), -signed(wide_dot(&moment, &to_c)), signed(wide_dot(&moment, &to_b)));
    if (toward_b | toward_c | (whole - toward_b - toward_c)) < 0 || whole == 0 {
        return None;
    }
    let way = -signed(wide_dot(&normal, &to_start));
    if !(0..=whole).contains(&way) {
        return None;
    }
    let excess = u64::BITS - ((whole >> u64::BITS) as u64).leading_zeros();
    let normal = direction(&normal);
    Some(Crossing {
        fraction: fraction((way >> excess) as u64, (whole >> excess) as u64),
        normal: if rise < 0 { normal } else { negated(&normal) },
        is_exit: false,
    })
}
