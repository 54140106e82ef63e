//! What the parts must achieve, with lengths in voxels.

use crate::Error;
use crate::shapes::geometry::larger;
use crate::shapes::options::{Kind, MAX_PARTS, Options};
use crate::shapes::part::MAX_FACES;
use crate::shapes::prepare::{Layout, Solid};

/// With no goal given, parts and solid stay within this share of the longest side. Less would keep smaller holes and
/// thinner things, with more parts.
const USUAL_NEARNESS: f32 = 1.0 / 22.0;

const MAX_EFFORT: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub kind: Kind,
    pub max_faces: usize,
    /// The most parts, whether the caller said so or has room for no more.
    pub most: usize,
    /// The caller gave no count, no IoU and no tolerance.
    pub is_open: bool,
    pub iou: Option<f32>,
    /// How far parts and solid may get from each other: the tolerance, or what is usual with no goal.
    pub nearness: Option<f32>,
    pub enclose: bool,
    pub effort: u32,
}

impl Goal {
    /// With no goal given, there are no more parts than this. More would cost a game too much to test against.
    const MOST_UNASKED: usize = 64;

    /// `room` is the length of the caller's output. The tolerance is still in the mesh's units.
    pub fn new(options: &Options, room: usize) -> Result<Self, Error> {
        let Options { kind, max_faces, max_parts, target_iou, tolerance, enclose, spacing, effort } = *options;
        if [target_iou, tolerance, spacing].into_iter().flatten().any(|value| !value.is_finite()) {
            return Err(Error::NotFinite);
        }
        let is_valid = [target_iou, tolerance, spacing].into_iter().flatten().all(|value| value > 0.0)
            && target_iou.is_none_or(|iou| iou <= 1.0)
            && max_parts.is_none_or(|count| (1..=MAX_PARTS as u32).contains(&count))
            && max_faces >= if kind == Kind::Box { 6 } else { 4 }
            && effort <= MAX_EFFORT;
        if !is_valid {
            return Err(Error::InvalidOption);
        }
        let needed = max_parts.map_or(1, |count| count as usize);
        if room < needed {
            return Err(Error::OutputTooSmall { needed });
        }
        let is_open = max_parts.is_none() && target_iou.is_none() && tolerance.is_none();
        let most =
            if max_parts.is_some() { needed } else { room.min(if is_open { Self::MOST_UNASKED } else { MAX_PARTS }) };
        let max_faces = max_faces.min(MAX_FACES as u32) as usize;
        Ok(Self { kind, max_faces, most, is_open, iou: target_iou, nearness: tolerance, enclose, effort })
    }

    /// Whether the count is all that matters.
    pub fn is_count(&self) -> bool {
        !self.is_open && self.iou.is_none() && self.nearness.is_none()
    }

    pub fn has_tolerance(&self) -> bool {
        !self.is_open && self.nearness.is_some()
    }

    /// The most parts while they are searched for. A tolerance is first kept with more than it needs.
    pub fn capacity(&self) -> usize {
        if self.has_tolerance() { 2 * self.most + 4 } else { self.most }
    }

    pub fn usual_nearness(solid: &Solid<'_>) -> f32 {
        larger(solid.bounds().size().0[0] * USUAL_NEARNESS, 2.0)
    }

    /// The goal in voxels, with what only the solid can tell.
    pub fn for_solid(mut self, solid: &Solid<'_>, layout: &Layout) -> Self {
        self.nearness = self.nearness.map(|tolerance| layout.in_voxels(tolerance));
        if self.is_open {
            self.nearness = Some(Self::usual_nearness(solid));
            // Things would fall through the holes that the IoU leaves in a sheet.
            self.enclose |= solid.mesh_report.sheets > 0 && solid.mesh_report.thin_voxels as f32 > solid.volume / 10.0;
        }
        self
    }
}
