//! Other triangulators. Each is given the map in its own form before the clock starts, and keeps its buffers from one run
//! to the next where it can. A run gives the number of triangles.

use earcut::Earcut;
use gabion_formats::tess::{Map, Role};
use i_triangle::float::triangulation::Triangulation as Mesh;
use i_triangle::float::triangulator::Triangulator;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

type Ring = Vec<[f64; 2]>;

/// Each is a counter-clockwise shell and its clockwise holes.
fn polygons(map: &Map) -> Vec<Vec<Ring>> {
    let mut polygons = Vec::new();
    for border in map.borders.iter().filter(|border| matches!(border.role, Role::Shell | Role::Hole)) {
        let mut ring = map.points[border.points.clone()].to_vec();
        let area: f64 = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
        if (area > 0.0) != (border.role == Role::Shell) {
            ring.reverse();
        }
        if border.role == Role::Shell {
            polygons.push(Vec::new());
        }
        polygons.last_mut().expect("a hole follows its shell").push(ring);
    }
    polygons
}

/// The ways to call i_triangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    /// It first resolves whatever crosses or touches within a polygon.
    Checked,
    /// For valid polygons in the right winding only.
    Unchecked,
    /// Checked, and with flips.
    Delaunay,
}

pub fn i_triangle(map: &Map, call: Call) -> impl FnMut() -> usize {
    let (polygons, mut mesh) = (polygons(map), Mesh::<[f64; 2], u32>::with_capacity(0));
    let mut triangulator = Triangulator::<u32, i32>::default();
    triangulator.delaunay(call == Call::Delaunay);
    move || {
        let triangulate = |polygon: &Vec<Ring>| {
            match call {
                Call::Unchecked => triangulator.uncheck_triangulate_into(polygon, &mut mesh),
                Call::Checked | Call::Delaunay => triangulator.triangulate_into(polygon, &mut mesh),
            }
            mesh.indices.len() / 3
        };
        polygons.iter().map(triangulate).sum()
    }
}

pub fn earcut(map: &Map) -> impl FnMut() -> usize {
    let flatten = |rings: Vec<Ring>| {
        let holes = (1..rings.len()).map(|hole| rings[..hole].iter().map(Vec::len).sum::<usize>() as u32);
        (rings.concat(), holes.collect())
    };
    let polygons: Vec<(Ring, Vec<u32>)> = polygons(map).into_iter().map(flatten).collect();
    let (mut earcut, mut indices) = (Earcut::new(), Vec::new());
    move || {
        let triangulate = |(points, holes): &(Ring, Vec<u32>)| {
            earcut.earcut_slice(points, holes, &mut indices);
            indices.len() / 3
        };
        polygons.iter().map(triangulate).sum()
    }
}

/// A constrained Delaunay triangulation of the whole map. The triangles outside the regions count too.
pub fn spade(map: &Map) -> impl FnMut() -> usize {
    let (vertices, edges) = constraints(map);
    move || {
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(vertices.clone(), edges.clone(), |_| {})
            .expect("the coordinates are finite")
            .num_inner_faces()
    }
}

/// Distinct vertices and edges for spade's bulk loader.
fn constraints(map: &Map) -> (Vec<Point2<f64>>, Vec<[usize; 2]>) {
    let mut distinct: Vec<[u64; 2]> = map.points.iter().map(|point| point.map(f64::to_bits)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let index = |point: usize| distinct.binary_search(&map.points[point].map(f64::to_bits)).expect("it is there");
    let mut edges = Vec::new();
    for points in map.borders.iter().map(|border| border.points.clone()) {
        let ends = points.clone().zip(points.cycle().skip(1)).map(|(from, to)| (index(from), index(to)));
        edges.extend(ends.map(|(from, to)| [from.min(to), from.max(to)]));
    }
    edges.sort_unstable();
    edges.dedup();
    (distinct.iter().map(|point| Point2::from(point.map(f64::from_bits))).collect(), edges)
}
