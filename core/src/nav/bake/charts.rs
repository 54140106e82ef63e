//! The steps that bring one chart up to date: its cells, its gates, and numbers for its new chambers.

use super::cells::CellBuilder;
use super::flood::Atlas;
use super::gates::GateBuilder;
use super::sector::Sector;
use super::store::Store;
use crate::Error;
use crate::nav::blob::chart::{Chart, Cubes, Slot};
use crate::nav::blob::directory::Entry;
use crate::nav::blob::group::Chamber;
use crate::nav::geometry::Bounds;

pub(crate) struct Rebuilt {
    pub entry: Entry,
    /// How many of its chambers the old chart lacks.
    pub added_chambers: u32,
}

/// Builds a chart anew around the voxels of `area`, for the octree under `root`. The old chart stays whole, and the new
/// chambers have no region yet.
#[inline(never)] // Its locals would lie on the stack under the octree's recursion.
pub(crate) fn rebuild_chart(
    store: &mut Store<'_>,
    (world, root): (&Bounds, u64),
    old: &Entry,
    area: &Bounds,
    sector: &mut Sector,
) -> Result<Rebuilt, Error> {
    let girth = old.girth();
    let mut cells = CellBuilder::new(store, (world, root), girth, area, sector);
    let (root, changed) = (cells.build_root(old.root)?, &{ cells.changed });
    let root = GateBuilder { store, world, girth, root, changed }.build_root(old.root)?;
    Ok(recounted(old, &Chart::new(store.body(), root, girth, world)))
}

#[inline(never)]
fn recounted(old: &Entry, chart: &Chart<'_>) -> Rebuilt {
    let count = |own: Slot, other: Slot| {
        let (chart, mut cubes, mut cells, mut chambers) =
            (Chart { root: own, ..*chart }, Cubes::new(&chart.stations), 0, 0);
        while let Some(group) = chart.next_group_not_in(other, &mut cubes) {
            cells += group.cells(chart.body).len() as u32;
            chambers += group.chamber_count(chart.body);
        }
        (cells, chambers)
    };
    let ((added_cells, added_chambers), (lost_cells, lost_chambers)) =
        (count(chart.root, old.root), count(old.root, chart.root));
    let (cells, chambers) = (old.cells + added_cells - lost_cells, old.chambers + added_chambers - lost_chambers);
    Rebuilt { entry: Entry { root: chart.root, cells, chambers, ..*old }, added_chambers }
}

/// Visits the chambers that the chart under `own` has, and the one under `other` lacks.
pub(crate) fn for_each_chamber_not_in(
    atlas: &mut Atlas<'_>,
    [own, other]: [Slot; 2],
    visit: &mut dyn FnMut(&mut Atlas<'_>, &Chamber) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut cubes = Cubes::new(&atlas.chart(own).stations);
    while let Some(group) = atlas.chart(own).next_group_not_in(other, &mut cubes) {
        group.chambers(atlas.chart(own).body).try_for_each(|chamber| visit(atlas, &chamber))?;
    }
    Ok(())
}
