//! A live world beside a plain grid, and random edits that are made to both.

use gabion_core::nav::{self, BakeOptions, LiveWorld, PathOptions, Progress, World};
use gabion_core::voxel::{BitGrid, Mesh, Window};
use gabion_core::{Error, Scalar};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::model::*;

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub lo: Voxel,
    pub end: Voxel,
    pub is_closed: bool,
    pub cost: f64,
}

impl Zone {
    /// Its box lies within its voxels, and reaches into each.
    fn add_to<S: Scalar>(&self, live: &mut Live) -> Result<u32, Error> {
        let number = live.add_zone::<S>(&aabb(self.lo.map(|at| f64::from(at) + 0.75), self.end.map(f64::from)))?;
        live.set_zone_closed(number, self.is_closed)?;
        live.set_zone_cost::<S>(number, crate::model::number(self.cost)).map(|()| number)
    }
}

/// Windows may reach past the world.
pub enum Edit {
    Box {
        min: Point,
        max: Point,
        fills: bool,
    },
    Sphere {
        centre: Point,
        radius: f64,
        fills: bool,
    },
    Grid(Window, Model),
    /// The mesh of a box whose corners are the centres of two voxels.
    Meshes {
        window: Window,
        first: Voxel,
        last: Voxel,
        solid: bool,
    },
    Attach(Window, Model),
    Detach(Window),
    AddZone(Zone),
    RemoveZone(usize),
    Toggle(usize),
}

fn grid_at(window: Window, model: &Model) -> BitGrid<&[u64]> {
    BitGrid::new(window, model.grid.words()).unwrap()
}

fn tile_at(window: Window, model: &Model) -> Vec<u8> {
    baked(|blob| nav::bake_grid(&grid_at(window, model), &UNIT, blob))
}

fn replace_by_box<S: Scalar>(live: &mut Live, window: &Window, ends: [Point; 2], solid: bool) -> Result<(), Error> {
    const QUADS: [[u32; 4]; 6] = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let corners: [[S; 3]; 8] = std::array::from_fn(|at| narrow([0, 1, 2].map(|axis| ends[at >> axis & 1][axis])));
    let (triangles, mut options) = (QUADS.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]), BakeOptions::default());
    options.solid = solid;
    let mut memory = Box::new_uninit_slice(nav::bake_meshes_scratch_size(12, window, &options));
    live.replace_meshes(&Mesh::new(&corners, triangles.as_flattened()), &unit(), window, &options, &mut memory)
}

impl Edit {
    /// What becomes of a voxel that the edit covers.
    fn blocks(&self, voxel: Voxel) -> Option<bool> {
        let place_in = |window: &Window| {
            let place = [0, 1, 2].map(|axis| (voxel[axis] as i32 - window.min[axis]) as u32);
            (0..3).all(|axis| place[axis] < window.size[axis]).then_some(place)
        };
        let at = centre(voxel);
        match self {
            Self::Box { min, max, fills } => (0..3).all(|a| (min[a]..=max[a]).contains(&at[a])).then_some(*fills),
            Self::Sphere { centre, radius, fills } => (distance(*centre, at) <= *radius).then_some(*fills),
            Self::Grid(window, model) | Self::Attach(window, model) => place_in(window).map(|at| model.grid.get(at)),
            Self::Meshes { window, first, last, solid } => place_in(window).map(|_| {
                let is_on_a_face = (0..3).any(|axis| voxel[axis] == first[axis] || voxel[axis] == last[axis]);
                (0..3).all(|axis| (first[axis]..=last[axis]).contains(&voxel[axis])) && (*solid || is_on_a_face)
            }),
            Self::Detach(window) => place_in(window).map(|_| true),
            Self::AddZone(_) | Self::RemoveZone(_) | Self::Toggle(_) => None,
        }
    }
}

