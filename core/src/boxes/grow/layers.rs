//! Grows one box from a seed, a layer at a time.

use super::sections::section_of;
use crate::base::cpu::dispatch;
use crate::boxes::node_grid::NodeGrid;
use crate::boxes::prepare::{Side, VoxelBox, WHOLE, voxels_set};
use crate::voxel::BitGrid;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// The least share of a box that is solid, of [`WHOLE`].
    pub fill: u32,
    /// The least share of a new layer that is solid.
    pub quality: u32,
    /// A box of this many voxels or fewer is dropped.
    pub voxels: u32,
}

impl Thresholds {
    /// Whether a box of `volume`, with `filled` solid voxels, may take a layer of `area` with `gained` more.
    fn allow(&self, [filled, volume]: [u32; 2], [gained, area]: [u32; 2]) -> bool {
        // Boxgen's program, unlike its description, also weighs a layer against the box's solid less its air.
        let net = (2 * filled + gained).saturating_sub(volume);
        at_least(gained, area, self.quality)
            && (filled + gained == volume + area || at_least(gained, net, self.quality))
            && at_least(filled + gained, volume + area, self.fill)
    }
}

dispatch! {
    pub(super) fn grow_one(
        left: &BitGrid<&[u64]>,
        nodes: &NodeGrid<'_>,
        thresholds: &Thresholds,
        seed: VoxelBox,
    ) -> VoxelBox {
        let (section, mut voxels, mut filled) = (section_of(nodes, seed), seed, 1);
        let holds_all = nodes.can_hold(section);
        // The solid voxels in the layer beyond each side, and the side that moved last with the layer that it took.
        let mut gains = [0; 6];
        let mut moved: Option<(Side, VoxelBox)> = None;
        loop {
            let (mut most, mut best) = (0, None);
            // Seeds are taken in order of x, so nothing is left beyond the first side.
            for (side, gained) in Side::all().zip(&mut gains).skip(1) {
                if voxels.plane(side) == section.plane(side) {
                    continue;
                }
                let plane = voxels.plane(side) + side.outward();
                // Only the layer beyond the side that moved is new. Those around it are longer by one edge.
                match moved {
                    Some((last, taken)) if last.axis() != side.axis() => {
                        *gained += voxels_set(left, taken.swept(side, plane))
                    }
                    Some((last, _)) if last != side => {}
                    _ => *gained = voxels_set(left, voxels.swept(side, plane)),
                }
                if *gained <= most {
                    continue;
                }
                let layer = voxels.swept(side, plane);
                if thresholds.allow([filled, voxels.volume()], [*gained, layer.volume()])
                    && (holds_all || nodes.can_hold(voxels.with(side, plane)))
                {
                    (most, best) = (*gained, Some((side, layer)));
                }
            }
            let Some((_, layer)) = best else { return voxels };
            (filled, voxels, moved) = (filled + most, voxels.hull(layer), best);
        }
    }
}

pub(super) fn at_least(filled: u32, total: u32, share: u32) -> bool {
    u64::from(filled) * WHOLE as u64 >= u64::from(total) * u64::from(share)
}
