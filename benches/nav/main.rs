//! Paths beside the `pathfinding` crate's A* on the voxel grid, and baking beside both that and its floor.
//! In enclosed worlds, paths, edits and crowds beside version 1.0.0.

#[path = "../common/mod.rs"]
mod common;
mod crowds;
mod edits;
mod enclosed;
mod flier;
mod interiors;
mod maps;
mod peer;
mod released;
mod site;
#[expect(dead_code, reason = "only the lints see it here")]
mod timer;

use std::cell::LazyCell;
use std::hint::black_box;

use common::{Bench, Cost, beside_floor, compare, growth, note, note_ratios};
use flier::{Flier, Trip, centre, time_blob, timed};
use gabion_core::Q16;
use gabion_core::nav::{self, Agent, World};
use maps::Course;
use site::{OWN_WORLDS, Site, UNIT_LATTICE};

const SCRATCH: usize = 16 << 20;
const PEER: &str = "pathfinding A* on the grid";

fn main() {
    let mut bench = Bench::from_args();
    for course in maps::courses() {
        let blob = bake(&course);
        let world = World::open(&blob).expect("a baked world");
        let peer_total = paths(&mut bench, &course, &world);
        baking(&mut bench, &course, blob.len(), peer_total);
        other_queries(&mut bench, &course, &world);
    }
    scaling(&mut bench);
    enclosed_worlds(&bench);
}

/// A filter picks these jobs by any part of `nav/enclosed/JOB/WORLD`.
fn enclosed_worlds(bench: &Bench) {
    let jobs = [
        ("bake", enclosed::baking as fn(&Site)),
        ("paths", enclosed::paths),
        ("barred", enclosed::barred_by_radius),
        ("doors", enclosed::barred_by_doors),
        ("edits", edits::editing),
        ("tiles", edits::streaming),
        ("crowd", crowds::one_goal),
    ];
    let wants = |job: &str, world: &str| bench.wants(&format!("nav/enclosed/{job}/{world}"));
    for world in Site::names() {
        let site = LazyCell::new(|| Site::named(world));
        jobs.iter().filter(|(job, _)| wants(job, world)).for_each(|(_, run)| run(&site));
    }
    enclosed::dungeon(bench);
    for (job, run) in [("edit-growth", edits::edit_growth as fn(&str)), ("query-growth", crowds::query_growth)] {
        OWN_WORLDS.into_iter().filter(|world| wants(job, world)).for_each(run);
    }
}

fn bake(course: &Course) -> Vec<u8> {
    time_blob(1, |blob| course.map.bake::<f32>(blob)).1
}

/// The least scratch, to a quarter of an octave, with which every trip that is possible is found.
fn least_scratch(world: &World<'_>, trips: &[Trip]) -> usize {
    let found = |size: usize| Flier::new(world, 0.0, size).fly_all(trips);
    let (possible, mut sizes) =
        (found(SCRATCH), (8..=22).flat_map(|bits| (4..8).map(move |quarters| quarters << bits)));
    sizes.find(|&size| found(size) == possible).unwrap_or(SCRATCH)
}

/// One run of each trip, in order, so that neither side meets a warm cache: the mean, the 99th percentile, the results.
fn time_each<T>(trips: &[Trip], mut run: impl FnMut(&Trip) -> T) -> (f64, f64, Vec<T>) {
    let (mut times, results): (Vec<f64>, Vec<T>) = trips.iter().map(|trip| timed(|| run(trip))).unzip();
    times.sort_by(f64::total_cmp);
    (times.iter().sum::<f64>() / times.len() as f64, times[times.len() * 99 / 100], results)
}