pub struct Mirror {
    pub live: Live,
    pub model: Model,
    pub radii: Vec<f64>,
    /// By their numbers.
    pub zones: Vec<Option<Zone>>,
}

impl Mirror {
    pub fn new(model: Model, radii: &[f64]) -> Self {
        Self { live: made_live(&prepared(&model.bake(), radii)), model, radii: radii.to_vec(), zones: Vec::new() }
    }

    /// An edit of voxels, mostly of up to `longest` a side. Some cover whole sectors exactly.
    pub fn random_edit(&self, random: &mut TestRng, longest: u32) -> Edit {
        let (first, end) = self.model.random_box(random, longest);
        let mut window = Window { min: first.map(|at| at as i32 - 3), size: [0, 1, 2].map(|a| end[a] - first[a] + 2) };
        if random.random_bool(0.2) {
            window = Window { min: window.min.map(|at| at & !15), size: window.size.map(|at| at.next_multiple_of(16)) };
        }
        let mut content = Model::empty(window.size);
        for _ in 0..random.random_range(0..12) {
            let (lo, end) = content.random_box(random, longest);
            content.set(lo, end, random.random_bool(0.6));
        }
        // Quarters often lie just on a voxel's centre.
        let (fills, mut quarters) = (random.random(), |most: u32| f64::from(random.random_range(0..=most)) / 4.0);
        let min = window.min.map(|at| f64::from(at) + quarters(3));
        let (max, radius) =
            ([0, 1, 2].map(|a| min[a] + f64::from(window.size[a]) - quarters(4)), quarters(3 * longest));
        match random.random_range(0..9) {
            0..3 => Edit::Box { min, max, fills },
            3..5 => Edit::Sphere { centre: min, radius, fills },
            5 => Edit::Grid(window, content),
            6 => Edit::Meshes { window, first, last: end, solid: fills },
            7 => Edit::Attach(window, content),
            _ => Edit::Detach(window),
        }
    }

    pub fn random_zone_edit(&self, random: &mut TestRng, longest: u32) -> Edit {
        let number = random.random_range(0..self.zones.len() + 2);
        if let Some(Some(_)) = self.zones.get(number) {
            return if random.random() { Edit::RemoveZone(number) } else { Edit::Toggle(number) };
        }
        let (lo, end) = self.model.random_box(random, longest);
        let cost = pick(random, &[1.0, 1.0, 0.25, 6.0]);
        Edit::AddZone(Zone { lo, end, is_closed: random.random(), cost })
    }

    /// Makes an edit to the live world and, unless that refuses it, to the grid.
    pub fn apply<S: Scalar>(&mut self, edit: &Edit) -> Result<(), Error> {
        let Self { live, model, zones, .. } = self;
        match *edit {
            Edit::Box { min, max, fills: true } => live.fill_box::<S>(&aabb(min, max))?,
            Edit::Box { min, max, fills: false } => live.carve_box::<S>(&aabb(min, max))?,
            Edit::Sphere { centre, radius, fills: true } => live.fill_sphere::<S>(narrow(centre), number(radius))?,
            Edit::Sphere { centre, radius, fills: false } => live.carve_sphere::<S>(narrow(centre), number(radius))?,
            Edit::Grid(window, ref content) => live.replace_grid::<S>(&grid_at(window, content), &unit())?,
            Edit::Meshes { window, first, last, solid } => {
                replace_by_box::<S>(live, &window, [first, last].map(centre), solid)?;
            }
            Edit::Attach(window, ref content) => live.attach(&World::open(&tile_at(window, content))?)?,
            Edit::Detach(window) => live.detach(&World::open(&tile_at(window, &Model::empty(window.size)))?)?,
            Edit::AddZone(zone) => {
                let lowest = zones.iter().position(Option::is_none).unwrap_or(zones.len());
                assert_eq!(zone.add_to::<S>(live)? as usize, lowest);
                zones.resize(zones.len().max(lowest + 1), None);
                zones[lowest] = Some(zone);
            }
            Edit::RemoveZone(number) => live.remove_zone(number as u32).map(|()| zones[number] = None)?,
            Edit::Toggle(number) => {
                let zone = zones[number].as_mut().unwrap();
                zone.is_closed ^= true;
                live.set_zone_closed(number as u32, zone.is_closed)?;
            }
        }
        for voxel in voxels_in([0; 3], model.size) {
            edit.blocks(voxel).inspect(|&blocked| model.grid.set(voxel, blocked));
        }
        Ok(())
    }

