//! Sorts the faces of a mesh as artists make them into closed parts and open ones, all facing one way.
//!
//! Corners that snap to one point are one vertex. Faces make a part when they share edges that no third face has. A set
//! of faces is closed when each edge is run as often forward as backward, which a sum of hashes tells without a table.

use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::cpu::prefetch;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::math::vector::{difference, dot};
use crate::voxel::Report;
use crate::voxel::mesh::Triangle;
use crate::voxel::raster::{NO_EXTENT, normal, widen};

/// What a face adds to the solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It bounds a closed part.
    Closed,
    /// It belongs to a part with a small hole that caps did not close.
    Holed,
    /// It belongs to a part whose rim is long for its size.
    Sheet,
    /// Two of its corners are the same point.
    Collapsed,
    /// It repeats another face, or is a wall between two parts that touch.
    Spare,
}

impl Role {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Holed | Self::Sheet)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub corners: Triangle,
    pub role: Role,
    /// It was given facing both ways.
    two_sided: bool,
    /// It faces the other way than the first face of its part.
    turned: bool,
    visited: bool,
}

type Edge<'a> = [&'a [i32; 3]; 2];

impl Face {
    pub fn new(corners: Triangle) -> Self {
        Self { corners, role: Role::Closed, two_sided: false, turned: false, visited: false }
    }

