use gabion_core::fence::pole_rotation;

use super::*;

fn degrees(neighbours: &[Block], flipped: bool) -> f32 {
    pole_rotation([0; 3], neighbours, flipped).unwrap()
}

#[test]
fn one_span_turns_both_its_poles_square_to_it() {
    for (neighbour, expected) in [([4, 0, 0], 90.0), ([0, 2, 7], 0.0), ([3, -1, 3], 135.0), ([3, 0, -3], 45.0)] {
        assert_eq!(degrees(&[neighbour], false), expected);
        assert_eq!(degrees(&[neighbour.map(|value| -value)], false), expected);
        assert_eq!(degrees(&[neighbour], true), expected + 180.0);
    }
}

#[test]
fn only_the_first_two_spans_that_lead_sideways_count() {
    assert_eq!(degrees(&[], false), 0.0);
    assert_eq!(degrees(&[[0, 5, 0], [2, 0, 0], [0, 0, 9], [-1, 0, 0]], false), 45.0);
    assert_eq!(degrees(&[[2, 0, 0], [0, 0, -9]], true), 135.0);
}

#[test]
fn a_fence_turns_a_pole_by_its_oldest_spans() {
    let mut fence = fence_of(&[[[0; 3], [0, 4, 0]], [[0; 3], [5, 0, 0]], [[0, 0, 5], [0; 3]], [[0; 3], [-5, 0, 0]]]);
    let rotation = |fence: &Fence<'_>| fence.pole::<f32>([0; 3]).unwrap().rotation_degrees;
    assert_eq!(rotation(&fence), 45.0);
    fence.remove_pole([5, 0, 0]).unwrap();
    assert_eq!(rotation(&fence), 135.0);
    fence.flip_pole([0; 3]).unwrap();
    assert_eq!(rotation(&fence), 315.0);
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn two_spans_are_halved([first, second] in prop_oneof![any_span(4), any_span(1024)]) {
        prop_assume!([first, second].iter().all(|[x, _, z]| *x != 0 || *z != 0));
        let heading =
            |[x, _, z]: Block| (f64::from(z) / f64::from(x)).atan().to_degrees() + if x < 0 { 180.0 } else { 0.0 };
        let ours = f64::from(degrees(&[first, second], false));
        prop_assert!((0.0..360.0).contains(&ours));
        prop_assert!((ours - (heading(first) + heading(second)) / 2.0 + 0.002).rem_euclid(360.0) < 0.004);
    }
}
