//! Each quick way beside the plain one.

use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet};
use std::vec;
use std::vec::Vec;

use super::geometry::{Point, orient};
use super::input::{Domain, Input, Lattice};
use super::triangulate::Output;
use super::{Failure, Line, Options, Report, Triangle, pipeline};
use crate::math::hash::Random;
use crate::{Q16, Strided};

type Mesh = (Vec<[i32; 2]>, Vec<Triangle>);

fn run(
    points: &[[Q16; 2]],
    lines: &[Line],
    options: &Options<Q16>,
    adjust: impl Fn(&mut Domain),
) -> Result<(Mesh, Report), Failure> {
    let points = (Strided::from(points), Lattice::new(options).unwrap());
    let mut domain = Domain::new(options).unwrap();
    adjust(&mut domain);
    let (mut vertices, mut triangles) = (vec![[0; 2]; 20_000], vec![Triangle::default(); 40_000]);
    let input = Input { points: &points, lines, domain: &domain };
    let output = Output { vertices: &mut vertices, triangles: &mut triangles };
    let report = pipeline::run(&input, None, &mut Box::new_uninit_slice(1 << 23), output)?;
    vertices.truncate(report.vertices);
    triangles.truncate(report.triangles);
    Ok(((vertices, triangles), report))
}

/// The mesh of three random rings, which often run through the corners of cells and along their walls.
fn mesh(seed: u32, adjust: impl Fn(&mut Domain)) -> Mesh {
    let (mut random, pitch) = (Random::new(seed), [1, 64, 256][seed as usize % 3]);
    let points: Vec<_> = (0..8).map(|_| [0; 2].map(|_| Q16((random.below(8192) / pitch * pitch) as i32))).collect();
    let lines = [Line::ring(0..4, 1), Line::ring(0..3, 2), Line::ring(4..8, 3)];
    let (mesh, report) = run(&points, &lines, &Options::new([Q16(0); 2], Q16(256), [32; 2]), adjust).unwrap();
    assert!(report.triangles > 0);
    mesh
}

/// A ragged ring of so many corners near the middle of 4 × 4 cells, which may touch and cross itself.
fn coast(random: &mut Random, corners: u32) -> Vec<[Q16; 2]> {
    let (radius, roughness) = (f64::from(20 + random.below(500)), 2 << random.below(5));
    let centre = [0; 2].map(|_| 300 + random.below(400) as i32);
    let corner = |index: u32| {
        let (sin, cos) = libm::sincos(core::f64::consts::TAU * f64::from(index) / f64::from(corners));
        [(centre[0], cos), (centre[1], sin)]
            .map(|(at, part)| Q16(at + (radius * part) as i32 + random.below(roughness) as i32))
    };
    (0..corners).map(corner).collect()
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

#[test]
fn the_quick_ways_for_detailed_borders_give_the_same_mesh_or_failure() {
    let mut meshed = 0;
    for seed in 0..600 {
        let (random, count) = (&mut Random::new(seed), [12, 60, 400][seed as usize % 3]);
        let mut points = [coast(random, count), coast(random, count)].concat();
        points.push(points[count as usize]);
        let second = match seed % 5 {
            0 => Line::hole(count..2 * count, 1),
            1 => Line::ring(0..count / 2, 2),
            2 => Line::between(count..2 * count + 1, 2, 0),
            _ => Line::ring(count..2 * count, 2),
        };
        let (lines, mut options) = ([Line::shell(0..count, 1), second], Options::new([Q16(0); 2], Q16(256), [4; 2]));
        match seed % 4 {
            0 => (options.tile_side, options.tile) = (2, [random.below(2), random.below(2)]),
            // Most of each ring is then far from the tile.
            1 => {
                (options.cell_size, options.cells) = ([Q16(32); 2], [32; 2]);
                (options.tile_side, options.tile) = (4, points[0].map(|at| at.0.clamp(0, 1023) as u32 / 128));
            }
            _ => {}
        }
        let quick = run(&points, &lines, &options, |_| {});
        assert_eq!(quick, run(&points, &lines, &options, |domain| domain.never_quick = true), "{seed}");
        meshed += u32::from(quick.is_ok());
    }
    assert!((400..600).contains(&meshed), "{meshed}");
}
