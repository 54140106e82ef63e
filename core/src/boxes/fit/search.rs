//! The boxes while they are searched for: their score, and how their sides climb to raise it.
//!
//! Uncovered solid counts for a box, and uncovered air against it, at the price of the IoU so far: by Dinkelbach's
//! argument, raising that score raises the IoU. Ties go to the box that holds more solid than air, so boxes reach
//! through each other, and two that meet can then trade their common side one move at a time.

use super::free_space;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::cover::Cover;
use crate::boxes::node_grid::NodeGrid;
use crate::boxes::prepare::{CountedGrid, Counts, Side, VoxelBox, sort_boxes};
use crate::math::hash::Random;

/// What a solid voxel is worth; the price of air is in the same unit.
pub(super) const SOLID_WORTH: i64 = 1 << 10;

/// The seeds that one look at all the boxes finds. More would take fewer looks, but more of them are covered when used.
const SEED_POOL: usize = 32;

/// A look takes longer with each box, so among many it finds a seed for every so many.
const BOXES_PER_POOLED_SEED: usize = 8;

/// A side's leap is multiplied by the first when it gains, and divided by the second when it does not. Larger factors
/// take fewer tries, but pass over more.
const LEAP_GROWTH: i32 = 2;
const LEAP_SHRINKAGE: i32 = 4;

/// A seed's sides start with a leap of one layer, plus up to three times this. Uneven leaps lead to boxes of
/// different shapes.
const LEAP_SPREAD: i32 = 3;

fn seed_pool(boxes: usize) -> usize {
    SEED_POOL.max(boxes / BOXES_PER_POOLED_SEED)
}

/// What voxels that another box holds too count for.
#[derive(Clone, Copy)]
pub(super) enum Sharing {
    BreaksTies,
    Ignored,
    /// Air costs each box that holds it.
    AirCosts,
}

