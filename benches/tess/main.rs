//! Tessellation beside spade's constrained Delaunay triangulation, in triangles a second.

#[path = "../common/mod.rs"]
mod common;

use std::hint::black_box;
use std::mem::MaybeUninit;

use common::{Bench, Cost, beside_floor, compare, data_files, growth, note, size};
use gabion_core::tess::{self, Failure, Line, Options, Report, Triangle};
use gabion_core::{Error, Q16, Scalar};
use gabion_formats::tess::{Border, Grid, Map, Role, parse_geojson};
use gabion_formats::text;
use spade::{ConstrainedDelaunayTriangulation, Point2, RefinementParameters, Triangulation};

const GRID: u32 = 4096;

/// A tessellation with buffers that are large enough.
struct Job<S> {
    points: Vec<[S; 2]>,
    lines: Vec<Line>,
    options: Options<S>,
    scratch: Box<[MaybeUninit<u8>]>,
    vertices: Vec<[i32; 2]>,
    triangles: Vec<Triangle>,
}

impl<S: Scalar> Job<S> {
    fn new(map: &Map, cells: u32, max_border_cell: u32) -> Self {
        let grid = Grid::around(map, cells).expect("the map has an extent");
        let ((points, lines), mut options) = (grid.input(map), grid.options());
        options.max_border_cell = max_border_cell;
        let scratch = Box::new_uninit_slice(tess::triangulate_scratch_size(&lines, &options).expect("a valid grid"));
        let mut job = Self { points, lines, options, scratch, vertices: Vec::new(), triangles: Vec::new() };
        while let Err(failure) = job.run() {
            match failure.cause {
                Error::ScratchTooSmall { needed } => job.scratch = Box::new_uninit_slice(needed),
                Error::OutputTooSmall { needed } => {
                    (job.vertices, job.triangles) = (vec![[0; 2]; failure.vertices], vec![Triangle::default(); needed]);
                }
                _ => panic!("{failure}"),
            }
        }
        job
    }

    fn run(&mut self) -> Result<Report, Failure> {
        let Self { points, lines, options, scratch, vertices, triangles } = self;
        tess::triangulate(&points[..], lines, options, scratch, vertices, triangles)
    }

    fn time(&mut self, bench: &mut Bench, name: &str) -> Option<f64> {
        let seconds = bench.time(&format!("tess/{name}"), || self.run().expect("the buffers fit"))?;
        let Report { triangles, crossings, .. } = self.run().expect("the buffers fit");
        let scratch = size(self.scratch.len());
        note(name, format!("{}, {crossings} crossings, {scratch} of scratch", rate(triangles, seconds)));
        Some(seconds)
    }

    fn bytes(&self) -> usize {
        self.scratch.len() + size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..])
    }

    /// Reads the points and writes as much as the job does.
    fn floor(&mut self) {
        let sum: f64 = black_box(&self.points).iter().map(|point| point[0].to_f64()).sum();
        black_box(&mut self.vertices).fill([sum as i32; 2]);
        black_box(&mut self.triangles).fill(Triangle { region: sum as u32, ..Triangle::default() });
    }
}

fn rate(triangles: usize, seconds: f64) -> String {
    format!(
        "{triangles} triangles in {:.2} ms, {:.2} million a second",
        seconds * 1e3,
        triangles as f64 / seconds / 1e6
    )
}

/// Distinct vertices and edges for spade's bulk loader, made before the clock starts.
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

/// The number of triangles that spade makes. All count, those outside the regions too, which favours its rate.
fn spade((vertices, edges): &(Vec<Point2<f64>>, Vec<[usize; 2]>), refine: bool) -> usize {
    let mut mesh =
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(vertices.clone(), edges.clone(), |_| {})
            .expect("the coordinates are finite");
    if refine {
        mesh.refine(RefinementParameters::new());
    }
    mesh.num_inner_faces()
}

