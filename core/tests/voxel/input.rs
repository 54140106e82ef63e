//! Buffers, transforms, lattices and bad input.

use gabion_core::voxel::{self, BitGrid, Indices, Lattice, Mesh, Mode, Window};
use gabion_core::{Aabb, Error, Q16};

use crate::solids::Shape;
use crate::{assert_grid, fill, within};

const WINDOW: Window = Window::of_size([12; 3]);

#[test]
fn meshes_go_into_one_grid_each_with_its_transform() {
    let vertices = Shape::cuboid([0.0; 3], [1.0; 3]).vertices::<f32>();
    let indices: Vec<[u16; 3]> = (0..12).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
    let cube = Mesh::strided(vertices[..].into(), Indices::U16(&indices));
    let scaled = [[6.0, 0.0, 0.0, 1.0], [0.0, 4.0, 0.0, 2.0], [0.0, 0.0, 5.0, 3.0]];
    // Unless the mirror image is turned right side out, it cancels the other where they overlap.
    let mirrored = [[-6.0, 0.0, 0.0, 10.0], [0.0, 0.0, 7.0, 1.0], [0.0, -3.0, 0.0, 7.0]];
    let (grid, _) =
        fill(&[cube.transformed(&scaled), cube.transformed(&mirrored)], WINDOW, Mode::Solid.into()).unwrap();
    assert_grid(&grid, |at| {
        within([1.0, 2.0, 3.0], [7.0, 6.0, 8.0])(at) || within([4.0, 1.0, 4.0], [10.0, 8.0, 7.0])(at)
    });
}

#[test]
fn bad_meshes_are_refused_by_cause() {
    for mode in [Mode::Solid, Mode::Parity, Mode::Surface] {
        let error = |x: f32, index: u32| {
            let (vertices, triangles) = ([[0.0; 3], [1.0; 3], [x, 0.0, 1.0]], [[0, 1, index]]);
            fill(&Mesh::new(&vertices, &triangles), WINDOW, mode.into()).err()
        };
        assert_eq!(error(1.0, 2), None);
        assert_eq!(error(1.0, 3), Some(Error::BadIndex));
        assert_eq!(error(f32::NAN, 2), Some(Error::NotFinite));
        assert_eq!(error(1e30, 2), Some(Error::OutOfRange));
        assert_eq!(error(1e6, 2), None);
    }
    assert_eq!(voxel::bounds::<f32>(&Mesh::new(&[], &[])), Err(Error::Empty));
}

#[test]
fn short_scratch_says_how_much_is_needed() {
    let vertices = Shape::cuboid([0.0; 3], [1.0; 3]).vertices::<f32>();
    let mesh = Mesh::strided(vertices[..].into(), Indices::None);
    let (lattice, options) = (Lattice { origin: [0.0; 3], spacing: 1.0 }, Mode::Solid.into());
    let needed = voxel::fill_scratch_size(12, &WINDOW, &options);
    let mut grid = BitGrid::new(WINDOW, [0; 144]).unwrap();
    let result = voxel::fill(&mesh, &lattice, &options, &mut Box::new_uninit_slice(needed - 1), &mut grid.view_mut());
    assert_eq!(result, Err(Error::ScratchTooSmall { needed }));
}

#[test]
fn a_resolution_counts_voxels_along_the_longest_side() {
    let bounds = Aabb { min: [-1.45; 3], max: [3.55, 1.0, -1.45] };
    let fixed = Aabb { min: [Q16(-95027); 3], max: [Q16(232_653), Q16(65536), Q16(-95027)] };
    for resolution in [1u32, 7, 64, 200] {
        let expected = [resolution, (resolution * 49).div_ceil(100), 1];
        assert_eq!(Lattice::with_resolution(&bounds, resolution).unwrap().1.size, expected);
        assert_eq!(Lattice::with_resolution(&fixed, resolution).unwrap().1.size, expected);
    }
    assert_eq!(Lattice::with_resolution(&bounds, 1_000_000), Err(Error::OutOfRange));
    assert_eq!(Lattice::with_spacing(&bounds, 0.0), Err(Error::InvalidOption));
    assert_eq!(Window::of_size([65536; 3]).word_count(), Err(Error::OutOfRange));
}