pub(crate) struct Search<'a, 'b> {
    pub cover: &'b mut Cover<'a>,
    pub nodes: &'b NodeGrid<'a>,
    /// What the boxes hold together.
    pub covered: Counts,
    pub air_price: i64,
    pub(super) sharing: Sharing,
    pub random: Random,
    /// For each box, the sides whose surroundings changed since they were last climbed.
    stale: &'b mut [u8],
    saved: List<'b, VoxelBox>,
    saved_covered: Counts,
    /// Voxels that were uncovered a while ago.
    seeds: List<'b, VoxelBox>,
    /// The air that no box may take, once it is known, and the room for it.
    free: Option<CountedGrid<'b>>,
    spare: Scratch<'b>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<u8>(capacity).add::<VoxelBox>(capacity).add::<VoxelBox>(seed_pool(capacity)).add::<Self>(1)
    }

    #[inline(never)]
    pub fn new(
        cover: &'b mut Cover<'a>,
        nodes: &'b NodeGrid<'a>,
        mut scratch: Scratch<'b>,
    ) -> Result<&'b mut Self, Error> {
        let (capacity, place) = (cover.boxes().capacity(), scratch.take_place().or_internal()?);
        let search = Self {
            cover,
            nodes,
            covered: Counts::ZERO,
            air_price: SOLID_WORTH,
            sharing: Sharing::BreaksTies,
            random: Random::new(1),
            stale: scratch.take(capacity, 0).or_internal()?,
            saved: scratch.take_list(capacity).or_internal()?,
            saved_covered: Counts::ZERO,
            seeds: scratch.take_list(seed_pool(capacity)).or_internal()?,
            free: None,
            spare: scratch,
        };
        Ok(place.write(search))
    }

    /// From now on no box takes the middle of a passage, or air far from the solid.
    pub(super) fn keep_space_free(&mut self, limits: free_space::Limits) -> Result<(), Error> {
        self.free = free_space::find(&self.cover.solid.grid, limits, &mut self.spare)?;
        Ok(())
    }

    pub fn knows_free_space(&self) -> bool {
        self.free.is_some()
    }

    pub fn spares_free_space(&self, voxels: VoxelBox) -> bool {
        self.free.as_ref().is_none_or(|free| free.count(voxels) == 0)
    }

    /// Whether a box may be there.
    pub fn allows(&self, voxels: VoxelBox) -> bool {
        self.spares_free_space(voxels) && self.nodes.can_hold(voxels)
    }

    pub fn len(&self) -> usize {
        self.cover.boxes().len()
    }

    /// Each box's index. In a crowd they start at random, so that the first few are a sample.
    pub fn indices(&mut self) -> impl Iterator<Item = usize> + use<> {
        let count = self.len();
        let start = if self.cover.is_crowded() { self.random.below(count as u32) as usize } else { 0 };
        (start..count).chain(0..start)
    }

    /// The most boxes that there is room for.
    pub fn capacity(&self) -> usize {
        self.cover.boxes().capacity()
    }

    pub fn score(&self, counts: Counts) -> i64 {
        i64::from(counts.solid) * SOLID_WORTH - i64::from(counts.air) * self.air_price
    }

    /// Moves a box's sides, by leaps that grow while they gain and shrink when they do not, until none gains.
    ///
    /// The box must not be in the cover. Returns it with the uncovered voxels that it won.
    fn climb(&mut self, mut voxels: VoxelBox, mut leaps: [i32; 6], mut unsettled: u8) -> (VoxelBox, Counts) {
        debug_assert!(!voxels.is_empty() && self.nodes.domain.contains(voxels));
        let mut won = Counts::ZERO;
        while unsettled != 0 {
            for (side, leap) in Side::all().zip(&mut leaps) {
                if unsettled & side.bit() == 0 {
                    continue;
                }
                // The leap's sign says which way to try first.
                if let Some((by, gain)) = [*leap, -*leap].into_iter().find_map(|by| self.try_move(voxels, side, by)) {
                    *leap = LEAP_GROWTH * by;
                    (voxels, won) = (voxels.pushed(side, by), won + gain);
                    unsettled |= Side::ALL_BITS & !side.opposite().bit();
                } else if leap.abs() > 1 {
                    *leap = (leap.abs() / LEAP_SHRINKAGE).max(1) * leap.signum();
                } else {
                    unsettled &= !side.bit();
                }
            }
        }
        (voxels, won)
    }

    /// How far the side goes and the uncovered voxels won, if moving it outward by up to `by` raises the score.
    #[inline]
    fn try_move(&mut self, voxels: VoxelBox, side: Side, by: i32) -> Option<(i32, Counts)> {
        let room = (self.nodes.domain.plane(side) - voxels.plane(side)) * side.outward();
        let by = by.min(room).max(1 - voxels.depth(side));
        let layers = voxels.layers_beyond(side, by);
        let all = self.cover.solid.counts(layers);
        let hopeless = match by {
            1.. => all.solid == 0 || !self.spares_free_space(layers) || !self.nodes.can_hold(voxels.pushed(side, by)),
            _ => all.air == 0 || self.cover.is_sealed,
        };
        if hopeless {
            return None;
        }
        let own = self.cover.uncovered_of(layers, all);
        let worth = match self.sharing {
            Sharing::BreaksTies => (self.score(own), all.solid - all.air),
            Sharing::Ignored => (self.score(own), 0),
            Sharing::AirCosts => (self.score(Counts { air: all.air, ..own }), 0),
        };
        match by {
            1.. => (worth > (0, 0)).then_some((by, own)),
            _ => (worth < (0, 0)).then_some((by, Counts::ZERO - own)),
        }
    }

    /// Marks the boxes whose sides pass by voxels that changed hands.
    pub fn disturb(&mut self, changed: VoxelBox) {
        let around = changed.grown(1);
        for (index, other) in self.cover.overlapping(around) {
            if let Some(stale) = self.stale.get_mut(index).surely_some() {
                *stale |= other.sides_within(around);
            }
        }
    }

    #[inline(never)]
    fn disturb_between(&mut self, old: VoxelBox, new: VoxelBox) {
        for side in Side::all().filter(|&side| new.plane(side) != old.plane(side)) {
            self.disturb(old.hull(new).with(side, old.plane(side)).swept(side, new.plane(side)));
        }
    }

    /// The first stale box from this index on, and its stale sides, which are cleared.
    fn take_stale(&mut self, from: usize) -> Option<(usize, u8)> {
        let (index, stale) = self.stale.iter_mut().enumerate().skip(from).find(|(_, stale)| **stale != 0)?;
        Some((index, core::mem::take(stale)))
    }

    /// Climbs stale boxes until none is left.
    pub fn settle(&mut self) {
        let mut from = 0;
        while let Some((index, sides)) = self.take_stale(from).or_else(|| self.take_stale(0)) {
            // In a crowd each move disturbs many, so all get their turn before any gets another.
            from = if self.cover.is_crowded() { index + 1 } else { 0 };
            if index >= self.len() {
                continue;
            }
            let old = self.cover.replace(index, VoxelBox::NONE);
            let (new, won) = self.climb(old, [1; 6], sides);
            self.disturb_between(old, new);
            self.cover.replace(index, new);
            self.covered = self.covered + won;
        }
    }

    pub fn settle_all(&mut self) {
        self.stale.fill(Side::ALL_BITS);
        self.settle();
    }

    /// Fails with [`Error::Full`].
    pub fn insert(&mut self, voxels: VoxelBox) -> Result<(), Error> {
        let won = self.cover.uncovered(voxels);
        self.disturb(voxels);
        self.cover.push(voxels)?;
        self.covered = self.covered + won;
        if let Some(stale) = self.stale.get_mut(self.cover.boxes().len() - 1).surely_some() {
            *stale = Side::ALL_BITS;
        }
        Ok(())
    }

    /// Returns the box, or [`VoxelBox::NONE`] if there is no such box.
    pub fn remove(&mut self, index: usize) -> VoxelBox {
        let Some(voxels) = self.cover.swap_remove(index) else { return VoxelBox::NONE };
        let of_last = self.stale.get(self.len()).copied().surely();
        if let Some(stale) = self.stale.get_mut(index).surely_some() {
            *stale = of_last;
        }
        self.covered = self.covered - self.cover.uncovered(voxels);
        self.disturb(voxels);
        voxels
    }

    /// The voxels that this box alone holds.
    pub fn own_share(&mut self, index: usize) -> Counts {
        let voxels = self.cover.replace(index, VoxelBox::NONE);
        let own = self.cover.uncovered(voxels);
        self.cover.replace(index, voxels);
        own
    }

    /// What the score would lose without this box.
    pub fn worth(&mut self, index: usize) -> i64 {
        let own = self.own_share(index);
        self.score(own)
    }

    fn pool_seeds(&mut self) {
        let (domain, most) = (self.nodes.domain, seed_pool(self.len()));
        // A look at a whole crowd is too dear for finding nothing.
        if !self.cover.is_crowded() || (self.covered.solid as u32) < self.cover.solid.count(domain) {
            self.cover.spread_seeds(domain, self.random.next(), most, &mut |seed| self.seeds.push(seed).surely());
        }
    }

    /// Some solid voxel that no box holds.
    pub fn uncovered_voxel(&mut self) -> Option<VoxelBox> {
        loop {
            if self.seeds.is_empty() {
                self.pool_seeds();
            }
            let chosen = self.random.below(self.seeds.len() as u32) as usize;
            let last = self.seeds.pop()?;
            let seed = self.seeds.get_mut(chosen).map_or(last, |slot| core::mem::replace(slot, last));
            if !self.cover.has_box_in(seed) {
                return Some(seed);
            }
        }
    }

    /// The box that climbs from an uncovered solid voxel, with its score.
    fn box_from(&mut self, seed: VoxelBox) -> (VoxelBox, i64) {
        let dice = self.random.next();
        let leaps = core::array::from_fn(|side| 1 + LEAP_SPREAD * (dice >> (2 * side) & 3) as i32);
        let (voxels, won) = self.climb(seed, leaps, Side::ALL_BITS);
        (voxels, self.score(won) + SOLID_WORTH)
    }

    /// The best box that climbs from several seeds, with its score. Half of them are in `near`, and in a crowd all.
    pub fn best_new_box(&mut self, seeds: u32, near: VoxelBox) -> Option<(VoxelBox, i64)> {
        let mut best = None;
        for _ in 0..seeds {
            let dice = self.random.next();
            let is_near = dice & 1 == 0 || self.cover.is_crowded();
            let nearby = if is_near { self.cover.uncovered_voxel(near, dice >> 1) } else { None };
            let Some(seed) = nearby.or_else(|| self.uncovered_voxel()).filter(|&seed| self.nodes.can_hold(seed)) else {
                continue;
            };
            let (voxels, score) = self.box_from(seed);
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((voxels, score));
            }
        }
        best
    }

    pub fn save(&mut self) {
        self.saved.truncate(0);
        self.cover.boxes().iter().for_each(|&voxels| self.saved.push(voxels).surely());
        self.saved_covered = self.covered;
    }

    /// Goes back to the last [`Self::save`]. Only the boxes that changed are indexed again.
    pub fn restore(&mut self) {
        self.cover.truncate(self.saved.len());
        for (index, &voxels) in self.saved.iter().enumerate() {
            match self.cover.boxes().get(index) {
                Some(&now) if now == voxels => {}
                Some(_) => _ = self.cover.replace(index, voxels),
                None => self.cover.push(voxels).surely(),
            }
        }
        self.covered = self.saved_covered;
    }

    /// What the score has gained since the last [`Self::save`].
    pub fn gain(&self) -> i64 {
        self.score(self.covered - self.saved_covered)
    }

    /// Shrinks each box, the smallest first, to the solid that it alone holds, and drops those that hold none.
    pub fn trim(&mut self) {
        // Large boxes cut a query into fewer pieces if they come first, which counts in a crowd.
        let (count, is_crowded) = (self.len(), self.cover.is_crowded());
        let rank = |voxels: VoxelBox| if is_crowded { !voxels.volume() } else { voxels.volume() };
        self.cover.edit(|boxes| sort_boxes(boxes, &rank));
        for turn in 0..count {
            let index = if is_crowded { count - 1 - turn } else { turn };
            let voxels = self.cover.replace(index, VoxelBox::NONE);
            let needed = self.cover.uncovered_hull(voxels);
            self.cover.replace(index, needed);
        }
        while let Some(index) = self.cover.boxes().iter().position(|voxels| voxels.is_empty()) {
            self.cover.swap_remove(index);
        }
        self.stale.fill(0);
        self.covered = self.cover.covered();
    }
}
