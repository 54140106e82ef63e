//! A world in the caller's memory, and the changes to it in the caller's numbers.

use core::mem::MaybeUninit;

use super::brushes::{Ball, Flat, Stencil, centres_in};
use super::change::{Change, raise_edition, reserve};
use super::zones::{find, free_number, set_state};
use crate::base::invariant::Invariant;
use crate::nav::bake::BakeOptions;
use crate::nav::bake::assemble::{Recipe, assemble, voxels_of};
use crate::nav::bake::brush::{Brush, Copier, Stroke};
use crate::nav::bake::ledger::Ledger;
use crate::nav::bake::meshes::voxelize;
use crate::nav::bake::prepare::snap_radii;
use crate::nav::bake::sector::Sector;
use crate::nav::bake::store::Store;
use crate::nav::bake::tally::Refusal;
use crate::nav::bake::zones::NO_ZONE;
use crate::nav::blob::body::{Body, Long};
use crate::nav::blob::box_tree::{Record, record};
use crate::nav::blob::directory::{Entry, MAX_RADII};
use crate::nav::blob::octree::Octree;
use crate::nav::blob::placement::Placement;
use crate::nav::blob::world::{FreeSpace, World};
use crate::nav::blob::zones::{GREATEST_RATE, LEAST_RATE, PLAIN_RATE, RATE_BITS, ZoneState, Zones};
use crate::nav::geometry::{Bounds, FAR, check_finite, to_fixed};
use crate::voxel::{BitGrid, Lattice, Meshes, Window};
use crate::{Aabb, Error, Scalar};

/// A world that can be edited, in `memory` of any alignment, such as a `&mut [u8]` or a `Vec<u8>`.
///
/// Query it through [`world`](Self::world). An edit takes it for itself, so no search can be in progress, on this
/// thread or another. What it has outside the world is left out.
///
/// Its cost follows the sectors of 16³ voxels that it touches, and not the size of the world. Two things add to that.
/// If it opens or shuts a way, it walks the way round or the smaller of the two sides. And within a large empty cube,
/// it looks at the sectors round that.
///
/// # Errors
/// An edit that finds no room changes nothing, and gives [`Error::OutputTooSmall`] with the bytes of memory to try next:
/// see [`copy_to`](Self::copy_to). That size is generous and may, rarely, be refused once more. Past 2 GiB it is
/// [`Error::OutOfRange`], as it is for freeing a place that has more zones than
/// [`MAX_ZONES_AT_A_PLACE`](crate::nav::MAX_ZONES_AT_A_PLACE). A bad number gives [`Error::NotFinite`], and an inside-out box [`Error::InvalidOption`].
///
/// ```
/// use gabion_core::nav::LiveWorld;
/// use gabion_core::voxel::{Lattice, Window};
/// use gabion_core::Aabb;
///
/// let lattice = Lattice { origin: [0.0; 3], spacing: 1.0 };
/// let mut live = LiveWorld::blocked(&lattice, &Window::of_size([64; 3]), &[], [0; 1 << 15])?;
/// live.carve_sphere([16.0; 3], 6.0)?;
/// live.carve_sphere([48.0, 16.0, 16.0], 6.0)?;
/// assert_eq!(live.world().region_count(), 2);
/// live.carve_box(&Aabb { min: [16.0, 15.0, 15.0], max: [48.0, 17.0, 17.0] })?;
/// assert_eq!(live.world().region_count(), 1);
/// # Ok::<(), gabion_core::Error>(())
/// ```
#[derive(Debug)]
pub struct LiveWorld<M> {
    memory: M,
    state: State,
}

/// All that is not in the memory.
#[derive(Clone, Debug)]
struct State {
    voxels: Bounds,
    placement: Placement,
    /// That of the octree.
    root: u64,
    /// That of the store.
    top: u32,
    ledger: Ledger,
    /// These two are room to work in, which is kept off a small stack.
    sector: Sector,
    entries: [Entry; MAX_RADII + 1],
}

impl<M: AsRef<[u8]> + AsMut<[u8]>> LiveWorld<M> {
    /// A copy of `world`, with its agent sizes and zones. It takes as long as a bake, and some 1.2 times the blob's
    /// bytes before any edit. An edit needs room for all that it rebuilds beside that.
    pub fn new(world: &World<'_>, memory: M) -> Result<Self, Error> {
        let mut live = Self::unbuilt(memory);
        live.build_copy(world).map(|()| live)
    }

