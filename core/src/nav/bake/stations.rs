//! The stations of one sector at which an agent is free, and those at which it touches a zone.

use super::sector::{SIDE, Sector, copy_into, for_each_blocked_run, run, set_free};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::blob::body::Long;
use crate::nav::blob::octree::{Octree, SECTOR, SECTOR_LEVEL};
use crate::nav::geometry::{Bounds, Girth, Point, cube_origin, each};

/// The spare words that [`find_free_stations`] works in.
pub(super) fn working_words(girth: Girth) -> usize {
    let (below, above) = girth.span();
    if girth.is_small() { 0 } else { (SIDE + (below + above) as usize).pow(2) }
}

/// Sets those of some `stations` of one sector that are free, and clears all else.
pub(super) fn find_free_stations(
    sector: &mut Sector,
    tree: &Octree<'_>,
    girth: Girth,
    stations: &Bounds,
    spare: &mut [Long],
) -> Result<(), Error> {
    let origin = &cube_origin(&stations.lo, SECTOR_LEVEL);
    *sector = Sector::default();
    if !girth.is_small() {
        return find_for_wide_agent(sector, tree, girth, (origin, stations), spare);
    }
    copy_into(sector, origin, tree, stations);
    Ok(())
}

#[inline(never)] // Its locals are not to lie on the stack in a bake for a point.
fn find_for_wide_agent(
    sector: &mut Sector,
    tree: &Octree<'_>,
    girth: Girth,
    (origin, stations): (&Point, &Bounds),
    spare: &mut [Long],
) -> Result<(), Error> {
    let (rows, (below, above)) = (spare.get_mut(..working_words(girth)).ok_or(Error::Full)?, girth.span());
    let side = SIDE + (below + above) as usize;
    rows.fill([0; 8]);
    for_each_blocked_run(tree, &girth.voxels_around(stations), &each(origin, |at| at - below), &mut |y, z, bits| {
        if let Some(row) = rows.get_mut(z * side + y).surely_some() {
            *row = (u64::from_le_bytes(*row) | bits).to_le_bytes();
        }
    });
    set_free(sector, stations, true);
    clear_touching(sector, girth, rows, side);
    Ok(())
}

/// Clears the stations that touch a blocked voxel of `rows`, a square of this `side` that has all those within reach.
///
/// A sphere is a bundle of runs along x. The rows are smeared a voxel wider at a time, and at each width they are laid
/// over the sector once for each run that is so long.
fn clear_touching(sector: &mut Sector, girth: Girth, rows: &mut [Long], side: usize) {
    let (below, above) = girth.span();
    for reach in 0..above + 1 {
        let (once, twice) = if reach == 0 { (below - above, 0) } else { (1, 2) };
        for row in rows.iter_mut() {
            let bits = u64::from_le_bytes(*row);
            *row = (bits | bits >> once | bits >> twice).to_le_bytes();
        }
        for dz in -below..above + 1 {
            for dy in -below..above + 1 {
                if girth.touches(&[reach, dy, dz]) && !girth.touches(&[reach + 1, dy, dz]) {
                    let first = (dz + below) as usize * side + (dy + below) as usize;
                    clear_under(sector, rows.get(first..).surely(), side, above - reach);
                }
            }
        }
    }
}

fn clear_under(sector: &mut Sector, rows: &[Long], side: usize, shift: i32) {
    for (z, layer) in sector.iter_mut().enumerate() {
        for (free, blocked) in layer.iter_mut().zip(rows.get(z * side..z * side + SIDE).surely()) {
            *free &= !((u64::from_le_bytes(*blocked) >> shift) as u16);
        }
    }
}

/// The stations of one row of the sector at `origin` at which the agent touches `zone`.
pub(super) fn row_in_zone(girth: Girth, zone: &Bounds, origin: &Point, row: usize) -> u16 {
    let (zone, y, z) = (zone.relative_to(origin), row as i32 % SECTOR, row as i32 / SECTOR);
    let [_, nearest_y, nearest_z] = zone.nearest_to(&[0, y, z]);
    let span = girth.span_in_row(nearest_y - y, nearest_z - z);
    span.map_or(0, |(below, above)| run(zone.lo[0] - above, zone.hi[0] + below))
}
