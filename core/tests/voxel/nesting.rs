//! More parts in one place than a byte can count.

use gabion_core::voxel::{Mode, Options, Thin, Window};

use crate::solids::Shape;
use crate::{assert_grid, voxelize, within};

const WINDOW: Window = Window { min: [-37, -12, -12], size: [75, 24, 24] };

/// Boxes, each inside the one before by `gap` on every side.
fn nest(count: u32, gap: f64) -> impl Iterator<Item = [[f64; 3]; 2]> {
    (0..count).map(move |depth| {
        let half = [33.25, 10.25, 9.25].map(|half| half - gap * f64::from(depth));
        [half.map(|half| -half), half]
    })
}

fn solid(shape: &Shape, window: Window) -> crate::Grid {
    let mut options = Options::from(Mode::Solid);
    options.thin = Thin::None;
    voxelize(shape, window, options).0
}

#[test]
fn nested_parts_give_the_outer_solid_whichever_way_they_face_and_wherever_the_window_is_cut() {
    let cut = Window { min: [-3, -1, -2], size: [70, 14, 5] };
    for (count, gap) in [(127, 0.0625), (128, 0.0625), (256, 0.03125), (512, 1.0 / 256.0)] {
        let boxes = Vec::from_iter(nest(count, gap));
        for (is_inward, window) in [(false, WINDOW), (true, WINDOW), (false, cut)] {
            let grid = solid(&Shape::cuboids(&boxes).flipped(|_| is_inward), window);
            assert_grid(&grid, within(boxes[0][0], boxes[0][1]));
        }
    }
}

#[test]
fn a_cavity_takes_as_many_inward_parts_as_there_are_outward_ones() {
    let boxes = Vec::from_iter(nest(600, 3.0 / 256.0));
    let shape = Shape::cuboids(&boxes).flipped(|face| face / 12 >= 300);
    let winding = |point| {
        let holds = |[min, max]: &&[[f64; 3]; 2]| within(*min, *max)(point);
        boxes[..300].iter().filter(holds).count() - boxes[300..].iter().filter(holds).count()
    };
    assert_grid(&solid(&shape, WINDOW), |point| winding(point) != 0);
}

#[test]
fn nested_parts_with_an_open_side_vote_as_one_does() {
    for side in 0..6 {
        let boxes = Vec::from_iter(nest(256, 1.0 / 256.0));
        let grid = solid(&Shape::cuboids(&boxes).without(|face| face % 12 / 2 == side), WINDOW);
        assert_grid(&grid, within(boxes[0][0], boxes[0][1]));
    }
}

#[test]
fn many_copies_of_parts_that_share_a_face_give_their_union() {
    let pair = [[[-5.0; 3], [5.0; 3]], [[-5.0; 3], [5.0, 8.0, 5.0]]];
    for copies in [128, 256] {
        assert_grid(&solid(&Shape::cuboids(&pair.repeat(copies)), WINDOW), within(pair[1][0], pair[1][1]));
    }
}
