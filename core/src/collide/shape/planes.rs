//! The planes of a shape, of which one has every box that misses the shape wholly in front.
//!
//! By the separating axis theorem these are the shape's faces, the faces of its bounds, and the bevels: planes through
//! an edge that run along an axis. A bevel counts only where the edge lies on the shape's outline against that axis.

use core::ops::ControlFlow::{self, Continue};

use super::focus::{Faces, Focus};
use super::placed::Placed;
use super::solid::Solid;
use crate::base::cpu::callback;
use crate::collide::blob::part::{Edge, outline_bit};
use crate::collide::blob::record::Shape;
use crate::collide::geometry::bounds::{Bounds, bounds_of};
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::vector::{Point, along, direction, is_zero, negated, normal_of, others, product};

/// No bevel of a turned solid is lifted by more steps, which keeps it in range.
const MAX_LIFT: u32 = 1 << 20;

// Planes are worked out in functions that have returned before `visit` runs, to spare a small stack.
impl Placed<'_> {
    /// Visits the planes that matter, faces first. It breaks if `visit` does, or if the shape is out of the sweep's way.
    #[inline]
    pub fn planes(&self, focus: &Focus<'_>, visit: &mut callback!(&Plane => ControlFlow<()>)) -> ControlFlow<()> {
        let plane = &mut Plane::default();
        match self.shape {
            Shape::Triangle(corners) => self.triangle_planes(corners, focus, plane, visit),
            Shape::Box(bounds) if self.pose.is_turned() => self.solid_planes(bounds, focus, plane, visit),
            Shape::Box(bounds) => self.bounds_planes(bounds, focus, plane, visit),
            Shape::Part(part) => self.solid_planes(part, focus, plane, visit),
        }
    }

    #[inline(never)]
    fn triangle_planes(
        &self,
        corners: &[Point; 3],
        focus: &Focus<'_>,
        plane: &mut Plane,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let corners @ [a, b, c] = &self.triangle(corners);
        let bounds = bounds_of(corners);
        plane.point = *a;
        focus.must_meet(&bounds)?;
        let is_clockwise = facing(corners, &mut plane.normal);
        // A pose can flatten a sliver into a line. Its edges then run both ways, and so bound it from both sides.
        if !is_zero(&plane.normal) {
            visit(plane)?;
            plane.normal = negated(&plane.normal);
            visit(plane)?;
        }
        axis_planes(&bounds, focus, plane, visit)?;
        for (from, to) in [(a, b), (b, c), (c, a)] {
            for axis in 0..3 {
                if outline_bevel(axis, if is_clockwise[axis] { [to, from] } else { [from, to] }, focus, plane) {
                    visit(plane)?;
                }
            }
        }
        Continue(())
    }

    #[inline(never)]
    fn solid_planes(
        &self,
        solid: &impl Solid,
        focus: &Focus<'_>,
        plane: &mut Plane,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let mut faces = Faces::new(self, solid, focus)?;
        while faces.next(self, solid, focus, plane) {
            visit(plane)?;
        }
        self.bounds_planes(solid, focus, plane, visit)?;
        if self.pose.is_turned() && matches!(self.shape, Shape::Part(_)) {
            self.turned_bounds_planes(solid, plane, visit)?;
        }
        // A box that is in front of a bevel and behind one of its faces is in front of the other.
        if !faces.are_several_poked() {
            return Continue(());
        }
        for edge in solid.edges().iter().filter(|edge| faces.is_poked(edge[2]) && faces.is_poked(edge[3])) {
            for axis in 0..3 {
                let has_bevel = match self.pose.is_turned() {
                    true => self.turned_bevel(solid, edge, axis, plane),
                    false => is_on_outline(edge, axis) && self.stored_bevel(solid, edge, axis, focus, plane),
                };
                if has_bevel {
                    visit(plane)?;
                }
            }
        }
        Continue(())
    }

    /// Visits the faces of a part's own bounds, which turn with it. The tree goes by those, so a sharp edge must not be met
    /// beyond them.
    #[inline(never)]
    fn turned_bounds_planes(
        &self,
        part: &dyn Solid,
        plane: &mut Plane,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let bounds = &part.bounds();
        (0..bounds.face_count()).try_for_each(|index| {
            *plane = self.face(bounds, index);
            visit(plane)
        })
    }

    #[inline(never)]
    fn bounds_planes(
        &self,
        solid: &dyn Solid,
        focus: &Focus<'_>,
        plane: &mut Plane,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let bounds = self.bounds(solid);
        focus.must_meet(&bounds)?;
        axis_planes(&bounds, focus, plane, visit)
    }

    /// Writes the bevel of an edge of an outline, and gives whether it matters.
    #[inline(never)]
    fn stored_bevel(&self, solid: &impl Solid, edge: &Edge, axis: usize, focus: &Focus<'_>, bevel: &mut Plane) -> bool {
        let (from, to) = (&self.vertex(solid, edge[0]), &self.vertex(solid, edge[1]));
        outline_bevel(axis, if edge[4] & outline_bit(axis, true) != 0 { [from, to] } else { [to, from] }, focus, bevel)
    }

    /// Writes the bevel of an edge of a turned solid, and gives whether it has one along this axis.
    ///
    /// Its outlines are not those that are stored, so the bevel is a blend of the edge's faces. What lies behind both
    /// lies behind any blend of them, however the edge was rounded.
    #[inline(never)]
    fn turned_bevel(&self, solid: &dyn Solid, edge: &Edge, axis: usize, bevel: &mut Plane) -> bool {
        let part = |face: u8| self.pose.turn_along(axis, &solid.face(face).normal);
        let (left, right) = (part(edge[2]), part(edge[3]));
        if left.signum() * right.signum() >= 0 {
            return false;
        }
        bevel.point = self.vertex(solid, edge[0]);
        blend([&self.face(solid, edge[2]), &self.face(solid, edge[3])], [right.abs(), left.abs()], bevel)
    }
}

