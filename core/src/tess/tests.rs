//! Each quick way beside the plain one.

use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet};
use std::vec;
use std::vec::Vec;

use crate::math::hash::Random;
use crate::tess::collections::ranked::{List, NONE};
use crate::tess::collections::table::Table;
use crate::tess::collections::tally::{Change, Tallies, Tally};
use crate::tess::cut::kd_forest::{Search, Spots};
use crate::tess::geometry::predicates::{Point, Square, orient};
use crate::tess::input::domain::Frame;
use crate::tess::input::lattice::Lattice;
use crate::tess::triangulate::builder::Output;
use crate::tess::{Line, Options, Triangle, pipeline};
use crate::{Q16, Strided};

/// The mesh of three random rings, which often run through the corners of cells and along their walls.
fn mesh(seed: u32, adjust: impl Fn(&mut Frame)) -> (Vec<[i32; 2]>, Vec<Triangle>) {
    let (mut random, pitch) = (Random::new(seed), [1, 64, 256][seed as usize % 3]);
    let points: Vec<_> = (0..8).map(|_| [0; 2].map(|_| Q16((random.below(8192) / pitch * pitch) as i32))).collect();
    let lines = [Line::ring(0..4, 1), Line::ring(0..3, 2), Line::ring(4..8, 3)];
    let options = Options::new([Q16(0); 2], Q16(256), [32; 2]);
    let points = (Strided::from(&points[..]), Lattice::new(&options).unwrap());
    let mut frame = Frame::new(&options).unwrap();
    adjust(&mut frame);
    let (mut vertices, mut triangles) = (vec![[0; 2]; 2000], vec![Triangle::default(); 4000]);
    let output = Output { vertices: &mut vertices, triangles: &mut triangles };
    let report = pipeline::run(&points, &lines, &frame, &mut Box::new_uninit_slice(1 << 18), output).unwrap();
    vertices.truncate(report.vertices);
    triangles.truncate(report.triangles);
    (vertices, triangles)
}

#[test]
fn the_walk_gives_the_vertices_and_areas_of_the_sweep() {
    for seed in 0..100 {
        let [walked, swept] = [false, true].map(|always_sweep| {
            let (vertices, triangles) =
                mesh(seed, |frame| (frame.always_sweep, frame.balance) = (always_sweep, seed % 2 == 0));
            let mut areas = BTreeMap::new();
            for triangle in &triangles {
                let [a, b, c] = triangle.vertices.map(|index| vertices[index as usize]).map(|[x, y]| Point::new(x, y));
                *areas.entry((triangle.cell.code, triangle.region)).or_insert(0) += orient(a, b, c);
            }
            (triangles.len(), BTreeSet::from_iter(vertices), areas)
        });
        assert_eq!(walked, swept);
    }
}

#[test]
fn the_quick_way_for_balanced_trees_gives_the_same_mesh() {
    for seed in 0..1000 {
        assert_eq!(mesh(seed, |_| {}), mesh(seed, |frame| frame.never_quick = true), "{seed}");
    }
}

#[test]
fn a_search_finds_each_spot_in_its_box_once() {
    let (mut random, mut slots) = (Random::new(1), Box::new_uninit_slice(2000));
    let mut point = || Point::new(254 + random.below(60) as i32, 254 + random.below(260) as i32);
    let (square, mut spots) = (Square { low: Point::new(256, 256), side: 256 }, Spots(List::new(&mut slots)));
    let (mut root, mut all) = (NONE, BTreeSet::new());
    for _ in 0..2000 {
        let (at, to) = (point(), point());
        assert_eq!(spots.add(&mut root, &square, &[at; 2]).unwrap(), all.insert(at.key()));
        let (search, mut found) = (&mut Search::new(root, &[at, to], 1), Vec::new());
        while let Some([spot, _]) = spots.next(search) {
            found.push(spot.key());
        }
        found.sort_unstable();
        let in_box =
            |p: Point| (at.x - 1..=to.x + 1).contains(&p.x) && (at.y.min(to.y) - 1..=at.y.max(to.y) + 1).contains(&p.y);
        assert!(found.iter().eq(all.iter().filter(|&&key| in_box(Point::from_key(key)))));
    }
}

#[test]
fn a_tally_counts_as_a_map_does_and_equal_ones_are_one_word() {
    let (mut heads, mut entries) = (Box::new_uninit_slice(999), Box::new_uninit_slice(1 << 16));
    let (mut random, mut path) = (Random::new(1), Box::new_uninit_slice(32));
    let table = Table::new(List::new(&mut heads), List::new(&mut entries));
    let mut tallies = Tallies { table, path: List::new(&mut path) };
    let (mut tally, mut counts) = (Tally::EMPTY, BTreeMap::new());
    let mut key = || 1 + (random.below(3) << 30 | random.below(4) << random.below(28));
    for round in 0..2000 {
        let (changed, limit, amount) = (key(), key(), round % 3 - 1);
        tally = tallies.change(tally, changed, Change::Add(amount)).unwrap();
        *counts.entry(changed).or_insert(0) += amount;
        counts.retain(|_, count| *count != 0);
        let expected = counts.range(..=limit).next_back().map_or((0, 0), |(&key, &count)| (key, count));
        assert_eq!(tallies.at_most(tally, limit), expected);
    }
    let add = |tally, (&key, &count)| tallies.change(tally, key, Change::Add(count)).unwrap();
    assert_eq!(counts.iter().fold(Tally::EMPTY, add), tally);
}
