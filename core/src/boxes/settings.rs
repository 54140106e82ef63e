//! Checks the options, lays out the grid, and adds up the scratch.

use crate::base::scratch::ScratchSize;
use crate::boxes::Grouping;
use crate::boxes::MAX_BOXES;
use crate::boxes::MAX_VOXELS;
use crate::boxes::Method;
use crate::boxes::Options;
use crate::boxes::cover::Cover;
use crate::boxes::fit::free_space;
use crate::boxes::fit::search::Search;
use crate::boxes::fit::{Goal, WHOLE};
use crate::boxes::grow::Limits;
use crate::boxes::luanti_nodes::assign as group;
use crate::boxes::node_grid::{NODE, Nodes, span_of};
use crate::boxes::options::hundredths;
use crate::boxes::pipeline::Job;
use crate::boxes::prepare::blur::Blur;
use crate::boxes::prepare::counted_grid as solid;
use crate::boxes::prepare::voxel_box::MAX_SIDE;
use crate::boxes::prepare::walls::Walls;
use crate::math::int::div_round;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::{Lattice, Window};
use crate::{Aabb, Error, Scalar};

/// The default grid has at most this many voxels, and this many along its longest side.
const USUAL_VOXELS: u32 = 1 << 20;
const USUAL_RESOLUTION: u32 = 256;

/// How far from the parent an object may reach, in nodes.
const FARTHEST_NODE: i64 = 10_000;

/// All of a job that does not depend on the number type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub window: Window,
    pub method: Method,
    pub grouping: Grouping,
    pub goal: Goal,
    pub limits: Limits,
    /// The most boxes that the search may hold.
    pub capacity: usize,
    node_count: usize,
}

/// The lattice and window for a mesh with these bounds.
pub(crate) fn lay_out<S: Scalar>(bounds: &Aabb<S>, options: &Options<S>) -> Result<(Lattice<S>, Window), Error> {
    let spacing = match (options.spacing, options.method) {
        (Some(spacing), _) => spacing,
        (None, Method::Grow) => hundredths(10),
        (None, _) => {
            let (_, Window { size: [x, y, z], .. }) = Lattice::with_resolution(bounds, USUAL_RESOLUTION)?;
            let side = |usual: u32, resolution: u32| (usual * resolution).div_ceil(USUAL_RESOLUTION);
            let mut resolution = USUAL_RESOLUTION;
            while side(x, resolution) * side(y, resolution) * side(z, resolution) > USUAL_VOXELS {
                resolution -= 1;
            }
            let (spacing, coarsest) = (Lattice::with_resolution(bounds, resolution)?.0.spacing, hundredths(25));
            if options.grouping != Grouping::None && spacing > coarsest { coarsest } else { spacing }
        }
    };
    let (lattice, mut window) = Lattice::with_spacing(bounds, spacing)?;
    if options.method == Method::Fit && !options.enclose {
        // The last wall moves onto the bounds, so take the nearest one and not the next.
        window.size =
            lattice.snapper()?.snap(bounds.max)?.map(|steps| ((steps + STEPS / 2) >> STEP_BITS).max(1) as u32);
    }
    Ok((lattice, window))
}

impl Plan {
    pub fn new<S: Scalar>(
        lattice: &Lattice<S>,
        window: Window,
        options: &Options<S>,
        capacity: usize,
    ) -> Result<Self, Error> {
        lattice.snapper()?;
        window.word_count()?;
        if window.size.iter().any(|&side| side > MAX_SIDE)
            || voxel_count(&window) > MAX_VOXELS
            || !type_holds(lattice, &window)
        {
            return Err(Error::OutOfRange);
        }
        let share =
            |value: S| value.to_fixed(16).filter(|share| (0..=WHOLE).contains(share)).ok_or(Error::InvalidOption);
        let goal = Goal {
            max_boxes: options.max_boxes.map(|count| count as usize),
            iou: options.target_iou.map(share).transpose()?,
            enclose: options.enclose,
            effort: options.effort,
            volume: 0,
            blur: Blur::default(),
            blocky: false,
        };
        let is_grow = options.method == Method::Grow;
        if goal.max_boxes.is_some_and(|count| count == 0 || count > MAX_BOXES)
            || goal.iou == Some(0)
            || goal.effort > 10_000
            || (is_grow && (goal.enclose || goal.iou.is_some() || goal.max_boxes.is_some()))
            || (options.grouping != Grouping::None && lattice.spacing > hundredths(40))
        {
            return Err(Error::InvalidOption);
        }
        let limits = Limits {
            fill: share(options.min_fill)? as u32,
            quality: share(options.min_quality)? as u32,
            voxels: voxels_in(options.min_volume, lattice.spacing).ok_or(Error::InvalidOption)?,
        };
        let capacity = match goal.max_boxes {
            Some(needed) if capacity < needed => return Err(Error::OutputTooSmall { needed }),
            // An exact cover starts with boxes to spare.
            Some(count) => 2 * count,
            None if capacity == 0 => return Err(Error::OutputTooSmall { needed: 1 }),
            None => capacity.min(MAX_BOXES),
        };
        let node_count = if options.grouping == Grouping::None { 0 } else { count_nodes(lattice, &window)? };
        Ok(Self { window, method: options.method, grouping: options.grouping, goal, limits, capacity, node_count })
    }

