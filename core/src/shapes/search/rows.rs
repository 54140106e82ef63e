//! Counts the voxels that the parts hold. A part meets a row of voxels in one run, and runs are merged.

use super::cover::Cover;
use crate::Error;
use crate::base::cpu::dispatch;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::shapes::geometry::{Bounds, Convex, LANES, Lanes, Vec3};
use crate::shapes::prepare::Solid;

/// Voxels of the solid, and voxels around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    pub solid: f32,
    pub air: f32,
}

impl Held {
    pub(super) fn with(self, won: Self) -> Self {
        Self { solid: self.solid + won.solid, air: self.air + won.air }
    }

    pub fn iou(self, solid: &Solid<'_>) -> f32 {
        self.solid / (solid.volume + self.air)
    }

    pub(super) fn score(self, air_price: f32) -> f32 {
        self.solid - self.air * air_price
    }
}

/// Some of the voxels in a box: those of one row in every `stride`.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub within: Bounds,
    pub stride: i32,
    pub phase: i32,
}

impl Rows {
    pub fn all(within: Bounds) -> Self {
        Self { within, stride: 1, phase: 0 }
    }
}

/// The voxels `start..end` of the row at y and z.
#[derive(Clone, Copy)]
struct Run {
    pub row: [i32; 2],
    pub start: i32,
    pub end: i32,
    pub is_held: bool,
}

pub(crate) struct Scanner<'a> {
    in_box: List<'a, u32>,
    in_layer: List<'a, u32>,
    /// Where the parts start and end in eight rows. Each is sorted on its own, which leaves their union as it is.
    ends: List<'a, [Lanes; 2]>,
    /// Grows with the time spent, alike on every machine.
    pub work: u64,
}

impl<'a> Scanner<'a> {
    pub fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<u32>(capacity).add::<u32>(capacity).add::<[Lanes; 2]>(capacity)
    }

    pub fn new(capacity: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (in_box, in_layer) =
            (scratch.take_list(capacity).or_internal()?, scratch.take_list(capacity).or_internal()?);
        Ok(Self { in_box, in_layer, ends: scratch.take_list(capacity).or_internal()?, work: 0 })
    }

    /// Visits all of the rows, in runs that the parts hold and runs that they do not.
    #[inline(always)]
    fn scan(&mut self, cover: &Cover<'_>, Rows { within, stride, phase }: Rows, mut visit: impl FnMut(Run)) {
        if within == Bounds::NONE {
            return;
        }
        let [low, high] = voxels_in(within);
        self.in_box.truncate(0);
        cover.meeting(within).for_each(|index| self.in_box.push(index as u32).surely());
        let stride = stride.max(1);
        let lanes = Lanes::COUNTING * stride as f32;
        for z in low[2]..high[2] {
            let meets = |index: &&u32| {
                let Bounds { low, high } = cover.get(**index as usize).bounds;
                (low.0[2] <= z as f32) & (z as f32 <= high.0[2])
            };
            self.in_layer.truncate(0);
            self.in_box.iter().filter(meets).for_each(|&index| self.in_layer.push(index).surely());
            // Each layer's rows are shifted, so that no plate along the axes falls between them.
            let shift = libm::sqrtf(stride as f32) as i32;
            let mut y = low[1] + (phase + shift * z - low[1]).rem_euclid(stride);
            while y < high[1] {
                self.find_ends(cover, lanes + y as f32, z as f32, [low[0] as f32, high[0] as f32]);
                for lane in 0..LANES {
                    if y < high[1] {
                        self.merge(lane, [y, z], [low[0], high[0]], &mut visit);
                    }
                    y += stride;
                }
            }
        }
    }

    /// Visits the voxels of the solid in these rows that no part holds.
    pub fn for_each_left_out(&mut self, cover: &Cover<'_>, solid: &Solid<'_>, rows: Rows, visit: &mut dyn FnMut(Vec3)) {
        self.scan(cover, rows, |Run { row, start, end, is_held }| {
            if !is_held {
                solid.voxels_in(row, start, end).for_each(&mut *visit);
            }
        });
    }

    #[inline(always)]
    fn find_ends(&mut self, cover: &Cover<'_>, ys: Lanes, z: f32, [first, last]: [f32; 2]) {
        self.ends.truncate(0);
        self.work += 2;
        for part in self.in_layer.iter().map(|&index| cover.get(index as usize)) {
            if part.bounds.high.0[1] < ys.0[0] || part.bounds.low.0[1] > ys.0[LANES - 1] {
                continue;
            }
            self.work += 1;
            let [start, end] = crossing(part, ys, z);
            if (start - end).all_above(0.0) {
                continue;
            }
            let mut new = [start, end.max(start)].map(|at| (at.clamp(first, last) + 0.499).round());
            for old in self.ends.iter_mut() {
                for side in 0..2 {
                    (old[side], new[side]) = (old[side].min(new[side]), old[side].max(new[side]));
                }
            }
            self.ends.push(new).surely();
        }
    }

    #[inline(always)]
    fn merge(&self, lane: usize, row: [i32; 2], [first, last]: [i32; 2], visit: &mut impl FnMut(Run)) {
        let (mut start, mut end) = (first, first);
        let runs = self.ends.iter().map(|ends| [ends[0].0[lane % LANES] as i32, ends[1].0[lane % LANES] as i32]);
        for [next_start, next_end] in runs.filter(|[start, end]| start < end) {
            if next_start > end {
                visit(Run { row, start, end, is_held: true });
                visit(Run { row, start: end, end: next_start, is_held: false });
                start = next_start;
            }
            end = next_end;
        }
        visit(Run { row, start, end, is_held: true });
        visit(Run { row, start: end, end: last, is_held: false });
    }
}

