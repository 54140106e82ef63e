//! The fast code's store for the corners that lie well within a finest cell, as nearly all do.
//!
//! Such a corner is two bytes, and a bundle of them is tested against a stretch at once. The test is the exact one
//! modulo 2^16, so it never misses a corner, and seldom passes a bundle in vain. Corners that find no room here go to
//! the k-d tree of their leaf, with the same result.

use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::geometry::{Point, along, one_step_off};
use crate::tess::input::Stretch;

const LANES: usize = 16;
/// The most corners of a leaf that are bundled. Every search tests them all, so more would slow a crowded leaf.
const MAX_BUNDLED: u32 = 256;

#[derive(Clone, Copy)]
pub(crate) struct Bundle {
    /// From the south-west corner of the cell.
    xs: [u8; LANES],
    ys: [u8; LANES],
    /// The corners in this bundle and in those that follow, which are full.
    count: u32,
    next: u32,
}

impl Bundle {
    /// `low` is the south-west corner of its cell.
    pub(super) fn corners(&self, low: Point) -> impl Iterator<Item = Point> {
        let lanes = self.xs.iter().zip(&self.ys).take((self.count as usize - 1) % LANES + 1);
        lanes.map(move |(&x, &y)| Point::new(low.x + i32::from(x), low.y + i32::from(y)))
    }
}

/// The test of whether a corner is near a stretch, modulo 2^16.
pub(super) struct Sieve {
    /// The stretch's start, from the south-west corner of the cell.
    from: [u16; 2],
    /// What a step east and a step north add to a corner's offset from the stretch, and to its distance along it.
    to_offset: [u16; 2],
    to_distance: [u16; 2],
    /// The largest offset either way, and the largest distance less one. If those do not fit, all corners pass.
    margin: u16,
    length: u16,
}

impl Sieve {
    /// `low` is the south-west corner of the cell.
    #[inline]
    pub fn new(&Stretch { from, to, .. }: &Stretch, reach: i32, [ahead, aside]: [i64; 2], low: Point) -> Self {
        let (east, north) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        Self {
            from: from.minus(low).to_array().map(|steps| steps as u16),
            to_offset: [-north as u16, east as u16],
            to_distance: [(ahead * east - aside * north) as u16, (ahead * north + aside * east) as u16],
            margin: (i64::from(reach) * one_step_off(from, to)).min(u16::MAX.into()) as u16,
            length: u16::try_from(ahead * along(from, to, to) - 2).unwrap_or(u16::MAX),
        }
    }

    /// `false` only if none of a bundle's corners is near.
    #[inline(always)] // The sieve then stays in vector registers from one bundle to the next.
    pub fn passes(&self, bundle: &Bundle) -> bool {
        let mut passes = 0;
        for lane in 0..LANES {
            let x = u16::from(bundle.xs[lane]).wrapping_sub(self.from[0]);
            let y = u16::from(bundle.ys[lane]).wrapping_sub(self.from[1]);
            let sum = |[east, north]: [u16; 2]| east.wrapping_mul(x).wrapping_add(north.wrapping_mul(y));
            let is_beside = sum(self.to_offset).wrapping_add(self.margin) <= self.margin.saturating_add(self.margin);
            passes |= u16::from(is_beside & (sum(self.to_distance).wrapping_sub(1) <= self.length));
        }
        passes != 0
    }
}

/// Any number of chains of bundles, each known by the index of its first, or by `NONE` while it is empty.
pub(super) struct Bundles<'a>(pub List<'a, Bundle>);

impl Bundles<'_> {
    /// Adds a corner to the chain of its cell, even if that has it already. Gives whether there was room.
    #[inline]
    pub fn add(&mut self, first: &mut u32, corner: Point) -> bool {
        let count = self.0.get(*first as usize).map_or(0, |bundle| bundle.count);
        let lane = count as usize % LANES;
        if lane == 0 {
            if count == MAX_BUNDLED {
                return false;
            }
            let Ok(new) = self.0.add(Bundle { xs: [0; _], ys: [0; _], count, next: *first }) else { return false };
            *first = new;
        }
        let Some(bundle) = self.0.at_mut(*first).surely_some() else { return false };
        (bundle.xs[lane], bundle.ys[lane], bundle.count) = (corner.x as u8, corner.y as u8, count + 1);
        true
    }

    pub fn chain(&self, first: u32) -> impl Iterator<Item = &Bundle> {
        core::iter::successors(self.0.get(first as usize), |bundle| self.0.get(bundle.next as usize))
    }
}
