//! The steps that bring one chart up to date: its cells, its gates, and numbers for its new chambers.

use super::atlas::Atlas;
use super::cells::CellBuilder;
use super::gates::GateBuilder;
use super::sector::Sector;
use super::store::Store;
use crate::Error;
use crate::nav::blob::chart::{Chart, Cubes, Slot};
use crate::nav::blob::directory::Entry;
use crate::nav::blob::group::{Chamber, Group};
use crate::nav::geometry::Bounds;

/// Builds a chart anew around the voxels of `area`, for the octree under `root`, and gives the number of chambers that
/// the old chart lacks. That one stays whole, and the new chambers have no region yet.
pub(crate) fn rebuild_chart(
    store: &mut Store<'_>,
    (world, root): (&Bounds, u64),
    entry: &mut Entry,
    area: &Bounds,
    sector: &mut Sector,
) -> Result<u32, Error> {
    let (girth, changed) = (entry.girth(), &mut { Bounds::NOTHING });
    let root = CellBuilder { store, world, root, girth, area, sector, changed }.build_root(entry.root)?;
    let root = GateBuilder { store, world, girth, root, changed }.build_root(entry.root)?;
    Ok(switch_root(entry, root, store, world))
}

#[inline(never)] // Here and below: their locals would lie on the stack under a recursion.
fn switch_root(entry: &mut Entry, new: Slot, store: &Store<'_>, world: &Bounds) -> u32 {
    let count = |own: Slot, other: Slot| {
        let chart = Chart::new(store.body(), own, entry.girth(), world);
        let (mut cubes, mut cells, mut chambers) = (Cubes::new(&chart.stations), 0, 0);
        while let Some(group) = chart.next_group_not_in(other, &mut cubes) {
            cells += group.cells(chart.body).len() as u32;
            chambers += group.chamber_count(chart.body);
        }
        (cells, chambers)
    };
    let ((added_cells, added_chambers), (lost_cells, lost_chambers)) = (count(new, entry.root), count(entry.root, new));
    entry.root = new;
    entry.cells = entry.cells + added_cells - lost_cells;
    entry.chambers = entry.chambers + added_chambers - lost_chambers;
    added_chambers
}

/// Visits the chambers that the chart under `own` has, and the one under `other` lacks.
pub(crate) fn for_each_chamber_not_in(
    atlas: &mut Atlas<'_>,
    [own, other]: [Slot; 2],
    visit: &mut dyn FnMut(&mut Atlas<'_>, &Chamber) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut cubes = all_cubes(atlas);
    while let Some((group, count)) = next_group_not_in(atlas, [own, other], &mut cubes) {
        (0..count).try_for_each(|number| visit(atlas, &group.chamber(number)))?;
    }
    Ok(())
}

#[inline(never)]
fn all_cubes(atlas: &Atlas<'_>) -> Cubes {
    Cubes::new(&atlas.chart(Slot::BLOCKED).stations)
}

/// Also gives the number of its chambers.
#[inline(never)]
fn next_group_not_in(atlas: &Atlas<'_>, [own, other]: [Slot; 2], cubes: &mut Cubes) -> Option<(Group, u32)> {
    let chart = atlas.chart(own);
    chart.next_group_not_in(other, cubes).map(|group| (group, group.chamber_count(chart.body)))
}
