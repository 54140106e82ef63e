//! Finds the air that no box may take: the middle of each passage, and all that is far from the solid.
//!
//! A passage is where an empty ball is wedged: moving it gives it little room to grow. That holds in a tube, a corridor
//! or a doorway at any angle, and not in the corner of a room. There boxes stay within a quarter of the ball's radius.

use core::ops::Range;

use super::distance::Distances;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::prepare::{CountedGrid, VoxelBox, table_len};
use crate::math::int::sqrt;
use crate::voxel::{BitGrid, Window};

/// In voxels. A narrower gap is a crack, and the grid cannot tell it from a corner.
const LEAST_RADIUS: i32 = 3;

/// In quarters of a voxel: a box's corner lies past its last voxel's centre, and a sheet's voxels stand out from it.
const ROUNDING_QUARTERS: i32 = 6;

/// The most that the slack may be, so that every radius fits a byte.
const MOST_SLACK: u32 = 32;

/// A wedged ball serves the centres within one part in this many of its radius, unless their squared radii are under so
/// many fifths of its own. Serving more takes less time, but follows a narrowing less closely.
const SERVED_PART: i32 = 3;
const SMALLER_FIFTHS: i32 = 4;

/// A second, looser allowance reaches the corners of a square passage. It is one part in this many of the radius.
const LOOSE_PART: i32 = 5;

/// A ridge's squared slope is under this many sixteenths. More would find passages that widen faster, and test more
/// voxels.
const RIDGE_SIXTEENTHS: i64 = 6;

/// A ball is wedged if no move lets its square grow past this many quarters: its radius by a third. More would take the
/// corners of rooms for passages.
const WEDGED_QUARTERS: i32 = 7;

/// A trial move is three quarters of the radius long. For a move along one, two or three axes, this is the square of
/// twice its part along each, in eighths of the radius's.
const MOVE_EIGHTHS: [i32; 3] = [18, 9, 6];

/// In voxels.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// How far from the solid boxes may reach, away from passages.
    pub slack: u32,
    /// Nothing passes through a gap of less than twice this.
    pub least_radius: u32,
}

/// Adds the bytes that [`find`] takes.
pub(super) fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
    match table_len(window) {
        0 => size,
        // The distances, and two more bytes for each voxel, borrow the table's room.
        corners => size.add::<u64>(window.all_words()).add::<u32>(corners),
    }
}

/// The voxels that must stay free.
///
/// A grid that is small enough for a board gets none: it has no room for the distances, and its passages are cracks.
#[inline(never)]
pub(super) fn find<'a>(
    solid: &BitGrid<&[u64]>,
    limits: Limits,
    scratch: &mut Scratch<'a>,
) -> Result<Option<CountedGrid<'a>>, Error> {
    if table_len(&solid.window()) == 0 {
        return Ok(None);
    }
    let words = scratch.take(solid.words().len(), 0).or_internal()?;
    mark(solid, limits, words, scratch.lend())?;
    let mut free = CountedGrid::without_table(BitGrid::new(solid.window(), &*words).or_internal()?);
    free.add_table(scratch);
    Ok(Some(free))
}

fn mark(solid: &BitGrid<&[u64]>, limits: Limits, free: &mut [u64], mut scratch: Scratch<'_>) -> Result<(), Error> {
    let slack_quarters = 4 * limits.slack.min(MOST_SLACK) as i32;
    // A wider passage asks for no more than the slack does.
    let widest = slack_quarters + ROUNDING_QUARTERS;
    // A trial move must see balls that are larger by a third.
    let distances = Distances::new(solid, (widest * 4 / 3 + 1) as u8, &mut scratch)?;
    let allowances = scratch.take(distances.squares.len(), slack_quarters as u8).or_internal()?;
    let narrowest = (limits.least_radius.min(u8::MAX.into()) as i32).max(LEAST_RADIUS);
    tighten_in_passages(allowances, &distances, narrowest.pow(2)..widest.pow(2), scratch)?;

    let (width, row_words) = ((distances.size[0] as usize).max(1), solid.window().row_words().max(1));
    let rows = distances.squares.chunks(width).zip(allowances.chunks(width));
    for (words, (squares, allowances)) in free.chunks_mut(row_words).zip(rows) {
        for (word, (squares, allowances)) in words.iter_mut().zip(squares.chunks(64).zip(allowances.chunks(64))) {
            *word = (0..64).zip(squares.iter().zip(allowances)).fold(0, |bits, (bit, (&square, &quarters))| {
                bits | u64::from(square > u16::from(quarters).pow(2) / 16) << bit
            });
        }
    }
    Ok(())
}

