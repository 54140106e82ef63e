//! Default boxes of turned meshes: a figure gets through each passage, and nothing falls through a ramp or a roof.

use gabion_core::boxes::Grouping;
use proptest::prelude::*;

use crate::solids::{Point, Shape};
use crate::{Found, config, fit_into};

fn fit(shape: &Shape, grouping: Grouping) -> Found<f32> {
    fit_into(shape, 1024, |options| options.grouping = grouping).unwrap()
}

/// Turns about x, then z, then y.
#[derive(Clone, Copy, Debug)]
struct Turn([f64; 3]);

impl Turn {
    fn of(self, mut point: Point) -> Point {
        for (axis, angle) in [0, 2, 1].into_iter().zip(self.0) {
            let ([u, v], (sin, cos)) = ([(axis + 1) % 3, (axis + 2) % 3], angle.to_radians().sin_cos());
            (point[u], point[v]) = (cos * point[u] - sin * point[v], sin * point[u] + cos * point[v]);
        }
        point
    }

    /// How far an upright box of these half sides reaches along a turned direction.
    fn reach(self, half: Point, direction: Point) -> f64 {
        self.of(direction).iter().zip(half).map(|(part, half)| part.abs() * half).sum()
    }
}

/// Half are turned about y alone, as buildings are.
fn turns(most_tilt: f64) -> impl Strategy<Value = Turn> {
    (any::<bool>(), -most_tilt..most_tilt, -most_tilt..most_tilt, 0.0..360.0)
        .prop_map(|(tilted, x, z, y)| Turn(if tilted { [x, z, y] } else { [0.0, 0.0, y] }))
}

fn groupings() -> impl Strategy<Value = Grouping> {
    prop_oneof![3 => Just(Grouping::None), 1 => Just(Grouping::Nodes)]
}

/// A mesh with a straight passage along z.
struct Passage {
    shape: Shape,
    ends: [Point; 2],
    /// The normal of each wall, and its distance from the middle.
    walls: Vec<(Point, f64)>,
}

impl Passage {
    fn rectangular(shape: Shape, ends: [Point; 2], width: f64, height: f64) -> Self {
        Self { shape, ends, walls: vec![([1.0, 0.0, 0.0], width / 2.0), ([0.0, 1.0, 0.0], height / 2.0)] }
    }

    /// Walks the largest upright figure of these proportions that would still fit if it were a third larger.
    fn check(&self, turn: Turn, proportions: Point, grouping: Grouping) -> Result<(), TestCaseError> {
        let fits = self.walls.iter().map(|&(normal, room)| room / turn.reach(proportions, normal));
        let half = proportions.map(|part| part * 0.75 * fits.clone().fold(f64::INFINITY, f64::min));
        let found = fit(&self.shape.clone().map(|point| turn.of(point)), grouping);
        let [from, to] = self.ends.map(|end| turn.of(end));
        for step in 0..=400 {
            let at = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 400.0);
            let touches = |[min, max]: &&[Point; 2]| {
                (0..3).all(|axis| min[axis] < at[axis] + half[axis] && max[axis] > at[axis] - half[axis])
            };
            prop_assert_eq!(
                found.boxes.iter().find(touches),
                None,
                "step {}, half {:?}, {:?}",
                step,
                half,
                found.report
            );
        }
        // No boxes at all would let the figure through too.
        prop_assert!(found.report.covered > 0.4, "{:?}", found.report);
        Ok(())
    }
}

fn tube(radius: f64, wall: f64, length: f64, sides: usize) -> Passage {
    let (outer, end) = (radius + wall, length / 2.0);
    let shape = Shape::ring(&[[radius, -end], [outer, -end], [outer, end], [radius, end]], sides);
    let half_step = std::f64::consts::PI / sides as f64;
    let normals = (0..sides).map(|side| ((2 * side + 1) as f64 * half_step).sin_cos());
    let walls = normals.map(|(sin, cos)| ([cos, sin, 0.0], radius * half_step.cos())).collect();
    Passage { shape, ends: [[0.0, 0.0, -end - 1.0], [0.0, 0.0, end + 1.0]], walls }
}

/// The floor, the ceiling and the two sides of a space that is open along z.
fn shell([x, y, z]: Point, wall: f64) -> Shape {
    let slabs = [-1.0, 1.0].map(|side: f64| {
        let across = |half: f64| (side * (half + wall / 2.0) - wall / 2.0, side * (half + wall / 2.0) + wall / 2.0);
        let ((x0, x1), (y0, y1)) = (across(x), across(y));
        [[[x0, -y, -z], [x1, y, z]], [[-x - wall, y0, -z], [x + wall, y1, z]]]
    });
    Shape::cuboids(slabs.as_flattened())
}

fn corridor(width: f64, height: f64, length: f64, wall: f64, as_sheets: bool) -> Passage {
    let [x, y, z] = [width, height, length].map(|side| side / 2.0);
    let sheets = Shape::cuboid([-x, -y, -z], [x, y, z]).without(|face| face >= 8).flipped(|_| true);
    let shape = if as_sheets { sheets } else { shell([x, y, z], wall) };
    Passage::rectangular(shape, [[0.0, 0.0, -z - 1.0], [0.0, 0.0, z + 1.0]], width, height)
}

