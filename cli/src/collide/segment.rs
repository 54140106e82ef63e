//! Cuts a segment of any length to a box.

use std::array::from_fn;

use super::Point;

/// A point of a segment, and the share of the segment that lies before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    pub point: Point,
    pub fraction: f64,
}

/// The ends of the part that lies in a box. An end that is in it already stays as it is.
pub fn clip([from, to]: [Point; 2], [low, high]: [Point; 2]) -> Option<[End; 2]> {
    let mut ends = [End { point: from, fraction: 0.0 }, End { point: to, fraction: 1.0 }];
    for axis in 0..3 {
        let walls = ends.map(|end| end.point[axis].clamp(low[axis], high[axis]));
        if walls[0] == walls[1] && (0..2).all(|end| ends[end].point[axis] != walls[end]) {
            return None;
        }
        for end in 0..2 {
            if ends[end].point[axis] != walls[end] {
                ends[end] = crossing(ends, axis, walls[end]);
            }
        }
    }
    Some(ends)
}

/// It is measured from the nearer end, whose digits a far one would swamp. Halves keep the differences finite.
fn crossing([a, b]: [End; 2], axis: usize, wall: f64) -> End {
    let [near, far] = if (a.point[axis] - wall).abs() <= (b.point[axis] - wall).abs() { [a, b] } else { [b, a] };
    let half_way = |from: f64, to: f64| to / 2.0 - from / 2.0;
    let share = half_way(near.point[axis], wall) / half_way(near.point[axis], far.point[axis]);
    let between = |from: f64, to: f64| from + half_way(from, to) * (2.0 * share);
    End {
        point: from_fn(|at| if at == axis { wall } else { between(near.point[at], far.point[at]) }),
        fraction: between(near.fraction, far.fraction),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUBE: [Point; 2] = [[-4.0; 3], [4.0; 3]];

    #[test]
    fn ends_outside_move_to_the_walls_and_others_stay() {
        let ends = clip([[0.1, 0.0, 0.0], [0.1, 8.0, -16.0]], CUBE).unwrap();
        assert_eq!(ends.map(|end| (end.point, end.fraction)), [([0.1, 0.0, 0.0], 0.0), ([0.1, 2.0, -4.0], 0.25)]);
        assert_eq!(clip([[0.0, 9.0, 0.0], [9.0, 0.0, 0.0]], CUBE), None);
        assert_eq!(clip([[5.0, 0.0, 0.0]; 2], CUBE), None);
    }

    #[test]
    fn the_longest_segment_keeps_its_way_through() {
        let ends = clip([[1.0, f64::MAX, 2.0], [1.0, f64::MIN, 2.0]], CUBE).unwrap();
        assert_eq!(ends.map(|end| (end.point, end.fraction)), [([1.0, 4.0, 2.0], 0.5), ([1.0, -4.0, 2.0], 0.5)]);
    }
}
