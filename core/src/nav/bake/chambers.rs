//! Cuts the free stations of one sector into cells, and sorts those into chambers.

use super::boxes::drain_cells;
use super::sector::{SECTOR_WORDS, SIDE, Sector};
use super::stations::row_in_zone;
use super::store::Draft;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::blob::octree::SECTOR_LEVEL;
use crate::nav::blob::patch::{LAST_CELL, Patch, Sieve};
use crate::nav::blob::zones::Zones;
use crate::nav::geometry::{Bounds, Girth, cube_origin};

/// The most zones that an agent may touch within one cube of 16³ voxels.
pub const MAX_ZONES_AT_A_PLACE: usize = 64;

/// Drafts the block of a sector's cells: each chamber's in turn, with the last one marked. It leaves `sector` cleared.
pub(super) fn draft_cells(
    sector: &mut Sector,
    stations: &Bounds,
    girth: Girth,
    zones: &Zones<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), Error> {
    match zones.around(girth, stations).count() {
        0 => _ = add_chambers(sector, false, 0, draft)?,
        1..=MAX_ZONES_AT_A_PLACE => add_chambers_by_zone(sector, stations, girth, zones, draft)?,
        _ => return Err(Error::OutOfRange),
    }
    let last = draft.from(0).last_mut().or_internal()?;
    *last = Patch::read(last).on_side(LAST_CELL).stored();
    Ok(())
}

/// Again and again, takes out the stations that are in just the same zones as the first one left. The rest wait in
/// the last of the spare words.
#[inline(never)] // Its locals are not to lie on the stack where there are no zones.
fn add_chambers_by_zone(
    sector: &mut Sector,
    stations: &Bounds,
    girth: Girth,
    zones: &Zones<'_>,
    draft: &mut Draft<'_>,
) -> Result<(), Error> {
    let (spare, left) = draft.spare.split_last_chunk_mut::<SECTOR_WORDS>().ok_or(Error::Full)?;
    let (left, cells, mut chambers) = (left.as_flattened_mut().as_chunks_mut().0, &mut Draft { spare, len: 0 }, 0);
    left.iter_mut().zip(sector.as_flattened()).for_each(|(left, bits)| *left = bits.to_le_bytes());
    while let Some(first_row) = left.iter().position(|bits| *bits != [0; 2]) {
        sector.as_flattened_mut().iter_mut().zip(&*left).for_each(|(bits, left)| *bits = u16::from_le_bytes(*left));
        let is_zoned = keep_alike(sector, first_row, stations, girth, zones);
        for (left, taken) in left.iter_mut().zip(sector.as_flattened()) {
            *left = (u16::from_le_bytes(*left) & !taken).to_le_bytes();
        }
        chambers = add_chambers(sector, is_zoned, chambers, cells)?;
    }
    draft.len = cells.len;
    Ok(())
}

/// Keeps the stations that are in just the same zones as the first one of a row, and says whether that is in any.
#[inline(never)] // Its locals would lie on the stack under `add_chambers`.
fn keep_alike(sector: &mut Sector, first_row: usize, stations: &Bounds, girth: Girth, zones: &Zones<'_>) -> bool {
    let (origin, bits) = (cube_origin(&stations.lo, SECTOR_LEVEL), sector.as_flattened()[first_row % (SIDE * SIDE)]);
    let (first_bit, mut is_zoned) = (bits & bits.wrapping_neg(), false);
    for (zone, _) in zones.around(girth, stations) {
        let is_inside = row_in_zone(girth, &zone, &origin, first_row) & first_bit != 0;
        for (row, bits) in sector.as_flattened_mut().iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            let inside = row_in_zone(girth, &zone, &origin, row);
            *bits &= if is_inside { inside } else { !inside };
        }
        is_zoned |= is_inside;
    }
    is_zoned
}

/// Adds the cells of `sector` as new chambers, and gives the number of chambers then.
///
/// A breadth-first search, whose queue is the list itself: each cell that it meets is swapped to the front of the rest.
#[inline(never)] // One copy for both callers.
fn add_chambers(sector: &mut Sector, is_zoned: bool, mut chambers: u32, draft: &mut Draft<'_>) -> Result<u32, Error> {
    let first = draft.len;
    drain_cells(sector, is_zoned, draft)?;
    let (cells, mut met) = (draft.from(first), 0);
    for next in 0..cells.len() {
        if next == met {
            (chambers, met) = (chambers + 1, met + 1);
        }
        let cell = cells.get_mut(next).or_internal()?;
        let (patch, mut from) = (Patch::read(cell).in_chamber(chambers - 1), met);
        *cell = patch.stored();
        let beside = Sieve::around(patch, 1);
        while let Some(skipped) = cells.get(from..).surely().iter().position(|cell| beside.passes(Patch::read(cell))) {
            if let Some([unmet, .., found]) = cells.get_mut(met..from + skipped + 1) {
                core::mem::swap(unmet, found);
            }
            (met, from) = (met + 1, from + skipped + 1);
        }
    }
    Ok(chambers)
}
