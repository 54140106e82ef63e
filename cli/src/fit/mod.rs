//! What `gabion boxes` and `gabion shapes` share: a mesh is split into objects, and each is fitted and measured.

pub mod batch;
pub mod objects;
pub mod quality;
pub mod target;
mod totals;

use gabion_core::voxel;
use quality::Volumes;
pub use totals::Totals;

/// The lowest and the highest corner of a box.
pub type Bounds = [[f64; 3]; 2];

/// What was found for one object, and how well it fits.
pub struct ObjectFit<T> {
    pub found: T,
    pub volumes: Volumes,
    /// As the core reckons it.
    pub own_iou: f64,
    pub spacing: f64,
    pub met: voxel::Report,
    pub seconds: f64,
    /// It took about as many boxes or parts as it was allowed.
    pub ran_out: bool,
    /// The grid could be finer, and nothing says that this would not help.
    pub could_be_finer: bool,
}

pub fn voxel_count([low, high]: &Bounds, spacing: f64) -> f64 {
    (0..3).map(|axis| (high[axis] - low[axis]) / spacing + 1.0).product()
}
