//! The first pass over a chart: its tree, and the cells of each leaf that may have changed. The rest is shared with the
//! old chart. A new leaf is left as [`Kind::Cells`], since its gates depend on its neighbours.

use super::chambers::draft_cells;
use super::sector::{Sector, change_rows};
use super::stations::find_free_stations;
use super::store::Store;
use crate::Error;
use crate::nav::blob::body::{Long, long};
use crate::nav::blob::chart::{BRANCH_WORDS, Kind, Slot};
use crate::nav::blob::octree::{EMPTY, FULL, Occupancy, Octree, SECTOR, SECTOR_LEVEL, root_level};
use crate::nav::blob::zones::Zones;
use crate::nav::geometry::{Bounds, Girth, Point, cube_origin, each, octant};

const EMPTY_CUBE: Slot = Slot::new(Kind::Cells, 0);

pub(super) fn branch_words(children: &[Slot; 8]) -> [Long; BRANCH_WORDS] {
    core::array::from_fn(|word| long([children[2 * word].0, children[2 * word + 1].0]))
}

pub(super) struct CellBuilder<'a, 'b> {
    pub store: &'a mut Store<'b>,
    pub world: &'a Bounds,
    /// That of the new octree.
    pub root: u64,
    pub girth: Girth,
    /// All voxels that have changed, or whose zones have.
    pub area: &'a Bounds,
    pub sector: &'a mut Sector,
    /// It grows round each sector whose cells change.
    pub changed: &'a mut Bounds,
}

impl CellBuilder<'_, '_> {
    pub fn build_root(&mut self, old: Slot) -> Result<Slot, Error> {
        self.build(&[0; 3], root_level(self.world), old)
    }

    #[inline(always)] // So that a leaf takes no frame of the recursion.
    fn build(&mut self, origin: &Point, level: u32, old: Slot) -> Result<Slot, Error> {
        let leaf = match self.survey(origin, level, old) {
            Some(leaf) => leaf,
            None if level == SECTOR_LEVEL => self.build_sector(origin, old)?,
            None => return self.build_branch(origin, level, old),
        };
        Ok(self.replace(origin, level, old, leaf))
    }

    /// Recurses once for each level above a sector, so at most 10 deep. To keep the stack low, its steps are not inlined.
    fn build_branch(&mut self, origin: &Point, level: u32, old: Slot) -> Result<Slot, Error> {
        let mut children = [Slot::BLOCKED; 8];
        for (slot, child) in children.iter_mut().zip(0..) {
            let corner = octant(origin, child, 1 << (level - 1));
            *slot = self.build(&corner, level - 1, self.child_of(old, child, &corner, level - 1))?;
        }
        self.merge(origin, level, &children, old)
    }

    /// The child of an old cube, whether or not that was a branch.
    #[inline(never)]
    fn child_of(&self, old: Slot, child: u32, origin: &Point, level: u32) -> Slot {
        let is_blocked = old == Slot::BLOCKED || self.stations_of(origin, level).is_empty();
        old.child(self.store.body(), child).unwrap_or(if is_blocked { Slot::BLOCKED } else { EMPTY_CUBE })
    }

    /// What a cube becomes, if the octree tells at once.
    #[inline(never)]
    fn survey(&self, origin: &Point, level: u32, old: Slot) -> Option<Slot> {
        if self.touched_of(origin, level).is_empty() {
            return Some(old);
        }
        let stations = self.stations_of(origin, level);
        match self.tree().content_at(origin, level) {
            FULL => Some(Slot::BLOCKED),
            EMPTY if self.is_clear_around(&stations) && self.is_alike_throughout(&stations) => Some(EMPTY_CUBE),
            _ => None,
        }
    }

    /// Gives the old cube if the new leaf is the same, and otherwise notes the change.
    #[inline(never)]
    fn replace(&mut self, origin: &Point, level: u32, old: Slot, new: Slot) -> Slot {
        if new == old || new == EMPTY_CUBE && self.is_empty_cube(old) {
            return old;
        }
        let touched = self.touched_of(origin, level);
        let last = each(&touched.hi, |at| at | (SECTOR - 1));
        *self.changed = self.changed.union(&Bounds { lo: cube_origin(&touched.lo, SECTOR_LEVEL), hi: last });
        self.retire_all(old);
        new
    }