fn beside_spade(bench: &mut Bench, name: &str, map: &Map) {
    let mut job = Job::<f32>::new(map, GRID, 0);
    let ours = job.time(bench, name);
    let input = constraints(map);
    for (peer, refine) in [("spade, refined", true), ("spade, not refined", false)] {
        let mut triangles = 0;
        if let Some(seconds) = bench.time_only(&format!("tess/{name}/{peer}"), || triangles = spade(&input, refine)) {
            note(&format!("{name}, by {peer}"), rate(triangles, seconds));
            compare(&format!("{name}, whole"), ours, peer, Some(seconds));
            let for_a_million = |seconds: f64, triangles: usize| seconds * 1e6 / triangles as f64;
            let ours = ours.map(|ours| for_a_million(ours, job.triangles.len()));
            compare(&format!("{name}, a million triangles"), ours, peer, Some(for_a_million(seconds, triangles)));
        }
    }
    beside_floor(name, ours, bench.time_only(&format!("tess/{name}/floor"), || job.floor()));
    Job::<Q16>::new(map, GRID, 0).time(bench, &format!("{name}, in Q16.16"));
}

/// Islands of 100 corners each, in rows. Their outlines are sums of waves, as ragged as a coast.
fn islands(count: usize) -> Map {
    let mut map = Map::default();
    let per_row = (count as f64).sqrt().ceil() as usize;
    for feature in 0..count {
        let first = map.points.len();
        map.points.extend((0..100).map(|corner| {
            let angle = std::f64::consts::TAU * f64::from(corner) / 100.0;
            let waves = [2.0, 5.0, 13.0, 37.0_f64].map(|wave| (wave * (angle + feature as f64)).sin() / wave.sqrt());
            let radius = 0.3 + 0.1 * waves.iter().sum::<f64>();
            [(feature % per_row) as f64 + radius * angle.cos(), (feature / per_row) as f64 + radius * angle.sin()]
        }));
        map.borders.push(Border { points: first..map.points.len(), feature, role: Role::Shell });
    }
    map
}

/// One coast, which is rough at every scale, so that more corners also make it longer.
fn coast(corners: usize) -> Map {
    let point = |corner: usize| {
        let angle = std::f64::consts::TAU * corner as f64 / corners as f64;
        let ripple = |phase: f64| -> f64 {
            let waves = (1..20).map(|octave| 1.7_f64.powi(octave).round() + 1.0);
            waves.map(|wave| 0.3 * (wave * (angle + phase)).sin() / wave.powf(0.7)).sum()
        };
        [angle.cos() + ripple(1.0), angle.sin() + ripple(2.0)]
    };
    let mut map = Map::default();
    map.points.extend((0..corners).map(point));
    map.borders.push(Border { points: 0..corners, feature: 0, role: Role::Shell });
    map
}

/// Ten times the work: more islands of the same size in cells, the same islands on a finer grid, and more corners in
/// the same few cells.
fn scaling(bench: &mut Bench) {
    let mut pair = |name: &str, more: &str, make: fn(usize) -> Map, sizes: [(usize, u32); 2], max_border_cell| {
        let costs = sizes.map(|(count, cells)| {
            let mut job = Job::<f32>::new(&make(count), cells, max_border_cell);
            Cost::new(job.time(bench, &format!("{name}, {count} on a grid of {cells}")), job.bytes())
        });
        growth(name, more, costs);
    };
    pair("islands", "border", islands, [(90, 3000), (900, 9000)], 0);
    pair("fine borders", "border", islands, [(9, 3000), (9, 30000)], 1);
    pair("coast in few cells", "corners", coast, [(1000, 16), (10_000, 16)], 0);
    pair("coast in crowded cells", "corners", coast, [(10_000, 16), (100_000, 16)], 0);
}

fn main() {
    let mut bench = Bench::from_args();
    let files = data_files("polygons", "geojson");
    if files.is_empty() {
        beside_spade(&mut bench, "200 islands", &islands(200));
    }
    for file in files {
        let map = text::read_with(&file, parse_geojson).unwrap_or_else(|error| panic!("{error}"));
        // Smaller maps take microseconds.
        if map.points.len() >= 2000 {
            beside_spade(&mut bench, &file.file_stem().unwrap_or_default().to_string_lossy(), &map);
        }
    }
    scaling(&mut bench);
}
