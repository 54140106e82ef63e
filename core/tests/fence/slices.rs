use gabion_core::Aabb;
use gabion_core::fence::{Flags, MAX_SLICES, SliceOptions};

use super::*;

type Bounds = [Point; 2];

fn options(count: u32, tolerance: f64, wall: bool) -> SliceOptions<Q16> {
    let mut options = SliceOptions::default();
    (options.count, options.tolerance, options.wall) = (count, scalar(tolerance), wall);
    options
}

pub fn slices(piece: &Piece<Q16>, options: &SliceOptions<Q16>) -> Vec<Bounds> {
    let mut boxes = [Aabb::default(); MAX_SLICES];
    let count = piece.slices(options, &mut boxes).unwrap();
    boxes[..count].iter().map(|slice| [world(piece.block, slice.min), world(piece.block, slice.max)]).collect()
}

fn cable_slices(cable: &Cable<Q16>, options: &SliceOptions<Q16>) -> Vec<Bounds> {
    cable.pieces().unwrap().flat_map(|piece| slices(&piece, options)).collect()
}

/// Whether a mover's centre enters `obstacle`, grown by the mover's half sides, on its way from `start` to `end`.
fn stops([min, max]: &Bounds, half_sides: Point, start: Point, end: Point) -> bool {
    let (mut enter, mut leave) = (0.0f64, 1.0f64);
    for axis in 0..3 {
        let faces = [min[axis] - half_sides[axis], max[axis] + half_sides[axis]];
        let [a, b] = faces.map(|face| (face - start[axis]) / (end[axis] - start[axis]));
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    enter < leave
}

/// How far the corners of a piece's boxes lie from its axis, with the thickness taken off.
fn stray(piece: &Piece<Q16>, options: &SliceOptions<Q16>) -> f64 {
    let ([from, to], half) = (ends(&piece.cable), piece.cable.width.to_f64() / 2.0);
    let corners = slices(piece, options).into_iter().flat_map(|[min, max]| {
        (0..8).map(move |corner| {
            std::array::from_fn(|axis| if corner >> axis & 1 == 0 { min[axis] + half } else { max[axis] - half })
        })
    });
    corners.map(|corner| length(cross(minus(corner, from), unit(minus(to, from))))).fold(0.0, f64::max)
}

fn any_options() -> impl Strategy<Value = SliceOptions<Q16>> {
    (1..40u32, prop_oneof![Just(0.0), 0.004..1.0], any::<bool>())
        .prop_map(|(count, tolerance, wall)| options(count, tolerance, wall))
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn no_mover_gets_through(
        cable in any_cable(),
        options in any_options(),
        half_sides in prop::array::uniform3(prop_oneof![Just(0.0), 0.0..0.4]),
        sweeps in prop::collection::vec(
            (0.0..1.0, prop::array::uniform3(-0.49..0.49), prop::array::uniform3(-2.0..2.0)),
            20,
        ),
    ) {
        let (boxes, [from, to]) = (cable_slices(&cable, &options), ends(&cable));
        for (share, miss, motion) in sweeps {
            // Anywhere within the cable's thickness, from any side.
            let target = along(along(from, minus(to, from), share), miss, cable.width.to_f64());
            let (start, end) = (along(target, motion, -1.0), along(target, motion, 1.0));
            prop_assert!(boxes.iter().any(|slice| stops(slice, half_sides, start, end)));
        }
    }

    #[test]
    fn neighbours_share_the_whole_thickness_and_both_directions_agree(cable in any_cable(), options in any_options()) {
        let boxes = cable_slices(&cable, &options);
        for pair in boxes.windows(2) {
            for axis in 0..3 {
                let shared = pair[0][1][axis].min(pair[1][1][axis]) - pair[0][0][axis].max(pair[1][0][axis]);
                prop_assert!(shared >= cable.width.to_f64() - 2e-5);
            }
        }
        let back = cable_slices(&Cable { from: cable.to, to: cable.from, ..cable }, &options);
        prop_assert!(back.into_iter().rev().eq(boxes));
    }

    #[test]
    fn a_tolerance_is_kept_with_no_box_to_spare(cable in any_cable(), tolerance in 0.004..0.5) {
        let within = options(16, tolerance, false);
        for piece in cable.pieces().unwrap() {
            prop_assert!(stray(&piece, &within) <= tolerance + 1e-4);
            if let fewer @ 1.. = slices(&piece, &within).len() as u32 - 1 {
                prop_assert!(stray(&piece, &options(fewer, 0.0, false)) > tolerance - 1e-4);
            }
        }
    }
}

#[test]
fn a_piece_along_an_axis_has_sixteen_boxes_or_needs_one() {
    let piece = cable([[0; 3], [0, 0, 4]], 0.5, 0.125).pieces().unwrap().nth(1).unwrap();
    assert_eq!(slices(&piece, &SliceOptions::default()).len(), 16);
    assert_eq!(slices(&piece, &options(16, 0.004, false)), [[[0.4375, 0.4375, 0.9375], [0.5625, 0.5625, 2.0625]]]);
    assert!(slices(&Piece { flags: Flags::BROKEN, ..piece }, &SliceOptions::default()).is_empty());
}

#[test]
fn a_wall_fills_the_height_of_each_block_and_ignores_the_slope() {
    for piece in cable([[0; 3], [9, 4, 0]], 0.3, 0.0625).pieces().unwrap() {
        let [[min, max]] = slices(&piece, &options(16, 0.01, true))[..] else { panic!("more than one box") };
        assert!(min[1] <= f64::from(piece.block[1]) && max[1] >= f64::from(piece.block[1] + 1));
    }
}

#[test]
fn bad_pieces_and_options_are_refused() {
    let piece = cable([[0; 3], [3, 0, 0]], 0.5, 0.125).pieces().unwrap().next().unwrap();
    let boxes = &mut [Aabb::default(); 4];
    assert_eq!(piece.slices(&SliceOptions::default(), boxes), Err(Error::OutputTooSmall { needed: 16 }));
    for bad in [options(0, 0.0, false), options(257, 0.0, false), options(1, 0.001, false), options(1, -1.0, false)] {
        assert_eq!(piece.slices(&bad, boxes), Err(Error::InvalidOption));
    }
    let one = options(1, 0.0, false);
    assert_eq!(Piece { exit: [Q16(ONE + 1); 3], ..piece }.slices(&one, boxes), Err(Error::OutOfRange));
    assert_eq!(
        Piece { cable: Cable { width: Q16(0), ..piece.cable }, ..piece }.slices(&one, boxes),
        Err(Error::InvalidOption)
    );
}

#[test]
fn a_cable_tied_past_the_last_block_has_the_boxes_that_it_has_anywhere() {
    let boxes = |y: i32, height: f64| -> Vec<_> {
        let pieces = cable::<f32>([[0, y, 0], [5, y, 3]], height, 0.125).pieces().unwrap();
        let sliced = pieces.map(|piece| {
            let mut boxes = [Default::default(); 16];
            piece.slices(&SliceOptions::default(), &mut boxes).map(|_| boxes).unwrap()
        });
        sliced.collect()
    };
    for (y, height) in [(1_000_000_000, 1.5), (1_000_000_000, 32767.5), (-1_000_000_000, -32767.5)] {
        assert_eq!(boxes(y, height), boxes(0, height));
    }
}
