//! The chambers beside one, taken one at a time, so that regions can be written in between.

use super::atlas::Atlas;
use crate::base::index::Indexed;
use crate::nav::blob::chart::{Chart, Cubes, Slot};
use crate::nav::blob::gates::sector_beside;
use crate::nav::blob::group::Chamber;
use crate::nav::blob::patch::{INSIDE, Patch};
use crate::nav::geometry::Bounds;

pub(crate) struct Neighbours<'a> {
    of: &'a Chamber,
    /// How many of its gates have been taken or, for an empty cube, how many of its sides have been begun.
    taken: usize,
    /// The cubes that are left on that side, and the next chamber of the one in hand.
    cubes: Cubes,
    candidate: Option<Chamber>,
}

impl<'a> Neighbours<'a> {
    pub fn of(chamber: &'a Chamber) -> Self {
        Self { of: chamber, taken: 0, cubes: Cubes::new(&Bounds::NOTHING), candidate: None }
    }

    /// The next one in the chart under `root`.
    #[inline(never)] // Its locals would lie on the stack under a flood.
    pub fn next(&mut self, atlas: &Atlas<'_>, root: Slot) -> Option<Chamber> {
        let chart = &atlas.chart(root);
        if self.of.group.cells_address(chart.body) == 0 {
            return self.next_to_cube(chart);
        }
        let gate = Patch::read(&self.of.gates(chart.body).at(self.taken as u32)?);
        self.taken += 1;
        Some(chart.group_at(&sector_beside(&self.of.group.origin, gate.side()))?.chamber(gate.chamber()))
    }

    /// An empty cube has no gates. It meets the empty cubes on its sides, and the chambers there with a gate to it.
    fn next_to_cube(&mut self, chart: &Chart<'_>) -> Option<Chamber> {
        loop {
            if let Some(own) = self.candidate.take().filter(|own| own.number < own.group.chamber_count(chart.body)) {
                self.candidate = Some(own.group.chamber(own.number + 1));
                let leads_back = |gate| Patch::read(gate).side() == (self.taken - 1) ^ 1;
                if own.group.cells_address(chart.body) == 0 || own.gates(chart.body).iter().any(leads_back) {
                    return Some(own);
                }
            } else if let Some(group) = chart.next_group_not_in(Slot::BLOCKED, &mut self.cubes) {
                self.candidate = Some(group.chamber(0));
            } else if self.taken < INSIDE {
                self.cubes =
                    Cubes::new(&chart.cube_of(&self.of.group).beyond(self.taken).intersection(&chart.stations));
                self.taken += 1;
            } else {
                return None;
            }
        }
    }
}