    #[inline]
    fn edges(&self) -> [Edge<'_>; 3] {
        let [a, b, c] = &self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// The same for any order of the corners.
    #[inline]
    fn corners_hash(&self) -> u64 {
        self.corners.iter().fold(0, |sum, corner| sum.wrapping_add(vertex_hash(corner)))
    }

    /// Sums to zero over a closed set of faces, and changes sign with the face's direction.
    fn boundary_hash(&self) -> u64 {
        let (mut sum, mut from) = (0u64, vertex_hash(&self.corners[2]));
        for to in self.corners.iter().map(vertex_hash) {
            sum = sum.wrapping_add(from.wrapping_mul(to >> 29 | 1)).wrapping_sub(to.wrapping_mul(from >> 29 | 1));
            from = to;
        }
        sum
    }
}

fn vertex_hash(&[x, y, z]: &[i32; 3]) -> u64 {
    let scramble = |value: u64| (value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = scramble(scramble(u64::from(x as u32) << 32 | u64::from(y as u32)) ^ u64::from(z as u32));
    hash ^ hash >> 29
}

/// An empty slot of a table, and the link of an edge that has one face.
const NONE: u32 = u32::MAX;
/// The link of an edge that has more than two faces.
const MANY: u32 = u32::MAX - 1;

/// How many faces ahead a table's slot is fetched from memory.
const LOOK_AHEAD: usize = 16;

/// Room for this many faces and the caps of their holes. A rim is capped only if its square is below its part's faces.
pub(crate) const fn capacity_for(faces: usize) -> usize {
    faces.saturating_add(faces / 3)
}

pub(crate) const fn scratch_size(size: ScratchSize, faces: usize) -> ScratchSize {
    size.add::<[u32; 3]>(faces).add::<u32>(faces.saturating_mul(4))
}

/// Gives each face its role, turns those that face the wrong way, and adds faces that cap small holes.
#[inline(never)]
pub(crate) fn sort_faces(
    faces: &mut List<'_, Face>,
    mut scratch: Scratch<'_>,
    report: &mut Report,
) -> Result<(), Error> {
    if find_repeats(faces, scratch.lend(), report)? {
        return Ok(());
    }
    let links = scratch.take(faces.len(), [NONE; 3])?;
    link_edges(faces, links, scratch.lend())?;

    let mut members = scratch.take_list(capacity_for(faces.len()))?;
    let mut open_boundary = 0u64;
    for first in 0..links.len() {
        if faces.get(first).is_some_and(|face| face.role == Role::Closed && !face.visited) {
            let part = gather_part(first as u32, faces, links, &mut members)?;
            open_boundary = open_boundary.wrapping_add(settle_part(part, &mut members, links, faces, report)?);
        }
    }
    // Parts that meet at crowded edges can be open one by one, and closed together.
    if open_boundary == 0 {
        faces.iter_mut().filter(|face| face.role.is_open()).for_each(|face| face.role = Role::Closed);
        report.sheets = 0;
    }
    Ok(())
}

/// The slot at which the search for a hash starts.
#[inline]
fn home(table: &[u32], hash: u64) -> usize {
    (((hash >> 32) * table.len() as u64) >> 32) as usize
}

/// Looks for a match of a new item by linear probing, and stores the item if there is none.
#[inline(always)]
fn find_or_insert(table: &mut [u32], hash: u64, item: u32, matches: &dyn Fn(u32) -> bool) -> Option<u32> {
    let mut index = home(table, hash);
    loop {
        let slot = table.get_mut(index)?;
        if *slot == NONE {
            *slot = item;
            return None;
        }
        if matches(*slot) {
            return Some(*slot);
        }
        index = if index + 1 == table.len() { 0 } else { index + 1 };
    }
}

/// Sets collapsed and repeated faces aside. Says whether the rest is closed, and so needs no more care.
fn find_repeats(faces: &mut [Face], mut scratch: Scratch<'_>, report: &mut Report) -> Result<bool, Error> {
    let table = scratch.take(faces.len() * 4, NONE)?;
    let (mut kept_boundary, mut spare_boundary, mut any_two_sided) = (0u64, 0u64, false);
    for index in 0..faces.len() {
        let Some((earlier, [face, later @ ..])) = faces.split_at_mut_checked(index) else { break };
        if FAST_PATHS && let Some(soon) = later.get(LOOK_AHEAD) {
            prefetch(table.as_ptr().wrapping_add(home(table, soon.corners_hash())));
        }
        let [a, b, c] = &face.corners;
        if a == b || b == c || c == a {
            face.role = Role::Collapsed;
            continue;
        }
        let hash = face.corners_hash();
        let same_corners = |other: u32| {
            earlier.get(other as usize).is_some_and(|other| face.corners.iter().all(|at| other.corners.contains(at)))
        };
        match find_or_insert(table, hash, index as u32, &same_corners).and_then(|at| earlier.get_mut(at as usize)) {
            None => kept_boundary = kept_boundary.wrapping_add(face.boundary_hash()),
            Some(original) => {
                original.two_sided |= !original.edges().contains(&[a, b]);
                any_two_sided |= original.two_sided;
                spare_boundary = spare_boundary.wrapping_add(face.boundary_hash());
                face.role = Role::Spare;
                report.duplicate_faces += 1;
            }
        }
    }
    // Closed parts that overlap and share a face each need their own copy of it.
    if !any_two_sided && kept_boundary != 0 && kept_boundary.wrapping_add(spare_boundary) == 0 {
        faces.iter_mut().filter(|face| face.role == Role::Spare).for_each(|face| face.role = Role::Closed);
        return Ok(true);
    }
    Ok(!any_two_sided && kept_boundary == 0)
}

/// Side `id % 4` of face `id / 4`.
fn edge_at(faces: &[Face], id: u32) -> Option<Edge<'_>> {
    faces.get(id as usize / 4)?.edges().get(id as usize % 4).copied()
}

/// Links each edge to the same edge of the one other face that has it.
fn link_edges(faces: &[Face], links: &mut [[u32; 3]], mut scratch: Scratch<'_>) -> Result<(), Error> {
    let mut relink = |id: u32, to: u32| {
        let link = links.get_mut(id as usize / 4).and_then(|sides| sides.get_mut(id as usize % 4));
        link.map_or(NONE, |link| core::mem::replace(link, to))
    };
    let table = scratch.take(faces.len() * 4, NONE)?;
    for (index, face) in faces.iter().enumerate().filter(|(_, face)| face.role == Role::Closed) {
        for (id, [from, to]) in (index as u32 * 4..).zip(face.edges()) {
            let hash = vertex_hash(from).wrapping_add(vertex_hash(to));
            let same_ends = |other| edge_at(faces, other).is_some_and(|edge| edge == [to, from] || edge == [from, to]);
            let Some(first) = find_or_insert(table, hash, id, &same_ends) else { continue };
            match relink(first, id) {
                NONE => _ = relink(id, first),
                second => [first, second, id].into_iter().for_each(|crowded| _ = relink(crowded, MANY)),
            }
        }
    }
    Ok(())
}

/// Counts of a part, taken with all its faces turned like the first.
#[derive(Default)]
struct Part {
    /// One-sided faces that were given like the first, and the other way.
    given: [u32; 2],
    open_edges: u32,
    boundary: u64,
}

/// Lists the faces of the part that holds `first`.
fn gather_part(first: u32, faces: &mut [Face], links: &[[u32; 3]], members: &mut List<'_, u32>) -> Result<Part, Error> {
    let mut part = Part::default();
    members.truncate(0);
    members.push(first)?;
    faces.get_mut(first as usize).ok_or(Error::BadIndex)?.visited = true;
    let mut next = 0;
    while let Some(&index) = members.get(next) {
        next += 1;
        let (Some(face), Some(sides)) = (faces.get(index as usize), links.get(index as usize)) else { continue };
        let (turned, boundary) = (face.turned, face.boundary_hash());
        part.given[usize::from(turned)] += u32::from(!face.two_sided);
        part.boundary = part.boundary.wrapping_add(if turned { boundary.wrapping_neg() } else { boundary });
        for (id, &link) in (index * 4..).zip(sides) {
            part.open_edges += u32::from(link == NONE);
            // Neighbours that face the same way run their shared edge in opposite directions.
            let disagrees = edge_at(faces, link) == edge_at(faces, id);
            if let Some(neighbour) = faces.get_mut(link as usize / 4).filter(|neighbour| !neighbour.visited) {
                (neighbour.visited, neighbour.turned) = (true, turned != disagrees);
                members.push(link / 4)?;
            }
        }
    }
    Ok(part)
}

/// Turns a part's faces one way and gives them their role. Returns the hash of the boundary that the part leaves open.
fn settle_part(
    mut part: Part,
    members: &mut List<'_, u32>,
    links: &[[u32; 3]],
    faces: &mut List<'_, Face>,
    report: &mut Report,
) -> Result<u64, Error> {
    let [like_first, unlike_first] = part.given;
    let one_sided = like_first + unlike_first;
    let role = match (part.boundary, u64::from(part.open_edges)) {
        (0, _) => Role::Closed,
        (_, 0) if one_sided == 0 => Role::Spare,
        (_, rim) if rim == 0 || rim * rim >= members.len() as u64 => Role::Sheet,
        _ => Role::Holed,
    };
    // Trust the artist where the faces mostly agree: a closed part that faces inward may be a cavity, and a sheet a room.
    let undecided = like_first.min(unlike_first) * 4 >= one_sided;
    let reverse = if undecided || role == Role::Holed { volume(members, faces) < 0 } else { unlike_first > like_first };

    if role == Role::Holed {
        part.boundary = part.boundary.wrapping_add(cap_holes(members, links, faces)?);
    }
    for &index in members.iter() {
        let Some(face) = faces.get_mut(index as usize) else { continue };
        face.role = if part.boundary == 0 { Role::Closed } else { role };
        if face.turned != reverse {
            face.corners.swap(1, 2);
            report.flipped_faces += u32::from(!face.two_sided);
        }
    }
    report.open_edges += part.open_edges;
    report.sheets += u32::from(role == Role::Sheet && part.open_edges > 0);
    Ok(match role {
        Role::Spare => 0,
        _ if reverse => part.boundary.wrapping_neg(),
        _ => part.boundary,
    })
}

/// Adds a fan of faces over each loop of a part's open edges, turned like its first face. Returns their boundary's hash.
fn cap_holes(members: &mut List<'_, u32>, links: &[[u32; 3]], faces: &mut List<'_, Face>) -> Result<u64, Error> {
    let first_cap = faces.len();
    for member in 0..members.len() {
        let index = members.get(member).map_or(usize::MAX, |&index| index as usize);
        let (Some(&face), Some(sides)) = (faces.get(index), links.get(index)) else { continue };
        for ([from, to], _) in face.edges().into_iter().zip(sides).filter(|&(_, &link)| link == NONE) {
            let corners = if face.turned { [*from, *to, *to] } else { [*to, *from, *from] };
            members.push(faces.len() as u32)?;
            // Two-sided, so that turning it is not reported.
            faces.push(Face { two_sided: true, visited: true, ..Face::new(corners) })?;
        }
    }

    let (mut rest, mut boundary) = (faces.get_mut(first_cap..).unwrap_or_default(), 0u64);
    let mut fan_apex = None;
    while let [cap, others @ ..] = rest {
        let [from, to, _] = cap.corners;
        cap.corners[2] = *fan_apex.get_or_insert(from);
        boundary = boundary.wrapping_add(cap.boundary_hash());
        fan_apex = fan_apex.filter(|&apex| apex != to);
        if let [next, later @ ..] = others
            && next.corners[0] != to
        {
            match later.iter_mut().find(|other| other.corners[0] == to) {
                Some(following) => core::mem::swap(next, following),
                None => fan_apex = None,
            }
        }
        rest = others;
    }
    Ok(boundary)
}

/// Roughly the signed volume between a part and the centre of its box, with all faces turned like the first.
fn volume(members: &[u32], faces: &[Face]) -> i64 {
    let own = || members.iter().filter_map(|&index| faces.get(index as usize));
    let mut bounds = NO_EXTENT;
    own().for_each(|face| widen(&mut bounds, &face.corners));
    let [low, high] = &bounds;
    let longest = (0..3).fold(1, |longest, axis| high[axis].abs_diff(low[axis]).max(longest));
    let shift = (32 - longest.leading_zeros()).saturating_sub(15);
    own().fold(0i64, |sum, face| {
        let mut corners = face.corners;
        for corner in &mut corners {
            for axis in 0..3 {
                corner[axis] = (corner[axis] - (low[axis] + high[axis]) / 2) >> shift;
            }
        }
        let cone = dot(normal(&corners), difference(corners[0], [0; 3]));
        sum.saturating_add(if face.turned { -cone } else { cone })
    })
}