fn is_on_outline(edge: &Edge, axis: usize) -> bool {
    edge[4] & (outline_bit(axis, true) | outline_bit(axis, false)) != 0
}

/// Writes a triangle's normal, and gives whether it runs clockwise as seen against each axis.
#[inline(never)]
fn facing(corners: &[Point; 3], normal: &mut Point) -> [bool; 3] {
    let exact @ [x, y, z] = normal_of(corners);
    *normal = direction(&exact);
    [x < 0, y < 0, z < 0]
}

#[inline]
fn axis_planes(
    bounds: &Bounds,
    focus: &Focus<'_>,
    plane: &mut Plane,
    visit: &mut callback!(&Plane => ControlFlow<()>),
) -> ControlFlow<()> {
    // The level ones go first, so that a box which meets an edge squarely stands on it.
    for &axis in &[1, 0, 2] {
        let axis = axis.min(2);
        if focus.core.min[axis] >= bounds.max[axis] {
            (plane.normal, plane.point) = (along(axis, 1), bounds.max);
            visit(plane)?;
        }
        if focus.core.max[axis] <= bounds.min[axis] {
            (plane.normal, plane.point) = (along(axis, -1), bounds.min);
            visit(plane)?;
        }
    }
    Continue(())
}

/// Writes the bevel of an edge that runs counter-clockwise round an outline, and gives whether it matters. It does not if
/// the box stays so far inside that a neighbour's, or the bounds, would do as well.
fn outline_bevel(axis: usize, [from, to]: [&Point; 2], focus: &Focus<'_>, bevel: &mut Plane) -> bool {
    let passes_inner_end = |axis: usize, normal: i32| match normal {
        0 => false,
        1.. => focus.core.min[axis] >= from[axis].min(to[axis]),
        _ => focus.core.max[axis] <= from[axis].max(to[axis]),
    };
    let (i, j) = others(axis);
    let (normal_i, normal_j) = (to[j] - from[j], from[i] - to[i]);
    let matters = passes_inner_end(i, normal_i) && passes_inner_end(j, normal_j);
    if matters {
        *bevel = Plane { normal: [0; 3], point: *from };
        (bevel.normal[i], bevel.normal[j]) = (normal_i, normal_j);
    }
    matters
}

/// Turns a plane whose point is near two faces into a weighted sum of them. Gives whether that is a plane.
#[inline(never)]
fn blend([left, right]: [&Plane; 2], weights: [i32; 2], bevel: &mut Plane) -> bool {
    let part = |axis: usize| product(weights[0], left.normal[axis]) + product(weights[1], right.normal[axis]);
    let normal = [part(0), part(1), part(2)];
    let size = normal.iter().map(|part| part.abs()).sum::<i64>();
    let lift = |face: &Plane, weight: i32| Ratio::new(-face.height(&bevel.point), size).times(weight);
    let lift = lift(left, weights[0]).saturating_add(lift(right, weights[1])).saturating_add(1);
    bevel.normal = direction(&normal);
    bevel.lift(lift);
    size != 0 && lift.unsigned_abs() <= MAX_LIFT
}
