//! What each line claims of the ground beside it, and the count of where the borders of each region start and end.

use super::line::{HOLE, Line, MAX_REGION, SHELL};
use crate::base::index::NONE;
use crate::tess::collections::{Table, Tally, tag};
use crate::tess::failure::Stop;
use crate::tess::geometry::Point;

/// That a region lies to one side of a line: [`SIDE`] with the region for a polyline, the region alone for a ring, or
/// zero for no claim.
pub(crate) type Claim = u32;

/// The bit that marks the claim of a polyline's side.
pub(crate) const SIDE: Claim = MAX_REGION + 1;

pub(crate) const fn side_claim(region: u32) -> Claim {
    if region == 0 { 0 } else { SIDE | region }
}

/// The region of a claim that the side of a polyline makes.
pub(crate) const fn side_region(claim: Claim) -> Option<u32> {
    if claim & SIDE != 0 { Some(claim & MAX_REGION) } else { None }
}

/// What is known of a line.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    /// To its left, and to its right. A ring has its region as the first.
    pub claims: [Claim; 2],
    /// Of a polygon's ring: the index of the shell. Otherwise `NONE`.
    pub shell: u32,
    /// All the claims to its left and right where it was last crossed. Mostly they are the same at the next place.
    pub last_between: [Tally; 2],
}

impl Sides {
    pub(super) fn new(claims: [Claim; 2], shell: u32) -> Self {
        Self { claims, shell, last_between: if shell == NONE { claims.map(Tally::of) } else { [Tally::UNKNOWN; 2] } }
    }

    /// Whether to cross it twice in one direction is to undo the first crossing.
    pub const fn toggles(&self) -> bool {
        (self.claims[0] | self.claims[1]) & SIDE == 0
    }
}

/// The index of the shell of a line's polygon, or `NONE` if it is of none. `None` if its regions are not valid.
pub(super) fn shell_of(line: &Line, index: u32, previous: Option<&Sides>) -> Option<u32> {
    match (line.inside, line.left, line.right) {
        (0, 0..=MAX_REGION, 0..=MAX_REGION) | (1..=MAX_REGION, 0, 0) => Some(NONE),
        (1..=MAX_REGION, SHELL, 0) => Some(index),
        (1..=MAX_REGION, HOLE, 0) => {
            previous.filter(|ring| ring.shell != NONE && ring.claims[0] == line.inside).map(|ring| ring.shell)
        }
        _ => None,
    }
}

/// Claims the left of a polyline for a region, and counts its ends. If an earlier line with the same hash has done so,
/// this one is the same border again and claims nothing.
pub(super) fn claim_left(
    table: &mut Table<'_>,
    region: u32,
    [start, end]: [Point; 2],
    hash: u64,
) -> Result<Claim, Stop> {
    let seen = table.value([tag::SIDE, region, hash as u32, (hash >> 32) as u32])?;
    if core::mem::replace(seen, 1) != 0 || region == 0 {
        return Ok(0);
    }
    *loose_ends(table, region, start)? += 1;
    *loose_ends(table, region, end)? -= 1;
    Ok(side_claim(region))
}

/// How many more of a region's borders start at a point than end there.
pub(super) fn loose_ends<'a>(table: &'a mut Table<'_>, region: u32, at: Point) -> Result<&'a mut i32, Stop> {
    table.value([tag::END, region, at.x as u32, at.y as u32])
}

/// Notes that only the edge of the domain closes a region.
pub(super) fn leave_open(table: &mut Table<'_>, region: u32) -> Result<(), Stop> {
    *table.value([tag::OPEN, region, 0, 0])? = 1;
    Ok(())
}

pub(crate) fn is_left_open(table: &mut Table<'_>, region: u32) -> Result<bool, Stop> {
    Ok(*table.value([tag::OPEN, region, 0, 0])? != 0)
}
