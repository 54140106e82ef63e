//! A guess at the words that a bake or an edit needs, for when it has found no room and so cannot count them.

use super::stations::working_words;
use super::store::{MOST_WORDS, Store};
use crate::Error;
use crate::nav::blob::octree::{Content, EMPTY, FULL, SECTOR_LEVEL, root_level};
use crate::nav::geometry::{Bounds, Girth};

/// The words that a chart is guessed to take for each mixed cube, beside 1½ for each corner of the free space. More
/// asks for more memory than is needed; fewer refuses more often the size that was asked for.
const WORDS_PER_CUBE: u64 = 40;

/// Why a world was not built or changed.
pub(crate) enum Refusal {
    /// The store is too small, and this many words should do.
    Words(usize),
    Other(Error),
}

/// What was to be built. Each count saturates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Those that are known to be needed.
    words: u32,
    /// Mixed cubes of a sector or more.
    cubes: u32,
    /// Those of the free space.
    corners: u32,
    /// The sectors round empty cubes, and round full ones. An agent with a radius has cells where the two kinds meet.
    round_empty: u32,
    round_full: u32,
}

fn add(count: &mut u32, more: u32) {
    *count = count.saturating_add(more);
}

/// How many sectors lie against the sides of a box, within the world.
fn sectors_round(voxels: &Bounds, world: &Bounds) -> u32 {
    let faces = (0..6).map(|side| voxels.beyond(side).intersection(world)).filter(|face| !face.is_empty());
    let along = |face: &Bounds, axis: usize| (face.hi[axis] >> SECTOR_LEVEL) - (face.lo[axis] >> SECTOR_LEVEL) + 1;
    faces.map(|face| (along(&face, 0) * along(&face, 1) * along(&face, 2)) as u32).sum()
}

impl Tally {
    pub fn add_words(&mut self, words: u32) {
        add(&mut self.words, words);
    }

    pub(super) fn add_corners(&mut self, corners: u32) {
        add(&mut self.corners, corners);
    }

    /// Adds the `voxels` that were painted of a cube of a sector or more.
    pub(super) fn add_cube(&mut self, content: Content, voxels: &Bounds, world: &Bounds) {
        match content {
            EMPTY => add(&mut self.round_empty, sectors_round(voxels, world)),
            FULL => add(&mut self.round_full, sectors_round(voxels, world)),
            _ => add(&mut self.cubes, 1),
        }
    }

    /// Adds a box along whose sides the charts are cut: a zone, or the area of an edit.
    pub fn add_box(&mut self, voxels: &Bounds, world: &Bounds) {
        add(&mut self.cubes, sectors_round(voxels, world) + root_level(world) - SECTOR_LEVEL);
    }

    /// What to tell the caller of an `error` in a store whose charts have these `radii`.
    #[inline(never)]
    pub fn refusal(&self, error: Error, store: &Store<'_>, world: &Bounds, radii: &[u32]) -> Refusal {
        if error != Error::Full {
            return Refusal::Other(error);
        }
        if store.capacity() == MOST_WORDS {
            return Refusal::Other(Error::OutOfRange);
        }
        let charts: u64 = radii.iter().map(|&radius| self.chart_words(Girth::new(radius as i32), world)).sum();
        let (guess, capacity) = (u64::from(self.words) + charts, store.capacity() as u64);
        // Where the guess is known to be short, nothing says by how much.
        Refusal::Words(if guess > capacity { guess } else { 2 * capacity }.min(MOST_WORDS as u64) as usize)
    }

    fn chart_words(&self, girth: Girth, world: &Bounds) -> u64 {
        let words = |cubes: u32| (u64::from(cubes) + 1) * WORDS_PER_CUBE + u64::from(self.corners) * 3 / 2;
        if girth.is_small() {
            return words(self.cubes);
        }
        // A wider agent rounds off every edge, which takes more cells. It may reach into eight cubes of each size.
        let edges = words(self.cubes) * (2 + girth.span().0 as u64);
        let beside = u64::from(self.round_empty.min(self.round_full)) + 8 * u64::from(root_level(world) - SECTOR_LEVEL);
        edges + beside * WORDS_PER_CUBE + working_words(girth) as u64
    }
}