/// A room with a door in each of two walls that face each other.
fn room(side: f64, wall: f64, door: [f64; 2], offset: f64) -> Passage {
    let (half, [left, right], top) = (side / 2.0, [offset - door[0] / 2.0, offset + door[0] / 2.0], door[1] - 1.5);
    let around = [[[-half, -1.5], [left, 1.5]], [[right, -1.5], [half, 1.5]], [[left, top], [right, 1.5]]];
    let ends = [-half, half - wall].map(|z| around.map(|[[x0, y0], [x1, y1]]| [[x0, y0, z], [x1, y1, z + wall]]));
    let shape = shell([half, 1.5, half], wall).and(Shape::cuboids(ends.as_flattened()));
    let ends = [-half - 1.0, half + 1.0].map(|z| [offset, door[1] / 2.0 - 1.5, z]);
    Passage::rectangular(shape, ends, door[0], door[1])
}

/// Drops points on a turned square of side 4, all but its rim. A box must stop each within 0.5 of the square.
fn check_nothing_falls(
    found: &Found<f32>,
    turn: Turn,
    thickness: f64,
    height: impl Fn(f64) -> f64,
) -> Result<(), TestCaseError> {
    for [u, v] in (0..3000).map(|at| [0.754_877_666, 0.569_840_291].map(|part| (f64::from(at) * part).fract())) {
        // Boxes round off the edges of a thick slab.
        let [u, v] = [u, v].map(|part| (2.0 * part - 1.0) * (1.8 - thickness / 2.0));
        let [x, y, z] = turn.of([u, height(u), v]);
        let stops = |[min, max]: &[Point; 2]| {
            (min[0]..=max[0]).contains(&x) && (min[2]..=max[2]).contains(&z) && min[1] < y + 0.5 && max[1] > y - 0.5
        };
        prop_assert!(found.boxes.iter().any(stops), "at {x}, {y}, {z}: {:?}", found.report);
    }
    Ok(())
}

fn figures() -> impl Strategy<Value = Point> {
    prop_oneof![Just([1.0, 3.0, 1.0]), [1.0..3.0, 1.0..3.0, 1.0..3.0]]
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn a_figure_gets_through_a_turned_tube(
        radius in 0.5..1.5f64, wall in 0.02..0.8, length in 2.0..8.0, sides in prop_oneof![3..7usize, Just(24)],
        turn in turns(90.0), figure in figures(), grouping in groupings(),
    ) {
        // With few sides, the corners lie much farther out than the walls.
        let radius = radius / (std::f64::consts::PI / sides as f64).cos();
        tube(radius, wall, length, sides).check(turn, figure, grouping)?;
    }

    #[test]
    fn a_figure_gets_through_a_turned_corridor(
        width in 1.0..4.0, height in 2.0..4.0, length in 3.0..12.0, wall in 0.02..0.8, as_sheets in prop::bool::weighted(0.25),
        turn in turns(90.0), figure in figures(), grouping in groupings(),
    ) {
        corridor(width, height, length, wall, as_sheets).check(turn, figure, grouping)?;
    }

    #[test]
    fn a_figure_gets_through_the_doors_of_a_turned_room(
        side in 4.0..8.0, wall in 0.05..0.5, door in [1.0..2.0, 2.0..2.6], offset in -0.9..0.9,
        turn in turns(90.0), figure in figures(), grouping in groupings(),
    ) {
        room(side, wall, door, offset).check(turn, figure, grouping)?;
    }

    #[test]
    fn nothing_falls_through_a_turned_ramp_or_roof(
        thickness in prop_oneof![Just(0.0), 0.005..0.1, 0.1..0.6], pitch in prop_oneof![Just(0.0f64), 0.2..0.7],
        [x, z, y] in [-40.0..40.0, -20.0..20.0, 0.0..360.0], grouping in groupings(),
    ) {
        let (turn, height) = (Turn([x, z, y]), |x: f64| -pitch * x.abs());
        let halves = [[-2.0, 0.0], [0.0, 2.0]].map(|[from, to]| match thickness {
            0.0 => Shape::quad([[from, 0.0, -2.0], [from, 0.0, 2.0], [to, 0.0, 2.0], [to, 0.0, -2.0]]),
            _ => Shape::cuboid([from, -thickness / 2.0, -2.0], [to, thickness / 2.0, 2.0]),
        });
        let shape = halves.into_iter().fold(Shape::default(), Shape::and).map(|[x, y, z]| turn.of([x, y + height(x), z]));
        check_nothing_falls(&fit(&shape, grouping), turn, thickness, height)?;
    }

    #[test]
    fn nothing_falls_through_the_floor_of_a_sloping_corridor(
        wall in 0.02..0.3f64, height in 1.0..3.0f64, [x, z, y] in [-40.0..40.0, -20.0..20.0, 0.0..360.0],
    ) {
        let turn = Turn([x, z, y]);
        let found = fit(&shell([2.0, height / 2.0, 2.0], wall).map(|point| turn.of(point)), Grouping::None);
        check_nothing_falls(&found, turn, wall, |_| -(height + wall) / 2.0)?;
    }
}

#[test]
fn a_passage_stays_open_when_the_boxes_run_out() {
    let turn = Turn([35.0, 0.0, 45.0]);
    let shape = tube(0.6, 0.05, 6.0, 24).shape.map(|point| turn.of(point));
    let found = fit_into::<f32>(&shape, 40, |_| ()).unwrap();
    assert_eq!(found.boxes.len(), 40);
    assert!((-30..=30).all(|tenths| found.distance(turn.of([0.0, 0.0, f64::from(tenths) / 10.0])) > 0.25));
}
