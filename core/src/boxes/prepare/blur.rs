//! How far voxels are from the mesh that they stand for. Boxes that match the voxels still miss the mesh by that much.

use crate::boxes::cover::Counts;
use crate::math::int::{div_round, sqrt};
use crate::voxel;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::raster::{extent, normal};
use crate::voxel::solid::repair::{Face, Role};

/// In voxels. A caller's own grid has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blur {
    /// The volume between the faces and the steps that the voxels make of them.
    steps: u32,
    /// Set to keep closed parts that are thinner than a voxel, and so mostly air.
    padding: u32,
}

impl Blur {
    /// Sheets have no volume but that of their voxels, so they add nothing.
    #[inline(never)]
    pub fn of(faces: &[Face], met: &voxel::Report) -> Self {
        let mut twice_area = 0u64;
        for face in faces.iter().filter(|face| matches!(face.role, Role::Closed | Role::Holed)) {
            let [low, high] = extent(&face.corners);
            if !(0..3).any(|axis| low[axis] == high[axis] && low[axis] % STEPS == 0) {
                let [x, y, z] = normal(&face.corners).map(i64::unsigned_abs);
                // The normal's length, to within a fifteenth.
                twice_area = twice_area.saturating_add((5 * x.max(y).max(z) + 3 * (x + y + z)) / 8);
            }
        }
        // On average a step is a quarter of a voxel from its face. A third errs on the safe side.
        let steps = (twice_area >> (2 * STEP_BITS)).min(1 << 30) as u32 / 6;
        Self { steps, padding: if met.sheets == 0 { met.thin_voxels as u32 } else { 0 } }
    }

    /// For boxes that hold the whole mesh, whatever its steps.
    pub fn enclosed(self) -> Self {
        Self { steps: 0, ..self }
    }

    /// An estimate of the mesh's volume and of what boxes hold of it, from the same in voxels.
    pub fn sharpen(self, volume: i32, Counts { solid, air }: Counts) -> (i32, Counts) {
        // The steps and the boxes' own errors are independent, so their squares add.
        let wrong = u64::from((volume - solid + air).unsigned_abs());
        let more_wrong = sqrt(wrong * wrong + u64::from(self.steps).pow(2)) - wrong as u32;
        let real = (volume - self.padding as i32).max(volume.min(1));
        let held =
            div_round(i64::from((solid - (more_wrong / 2) as i32).max(0)) * i64::from(real), volume as u64) as i32;
        (real, Counts { solid: held, air: air + solid - held })
    }
}
