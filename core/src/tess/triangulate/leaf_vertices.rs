//! The vertices of the cut leaf at hand. Each joins the mesh only when a triangle in a region first uses it.

use super::builder::MeshBuilder;
use super::front::Front;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, orient};
use crate::tess::regions::Standing;

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(super) at: Point,
    /// Its index in the mesh, or `NONE`.
    in_mesh: u32,
    /// For the scan: the next vertex down its chain, and up.
    pub(super) chain: [u32; 2],
    /// On the north wall: the standing east of it.
    pub(super) north_standing: Standing,
}

pub(crate) struct LeafVertices<'a>(List<'a, Vertex>);

impl<'a> LeafVertices<'a> {
    pub const fn new(vertices: List<'a, Vertex>) -> Self {
        Self(vertices)
    }

    pub(super) fn clear(&mut self) {
        self.0.truncate(0);
    }

    pub(super) fn len(&self) -> u32 {
        self.0.len() as u32
    }

    pub(super) fn get(&self, index: u32) -> Result<&Vertex, Stop> {
        Ok(self.0.get(index as usize).or_internal()?)
    }

    /// The vertex that a link of a chain leads to, unless that is `NONE`.
    pub(super) fn linked(&self, link: u32) -> Option<&Vertex> {
        debug_assert!(link < self.len() || link == NONE);
        self.0.get(link as usize)
    }

    pub(super) fn get_mut(&mut self, index: u32) -> Result<&mut Vertex, Stop> {
        Ok(self.0.at_mut(index).or_internal()?)
    }

    /// Adds a vertex, which is that of a finished neighbour if it lies on the south or west wall.
    #[inline]
    pub(super) fn add(
        &mut self,
        front: &mut Front<'_>,
        square: &Square,
        at: Point,
        north_standing: Standing,
    ) -> Result<u32, Stop> {
        debug_assert!(square.holds(at));
        let in_mesh = if square.is_on_low_wall(at) { front.take(at)? } else { NONE };
        Ok(self.0.add(Vertex { at, in_mesh, chain: [NONE; 2], north_standing })?)
    }

    /// Writes a counter-clockwise triangle, unless it lies in no region.
    pub(super) fn emit(
        &mut self,
        mesh: &mut MeshBuilder<'_, '_>,
        standing: Standing,
        corners: [u32; 3],
    ) -> Result<(), Stop> {
        debug_assert!(self.points(corners).is_ok_and(|[a, b, c]| orient(a, b, c) > 0));
        let region = match mesh.standings.known_region(standing) {
            Some(region) => region,
            None => mesh.judge(standing, &self.points(corners)?),
        };
        if region != 0 {
            let mut in_mesh = corners;
            for index in &mut in_mesh {
                let vertex = self.get_mut(*index)?;
                vertex.in_mesh = mesh.vertex(vertex.at, vertex.in_mesh);
                *index = vertex.in_mesh;
            }
            mesh.triangle(in_mesh, region);
        }
        Ok(())
    }

    /// Leaves the north and east walls of a finished leaf to its neighbours.
    pub(super) fn hand_on(&self, front: &mut Front<'_>, square: &Square) -> Result<(), Stop> {
        for vertex in self.0.iter().filter(|vertex| square.is_on_high_wall(vertex.at)) {
            front.give(vertex.at, vertex.in_mesh)?;
            if vertex.at.y == square.high().y && vertex.at.is_cell_corner() {
                front.slot(vertex.at)?.standing = vertex.north_standing;
            }
        }
        Ok(())
    }

    /// Puts back what was taken from the south and west walls, after the mesh has gone back to before this leaf.
    pub(super) fn put_back(&self, mesh: &mut MeshBuilder<'_, '_>, square: &Square) -> Result<(), Stop> {
        for vertex in self.0.iter().filter(|vertex| square.is_on_low_wall(vertex.at)) {
            let was_taken = vertex.in_mesh < mesh.progress.vertices;
            mesh.front.give(vertex.at, if was_taken { vertex.in_mesh } else { NONE })?;
        }
        Ok(())
    }

    fn points(&self, [a, b, c]: [u32; 3]) -> Result<[Point; 3], Stop> {
        Ok([self.get(a)?.at, self.get(b)?.at, self.get(c)?.at])
    }
}
