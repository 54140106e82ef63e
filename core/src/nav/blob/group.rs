//! The free stations of one sector or of one empty cube, as cells and as chambers.
//!
//! A *cell* is a box of free stations. A *chamber* is all the cells of a group that are joined within it and lie in the
//! same zones. A *gate* is where a chamber meets another: the box around the stations that it touches there. A gate
//! names a side and a number, and no address, so a group stays right when its neighbour is moved.

use super::body::{Body, Long, long};
use super::patch::{CHAMBER_BITS, LAST_CELL, Patch};
use crate::nav::geometry::{Bounds, Point, each};

/// A leaf of a chart. At its address is a word for itself, one for each chamber, and then the gates.
///
/// A chamber's word has its region, where its gates end, and where its cells end. The group's own word has the same
/// form, with the address of its cells for a region, so each chamber starts where the word before says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub address: u32,
    pub origin: Point,
    pub level: u32,
}

/// The word of a chamber or of a group.
pub(crate) fn chamber_word(region: u32, gates_end: u16, cells_end: u16) -> Long {
    long([region, u32::from(gates_end) | u32::from(cells_end) << 16])
}

fn ends(body: Body<'_>, address: u32) -> (u32, u32) {
    let both = body.half(address, 1);
    (both & 0xffff, both >> 16)
}

/// What stands for the cells of an empty cube.
const WHOLE: &[Long] = &[Patch::WHOLE.stored()];

/// The cells from `address` to the one that is marked as the last. A group knows its own more quickly.
pub(crate) fn cells_at(body: Body<'_>, address: u32) -> &[Long] {
    let rest = if address == 0 { WHOLE } else { body.0.get(address as usize..).unwrap_or_default() };
    rest.split_inclusive(|cell| Patch::read(cell).side() == LAST_CELL).next().unwrap_or_default()
}

impl Group {
    /// Where its cells are, or 0 for an empty cube.
    pub fn cells_address(&self, body: Body<'_>) -> u32 {
        body.half(self.address, 0)
    }

    /// Its cells, in the order of their chambers. An empty cube has one that stands for it.
    pub fn cells<'a>(&self, body: Body<'a>) -> &'a [Long] {
        match self.cells_address(body) {
            0 => WHOLE,
            address => body.run(address, ends(body, self.address + self.chamber_count(body)).1),
        }
    }

    pub fn chamber_count(&self, body: Body<'_>) -> u32 {
        ends(body, self.address).0.saturating_sub(1).min(1 << CHAMBER_BITS)
    }

    /// All its words but those of its cells.
    pub fn words<'a>(&self, body: Body<'a>) -> &'a [Long] {
        body.run(self.address, ends(body, self.address + self.chamber_count(body)).0)
    }

    pub fn chamber(&self, number: u32) -> Chamber {
        Chamber { group: *self, number }
    }

    pub fn chambers(self, body: Body<'_>) -> impl Iterator<Item = Chamber> + use<> {
        (0..self.chamber_count(body)).map(move |number| self.chamber(number))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chamber {
    pub group: Group,
    /// Its place in the group.
    pub number: u32,
}

impl Chamber {
    /// The address of its word, which no other chamber has.
    pub fn address(&self) -> u32 {
        self.group.address + 1 + self.number
    }

    pub fn region(&self, body: Body<'_>) -> u32 {
        body.half(self.address(), 0)
    }

    /// None are stored for an empty cube.
    pub fn gates<'a>(&self, body: Body<'a>) -> &'a [Long] {
        let (start, end) = (ends(body, self.address() - 1).0, ends(body, self.address()).0);
        body.run(self.group.address + start, end.saturating_sub(start))
    }

    /// The address of its first cell, and all of them. None are stored for an empty cube.
    pub fn cells<'a>(&self, body: Body<'a>) -> (u32, &'a [Long]) {
        let (start, end) = (ends(body, self.address() - 1).1, ends(body, self.address()).1);
        let first = self.group.cells_address(body).wrapping_add(start);
        (first, body.run(first, end.saturating_sub(start)))
    }

    pub fn name(&self) -> ChamberName {
        let [x, y, z] = self.group.origin;
        ChamberName([x as u16, y as u16, z as u16, (self.number | self.group.level << CHAMBER_BITS) as u16])
    }
}

/// What it takes to find a chamber again in its chart: its group's origin and level, and its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChamberName(pub [u16; 4]);

impl ChamberName {
    pub fn origin(self) -> Point {
        let [x, y, z, _] = self.0;
        [x.into(), y.into(), z.into()]
    }

    /// The stations of its group's cube.
    pub fn cube(self) -> Bounds {
        Bounds { lo: self.origin(), hi: each(&self.origin(), |at| at + (1 << (self.0[3] >> CHAMBER_BITS)) - 1) }
    }

    pub fn number(self) -> u32 {
        u32::from(self.0[3]) % (1 << CHAMBER_BITS)
    }
}
