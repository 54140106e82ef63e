//! The planes of a shape, of which one has every box that misses the shape wholly in front.
//!
//! By the separating axis theorem these are the shape's faces, the faces of its bounds, and the bevels: planes through
//! an edge that run along an axis. A bevel counts only where the edge lies on the shape's outline against that axis.

use core::ops::ControlFlow::{self, Continue};

use super::focus::{Focus, Gauge};
use super::placed::Placed;
use super::solid::Solid;
use crate::base::cpu::callback;
use crate::collide::blob::part::{Edge, outline_bit};
use crate::collide::blob::record::Shape;
use crate::collide::geometry::bounds::{Bounds, bounds_of};
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::vector::{Point, along, direction, is_zero, minus, negated, normal_of, others, product};

/// No bevel of a turned solid is lifted by more steps, which keeps it in range.
const MAX_LIFT: u32 = 1 << 20;

// Each sort of shape, and each sort of bevel, has a frame of its own: all at once would not fit a small stack.
impl Placed<'_> {
    /// Visits the planes that matter, faces first. It breaks if `visit` does, or if the shape is out of the sweep's way.
    pub fn planes(&self, focus: &Focus<'_>, visit: &mut callback!(&Plane => ControlFlow<()>)) -> ControlFlow<()> {
        match self.shape {
            Shape::Triangle(corners) => self.triangle_planes(corners, focus, visit),
            Shape::Box(bounds) if self.pose.is_turned() => self.solid_planes(bounds, focus, visit),
            Shape::Box(bounds) => self.bounds_planes(bounds, focus, visit),
            Shape::Part(part) => self.solid_planes(part, focus, visit),
        }
    }

    #[inline(never)]
    fn triangle_planes(
        &self,
        corners: &[Point; 3],
        focus: &Focus<'_>,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let corners = &self.triangle(corners);
        let bounds = bounds_of(corners);
        focus.must_meet(&bounds)?;
        let (mut face, [a, b, c]) = (Plane { normal: [0; 3], point: corners[0] }, corners);
        let is_clockwise = facing(corners, &mut face.normal);
        // A pose can flatten a sliver into a line. Its edges then run both ways, and so bound it from both sides.
        if !is_zero(&face.normal) {
            visit(&face)?;
            face.normal = negated(&face.normal);
            visit(&face)?;
        }
        axis_planes(&bounds, focus, visit)?;
        for axis in 0..3 {
            let (b, c) = if is_clockwise[axis] { (c, b) } else { (b, c) };
            outline_plane(axis, a, b, focus, visit)?;
            outline_plane(axis, b, c, focus, visit)?;
            outline_plane(axis, c, a, focus, visit)?;
        }
        Continue(())
    }

    #[inline(never)]
    fn solid_planes(
        &self,
        solid: &impl Solid,
        focus: &Focus<'_>,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let gauge = Gauge::new(self, solid, focus)?;
        // One bit for each face that any of the box gets in front of.
        let mut poked = [0u8; 32];
        for index in 0..solid.face_count() {
            let face = self.face(solid, index);
            let (some, all) = gauge.in_front_of(&face);
            poked[usize::from(index / 8)] |= u8::from(some) << (index % 8);
            if all {
                visit(&face)?;
            }
        }
        self.bounds_planes(solid, focus, visit)?;

        // A box that is in front of a bevel and behind one of its faces is in front of the other.
        let is_poked = |face: u8| poked[usize::from(face / 8)] >> (face % 8) & 1 != 0;
        for edge @ &[_, _, left, right, _] in solid.edges() {
            match is_poked(left) && is_poked(right) {
                true if self.pose.is_turned() => self.turned_bevels(solid, edge, visit)?,
                true => self.stored_bevels(solid, edge, focus, visit)?,
                false => {}
            }
        }
        Continue(())
    }

    #[inline(never)]
    fn bounds_planes(
        &self,
        solid: &dyn Solid,
        focus: &Focus<'_>,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let bounds = self.bounds(solid);
        focus.must_meet(&bounds)?;
        axis_planes(&bounds, focus, visit)
    }

    #[inline(never)]
    fn stored_bevels(
        &self,
        solid: &dyn Solid,
        &[from, to, _, _, outlines]: &Edge,
        focus: &Focus<'_>,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        if outlines == 0 {
            return Continue(());
        }
        let (from, to) = (&self.vertex(solid, from), &self.vertex(solid, to));
        for axis in 0..3 {
            if outlines & outline_bit(axis, true) != 0 {
                outline_plane(axis, from, to, focus, visit)?;
            } else if outlines & outline_bit(axis, false) != 0 {
                outline_plane(axis, to, from, focus, visit)?;
            }
        }
        Continue(())
    }

    /// A turned solid has other outlines than those that are stored, so they are found from its faces.
    #[inline(never)]
    fn turned_bevels(
        &self,
        solid: &dyn Solid,
        edge: &Edge,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let (left, right) = (&self.face(solid, edge[2]), &self.face(solid, edge[3]));
        for axis in 0..3 {
            if left.normal[axis].signum() * right.normal[axis].signum() < 0 {
                let mut bevel = Plane { normal: [0; 3], point: self.vertex(solid, edge[0]) };
                if blend(left, right, axis, &mut bevel) {
                    visit(&bevel)?;
                }
            }
        }
        Continue(())
    }
}