/// Visits a part's run in each row of a box.
pub(super) fn for_each_run(part: &Convex, within: Bounds, mut visit: impl FnMut([i32; 2], i32, i32)) {
    let [low, high] = voxels_in(part.bounds.meet(within));
    for z in (low[2]..high[2]).filter(|_| low[0] < high[0]) {
        for first in (low[1]..high[1]).step_by(LANES) {
            let ends = crossing(part, Lanes::COUNTING + first as f32, z as f32);
            let [starts, ends] = ends.map(|at| (at.clamp(low[0] as f32, high[0] as f32) + 0.499).to_ints());
            for (y, (start, end)) in (first..high[1]).zip(starts.into_iter().zip(ends)) {
                visit([y, z], start, end);
            }
        }
    }
}

/// The first voxel whose centre is in a box, and the one past the last.
fn voxels_in(bounds: Bounds) -> [[i32; 3]; 2] {
    [bounds.low, bounds.high].map(|corner| corner.0.map(|part| libm::ceilf(part) as i32))
}

/// Where rows enter and leave a part. Those that miss it leave first.
#[inline(always)]
fn crossing(part: &Convex, ys: Lanes, z: f32) -> [Lanes; 2] {
    let (mut start, mut end) = (Lanes::splat(f32::MIN), Lanes::splat(f32::MAX));
    for plane in part.planes() {
        let [along, by_y, by_z] = plane.normal.0;
        let at = (ys * -by_y + (plane.offset - by_z * z)) * (1.0 / (along + 1e-12f32.copysign(along)));
        if along.is_sign_negative() {
            start = start.max(at);
        } else {
            end = end.min(at);
        }
    }
    [start, end]
}

dispatch! {
    /// What the parts hold of the box, estimated from its rows.
    pub(crate) fn count(scanner: &mut Scanner<'_>, cover: &Cover<'_>, solid: &Solid<'_>, rows: Rows) -> Held {
        let (mut inside, mut all) = (0i64, 0i64);
        scanner.scan(cover, rows, #[inline(always)] |Run { row, start, end, is_held }| {
            if is_held && start < end {
                all += i64::from(end - start);
                inside += i64::from(solid.count_in(row, start, end));
            }
        });
        Held { solid: inside as f32 * rows.stride as f32, air: (all - inside) as f32 * rows.stride as f32 }
    }
}
