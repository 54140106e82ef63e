//! The limits of the collide module, and what names a shape.

use gabion_core::collide::{self, Tag};

/// Shapes, rays and boxes lie within this far of the origin, along each axis.
pub const GABION_COLLIDE_MAX_COORDINATE: i32 = 16_000;
/// The most shapes in a world.
pub const GABION_COLLIDE_MAX_SHAPES: usize = 4_194_304;
/// The most points that one part is given by.
pub const GABION_COLLIDE_MAX_PART_VERTICES: usize = 128;
/// The mask that takes in every kind of shape.
pub const GABION_COLLIDE_ALL: u32 = 0xFFFF_FFFF;

const _: () = {
    assert!(GABION_COLLIDE_MAX_COORDINATE == collide::MAX_COORDINATE);
    assert!(GABION_COLLIDE_MAX_SHAPES == collide::MAX_SHAPES);
    assert!(GABION_COLLIDE_MAX_PART_VERTICES == collide::MAX_PART_VERTICES);
};

/// What you attach to a shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct gabion_collide_tag {
    /// Any number. Whatever meets the shape gives it back.
    pub number: u32,
    /// One bit for each kind of thing that the shape is. A query meets it if its mask has one of them, so never with 0.
    pub kinds: u32,
}

/// A shape that a query has met.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct gabion_collide_shape {
    /// The index of its body, in the array that the query was given.
    pub body: u32,
    pub tag: gabion_collide_tag,
}

impl From<gabion_collide_tag> for Tag {
    fn from(gabion_collide_tag { number, kinds }: gabion_collide_tag) -> Self {
        Self { number, kinds }
    }
}

impl gabion_collide_shape {
    pub(super) fn new(body: u32, Tag { number, kinds }: Tag) -> Self {
        Self { body, tag: gabion_collide_tag { number, kinds } }
    }
}
