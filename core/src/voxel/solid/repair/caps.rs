//! Closes the holes of a part, each with a fan of faces.

use super::links::{EdgeId, Links};
use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::voxel::solid::face::Face;

/// Adds a cap on each open edge of a part, turned like its first face. Returns the hash of the caps' boundary.
pub(super) fn cap_holes(
    members: &mut List<'_, u32>,
    links: &Links<'_>,
    faces: &mut List<'_, Face>,
) -> Result<u64, Error> {
    let first_cap = faces.len();
    for member in 0..members.len() as u32 {
        let index = members.at(member).or_internal()?;
        let face = faces.at(index).or_internal()?;
        for (&[from, to], _) in face.edges().iter().zip(&links.of(index)?).filter(|&(_, &link)| link == EdgeId::OPEN) {
            let corners = if face.turned { [*from, *to, *to] } else { [*to, *from, *from] };
            // Two-sided, so that turning it is not reported.
            let cap = faces.add(Face { two_sided: true, visited: true, ..Face::new(corners) }).or_internal()?;
            members.push(cap).or_internal()?;
        }
    }
    Ok(join_into_fans(faces.get_mut(first_cap..).or_internal()?))
}

/// Orders caps so that each starts where the last one ends, and puts their third corners at the start of their loop.
/// Returns the hash of their boundary.
fn join_into_fans(mut caps: &mut [Face]) -> u64 {
    let (mut boundary, mut apex) = (0u64, None);
    while let [cap, others @ ..] = caps {
        let [from, to, _] = cap.corners;
        cap.corners[2] = *apex.get_or_insert(from);
        boundary = boundary.wrapping_add(cap.boundary_hash());
        apex = apex.filter(|&apex| apex != to);
        if let [next, later @ ..] = others
            && next.corners[0] != to
        {
            match later.iter_mut().find(|other| other.corners[0] == to) {
                Some(following) => core::mem::swap(next, following),
                None => apex = None,
            }
        }
        caps = others;
    }
    boundary
}