/// Writes a triangle's normal, and gives whether it runs clockwise as seen against each axis.
#[inline(never)]
fn facing(corners: &[Point; 3], normal: &mut Point) -> [bool; 3] {
    let exact @ [x, y, z] = normal_of(corners);
    *normal = direction(&exact);
    [x < 0, y < 0, z < 0]
}

fn axis_planes(
    bounds: &Bounds,
    focus: &Focus<'_>,
    visit: &mut callback!(&Plane => ControlFlow<()>),
) -> ControlFlow<()> {
    // The level ones go first, so that a box which meets an edge squarely stands on it.
    for turn in 1..=3 {
        let axis = turn % 3;
        if focus.core.min[axis] >= bounds.max[axis] {
            visit(&Plane { normal: along(axis, 1), point: bounds.max })?;
        }
        if focus.core.max[axis] <= bounds.min[axis] {
            visit(&Plane { normal: along(axis, -1), point: bounds.min })?;
        }
    }
    Continue(())
}

/// Visits the bevel of an edge of an outline, unless the box stays so far inside that a neighbour's or the bounds' would
/// do as well.
fn outline_plane(
    axis: usize,
    from: &Point,
    to: &Point,
    focus: &Focus<'_>,
    visit: &mut callback!(&Plane => ControlFlow<()>),
) -> ControlFlow<()> {
    let ((i, j), way, mut bevel) = (others(axis), minus(to, from), Plane { normal: [0; 3], point: *from });
    (bevel.normal[i], bevel.normal[j]) = (way[j], -way[i]);
    let passes_inner_end = |axis: usize| match bevel.normal[axis] {
        0 => false,
        1.. => focus.core.min[axis] >= from[axis].min(to[axis]),
        _ => focus.core.max[axis] <= from[axis].max(to[axis]),
    };
    if passes_inner_end(i) && passes_inner_end(j) { visit(&bevel) } else { Continue(()) }
}

/// Makes a plane whose point is near two faces into the blend of them that runs along an axis. Gives whether there is one.
///
/// What lies behind both faces lies behind any blend of them, however their edge was rounded.
#[inline(never)]
fn blend(left: &Plane, right: &Plane, axis: usize, bevel: &mut Plane) -> bool {
    let weights = [right.normal[axis.min(2)].abs(), left.normal[axis.min(2)].abs()];
    let part = |axis: usize| product(weights[0], left.normal[axis]) + product(weights[1], right.normal[axis]);
    let normal = [part(0), part(1), part(2)];
    let size = normal.iter().map(|part| part.abs()).sum::<i64>();
    let lift = |face: &Plane, weight: i32| Ratio::new(-face.height(&bevel.point), size).times(weight);
    let lift = lift(left, weights[0]).saturating_add(lift(right, weights[1])).saturating_add(1);
    bevel.normal = direction(&normal);
    *bevel = bevel.lifted(lift);
    size != 0 && lift.unsigned_abs() <= MAX_LIFT
}
