//! A set of boxes over a solid, and what they leave uncovered.
//!
//! Nothing is painted. To count what is uncovered in a box, the others are cut out of it one by one, and the gaps
//! that remain are looked up in the solid's table. So moving a box costs nothing, and neither does undoing the move.

use heapless::{Vec, VecView};

use super::prepare::{CountedGrid, Counts, VoxelBox};
use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};

/// The work of a query: this much to start, one for each box that it meets, and one for every so many that it passes.
const WORK_PER_QUERY: u64 = 8;
const PASSED_PER_WORK: u64 = 16;

pub(super) struct Cover<'a> {
    pub solid: CountedGrid<'a>,
    /// A box that is being moved stands here as [`VoxelBox::NONE`].
    pub boxes: List<'a, VoxelBox>,
    /// Grows with the time spent, alike on every machine.
    pub work: u64,
    /// The boxes were stretched to close leaks, so no side may draw back.
    pub is_sealed: bool,
    /// The boxes that overlap the one that is being counted.
    cutters: &'a mut [VoxelBox],
    /// What is still to be cut, each with the first cutter that may overlap it.
    pending: List<'a, (VoxelBox, u32)>,
}

impl<'a> Cover<'a> {
    pub const fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<VoxelBox>(capacity).add::<VoxelBox>(capacity + 1).add::<(VoxelBox, u32)>(capacity)
    }

    pub fn new(solid: CountedGrid<'a>, capacity: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let boxes = scratch.take_list(capacity).or_internal()?;
        let cutters = scratch.take(capacity + 1, VoxelBox::NONE).or_internal()?;
        Ok(Self {
            solid,
            boxes,
            work: 0,
            is_sealed: false,
            cutters,
            pending: scratch.take_list(capacity).or_internal()?,
        })
    }

    /// Puts `voxels` in the place of a box, and returns that box.
    pub fn replace(&mut self, index: usize, voxels: VoxelBox) -> VoxelBox {
        self.boxes.get_mut(index).map(|slot| core::mem::replace(slot, voxels)).surely_or(VoxelBox::NONE)
    }

    /// The voxels of `within` that no box holds.
    pub fn uncovered(&mut self, within: VoxelBox) -> Counts {
        let mut sum = Counts::ZERO;
        let mut add = |solid: &CountedGrid<'_>, gap| sum = sum + solid.counts(gap);
        if FAST_PATHS {
            self.for_each_gap(within, add);
        } else {
            self.visit_gaps(within, &mut add);
        }
        sum
    }

    /// [`Self::uncovered`], for a box whose counts are known to be `all`. If it is all of one kind, volumes will do.
    pub fn uncovered_of(&mut self, within: VoxelBox, all: Counts) -> Counts {
        if !FAST_PATHS || (all.solid != 0 && all.air != 0) {
            return self.uncovered(within);
        }
        let mut volume = 0;
        self.for_each_gap(within, |_, gap| volume += gap.volume() as i32);
        if all.air == 0 { Counts { solid: volume, air: 0 } } else { Counts { solid: 0, air: volume } }
    }

    /// The voxels that some box holds.
    pub fn covered(&mut self) -> Counts {
        self.solid.counts(self.solid.whole) - self.uncovered(self.solid.whole)
    }

    /// Like [`Self::for_each_gap`], in less code for callers that are not in a hurry.
    #[inline(never)]
    pub fn visit_gaps(&mut self, within: VoxelBox, visit: &mut dyn FnMut(&CountedGrid<'a>, VoxelBox)) {
        self.for_each_gap(within, visit);
    }

    /// Visits boxes that do not overlap, and that together are the uncovered part of `within`.
    #[inline]
    fn for_each_gap(&mut self, within: VoxelBox, mut visit: impl FnMut(&CountedGrid<'a>, VoxelBox)) {
        let mut count = 0;
        for &other in self.boxes.iter() {
            // Written first and counted after, since a branch here is hard to predict.
            if let Some(slot) = self.cutters.get_mut(count).surely_some() {
                *slot = other;
            }
            count += usize::from(within.overlaps(other));
        }
        let cutters = self.cutters.get(..count).surely();
        if within.is_empty() || cutters.iter().any(|other| other.contains(within)) {
            return;
        }
        self.work += WORK_PER_QUERY + count as u64 + self.boxes.len() as u64 / PASSED_PER_WORK;

        let mut next = Some((within, 0));
        while let Some((mut uncut, mut index)) = next {
            loop {
                let Some(&cutter) = cutters.get(index as usize) else { break visit(&self.solid, uncut) };
                if uncut.overlaps(cutter) {
                    let Some((outside, rest)) = uncut.peel(cutter) else { break };
                    if !cutter.contains(rest) {
                        // Cutters only rise along the stack, so it has room.
                        self.pending.push((rest, index)).surely();
                    }
                    uncut = outside;
                }
                index += 1;
            }
            next = self.pending.pop();
        }
    }

    /// Fills `seeds` with uncovered solid voxels of `within`, evenly spread, as far as there are any. `phase` shifts
    /// them.
    pub fn spread_seeds(&mut self, within: VoxelBox, phase: u32, seeds: &mut VecView<VoxelBox>) {
        debug_assert!(seeds.is_empty());
        let total = self.uncovered(within).solid as u32;
        let stride = total.checked_div(seeds.capacity() as u32).surely().max(1);
        let mut rank = phase % stride;
        self.visit_gaps(within, &mut |solid, gap| {
            let inside = solid.count(gap);
            while rank < inside && !seeds.is_full() {
                seeds.push(solid.pick(gap, rank)).surely();
                rank += stride;
            }
            rank = rank.saturating_sub(inside);
        });
    }

    /// Some uncovered solid voxel of `within`, chosen by `dice`.
    pub fn uncovered_voxel(&mut self, within: VoxelBox, dice: u32) -> Option<VoxelBox> {
        let mut seed = Vec::<_, 1>::new();
        self.spread_seeds(within, dice, &mut seed);
        seed.pop()
    }

    /// The smallest box around the uncovered solid voxels of `within`.
    pub fn uncovered_hull(&mut self, within: VoxelBox) -> VoxelBox {
        let mut hull = VoxelBox::NONE;
        self.visit_gaps(within, &mut |solid, gap| {
            if !hull.contains(gap) {
                hull = hull.hull(solid.tight(gap));
            }
        });
        hull
    }
}
