//! The steps from a grid to boxes, and from boxes of voxels to the caller's numbers.

use crate::base::scratch::Scratch;
use crate::boxes::CollisionBox;
use crate::boxes::Grouping;
use crate::boxes::MAX_BOXES;
use crate::boxes::Method;
use crate::boxes::Report;
use crate::boxes::cover::{Counts, Cover};
use crate::boxes::fit::fit;
use crate::boxes::fit::refine;
use crate::boxes::fit::search::Search;
use crate::boxes::grow::grow;
use crate::boxes::luanti_nodes::assign as group;
use crate::boxes::luanti_nodes::few_nodes::keep_few_nodes;
use crate::boxes::node_grid::{NODE, Nodes, Place, REACH};
use crate::boxes::prepare::counted_grid::Solid;
use crate::boxes::prepare::voxel_box::{Cells, Side};
use crate::boxes::prepare::walls::{Anchor, Wall, Walls};
use crate::boxes::settings::Plan;
use crate::math::int::div_round;
use crate::voxel::lattice::STEP_BITS;
use crate::voxel::solid::repair::Face;
use crate::voxel::{self, BitGrid, Lattice, Meshes, mesh};
use crate::{Aabb, Error, Scalar};

/// A voxelized solid, and where it lies in the caller's coordinates.
pub(crate) struct Scene<'a, S> {
    pub plan: Plan,
    pub grid: BitGrid<&'a [u64]>,
    pub lattice: Lattice<S>,
    pub walls: Walls<'a>,
    /// What the walls are anchored to.
    pub source: Option<(&'a dyn Meshes<S>, Aabb<S>)>,
    /// The faces that enclosing boxes close in on.
    pub faces: &'a [Face],
    pub met: voxel::Report,
}

/// A scene with all that its search needs. It lives in scratch, and its steps are not inlined, to spare a board's stack.
pub(crate) struct Job<'a, S> {
    scene: Scene<'a, S>,
    work: Work<'a>,
}

struct Work<'a> {
    cover: Cover<'a>,
    nodes: Nodes<'a>,
    /// Borrowed by the search, and then by the grouping.
    scratch: Scratch<'a>,
}

impl<'a, S: Scalar> Job<'a, S> {
    #[inline(never)]
    pub fn new(scene: Scene<'a, S>, mut scratch: Scratch<'a>) -> Result<&'a mut Self, Error> {
        let mut wall_positions: [&[i32]; 3] = [&[]; 3];
        if scene.plan.grouping != Grouping::None {
            for axis in 0..3 {
                let positions = scratch.take(scene.walls.0[axis].len(), 0)?;
                for (position, &wall) in positions.iter_mut().zip(scene.walls.0[axis].iter()) {
                    *position = scene.position(axis, wall, 0).to_fixed(16).unwrap_or(0) as i32;
                }
                wall_positions[axis] = positions;
            }
        }
        let cover = Cover::new(Solid::without_table(scene.grid), scene.plan.capacity, &mut scratch)?;
        let nodes = Nodes::new(&cover.solid, wall_positions, &mut scratch)?;
        let work = Work { cover, nodes, scratch: Scratch::new(scratch.take_uninit(scene.plan.working_bytes())?) };
        let job = scratch.put(Self { scene, work })?;
        // Last, since on a small grid it takes only what is spare.
        job.work.cover.solid.add_table(&mut scratch)?;
        Ok(job)
    }

    #[inline]
    pub fn run(&mut self, boxes: &mut [CollisionBox<S>]) -> Result<Report<S>, Error> {
        let Self { scene, work } = self;
        work.nodes.rank(&work.cover.solid, scene.plan.grouping);
        match scene.plan.method {
            Method::Fit => fit(work.start_search(&scene.plan)?, &scene.plan.goal)?,
            Method::Grow => work.grow(&scene.plan)?,
        }
        scene.write(work, boxes)
    }
}

impl<'a> Work<'a> {
    #[inline(never)]
    fn start_search(&mut self, plan: &Plan) -> Result<&mut Search<'a, '_>, Error> {
        let Self { cover, nodes, scratch } = self;
        if plan.goal.enclose
            && (nodes.domain.is_empty() || cover.solid.count(nodes.domain) < cover.solid.count(cover.solid.whole))
        {
            return Err(Error::TooFewBoxes);
        }
        // A count of boxes asks for the best fit with that many, and any node may serve it.
        if plan.goal.max_boxes.is_none() && matches!(plan.grouping, Grouping::Nodes | Grouping::ChildrenInside) {
            keep_few_nodes(cover, nodes, plan.goal.work() / 16);
        }
        Search::new(cover, nodes, scratch.lend())
    }

    #[inline(never)]
    fn grow(&mut self, plan: &Plan) -> Result<(), Error> {
        let grid = self.cover.solid.grid;
        let mut left = BitGrid::new(grid.window(), self.scratch.lend().take(grid.words().len(), 0)?)?;
        left.words_mut().iter_mut().zip(grid.words()).for_each(|(copy, word)| *copy = *word);
        grow(&mut left, &self.nodes, &plan.limits, &mut self.cover.boxes).map_err(|_| match plan.capacity {
            MAX_BOXES.. => Error::OutOfRange,
            capacity => Error::OutputTooSmall { needed: 2 * capacity },
        })
    }
}

impl<S: Scalar> Scene<'_, S> {
    #[inline(never)]
    fn write(&self, work: &mut Work<'_>, boxes: &mut [CollisionBox<S>]) -> Result<Report<S>, Error> {
        let Work { cover, nodes, scratch } = work;
        let needed = cover.boxes.len();
        if needed > boxes.len() {
            return Err(Error::OutputTooSmall { needed });
        }
        if self.plan.method == Method::Fit && nodes.is_used() && self.plan.goal.is_open() {
            refine::to_flat_faces(cover, &self.walls);
        }
        let mut report = self.measure(cover.covered());
        let order = group::assign(&mut cover.boxes, nodes, scratch)?;
        let iou = report.iou.to_fixed(16).unwrap_or(0);
        let mut last_node = [0; 3];
        for (slot, &(index, node, place)) in boxes.iter_mut().zip(order) {
            *slot = CollisionBox { bounds: self.bounds_of(cover, index as usize, node, iou), node };
            if node != core::mem::replace(&mut last_node, node) {
                report.nodes += 1;
                report.children_outside += u32::from(place != Place::Inside);
            }
            report.boxes += 1;
        }
        Ok(report)
    }

    fn measure(&self, covered: Counts) -> Report<S> {
        let (volume, Counts { solid, air }) = self.plan.goal.against_mesh(covered);
        let share = |part: i32, whole: i32| S::from_fixed(div_round(i64::from(part) << 16, whole as u64), 16);
        Report {
            nodes: u32::from(self.plan.grouping != Grouping::None),
            iou: share(solid, volume + air),
            covered: share(solid, volume),
            excess: share(air, volume),
            spacing: self.lattice.spacing,
            mesh: self.met,
            ..Report::default()
        }
    }

    /// The coordinate that lies some steps past a wall. An anchored wall has its face's own coordinate, to the bit.
    fn position(&self, axis: usize, wall: Wall, past: i32) -> S {
        let axis = axis.min(2);
        let anchored = self.source.and_then(|(meshes, bounds)| match wall.anchor {
            Anchor::Free => None,
            Anchor::Bounds => Some(if wall.steps == 0 { bounds.min[axis] } else { bounds.max[axis] }),
            Anchor::Triangle(index) => mesh::first_corner(meshes, index as usize).ok().map(|corner| corner[axis]),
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
