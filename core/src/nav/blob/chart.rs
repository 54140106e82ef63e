//! The free space for one size of agent: an octree whose leaves are [groups](Group).
//!
//! A chart is a function of the voxels and the zones alone, so one that was edited equals one that is baked afresh.

use super::body::{Body, Long};
use super::group::{Group, cells_at};
use super::octree::{SECTOR_LEVEL, root_level};
use crate::nav::geometry::{Bounds, Girth, Point, child_with, cube_origin, each, octant};

/// What a cube of a chart is: an address above two bits for its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It has no free station.
    Blocked,
    /// At the address are the slots of its eight children.
    Branch,
    Group,
    /// Only while a chart is built: a group that has its cells, at the address, but not yet its gates.
    Cells,
}

/// Words in a branch.
pub(crate) const BRANCH_WORDS: usize = 4;

impl Slot {
    pub const BLOCKED: Self = Self::new(Kind::Blocked, 0);

    pub const fn new(kind: Kind, address: u32) -> Self {
        Self(address << 2 | kind as u32)
    }

    pub fn kind(self) -> Kind {
        [Kind::Blocked, Kind::Branch, Kind::Group, Kind::Cells][self.0 as usize % 4]
    }

    pub fn address(self) -> u32 {
        self.0 >> 2
    }

    /// The slot of a child, if this is a branch.
    pub fn child(self, body: Body<'_>, child: u32) -> Option<Self> {
        (self.kind() == Kind::Branch).then(|| Self(body.half(self.address(), child)))
    }

    /// The cells of a leaf, and none for any other cube.
    pub fn cells(self, body: Body<'_>) -> &[Long] {
        match self.kind() {
            Kind::Group => Group { address: self.address(), origin: [0; 3], level: 0 }.cells(body),
            Kind::Cells => cells_at(body, self.address()),
            Kind::Blocked | Kind::Branch => &[],
        }
    }

    /// Where the cells of a leaf are, or 0 if it is an empty cube.
    pub fn cells_address(self, body: Body<'_>) -> Option<u32> {
        match self.kind() {
            Kind::Group => Some(body.half(self.address(), 0)),
            Kind::Cells => Some(self.address()),
            Kind::Blocked | Kind::Branch => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chart<'a> {
    pub body: Body<'a>,
    pub root: Slot,
    pub root_level: u32,
    pub girth: Girth,
    /// Where the agent is inside the world. An empty cube may reach past them.
    pub stations: Bounds,
}

impl<'a> Chart<'a> {
    pub fn new(body: Body<'a>, root: Slot, girth: Girth, world: &Bounds) -> Self {
        Self { body, root, root_level: root_level(world), girth, stations: girth.stations_within(world) }
    }

    /// The leaf that holds `station`, which is in the root's cube, and its level.
    pub fn leaf_at(&self, station: &Point) -> (Slot, u32) {
        // One product gathers a bit of each of a sector's coordinates into a child's number.
        const FIRST_BITS: u32 = 1 | 1 << 10 | 1 << 20;
        const GATHER: u32 = 1 << 29 | 1 << 20 | 1 << 11;
        let (sector, mut slot, mut level) = (sector_number(station), self.root, self.root_level);
        while let Some(bit) = level.checked_sub(SECTOR_LEVEL + 1)
            && let Some(child) = slot.child(self.body, (sector >> bit & FIRST_BITS).wrapping_mul(GATHER) >> 29)
        {
            (slot, level) = (child, level - 1);
        }
        (slot, level)
    }

    /// The group whose cube holds `station`, which is in the root's cube.
    pub fn group_at(&self, station: &Point) -> Option<Group> {
        let (slot, level) = self.leaf_at(station);
        group_in(slot, station, level)
    }

    /// The stations of a group's cube.
    pub fn cube_of(&self, group: &Group) -> Bounds {
        Bounds::cube(&group.origin, group.level, &self.stations)
    }

    /// The groups whose cubes reach into `stations`, in the octree's order.
    pub fn groups_in(&self, stations: &Bounds) -> impl Iterator<Item = Group> {
        let mut cubes = Cubes::new(&stations.intersection(&self.stations));
        core::iter::from_fn(move || {
            loop {
                let station = cubes.next?;
                let (slot, level) = self.leaf_at(&station);
                cubes.pass(&station, level);
                if let Some(group) = group_in(slot, &station, level) {
                    return Some(group);
                }
            }
        })
    }

    /// Takes `cubes` on to the next group that the chart under `other` lacks. What the two share is not looked into.
    pub fn next_group_not_in(&self, other: Slot, cubes: &mut Cubes) -> Option<Group> {
        loop {
            let station = cubes.next?;
            let (mut own, mut other, mut level) = (self.root, other, self.root_level);
            while own != other
                && level > SECTOR_LEVEL
                && let child = child_with(&station, level - 1)
                && let Some(below) = own.child(self.body, child)
            {
                (own, other, level) = (below, other.child(self.body, child).unwrap_or(Slot::BLOCKED), level - 1);
            }
            cubes.pass(&station, level);
            if let Some(group) = group_in(own, &station, level).filter(|_| own != other) {
                return Some(group);
            }
        }
    }

    /// Whether the leaves together are no larger than the body. Shared ones could make a query last for ever.
    pub fn is_a_tree(&self) -> bool {
        let (mut cubes, mut halves_left) = (Cubes::new(&self.stations), 2 * self.body.0.len());
        while let Some(station) = cubes.next {
            let (slot, level) = self.leaf_at(&station);
            let words = group_in(slot, &station, level).map_or(0, |group| {
                let cells = group.cells(self.body).len();
                group.words(self.body).len().max(group.chamber_count(self.body) as usize) + cells.saturating_sub(1)
            });
            let Some(left) = halves_left.checked_sub(1 + 2 * words) else { return false };
            halves_left = left;
            cubes.pass(&station, level);
        }
        true
    }
}

/// The coordinates of a station's sector, in ten bits each.
pub(crate) fn sector_number(station: &Point) -> u32 {
    let [x, y, z] = each(station, |at| at >> SECTOR_LEVEL);
    (x | y << 10 | z << 20) as u32
}

fn group_in(slot: Slot, station: &Point, level: u32) -> Option<Group> {
    (slot.kind() == Kind::Group).then(|| Group { address: slot.address(), origin: cube_origin(station, level), level })
}

/// A walk of the cubes that reach into a box, in the octree's order. It needs no stack: it names the next cube by a
/// station, from which the way down is found again.
pub(crate) struct Cubes {
    within: Bounds,
    next: Option<Point>,
}

impl Cubes {
    pub fn new(within: &Bounds) -> Self {
        Self { within: *within, next: (!within.is_empty()).then_some(within.lo) }
    }

    /// Goes past the cube of 2^`level` that holds `station`.
    fn pass(&mut self, station: &Point, mut level: u32) {
        // The box's last station is in the last cube.
        while cube_origin(station, level) != cube_origin(&self.within.hi, level) {
            let parent = cube_origin(station, level + 1);
            for sibling in child_with(station, level) + 1..8 {
                let part = Bounds::cube(&octant(&parent, sibling, 1 << level), level, &self.within);
                if !part.is_empty() {
                    self.next = Some(part.lo);
                    return;
                }
            }
            level += 1;
        }
        self.next = None;
    }
}
