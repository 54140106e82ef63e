//! The planes of a shape, of which one has every box that misses the shape wholly in front.
//!
//! By the separating axis theorem these are the shape's faces, the faces of its bounds, and the bevels: planes through
//! an edge that run along an axis. A bevel counts only where the edge lies on the shape's outline against that axis.

use core::ops::ControlFlow::{self, Break, Continue};

use super::placed::Placed;
use super::solid::Solid;
use crate::Aabb;
use crate::base::cpu::callback;
use crate::collide::blob::part::Part;
use crate::collide::blob::record::Shape;
use crate::collide::geometry::bounds::{Bounds, bounds_of, meet};
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::pose::Pose;
use crate::collide::geometry::range::LIMIT;
use crate::collide::geometry::ratio::Ratio;
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{Point, along, direction, minus, negated, normal_of, others, product};

/// No bevel of a turned solid is lifted by more steps, which keeps it in range.
const MAX_LIFT: i32 = 1 << 20;

/// Which planes matter to a sweep: those that its box gets wholly in front of.
pub(crate) struct Focus {
    extent: Bounds,
    /// As [`Sweep::core`]; `None` keeps every plane.
    core: Option<Bounds>,
}

impl Focus {
    pub fn on(sweep: &Sweep) -> Self {
        Self { extent: sweep.extent(), core: Some(sweep.core()) }
    }

    pub fn with_every_plane(self) -> Self {
        Self { core: None, ..self }
    }

    fn core(&self) -> &Bounds {
        self.core.as_ref().unwrap_or(&Aabb { min: [LIMIT; 3], max: [-LIMIT; 3] })
    }

    fn keeps(&self, plane: &Plane) -> bool {
        self.core.as_ref().is_none_or(|core| plane.box_height(core) >= 0)
    }

    /// Whether any of the box gets in front of a plane.
    fn pokes_out_of(&self, plane: &Plane) -> bool {
        self.core.is_none() || plane.box_height(&Aabb { min: self.extent.max, max: self.extent.min }) >= 0
    }

    fn must_meet(&self, bounds: &Bounds) -> ControlFlow<()> {
        if meet(&self.extent, bounds) { Continue(()) } else { Break(()) }
    }
}

impl Placed<'_> {
    /// Visits the planes that matter, faces first. It breaks if `visit` does, or if the shape is out of the sweep's way.
    pub fn planes(&self, focus: &Focus, visit: &mut callback!(&Plane => ControlFlow<()>)) -> ControlFlow<()> {
        match self.shape {
            Shape::Triangle(corners) => triangle_planes(&self.triangle(corners), focus, visit),
            Shape::Box(bounds) if self.pose.is_turned() => self.turned_planes(bounds, focus, visit),
            Shape::Part(part) if self.pose.is_turned() => self.turned_planes(part, focus, visit),
            Shape::Box(bounds) => {
                let bounds = moved(bounds, self.pose);
                focus.must_meet(&bounds)?;
                bounds_planes(&bounds, focus, visit)
            }
            Shape::Part(part) => self.part_planes(part, focus, visit),
        }
    }

    fn part_planes(
        &self,
        part: &Part<'_>,
        focus: &Focus,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let bounds = moved(&part.bounds(), self.pose);
        focus.must_meet(&bounds)?;
        for index in 0..part.face_count() {
            let face = self.face(part, index);
            if focus.keeps(&face) {
                visit(&face)?;
            }
        }
        bounds_planes(&bounds, focus, visit)?;
        for axis in 0..3 {
            for &[from, to] in part.outline(axis) {
                let (from, to) = (self.pose.place(&part.vertex(from)), self.pose.place(&part.vertex(to)));
                outline_plane(axis, &from, &to, focus, visit)?;
            }
        }
        Continue(())
    }

    /// A turned solid has other outlines than those that are stored, so they are found from its edges.
    #[inline(never)]
    fn turned_planes(
        &self,
        solid: &dyn Solid,
        focus: &Focus,
        visit: &mut callback!(&Plane => ControlFlow<()>),
    ) -> ControlFlow<()> {
        let mut poked = [0u32; 8];
        for index in 0..solid.face_count() {
            let face = self.face(solid, index);
            if focus.pokes_out_of(&face) {
                poked[usize::from(index / 32)] |= 1 << (index % 32);
                if focus.keeps(&face) {
                    visit(&face)?;
                }
            }
        }
        let bounds = bounds_of((0..solid.vertex_count()).map(|index| self.pose.place(&solid.vertex(index))));
        focus.must_meet(&bounds)?;
        bounds_planes(&bounds, focus, visit)?;

        // A box that is in front of a bevel and behind one of its faces is in front of the other.
        let is_poked = |face: u8| poked[usize::from(face / 32)] >> (face % 32) & 1 != 0;
        for &[vertex, _, left, right] in solid.edges() {
            if is_poked(left) && is_poked(right) {
                let (faces, point) =
                    ([self.face(solid, left), self.face(solid, right)], self.pose.place(&solid.vertex(vertex)));
                (0..3).filter_map(|axis| bevel_between(&faces, axis, &point)).try_for_each(|bevel| visit(&bevel))?;
            }
        }
        Continue(())
    }
}

