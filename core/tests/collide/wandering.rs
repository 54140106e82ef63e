//! Random moves at all speeds. None may cross a triangle, or end inside one.

use std::cell::RefCell;

use fastrand::Rng;
use gabion_core::collide::{Blocks, Body, SKIN, Scene, Tag};
use gabion_core::{Aabb, Error, Q16, Scalar};
use parry3d::bounding_volume::Aabb as PeerBounds;
use parry3d::shape::TriMesh;

use crate::brute::{Convex, first};
use crate::level::{Walker, body, triangles};
use crate::peer::vector;
use crate::solids::{Point, Shape};
use crate::{STEP, any_point, dot, fixed, headed, length, minus, plus, snapped, times, wide};

/// More than the lines that one pace leaves.
const RECENT_LINES: usize = 200;

/// The triangles in doubles. parry3d's tree only says which ones to try.
struct Reference {
    triangles: Vec<Convex>,
    tree: TriMesh,
}

impl Reference {
    fn new(shape: &Shape) -> Self {
        let indices = (0..shape.0.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
        let tree = TriMesh::new(shape.0.iter().flatten().copied().map(vector).collect(), indices).unwrap();
        Self { triangles: shape.0.iter().map(|corners| Convex::new(corners)).collect(), tree }
    }

    fn near(&self, a: Point, b: Point, half: Point) -> Vec<&Convex> {
        let reach = vector(half) + 0.01;
        let bounds = PeerBounds::new(vector(a).min(vector(b)) - reach, vector(a).max(vector(b)) + reach);
        self.tree.bvh().intersect_aabb(&bounds).map(|index| &self.triangles[index as usize]).collect()
    }

    /// How much of a line is free.
    fn free_share(&self, from: Point, to: Point) -> f64 {
        first(self.near(from, to, [0.0; 3]).iter().map(|triangle| triangle.ray(from, to))).min(1.0)
    }

    /// Whether lines that cross no triangle lead from `start` to `end`. It tries the diagonals of `hints`.
    fn is_joined(&self, start: Point, end: Point, hints: &[[Point; 2]]) -> bool {
        let mut lines = vec![[start; 2]];
        let is_reached = |lines: &[[Point; 2]], point| {
            lines.iter().rev().take(RECENT_LINES).any(|&line| distance(line, point) < 24.0 * STEP)
        };
        for ends in hints {
            let corner = |index: usize| [0, 1, 2].map(|axis| ends[index >> axis & 1][axis]);
            for (from, to) in (0..8).map(|index| (corner(index), corner(7 - index))) {
                if length(minus(to, from)) > 0.0 && is_reached(&lines, from) {
                    lines.push([from, plus(from, times(minus(to, from), self.free_share(from, to)))]);
                }
            }
        }
        is_reached(&lines, end)
    }
}

fn distance([from, to]: [Point; 2], point: Point) -> f64 {
    let (way, offset) = (minus(to, from), minus(point, from));
    length(minus(offset, times(way, (dot(way, offset) / dot(way, way).max(1e-30)).clamp(0.0, 1.0))))
}

/// Blocks that hold nothing, and note what they are asked for: the bounds of each sweep.
#[derive(Default)]
struct Onlooker(RefCell<Vec<Aabb<Q16>>>);

impl Blocks for Onlooker {
    fn boxes_in(&self, region: &Aabb<Q16>, _: &mut dyn FnMut(&Aabb<Q16>, Tag)) {
        self.0.borrow_mut().push(*region);
    }

