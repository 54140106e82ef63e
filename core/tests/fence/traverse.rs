use gabion_core::fence::{Crossing, MAX_COORDINATE, MAX_RAY, blocks, raycast, traverse};

use super::*;

type Lattice = [i32; 3];

fn at(units: Lattice) -> Position<Q16> {
    Position { block: [0; 3], offset: units.map(Q16) }
}

fn crossings(from: Lattice, to: Lattice) -> Vec<Crossing<Q16>> {
    traverse(&at(from), &at(to)).unwrap().collect()
}

/// The blocks in which a line has some length, from the sorted fractions at which it meets a face.
fn exact_crossings(from: Lattice, to: Lattice) -> Vec<Crossing<Q16>> {
    let (from, to, one) = (from.map(i128::from), to.map(i128::from), i128::from(ONE));
    let mut cuts = vec![(0, 1), (1, 1)];
    for (a, b) in from.into_iter().zip(to).filter(|(a, b)| a != b) {
        let faces = (a.min(b).div_euclid(one) + 1)..=a.max(b).div_euclid(one);
        cuts.extend(faces.map(|face| ((face * one - a).abs(), (b - a).abs())));
    }
    cuts.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
    cuts.dedup_by(|a, b| a.0 * b.1 == b.0 * a.1);
    let point = |(above, below): (i128, i128)| -> [i128; 3] {
        std::array::from_fn(|axis| from[axis] + ((to[axis] - from[axis]) * above).div_euclid(below))
    };
    let crossing = |start: (i128, i128), end: (i128, i128)| {
        let block = point((start.0 * end.1 + end.0 * start.1, 2 * start.1 * end.1)).map(|value| value.div_euclid(one));
        let local = |cut| std::array::from_fn(|axis| Q16((point(cut)[axis] - block[axis] * one) as i32));
        Crossing { block: block.map(|value| value as i32), entry: local(start), exit: local(end) }
    };
    cuts.windows(2).map(|pair| crossing(pair[0], pair[1])).collect()
}

/// Points that often lie on faces, edges and corners.
fn any_point() -> impl Strategy<Value = Lattice> {
    let near_a_face = (-5..5, -1..=1).prop_map(|(face, off)| face * ONE + off);
    prop::array::uniform3(prop_oneof![(-10..10).prop_map(|half| half * ONE / 2), near_a_face, -9 * ONE..9 * ONE])
}

fn assert_exact(from: Lattice, to: Lattice) {
    let ours = crossings(from, to);
    let mut exact = exact_crossings(from, to).into_iter().peekable();
    for crossing in &ours {
        assert!(exact.next_if_eq(crossing).is_some() || crossing.entry == crossing.exit, "{crossing:?}");
    }
    assert_eq!(exact.next(), None);
    assert_eq!([ours[0].block, ours[ours.len() - 1].block], [from, to].map(|end| end.map(|value| value >> 16)));
    for pair in ours.windows(2) {
        assert_eq!((0..3).map(|axis| (pair[0].block[axis] - pair[1].block[axis]).abs()).sum::<i32>(), 1);
        assert_eq!(world(pair[0].block, pair[0].exit), world(pair[1].block, pair[1].entry));
    }
    assert!(blocks(&at(from), &at(to)).unwrap().eq(ours.iter().map(|crossing| crossing.block)));
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn crossings_equal_those_of_rational_arithmetic(from in any_point(), to in any_point()) {
        assert_exact(from, to);
    }

    #[test]
    fn the_way_back_is_the_reverse(from in any_point(), to in any_point()) {
        let back = crossings(to, from).into_iter().rev();
        let turned: Vec<_> =
            back.map(|Crossing { block, entry, exit }| Crossing { block, entry: exit, exit: entry }).collect();
        prop_assert_eq!(crossings(from, to), turned);
    }

    #[test]
    fn a_line_has_the_same_shape_anywhere_in_either_type(from in any_point(), to in any_point()) {
        let home = crossings(from, to);
        for far in [-1, -31_000, 31_000, 2_000_000, -MAX_COORDINATE, MAX_COORDINATE] {
            let end = |units: Lattice| position::<f32>([far; 3], units.map(|value| Q16(value).to_f64()));
            let moved = traverse(&end(from), &end(to)).unwrap().map(|Crossing { block, entry, exit }| {
                let fixed = |point: [f32; 3]| point.map(|value| scalar(value.into()));
                Crossing { block: block.map(|value| value - far), entry: fixed(entry), exit: fixed(exit) }
            });
            prop_assert!(moved.eq(home.iter().copied()));
        }
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn the_longest_lines_are_exact(
        from in prop::array::uniform3(0..ONE),
        to in prop::array::uniform3(16_000 * ONE..MAX_RAY * ONE),
    ) {
        assert_exact(from, to);
        assert_exact([to[0], from[1], to[2]], [from[0], to[1], to[2] + 3]);
    }
}

#[test]
fn a_ray_between_corners_ends_in_the_block_that_owns_the_corner() {
    let last = |from, to| crossings(from, to).last().unwrap().block;
    assert_eq!(last([0; 3], [3 * ONE; 3]), [3; 3]);
    assert_eq!(last([0; 3], [-3 * ONE; 3]), [-3; 3]);
    assert_eq!(last([ONE / 2; 3], [2 * ONE, -ONE, 0]), [2, -1, 0]);
}

#[test]
fn an_axis_without_extent_is_never_crossed() {
    let visited = |to: Lattice| blocks(&at([0; 3]), &at(to)).unwrap().collect::<Vec<_>>();
    assert_eq!(visited([0; 3]), [[0; 3]]);
    assert_eq!(visited([0, -2 * ONE, 0]), [[0, 0, 0], [0, -1, 0], [0, -2, 0]]);
    assert_eq!(visited([ONE, 0, ONE / 2]), [[0, 0, 0], [1, 0, 0]]);
}

#[test]
fn a_ray_does_not_slip_between_diagonal_blocks() {
    let (from, to) = (position::<f32>([0; 3], [0.5; 3]), position([2, 0, 2], [0.5; 3]));
    let hit = raycast(&from, &to, |[x, _, z]| x + z == 1).unwrap().unwrap();
    assert_eq!((hit.at, hit.normal), (position([1, 0, 0], [0.0, 0.5, 1.0]), [-1, 0, 0]));
    assert_eq!(raycast(&from, &to, |_| true).unwrap().unwrap().normal, [0; 3]);
    assert_eq!(raycast(&from, &to, |_| false), Ok(None));
}

#[test]
fn bad_ends_are_refused() {
    let refusal = |block, offset| blocks(&Position::<f32>::default(), &Position { block, offset }).err();
    assert_eq!(refusal([0; 3], [f32::NAN, 0.0, 0.0]), Some(Error::NotFinite));
    assert_eq!(refusal([0; 3], [0.0, 1e30, 0.0]), Some(Error::OutOfRange));
    assert_eq!(refusal([0, 0, MAX_RAY + 1], [0.0; 3]), Some(Error::OutOfRange));
    assert_eq!(refusal([i32::MIN; 3], [0.0; 3]), Some(Error::OutOfRange));
    assert_eq!(refusal([-MAX_RAY; 3], [0.0; 3]), None);
}