    /// The grid with the closed zones blocked.
    pub fn barred(&self) -> Model {
        let mut model = self.model.clone();
        self.zones.iter().flatten().filter(|zone| zone.is_closed).for_each(|zone| model.set(zone.lo, zone.end, true));
        model
    }

    /// A bake of the grid as it is now. Only a live world can be given zones, so those are added afterwards.
    pub fn fresh(&self) -> Vec<u8> {
        let blob = prepared(&self.model.bake(), &self.radii);
        let Some(last) = self.zones.iter().rposition(Option::is_some) else { return blob };
        let (mut live, filler) = (made_live(&blob), Zone { lo: [0; 3], end: [1; 3], is_closed: false, cost: 1.0 });
        self.zones[..last + 1].iter().for_each(|zone| _ = zone.unwrap_or(filler).add_to::<f32>(&mut live).unwrap());
        (0..last).filter(|&at| self.zones[at].is_none()).for_each(|at| live.remove_zone(at as u32).unwrap());
        saved(&live)
    }

    /// Moves the world to about as little memory as holds it, and `spare` bytes more.
    pub fn squeeze(&mut self, spare: usize) {
        let mut sizes = (self.live.bytes_used()..).step_by(256);
        self.live = sizes.find_map(|size| LiveWorld::copy_to(&self.live, vec![0x5a; size + spare]).ok()).unwrap();
    }

    /// The cells and the regions of each size are those of brute force.
    pub fn assert_cells<S: Scalar>(&self) {
        let world = self.live.world();
        assert_eq!(self.model.assert_cells::<S>(&world, 0.0), world.region_count() as usize);
        assert_eq!(cells::<S>(&world, 0.0).len(), world.cell_count() as usize);
        self.radii.iter().for_each(|&radius| _ = self.model.assert_cells::<S>(&world, radius));
    }

    /// Random trips are clear, and found wherever brute force finds them. A `fresh` bake gives the same paths, and one
    /// without radii the same answers. Counts those that were found, and those that were barred.
    pub fn assert_trips<S: Scalar>(&self, fresh: &[u8], random: &mut TestRng, radius: f64, counts: &mut [u32; 2]) {
        let (model, plain) = (self.barred(), prepared(fresh, &[]));
        let (stations, agent, options) = (model.stations(radius), agent::<S>(radius), PathOptions::default());
        for _ in 0..stations.len().min(6) {
            let [(start, from), (goal, to)] = [(); 2].map(|()| pick(random, &stations));
            let trip = |world: &World<'_>| {
                find(world, start, &[goal], &agent, &options).map(|(path, points)| (path.progress, points))
            };
            let (outcome, what) = (trip(&self.live.world()), format!("{start:?} to {goal:?} for {radius}"));
            assert_eq!(outcome, trip(&World::open(fresh).unwrap()), "{what}");
            assert_eq!(outcome.is_ok(), is_joined(&World::open(&plain).unwrap(), start, goal, &agent), "{what}");
            counts[usize::from(outcome.is_err())] += 1;
            match outcome {
                Ok((progress, points)) => {
                    assert_eq!((progress, points[0], points[points.len() - 1]), (Progress::Found, start, goal));
                    model.assert_clear(&points, radius);
                }
                Err(error) => assert!(error == Error::Unreachable && from != to, "{what}: {error:?}"),
            }
        }
    }
}