    /// Adds the bytes that the job takes once it has its grid and its walls.
    pub fn scratch_size(&self, mut size: ScratchSize) -> usize {
        if self.grouping != Grouping::None {
            let [x, y, z] = self.window.size.map(|side| side as usize + 1);
            size = Nodes::scratch_size(size.add::<i32>(x).add::<i32>(y).add::<i32>(z), self.node_count);
        }
        size = Cover::scratch_size(size, self.capacity).add::<u32>(solid::table_len(&self.window));
        size.add::<u8>(self.working_bytes()).add::<Job<'_, f32>>(1).bytes()
    }

    /// The bytes that the search, and after it the grouping, borrow.
    pub fn working_bytes(&self) -> usize {
        let search = match self.method {
            Method::Fit if self.goal.keeps_passages() => {
                free_space::scratch_size(Search::scratch_size(ScratchSize::new(), self.capacity), &self.window)
            }
            Method::Fit => Search::scratch_size(ScratchSize::new(), self.capacity),
            Method::Grow => ScratchSize::new().add::<u64>(self.window.word_count().unwrap_or(0)),
        };
        search
            .bytes()
            .max(group::scratch_size(ScratchSize::new(), self.capacity, self.grouping != Grouping::None).bytes())
    }

    pub fn walls_scratch_size(&self) -> ScratchSize {
        Walls::scratch_size(ScratchSize::new(), &self.window)
    }
}

/// Whether the number type holds the window's corners, with a voxel to spare.
fn type_holds<S: Scalar>(lattice: &Lattice<S>, window: &Window) -> bool {
    let (mut low, mut high) = (window.min, window.min);
    for axis in 0..3 {
        (low[axis], high[axis]) = (low[axis] - 1, high[axis] + window.size[axis] as i32 + 1);
    }
    let below_the_limit = |at: S| at.next_up().is_finite() && at.next_up() > at;
    lattice.corner(high).into_iter().all(below_the_limit)
        && lattice.corner(low).into_iter().all(|at| below_the_limit(S::ZERO.minus(at)))
}

fn voxel_count(window: &Window) -> u64 {
    window.size.iter().fold(1, |count, &side| count * u64::from(side))
}

/// The whole voxels in a volume. One that falls short of a whole number by rounding alone counts as that number.
fn voxels_in<S: Scalar>(volume: S, spacing: S) -> Option<u32> {
    if !volume.is_finite() || volume < S::ZERO {
        return None;
    }
    let voxels = volume.over(spacing).over(spacing).over(spacing).to_fixed(8).unwrap_or(i64::MAX).min(1 << 38);
    Some((div_round(voxels * 257, 256) >> 8) as u32)
}

/// At least as many nodes as can reach the window, also after its last walls have moved by half a voxel.
fn count_nodes<S: Scalar>(lattice: &Lattice<S>, window: &Window) -> Result<usize, Error> {
    let far = core::array::from_fn(|axis| window.min[axis] + window.size[axis] as i32 + 1);
    let (low, high) = (lattice.corner(window.min), lattice.corner(far));
    let in_nodes =
        |at: S| at.to_fixed(16).filter(|at| at.abs() <= FARTHEST_NODE * i64::from(NODE)).ok_or(Error::OutOfRange);
    (0..3).try_fold(1usize, |count, axis| {
        Ok(count.saturating_mul(span_of([in_nodes(low[axis])? as i32, in_nodes(high[axis])? as i32]).1 as usize))
    })
}
