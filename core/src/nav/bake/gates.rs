//! The second pass over a chart: a group for each new leaf, and for each old one whose gates have changed.

use super::cells::branch_words;
use super::flood::UNNUMBERED;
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

    /// Recurses once for each level above a sector, so at most 10 deep.
    fn build(&mut self, origin: &Point, level: u32, own: Slot, old: Slot) -> Result<Slot, Error> {
        if own == Slot::BLOCKED || own == old && !self.is_beside_change(origin, level) {
            return Ok(own);
        }
        if own.kind() != Kind::Branch {
            return self.build_group(origin, own);
        }
        let (mut children, mut is_changed) = ([Slot::BLOCKED; 8], false);
        for (slot, child) in children.iter_mut().zip(0..) {
            let [own, old] = [own, old].map(|slot| slot.child(self.store.body(), child).unwrap_or(Slot::BLOCKED));
            *slot = self.build(&octant(origin, child, 1 << (level - 1)), level - 1, own, old)?;
            is_changed |= *slot != own;
        }
        if is_changed { self.rewrite_branch(own, own == old, &children) } else { Ok(own) }
    }

    #[inline(never)] // Here and below: their locals would lie on the stack under the recursion.
    fn is_beside_change(&self, origin: &Point, level: u32) -> bool {
        Bounds { lo: *origin, hi: each(origin, |at| at + (1 << level) - 1) }.moves_to(self.changed) <= 1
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
    let is_any_zoned = cells.iter().any(|cell| Patch::read(cell).is_zoned());
    let (cube, mut beside) = (Bounds::cube(origin, SECTOR_LEVEL, &chart.stations), [&[] as &[Long]; INSIDE + 1]);
    for side in (0..INSIDE).filter(|&side| chart.stations.contains(&cube.beyond(side).lo)) {
        beside[side] = chart.leaf_at(&sector_beside(origin, side)).0.cells(chart.body);
    }
    // Only a zone parts cells that touch.
    beside[INSIDE] = if is_any_zoned { cells } else { &[] };

    let mut cells_end = 0;
    for (own, number) in cells.chunk_by(|a, b| Patch::read(a).chamber() == Patch::read(b).chamber()).zip(1..) {
        for (side, others) in beside.iter().enumerate().filter(|(_, others)| !others.is_empty()) {
            add_gates(own, side, others, draft)?;
        }
        cells_end += own.len() as u16;
        let gates_end = u16::try_from(draft.len).or_internal()?;
        *draft.from(number).first_mut().or_internal()? = chamber_word(UNNUMBERED, gates_end, cells_end);
    }
    Ok(())
}

/// Adds a gate from the chamber with the cells `own` to each chamber on one side that it touches.
fn add_gates(own: &[Long], side: usize, others: &[Long], draft: &mut Draft<'_>) -> Result<(), Error> {
    let (first, origin) = (draft.len, sector_beside(&[0; 3], side));
    for cell in own.iter().map(Patch::read).filter(|cell| side == INSIDE || cell.is_against(side)) {
        let stations = cell.stations(&[0; 3]).relative_to(&origin);
        let around = if side == INSIDE { stations.grown(1) } else { stations.beyond(side) };
        for place in Sieve::new(&stations, &[0; 3], 1).sift(others) {
            let other = Patch::read(others.get(place).or_internal()?);
            if side == INSIDE && other.chamber() == cell.chamber() {
                continue;
            }
            let touched = around.intersection(&other.stations(&[0; 3]));
            match draft.from(first).iter_mut().find(|gate| Patch::read(gate).chamber() == other.chamber()) {
                Some(gate) => *gate = Patch::read(gate).widened(&touched).stored(),
                None => draft.push(other.with_box(&touched).on_side(side).stored())?,
            }
        }
    }
    Ok(())
}
