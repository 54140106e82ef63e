//! Flipping each edge whose two triangles have a corner within the other's circle, until none has (Lawson, "Software for
//! C1 surface interpolation", 1977). Four points on one circle stay as they are, so the quadtree's own pattern does.

use super::twins::{Links, Side, twin_of};
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::tess::geometry::{Point, is_in_circle};
use crate::tess::ground::Ground;
use crate::tess::mesh::Triangle;

struct Flips<'a> {
    vertices: &'a [[i32; 2]],
    triangles: &'a mut [Triangle],
    links: &'a mut [Links],
    ground: Option<&'a dyn Ground>,
    /// The first of the triangles that are to be looked at. At the start those are all, in their order.
    first: u32,
}

/// As the `next` of a triangle that is not among those.
const SETTLED: u32 = u32::MAX;

pub(super) fn flip_all(
    vertices: &[[i32; 2]],
    triangles: &mut [Triangle],
    links: &mut [Links],
    ground: Option<&dyn Ground>,
) -> Result<(), Error> {
    let mut flips = Flips { vertices, triangles, links, ground, first: 0 };
    while let Some(links) = flips.links.at_mut(flips.first) {
        if links.doubtful == 0 {
            flips.first = core::mem::replace(&mut links.next, SETTLED);
            continue;
        }
        let side = Side::new(flips.first, links.doubtful.trailing_zeros() as usize);
        links.doubtful &= links.doubtful - 1;
        let twin = links.twins[side.corners()[0]];
        if twin != Side::NONE && flips.is_better_flipped(side, twin)? {
            flips.flip(side, twin)?;
        }
    }
    Ok(())
}

impl Flips<'_> {
    /// Not if the other diagonal would leave the ground.
    fn is_better_flipped(&self, side: Side, twin: Side) -> Result<bool, Error> {
        let ([from, to, near], [_, _, far]) = (self.vertices_of(side)?, self.vertices_of(twin)?);
        let point = |vertex| self.vertices.at(vertex).map(|[x, y]| Point::new(x, y)).or_internal();
        let (from, to, near, far) = (point(from)?, point(to)?, point(near)?, point(far)?);
        Ok(is_in_circle([from, to, near], far)
            && self.ground.is_none_or(|ground| ground.bears(&[from, far, near]) && ground.bears(&[to, near, far])))
    }

    /// Each triangle keeps the corner that its side starts at, and trades the end of that side for the far corner.
    fn flip(&mut self, side: Side, twin: Side) -> Result<(), Error> {
        let ((near, side_outer), (far, twin_outer)) = (self.after(side)?, self.after(twin)?);
        let following = |side: Side| Side::new(side.triangle(), side.corners()[1]);
        for &(own, other, corner, outer) in &[(side, twin, far, twin_outer), (twin, side, near, side_outer)] {
            let [start, end, opposite] = own.corners();
            self.triangles.at_mut(own.triangle()).or_internal()?.vertices[end] = corner;
            let links = self.links.at_mut(own.triangle()).or_internal()?;
            (links.twins[start], links.twins[end]) = (outer, following(other));
            links.doubtful = 1 << start | 1 << opposite;
            if links.next == SETTLED {
                links.next = core::mem::replace(&mut self.first, own.triangle());
            }
            if let Some(back) = twin_of(self.links, outer) {
                *back = own;
            }
        }
        Ok(())
    }

    /// The vertex opposite a side, and the twin of the side that leads there from its end.
    fn after(&self, side: Side) -> Result<(u32, Side), Error> {
        let links = self.links.get(side.triangle() as usize).or_internal()?;
        Ok((self.vertices_of(side)?[2], links.twins[side.corners()[1]]))
    }

    /// Those that a side starts and ends at, and the one opposite.
    fn vertices_of(&self, side: Side) -> Result<[u32; 3], Error> {
        let (triangle, [start, end, opposite]) =
            (self.triangles.get(side.triangle() as usize).or_internal()?, side.corners());
        Ok([triangle.vertices[start], triangle.vertices[end], triangle.vertices[opposite]])
    }
}
