//! Bakes and paths in enclosed worlds, beside version 1.0.0, and goals that cannot be reached.

use gabion_core::nav::{Agent, World};
use gabion_core::voxel::{self, Lattice, Mode, Thin};
use gabion_core::{Aabb, Error};

use crate::common::{Bench, best_so_far, compare, data_files, note, note_ratios, size};
use crate::edits::live;
use crate::flier::{AMPLE_SCRATCH, Ends, Flier, PASSES, mean_of_best, timed};
use crate::maps::{Dice, grid_of};
use crate::released;
use crate::site::{Bake, Site, roomy_point};

/// Few random trips are barred by the radius alone.
const TRIES_TO_BAR: usize = 2000;
/// Version 1.0.0 takes up to a second to give up on a goal, so it gets only so many.
const BARRED_TRIPS_OF_RELEASED: usize = 5;

pub fn baking(site @ Site { name, bakes, .. }: &Site) {
    for Bake { agent, seconds, blob, .. } in bakes {
        let old = site.released();
        compare(&format!("bake for {agent}: {name}"), Some(*seconds), released::NAME, old.map(|old| old.bake_seconds));
        let share = old.map(|old| format!(", {:.3} of {}'s", blob.len() as f64 / old.bytes as f64, released::NAME));
        note(&format!("world size for {agent}: {name}"), size(blob.len()) + &share.unwrap_or_default());
    }
}

pub fn paths(site: &Site) {
    // With a radius, one pass takes version 1.0.0 up to a minute.
    for (bake, passes) in site.bakes.iter().zip([PASSES, 1]) {
        beside_released(site, &bake.agent, &bake.world(), bake.radius, passes);
    }
}

/// Times the trips that have a path, with the same number of passes on each side.
fn beside_released(site @ Site { name, .. }: &Site, agent: &str, world: &World<'_>, radius: f32, passes: usize) {
    let mut flier = Flier::new(world, radius, AMPLE_SCRATCH);
    let trips = flier.possible(&site.trips);
    let (mean, lengths) = flier.time_trips(passes, &trips);
    let (mean, job) = (best_so_far(&format!("nav/enclosed/{agent}/{name}"), mean), format!("path for {agent}"));
    let Some(old) = site.released() else {
        return note(&format!("{job}, mean: {name}"), format_args!("{:.0} µs", mean * 1e6));
    };
    let (old_mean, old_lengths) = old.time_trips(agent, radius, passes, &trips);
    compare(&format!("{job}, mean of {}: {name}", trips.len()), Some(mean), released::NAME, Some(old_mean));
    let ratio = |(ours, old): (&Option<f32>, &Option<f64>)| Some(f64::from((*ours)?) / (*old)?);
    let ratios: Option<Vec<f64>> = lengths.iter().zip(&old_lengths).map(ratio).collect();
    note_ratios(&format!("length of a {job} over {}'s: {name}", released::NAME), &ratios.expect("a path in both"));
}

/// Trips that a point can make, and an agent of the radius cannot.
pub fn barred_by_radius(site @ Site { name, bakes: [_, wide], .. }: &Site) {
    let world = wide.world();
    let mut flier = Flier::new(&world, 0.0, AMPLE_SCRATCH);
    let mut dice = Dice::new();
    let tries = Vec::from_iter((0..TRIES_TO_BAR).map(|_| [(); 2].map(|()| roomy_point(&site.grid, &mut dice))));
    let mut barred = flier.possible(&tries);
    flier.agent = Agent::new(wide.radius, &[]);
    barred.retain(|trip| flier.length(trip).is_none());
    if barred.is_empty() {
        return note(
            &format!("goal that only {} bars: {name}", wide.agent),
            format_args!("none in {TRIES_TO_BAR} trips"),
        );
    }
    let job = format!("goal that only {} bars, mean of {}: {name}", wide.agent, barred.len());
    let possible = flier.possible(&site.trips);
    let [path, refusal] = [&possible, &barred].map(|trips| flier.time_trips(PASSES, trips).0);
    beside_a_path(&job, refusal, path);
    let (Some(old), few) = (site.released(), &barred[..barred.len().min(BARRED_TRIPS_OF_RELEASED)]) else { return };
    let (old_mean, lengths) = old.time_trips("barred", wide.radius, 1, few);
    assert!(lengths.iter().all(Option::is_none), "{} has a path that is now missed", released::NAME);
    let job = format!("goal that only {} bars, the first {}: {name}", wide.agent, few.len());
    compare(&job, Some(best_so_far(&job, flier.time_trips(1, few).0)), released::NAME, Some(old_mean));
}

