#![cfg(feature = "voxel")]

mod exact;
mod input;
mod nesting;
mod repairs;
#[path = "../solids/mod.rs"]
mod solids;

use gabion_core::voxel::{self, BitGrid, Indices, Lattice, Mesh, Meshes, Options, Report, Window};
use gabion_core::{Error, Q16, Scalar};
use solids::Shape;

type Grid = BitGrid<Vec<u64>>;

/// Voxelizes on the lattice of unit cubes, into words that hold rubbish, with no spare scratch.
fn fill<S: Scalar>(meshes: &dyn Meshes<S>, window: Window, options: Options) -> Result<(Grid, Report), Error> {
    let triangles = (0..).map_while(|index| meshes.mesh(index)).map(|mesh| mesh.triangle_count()).sum();
    let mut scratch = Box::new_uninit_slice(voxel::fill_scratch_size(triangles, &window, &options));
    let mut grid = BitGrid::new(window, vec![0xdead_beef_dead_beef; window.word_count()?])?;
    let lattice = Lattice { origin: [S::ZERO; 3], spacing: S::ONE };
    let report = voxel::fill(meshes, &lattice, &options, &mut scratch, &mut grid.view_mut())?;
    Ok((grid, report))
}

/// Voxelizes in both number types, which must agree: the corners are first rounded to what both hold.
fn voxelize(shape: &Shape, window: Window, options: impl Into<Options>) -> (Grid, Report) {
    fn run<S: Scalar>(shape: &Shape, window: Window, options: Options) -> (Grid, Report) {
        fill(&Mesh::strided(shape.vertices::<S>()[..].into(), Indices::None), window, options).unwrap()
    }
    let (shape, options) =
        (shape.clone().map(|point| point.map(|part| (part * 256.0).round() / 256.0)), options.into());
    let result = run::<f32>(&shape, window, options);
    assert_eq!(result, run::<Q16>(&shape, window, options));
    result
}

/// Each voxel of a window, counted from its low corner, with its centre.
fn voxels(window: Window) -> impl Iterator<Item = ([u32; 3], [f64; 3])> {
    let [nx, ny, nz] = window.size;
    (0..nx * ny * nz).map(move |index| {
        let voxel = [index % nx, index / nx % ny, index / nx / ny];
        (voxel, std::array::from_fn(|axis| f64::from(window.min[axis]) + f64::from(voxel[axis]) + 0.5))
    })
}

fn assert_grid(grid: &Grid, expected: impl Fn([f64; 3]) -> bool) {
    for (voxel, centre) in voxels(grid.window()) {
        assert_eq!(grid.get(voxel), expected(centre), "at {centre:?}");
    }
}

fn within(min: [f64; 3], max: [f64; 3]) -> impl Fn([f64; 3]) -> bool {
    move |point| (0..3).all(|axis| (min[axis]..max[axis]).contains(&point[axis]))
}