    #[inline(never)]
    fn build_sector(&mut self, origin: &Point, old: Slot) -> Result<Slot, Error> {
        let (stations, (body, draft)) = (&self.stations_of(origin, SECTOR_LEVEL), self.store.draft());
        let tree = Octree { voxels: *self.world, body, root: self.root };
        find_free_stations(self.sector, &tree, self.girth, stations, draft.spare)?;
        self.add_cells(stations, old)
    }

    /// What the sector at hand becomes.
    #[inline(never)]
    fn add_cells(&mut self, stations: &Bounds, old: Slot) -> Result<Slot, Error> {
        let (mut free, mut blocked) = (0, 0);
        change_rows(self.sector, stations, |row, _, _, inside| {
            (free, blocked) = (free | *row, blocked | *row ^ inside)
        });
        if free == 0 || blocked == 0 && self.is_alike_throughout(stations) {
            return Ok(if free == 0 { Slot::BLOCKED } else { EMPTY_CUBE });
        }
        let (body, mut draft) = self.store.draft();
        draft_cells(self.sector, stations, self.girth, &Zones::of(body), &mut draft)?;
        if old.cells(body) == draft.from(0) {
            return Ok(old);
        }
        let len = draft.len;
        Ok(Slot::new(Kind::Cells, self.store.keep(len)))
    }

    #[inline(never)]
    fn merge(&mut self, origin: &Point, level: u32, children: &[Slot; 8], old: Slot) -> Result<Slot, Error> {
        let (mut is_as_before, mut is_empty) = (true, true);
        for (&slot, child) in children.iter().zip(0..) {
            let corner = octant(origin, child, 1 << (level - 1));
            is_as_before &= slot == self.child_of(old, child, &corner, level - 1);
            is_empty &= self.is_empty_cube(slot) || self.stations_of(&corner, level - 1).is_empty();
        }
        // A zone can split or join empty cubes, and change no station.
        is_empty &= self.is_alike_throughout(&self.stations_of(origin, level));
        if is_as_before && is_empty == self.is_empty_cube(old) {
            return Ok(old);
        }
        self.retire(old);
        if is_empty {
            children.iter().for_each(|&child| self.retire(child));
            Ok(EMPTY_CUBE)
        } else if *children == [Slot::BLOCKED; 8] {
            Ok(Slot::BLOCKED)
        } else {
            Ok(Slot::new(Kind::Branch, self.store.add(branch_words(children))?))
        }
    }

    fn stations_of(&self, origin: &Point, level: u32) -> Bounds {
        Bounds::cube(origin, level, &self.girth.stations_within(self.world))
    }

    /// The stations of a cube that may have changed.
    fn touched_of(&self, origin: &Point, level: u32) -> Bounds {
        self.stations_of(origin, level).intersection(&self.girth.stations_around(self.area))
    }

    fn tree(&self) -> Octree<'_> {
        Octree { voxels: *self.world, body: self.store.body(), root: self.root }
    }

    fn is_empty_cube(&self, slot: Slot) -> bool {
        slot.cells_address(self.store.body()) == Some(0)
    }

    /// Whether the agent is free at all these stations, whose own voxels are. "No" may be wrong.
    fn is_clear_around(&self, stations: &Bounds) -> bool {
        self.girth.is_small() || self.tree().occupancy(&self.girth.voxels_around(stations)) == Occupancy::Empty
    }

    /// Whether all these stations lie in the same zones. "No" may be wrong.
    #[inline(never)]
    fn is_alike_throughout(&self, stations: &Bounds) -> bool {
        Zones::of(self.store.body()).around(self.girth, stations).all(|(zone, _)| zone.encloses(stations))
    }

    /// Retires the blocks of an old cube, but not those of its children.
    fn retire(&mut self, old: Slot) {
        if let Kind::Branch | Kind::Group = old.kind() {
            self.store.retire(old.address());
            old.cells_address(self.store.body()).filter(|&cells| cells != 0).inspect(|&cells| self.store.retire(cells));
        }
    }

    /// Recurses as deep as [`Self::build`].
    fn retire_all(&mut self, old: Slot) {
        self.retire(old);
        for child in 0..8 {
            old.child(self.store.body(), child).inspect(|&below| self.retire_all(below));
        }
    }
}
