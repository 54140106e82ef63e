//! The moves of the search for boxes: climb a box's sides, add the best of several seeds, and take out and fit again.
//!
//! Uncovered solid counts for a box, and uncovered air against it, at the price of the IoU so far: by Dinkelbach's
//! argument, raising that score raises the IoU. Ties go to the box that holds more solid than air, so boxes reach
//! through each other, and two that meet can then trade their common side one move at a time.

use super::free_space;
use crate::Error;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::cover::{Counts, Cover};
use crate::boxes::node_grid::Nodes;
use crate::boxes::prepare::counted_grid::Solid;
use crate::boxes::prepare::voxel_box::{Cells, Side, sort_cells};
use crate::math::hash::Random;

/// What a solid voxel is worth; the price of air is in the same unit.
pub(crate) const SOLID_WORTH: i64 = 1 << 10;

const ALL_SIDES: u8 = 0b11_1111;

const SEED_POOL: usize = 32;

/// What voxels that another box holds too count for.
#[derive(Clone, Copy)]
pub(crate) enum Sharing {
    BreaksTies,
    Ignored,
    /// Air costs each box that holds it.
    AirCosts,
}

pub(crate) struct Search<'a, 'b> {
    pub cover: &'b mut Cover<'a>,
    pub nodes: &'b Nodes<'a>,
    /// What the boxes hold together.
    pub covered: Counts,
    pub air_price: i64,
    pub sharing: Sharing,
    pub random: Random,
    /// For each box, the sides whose surroundings changed since they were last climbed.
    stale: &'b mut [u8],
    saved: List<'b, Cells>,
    saved_covered: Counts,
    /// Voxels that were uncovered a while ago.
    seeds: &'b mut [Cells],
    seeds_left: usize,
    /// The air that no box may take, once it is known, and the room for it.
    free: Option<Solid<'b>>,
    spare: Scratch<'b>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub const fn scratch_size(size: ScratchSize, capacity: usize) -> ScratchSize {
        size.add::<u8>(capacity).add::<Cells>(capacity).add::<Cells>(SEED_POOL).add::<Self>(1)
    }

    pub fn new(
        cover: &'b mut Cover<'a>,
        nodes: &'b Nodes<'a>,
        mut scratch: Scratch<'b>,
    ) -> Result<&'b mut Self, Error> {
        let (capacity, place) = (cover.boxes.capacity(), scratch.take_place()?);
        let search = Self {
            cover,
            nodes,
            covered: Counts::default(),
            air_price: SOLID_WORTH,
            sharing: Sharing::BreaksTies,
            random: Random::new(1),
            stale: scratch.take(capacity, 0)?,
            saved: scratch.take_list(capacity)?,
            saved_covered: Counts::default(),
            seeds: scratch.take(SEED_POOL, Cells::NONE)?,
            seeds_left: 0,
            free: None,
            spare: scratch,
        };
        Ok(place.write(search))
    }

    /// From now on no box takes the middle of a passage, or air far from the solid.
    #[inline(never)]
    pub fn keep_space_free(&mut self, limits: free_space::Limits) -> Result<(), Error> {
        self.free = free_space::find(&self.cover.solid.grid, limits, &mut self.spare)?;
        Ok(())
    }

    pub fn knows_free_space(&self) -> bool {
        self.free.is_some()
    }

    #[inline]
    pub fn spares_free_space(&self, cells: Cells) -> bool {
        self.free.as_ref().is_none_or(|free| free.count(cells) == 0)
    }

    /// Whether a box may be there.
    pub fn allows(&self, cells: Cells) -> bool {
        self.spares_free_space(cells) && self.nodes.can_hold(cells)
    }

    pub fn len(&self) -> usize {
        self.cover.boxes.len()
    }

    pub fn score(&self, counts: Counts) -> i64 {
        i64::from(counts.solid) * SOLID_WORTH - i64::from(counts.air) * self.air_price
    }

    /// Moves a box's sides, in steps that double while they gain and shrink when they do not, until none gains.
    ///
    /// The box must not be in the cover. Returns it with the uncovered voxels that it won.
    fn climb(&mut self, mut cells: Cells, mut steps: [i32; 6], mut unsettled: u8) -> (Cells, Counts) {
        let mut won = Counts::default();
        while unsettled != 0 {
            for (side, step) in Side::all().zip(&mut steps) {
                if unsettled & side.bit() == 0 {
                    continue;
                }
                // The step's sign says which way to try first.
                if let Some((plane, gain)) = [*step, -*step].into_iter().find_map(|by| self.try_move(cells, side, by)) {
                    *step = 2 * (plane - cells.plane(side)) * side.outward();
                    (cells, won) = (cells.with(side, plane), won + gain);
                    unsettled |= ALL_SIDES & !side.opposite().bit();
                } else if step.abs() > 1 {
                    *step = (step.abs() / 4).max(1) * step.signum();
                } else {
                    unsettled &= !side.bit();
                }
            }
        }
        (cells, won)
    }

    /// The plane and the uncovered voxels won, if moving a side outward by about `by` raises the score.
    #[inline]
    fn try_move(&mut self, cells: Cells, side: Side, by: i32) -> Option<(i32, Counts)> {
        let room = (self.nodes.domain.plane(side) - cells.plane(side)) * side.outward();
        let by = by.min(room).max(1 - cells.depth(side));
        let plane = cells.plane(side) + by * side.outward();
        let slab = cells.swept(side, plane);
        let all = Counts::of(&self.cover.solid, slab);
        let hopeless = match by {
            1.. => all.solid == 0 || !self.spares_free_space(slab) || !self.nodes.can_hold(cells.with(side, plane)),
            _ => all.air == 0 || self.cover.is_sealed,
        };
        if hopeless {
            return None;
        }
        let own = self.cover.uncovered_of(slab, all);
        let worth = match self.sharing {
            Sharing::BreaksTies => (self.score(own), all.solid - all.air),
            Sharing::Ignored => (self.score(own), 0),
            Sharing::AirCosts => (self.score(Counts { air: all.air, ..own }), 0),
        };
        match by {
            1.. => (worth > (0, 0)).then_some((plane, own)),
            _ => (worth < (0, 0)).then_some((plane, -own)),
        }
    }

    /// Marks the boxes whose sides pass by a region that changed hands.
    fn disturb(&mut self, region: Cells) {
        let around = region.grown(1);
        for (other, stale) in self.cover.boxes.iter().zip(self.stale.iter_mut()) {
            if other.overlaps(around) {
                *stale |= other.sides_within(around);
            }
        }
    }

    #[inline(never)]
    fn disturb_between(&mut self, old: Cells, new: Cells) {
        for side in Side::all().filter(|&side| new.plane(side) != old.plane(side)) {
            self.disturb(old.hull(new).with(side, old.plane(side)).swept(side, new.plane(side)));
        }
    }

    /// Climbs stale boxes until none is left.
    pub fn settle(&mut self) {
        while let Some((index, stale)) = self.stale.iter_mut().enumerate().find(|(_, stale)| **stale != 0) {
            let sides = core::mem::take(stale);
            let old = self.cover.replace(index, Cells::NONE);
            if old.is_empty() {
                continue;
            }
            let (new, won) = self.climb(old, [1; 6], sides);
            self.disturb_between(old, new);
            self.cover.replace(index, new);
            self.covered = self.covered + won;
        }
    }

    pub fn settle_all(&mut self) {
        self.stale.fill(ALL_SIDES);
        self.settle();
    }

    pub fn insert(&mut self, cells: Cells) -> Result<(), Error> {
        let won = self.cover.uncovered(cells);
        self.disturb(cells);
        self.cover.boxes.push(cells)?;
        self.covered = self.covered + won;
        if let Some(stale) = self.stale.get_mut(self.cover.boxes.len() - 1) {
            *stale = ALL_SIDES;
        }
        Ok(())
    }

    pub fn remove(&mut self, index: usize) -> Cells {
        let Some(cells) = self.cover.boxes.swap_remove(index) else { return Cells::NONE };
        let of_last = self.stale.get(self.len()).copied().unwrap_or(0);
        if let Some(stale) = self.stale.get_mut(index) {
            *stale = of_last;
        }
        self.covered = self.covered + -self.cover.uncovered(cells);
        self.disturb(cells);
        cells
    }

    /// The voxels that this box alone holds.
    pub fn own_share(&mut self, index: usize) -> Counts {
        let cells = self.cover.replace(index, Cells::NONE);
        let own = self.cover.uncovered(cells);
        self.cover.replace(index, cells);
        own
    }

    /// What the score would lose without this box.
    pub fn worth(&mut self, index: usize) -> i64 {
        let own = self.own_share(index);
        self.score(own)
    }

    /// Some solid voxel that no box holds.
    pub fn uncovered_voxel(&mut self) -> Option<Cells> {
        loop {
            if self.seeds_left == 0 {
                self.seeds_left = self.cover.spread_seeds(self.nodes.domain, self.random.next(), self.seeds);
            }
            let chosen = self.random.below(self.seeds_left as u32) as usize;
            self.seeds_left = self.seeds_left.checked_sub(1)?;
            let last = *self.seeds.get(self.seeds_left)?;
            let seed = core::mem::replace(self.seeds.get_mut(chosen)?, last);
            if !self.cover.boxes.iter().any(|other| other.contains(seed)) {
                return Some(seed);
            }
        }
    }

    /// The box that climbs from an uncovered solid voxel, with its score.
    fn box_from(&mut self, seed: Cells) -> (Cells, i64) {
        // Uneven first steps lead to boxes of different shapes.
        let dice = self.random.next();
        let steps = [0, 2, 4, 6, 8, 10].map(|shift| 1 + 3 * (dice >> shift & 3) as i32);
        let (cells, won) = self.climb(seed, steps, ALL_SIDES);
        (cells, self.score(won) + SOLID_WORTH)
    }

    /// The best box that climbs from several seeds, half of them in `near`, with its score.
    pub fn best_new_box(&mut self, seeds: u32, near: Cells) -> Option<(Cells, i64)> {
        let mut best = None;
        for _ in 0..seeds {
            let dice = self.random.next();
            let nearby = if dice & 1 == 0 { self.cover.uncovered_voxel(near, dice >> 1) } else { None };
            let Some(seed) = nearby.or_else(|| self.uncovered_voxel()).filter(|&seed| self.nodes.can_hold(seed)) else {
                continue;
            };
            let (cells, score) = self.box_from(seed);
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((cells, score));
            }
        }
        best
    }

    pub fn save(&mut self) {
        self.saved.truncate(0);
        self.cover.boxes.iter().for_each(|&cells| _ = self.saved.push(cells));
        self.saved_covered = self.covered;
    }

    /// Goes back to the last [`Self::save`].
    pub fn restore(&mut self) {
        self.cover.boxes.truncate(0);
        self.saved.iter().for_each(|&cells| _ = self.cover.boxes.push(cells));
        self.covered = self.saved_covered;
    }

    /// Takes out a box or two, lets the rest close in, and adds as many again. Keeps the result unless it is worse.
    pub fn refit_some(&mut self) {
        let (before, count) = (self.covered, self.len());
        self.cover.work += 1;
        self.save();

        let (first, second) = (self.random.below(count as u32) as usize, self.random.below(count as u32) as usize);
        let weaker = if self.worth(first) < self.worth(second) { first } else { second };
        let mut hole = self.remove(weaker);
        let dice = self.random.next();
        if dice & 1 == 0 {
            let touching = self.cover.boxes.iter().enumerate().filter(|(_, other)| other.overlaps(hole.grown(1)));
            let chosen = self.random.below(touching.clone().count() as u32) as usize;
            if let Some((index, _)) = touching.clone().nth(chosen) {
                hole = hole.hull(self.remove(index));
            }
        }
        if dice & 2 == 0 {
            self.settle();
        }
        for _ in self.len()..count {
            if let Some((cells, _)) = self.best_new_box(1, hole) {
                _ = self.insert(cells);
            }
        }
        self.settle();

        if self.score(self.covered) < self.score(before) {
            self.restore();
        }
    }

    /// Stretches the box that takes the least air for it until it meets `target`. Else `voxel`, which is part of the
    /// target, gets a new box: if no box may go there, or if that air is past `most_air` with fewer than `most_boxes`.
    #[inline(never)]
    pub fn take_in(&mut self, target: Cells, voxel: Cells, most_air: i32, most_boxes: usize) -> Result<(), Error> {
        let mut best: Option<(usize, Cells, Counts)> = None;
        for index in 0..self.len() {
            let Some(stretched) = self.cover.boxes.get(index).map(|cells| cells.reaching(target)) else { break };
            if self.allows(stretched) {
                let won = self.cover.uncovered(stretched);
                best = best.filter(|(.., least)| least.air <= won.air).or(Some((index, stretched, won)));
            }
        }
        match best {
            Some((index, stretched, won)) if won.air <= most_air || self.len() >= most_boxes => {
                self.cover.replace(index, stretched);
                self.covered = self.covered + won;
                Ok(())
            }
            _ if self.nodes.can_hold(voxel) => self.insert(voxel).map_err(|_| Error::TooFewBoxes),
            _ => Err(Error::TooFewBoxes),
        }
    }

    /// Draws a box and those around it back from air that they share, if that pays. None of them would leave it alone.
    #[inline(never)]
    pub fn give_up_shared_air(&mut self, index: usize) {
        let Some(&cells) = self.cover.boxes.get(index) else { return };
        if Counts::of(&self.cover.solid, cells).air == self.own_share(index).air {
            return;
        }
        self.save();
        for sharing in [Sharing::AirCosts, self.sharing] {
            self.sharing = sharing;
            self.disturb(cells);
            self.settle();
        }
        if self.score(self.covered) < self.score(self.saved_covered) {
            self.restore();
        }
    }

    /// Shrinks each box, the smallest first, to the solid that it alone holds, and drops those that hold none.
    pub fn trim(&mut self) {
        sort_cells(&mut self.cover.boxes, &Cells::volume);
        for index in 0..self.len() {
            let cells = self.cover.replace(index, Cells::NONE);
            let needed = self.cover.uncovered_hull(cells);
            self.cover.replace(index, needed);
        }
        while let Some(index) = self.cover.boxes.iter().position(|cells| cells.is_empty()) {
            self.cover.boxes.swap_remove(index);
        }
        self.stale.fill(0);
        self.covered = self.cover.covered();
    }
}
