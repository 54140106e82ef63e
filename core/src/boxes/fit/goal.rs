//! What the boxes must achieve, and how near some boxes are to it.

use crate::boxes::prepare::{Blur, Counts, WHOLE};
use crate::math::int::div_floor;

/// About a millisecond on a desktop.
pub(super) const WORK_PER_EFFORT: u64 = 50_000;

/// From this effort on, boxes are added with the most care, and more effort goes only into improving them.
const FULL_CARE_EFFORT: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub max_boxes: Option<usize>,
    /// Of [`WHOLE`].
    pub iou: Option<i64>,
    pub enclose: bool,
    pub effort: u32,
    /// The voxels of the solid itself. To enclose it, the grid holds more.
    pub volume: u32,
    pub blur: Blur,
    /// The mesh has faces along the axes only, so an exact cover is worth a try.
    pub is_of_boxes: bool,
}

impl Goal {
    /// Whether the caller gave neither a count nor an IoU.
    pub fn is_open(&self) -> bool {
        self.max_boxes.is_none() && self.iou.is_none()
    }

    /// Whether passages must stay open, and leaks be closed.
    pub fn keeps_passages(&self) -> bool {
        self.is_open() && !self.enclose
    }

    /// The mesh's volume, and what boxes that hold these voxels hold of it.
    pub fn against_mesh(&self, Counts { solid, air }: Counts) -> (i32, Counts) {
        let volume = self.volume as i32;
        // Enclosing boxes hold the whole solid, and the voxels around it that the grid adds are excess.
        let held = if self.enclose { volume } else { solid };
        self.blur.sharpen(volume, Counts { solid: held, air: air + solid - held })
    }

    pub(super) fn iou_of(&self, covered: Counts) -> i64 {
        let (volume, Counts { solid, air }) = self.against_mesh(covered);
        div_floor(i64::from(solid) * WHOLE, (volume + air) as u64)
    }

    /// Whether there is a target, and boxes that hold these voxels reach it.
    pub(super) fn is_reached(&self, covered: Counts) -> bool {
        self.iou.is_some_and(|target| self.iou_of(covered) >= target)
    }

    /// What boxes hold that are the solid and nothing else.
    pub(super) fn exact(&self) -> Counts {
        Counts { solid: self.volume as i32, air: 0 }
    }

    /// A number between `least`, with no effort, and `most`, with full care.
    pub(super) fn by_care(&self, [least, most]: [u32; 2]) -> u32 {
        least + (most - least) * self.effort.min(FULL_CARE_EFFORT) / FULL_CARE_EFFORT
    }

    /// What one phase of the search may spend.
    pub fn work(&self) -> u64 {
        u64::from(self.effort) * WORK_PER_EFFORT
    }
}
