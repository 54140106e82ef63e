//! The places round a leaf of a balanced tree at which it can have a vertex, and their slots on the front.

use core::ops::{Index, IndexMut};

use crate::base::invariant::Invariant;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, Wall};
use crate::tess::triangulate::front::{Front, Slot};

const PLACES: u32 = 16;

/// One of 16 places, counter-clockwise from the south-west corner. The corners and the middles of the walls are even.
/// An odd place is all that lies between two of those, and has room for one end of a chord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(u32);

impl Place {
    pub const SOUTH_WEST: Self = Self(0);
    pub const SOUTH: Self = Self(2);
    pub const SOUTH_EAST: Self = Self(4);
    pub const EAST: Self = Self(6);
    pub const NORTH_EAST: Self = Self(8);
    pub const NORTH: Self = Self(10);
    pub const NORTH_WEST: Self = Self(12);
    pub const WEST: Self = Self(14);

    pub const fn middle_of(wall: Wall) -> Self {
        match wall {
            Wall::South => Self::SOUTH,
            Wall::West => Self::WEST,
            Wall::East => Self::EAST,
            Wall::North => Self::NORTH,
        }
    }

    /// The place of a point on a square's rim.
    pub const fn of(at: Point, square: &Square) -> Self {
        let (distance, half_side) = (square.distance_round(at), square.side as u32 >> 1);
        let is_between = distance & (half_side - 1) != 0;
        Self(2 * (distance >> half_side.trailing_zeros()) + is_between as u32)
    }

    /// The point of a corner, or of the middle of a wall.
    pub const fn point(self, square: &Square) -> Point {
        debug_assert!(self.0.is_multiple_of(2));
        let (low, centre, high) = (square.low, square.centre(), square.high());
        match self {
            Self::SOUTH_WEST => low,
            Self::SOUTH => Point::new(centre.x, low.y),
            Self::SOUTH_EAST => Point::new(high.x, low.y),
            Self::EAST => Point::new(high.x, centre.y),
            Self::NORTH_EAST => high,
            Self::NORTH => Point::new(centre.x, high.y),
            Self::NORTH_WEST => Point::new(low.x, high.y),
            _ => Point::new(low.x, centre.y),
        }
    }

    /// The corners and the middles of the walls.
    pub fn fixed() -> impl Iterator<Item = Self> {
        (0..PLACES / 2).map(|index| Self(2 * index))
    }
}

/// A value for each place.
pub(super) struct ByPlace<T>([T; PLACES as usize]);

impl<T: Copy> ByPlace<T> {
    pub const fn all(value: T) -> Self {
        Self([value; _])
    }
}

impl<T> Index<Place> for ByPlace<T> {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self.0[(place.0 % PLACES) as usize]
    }
}

impl<T> IndexMut<Place> for ByPlace<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self.0[(place.0 % PLACES) as usize]
    }
}

/// A set of places that holds the corners, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Places(u16);

impl Places {
    pub const CORNERS: Self =
        Self(1 << Place::SOUTH_WEST.0 | 1 << Place::SOUTH_EAST.0 | 1 << Place::NORTH_EAST.0 | 1 << Place::NORTH_WEST.0);

    pub fn insert_if(&mut self, is_member: bool, place: Place) {
        self.0 |= u16::from(is_member) << place.0;
    }

    /// The next member counter-clockwise.
    pub const fn after(self, place: Place) -> Place {
        let first = place.0 + 1;
        Place((first + self.0.rotate_right(first).trailing_zeros()) % PLACES)
    }

    /// The next member clockwise.
    pub const fn before(self, place: Place) -> Place {
        let first = place.0 + PLACES - 1;
        Place((first - self.0.rotate_right(place.0).leading_zeros()) % PLACES)
    }
}

/// The slots of the front that a leaf meets. A place on the north or east wall shares its slot with the place to its
/// south-west, and takes it over when the leaf is finished.
pub(super) struct Slots<'a>(&'a mut [Slot]);

impl<'a> Slots<'a> {
    pub fn of(front: &'a mut Front<'_>, square: &Square) -> Result<Self, Stop> {
        front.across(square).map(Self)
    }

    /// A finest cell has none for the middles of its walls, and gives those of corners in their place.
    pub const fn has_middles(&self) -> bool {
        self.0.len() > 3
    }

    /// The slot of a corner, or of the middle of a wall.
    pub fn at(&mut self, place: Place) -> Result<&mut Slot, Stop> {
        debug_assert!(place.0.is_multiple_of(2));
        let quarters = match place {
            Place::NORTH_WEST => 0,
            Place::WEST | Place::NORTH => 1,
            Place::SOUTH_WEST | Place::NORTH_EAST => 2,
            Place::SOUTH | Place::EAST => 3,
            _ => 4,
        };
        Ok(self.0.get_mut((self.0.len() - 1) * quarters / 4).or_internal()?)
    }
}
