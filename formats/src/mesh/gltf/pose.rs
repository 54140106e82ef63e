//! Puts a surface's vertices where its morph targets, and then its skin, have them at rest.

use std::array::from_fn;

use super::accessors::Elements;
use super::buffers::Buffers;
use super::nodes::Place;
use super::schema::item;
use super::surface::Surface;
use crate::mesh::Affine;
use crate::{Error, Result};

/// What each joint of a skin does to the vertices that follow it.
pub(super) fn joint_transforms(buffers: &Buffers<'_>, places: &[Option<Place>], skin: usize) -> Result<Vec<Affine>> {
    let skin = item(&buffers.document.skins, skin, "skin")?;
    let unbind = skin.inverse_bind_matrices.map(|accessor| Elements::open(buffers, accessor)).transpose()?;
    let joint_transform = |(joint, &node)| {
        let unbind = unbind.as_ref().filter(|matrices| joint < matrices.count);
        let unbind = unbind.map_or(Affine::IDENTITY, |matrices| Affine::from_columns(matrices.get(joint)));
        let place =
            item(places, node, "node")?.ok_or_else(|| Error::new(format!("node {node} is its own ancestor")))?;
        Ok(unbind.then(&place.world))
    };
    skin.joints.iter().enumerate().map(joint_transform).collect()
}

pub(super) struct Pose<'a> {
    positions: Elements<'a, 3>,
    /// The weight and the offsets of each morph target that has a say.
    morphs: Vec<(f64, Elements<'a, 3>)>,
    /// The joints that each vertex follows, and their weights, in sets of four.
    influences: Vec<[Elements<'a, 4>; 2]>,
    joints: &'a [Affine],
}

impl<'a> Pose<'a> {
    pub(super) fn new(surface: &'a Surface<'_>, weights: &[f64], joints: &'a [Affine]) -> Result<Self> {
        let mut morphs = Vec::new();
        for (&weight, target) in weights.iter().zip(&surface.primitive.targets) {
            if let Some(offsets) = target.offsets.filter(|_| weight != 0.0) {
                morphs.push((weight, surface.accessor(offsets)?));
            }
        }
        let sets =
            (0..).take_while(|_| !joints.is_empty()).map(|set| [format!("JOINTS_{set}"), format!("WEIGHTS_{set}")]);
        let sets = sets.take_while(|names| names.iter().all(|name| surface.primitive.attributes.contains_key(name)));
        let influences =
            sets.map(|[followed, weights]| Ok([surface.attribute(&followed)?, surface.attribute(&weights)?]));
        let influences = influences.collect::<Result<_>>()?;
        Ok(Self { positions: surface.attribute("POSITION")?, morphs, influences, joints })
    }

    /// A skin puts its vertices in the world, and the transform of their own node does not count.
    pub(super) fn is_skinned(&self) -> bool {
        !self.influences.is_empty()
    }

    /// How many morph targets and sets of joints each vertex blends.
    pub(super) fn blends(&self) -> usize {
        self.morphs.len() + self.influences.len()
    }

    /// Where a vertex is, and whether its joints mirror it.
    #[inline]
    pub(super) fn vertex(&self, vertex: usize) -> Result<([f64; 3], bool)> {
        let mut position = self.positions.get(vertex);
        for (weight, offsets) in &self.morphs {
            let offset = offsets.get(vertex);
            position = from_fn(|axis| position[axis] + weight * offset[axis]);
        }
        let Some([first_joints, _]) = self.influences.first() else { return Ok((position, false)) };

        let influences = self.influences.iter();
        let influences =
            influences.flat_map(|[joints, weights]| joints.get(vertex).into_iter().zip(weights.get(vertex)));
        let total: f64 = influences.clone().map(|(_, weight)| weight).sum();
        let joint = |index: f64| item(self.joints, index as usize, "joint");
        let mut blend = Affine([[0.0; 4]; 3]);
        if total == 0.0 {
            // glTF forbids this, and viewers let the vertex follow its first joint.
            blend = *joint(first_joints.get(vertex)[0])?;
        }
        for (index, weight) in influences.filter(|&(_, weight)| weight != 0.0 && total != 0.0) {
            for (sum, part) in blend.0.as_flattened_mut().iter_mut().zip(joint(index)?.0.as_flattened()) {
                *sum += part * weight / total;
            }
        }
        Ok((blend.point(position), blend.mirrors()))
    }
}
