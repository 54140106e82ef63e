//! What a straight flight costs where zones have a cost.

use super::space::Space;
use crate::math::int::div_floor;
use crate::nav::blob::zones::{LEAST_RATE, PLAIN_RATE, RATE_BITS, priced};
use crate::nav::geometry::{Bounds, Girth, Point, distance, greater, lesser, voxel_at};

/// Parts of a flight are counted in 2⁻¹⁶.
const PART_BITS: u32 = 16;

impl Space<'_> {
    /// The flight's length, and more or less by what each zone adds for the part that touches it. For that, the agent
    /// counts as a cube.
    pub fn fare(&self, from: &Point, to: &Point) -> u32 {
        let length = distance(from, to);
        if self.has_costs { self.fare_in_zones(from, to, length) } else { length }
    }

    #[inline(never)] // Few worlds have costs.
    fn fare_in_zones(&self, from: &Point, to: &Point, length: u32) -> u32 {
        let stations = Bounds { lo: voxel_at(&lesser(from, to), 0), hi: voxel_at(&greater(from, to), 0) }.grown(1);
        let mut fare = i64::from(length);
        // A search prices each station as the paying size's station of the same number.
        let payer = Girth::new(self.paying_radius.into());
        let shift = [self.girth.offset - payer.offset; 3];
        for (zone, state) in self.zones().around(payer, &stations).filter(|(_, state)| state.has_cost()) {
            let touching = zone.in_steps().grown(payer.radius - 1).moved(&shift);
            let inside = i64::from(length) * part_inside(from, to, &touching);
            fare += (inside * (i64::from(state.rate()) - i64::from(PLAIN_RATE))) >> (PART_BITS + RATE_BITS);
        }
        fare.max(priced(length, LEAST_RATE).into()).min(u32::MAX.into()) as u32
    }
}

/// The part of the way between two points that lies in a box.
fn part_inside(from: &Point, to: &Point, steps: &Bounds) -> i64 {
    let (mut enters, mut leaves) = (0, 1 << PART_BITS);
    for axis in 0..3 {
        let (along, lo, hi) = (to[axis] - from[axis], steps.lo[axis] - from[axis], steps.hi[axis] - from[axis]);
        let (near, far) = if along < 0 { (-hi, -lo) } else { (lo, hi) };
        let part = |steps: i32| div_floor(i64::from(steps) << PART_BITS, along.unsigned_abs().into());
        if along != 0 {
            (enters, leaves) = (enters.max(part(near)), leaves.min(part(far)));
        } else if near > 0 || far < 0 {
            return 0;
        }
    }
    (leaves - enters).max(0)
}
