//! Each quick way beside the plain one.

use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet};
use std::vec;
use std::vec::Vec;

use super::geometry::{Point, orient};
use super::input::{Domain, Input, Lattice};
use super::triangulate::Output;
use super::{Line, Options, Triangle, pipeline};
use crate::math::hash::Random;
use crate::{Q16, Strided};

/// The mesh of three random rings, which often run through the corners of cells and along their walls.
fn mesh(seed: u32, adjust: impl Fn(&mut Domain)) -> (Vec<[i32; 2]>, Vec<Triangle>) {
    let (mut random, pitch) = (Random::new(seed), [1, 64, 256][seed as usize % 3]);
    let points: Vec<_> = (0..8).map(|_| [0; 2].map(|_| Q16((random.below(8192) / pitch * pitch) as i32))).collect();
    let lines = [Line::ring(0..4, 1), Line::ring(0..3, 2), Line::ring(4..8, 3)];
    let options = Options::new([Q16(0); 2], Q16(256), [32; 2]);
    let points = (Strided::from(&points[..]), Lattice::new(&options).unwrap());
    let mut domain = Domain::new(&options).unwrap();
    adjust(&mut domain);
    let (mut vertices, mut triangles) = (vec![[0; 2]; 2000], vec![Triangle::default(); 4000]);
    let input = Input { points: &points, lines: &lines, domain: &domain };
    let output = Output { vertices: &mut vertices, triangles: &mut triangles };
    let report = pipeline::run(&input, None, &mut Box::new_uninit_slice(1 << 18), output).unwrap();
    assert!(report.triangles > 0);
    vertices.truncate(report.vertices);
    triangles.truncate(report.triangles);
    (vertices, triangles)
}

#[test]
fn the_walk_gives_the_vertices_and_areas_of_the_scan() {
    for seed in 0..100 {
        let [walked, scanned] = [false, true].map(|always_scan| {
            let (vertices, triangles) =
                mesh(seed, |domain| (domain.always_scan, domain.balance) = (always_scan, seed % 2 == 0));
            let mut areas = BTreeMap::new();
            for triangle in &triangles {
                let [a, b, c] = triangle.vertices.map(|index| vertices[index as usize]).map(|[x, y]| Point::new(x, y));
                *areas.entry((triangle.cell.code, triangle.region)).or_insert(0) += orient(a, b, c);
            }
            (triangles.len(), BTreeSet::from_iter(vertices), areas)
        });
        assert_eq!(walked, scanned);
    }
}

#[test]
fn the_quick_way_for_balanced_trees_gives_the_same_mesh() {
    for seed in 0..1000 {
        assert_eq!(mesh(seed, |_| {}), mesh(seed, |domain| domain.never_quick = true), "{seed}");
    }
}
