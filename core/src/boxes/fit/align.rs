//! Moves the walls between voxels onto the mesh's flat faces.
//!
//! Each large face along an axis pulls the nearest free wall onto itself, and the mesh is stretched to match before it
//! is voxelized. A mesh made of boxes then fills whole voxels, and a plate thinner than a voxel fills one layer.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::boxes::walls::{Anchor, Wall, Walls};
use crate::math::int::clamp;
use crate::math::sort::sort_by;
use crate::voxel::Window;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::solid::Face;
use crate::voxel::triangle::{Extent, normal};

/// Faces that lie in one plane across an axis.
#[derive(Clone, Copy, Default)]
struct Flat {
    /// In units of 1/512 of a voxel's side squared.
    area: u32,
    steps: i32,
    triangle: u32,
}

/// A plane with less area than a voxel's side is more likely chance than design.
const LEAST_AREA: u32 = 512;

/// In steps: wider than any voxel gets, and narrow enough to be scaled in 32 bits.
const WIDEST_VOXEL: i32 = 1 << 20;

/// Adds the bytes that [`align_walls`] borrows.
pub(crate) fn align_scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
    size.add::<[Flat; 2]>(window.size.iter().fold(0, |most, &side| most.max(side as usize + 1)))
}

/// Moves walls onto the flat faces and the faces with the walls. Says whether all faces then lie on walls.
///
/// `far_corner` is the high corner of the box around the faces; the low one is at zero.
#[inline(never)]
pub(crate) fn align_walls(
    walls: &mut Walls<'_>,
    faces: &mut [Face],
    far_corner: [i32; 3],
    mut scratch: Scratch<'_>,
) -> Result<bool, Error> {
    for axis in 0..3 {
        let walls = &mut *walls.0[axis];
        let [first, .., last] = walls else { return None.or_internal() };
        first.anchor = Anchor::Bounds;
        if far_corner[axis] > 0 {
            *last = Wall { steps: far_corner[axis], anchor: Anchor::Bounds };
        }
        let flats = scratch.lend().take(walls.len(), [Flat::default(); 2]).or_internal()?;
        gather_flats(faces, axis, flats);
        let flats = flats.as_flattened_mut();
        sort_by(flats, |a, b| a.area > b.area);
        flats.iter().take_while(|flat| flat.area >= LEAST_AREA).for_each(|flat| pull_wall(walls, flat));
    }
    Ok(stretch_faces(walls, faces))
}

/// Puts the faces where they lie once the walls are evenly spaced again. Says whether all of them lie on walls.
fn stretch_faces(walls: &Walls<'_>, faces: &mut [Face]) -> bool {
    let mut all_on_walls = true;
    for face in faces {
        let Extent { low, high } = Extent::of(&face.corners);
        all_on_walls &= low[0] == high[0] || low[1] == high[1] || low[2] == high[2];
        for corner in &mut face.corners {
            for axis in 0..3 {
                let (steps, on_wall) = stretched(walls.0[axis], corner[axis]);
                corner[axis] = steps;
                all_on_walls &= on_wall;
            }
        }
    }
    all_on_walls
}

/// Keeps the two largest planes within each voxel, or nearly: a newcomer wears down the smaller one.
fn gather_flats(faces: &[Face], axis: usize, flats: &mut [[Flat; 2]]) {
    let axis = axis.min(2);
    for (triangle, face) in (0..).zip(faces) {
        let [first, second, third] = &face.corners;
        let (steps, is_flat) = (first[axis], first[axis] == second[axis] && first[axis] == third[axis]);
        let Some([a, b]) = flats.get_mut((steps >> STEP_BITS) as usize).surely_some().filter(|_| is_flat) else {
            continue;
        };
        // Measured in voxels too, so that the long side of a thin rod counts.
        let length = Extent::of(&face.corners).longest_side() as u64;
        let area =
            (normal(&face.corners)[axis].unsigned_abs() >> STEP_BITS).max(length).min(u64::from(u32::MAX)) as u32;
        let slot = if a.steps == steps || (b.steps != steps && a.area <= b.area) { a } else { b };
        *slot = match slot.area.checked_sub(area) {
            _ if slot.steps == steps && slot.area > 0 => Flat { area: slot.area.saturating_add(area), ..*slot },
            Some(area) => Flat { area, ..*slot },
            None => Flat { area: area - slot.area, steps, triangle },
        };
    }
}

/// Moves the nearest free wall onto a plane, if one can move there without passing another.
fn pull_wall(walls: &mut [Wall], flat: &Flat) {
    let nearest = ((flat.steps + STEPS / 2) >> STEP_BITS) as usize;
    let toward = if flat.steps >= nearest as i32 * STEPS { 1 } else { -1 };
    for offset in [0, toward, -toward, 2 * toward, -2 * toward] {
        let index = nearest.wrapping_add_signed(offset);
        if let Some([below, wall, above]) = walls.get_mut(index.wrapping_sub(1)..index.wrapping_add(2))
            && wall.anchor == Anchor::Free
            && (below.steps + 1..above.steps).contains(&flat.steps)
        {
            *wall = Wall { steps: flat.steps, anchor: Anchor::Triangle(flat.triangle) };
            return;
        }
    }
}

/// Where a coordinate lies once the walls are evenly spaced again, and whether that is on a wall.
#[inline]
fn stretched(walls: &[Wall], steps: i32) -> (i32, bool) {
    let mut index = clamp(steps >> STEP_BITS, 0, walls.len() as i32 - 2) as usize;
    while let Some([below, above]) = walls.get(index..index.wrapping_add(2)).surely_some() {
        if steps < below.steps && index > 0 {
            index -= 1;
        } else if steps >= above.steps && index + 2 < walls.len() {
            index += 1;
        } else {
            let (offset, width) =
                (clamp(steps - below.steps, 0, WIDEST_VOXEL) as u32, above.steps.abs_diff(below.steps));
            let inside = if width == STEPS as u32 { offset } else { (offset << STEP_BITS).checked_div(width).surely() };
            return (index as i32 * STEPS + inside as i32, offset == 0 || offset == width);
        }
    }
    (steps, false)
}
