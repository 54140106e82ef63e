//! A node's transform under its parent, and in the world.

use std::array::from_fn;

use crate::mesh::gltf::composed;
use crate::mesh::gltf::schema::Node;
use crate::mesh::{Affine, cross};
use crate::motion::Pose;
use crate::motion::quaternion::{Quaternion, canonical, dot, of_axes, product};

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub translation: [f64; 3],
    pub rotation: Quaternion,
    pub scale: [f64; 3],
    pub is_visible: bool,
}

impl Local {
    pub fn at_rest(node: &Node) -> Self {
        let is_visible = node.extensions.visibility.visible != Some(false);
        let Some(matrix) = node.matrix.as_deref().copied().map(Affine::from_columns) else {
            let rotation = if node.rotation == [0.0; 4] { Pose::IDENTITY.rotation } else { canonical(node.rotation) };
            return Self { translation: node.translation, rotation, scale: node.scale.unwrap_or([1.0; 3]), is_visible };
        };
        // glTF allows a matrix no shear. Which axis a mirror flips is not known, and viewers take x.
        let mut scale = matrix.axes().map(|axis| dot(axis, axis).sqrt());
        scale[0] *= if matrix.mirrors() { -1.0 } else { 1.0 };
        let axes: [_; 3] = from_fn(|nth| matrix.axes()[nth].map(|part| part / scale[nth]));
        let axes =
            from_fn(|nth| if scale[nth] == 0.0 { cross(axes[(nth + 1) % 3], axes[(nth + 2) % 3]) } else { axes[nth] });
        let rotation = if matrix.collapses() { Pose::IDENTITY.rotation } else { of_axes(axes) };
        Self { translation: matrix.point([0.0; 3]), rotation, scale, is_visible }
    }
}

/// Where a node is in the world.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub world: Affine,
    /// What is left of `world` without any scale. Unlike the matrix, it keeps its meaning under shear and mirrors.
    pub rotation: Quaternion,
    /// Which of its own axes are flipped, as 1 or −1.
    signs: [f64; 3],
    is_visible: bool,
}

impl Place {
    pub const ORIGIN: Self =
        Self { world: Affine::IDENTITY, rotation: Pose::IDENTITY.rotation, signs: [1.0; 3], is_visible: true };

    pub fn of_child(&self, child: &Local) -> Self {
        // In a mirror, a turn goes the other way about the mirrored axis.
        let ([a, b, c], [x, y, z, w]) = (self.signs, child.rotation);
        Self {
            world: composed(child.scale, child.rotation, child.translation).then(&self.world),
            rotation: product(self.rotation, [b * c * x, a * c * y, a * b * z, w]),
            signs: from_fn(|axis| if child.scale[axis] < 0.0 { -self.signs[axis] } else { self.signs[axis] }),
            is_visible: self.is_visible && child.is_visible,
        }
    }

    /// `None` if a viewer shows nothing of the node.
    pub fn pose(&self) -> Option<Pose> {
        let is_shown = self.is_visible && !self.world.collapses();
        is_shown.then(|| Pose { position: self.world.point([0.0; 3]), rotation: self.rotation })
    }
}
