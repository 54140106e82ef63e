//! The cells that a search goes through, whichever way they are stored.

use super::chart::Chart;
use super::gates::sector_beside;
use super::group::{Chamber, Group};
use super::linked::Linked;
use super::octree::SECTOR_LEVEL;
use super::patch::{Patch, Sieve};
use crate::base::FAST_PATHS;
use crate::base::bits::set_bits;
use crate::base::cpu::callback;
use crate::nav::geometry::{Bounds, Girth, Point};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Graph<'a> {
    Charted(Chart<'a>),
    Linked(Linked<'a>),
}

/// A box of free stations.
pub(crate) struct Cell {
    /// No other cell of its graph has the same.
    pub number: u32,
    /// They may reach past the end of the world.
    pub stations: Bounds,
    /// Whether a zone may hold it.
    pub is_zoned: bool,
}

impl<'a> Graph<'a> {
    pub fn chart(&self) -> Option<&Chart<'a>> {
        match self {
            Self::Charted(chart) => Some(chart),
            Self::Linked(_) => None,
        }
    }

    /// The agent that the cells are free for.
    pub fn girth(&self) -> Girth {
        self.chart().map_or(Girth::new(0), |chart| chart.girth)
    }

    /// The cell that holds a station of the world, if that is free, and its region.
    pub fn locate(&self, station: &Point) -> Option<(Cell, u32)> {
        match self {
            Self::Charted(chart) => chart.locate(station).map(|(cell, chamber)| (cell, chamber.region(chart.body))),
            Self::Linked(linked) => linked.locate(station).map(|cell| (linked.cell(cell), linked.region(cell))),
        }
    }

    /// Visits the cells that overlap some `stations` of the cell numbered `own`, or share part of a face with them.
    pub fn for_each_beside<E>(
        &self,
        own: u32,
        stations: &Bounds,
        visit: &mut callback!(&Cell => Result<(), E>),
    ) -> Result<(), E> {
        match self {
            Self::Charted(chart) => chart.for_each_beside(stations, visit),
            Self::Linked(linked) => linked.for_each_beside(own, stations, visit),
        }
    }

    /// Visits the cells that reach into `stations`, with their regions.
    pub fn for_each_in(&self, stations: &Bounds, visit: &mut dyn FnMut(&Bounds, u32)) {
        let mut visit =
            |cell: &Cell, region: u32| cell.stations.overlaps(stations).then(|| visit(&cell.stations, region));
        match self {
            Self::Charted(chart) => {
                for chamber in chart.groups_in(stations).flat_map(|group| group.chambers(chart.body)) {
                    let mut visit = |cell: &Cell| Ok::<_, ()>(_ = visit(cell, chamber.region(chart.body)));
                    _ = chart.for_each_cell_of(&chamber.group, Some(chamber.number), stations, &mut visit);
                }
            }
            Self::Linked(linked) => {
                (0..linked.cell_count()).for_each(|cell| _ = visit(&linked.cell(cell), linked.region(cell)));
            }
        }
    }
}

impl Linked<'_> {
    #[inline(never)] // Its locals would lie on the stack under a chart's search too.
    fn for_each_beside<E>(
        &self,
        own: u32,
        stations: &Bounds,
        visit: &mut callback!(&Cell => Result<(), E>),
    ) -> Result<(), E> {
        let cells = [own].into_iter().chain(self.neighbours(own)).map(|cell| self.cell(cell));
        cells.filter(|cell| cell.stations.moves_to(stations) <= 1).try_for_each(|cell| visit(&cell))
    }

    fn cell(&self, number: u32) -> Cell {
        Cell { number, stations: self.voxels(number), is_zoned: false }
    }
}

impl Chart<'_> {
    /// The cell that holds a station of the world, if that is free, and its chamber.
    pub fn locate(&self, station: &Point) -> Option<(Cell, Chamber)> {
        let group = self.group_at(station).filter(|_| self.stations.contains(station))?;
        let address = group.cells_address(self.body);
        if address == 0 {
            return Some((self.cell_of_cube(&group), group.chamber(0)));
        }
        let sieve = Sieve::new(&Bounds::at(station), &group.origin, 0);
        let mut cells = group.cells(self.body).iter().map(Patch::read).enumerate();
        let (place, patch) = cells.find(|&(_, patch)| sieve.passes(patch))?;
        Some((cell_of_patch(patch, address + place as u32, &group), group.chamber(patch.chamber())))
    }

    #[inline(always)] // It has one caller.
    fn for_each_beside<E>(&self, stations: &Bounds, visit: &mut callback!(&Cell => Result<(), E>)) -> Result<(), E> {
        let Some(own) = self.group_at(&stations.lo) else { return Ok(()) };
        self.for_each_cell_of(&own, None, stations, visit)?;
        // Nothing lies beyond the sides of the world.
        let sides = stations.sides_against(&self.cube_of(&own)) & !stations.sides_against(&self.stations);
        for side in set_bits(sides.into()) {
            if FAST_PATHS && own.level == SECTOR_LEVEL {
                // No group is smaller, so there is only one on this side.
                let beside = self.group_at(&sector_beside(&own.origin, side));
                beside.map_or(Ok(()), |group| self.for_each_cell_of(&group, None, stations, visit))?;
            } else {
                let face = stations.beyond(side);
                self.groups_in(&face).try_for_each(|group| self.for_each_cell_of(&group, None, stations, visit))?;
            }
        }
        Ok(())
    }

    /// Visits the cells of a group, or of one `chamber` of it, that are within a move of `stations`. An empty cube is
    /// taken to be.
    #[inline(always)] // So that `visit` goes into the loop.
    pub fn for_each_cell_of<E>(
        &self,
        group: &Group,
        chamber: Option<u32>,
        stations: &Bounds,
        visit: &mut callback!(&Cell => Result<(), E>),
    ) -> Result<(), E> {
        let (first, cells) = match (group.cells_address(self.body), chamber) {
            (0, _) => return visit(&self.cell_of_cube(group)),
            (_, Some(number)) => group.chamber(number).cells(self.body),
            (address, None) => (address, group.cells(self.body)),
        };
        for place in Sieve::new(stations, &group.origin, 1).sift(cells) {
            let patch = cells.get(place).map_or(Patch::WHOLE, Patch::read);
            visit(&cell_of_patch(patch, first + place as u32, group))?;
        }
        Ok(())
    }

    fn cell_of_cube(&self, group: &Group) -> Cell {
        Cell { number: group.address, stations: self.cube_of(group), is_zoned: true }
    }
}

fn cell_of_patch(patch: Patch, address: u32, group: &Group) -> Cell {
    Cell { number: address, stations: patch.stations(&group.origin), is_zoned: patch.is_zoned() }
}
