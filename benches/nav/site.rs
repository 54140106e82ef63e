//! An enclosed world with its trips, and its bakes: for a point, for a radius, and by version 1.0.0.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;

use gabion_core::nav::World;
use gabion_core::voxel::Lattice;

use crate::common::{best_so_far, pythons, work_folder};
use crate::flier::{Ends, PASSES, centre, time_bake, time_blob};
use crate::interiors::{grottoes, offices, voxels};
use crate::maps::{Course, Dice, Grid, as_grid};
use crate::released::Released;

/// In voxels.
pub const RADIUS: f32 = 1.5;
pub const UNIT_LATTICE: Lattice<f32> = Lattice { origin: [0.0; 3], spacing: 1.0 };
pub const OWN_WORLDS: [&str; 2] = ["offices", "grottoes"];
const GENERATED_WORLDS: [&str; 4] = ["maze", "building", "caves", "sandstone"];
const TRIPS: usize = 200;

pub struct Site {
    pub name: String,
    pub grid: Grid,
    lattice: Lattice<f32>,
    /// An agent of the radius fits at their ends. Not all have a path.
    pub trips: Vec<Ends>,
    /// For a point, and then for the radius too.
    pub bakes: [Bake; 2],
    released: OnceCell<Option<Released>>,
}

pub struct Bake {
    pub radius: f32,
    /// What rows call an agent of that radius.
    pub agent: String,
    /// From the voxels, so with the plain bake that a prepared one starts from.
    pub seconds: f64,
    pub blob: Vec<u8>,
}

impl Bake {
    pub fn world(&self) -> World<'_> {
        World::open(&self.blob).expect("a baked world")
    }
}

impl Site {
    pub fn new(name: &str, grid: Grid, lattice: Lattice<f32>, radius: f32, trips: Vec<Ends>) -> Self {
        let (seconds, blob) = time_bake(PASSES, &grid, &lattice);
        let seconds = best_so_far(&format!("nav/enclosed/bake/{name}"), seconds);
        let plain = Bake { radius: 0.0, agent: "a point".to_owned(), seconds, blob };
        let world = plain.world();
        let (more, blob) = time_blob(PASSES, |blob| world.prepare(&[radius], blob));
        let seconds = seconds + best_so_far(&format!("nav/enclosed/prepare/{name}"), more);
        let bakes = [plain, Bake { radius, agent: format!("radius {radius}"), seconds, blob }];
        Self { name: name.to_owned(), grid, lattice, trips, bakes, released: OnceCell::new() }
    }

    /// The worlds of the generator if that runs, and otherwise the benchmarks' own.
    pub fn names() -> &'static [&'static str] {
        if generated(GENERATED_WORLDS[0]).is_some() {
            return &GENERATED_WORLDS;
        }
        eprintln!("skipped: the worlds of make/worlds.py, which is not there or lacks its packages");
        &OWN_WORLDS
    }

    pub fn named(name: &str) -> Self {
        if OWN_WORLDS.contains(&name) {
            return Self::own(name, 1);
        }
        let Course { map, trips, .. } = Course::read(&generated(name).expect("a generated world"));
        Self::new(name, as_grid(&map), UNIT_LATTICE, RADIUS, trips.iter().map(|trip| trip.map(centre)).collect())
    }

    pub fn own(name: &str, length: u32) -> Self {
        let (grid, mut dice) = (if name == OWN_WORLDS[0] { offices(length) } else { grottoes(length) }, Dice::new());
        let trips = (0..TRIPS).map(|_| [(); 2].map(|()| roomy_point(&grid, &mut dice))).collect();
        let name = if length == 1 { name.to_owned() } else { format!("{name}-{length}") };
        Self::new(&name, grid, UNIT_LATTICE, RADIUS, trips)
    }

    pub fn released(&self) -> Option<&Released> {
        self.released.get_or_init(|| Released::bake(&self.name, &self.grid, &self.lattice)).as_ref()
    }
}

/// The centre of a random cube of 5³ free voxels.
pub fn roomy_point(grid: &Grid, dice: &mut Dice) -> [f32; 3] {
    loop {
        let low = grid.window().size.map(|side| dice.below(side - 4));
        if !voxels(low, [5; 3]).any(|voxel| grid.get(voxel)) {
            return low.map(|at| at as f32 + 2.5);
        }
    }
}

/// The map that `make/worlds.py` writes. It is kept until that script changes.
fn generated(kind: &str) -> Option<PathBuf> {
    let folder_in = |variable: &str| std::env::var_os(variable).map(PathBuf::from);
    let shared = folder_in("GABION_SHARED").or_else(|| Some(folder_in("GABION_DATA")?.join("..")));
    let script = shared.unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared")).join("make/worlds.py");
    let (map, changed) =
        (work_folder("worlds").join(format!("{kind}.3dmap")), |file: &Path| file.metadata()?.modified());
    let script_changed = changed(&script).ok()?;
    if changed(&map.with_extension("3dmap.3dscen")).is_ok_and(|made| made > script_changed) {
        return Some(map);
    }
    let makes_it = |python: PathBuf| {
        let flags = ["--radius", &RADIUS.to_string(), "--trips", &TRIPS.to_string()];
        let output = Command::new(python).arg("-B").arg(&script).arg(kind).arg(&map).args(flags).output();
        output.is_ok_and(|output| output.status.success())
    };
    pythons().any(makes_it).then_some(map)
}
