//! Measures boxes against their mesh, on voxels that are finer than those they were fitted to and not in line with them.

use anyhow::Result;
use gabion_core::voxel::{Lattice, Options, Thin, Window};
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::Mesh;

use crate::working_mesh::{Frame, WorkingMesh};

const SAMPLES: f64 = 16e6;

#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub iou: f64,
    pub covered: f64,
    pub excess: f64,
}

/// `None` if the mesh has too little volume to measure.
pub fn measure(mesh: &Mesh, boxes: &[NodeBox]) -> Result<Option<Quality>> {
    let [mut low, mut high] = mesh.bounds();
    for item in boxes {
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(item.corners[axis]), high[axis].max(item.corners[axis + 3]));
        }
    }
    // Each axis is stretched to the same number of samples, so a flat or long mesh is measured as well as a round one.
    let side = SAMPLES.cbrt().round();
    let to_grid = |axis: usize, at: f64| (at - low[axis]) / (high[axis] - low[axis]) * (side - 0.37) + 0.19;
    let positions = mesh.positions.iter().map(|point| std::array::from_fn(|axis| to_grid(axis, point[axis])));
    let stretched = Mesh::new(positions.collect(), mesh.triangles.clone());

    let (window, mut options) = (Window::of_size([side as u32; 3]), Options::default());
    options.thin = Thin::None;
    let lattice = Lattice { origin: [0.0f32; 3], spacing: 1.0 };
    let (solid, _) = WorkingMesh::new(&stretched, &Frame::IDENTITY)?.voxelize(&lattice, window, options)?;

    let mut boxed = vec![0u64; solid.words().len()];
    for item in boxes {
        let [x0, y0, z0, x1, y1, z1] =
            std::array::from_fn(|part| to_grid(part % 3, item.corners[part]).round() as usize);
        let mut row = vec![0u64; window.row_words()];
        (x0..x1).for_each(|x| row[x / 64] |= 1 << (x % 64));
        for start in (z0..z1).flat_map(|z| (y0..y1).map(move |y| (z * side as usize + y) * window.row_words())) {
            boxed[start..].iter_mut().zip(&row).for_each(|(word, bits)| *word |= bits);
        }
    }

    let count = |mix: fn(u64, u64) -> u64| {
        f64::from(solid.words().iter().zip(&boxed).map(|(&solid, &boxed)| mix(solid, boxed).count_ones()).sum::<u32>())
    };
    let (volume, both, excess) =
        (count(|solid, _| solid), count(|solid, boxed| solid & boxed), count(|solid, boxed| !solid & boxed));
    Ok((volume > 1000.0).then(|| Quality {
        iou: both / (volume + excess),
        covered: both / volume,
        excess: excess / volume,
    }))
}
