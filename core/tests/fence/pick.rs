use gabion_core::Aabb;
use gabion_core::fence::{Flags, PickOptions, SliceOptions};

use super::*;

fn options<S: Scalar>(reach: f64, margin: f64, missing: bool) -> PickOptions<S> {
    let mut options = PickOptions::default();
    (options.reach, options.margin, options.missing) = (scalar(reach), scalar(margin), missing);
    options
}

/// Möller and Trumbore's test.
fn distance_to_triangle(origin: Point, direction: Point, [a, b, c]: [Point; 3]) -> Option<f64> {
    let (first, second, offset) = (minus(b, a), minus(c, a), minus(origin, a));
    let determinant = dot(first, cross(direction, second));
    let (u, v) =
        (dot(offset, cross(direction, second)) / determinant, dot(direction, cross(offset, first)) / determinant);
    let distance = dot(second, cross(offset, first)) / determinant;
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
}

/// The nearest hit on the meshes of all pieces, made `extra` wider.
fn brute_force(pieces: &[Piece<Q16>], extra: i32, origin: Point, direction: Point) -> f64 {
    let resized = pieces
        .iter()
        .map(|piece| Piece { cable: Cable { width: Q16(piece.cable.width.0 + extra), ..piece.cable }, ..*piece });
    let triangles = resized.flat_map(|piece| mesh::triangles(&piece));
    triangles.filter_map(|triangle| distance_to_triangle(origin, direction, triangle)).fold(f64::INFINITY, f64::min)
}

fn any_aim() -> impl Strategy<Value = (prop::sample::Index, f64, Point, Point)> {
    (any::<prop::sample::Index>(), 0.0..1.0, prop::array::uniform3(-0.06..0.06), prop::array::uniform3(-20.0..20.0))
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn picks_equal_a_ray_cast_at_every_triangle(
        spans in prop::collection::vec(any_span(9), 1..5),
        aims in prop::collection::vec(any_aim(), 8),
    ) {
        let fence = fence_of(&spans);
        let pieces = all_pieces(&fence);
        for (choice, share, miss, eye) in aims {
            let piece = choice.get(&pieces);
            let [entry, exit] = [piece.entry, piece.exit].map(|point| world(piece.block, point));
            let origin = position::<Q16>([0; 3], eye);
            let eye = world(origin.block, origin.offset);
            let direction = minus(along(along(entry, minus(exit, entry), share), miss, 1.0), eye).map(scalar::<Q16>);
            let unit_direction = unit(direction.map(Q16::to_f64));

            // A ray that grazes an edge may go either way, so the pick lies between a thicker and a thinner cable's.
            let [nearest, furthest] = [16, -16].map(|extra| brute_force(&pieces, extra, eye, unit_direction));
            let hit = fence.pick(&origin, direction, &options(100.0, 0.0, false)).unwrap();
            let distance = hit.map_or(f64::INFINITY, |hit| hit.distance.to_f64());
            prop_assert!(
                nearest - 1e-3 <= distance && distance <= furthest + 1e-3,
                "{distance} for {nearest} to {furthest}"
            );
            if let Some(hit) = hit {
                prop_assert!(
                    length(minus(world(hit.piece.block, hit.point), along(eye, unit_direction, distance))) < 1e-3
                );
                prop_assert!(brute_force(&[hit.piece], 16, eye, unit_direction) <= distance + 1e-3);
                prop_assert_eq!(fence.pick(&origin, direction, &options(distance + 0.001, 0.0, false)), Ok(Some(hit)));
                prop_assert_eq!(fence.pick(&origin, direction, &options(distance - 0.001, 0.0, false)), Ok(None));
            }
        }
    }

    #[test]
    fn touch_equals_a_test_of_every_live_slice(
        spans in prop::collection::vec(any_span(40), 1..5),
        breaks in prop::collection::vec(any::<prop::sample::Index>(), 0..4),
        aims in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::array::uniform3(-1.0..1.0), prop::array::uniform3(0.0..2.0)),
            10,
        ),
    ) {
        let mut fence = fence_of(&spans);
        break_some(&mut fence, &breaks);
        fence.set_powered(spans[0][0], true).unwrap();
        let (pieces, options) = (all_pieces(&fence), SliceOptions::default());
        for (choice, min, size) in aims {
            let (block, bounds) = (
                choice.get(&pieces).block,
                Aabb::<Q16> { min: min.map(scalar), max: along(min, size, 1.0).map(scalar) },
            );
            let [min, max] = [bounds.min, bounds.max].map(|corner| world(block, corner));
            let overlaps =
                |[low, high]: [Point; 2]| (0..3).all(|axis| low[axis] <= max[axis] && min[axis] <= high[axis]);
            let mut live = pieces.iter().filter(|piece| piece.flags.contains(Flags::LIVE));
            let expected = live.find(|piece| slices::slices(piece, &options).into_iter().any(overlaps));
            prop_assert_eq!(fence.touch(block, &bounds, &options), Ok(expected.copied()));
        }
    }
}