    fn spacing(&self) -> Q16 {
        Q16(i32::MAX)
    }
}

/// Gives how many moves were turned so far aside that a straight line does not join their ends.
fn wander(shape: Shape, is_closed: bool, moves: u32) -> u32 {
    let shape = shape.map(snapped);
    let (reference, onlooker, mut random) = (Reference::new(&shape), Onlooker::default(), Rng::with_seed(1));
    let bodies = [Body::blocks(&onlooker), body(&triangles(shape.clone()))];
    let (mut walker, bounds) = (Walker::new(Scene::new(&bodies[..])), reference.tree.local_aabb());
    let (size, mut made, mut bent) = (f64::from(bounds.extents().max_element()), 0, 0);
    let is_inside = |point| !is_closed || shape.winding(point).abs() > 0.5;
    while made < moves {
        let scale = size / 50.0 * (0.1 + random.f64());
        let half = snapped(any_point(&mut random, scale).map(|part| part.abs() + scale / 20.0));
        walker.mover.half_size = fixed(half);
        [walker.mover.step_height, walker.mover.max_slope] = fixed([scale * random.f64(), 89.0 * random.f64()]);
        let corner = shape.0[random.usize(..shape.0.len())][0];
        match walker.place(plus(corner, any_point(&mut random, 3.0 * scale))) {
            Ok(_) if is_inside(walker.centre()) => {}
            Ok(_) | Err(Error::StartBlocked) => continue,
            Err(error) => panic!("{error}"),
        }
        let mut delta = [0.0; 3];
        for _ in 0..200.min(moves - made) {
            // A push that is kept up works the box into corners.
            if random.u8(..3) == 0 {
                delta = times(any_point(&mut random, 1.0), 10f64.powf(8.0 * random.f64() - 4.0));
                delta[1] *= [1.0, 0.0, -delta[1].signum()][random.usize(..3)];
            }
            let start = walker.centre();
            onlooker.0.take();
            walker.go(delta);
            let (end, case) = (walker.centre(), || format!("{start:?} by {delta:?}: {:?}", walker.mover));
            assert!(
                reference.near(end, end, half).iter().all(|triangle| triangle.depth(end, half) < 1e-7),
                "{}",
                case()
            );
            if reference.free_share(start, end) < 1.0 {
                let reach = half.map(|half| half + SKIN.to_f64() / 2.0 + 14.0 * STEP);
                let centres = |bounds: &Aabb<Q16>| [plus(wide(bounds.min), reach), minus(wide(bounds.max), reach)];
                let hints = Vec::from_iter(onlooker.0.borrow().iter().map(centres));
                assert!(reference.is_joined(start, end, &hints), "{}", case());
                bent += 1;
            }
            made += 1;
            if !bounds.contains_local_point(vector(end)) {
                break;
            }
        }
        assert!(is_inside(walker.centre()));
    }
    bent
}

fn closed_meshes() -> [Shape; 3] {
    let tooth = |u: usize, v: usize| [u as f64 - 6.0, ((u * 7 + v * 13) % 5) as f64 * 0.5 - 3.0, v as f64 - 6.0];
    let room = Shape::cuboid([-6.0, -4.0, -6.0], [6.0, 2.0, 6.0]).map(|point| headed(point, 25.0));
    let sheets = Shape::patch(12, 12, tooth).map(|point| headed(times(point, 0.7), 25.0));
    let both_sides = sheets.clone().and(sheets.flipped(|_| true));
    let star = [[3.0, 0.0], [5.0, -0.3], [6.0, -2.0], [6.3, -0.2], [9.0, 0.0], [6.0, 1.5]];
    [Shape::ball(5.0, 0.45, 40), room.and(both_sides), Shape::ring(&star, 17).moved([900.0, -40.0, 7.0])]
}

#[test]
fn random_moves_stay_inside_closed_meshes() {
    let bent: u32 = closed_meshes().into_iter().map(|shape| wander(shape, true, 4000)).sum();
    assert!(bent > 20, "{bent}");
}

/// The vertices and faces of an OBJ file.
fn read_level(text: &str) -> Shape {
    let (mut vertices, mut shape) = (Vec::<Point>::new(), Shape::default());
    for line in text.lines() {
        let numbers = line.split_whitespace().skip(1).filter_map(|word| word.split('/').next()?.parse().ok());
        match (line.split_whitespace().next(), &numbers.collect::<Vec<f64>>()[..]) {
            (Some("v"), &[x, y, z]) => vertices.push([x, y, z]),
            (Some("f"), [first, others @ ..]) => {
                shape.0.extend(
                    others.windows(2).map(|two| [*first, two[0], two[1]].map(|index| vertices[index as usize - 1])),
                );
            }
            _ => {}
        }
    }
    let has_area = |corners: &[Point; 3]| {
        let [a, b, c] = corners.map(snapped);
        crate::solids::cross(minus(b, a), minus(c, a)) != [0.0; 3]
    };
    Shape(shape.0.into_iter().filter(has_area).collect())
}

#[test]
#[ignore = "takes minutes unless it is built with --release"]
fn a_million_moves_in_closed_meshes_and_as_many_in_the_levels_of_gabion_data() {
    let folder = std::env::var_os("GABION_DATA").map(|data| std::path::Path::new(&data).join("levels"));
    let files = folder.into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let levels = Vec::from_iter(files.map(|file| read_level(&std::fs::read_to_string(file.unwrap().path()).unwrap())));
    std::thread::scope(|scope| {
        for (shapes, is_closed) in [(closed_meshes().to_vec(), true), (levels, false)] {
            let moves = 1_000_000u32.div_ceil(shapes.len().max(1) as u32);
            for shape in shapes {
                scope.spawn(move || {
                    println!("{} triangles, {moves} moves, {} bent", shape.0.len(), wander(shape, is_closed, moves))
                });
            }
        }
    });
}
