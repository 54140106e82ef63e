//! Boxes for a caller's own grid, counted again voxel by voxel.

use gabion_core::boxes::{self, CollisionBox, Method, Options};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Error, Q16};
use proptest::prelude::*;

use crate::{Found, config};

const WINDOW: Window = Window { min: [-3, 0, 5], size: [70, 9, 8] };
const LATTICE: Lattice<f32> = Lattice { origin: [0.0; 3], spacing: 1.0 };

fn fit_grid(grid: &BitGrid<Vec<u64>>, options: &Options<f32>, spare: usize) -> Found<f32> {
    let mut found = [CollisionBox::default(); 300];
    let size = boxes::fit_grid_scratch_size(&grid.window(), &LATTICE, options, found.len()).unwrap();
    let report = boxes::fit_grid(&grid.view(), &LATTICE, options, &mut Box::new_uninit_slice(size + spare), &mut found);
    Found::new(&found, report.unwrap())
}

fn voxels() -> impl Iterator<Item = [u32; 3]> {
    (0..70 * 9 * 8).map(|index| [index % 70, index / 70 % 9, index / 630])
}

fn iou_and_covered(grid: &BitGrid<Vec<u64>>, found: &Found<f32>) -> (f32, f32) {
    let centre = |at: &[u32; 3]| [0, 1, 2].map(|axis| f64::from(WINDOW.min[axis]) + f64::from(at[axis]) + 0.5);
    let boxed = |at: &[u32; 3]| found.distance(centre(at)) == 0.0;
    let both = voxels().filter(|at| grid.get(*at) && boxed(at)).count() as f32;
    let either = voxels().filter(|at| grid.get(*at) || boxed(at)).count() as f32;
    (both / either, both / grid.count() as f32)
}

#[test]
fn bits_past_the_end_of_a_row_change_no_box() {
    let window = Window::of_size([40; 3]);
    let [clear, set] = [0, u64::MAX].map(|padding| {
        let mut grid = BitGrid::new(window, vec![padding; 40 * 40]).unwrap();
        for [x, y, z] in (0..64_000u32).map(|index| [index % 40, index / 40 % 40, index / 1600]) {
            let from_centre = x.abs_diff(38).pow(2) + 2 * y.abs_diff(20).pow(2) + 2 * z.abs_diff(20).pow(2);
            grid.set([x, y, z], x < 39 && from_centre < 900);
        }
        let mut options = Options::default();
        options.effort = 0;
        fit_grid(&grid, &options, 0).boxes
    });
    assert!(!clear.is_empty());
    assert_eq!(clear, set);
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn the_table_and_popcount_give_the_same_boxes_and_true_figures(
        balls in prop::collection::vec(([0..70u32, 0..9u32, 0..8u32], 1..30u32), 1..6),
        count in 1..10u32,
        kind in 0..3,
    ) {
        // The bits past the end of each row are set, and must not count.
        let mut grid = BitGrid::new(WINDOW, vec![u64::MAX; WINDOW.word_count().unwrap()]).unwrap();
        for at in voxels() {
            grid.set(at, balls.iter().any(|(centre, size)| (0..3).map(|axis| at[axis].abs_diff(centre[axis]).pow(2)).sum::<u32>() < *size));
        }
        let mut options = Options::default();
        options.effort = 1;
        match kind {
            0 => options.method = Method::Grow,
            _ => (options.max_boxes, options.enclose) = (Some(count), kind == 1),
        }
        let (small, large) = (fit_grid(&grid, &options, 0), fit_grid(&grid, &options, 1 << 16));
        prop_assert_eq!((&small.boxes, small.report), (&large.boxes, large.report));

        let (iou, covered) = iou_and_covered(&grid, &small);
        prop_assert!((iou - small.report.iou).abs() < 1e-4 && (covered - small.report.covered).abs() < 1e-4);
    }
}

#[test]
fn hundreds_of_boxes_are_the_same_with_spare_scratch_and_have_true_figures() {
    let mut grid = BitGrid::new(WINDOW, vec![0; WINDOW.word_count().unwrap()]).unwrap();
    for [x, y, z] in voxels() {
        grid.set([x, y, z], (x + 2 * y + 3 * z) % 11 < 2);
    }
    for (max_boxes, target_iou) in [(Some(200), None), (None, Some(0.5))] {
        let mut options = Options::default();
        (options.max_boxes, options.target_iou, options.effort) = (max_boxes, target_iou, 1);
        let (small, large) = (fit_grid(&grid, &options, 0), fit_grid(&grid, &options, 1 << 16));
        assert_eq!((&small.boxes, small.report), (&large.boxes, large.report));
        assert!(small.boxes.len() > 150, "{options:?} gave {} boxes", small.boxes.len());

        let (iou, covered) = iou_and_covered(&grid, &small);
        assert!((iou - small.report.iou).abs() < 1e-4 && (covered - small.report.covered).abs() < 1e-4);
        assert!(iou >= target_iou.unwrap_or(0.0));
    }
}

#[test]
fn an_empty_grid_gives_no_box() {
    let grid = BitGrid::new(WINDOW, vec![0; WINDOW.word_count().unwrap()]).unwrap();
    assert!(fit_grid(&grid, &Options::default(), 0).boxes.is_empty());
}

#[test]
fn a_grid_past_the_number_type_is_refused() {
    for origin in [Q16::from_int(32700), Q16::from_int(-32767)] {
        let lattice = Lattice { origin: [origin; 3], spacing: Q16::from_int(2) };
        assert_eq!(boxes::fit_grid_scratch_size(&WINDOW, &lattice, &Options::default(), 1), Err(Error::OutOfRange));
    }
    let lattice = Lattice { origin: [0.0; 3], spacing: 1e37 };
    assert_eq!(boxes::fit_grid_scratch_size(&WINDOW, &lattice, &Options::default(), 1), Err(Error::OutOfRange));
}

#[test]
fn a_small_grid_needs_a_few_kibibytes() {
    let mut options = Options::default();
    options.max_boxes = Some(16);
    assert!(boxes::fit_grid_scratch_size(&Window::of_size([32; 3]), &LATTICE, &options, 16).unwrap() < 5 << 10);
}
