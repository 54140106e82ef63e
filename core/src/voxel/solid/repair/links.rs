//! Links each edge of a face to the same edge of the one other face that has it.

use super::table::Table;
use crate::Error;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::solid::face::{Edge, Face, Role, vertex_hash};

/// One side of one face: four times the face's index, plus the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EdgeId(u32);

impl EdgeId {
    /// The link of an edge that has one face.
    pub const OPEN: Self = Self(NONE);
    /// The link of an edge that has more than two faces.
    const CROWDED: Self = Self(NONE - 1);

    pub fn new(face: u32, side: usize) -> Self {
        debug_assert!(side < 3);
        Self(4 * face + side as u32)
    }

    /// Past every face for [`Self::OPEN`] and [`Self::CROWDED`].
    pub fn face(self) -> u32 {
        self.0 / 4
    }

    fn side(self) -> usize {
        self.0 as usize % 4
    }

    /// `None` for [`Self::OPEN`] and [`Self::CROWDED`].
    pub fn ends(self, faces: &[Face]) -> Option<Edge<'_>> {
        faces.get(self.face() as usize)?.edges().get(self.side()).copied()
    }
}

/// What lies across each side of each face that the caller gave. Caps have no links.
pub(super) struct Links<'a>(&'a mut [[EdgeId; 3]]);

impl<'a> Links<'a> {
    pub const fn scratch_size(size: ScratchSize, faces: usize) -> ScratchSize {
        size.add::<[EdgeId; 3]>(faces)
    }

    /// Links the faces that were not set aside. It borrows room for a [`Table`].
    pub fn new(faces: &[Face], scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let mut links = Self(scratch.take(faces.len(), [EdgeId::OPEN; 3]).or_internal()?);
        let mut table = Table::new(faces.len(), &mut scratch.lend())?;
        for (index, face) in faces.iter().enumerate().filter(|(_, face)| face.role == Role::Closed) {
            for (side, &[from, to]) in face.edges().iter().enumerate() {
                let (edge, hash) = (EdgeId::new(index as u32, side), vertex_hash(from).wrapping_add(vertex_hash(to)));
                let same_ends = |other| {
                    EdgeId(other).ends(faces).surely_some().is_some_and(|ends| ends == [to, from] || ends == [from, to])
                };
                if let Some(first) = table.find_or_insert(hash, edge.0, same_ends) {
                    links.join(EdgeId(first), edge);
                }
            }
        }
        Ok(links)
    }

    pub fn of(&self, face: u32) -> Result<[EdgeId; 3], Error> {
        self.0.at(face).or_internal()
    }

    /// Links a new edge to the first that had its ends, unless that has a partner already.
    fn join(&mut self, first: EdgeId, new: EdgeId) {
        match self.replace(first, new) {
            EdgeId::OPEN => _ = self.replace(new, first),
            second => {
                for crowded in [first, second, new].into_iter().filter(|&edge| edge != EdgeId::CROWDED) {
                    self.replace(crowded, EdgeId::CROWDED);
                }
            }
        }
    }

    fn replace(&mut self, edge: EdgeId, link: EdgeId) -> EdgeId {
        let slot = self.0.at_mut(edge.face()).and_then(|sides| sides.get_mut(edge.side()));
        slot.map(|slot| core::mem::replace(slot, link)).surely_or(EdgeId::OPEN)
    }
}
