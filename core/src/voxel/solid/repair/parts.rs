//! Gathers linked faces into a part, decides what kind of part it is, and turns all its faces one way.

use super::caps::cap_holes;
use super::links::{EdgeId, Links};
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::math::vector::{difference, dot};
use crate::voxel::options::Report;
use crate::voxel::solid::face::{Face, Role};
use crate::voxel::triangle::{Extent, normal};

/// The way that most faces were given stands while fewer than one in this many disagree. Past that the volume decides,
/// which mends more flipped faces, but turns a cavity into a solid.
const DISSENT: u32 = 4;

/// A part is scaled to this many bits to measure its volume, so that a product of three lengths fits 64.
const VOLUME_BITS: u32 = 15;

/// Counts of a part, taken with all its faces turned like the first.
#[derive(Default)]
pub(super) struct Part {
    /// One-sided faces that were given like the first, and the other way.
    given: [u32; 2],
    open_edges: u32,
    /// The sum of [`Face::boundary_hash`].
    boundary: u64,
}

impl Part {
    /// Lists in `members` the faces of the part that holds `first`, breadth first.
    pub fn gather(
        first: u32,
        faces: &mut [Face],
        links: &Links<'_>,
        members: &mut List<'_, u32>,
    ) -> Result<Self, Error> {
        let mut part = Self::default();
        members.truncate(0);
        members.push(first).or_internal()?;
        faces.at_mut(first).or_internal()?.visited = true;
        let mut next = 0;
        while let Some(&index) = members.get(next) {
            next += 1;
            let face = faces.get(index as usize).or_internal()?;
            let (turned, boundary) = (face.turned, face.boundary_hash());
            part.given[usize::from(turned)] += u32::from(!face.two_sided);
            part.boundary = part.boundary.wrapping_add(if turned { boundary.wrapping_neg() } else { boundary });
            for (side, &link) in links.of(index)?.iter().enumerate() {
                part.open_edges += u32::from(link == EdgeId::OPEN);
                // Neighbours that face the same way run their shared edge in opposite directions.
                let disagrees = link.ends(faces) == EdgeId::new(index, side).ends(faces);
                if let Some(neighbour) = faces.at_mut(link.face()).filter(|neighbour| !neighbour.visited) {
                    (neighbour.visited, neighbour.turned) = (true, turned != disagrees);
                    members.push(link.face()).or_internal()?;
                }
            }
        }
        Ok(part)
    }

    /// Turns the part's faces one way and gives them their role. Returns the hash of the boundary that it leaves open.
    pub fn settle(
        mut self,
        members: &mut List<'_, u32>,
        links: &Links<'_>,
        faces: &mut List<'_, Face>,
        report: &mut Report,
    ) -> Result<u64, Error> {
        let role = self.role(members.len(), faces.capacity() - faces.len());
        let reverse = self.is_inside_out(role, members, faces);
        if role == Role::Holed {
            self.boundary = self.boundary.wrapping_add(cap_holes(members, links, faces)?);
        }
        for &index in members.iter() {
            let face = faces.at_mut(index).or_internal()?;
            face.role = if self.boundary == 0 { Role::Closed } else { role };
            if face.turned != reverse {
                face.corners.swap(1, 2);
                report.flipped_faces += u32::from(!face.two_sided);
            }
        }
        report.open_edges += self.open_edges;
        report.sheets += u32::from(role == Role::Sheet && self.open_edges > 0);
        Ok(match role {
            Role::Spare => 0,
            _ if reverse => self.boundary.wrapping_neg(),
            _ => self.boundary,
        })
    }

    /// An open part is capped if the square of its open edges, all holes together, is below its faces.
    ///
    /// Only tiny parts whose rims end at crowded edges, and so are not loops, can use up the room for caps.
    fn role(&self, faces: usize, room_for_caps: usize) -> Role {
        match (self.boundary, u64::from(self.open_edges)) {
            (0, _) => Role::Closed,
            (_, 0) if self.given == [0, 0] => Role::Spare,
            (_, rim) if rim == 0 || rim * rim >= faces as u64 || rim > room_for_caps as u64 => Role::Sheet,
            _ => Role::Holed,
        }
    }

    /// Whether the first face faces the wrong way. The artist is trusted where the faces mostly agree: a closed part
    /// that faces inward may be a cavity, and a sheet a room.
    fn is_inside_out(&self, role: Role, members: &[u32], faces: &[Face]) -> bool {
        let [like_first, unlike_first] = self.given;
        let undecided = like_first.min(unlike_first) * DISSENT >= like_first + unlike_first;
        if undecided || role == Role::Holed { volume(members, faces) < 0 } else { unlike_first > like_first }
    }
}

/// Roughly the signed volume between a part and the centre of its box, with all faces turned like the first.
fn volume(members: &[u32], faces: &[Face]) -> i64 {
    let own = || members.iter().filter_map(|&index| faces.get(index as usize).surely_some());
    let mut extent = Extent::NONE;
    own().for_each(|face| extent.widen(&face.corners));
    let shift = (i32::BITS - extent.longest_side().leading_zeros()).saturating_sub(VOLUME_BITS);
    own().fold(0i64, |sum, face| {
        let mut corners = face.corners;
        for corner in &mut corners {
            for axis in 0..3 {
                corner[axis] = (corner[axis] - (extent.low[axis] + extent.high[axis]) / 2) >> shift;
            }
        }
        let cone = dot(normal(&corners), difference(corners[0], [0; 3]));
        sum.saturating_add(if face.turned { -cone } else { cone })
    })
}
