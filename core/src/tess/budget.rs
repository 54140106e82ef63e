//! Sharing the scratch among lists whose lengths depend on the data.

use core::mem::MaybeUninit;

use crate::Error;
use crate::base::scratch::Scratch;
use crate::tess::Line;
use crate::tess::collections::ranked::{Keyed, List, MAX_ITEMS};
use crate::tess::collections::table::Entry;
use crate::tess::collections::tally::{MAX_DEPTH, Tally};
use crate::tess::cut::cut_tree::{CutLeaf, Piece};
use crate::tess::cut::kd_forest::Spot;
use crate::tess::input::domain::Frame;
use crate::tess::input::read::Segment;
use crate::tess::quadtree::tree::{Lineage, Node};
use crate::tess::regions::cover::Sides;
use crate::tess::triangulate::front::{Slot, WallVertex};
use crate::tess::triangulate::placed_cell::Task;
use crate::tess::triangulate::scan::{Edge, Vertex};

/// The lists of a job. Those up to `Pending` have a known length; the others have a guessed one.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Sides,
    Segments,
    Slots,
    Path,
    Pending,
    Buckets,
    Entries,
    Arrivals,
    Nodes,
    Lineages,
    Leaves,
    Spots,
    Pieces,
    WallVertices,
    Events,
    Vertices,
    Edges,
}

const PARTS: usize = Part::Edges as usize + 1;

/// In the order of `Part`.
const ITEM_SIZES: [u8; PARTS] = [
    size_of::<Sides>() as u8,
    size_of::<Segment>() as u8,
    size_of::<Slot>() as u8,
    size_of::<Tally>() as u8,
    size_of::<Task>() as u8,
    size_of::<u32>() as u8,
    size_of::<Entry>() as u8,
    size_of::<Keyed>() as u8,
    size_of::<Node>() as u8,
    size_of::<Lineage>() as u8,
    size_of::<CutLeaf>() as u8,
    size_of::<Spot>() as u8,
    size_of::<Piece>() as u8,
    size_of::<WallVertex>() as u8,
    size_of::<Keyed>() as u8,
    size_of::<Vertex>() as u8,
    size_of::<Edge>() as u8,
];

/// Up to this many times the suggested size, scratch scales all guesses alike. Of any more, half is for crossings.
const EVEN_SCALE: u64 = 4;

/// About what each part takes for a dozen crossings of borders. No guess foresees those, which can grow with the square
/// of the lines.
const FOR_CROSSINGS: Budget = {
    let mut counts = [0; PARTS];
    (counts[Part::Buckets as usize], counts[Part::Entries as usize], counts[Part::Pieces as usize]) = (32, 48, 32);
    (counts[Part::Spots as usize], counts[Part::WallVertices as usize]) = (4, 1);
    (counts[Part::Events as usize], counts[Part::Vertices as usize], counts[Part::Edges as usize]) = (4, 1, 2);
    Budget(counts)
};

/// The covers that a shell or a hole is expected to add to the table.
const ENTRIES_PER_POLYGON_RING: u32 = 8;

/// How many items each part gets from scratch of the suggested size.
pub(crate) struct Budget([u32; PARTS]);