    /// A world that is all blocked, to carve or to [`attach`](Self::attach) tiles to, for agents of these `radii`.
    ///
    /// # Errors
    /// Also those of [`bake_grid`](crate::nav::bake_grid) and [`World::prepare`].
    pub fn blocked<S: Scalar>(lattice: &Lattice<S>, window: &Window, radii: &[S], memory: M) -> Result<Self, Error> {
        let mut live = Self::unbuilt(memory);
        live.build_blocked(lattice, window, radii).map(|()| live)
    }

    /// With one of the next two, it makes a world in its place, for C. A copy would be much of a small stack.
    #[doc(hidden)]
    pub fn unbuilt(memory: M) -> Self {
        let (voxels, placement, sector, entries) = Default::default();
        Self { memory, state: State { voxels, placement, root: 0, top: 0, ledger: Ledger::NEW, sector, entries } }
    }

    #[doc(hidden)]
    pub fn build_copy(&mut self, world: &World<'_>) -> Result<(), Error> {
        let (brush, radii) = (&mut Copier { tree: &world.tree, offset: [0; 3] }, &world.chart_radii());
        self.state.placement = world.placement;
        self.build(&mut Recipe { voxels: &world.tree.voxels, brush, radii, zones: Some(&world.zones()) })
    }

    #[doc(hidden)]
    pub fn build_blocked<S: Scalar>(
        &mut self,
        lattice: &Lattice<S>,
        window: &Window,
        radii: &[S],
    ) -> Result<(), Error> {
        let voxels = &voxels_of(window)?;
        self.state.placement = Placement::new(lattice, &window.min)?;
        let (brush, radii) = (&mut Flat(Stroke::Fill), &snap_radii(&self.state.placement, voxels, radii)?);
        self.build(&mut Recipe { voxels, brush, radii, zones: None })
    }

