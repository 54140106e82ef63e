//! The ways from one chamber of a chart to the next.

use super::chart::Chart;
use super::group::{Chamber, ChamberName, Group};
use super::octree::SECTOR;
use super::patch::Patch;
use crate::nav::geometry::{Bounds, Point, add};

/// The way to the sector on each side, and then to the same one.
const TO_SECTOR: [Point; 8] = {
    let mut ways = [[0; 3]; 8];
    let mut axis = 0;
    while axis < 3 {
        (ways[2 * axis][axis], ways[2 * axis + 1][axis]) = (-SECTOR, SECTOR);
        axis += 1;
    }
    ways
};

/// The origin of the sector on one side of the sector at `origin`.
pub(crate) fn sector_beside(origin: &Point, side: usize) -> Point {
    add(origin, &TO_SECTOR[side % 8])
}

/// It names the chamber beyond, which a search has mostly met before and need not look up.
pub(crate) struct Gate {
    /// The origin of that chamber's group.
    pub origin: Point,
    /// Its place in the group.
    pub number: u32,
    /// The box around the stations of that chamber that lie beside this one.
    pub stations: Bounds,
    /// Whether a zone may hold that chamber.
    pub is_zoned: bool,
}

impl Chart<'_> {
    pub fn chamber_named(&self, name: ChamberName) -> Option<Chamber> {
        Some(self.group_at(&name.origin())?.chamber(name.number()))
    }

    pub fn chamber_beyond(&self, gate: &Gate) -> Option<Chamber> {
        Some(self.group_at(&gate.origin)?.chamber(gate.number))
    }

    /// Visits each chamber that shares part of a face with `from`, once.
    #[inline(always)] // So that `visit` goes into the loop over stored gates.
    pub fn for_each_gate<E>(&self, from: &Chamber, mut visit: impl FnMut(&Gate) -> Result<(), E>) -> Result<(), E> {
        if from.group.cells_address(self.body) == 0 {
            return self.for_each_gate_of_cube(&from.group, &mut visit);
        }
        for gate in from.gates(self.body).iter().map(Patch::read) {
            let (mut origin, is_zoned) = (sector_beside(&from.group.origin, gate.side()), gate.is_zoned());
            let stations = gate.stations(&origin);
            // An empty cube counts as zoned, and may be larger than a sector.
            if is_zoned {
                origin = self.group_at(&origin).map_or(origin, |group| group.origin);
            }
            visit(&Gate { origin, number: gate.chamber(), stations, is_zoned })?;
        }
        Ok(())
    }

    /// An empty cube stores no gates, since it may have thousands. They are those of its neighbours, turned round.
    #[inline(never)]
    fn for_each_gate_of_cube<E>(&self, from: &Group, visit: &mut dyn FnMut(&Gate) -> Result<(), E>) -> Result<(), E> {
        for side in 0..6 {
            let face = self.cube_of(from).beyond(side);
            for group in self.groups_in(&face) {
                let face = face.intersection(&self.cube_of(&group));
                if group.cells_address(self.body) == 0 {
                    visit(&Gate { origin: group.origin, number: 0, stations: face, is_zoned: true })?;
                    continue;
                }
                for to in group.chambers(self.body) {
                    if let Some(back) = to.gates(self.body).iter().map(Patch::read).find(|gate| gate.side() == side ^ 1)
                    {
                        let stations = back.stations(&group.origin).layer(side / 2, face.lo[side / 2]);
                        visit(&Gate { origin: group.origin, number: to.number, stations, is_zoned: true })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Some station of a chamber. All lie in the same zones.
    pub fn station_of(&self, chamber: &Chamber) -> Point {
        match chamber.cells(self.body).1.first() {
            Some(cell) => Patch::read(cell).stations(&chamber.group.origin).lo,
            None => self.cube_of(&chamber.group).lo,
        }
    }
}