impl Budget {
    #[inline(never)]
    pub fn new(frame: &Frame, lines: &[Line]) -> Result<Self, Error> {
        let points = lines.iter().fold(0, |sum: u32, line| sum.saturating_add(line.count));
        if lines.len().max(points as usize) >= MAX_ITEMS / 4 {
            return Err(Error::OutOfRange);
        }
        let polygon_rings = lines.iter().filter(|line| line.inside != 0 && line.left != 0).count() as u32;
        let (lines, polygon_covers) = (lines.len() as u32, ENTRIES_PER_POLYGON_RING * polygon_rings);
        let (columns, rows) = (frame.cells.x as u32, frame.cells.y as u32);
        let (mut nodes, mut open_ground) = (2, 0);
        for scale in 1..frame.depth & 15 {
            let all = ((columns >> scale) + 1) * ((rows >> scale) + 1);
            let edge = (columns + rows) >> scale;
            let along_borders = if scale > frame.max_border_scale { 8 * edge } else { 0 };
            let along_edge = if (columns | rows) & ((1 << scale) - 1) != 0 { 2 * edge } else { 0 };
            let near_borders = all.min(2 * points + along_borders + along_edge);
            nodes += near_borders;
            open_ground += if scale > frame.max_scale { all - near_borders } else { 0 };
        }
        let labels = 16 + lines / 4 + points / 32;
        // The fewer the cells, the more of the points one of them holds.
        let in_one_leaf = 32 + (points >> (frame.depth.clamp(1, 5) - 1));
        Ok(Self([
            lines,
            points,
            frame.diagonals(),
            MAX_DEPTH,
            3 * frame.depth + 1,
            labels + polygon_covers / 2,
            labels + 4 * lines + polygon_covers,
            labels,
            nodes + open_ground + 16,
            nodes + open_ground + 16,
            nodes + nodes / 2 + 16,
            2 * points + 32,
            2 * points + nodes + 32,
            in_one_leaf,
            2 * in_one_leaf,
            in_one_leaf,
            in_one_leaf,
        ]))
    }

    /// The bytes of the known parts, with room to align all, and those of the guessed ones.
    #[inline(never)]
    fn sizes(&self) -> [usize; 2] {
        let mut sizes = [8 * (PARTS + 1), 0];
        for (part, (&count, &size)) in self.0.iter().zip(&ITEM_SIZES).enumerate() {
            let sum: &mut usize = &mut sizes[usize::from(part > Part::Pending as usize)];
            *sum = sum.saturating_add((count as usize).saturating_mul(size.into()));
        }
        sizes
    }

    pub fn bytes(&self) -> usize {
        let [known, guessed] = self.sizes();
        known.saturating_add(guessed)
    }
}

/// Hands out the lists. One for which there is no room is empty, and so fails when it is first used.
pub(crate) struct Room<'a> {
    scratch: Scratch<'a>,
    budget: &'a Budget,
    /// What the guesses are multiplied by, in 64ths.
    scale: u32,
    /// How many times over the parts get `FOR_CROSSINGS`.
    crossings: u32,
}

impl<'a> Room<'a> {
    pub fn new(bytes: &'a mut [MaybeUninit<u8>], budget: &'a Budget) -> Self {
        let [known, guessed] = budget.sizes();
        let spare = bytes.len().saturating_sub(known) as u64;
        let for_crossings = spare.saturating_sub((guessed as u64).saturating_mul(EVEN_SCALE)) / 2;
        let times = |bytes: u64, each: usize| bytes.checked_div(each as u64).unwrap_or(0).min(u32::MAX.into()) as u32;
        let scale = times((spare - for_crossings).saturating_mul(64), guessed);
        Self { scratch: Scratch::new(bytes), budget, scale, crossings: times(for_crossings, FOR_CROSSINGS.sizes()[1]) }
    }

    #[inline]
    pub fn list<T: Copy>(&mut self, part: Part) -> List<'a, T> {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let (first, count) = self.take(part, size_of::<T>());
        // SAFETY: the piece is aligned as `u64` is, and has room for `count` items.
        List::new(unsafe { core::slice::from_raw_parts_mut(first.cast(), count) })
    }

    /// One copy serves all types of item, which saves firmware a kilobyte.
    #[inline(never)]
    fn take(&mut self, part: Part, item_size: usize) -> (*mut MaybeUninit<u64>, usize) {
        let scale = if part as usize > Part::Pending as usize { self.scale } else { 64 };
        let share = |budget: &Budget, times: u32| u64::from(budget.0[part as usize]) * u64::from(times);
        let count = share(self.budget, scale) / 64 + share(&FOR_CROSSINGS, self.crossings);
        let count = count.min(MAX_ITEMS as u64) as usize;
        match self.scratch.take_uninit::<u64>(count.saturating_mul(item_size).div_ceil(8)) {
            Ok(words) => (words.as_mut_ptr(), count),
            Err(_) => (core::ptr::dangling_mut(), 0),
        }
    }
}
