//! Finding, for each side of a triangle, its twin: the same edge in the triangle beyond.

use crate::Error;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::mesh::Triangle;

/// Triangles are fewer than this, so that a [`Side`] fits in a word.
pub(super) const MAX_TRIANGLES: usize = 1 << 30;

/// Set in the index of a triangle's vertex, until the twins are joined, if the side that starts there must stay.
pub(super) const KEPT: u32 = 1 << 31;

/// A side of a triangle: four times the triangle's index, plus the corner that it starts at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Side(u32);

impl Side {
    pub const NONE: Self = Self(NONE);

    pub const fn new(triangle: u32, corner: usize) -> Self {
        Self(triangle << 2 | corner as u32)
    }

    /// Of `NONE`, an index that no triangle has.
    pub const fn triangle(self) -> u32 {
        self.0 >> 2
    }

    /// The corners that it starts and ends at, and the one opposite.
    pub const fn corners(self) -> [usize; 3] {
        match self.0 & 3 {
            0 => [0, 1, 2],
            1 => [1, 2, 0],
            _ => [2, 0, 1],
        }
    }
}

/// What the flips keep for each triangle.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// `NONE` for a side that must stay.
    pub twins: [Side; 3],
    /// A bit for each side that is yet to be tested.
    pub doubtful: u32,
    /// The next triangle that has such a side.
    pub next: u32,
}

pub(super) fn twin_of(links: &mut [Links], side: Side) -> Option<&mut Side> {
    links.at_mut(side.triangle()).map(|links| &mut links.twins[side.corners()[0]])
}

/// Joins the sides within each region, and makes the later of each two doubtful. `waiting` has `NONE` for each vertex.
///
/// A side waits for its twin in a list at the vertex that it starts from. Triangles come in the order of their cells, so
/// those lists stay short and in the cache.
#[inline(never)]
pub(super) fn join(triangles: &mut [Triangle], links: &mut List<'_, Links>, waiting: &mut [u32]) -> Result<(), Error> {
    for index in 0..triangles.len() as u32 {
        links.push(Links { twins: [Side::NONE; 3], doubtful: 0, next: index + 1 }).or_internal()?;
        let marked = triangles.at_mut(index).or_internal()?;
        let kept = marked.vertices.map(|vertex| vertex & KEPT != 0);
        marked.vertices = marked.vertices.map(|vertex| vertex & !KEPT);
        let triangle = *marked;
        for corner in (0..3).filter(|&corner| !kept[corner]) {
            let (side, from, to) =
                (Side::new(index, corner), triangle.vertices[corner], triangle.vertices[(corner + 1) % 3]);
            let is_twin =
                |other: &Triangle, end: usize| other.vertices[end % 3] == from && other.region == triangle.region;
            let twin = take(triangles, links, waiting.at_mut(to).or_internal()?, is_twin)?;
            if let Some(back) = twin_of(links, twin) {
                *back = side;
                let own = links.at_mut(index).or_internal()?;
                (own.twins[corner], own.doubtful) = (twin, own.doubtful | 1 << corner);
            } else {
                let first = waiting.at_mut(from).or_internal()?;
                *twin_of(links, side).or_internal()? = Side(core::mem::replace(first, side.0));
            }
        }
    }
    // Those that still wait have no twin.
    for &first in &*waiting {
        let mut side = Side(first);
        while let Some(next) = twin_of(links, side) {
            side = core::mem::replace(next, Side::NONE);
        }
    }
    Ok(())
}

/// Takes a side out of a waiting list, if `is_twin` says so of its triangle and the corner that it ends at.
fn take(
    triangles: &[Triangle],
    links: &mut [Links],
    first: &mut u32,
    is_twin: impl Fn(&Triangle, usize) -> bool,
) -> Result<Side, Error> {
    let (mut previous, mut side) = (Side::NONE, Side(*first));
    while let Some(triangle) = triangles.get(side.triangle() as usize) {
        let next = *twin_of(links, side).or_internal()?;
        if is_twin(triangle, side.corners()[1]) {
            match twin_of(links, previous) {
                Some(link) => *link = next,
                None => *first = next.0,
            }
            break;
        }
        (previous, side) = (side, next);
    }
    Ok(side)
}
