//! Flipped meshes beside those that they were made from. The tests in `properties.rs` also run with flips.

use std::collections::{BTreeSet, HashMap};

use crate::properties::{for_whole_grids, scribble};
use crate::scene::{EVERYWHERE, Mesh, Point, Random, Scene, double_area};

fn plain_and_flipped(mut scene: Scene) -> [Mesh; 2] {
    [false, true].map(|delaunay| {
        scene.options.delaunay = delaunay;
        scene.checked()
    })
}

/// The angle at `at` between the ways to two points.
fn angle(at: Point, a: Point, b: Point) -> f64 {
    let dot: f64 = (0..2).map(|axis| f64::from(a[axis] - at[axis]) * f64::from(b[axis] - at[axis])).sum();
    (double_area([at, a, b]) as f64).atan2(dot)
}

/// The edges within a region whose two opposite angles add up to more than a half turn.
fn not_delaunay(mesh: &Mesh) -> Vec<(Point, Point)> {
    let mut opposite = HashMap::new();
    for triangle in &mesh.triangles {
        let [a, b, c] = mesh.corners(triangle);
        opposite.extend([(a, b, c), (b, c, a), (c, a, b)].map(|(a, b, c)| ((a, b, triangle.region), angle(c, a, b))));
    }
    let is_bad = |&(&(a, b, region), angle): &(&(Point, Point, u32), &f64)| {
        opposite.get(&(b, a, region)).is_some_and(|other| angle + other > std::f64::consts::PI + 1e-9)
    };
    opposite.iter().filter(is_bad).map(|(&(a, b, _), _)| (a, b)).collect()
}

#[test]
fn flips_keep_the_vertices_and_the_borders_and_leave_every_other_edge_delaunay() {
    let improved = std::cell::Cell::new(0);
    for_whole_grids(150, |random, scene, size| {
        let [plain, flipped] = plain_and_flipped(scribble(random, scene, |random| size.map(|side| random.below(side))));
        assert_eq!((&plain.vertices, plain.report), (&flipped.vertices, flipped.report));
        assert_eq!(BTreeSet::from_iter(plain.rims()), BTreeSet::from_iter(flipped.rims()));
        assert_eq!(not_delaunay(&flipped), []);
        improved.set(improved.get() + not_delaunay(&plain).len());
    });
    assert!(improved.get() > 1000);
}

#[test]
fn a_line_within_one_region_stays_an_edge() {
    for_whole_grids(150, |random, mut scene, size| {
        let ends = [0; 2].map(|_| size.map(|side| random.below(side)));
        let ends = if random.below(3) == 0 { ends.map(|[x, _]| [x, size[1] / 512 * 256]) } else { ends };
        scene.options.delaunay = true;
        let scene = scene.ring(&EVERYWHERE, 1).line(&ends, 1, 1);
        let mesh = scene.checked_against(|_| 1);

        let length = f64::from(ends[1][0] - ends[0][0]).hypot(f64::from(ends[1][1] - ends[0][1]));
        let is_on_line = |at: Point| double_area([ends[0], ends[1], at]).abs() as f64 <= length;
        let (mut reached, edges) = (BTreeSet::from([ends[0]]), mesh.edges());
        let next = |reached: &BTreeSet<Point>| {
            let mut both_ways = edges.keys().flat_map(|&(a, b)| [(a, b), (b, a)]);
            both_ways.find(|(a, b)| is_on_line(*b) && reached.contains(a) && !reached.contains(b))
        };
        while let Some((_, further)) = next(&reached) {
            reached.insert(further);
        }
        assert!(reached.contains(&ends[1]), "{scene:?}");
        assert!(not_delaunay(&mesh).iter().all(|&(a, b)| is_on_line(a) && is_on_line(b)), "{scene:?}");
    });
}

#[test]
fn lines_that_lie_on_one_another_or_side_by_side_stay_edges() {
    let mut scene = Scene::new([1; 2]).ring(&EVERYWHERE, 1);
    for y in (8..248).step_by(8) {
        let ends = [[y % 24, y], [256, y]];
        scene = scene.line(&ends, 1, 1).line(&[[y % 24 + 9 + y / 2, y], [y % 24 + 10 + y / 2, y]], 1, 1);
    }
    scene.options.delaunay = true;
    let mesh = scene.checked_against(|_| 1);
    for y in (8..248).step_by(8) {
        let eastward =
            mesh.edges().into_keys().filter(|(a, b)| a[1] == y && b[1] == y && y % 24 <= a[0] && a[0] < b[0]);
        assert_eq!(eastward.map(|(a, b)| b[0] - a[0]).sum::<i32>(), 256 - y % 24);
    }
}

#[test]
fn flips_remove_most_slivers_of_a_ragged_coast() {
    let scene = Scene::new([32; 2]).ring(&Random(7).star([4096; 2], [3800, 4000], 300), 1);
    let [plain, flipped] = plain_and_flipped(scene).map(|mesh| {
        let is_sliver =
            |[a, b, c]: [Point; 3]| angle(a, b, c).min(angle(b, c, a)).min(angle(c, a, b)) < 5_f64.to_radians();
        mesh.triangles.iter().filter(|triangle| is_sliver(mesh.corners(triangle))).count()
    });
    assert!(flipped * 4 < plain * 3, "{flipped} of {plain}");
}