#[test]
fn a_click_breaks_one_cable_and_the_same_click_puts_it_back() {
    let mut fence = fence_of(&[[[-31_000, 0, 0], [-30_990, 0, 0]], [[-31_000, 0, 2], [-30_990, 0, 2]]]);
    let (eye, ahead) = (position::<f32>([-30_995, 1, -1], [0.5; 3]), [0.0, 0.0, 9.0]);
    let hit = fence.pick(&eye, ahead, &PickOptions::default()).unwrap().unwrap();
    assert_eq!(
        (hit.piece.block, hit.piece.level, hit.distance, hit.point),
        ([-30_995, 1, 0], 1, 0.96875, [0.5, 0.5, 0.46875])
    );
    assert_eq!(fence.pick(&eye, ahead, &options(5.0, 0.0, true)), Ok(None));

    fence.break_piece(&hit.piece.id()).unwrap();
    assert_eq!(fence.pick(&eye, ahead, &PickOptions::default()).unwrap().unwrap().piece.block, [-30_995, 1, 2]);
    let gap = fence.pick(&eye, ahead, &options(5.0, 0.25, true)).unwrap().unwrap();
    assert_eq!((gap.piece.id(), gap.distance), (hit.piece.id(), 0.71875));

    fence.mend_piece(&gap.piece.id()).unwrap();
    assert_eq!(fence.pick(&eye, ahead, &PickOptions::default()), Ok(Some(hit)));
}

#[test]
fn a_bent_end_is_picked_where_it_is_drawn() {
    let mut fence = fence_of(&[[[0; 3], [6, 0, 0]]]);
    fence.break_piece(&all_pieces(&fence)[3].id()).unwrap();
    let piece = all_pieces(&fence)[2];
    let [_, middle, tip] = piece.centre_line().unwrap().map(|point| world(piece.block, point));
    let from_below = |[x, _, z]: Point| {
        let hit =
            fence.pick(&position::<Q16>([0; 3], [x, -1.0, z]), [Q16(0), Q16(ONE), Q16(0)], &options(2.0, 0.0, false));
        hit.unwrap().map(|hit| hit.piece)
    };
    assert_eq!(from_below(along(middle, minus(tip, middle), 0.9)), Some(piece));
    assert_eq!(from_below([2.95, 0.5, 0.5]), None);
}

#[test]
fn rays_inside_and_along_a_cable_hit_it() {
    let fence = fence_of(&[[[0; 3], [6, 0, 0]]]);
    let distance = |eye| {
        fence.pick(&position([0; 3], eye), [1.0f32, 0.0, 0.0], &PickOptions::default()).unwrap().map(|hit| hit.distance)
    };
    assert_eq!(distance([2.5, 0.5, 0.5]), Some(0.0));
    assert!((distance([-2.0, 0.5, 0.5]).unwrap() - 2.5).abs() < 1e-4);
    assert_eq!(distance([-2.0, 0.5, 0.6]), None);
}

#[test]
fn bad_rays_and_boxes_are_refused() {
    let (fence, eye) = (fence_of(&[]), Position::<f32>::default());
    assert_eq!(fence.pick(&eye, [0.0; 3], &PickOptions::default()), Err(Error::ZeroLength));
    assert_eq!(fence.pick(&eye, [f32::INFINITY; 3], &PickOptions::default()), Err(Error::NotFinite));
    assert_eq!(fence.pick(&eye, [1.0; 3], &options(1025.0, 0.0, false)), Err(Error::InvalidOption));
    let inside_out = Aabb { min: [1.0; 3], max: [0.0; 3] };
    assert_eq!(fence.touch([0; 3], &inside_out, &SliceOptions::default()), Err(Error::InvalidOption));
}