/// Bounds under a pose that does not turn them.
fn moved(bounds: &Bounds, pose: &Pose) -> Bounds {
    Aabb { min: pose.place(&bounds.min), max: pose.place(&bounds.max) }
}

fn bounds_planes(bounds: &Bounds, focus: &Focus, visit: &mut callback!(&Plane => ControlFlow<()>)) -> ControlFlow<()> {
    let core = focus.core();
    // The vertical ones go first, so that a box which meets an edge squarely stands on it.
    for axis in [1, 0, 2] {
        if core.min[axis] >= bounds.max[axis] {
            visit(&Plane { normal: along(axis, 1), point: bounds.max })?;
        }
        if core.max[axis] <= bounds.min[axis] {
            visit(&Plane { normal: along(axis, -1), point: bounds.min })?;
        }
    }
    Continue(())
}

fn triangle_planes(
    corners: &[Point; 3],
    focus: &Focus,
    visit: &mut callback!(&Plane => ControlFlow<()>),
) -> ControlFlow<()> {
    let bounds = bounds_of(*corners);
    focus.must_meet(&bounds)?;
    let (exact, [a, b, c]) = (normal_of(corners), corners);
    // A pose can flatten a sliver into a line. Its edges then run both ways, and so bound it from both sides.
    if exact != [0; 3] {
        let normal = direction(&exact);
        visit(&Plane { normal, point: *a })?;
        visit(&Plane { normal: negated(&normal), point: *a })?;
    }
    bounds_planes(&bounds, focus, visit)?;
    for axis in 0..3 {
        let (b, c) = if exact[axis] < 0 { (c, b) } else { (b, c) };
        for (from, to) in [(a, b), (b, c), (c, a)] {
            outline_plane(axis, from, to, focus, visit)?;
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
    focus: &Focus,
    visit: &mut callback!(&Plane => ControlFlow<()>),
) -> ControlFlow<()> {
    let ((i, j), way, core) = (others(axis), minus(to, from), focus.core());
    let mut normal = [0; 3];
    (normal[i], normal[j]) = (way[j], -way[i]);
    let passes_inner_end = |axis: usize| match normal[axis] {
        0 => false,
        1.. => core.min[axis] >= from[axis].min(to[axis]),
        _ => core.max[axis] <= from[axis].max(to[axis]),
    };
    if passes_inner_end(i) && passes_inner_end(j) { visit(&Plane { normal, point: *from }) } else { Continue(()) }
}

/// The blend of two faces that runs along an axis, if they face opposite ways along it. `point` is near both.
///
/// What lies behind both faces lies behind any blend of them, however their edge was rounded.
fn bevel_between([left, right]: &[Plane; 2], axis: usize, point: &Point) -> Option<Plane> {
    let (left_part, right_part) = (left.normal[axis.min(2)], right.normal[axis.min(2)]);
    if left_part.signum() * right_part.signum() >= 0 {
        return None;
    }
    let weights = [right_part.abs(), left_part.abs()];
    let part = |axis: usize| product(weights[0], left.normal[axis]) + product(weights[1], right.normal[axis]);
    let blend = [part(0), part(1), part(2)];
    let size = blend.iter().map(|part| part.abs()).sum::<i64>();
    let lift = |face: &Plane, weight: i32| Ratio::new(-face.height(point), size).times(weight).saturating_add(1);
    let lift = lift(left, weights[0]).saturating_add(lift(right, weights[1]));
    (size != 0 && lift.unsigned_abs() <= MAX_LIFT as u32)
        .then(|| Plane { normal: direction(&blend), point: *point }.lifted(lift))
}
