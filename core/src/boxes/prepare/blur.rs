//! How far voxels are from the mesh that they stand for. Boxes that match the voxels still miss the mesh by that much.

use super::counts::Counts;
use crate::math::int::{div_round, sqrt};
use crate::voxel;
use crate::voxel::lattice::{STEP_BITS, STEPS};
use crate::voxel::solid::{Face, Role};
use crate::voxel::triangle::{Extent, normal};

/// Stairs lie one part in this many of a voxel from their face. On average it is 4, and 3 errs towards too low an IoU.
const STAIR_DEPTH: u32 = 3;

/// Keeps a square of the blur within 64 bits.
const MOST_TWICE_AREA: u64 = 1 << 30;

/// In voxels. A caller's own grid has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blur {
    /// The volume between the faces and the stairs that the voxels make of them.
    stairs: u32,
    /// Set to keep closed parts that are thinner than a voxel, and so mostly air.
    padding: u32,
}

impl Blur {
    /// Sheets have no volume but that of their voxels, so they add nothing.
    #[inline(never)]
    pub fn of(faces: &[Face], report: &voxel::Report) -> Self {
        let mut twice_area = 0u64;
        for face in faces.iter().filter(|face| matches!(face.role, Role::Closed | Role::Holed)) {
            let Extent { low, high } = Extent::of(&face.corners);
            let is_on_wall = (0..3).any(|axis| low[axis] == high[axis] && low[axis] % STEPS == 0);
            if !is_on_wall {
                twice_area = twice_area.saturating_add(rough_length(normal(&face.corners)));
            }
        }
        let stairs = (twice_area >> (2 * STEP_BITS)).min(MOST_TWICE_AREA) as u32 / (2 * STAIR_DEPTH);
        Self { stairs, padding: if report.sheets == 0 { report.thin_voxels as u32 } else { 0 } }
    }

    /// For boxes that hold the whole mesh, whatever its stairs.
    pub fn enclosed(self) -> Self {
        Self { stairs: 0, ..self }
    }

    /// An estimate of the mesh's volume and of what boxes hold of it, from the same in voxels.
    pub fn sharpen(self, volume: i32, Counts { solid, air }: Counts) -> (i32, Counts) {
        // The stairs and the boxes' own errors are independent, so their squares add.
        let wrong = u64::from((volume - solid + air).unsigned_abs());
        let more_wrong = sqrt(wrong * wrong + u64::from(self.stairs).pow(2)) - wrong as u32;
        let real = (volume - self.padding as i32).max(volume.min(1));
        let held =
            div_round(i64::from((solid - (more_wrong / 2) as i32).max(0)) * i64::from(real), volume as u64) as i32;
        (real, Counts { solid: held, air: air + solid - held })
    }
}

/// To within a fifteenth.
fn rough_length(vector: [i64; 3]) -> u64 {
    let [x, y, z] = vector.map(i64::unsigned_abs);
    (5 * x.max(y).max(z) + 3 * (x + y + z)) / 8
}
