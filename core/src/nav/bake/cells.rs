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
    store: &'a mut Store<'b>,
    world: &'a Bounds,
    /// That of the new octree.
    root: u64,
    girth: Girth,
    stations: Bounds,
    /// The stations that may have changed.
    area: Bounds,
    sector: &'a mut Sector,
    /// The box around the sectors that did.
    pub changed: Bounds,
}

impl<'a, 'b> CellBuilder<'a, 'b> {
    /// `area` has all voxels that have changed, or whose zones have.
    pub fn new(
        store: &'a mut Store<'b>,
        (world, root): (&'a Bounds, u64),
        girth: Girth,
        area: &Bounds,
        sector: &'a mut Sector,
    ) -> Self {
        let stations = girth.stations_within(world);
        let area = girth.stations_around(area).intersection(&stations);
        Self { store, world, root, girth, stations, area, sector, changed: Bounds::NOTHING }
    }

    pub fn build_root(&mut self, old: Slot) -> Result<Slot, Error> {
        self.build(&[0; 3], root_level(self.world), old)
    }

    /// Recurses once for each level above a sector, so at most 10 deep. To keep the stack low, its steps are not inlined.
    fn build(&mut self, origin: &Point, level: u32, old: Slot) -> Result<Slot, Error> {
        if let Some(leaf) = self.leaf(origin, level, old)? {
            return Ok(leaf);
        }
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
        let is_blocked = old == Slot::BLOCKED || Bounds::cube(origin, level, &self.stations).is_empty();
        old.child(self.store.body(), child).unwrap_or(if is_blocked { Slot::BLOCKED } else { EMPTY_CUBE })
    }

    /// What a cube becomes, unless it takes a look at its children to tell.
    #[inline(never)]
    fn leaf(&mut self, origin: &Point, level: u32, old: Slot) -> Result<Option<Slot>, Error> {
        let touched = Bounds::cube(origin, level, &self.area);
        if touched.is_empty() {
            return Ok(Some(old));
        }
        let stations = Bounds::cube(origin, level, &self.stations);
        let new = match self.tree().content_at(origin, level) {
            FULL => Slot::BLOCKED,
            EMPTY if self.is_clear_around(&stations) && self.is_alike_throughout(&stations) => EMPTY_CUBE,
            _ if level == SECTOR_LEVEL => self.build_sector(&stations, old)?,
            _ => return Ok(None),
        };
        if new == old || new == EMPTY_CUBE && self.is_empty_cube(old) {
            return Ok(Some(old));
        }
        let last = each(&touched.hi, |at| at | (SECTOR - 1));
        self.changed = self.changed.union(&Bounds { lo: cube_origin(&touched.lo, SECTOR_LEVEL), hi: last });
        self.retire_all(old);
        Ok(Some(new))
    }

    fn build_sector(&mut self, stations: &Bounds, old: Slot) -> Result<Slot, Error> {
        let is_alike = self.is_alike_throughout(stations);
        let (body, mut draft) = self.store.draft();
        let tree = Octree { voxels: *self.world, body, root: self.root };
        find_free_stations(self.sector, &tree, self.girth, stations, draft.spare)?;
        let (mut free, mut blocked) = (0, 0);
        change_rows(self.sector, stations, |row, _, _, inside| {
            (free, blocked) = (free | *row, blocked | *row ^ inside)
        });
        if free == 0 || blocked == 0 && is_alike {
            return Ok(if free == 0 { Slot::BLOCKED } else { EMPTY_CUBE });
        }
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
            is_empty &= self.is_empty_cube(slot) || Bounds::cube(&corner, level - 1, &self.stations).is_empty();
        }
        // A zone can split or join empty cubes, and change no station.
        is_empty &= self.is_alike_throughout(&Bounds::cube(origin, level, &self.stations));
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
