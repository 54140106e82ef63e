//! From boxes of voxels to the caller's boxes, and the report on them.

use super::cover::Cover;
use super::fit::refine;
use super::luanti_nodes::{self, Assignment};
use super::node_grid::{NODE, NODE_BITS, NodeGrid, Place, REACH};
use super::options::{CollisionBox, Method, Report};
use super::prepare::{Counts, SHARE_BITS, Side, VoxelBox};
use super::scene::Scene;
use super::settings::Settings;
use super::walls::{Anchor, Wall};
use crate::base::invariant::Invariant;
use crate::base::scratch::Scratch;
use crate::math::int::div_round;
use crate::{Aabb, Error, Scalar};

/// What the earlier stages have made.
pub(super) struct Output<'a, 'b, S> {
    pub settings: &'b Settings,
    pub scene: &'b Scene<'a, S>,
    pub cover: &'b mut Cover<'a>,
    pub nodes: &'b NodeGrid<'a>,
}

impl<S: Scalar> Output<'_, '_, S> {
    #[inline(never)]
    pub fn write(&mut self, scratch: &mut Scratch<'_>, boxes: &mut [CollisionBox<S>]) -> Result<Report<S>, Error> {
        let needed = self.cover.boxes().len();
        if needed > boxes.len() {
            return Err(Error::OutputTooSmall { needed });
        }
        if self.settings.method == Method::Fit && self.nodes.is_used() && self.settings.goal.is_open() {
            refine::to_flat_faces(self.cover, &self.scene.walls);
            if !self.settings.goal.enclose {
                luanti_nodes::lower_risers(self.cover, self.nodes);
            }
        }
        let mut report = self.measure();
        let order = self.cover.edit(|boxes| luanti_nodes::assign(boxes, self.nodes, scratch))?;
        let iou = report.iou.to_fixed(SHARE_BITS).or_internal()?;
        let mut last_node = [0; 3];
        for (slot, &Assignment { index, node, place }) in boxes.iter_mut().zip(order) {
            *slot = CollisionBox { bounds: self.bounds_of(index as usize, node, iou), node };
            if node != core::mem::replace(&mut last_node, node) {
                report.nodes += 1;
                report.children_outside += u32::from(place != Place::Inside);
            }
            report.boxes += 1;
        }
        Ok(report)
    }

    /// The report, as yet without its boxes and children.
    fn measure(&mut self) -> Report<S> {
        let (volume, Counts { solid, air }) = self.settings.goal.against_mesh(self.cover.covered());
        let share =
            |part: i32, whole: i32| S::from_fixed(div_round(i64::from(part) << SHARE_BITS, whole as u64), SHARE_BITS);
        Report {
            nodes: u32::from(self.settings.has_nodes()),
            iou: share(solid, volume + air),
            covered: share(solid, volume),
            excess: share(air, volume),
            spacing: self.scene.lattice.spacing,
            mesh: self.scene.mesh_report,
            ..Report::default()
        }
    }

    /// A box with its sides refined, within the reach of its node.
    fn bounds_of(&mut self, index: usize, node: [i32; 3], iou: i64) -> Aabb<S> {
        let voxels = self.cover.replace(index, VoxelBox::NONE);
        let faces = refine::faces_extent(self.scene.faces, voxels);
        let mut corners = [[S::ZERO; 3]; 2];
        for side in Side::all() {
            let (axis, wall) = (side.axis(), self.scene.walls.at(side, voxels.plane(side)).surely_or(Wall::FIRST));
            let outward = match self.settings.method {
                Method::Fit if self.settings.goal.enclose => refine::by_faces(self.cover, voxels, side, &faces),
                Method::Fit if wall.anchor == Anchor::Free => refine::by_layers(self.cover, voxels, side, iou),
                _ => 0,
            };
            let mut at = self.scene.position(axis, wall, outward * side.outward());
            if self.settings.has_nodes() {
                let limit = S::from_fixed(i64::from(node[axis] * NODE + REACH * side.outward()), NODE_BITS);
                at = if (at > limit) == side.is_high() { limit } else { at };
            }
            corners[usize::from(side.is_high())][axis] = at;
        }
        self.cover.replace(index, voxels);

        // The number type may be too coarse to tell two sides apart.
        let [min, mut max] = corners;
        for axis in 0..3 {
            if max[axis] <= min[axis] {
                max[axis] = min[axis].next_up();
            }
        }
        Aabb { min, max }
    }
}
