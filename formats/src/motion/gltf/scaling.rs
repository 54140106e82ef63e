//! Notices the scales that a rigid body's pose cannot hold.

use super::listed;
use super::transform::Place;
use crate::mesh::{Affine, cross, dot, quote};

/// A bake's scales wobble by rounding. This share of a size, or this many radians, is more than that.
const NOTICEABLE: f64 = 1e-3;

const FAULTS: [&str; 3] = [
    "a clip holds no scale, so these do not change size in it",
    "a clip holds no scale, so these are not mirrored in it",
    "a parent's uneven scale shears these, and a clip turns them as if it were even",
];

#[derive(Clone, Default)]
struct Body {
    /// The length of each axis when the body first exists.
    sizes: Option<[f64; 3]>,
    /// Which of [`FAULTS`] it has shown.
    faults: [bool; FAULTS.len()],
}

pub(super) struct Scaling(Vec<Body>);

impl Scaling {
    pub fn new(bodies: usize) -> Self {
        Self(vec![Body::default(); bodies])
    }

    /// Takes in a body that exists.
    pub fn watch(&mut self, body: usize, place: &Place) {
        let Body { sizes: first, faults: [resizes, mirrors, shears] } = &mut self.0[body];
        let (axes, rigid_axes) = (place.world.axes(), Affine::rotation(place.rotation).axes());
        let length = |vector| dot(vector, vector).sqrt();
        let sizes = axes.map(length);
        let first = first.get_or_insert(sizes);
        *resizes |= (0..3).any(|axis| (sizes[axis] - first[axis]).abs() > NOTICEABLE * first[axis]);
        *mirrors |= place.world.mirrors();
        *shears |= (0..3).any(|axis| length(cross(axes[axis], rigid_axes[axis])) > NOTICEABLE * sizes[axis]);
    }

    pub fn doubts(&self, names: &[String]) -> impl Iterator<Item = String> {
        FAULTS.iter().enumerate().filter_map(move |(nth, fault)| {
            let names =
                listed(self.0.iter().zip(names).filter(|(body, _)| body.faults[nth]).map(|(_, name)| quote(name)));
            (!names.is_empty()).then(|| format!("{fault}: {names}"))
        })
    }
}
