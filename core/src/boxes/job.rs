//! The steps from a grid to boxes, and from boxes of voxels to the caller's numbers.

use super::cells::{Cells, Side};
use super::cover::{Counts, Cover};
use super::fit::fit;
use super::grow::grow;
use super::nodes::{NODE, Nodes, Place, REACH};
use super::plan::Plan;
use super::search::Search;
use super::solid::Solid;
use super::walls::{Anchor, Wall, Walls};
use super::{CollisionBox, Grouping, Method, Report, group, refine};
use crate::math::int::div_round;
use crate::scratch::Scratch;
use crate::voxel::lattice::STEP_BITS;
use crate::voxel::repair::Face;
use crate::voxel::{BitGrid, Lattice, Meshes, mesh};
use crate::{Aabb, Error, Scalar};

/// A voxelized solid, and where it lies in the caller's coordinates.
pub(super) struct Job<'a, S> {
    pub plan: Plan,
    pub grid: BitGrid<&'a [u64]>,
    pub lattice: Lattice<S>,
    pub walls: Walls<'a>,
    /// What the walls are anchored to.
    pub source: Option<(&'a dyn Meshes<S>, Aabb<S>)>,
    /// The faces that enclosing boxes close in on.
    pub faces: &'a [Face],
}

impl<'a, S: Scalar> Job<'a, S> {
    pub fn run(&self, mut scratch: Scratch<'a>, boxes: &mut [CollisionBox<S>]) -> Result<Report<S>, Error> {
        let plan = &self.plan;
        let mut wall_positions: [&[i32]; 3] = [&[]; 3];
        if plan.grouping != Grouping::None {
            for axis in 0..3 {
                let positions = scratch.take(self.walls.0[axis].len(), 0)?;
                for (position, &wall) in positions.iter_mut().zip(self.walls.0[axis].iter()) {
                    *position = self.position(axis, wall, 0).to_fixed(16).unwrap_or(0) as i32;
                }
                wall_positions[axis] = positions;
            }
        }
        let (mut cover, nodes, mut scratch) = find_boxes(plan, self.grid, wall_positions, scratch)?;
        let needed = cover.boxes.len();
        if needed > boxes.len() {
            return Err(Error::OutputTooSmall { needed });
        }

        let mut report = self.measure(cover.covered());
        let order = group::assign(&mut cover.boxes, &nodes, &mut scratch)?;
        let iou = report.iou.to_fixed(16).unwrap_or(0);
        let mut last_node = [0; 3];
        for (slot, &(index, node, place)) in boxes.iter_mut().zip(order) {
            *slot = CollisionBox { bounds: self.bounds_of(&mut cover, index as usize, node, iou), node };
            if node != core::mem::replace(&mut last_node, node) {
                report.nodes += 1;
                report.children_outside += u32::from(place != Place::Inside);
            }
            report.boxes += 1;
        }
        Ok(report)
    }

    fn measure(&self, Counts { solid, air }: Counts) -> Report<S> {
        let volume = self.plan.goal.volume as i32;
        // Enclosing boxes hold the whole solid, and the voxels around it that the grid adds are excess.
        let (solid, air) = (solid.min(volume), air + (solid - volume).max(0));
        let share = |part: i32, whole: i32| S::from_fixed(div_round(i64::from(part) << 16, whole as u64), 16);
        Report {
            nodes: u32::from(self.plan.grouping != Grouping::None),
            iou: share(solid, volume + air),
            covered: share(solid, volume),
            excess: share(air, volume),
            spacing: self.lattice.spacing,
            ..Report::default()
        }
    }

    /// The coordinate that lies some steps past a wall. An anchored wall has its face's own coordinate, to the bit.
    fn position(&self, axis: usize, wall: Wall, past: i32) -> S {
        let axis = axis.min(2);
        let anchored = self.source.and_then(|(meshes, bounds)| match wall.anchor {
            Anchor::Free => None,
            Anchor::Bounds => Some(if wall.steps == 0 { bounds.min[axis] } else { bounds.max[axis] }),
            Anchor::Triangle(index) => mesh::first_corner(meshes, index as usize).map(|corner| corner[axis]),
        });
        let steps = (self.plan.window.min[axis] << STEP_BITS) + wall.steps + past;
        let (origin, steps) = anchored.map_or((self.lattice.origin[axis], steps), |at| (at, past));
        S::from_steps(steps, origin, self.lattice.spacing, STEP_BITS)
    }

    /// A box with its sides refined, within the reach of its node.
    fn bounds_of(&self, cover: &mut Cover<'_>, index: usize, node: [i32; 3], iou: i64) -> Aabb<S> {
        let cells = cover.replace(index, Cells::NONE);
        let faces = refine::faces_extent(self.faces, cells);
        let mut corners = [[S::ZERO; 3]; 2];
        for side in Side::all() {
            let (axis, wall) = (side.axis(), self.walls.at(side, cells.plane(side)));
            let outward = match self.plan.method {
                Method::Fit if self.plan.goal.enclose => refine::by_faces(cover, cells, side, &faces),
                Method::Fit if wall.anchor == Anchor::Free => refine::by_layers(cover, cells, side, iou),
                _ => 0,
            };
            let mut at = self.position(axis, wall, outward * side.outward());
            if self.plan.grouping != Grouping::None {
                let limit = S::from_fixed(i64::from(node[axis] * NODE + REACH * side.outward()), 16);
                at = if (at > limit) == side.is_high() { limit } else { at };
            }
            corners[usize::from(side.is_high())][axis] = at;
        }
        cover.replace(index, cells);

        let [min, mut max] = corners;
        for axis in 0..3 {
            if max[axis] <= min[axis] {
                max[axis] = min[axis].next_up();
            }
        }
        Aabb { min, max }
    }
}

/// Runs the method. Returns the boxes, the nodes that may hold them, and scratch for grouping them.
fn find_boxes<'a>(
    plan: &Plan,
    grid: BitGrid<&'a [u64]>,
    wall_positions: [&'a [i32]; 3],
    mut scratch: Scratch<'a>,
) -> Result<(Cover<'a>, Nodes<'a>, Scratch<'a>), Error> {
    let mut working = Scratch::new(scratch.take_uninit(plan.working_bytes())?);
    let mut cover = Cover::new(Solid::without_table(grid), plan.capacity, &mut scratch)?;
    let mut nodes = Nodes::new(&cover.solid, wall_positions, &mut scratch)?;
    // Last, since on a small grid it takes only what is spare.
    cover.solid.add_table(&mut scratch)?;
    nodes.rank(&cover.solid, plan.grouping);

    let mut loan = working.lend();
    match plan.method {
        Method::Fit => {
            let beyond_reach =
                nodes.domain.is_empty() || cover.solid.count(nodes.domain) < cover.solid.count(cover.solid.whole);
            if plan.goal.enclose && beyond_reach {
                return Err(Error::TooFewBoxes);
            }
            fit(&mut Search::new(&mut cover, &nodes, &mut loan)?, &plan.goal)?;
        }
        Method::Grow => {
            let mut left = BitGrid::new(grid.window(), loan.take(grid.words().len(), 0)?)?;
            left.words_mut().iter_mut().zip(grid.words()).for_each(|(copy, word)| *copy = *word);
            let needed = 2 * plan.capacity;
            let too_many =
                if plan.capacity < super::MAX_BOXES { Error::OutputTooSmall { needed } } else { Error::OutOfRange };
            grow(&mut left, &nodes, &plan.limits, &mut cover.boxes).map_err(|_| too_many)?;
        }
    }
    Ok((cover, nodes, working))
}