/// Returns the peer's time for all trips.
fn paths(bench: &mut Bench, Course { name, map, trips }: &Course, world: &World<'_>) -> Option<f64> {
    let (mut flier, count) = (Flier::new(world, 0.0, SCRATCH), trips.len() as f64);
    let mut fixed = Flier::new(world, Q16(0), SCRATCH);
    let fixed = bench.time(&format!("nav/paths/{name}/q16"), || fixed.fly_all(trips));
    let all = bench.time(&format!("nav/paths/{name}"), || flier.fly_all(trips))?;
    let (mean, slow, paths) = time_each(trips, |trip| flier.fly(trip));
    // The peer takes seconds a pass, so it gets one.
    let grid = peer::Grid::new(map);
    let (peer_mean, peer_slow, best) = time_each(trips, |&[start, goal]| grid.find(start, goal));
    compare(&format!("path, mean: {name}"), Some(mean), PEER, Some(peer_mean));
    compare(&format!("path, 99th percentile: {name}"), Some(slow), PEER, Some(peer_slow));

    assert!(paths.iter().map(Option::is_some).eq(best.iter().map(Option::is_some)), "the two disagree on a trip");
    let ratios: Vec<f64> =
        paths.iter().flatten().zip(best.iter().flatten()).map(|(ours, best)| f64::from(ours.length) / best).collect();
    note_ratios(&format!("path length over the grid's best: {name}"), &ratios);
    let least = least_scratch(world, trips);
    note(&format!("path scratch that serves every trip: {name}"), format_args!("{} KiB", least / 1024));

    compare(&format!("path in Q16.16, mean: {name}"), fixed.map(|all| all / count), "f32", Some(all / count));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut fliers: Vec<_> = (0..threads).map(|_| Flier::new(world, 0.0, SCRATCH)).collect();
    let together = bench.time_only(&format!("nav/paths/{name}/threads"), || {
        std::thread::scope(|scope| fliers.iter_mut().for_each(|flier| _ = scope.spawn(|| flier.fly_all(trips))));
    });
    let each = together.map(|all| all / count / threads as f64);
    compare(&format!("path, {threads} threads: {name}"), each, "one thread", Some(all / count));
    Some(peer_mean * count)
}

fn baking(bench: &mut Bench, Course { name, map, .. }: &Course, size: usize, peer_total: Option<f64>) {
    let (grid, mut blob) = (maps::as_grid(map), vec![0; 2 * size + 4096]);
    let bake = || nav::bake_grid(&grid.view(), &UNIT_LATTICE, &mut blob).expect("a bake");
    let Some(ours) = bench.time(&format!("nav/bake/{name}"), bake) else { return };
    let floor = bench.time_only(&format!("nav/bake/{name}/floor"), || {
        let sum = black_box(grid.words()).iter().fold(0, |sum, word| sum ^ word);
        black_box(&mut blob[..size]).fill(sum as u8);
    });
    compare(&format!("bake: {name}"), Some(ours), "all of the peer's paths", peer_total);
    beside_floor(&format!("bake: {name}"), Some(ours), floor);
    let dense = map.size().iter().map(|&side| f64::from(side)).product::<f64>() / 8.0;
    note(&format!("world size: {name}"), format_args!("{size} bytes, {:.3} of the dense grid", size as f64 / dense));
}

fn other_queries(bench: &mut Bench, Course { name, trips, .. }: &Course, world: &World<'_>) {
    let note_each = |job: &str, all: Option<f64>, count: usize| {
        all.inspect(|all| note(&format!("{job}: {name}"), format_args!("{:.2} µs", all * 1e6 / count as f64)));
    };
    let cast = |&[from, to]: &Trip| world.raycast::<f32>(centre(from), centre(to), &Agent::default());
    let rays = bench.time(&format!("nav/rays/{name}"), || trips.iter().filter_map(|trip| cast(trip).ok()?).count());
    note_each("ray cast, mean", rays, trips.len());

    let mut flier = Flier::new(world, 1.5, SCRATCH);
    let possible: Vec<Trip> = trips.iter().copied().filter(|trip| flier.fly(trip).is_some()).collect();
    let wide = bench.time(&format!("nav/radius/{name}"), || flier.fly_all(&possible));
    note_each("path with a radius of 1.5 voxels, mean", wide, possible.len());
}

/// A world ten times as long, with ten times the wreckage and trips ten times as far.
fn scaling(bench: &mut Bench) {
    let [small, large] = [1, 10].map(|length| {
        let course = maps::wreckage(length);
        let blob = bake(&course);
        let (world, mut output) = (World::open(&blob).expect("a baked world"), vec![0; 2 * blob.len()]);
        let mut flier = Flier::new(&world, 0.0, SCRATCH);
        let baking = bench.time(&format!("nav/scaling/bake/{length}"), || course.map.bake::<f32>(&mut output));
        let flying = bench.time(&format!("nav/scaling/paths/{length}"), || flier.fly_all(&course.trips));
        let each = flying.map(|all| all / course.trips.len() as f64);
        (Cost::new(baking, blob.len()), each.and_then(|_| Cost::new(each, least_scratch(&world, &course.trips))))
    });
    growth("bake: wreckage (memory of the blob)", "world", [small.0, large.0]);
    growth("path, mean: wreckage", "world and distance", [small.1, large.1]);
}
