//! A set of boxes over a solid, and what they leave uncovered.
//!
//! Nothing is painted. To count what is uncovered in a region, the boxes are cut out of it one by one, and the pieces
//! that remain are looked up in the solid's table. So moving a box costs nothing, and neither does undoing the move.

use core::ops::{Add, Neg};

use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::prepare::counted_grid::Solid;
use crate::boxes::prepare::voxel_box::Cells;

/// Voxels of the solid, and voxels around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub solid: i32,
    pub air: i32,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { solid: self.solid + other.solid, air: self.air + other.air }
    }
}

impl Neg for Counts {
    type Output = Self;

    fn neg(self) -> Self {
        Self { solid: -self.solid, air: -self.air }
    }
}

impl Counts {
    #[inline]
    pub fn of(solid: &Solid<'_>, cells: Cells) -> Self {
        let inside = solid.count(cells) as i32;
        Self { solid: inside, air: cells.volume() as i32 - inside }
    }
}

pub(crate) struct Cover<'a> {
    pub solid: Solid<'a>,
    /// A box that is being moved stands here as [`Cells::NONE`].
    pub boxes: List<'a, Cells>,
    /// Grows with the time spent, alike on every machine.
    pub work: u64,
    /// The boxes were stretched to close leaks, so no side may draw back.
    pub is_sealed: bool,
    /// The boxes that overlap the region at hand.
    blockers: &'a mut [Cells],
    /// Pieces still to cut, each with the first blocker that may overlap it.
    pending: List<'a, (Cells, u32)>,
}

impl<'a> Cover<'a> {
    pub const fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<Cells>(capacity).add::<Cells>(capacity + 1).add::<(Cells, u32)>(capacity)
    }

    pub fn new(solid: Solid<'a>, capacity: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (boxes, blockers) = (scratch.take_list(capacity)?, scratch.take(capacity + 1, Cells::NONE)?);
        Ok(Self { solid, boxes, work: 0, is_sealed: false, blockers, pending: scratch.take_list(capacity)? })
    }

    /// Puts `cells` in the place of a box, and returns that box.
    pub fn replace(&mut self, index: usize, cells: Cells) -> Cells {
        self.boxes.get_mut(index).map_or(Cells::NONE, |slot| core::mem::replace(slot, cells))
    }

    /// The voxels of `region` that no box holds.
    pub fn uncovered(&mut self, region: Cells) -> Counts {
        let mut sum = Counts::default();
        let mut add = |solid: &Solid<'_>, gap| sum = sum + Counts::of(solid, gap);
        match !FAST_PATHS {
            true => self.visit_gaps(region, &mut add),
            false => self.for_each_gap(region, add),
        }
        sum
    }

    /// [`Self::uncovered`], for a region whose counts are known to be `all`.
    #[inline]
    pub fn uncovered_of(&mut self, region: Cells, all: Counts) -> Counts {
        if !FAST_PATHS || (all.solid != 0 && all.air != 0) {
            return self.uncovered(region);
        }
        let mut volume = 0;
        self.for_each_gap(region, |_, gap| volume += gap.volume() as i32);
        if all.air == 0 { Counts { solid: volume, air: 0 } } else { Counts { solid: 0, air: volume } }
    }

    /// The voxels that some box holds.
    pub fn covered(&mut self) -> Counts {
        Counts::of(&self.solid, self.solid.whole) + -self.uncovered(self.solid.whole)
    }

    /// Like [`Self::for_each_gap`], in less code for callers that are not in a hurry.
    #[inline(never)]
    pub fn visit_gaps(&mut self, region: Cells, visit: &mut dyn FnMut(&Solid<'a>, Cells)) {
        self.for_each_gap(region, visit);
    }

    /// Visits boxes that do not overlap, and that together are the uncovered part of `region`.
    #[inline]
    fn for_each_gap(&mut self, region: Cells, mut visit: impl FnMut(&Solid<'a>, Cells)) {
        let mut count = 0;
        for &other in self.boxes.iter() {
            // Written first and counted after, since a branch here is hard to predict.
            if let Some(slot) = self.blockers.get_mut(count) {
                *slot = other;
            }
            count += usize::from(region.overlaps(other));
        }
        let blockers = self.blockers.get(..count).unwrap_or_default();
        if region.is_empty() || blockers.iter().any(|other| other.contains(region)) {
            return;
        }
        self.work += 8 + count as u64 + self.boxes.len() as u64 / 16;

        let mut next = Some((region, 0));
        while let Some((mut piece, mut index)) = next {
            loop {
                let Some(&blocker) = blockers.get(index as usize) else { break visit(&self.solid, piece) };
                if piece.overlaps(blocker) {
                    let Some((outside, rest)) = piece.peel(blocker) else { break };
                    if !blocker.contains(rest) {
                        // Blockers only rise along the stack, so it has room.
                        _ = self.pending.push((rest, index));
                    }
                    piece = outside;
                }
                index += 1;
            }
            next = self.pending.pop();
        }
    }

    /// Fills `seeds` with uncovered solid voxels of `region`, evenly spread. `phase` shifts them. Returns their number.
    pub fn spread_seeds(&mut self, region: Cells, phase: u32, seeds: &mut [Cells]) -> usize {
        let total = self.uncovered(region).solid as u32;
        let stride = total.checked_div(seeds.len() as u32).unwrap_or(0).max(1);
        let (mut rank, mut found) = (phase % stride, 0);
        self.visit_gaps(region, &mut |solid, gap| {
            let inside = solid.count(gap);
            while rank < inside
                && let Some(seed) = seeds.get_mut(found)
            {
                (*seed, rank, found) = (solid.pick(gap, rank), rank + stride, found + 1);
            }
            rank = rank.saturating_sub(inside);
        });
        found
    }

    /// Some uncovered solid voxel of `region`, chosen by `dice`.
    pub fn uncovered_voxel(&mut self, region: Cells, dice: u32) -> Option<Cells> {
        let mut seed = [Cells::NONE];
        (self.spread_seeds(region, dice, &mut seed) > 0).then_some(seed[0])
    }

    /// The smallest box around the uncovered solid voxels of `region`.
    pub fn uncovered_hull(&mut self, region: Cells) -> Cells {
        let mut hull = Cells::NONE;
        self.visit_gaps(region, &mut |solid, gap| {
            if !hull.contains(gap) {
                hull = hull.hull(solid.tight(gap));
            }
        });
        hull
    }
}
