//! Boxes that can be closed, as doors are, or that change what a flight through them costs.
//!
//! Charts cut their cells at the zones' edges, so each chamber lies wholly in a zone or outside it. The state is kept
//! here alone, and a change to it rebuilds nothing.

use super::body::Body;
use super::box_tree::{BoxTree, RECORDS_PER_BOX};
use super::directory::ZONES;
use crate::nav::geometry::{Bounds, Girth, Point};

/// The most zones that a world can have.
pub const MAX_ZONES: u32 = 4096;

/// What a flight costs, in 256ths of its length.
pub(crate) type Rate = u32;
pub(crate) const RATE_BITS: u32 = 8;
pub(crate) const PLAIN_RATE: Rate = 1 << RATE_BITS;
pub(crate) const LEAST_RATE: Rate = PLAIN_RATE / 16;
pub(crate) const GREATEST_RATE: Rate = PLAIN_RATE * 128;

/// The cost of a flight of `length` steps.
pub(crate) fn priced(length: u32, rate: Rate) -> u32 {
    if rate == PLAIN_RATE { length } else { (length >> 4).saturating_mul(rate) >> (RATE_BITS - 4) }
}

/// A zone's state: its rate, and a bit for whether it is closed. Zero for a zone that was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ZoneState(pub u32);

impl ZoneState {
    pub const REMOVED: Self = Self(0);

    pub fn new(rate: Rate, is_closed: bool) -> Self {
        Self(rate | u32::from(is_closed) << 16)
    }

    pub fn rate(self) -> Rate {
        self.0 & 0xffff
    }

    pub fn is_closed(self) -> bool {
        self.0 >> 16 != 0
    }

    pub fn has_cost(self) -> bool {
        self != Self::REMOVED && self.rate() != PLAIN_RATE
    }
}

/// A world's zones. They are stored as a word that sums up their states, and a [`BoxTree`] whose values are those.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zones<'a> {
    pub tree: BoxTree<'a>,
    /// How many are closed.
    pub closed: u16,
    /// How many have a cost.
    pub priced: u16,
    /// How far the least of their rates is below the plain one.
    pub discount: u16,
}

impl<'a> Zones<'a> {
    pub fn of(body: Body<'a>) -> Self {
        let [address, count] = body.halves(ZONES);
        if count == 0 {
            return Self::default();
        }
        let (records, [counts, discount]) = (count.min(MAX_ZONES) * RECORDS_PER_BOX as u32, body.halves(address));
        Self {
            tree: BoxTree(body.run(address.saturating_add(1), 2 * records).as_chunks().0),
            closed: counts as u16,
            priced: (counts >> 16) as u16,
            discount: discount.min(PLAIN_RATE - LEAST_RATE) as u16,
        }
    }

    /// How many places the table has. Those of removed zones count.
    pub fn count(&self) -> u32 {
        self.tree.boxes().len() as u32
    }

    /// The word that sums up the states.
    pub fn summary(&self) -> [u32; 2] {
        [u32::from(self.closed) | u32::from(self.priced) << 16, self.discount.into()]
    }

    /// No flight costs less than this.
    pub fn least_rate(&self) -> Rate {
        PLAIN_RATE - u32::from(self.discount)
    }

    /// The zones that an agent may touch at these stations.
    pub fn around(&self, girth: Girth, stations: &Bounds) -> impl Iterator<Item = (Bounds, ZoneState)> {
        let zones = self.tree.near(&girth.voxels_around(stations)).map(|(zone, state)| (zone, ZoneState(state)));
        zones.filter(|&(_, state)| state != ZoneState::REMOVED)
    }

    /// The rate at a station, or `None` if a closed zone bars it. Where zones overlap, what each adds is summed.
    #[inline(never)] // Few chambers lie in a zone.
    pub fn rate_at(&self, girth: Girth, station: &Point) -> Option<Rate> {
        let (station, mut rate) = (Bounds::at(station), PLAIN_RATE as i32);
        for (zone, state) in self.around(girth, &station) {
            if zone.in_steps().is_within(girth.radius, &girth.places(&station)) {
                if state.is_closed() {
                    return None;
                }
                rate += state.rate() as i32 - PLAIN_RATE as i32;
            }
        }
        Some(rate.clamp(LEAST_RATE as i32, GREATEST_RATE as i32) as Rate)
    }
}
