//! Mends closed plates that are a little thinner than a voxel: they hold some centres and miss others.

use crate::boxes::prepare::SnappedMesh;
use crate::voxel::crossings::for_each_crossing;
use crate::voxel::solid::Role;

/// Sets a voxel wherever the way between two empty centres passes through a face, and counts them.
#[inline(never)]
pub(crate) fn plug_pinholes(SnappedMesh { faces, grid }: &mut SnappedMesh<'_>) -> u64 {
    let (window, mut plugged) = (grid.window(), 0);
    for face in faces.iter().filter(|face| face.role != Role::Spare) {
        for axis in 0..3 {
            for_each_crossing(&face.corners, &window, axis, &mut |voxel: [usize; 3], _| {
                let ([mut before, mut past], axis) = ([voxel.map(|part| part as u32); 2], axis.min(2));
                (before[axis], past[axis]) = (past[axis].saturating_sub(1), past[axis].min(window.size[axis] - 1));
                if !grid.get(before) && !grid.get(past) {
                    grid.set(past, true);
                    plugged += 1;
                }
            });
        }
    }
    plugged
}