/// Lowers each voxel's allowance, which says in quarters of a voxel how far from the solid a box may reach there.
fn tighten_in_passages(
    allowances: &mut [u8],
    distances: &Distances<'_>,
    squared_radii: Range<i32>,
    mut scratch: Scratch<'_>,
) -> Result<(), Error> {
    // For each voxel, the radius of the wedged ball that serves it.
    let served = scratch.take(distances.squares.len(), u8::MAX).or_internal()?;
    let [width, height, depth] = distances.size.map(|side| side as u32);
    let rows = VoxelBox::of_size([1, height, depth]).iter().zip(distances.squares.chunks((width as usize).max(1)));
    for ([_, y, z], squares) in rows {
        for (x, square) in (0..).zip(squares.iter().map(|&square| i32::from(square))) {
            let centre = [x, y as i32, z as i32];
            let is_new = |&radius: &u8| 5 * square < SMALLER_FIFTHS * i32::from(radius).pow(2);
            if squared_radii.contains(&square)
                && is_on_ridge(distances, centre, square)
                && served.get(distances.index(centre)).surely_some().is_some_and(is_new)
                && is_wedged(distances, centre, square)
            {
                let radius = sqrt(square as u64) as i32;
                lower_in_ball(served, distances, centre, radius / SERVED_PART, radius as u8);
                // A ball that is larger by the allowance binds nothing beyond the walls.
                for quarters in [(radius - ROUNDING_QUARTERS).max(0), 4 * radius / LOOSE_PART] {
                    lower_in_ball(allowances, distances, centre, radius + quarters / 4, quarters as u8);
                }
            }
        }
    }
    Ok(())
}

/// Whether the distance has a gentle slope here. The slope is 1 wherever a single point of the solid is nearest.
fn is_on_ridge(distances: &Distances<'_>, centre: [i32; 3], square: i32) -> bool {
    let (index, mut stride, mut steepness) = (distances.index(centre), 1, 0);
    let square_at = |index: usize| distances.squares.get(index).map(|&square| i64::from(square)).surely();
    for (at, side) in centre.into_iter().zip(distances.size) {
        let (below, above) = (usize::from(at > 0), usize::from(at + 1 < side));
        let rise = square_at(index + above * stride) - square_at(index - below * stride);
        steepness += (rise * (3 - below - above) as i64).pow(2);
        stride *= side as usize;
    }
    // Over two voxels a square rises by four times the distance times the slope.
    steepness < RIDGE_SIXTEENTHS * i64::from(square)
}

/// Whether none of 26 trial moves gives the ball much room to grow.
fn is_wedged(distances: &Distances<'_>, centre: [i32; 3], square: i32) -> bool {
    let lengths = MOVE_EIGHTHS.map(|eighths| (sqrt((eighths * square / 8) as u64) as i32 + 1) / 2);
    VoxelBox::of_size([3; 3]).iter().all(|direction| {
        let axes = direction.iter().filter(|&&part| part != 1).count();
        let length = lengths.get(axes.wrapping_sub(1)).copied().unwrap_or(0);
        let moved = core::array::from_fn(|axis| centre[axis] + (direction[axis] as i32 - 1) * length);
        4 * distances.at(moved) <= WEDGED_QUARTERS * square
    })
}

/// Lowers to `value` those of a grid's values that lie in a ball.
fn lower_in_ball(values: &mut [u8], grid: &Distances<'_>, [x, y, z]: [i32; 3], radius: i32, value: u8) {
    let [width, height, depth] = grid.size;
    for slice in (z - radius).max(0)..(z + radius + 1).min(depth) {
        let mut half = radius;
        for rise in 0..=radius {
            while half >= 0 && half.pow(2) + rise.pow(2) + (slice - z).pow(2) > radius * (radius + 1) {
                half -= 1;
            }
            for row in [y - rise, y + rise].into_iter().filter(|row| half >= 0 && (0..height).contains(row)) {
                let [first, end] = [(x - half).max(0), (x + half + 1).min(width)].map(|x| grid.index([x, row, slice]));
                values.get_mut(first..end).surely().iter_mut().for_each(|old| *old = value.min(*old));
            }
        }
    }
}
