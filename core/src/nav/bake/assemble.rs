//! The steps of a bake, whatever its voxels come from and wherever it goes: the directory, the octree, each chart.

use super::atlas::Atlas;
use super::brush::Brush;
use super::charts::rebuild_chart;
use super::regions::number_new_chambers;
use super::sector::Sector;
use super::store::Store;
use super::tally::{Refusal, Tally};
use super::tree::{FULL_ROOT, paint};
use super::zones::Table;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::blob::body::{Long, long};
use crate::nav::blob::chart::Slot;
use crate::nav::blob::directory::{EDITION, Entry};
use crate::nav::blob::header::{Counts, HEADER_SIZE, Header, VERSION};
use crate::nav::blob::octree::MAX_SIDE;
use crate::nav::blob::placement::Placement;
use crate::nav::geometry::Bounds;
use crate::voxel::{MAX_OFFSET, Window};

/// The voxels of a world that fills `window`.
#[inline(never)] // Its locals would lie on the stack under a bake.
pub(crate) fn voxels_of(window: &Window) -> Result<Bounds, Error> {
    let is_valid = (0..3).all(|axis| {
        (1..=MAX_SIDE).contains(&window.size[axis])
            && (-MAX_OFFSET..=MAX_OFFSET - window.size[axis] as i32).contains(&window.min[axis])
    });
    let [x, y, z] = window.size;
    is_valid.then(|| Bounds { lo: [0; 3], hi: [x as i32 - 1, y as i32 - 1, z as i32 - 1] }).ok_or(Error::OutOfRange)
}

/// What a world is made of.
pub(crate) struct Recipe<'a> {
    pub voxels: &'a Bounds,
    pub brush: &'a mut dyn Brush,
    /// In steps, and rising. The first is zero.
    pub radii: &'a [u32],
    pub zones: Option<&'a dyn Table>,
}

/// Bakes into a blob, and returns its size.
#[inline(always)] // A frame of its own would not fit a small stack.
pub(super) fn bake(
    recipe: &mut Recipe<'_>,
    placement: &Placement,
    sector: &mut Sector,
    blob: &mut [u8],
) -> Result<usize, Error> {
    let mut store = Store::new(blob.get_mut(HEADER_SIZE..).unwrap_or_default(), 0, None);
    match assemble(&mut store, recipe, sector) {
        Ok(root) => seal(recipe.voxels, placement, root, store.top, blob),
        Err(Refusal::Words(words)) => Err(Error::OutputTooSmall { needed: HEADER_SIZE + words * size_of::<Long>() }),
        Err(Refusal::Other(error)) => Err(error),
    }
}

#[inline(never)] // Here and below: the locals of one step must not lie on the stack under the next.
fn seal(voxels: &Bounds, placement: &Placement, root: u64, words: u32, blob: &mut [u8]) -> Result<usize, Error> {
    let (size, counts) = (HEADER_SIZE + words as usize * size_of::<Long>(), Counts { words, ..Counts::default() });
    let header = Header { version: VERSION, voxels: *voxels, counts, placement: *placement, root };
    header.seal(blob.get_mut(..size).or_internal()?);
    Ok(size)
}

/// Builds a world in an empty store, and gives the word of its octree's root.
pub(crate) fn assemble(store: &mut Store<'_>, recipe: &mut Recipe<'_>, sector: &mut Sector) -> Result<u64, Refusal> {
    let (mut tally, begun) = (Tally::default(), write_directory(store, recipe));
    let (world, brush) = (recipe.voxels, &mut *recipe.brush);
    let painted = paint(store, (world, FULL_ROOT), (brush, world), sector, &mut tally);
    let root = begun.and(painted.map_err(Refusal::Other)?.ok_or(Error::Full));
    let charted = root.and_then(|root| add_charts(store, (world, root), sector).map(|()| root));
    charted.map_err(|error| refusal(error, store, recipe, &mut tally))
}

#[inline(never)]
fn write_directory(store: &mut Store<'_>, Recipe { radii, zones, .. }: &Recipe<'_>) -> Result<(), Error> {
    store.add_fixed(Entry::address(radii.len() as u32))?;
    store.write(EDITION, [long([0, radii.len() as u32])]);
    for (&radius, number) in radii.iter().zip(0..) {
        store.write(Entry::address(number), Entry { radius, ..Entry::default() }.words());
    }
    zones.map_or(Ok(()), |zones| zones.copy_into(store))
}

fn add_charts(store: &mut Store<'_>, (world, root): (&Bounds, u64), sector: &mut Sector) -> Result<(), Error> {
    for number in 0..store.body().chart_count() {
        let entry = &mut store.body().entry(number);
        rebuild_chart(store, (world, root), entry, world, sector)?;
        finish_chart(store, world, entry, number)?;
    }
    Ok(())
}

#[inline(never)]
fn finish_chart(store: &mut Store<'_>, world: &Bounds, entry: &mut Entry, number: u32) -> Result<(), Error> {
    number_new_chambers(&mut Atlas::of(store, world, entry.girth()).0, entry, Slot::BLOCKED)?;
    store.write(Entry::address(number), entry.words());
    Ok(())
}

#[inline(never)]
fn refusal(
    error: Error,
    store: &Store<'_>,
    Recipe { voxels, radii, zones, .. }: &Recipe<'_>,
    tally: &mut Tally,
) -> Refusal {
    tally.add_words(Entry::address(radii.len() as u32));
    zones.inspect(|zones| zones.add_to(tally, voxels));
    tally.refusal(error, store, voxels, radii)
}