/// Each goal in turn is shut into a closet. Then one door cuts the whole world in two, so that neither side is small.
pub fn barred_by_doors(Site { name, bakes, trips, .. }: &Site) {
    for bake @ Bake { agent, radius, .. } in bakes {
        let (world, mut live) = (bake.world(), live(bake));
        let mut flier = Flier::new(&world, *radius, AMPLE_SCRATCH);
        let possible = flier.possible(trips);
        let path = flier.time_trips(PASSES, &possible).0;
        let Flier { mut scratch, mut points, .. } = flier;
        let mut time_refusals = |job: &str, doors_of: &dyn Fn(&Ends) -> Vec<Aabb<f32>>| {
            let mut time_one = |trip @ &[start, goal]: &Ends| {
                let doors = Vec::from_iter(doors_of(trip).iter().filter_map(|door| live.add_zone(door).ok()));
                doors.iter().for_each(|&door| live.set_zone_closed(door, true).expect("a door"));
                let (world, agent, options) = (live.world(), Agent::new(*radius, &[]), Default::default());
                let (seconds, answer) =
                    timed(|| world.find_path(start, &[goal], &agent, &options, &mut scratch, &mut points));
                doors.iter().for_each(|&door| live.remove_zone(door).expect("a door"));
                (answer == Err(Error::Unreachable)).then_some(seconds)
            };
            let refusal = mean_of_best(PASSES, || possible.iter().take(40).filter_map(&mut time_one).collect());
            beside_a_path(&format!("{job}, for {agent}: {name}"), refusal, path);
        };
        time_refusals("goal in a closet of closed doors", &|&[_, goal]| closet(goal));
        let mut halfway = world.bounds::<f32>();
        halfway.min[0] = (halfway.max[0] / 2.0).floor();
        halfway.max[0] = halfway.min[0] + 1.0;
        let crosses = |&[start, goal]: &Ends| (start[0] < halfway.min[0]) != (goal[0] < halfway.min[0]);
        time_refusals("goal behind a door across the world", &|trip| Vec::from_iter(crosses(trip).then_some(halfway)));
    }
}

/// Six walls, a voxel thick, round a cube of 17 voxels.
fn closet(centre: [f32; 3]) -> Vec<Aabb<f32>> {
    let wall = |side: usize| {
        let (mut min, mut max) = (centre.map(|at| at - 9.5), centre.map(|at| at + 9.5));
        min[side / 2] += 18.0 * (side % 2) as f32;
        max[side / 2] = min[side / 2] + 1.0;
        Aabb { min, max }
    };
    (0..6).map(wall).collect()
}

fn beside_a_path(job: &str, refusal: f64, path: f64) {
    compare(job, Some(best_so_far(job, refusal)), "a path", Some(best_so_far(&format!("{job}/path"), path)));
}

/// One trip through a level of triangles, between the free points that are nearest to two given ones.
pub fn dungeon(bench: &Bench) {
    let (spacing, radius, ends) = (0.25, 0.5, [[20.0, 12.0, -2.0], [45.0, 17.0, -80.0]]);
    let file = data_files("levels", "obj").into_iter().find(|file| file.ends_with("dungeon.obj"));
    let Some(file) = file.filter(|_| bench.wants("nav/enclosed/dungeon")) else { return };
    let (level, narrow) = (gabion_formats::mesh::read(&file).expect("a mesh"), |at: [f64; 3]| at.map(|at| at as f32));
    let (vertices, [min, max]) =
        (Vec::from_iter(level.positions.iter().copied().map(narrow)), level.bounds().map(narrow));
    let (lattice, window) = Lattice::with_spacing(&Aabb { min, max }, spacing).expect("a lattice");
    let (mut grid, mut options) = (grid_of(window.size, false), voxel::Options::default());
    (options.mode, options.thin) = (Mode::Surface, Thin::None);
    let mut scratch = Box::new_uninit_slice(voxel::fill_scratch_size(level.triangles.len(), &window, &options));
    let mesh = voxel::Mesh::new(&vertices, &level.triangles);
    voxel::fill(&mesh, &lattice, &options, &mut scratch, &mut grid.view_mut()).expect("voxels");

    let mut site = Site::new("dungeon", grid, lattice, radius, Vec::new());
    let snap = |end| site.bakes[0].world().nearest_free(end, 5.0, &Agent::new(radius, &[]), &mut scratch);
    site.trips = vec![ends.map(snap).map(|end| end.expect("a free point"))];
    let [plain, prepared] = &site.bakes;
    beside_released(&site, &prepared.agent, &prepared.world(), radius, 3 * PASSES);
    beside_released(&site, &format!("an unprepared {}", prepared.agent), &plain.world(), radius, 3 * PASSES);
}
