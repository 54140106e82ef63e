//! The second pass over a chart: a group for each new leaf, and for each old one whose gates have changed.

use super::atlas::UNNUMBERED;
use super::cells::branch_words;
use super::store::{Draft, Store};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::blob::body::{Body, Long};
use crate::nav::blob::chart::{Chart, Kind, Slot};
use crate::nav::blob::gates::sector_beside;
use crate::nav::blob::group::{Group, chamber_word};
use crate::nav::blob::octree::{SECTOR_LEVEL, root_level};
use crate::nav::blob::patch::{INSIDE, Patch, Sieve};
use crate::nav::geometry::{Bounds, Girth, Point, each, octant};

pub(super) struct GateBuilder<'a, 'b> {
    pub store: &'a mut Store<'b>,
    pub world: &'a Bounds,
    pub girth: Girth,
    /// The chart as the first pass left it.
    pub root: Slot,
    /// The box around the sectors whose cells have changed.
    pub changed: &'a Bounds,
}

impl GateBuilder<'_, '_> {
    /// Gives the finished chart's root.
    pub fn build_root(&mut self, old: Slot) -> Result<Slot, Error> {
        self.build(&[0; 3], root_level(self.world), self.root, old)
    }

    #[inline(always)] // So that a leaf takes no frame of the recursion.
    fn build(&mut self, origin: &Point, level: u32, own: Slot, old: Slot) -> Result<Slot, Error> {
        if own == Slot::BLOCKED || own == old && !self.is_beside_change(origin, level) {
            return Ok(own);
        }
        if own.kind() == Kind::Branch {
            self.build_branch(origin, level, own, old)
        } else {
            self.build_group(origin, own)
        }
    }

    /// Recurses once for each level above a sector, so at most 10 deep.
    fn build_branch(&mut self, origin: &Point, level: u32, own: Slot, old: Slot) -> Result<Slot, Error> {
        let (mut children, mut is_changed) = ([Slot::BLOCKED; 8], false);
        for (slot, child) in children.iter_mut().zip(0..) {
            let [own, old] = [self.child_of(own, child), self.child_of(old, child)];
            *slot = self.build(&octant(origin, child, 1 << (level - 1)), level - 1, own, old)?;
            is_changed |= *slot != own;
        }
        if is_changed { self.rewrite_branch(own, own == old, &children) } else { Ok(own) }
    }

    #[inline(never)] // Here and below: their locals would lie on the stack under the recursion.
    fn is_beside_change(&self, origin: &Point, level: u32) -> bool {
        Bounds { lo: *origin, hi: each(origin, |at| at + (1 << level) - 1) }.moves_to(self.changed) <= 1
    }

    #[inline(never)]
    fn child_of(&self, slot: Slot, child: u32) -> Slot {
        slot.child(self.store.body(), child).unwrap_or(Slot::BLOCKED)
    }

    /// A branch that the old chart has too must stay as it is.
    #[inline(never)]
    fn rewrite_branch(&mut self, own: Slot, is_shared: bool, children: &[Slot; 8]) -> Result<Slot, Error> {
        if !is_shared {
            self.store.write(own.address(), branch_words(children));
            return Ok(own);
        }
        self.store.retire(own.address());
        Ok(Slot::new(Kind::Branch, self.store.add(branch_words(children))?))
    }

    #[inline(never)]
    fn build_group(&mut self, origin: &Point, own: Slot) -> Result<Slot, Error> {
        let (body, mut draft) = self.store.draft();
        draft_group(&Chart::new(body, self.root, self.girth, self.world), origin, own, &mut draft)?;
        let is_old = own.kind() == Kind::Group;
        if is_old && has_same_gates(body, &Group { address: own.address(), origin: *origin, level: 0 }, draft.from(0)) {
            return Ok(own);
        }
        let len = draft.len;
        if is_old {
            self.store.retire(own.address());
        }
        Ok(Slot::new(Kind::Group, self.store.keep(len)))
    }
}

#[inline(never)]
fn has_same_gates(body: Body<'_>, old: &Group, new: &[Long]) -> bool {
    let (words, regions) = (old.words(body), 1..1 + old.chamber_count(body) as usize);
    let without_region =
        |(place, word): (usize, &Long)| u64::from_le_bytes(*word) >> if regions.contains(&place) { 32 } else { 0 };
    words.iter().enumerate().map(without_region).eq(new.iter().enumerate().map(without_region))
}

fn draft_group(chart: &Chart<'_>, origin: &Point, own: Slot, draft: &mut Draft<'_>) -> Result<(), Error> {
    let address = own.cells_address(chart.body).or_internal()?;
    let cells = own.cells(chart.body);
    let chambers = Patch::read(cells.last().or_internal()?).chamber() as u16 + 1;
    draft.push(chamber_word(address, 1 + chambers, 0))?;
    (0..chambers).try_for_each(|_| draft.push(chamber_word(UNNUMBERED, 1 + chambers, 0)))?;
    if address == 0 {
        return Ok(());
    }
    let mut cells_end = 0;
    let beside = &cells_around(chart, origin, cells);
    for number in 1..=chambers {
        let rest = cells.get(cells_end..).or_internal()?;
        let count = rest.iter().take_while(|cell| Patch::read(cell).chamber() < number.into()).count();
        for (side, others) in beside.iter().enumerate().filter(|(_, others)| !others.is_empty()) {
            add_gates(rest.get(..count).or_internal()?, side, others, draft)?;
        }
        cells_end += count;
        let gates_end = u16::try_from(draft.len).or_internal()?;
        *draft.from(number.into()).first_mut().or_internal()? = chamber_word(UNNUMBERED, gates_end, cells_end as u16);
    }
    Ok(())
}

/// The cells to which those of the sector at `origin` may have gates, by side.
#[inline(never)]
fn cells_around<'a>(chart: &Chart<'a>, origin: &Point, own: &'a [Long]) -> [&'a [Long]; INSIDE + 1] {
    let (cube, mut beside) = (Bounds::cube(origin, SECTOR_LEVEL, &chart.stations), [&[] as &[Long]; INSIDE + 1]);
    for (side, cells) in beside.iter_mut().enumerate().take(INSIDE) {
        if chart.stations.contains(&cube.beyond(side).lo) {
            *cells = chart.leaf_at(&sector_beside(origin, side)).0.cells(chart.body);
        }
    }
    // Only a zone parts cells that touch.
    if own.iter().any(|cell| Patch::read(cell).is_zoned()) {
        beside[INSIDE] = own;
    }
    beside
}

/// Adds a gate from the chamber with the cells `own` to each chamber on one side that it touches.
#[inline(never)]
fn add_gates(own: &[Long], side: usize, others: &[Long], draft: &mut Draft<'_>) -> Result<(), Error> {
    let first = draft.len;
    for cell in own.iter().map(Patch::read).filter(|cell| side == INSIDE || cell.is_against(side)) {
        let (sieve, around) = match side {
            INSIDE => (Sieve::around(cell, 1), cell.grown()),
            _ => (Sieve::around(cell.across(side), 0), cell.across(side)),
        };
        for place in sieve.sift(others) {
            let other = Patch::read(others.get(place).or_internal()?);
            if side == INSIDE && other.chamber() == cell.chamber() {
                continue;
            }
            let touched = other.cut_to(around).on_side(side);
            match draft.from(first).iter_mut().find(|gate| Patch::read(gate).chamber() == other.chamber()) {
                Some(gate) => *gate = Patch::read(gate).widened(touched).stored(),
                None => draft.push(touched.stored())?,
            }
        }
    }
    Ok(())
}