    /// The same world in other memory: to give it more room, or for other threads to query while this one is edited.
    /// The holes between its blocks are copied too, so this may take more than [`bytes_used`](Self::bytes_used).
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`], with the size of this one's memory.
    pub fn copy_to<N: AsRef<[u8]> + AsMut<[u8]>>(&self, mut memory: N) -> Result<LiveWorld<N>, Error> {
        let used = self.body().0.as_flattened();
        let copy = memory.as_mut().get_mut(..used.len());
        copy.ok_or(Error::OutputTooSmall { needed: self.memory.as_ref().len() })?.copy_from_slice(used);
        Ok(LiveWorld { memory, state: self.state.clone() })
    }

    /// The world as it is now.
    pub fn world(&self) -> World<'_> {
        let (&State { voxels, placement, root, .. }, body) = (&self.state, self.body());
        World {
            tree: Octree { voxels, body, root },
            free_space: FreeSpace::Charted { edition: body.edition() },
            placement,
        }
    }

    /// The bytes that hold the world or are kept for mending its regions. An edit needs room beside them.
    pub fn bytes_used(&self) -> usize {
        (self.state.top - self.state.ledger.free_words + reserve(self.body())) as usize * size_of::<Long>()
    }

    /// Blocks the voxels whose centres a box holds.
    pub fn fill_box<S: Scalar>(&mut self, aabb: &Aabb<S>) -> Result<(), Error> {
        self.paint(&centres_in(&self.state.placement.snap_corners(aabb)?), &mut Flat(Stroke::Fill))
    }

    /// Frees the voxels whose centres a box holds.
    pub fn carve_box<S: Scalar>(&mut self, aabb: &Aabb<S>) -> Result<(), Error> {
        self.paint(&centres_in(&self.state.placement.snap_corners(aabb)?), &mut Flat(Stroke::Carve))
    }

    /// Blocks the voxels whose centres a sphere holds.
    ///
    /// # Errors
    /// Also [`Error::OutOfRange`] for a radius, or a centre's distance from the world's origin, of 2^20 voxels.
    pub fn fill_sphere<S: Scalar>(&mut self, centre: [S; 3], radius: S) -> Result<(), Error> {
        self.paint_ball(&centre, radius, Stroke::Fill)
    }

    /// Frees the voxels whose centres a sphere holds. It has the errors of [`fill_sphere`](Self::fill_sphere).
    pub fn carve_sphere<S: Scalar>(&mut self, centre: [S; 3], radius: S) -> Result<(), Error> {
        self.paint_ball(&centre, radius, Stroke::Carve)
    }

    /// Replaces the voxels in a grid's window by the grid's, of which the set ones are blocked.
    ///
    /// # Errors
    /// Also [`Error::InvalidOption`] unless the voxels of `lattice` are the world's, and [`Error::OutOfRange`].
    pub fn replace_grid<S: Scalar>(&mut self, grid: &BitGrid<&[u64]>, lattice: &Lattice<S>) -> Result<(), Error> {
        let window = grid.window();
        let area = self.area_of(&Placement::new(lattice, &window.min)?, &voxels_of(&window)?)?;
        self.paint(&area, &mut Stencil { grid, offset: area.lo })
    }

    /// Replaces the voxels in `window` by those that [`bake_meshes`](crate::nav::bake_meshes) would make, with the
    /// scratch that it would take. The window is one tile, so no side may be longer than the options' `tile`.
    ///
    /// # Errors
    /// Those of that call, and of [`replace_grid`](Self::replace_grid).
    pub fn replace_meshes<S: Scalar>(
        &mut self,
        meshes: &dyn Meshes<S>,
        lattice: &Lattice<S>,
        window: &Window,
        options: &BakeOptions,
        scratch: &mut [MaybeUninit<u8>],
    ) -> Result<(), Error> {
        self.replace_grid(&voxelize(meshes, lattice, window, options, scratch)?.view(), lattice)
    }

    /// Replaces the voxels that a `tile` covers by its own. It is any world that was baked on the same lattice, and is
    /// not needed afterwards. Its agent sizes and zones do not count: the cells for this world's are made here. That is
    /// quickest if its sides lie at multiples of 16 voxels from the world's lowest corner.
    ///
    /// # Errors
    /// Those of [`replace_grid`](Self::replace_grid).
    pub fn attach(&mut self, tile: &World<'_>) -> Result<(), Error> {
        let area = self.area_of(&tile.placement, &tile.tree.voxels)?;
        self.paint(&area, &mut Copier { tree: &tile.tree, offset: area.lo })
    }

    /// Blocks the voxels that a `tile` covers, which frees their memory. To do so without the tile,
    /// [fill](Self::fill_box) its bounds. Like any edit, this needs some room.
    pub fn detach(&mut self, tile: &World<'_>) -> Result<(), Error> {
        self.paint(&self.area_of(&tile.placement, &tile.tree.voxels)?, &mut Flat(Stroke::Fill))
    }

    /// Adds a *zone* over every voxel that a box reaches into, and gives the lowest number that no other has. That is
    /// an edit, which also sorts all zones anew. The zone is open and costs nothing more until it is
    /// [closed](Self::set_zone_closed), as a door, or [given a cost](Self::set_zone_cost).
    ///
    /// # Errors
    /// Also [`Error::Outside`], and [`Error::OutOfRange`] past [`MAX_ZONES`](crate::nav::MAX_ZONES) or
    /// [`MAX_ZONES_AT_A_PLACE`](crate::nav::MAX_ZONES_AT_A_PLACE).
    pub fn add_zone<S: Scalar>(&mut self, aabb: &Aabb<S>) -> Result<u32, Error> {
        let voxels = self.state.placement.snap_box(aabb, &self.state.voxels)?;
        if voxels.is_empty() {
            return Err(Error::Outside);
        }
        let number = free_number(&Zones::of(self.body()))?;
        self.set_zone(number, &voxels, &record(&voxels, ZoneState::new(PLAIN_RATE, false).0)).map(|()| number)
    }

    /// An edit, after which the zone's number is free again.
    ///
    /// # Errors
    /// Also [`Error::BadIndex`].
    pub fn remove_zone(&mut self, zone: u32) -> Result<(), Error> {
        self.set_zone(zone, &find(&Zones::of(self.body()), zone)?.0, &NO_ZONE)
    }

    /// A closed zone blocks paths and rays as its voxels would. This takes constant time, and no memory.
    ///
    /// # Errors
    /// [`Error::BadIndex`].
    pub fn set_zone_closed(&mut self, zone: u32, is_closed: bool) -> Result<(), Error> {
        self.change_zone(zone, &|state| ZoneState::new(state.rate(), is_closed))
    }

    /// A flight that touches the zone counts `cost` times its length, from 1/16 to 128. So agents avoid a cost above 1,
    /// and prefer one below. Where zones overlap, what each adds or saves is summed. This rebuilds nothing.
    ///
    /// # Errors
    /// [`Error::BadIndex`], [`Error::NotFinite`], and [`Error::OutOfRange`] for the cost.
    pub fn set_zone_cost<S: Scalar>(&mut self, zone: u32, cost: S) -> Result<(), Error> {
        check_finite(&[cost])?;
        let rate = u32::try_from(to_fixed(cost, RATE_BITS as i32)).ok();
        let rate = rate.filter(|rate| (LEAST_RATE..=GREATEST_RATE).contains(rate)).ok_or(Error::OutOfRange)?;
        self.change_zone(zone, &|state| ZoneState::new(rate, state.is_closed()))
    }

    fn build(&mut self, recipe: &mut Recipe<'_>) -> Result<(), Error> {
        let State { voxels, root, top, ledger, sector, .. } = &mut self.state;
        let mut store = Store::new(self.memory.as_mut(), 0, Some(ledger));
        *root = assemble(&mut store, recipe, sector).map_err(as_error)?;
        store.end_change(true);
        (*voxels, *top) = (*recipe.voxels, store.top);
        Ok(())
    }

    fn body(&self) -> Body<'_> {
        Body(self.memory.as_ref().as_chunks().0.get(..self.state.top as usize).surely())
    }

    /// Where the `voxels` of another world lie in this one.
    fn area_of(&self, placement: &Placement, voxels: &Bounds) -> Result<Bounds, Error> {
        Ok(voxels.moved(&self.state.placement.offset_of(placement, voxels)?))
    }

    fn paint_ball<S: Scalar>(&mut self, centre: &[S; 3], radius: S, stroke: Stroke) -> Result<(), Error> {
        let (centre, radius) = (self.state.placement.snap(centre)?, self.state.placement.snap_length(radius)?);
        if centre.iter().chain([&radius]).any(|steps| steps.abs() == FAR) {
            return Err(Error::OutOfRange);
        }
        self.paint(&centres_in(&Bounds::at(&centre).grown(radius)), &mut Ball { centre, radius, stroke })
    }

    fn paint(&mut self, area: &Bounds, brush: &mut dyn Brush) -> Result<(), Error> {
        self.state.change(self.memory.as_mut(), area, |change| change.paint(brush))
    }

    fn set_zone(&mut self, number: u32, voxels: &Bounds, zone: &Record) -> Result<(), Error> {
        self.state.change(self.memory.as_mut(), voxels, |change| change.set_zone(number, zone))
    }

    fn change_zone(&mut self, zone: u32, change: &dyn Fn(ZoneState) -> ZoneState) -> Result<(), Error> {
        let mut store = Store::new(self.memory.as_mut(), self.state.top, None);
        if set_state(&mut store, zone, change)? {
            raise_edition(&mut store);
        }
        Ok(())
    }
}

impl State {
    fn change(
        &mut self,
        memory: &mut [u8],
        area: &Bounds,
        make: impl FnOnce(&mut Change<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Error> {
        let Self { voxels, root, top, ledger, sector, entries, .. } = self;
        let store = Store::new(memory, *top, Some(ledger));
        let mut change = Change { store, world: voxels, root, sector, entries, area: area.intersection(voxels) };
        let outcome = make(&mut change);
        *top = change.store.top;
        outcome.map_err(as_error)
    }
}

fn as_error(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Words(words) => Error::OutputTooSmall { needed: words * size_of::<Long>() },
        Refusal::Other(error) => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::edit::regions::LAST_NUMBER;

    #[test]
    fn regions_are_numbered_anew_before_their_numbers_run_out() {
        let lattice = Lattice { origin: [0.0; 3], spacing: 1.0 };
        let mut live = LiveWorld::blocked(&lattice, &Window::of_size([99, 9, 9]), &[], [0; 1 << 14]).unwrap();
        let entry = Entry { unused_region: LAST_NUMBER - 2, ..live.body().entry(0) };
        Store::new(&mut live.memory, live.state.top, None).write(Entry::address(0), entry.words());
        let caves = [8.0, 32.0, 56.0, 80.0].map(|x| [x, 4.0, 4.0]);
        caves.iter().for_each(|&cave| live.carve_sphere(cave, 3.0).unwrap());
        assert_eq!(caves.map(|cave| live.world().region(cave)), [0, 1, 2, 3].map(Ok));
        assert_eq!(live.world().region_count(), 4);
    }
}
