//! Sharing the scratch among lists whose lengths depend on the data.
//!
//! A few lengths can be counted in advance. The others are guessed, and all guesses are scaled to fill whatever scratch
//! there is. Each tuned number below trades the size that is suggested against how often a caller must try again.

use core::mem::MaybeUninit;

use super::collections::{Entry, Ranked, Tally};
use super::cut::{Bundle, CutLeaf, Fragment, KdNode};
use super::delaunay;
use super::geometry::MAX_LEVEL;
use super::ground::Ground;
use super::input::{Domain, Line, Sides, Stretch, Surroundings};
use super::quadtree::{Lineage, Node};
use super::triangulate::{PlacedCell, Slot, Strand, Vertex, WallVertex};
use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::Scratch;
use crate::math::int::clamp;

/// The most items in a list. It leaves the top bits of an index free for flags.
const MAX_ITEMS: usize = 1 << 30;
/// Points and lines are fewer than this, so that no guess overflows.
const MAX_INPUT: usize = MAX_ITEMS / 4;
/// The bytes that aligning the scratch, or one list, can lose.
const ALIGNMENT_SLACK: usize = 8;
/// Enough on any target for what the stages keep beside the items of their lists.
const STAGES_BYTES: usize = 640;

/// Labels are terms in the table, and borders on the south edge. Any input gets room for so many.
const MIN_LABELS: u32 = 16;
/// So many lines, and so many points, are expected to add one more label.
const LINES_PER_LABEL: u32 = 4;
const POINTS_PER_LABEL: u32 = 32;
/// The terms that a polyline adds to the table: its two sides, and its share of their ends.
const ENTRIES_PER_LINE: u32 = 4;
/// The standings that a shell or a hole is expected to add to the table.
const ENTRIES_PER_POLYGON_RING: u32 = 8;
/// Half as many, since a chain of two entries costs little time.
const BUCKETS_PER_POLYGON_RING: u32 = 4;

/// The nodes of each scale that a point is expected to add: one above it, and one for balance.
const NODES_PER_POINT: u32 = 2;
/// The nodes of each scale along borders that must be fine, for each cell along the width and the height of the domain.
const NODES_ALONG_BORDERS: u32 = 8;
/// The same along an edge of the domain that cuts through cells of that scale.
const NODES_ALONG_EDGE: u32 = 2;
/// So many nodes near borders are expected to have one cut leaf more than one each.
const NODES_PER_EXTRA_CUT_LEAF: u32 = 2;
/// Added to the nodes and to the cut leaves, for tiny inputs.
const SPARE_CELLS: u32 = 16;

/// The vertices that a node is expected to add to the mesh, whose flips take over the whole scratch.
const VERTICES_PER_NODE: usize = 3;

/// The fragments that a point is expected to add, beside one for each node near a border.
const FRAGMENTS_PER_POINT: u32 = 2;
/// The leaves that a corner is expected to be listed in.
const KD_NODES_PER_POINT: u32 = 2;
/// So many points get one bundle, in the fast code. Running out of those only costs time.
const POINTS_PER_BUNDLE: u32 = 4;
/// Added to the fragments and to the k-d nodes, for tiny inputs.
const SPARE_FRAGMENTS: u32 = 32;

/// Any leaf gets room for so many vertices.
const MIN_IN_ONE_LEAF: u32 = 32;
/// The share of the points that the fullest leaf is expected to hold halves with each level, down to this one.
const LAST_THINNING_LEVEL: u32 = 5;
/// A fragment ends at a vertex, and the next one starts there.
const EVENTS_PER_VERTEX: u32 = 2;

/// Up to this many times the suggested size, scratch scales all guesses alike. Of any more, half is for crossings.
const EVEN_SCALE: u64 = 4;
/// The scale that leaves the guesses as they are. More would waste less scratch to rounding.
const UNIT_SCALE: u32 = 64;
/// How much more to ask for when the scratch runs out, in eighths. More means fewer tries, and more scratch unused.
const GROWTH_EIGHTHS: usize = 3;

/// The lists of a tessellation.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Sides,
    Stretches,
    Surroundings,
    Slots,
    TallyPath,
    PendingCells,
    Buckets,
    Entries,
    SouthBorders,
    Nodes,
    Lineages,
    CutLeaves,
    KdNodes,
    Bundles,
    Fragments,
    WallVertices,
    Events,
    LeafVertices,
    Strands,
}

impl Part {
    const COUNTED: [Self; 6] =
        [Self::Sides, Self::Stretches, Self::Surroundings, Self::Slots, Self::TallyPath, Self::PendingCells];
    const GUESSED: [Self; 13] = [
        Self::Buckets,
        Self::Entries,
        Self::SouthBorders,
        Self::Nodes,
        Self::Lineages,
        Self::CutLeaves,
        Self::KdNodes,
        Self::Bundles,
        Self::Fragments,
        Self::WallVertices,
        Self::Events,
        Self::LeafVertices,
        Self::Strands,
    ];

    /// The counted parts come first.
    const fn is_counted(self) -> bool {
        (self as usize) < Self::COUNTED.len()
    }

    const fn item_size(self) -> usize {
        match self {
            Self::Sides => size_of::<Sides>(),
            Self::Stretches => size_of::<Stretch>(),
            Self::Slots => size_of::<Slot>(),
            Self::TallyPath => size_of::<Tally>(),
            Self::PendingCells => size_of::<PlacedCell>(),
            Self::Buckets | Self::Surroundings => size_of::<u32>(),
            Self::Entries => size_of::<Entry>(),
            Self::SouthBorders | Self::Events => size_of::<Ranked>(),
            Self::Nodes => size_of::<Node>(),
            Self::Lineages => size_of::<Lineage>(),
            Self::CutLeaves => size_of::<CutLeaf>(),
            Self::KdNodes => size_of::<KdNode>(),
            Self::Bundles => size_of::<Bundle>(),
            Self::Fragments => size_of::<Fragment>(),
            Self::WallVertices => size_of::<WallVertex>(),
            Self::LeafVertices => size_of::<Vertex>(),
            Self::Strands => size_of::<Strand>(),
        }
    }

    /// About how many items a dozen crossings of borders take. No guess foresees those, which can grow with the square
    /// of the lines.
    const fn for_a_dozen_crossings(self) -> u32 {
        match self {
            Self::Entries => 48,
            Self::Buckets | Self::Fragments => 32,
            Self::KdNodes | Self::Events => 4,
            Self::Strands => 2,
            Self::WallVertices | Self::LeafVertices => 1,
            _ => 0,
        }
    }
}

/// The bytes of some parts, with so many items in each.
fn bytes_of(parts: &[Part], count: impl Fn(Part) -> u32) -> usize {
    parts.iter().fold(0, |sum, &part| sum.saturating_add((count(part) as usize).saturating_mul(part.item_size())))
}

/// The figures of the input from which the length of each part follows.
pub(super) struct Budget {
    lines: u32,
    polygon_rings: u32,
    points: u32,
    surroundings: u32,
    diagonals: u32,
    depth: u32,
    nodes_near_borders: u32,
    /// Those that only the limit on the size of a cell asks for, or that the roughest ground would.
    nodes_in_open_ground: u32,
    delaunay: bool,
}

impl Budget {
    pub fn new(domain: &Domain, lines: &[Line], ground: Option<&dyn Ground>) -> Result<Self, Error> {
        let points = lines.iter().fold(0, |sum: u32, line| sum.saturating_add(line.count));
        if lines.len().max(points as usize) >= MAX_INPUT {
            return Err(Error::OutOfRange);
        }
        let (nodes_near_borders, nodes_in_open_ground) = guess_nodes(domain, points, ground.map(Ground::scale));
        Ok(Self {
            lines: lines.len() as u32,
            polygon_rings: lines.iter().filter(|line| line.is_polygon_ring()).count() as u32,
            points,
            surroundings: Surroundings::words(domain),
            diagonals: domain.diagonals(),
            depth: domain.depth,
            nodes_near_borders,
            nodes_in_open_ground,
            delaunay: domain.delaunay,
        })
    }

    /// The size of scratch to suggest.
    pub fn bytes(&self) -> usize {
        let vertices =
            (self.count(Part::Nodes) as usize).saturating_mul(VERTICES_PER_NODE).saturating_add(self.points as usize);
        let for_flips = if self.delaunay { delaunay::scratch_size(vertices, vertices.saturating_mul(2)) } else { 0 };
        self.counted_bytes().saturating_add(self.guessed_bytes()).max(for_flips)
    }

    /// The size to suggest after scratch of this size has run out.
    pub fn size_after(&self, too_small: usize) -> usize {
        self.bytes().max(too_small.saturating_add(too_small / 8 * GROWTH_EIGHTHS))
    }

    /// With room to align all parts.
    fn counted_bytes(&self) -> usize {
        // The scratch itself, and each list. The small code has no bundles.
        let slack = ALIGNMENT_SLACK * (1 + Part::COUNTED.len() + Part::GUESSED.len() - usize::from(!FAST_PATHS));
        bytes_of(&Part::COUNTED, |part| self.count(part)).saturating_add(slack + STAGES_BYTES)
    }

    fn guessed_bytes(&self) -> usize {
        bytes_of(&Part::GUESSED, |part| self.count(part))
    }

    /// How many items a part gets from scratch of the suggested size.
    fn count(&self, part: Part) -> u32 {
        let Self { lines, polygon_rings, points, depth, nodes_near_borders: nodes, .. } = *self;
        let labels = MIN_LABELS + lines / LINES_PER_LABEL + points / POINTS_PER_LABEL;
        let in_one_leaf = MIN_IN_ONE_LEAF + (points >> (clamp(depth, 1, LAST_THINNING_LEVEL) - 1));
        match part {
            Part::Sides => lines,
            Part::Stretches => points,
            Part::Surroundings => self.surroundings,
            Part::Slots => self.diagonals,
            Part::TallyPath => Tally::MAX_DEPTH,
            // Each level on the way down leaves three quarters waiting.
            Part::PendingCells => 3 * depth + 1,
            Part::Buckets => labels + BUCKETS_PER_POLYGON_RING * polygon_rings,
            Part::Entries => labels + ENTRIES_PER_LINE * lines + ENTRIES_PER_POLYGON_RING * polygon_rings,
            Part::SouthBorders => labels,
            Part::Nodes | Part::Lineages => nodes + self.nodes_in_open_ground + SPARE_CELLS,
            Part::CutLeaves => nodes + nodes / NODES_PER_EXTRA_CUT_LEAF + SPARE_CELLS,
            Part::KdNodes => KD_NODES_PER_POINT * points + SPARE_FRAGMENTS,
            Part::Bundles => u32::from(FAST_PATHS) * points / POINTS_PER_BUNDLE,
            Part::Fragments => FRAGMENTS_PER_POINT * points + nodes + SPARE_FRAGMENTS,
            Part::Events => EVENTS_PER_VERTEX * in_one_leaf,
            Part::WallVertices | Part::LeafVertices | Part::Strands => in_one_leaf,
        }
    }
}

/// The nodes of the quadtree near borders, and those in open ground.
fn guess_nodes(domain: &Domain, points: u32, ground_scale: Option<u32>) -> (u32, u32) {
    let (columns, rows) = (domain.cells.x as u32, domain.cells.y as u32);
    // The root, and the node that stands for unsplit neighbours.
    let (mut near_borders, mut open_ground) = (2, 0);
    for scale in 1..domain.depth {
        let all = ((columns >> scale) + 1) * ((rows >> scale) + 1);
        let width_and_height = (columns + rows) >> scale;
        let edge_cuts_cells = (columns | rows) & ((1 << scale) - 1) != 0;
        let along_borders =
            if scale > domain.max_border_scale || ground_scale.is_some() { NODES_ALONG_BORDERS } else { 0 };
        let along_edge = if edge_cuts_cells { NODES_ALONG_EDGE } else { 0 };
        let near = all.min(NODES_PER_POINT * points + (along_borders + along_edge) * width_and_height);
        near_borders += near;
        let beyond_seams = if domain.has_seams() { 2 * width_and_height + 1 } else { 0 };
        open_ground +=
            if scale > domain.max_scale.min(ground_scale.unwrap_or(MAX_LEVEL)) { all - near + beyond_seams } else { 0 };
    }
    (near_borders, open_ground)
}

/// Hands out the lists. One for which there is no room is empty, and so fails when it is first used.
pub(super) struct Room<'a> {
    scratch: Scratch<'a>,
    budget: &'a Budget,
    /// What the guesses are multiplied by, over [`UNIT_SCALE`].
    scale: u32,
    /// How many dozen crossings there is room for besides.
    dozens: u32,
}

impl<'a> Room<'a> {
    pub fn new(bytes: &'a mut [MaybeUninit<u8>], budget: &'a Budget) -> Self {
        let (spare, guessed) = (bytes.len().saturating_sub(budget.counted_bytes()) as u64, budget.guessed_bytes());
        let for_crossings = spare.saturating_sub((guessed as u64).saturating_mul(EVEN_SCALE)) / 2;
        let times = |bytes: u64, each: usize| bytes.checked_div(each as u64).surely().min(u32::MAX.into()) as u32;
        let scale = times((spare - for_crossings).saturating_mul(UNIT_SCALE.into()), guessed);
        let dozens = times(for_crossings, bytes_of(&Part::GUESSED, Part::for_a_dozen_crossings));
        Self { scratch: Scratch::new(bytes), budget, scale, dozens }
    }

    /// Room for the stages themselves.
    pub fn place<T>(&mut self) -> Result<&'a mut MaybeUninit<T>, Error> {
        const { assert!(size_of::<T>() <= STAGES_BYTES) };
        self.scratch.take_place().map_err(|_| Error::Full)
    }

    pub fn list<T: Copy>(&mut self, part: Part) -> List<'a, T> {
        debug_assert_eq!(size_of::<T>(), part.item_size());
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let (first, capacity) = self.take(part, size_of::<T>());
        // SAFETY: the memory is aligned as `u64` is, holds `capacity` items, and is lent to nothing else for `'a`.
        List::new(unsafe { core::slice::from_raw_parts_mut(first.cast(), capacity) })
    }

    /// The memory of a list, and its capacity. One copy serves all types of item, which saves firmware a kilobyte.
    #[inline(never)]
    fn take(&mut self, part: Part, item_size: usize) -> (*mut MaybeUninit<u64>, usize) {
        let capacity = self.capacity(part);
        match self.scratch.take_uninit::<u64>(capacity.saturating_mul(item_size).div_ceil(size_of::<u64>())) {
            Ok(words) => (words.as_mut_ptr(), capacity),
            Err(_) => (core::ptr::dangling_mut(), 0),
        }
    }

    fn capacity(&self, part: Part) -> usize {
        let scale = if part.is_counted() { UNIT_SCALE } else { self.scale };
        let scaled = u64::from(self.budget.count(part)) * u64::from(scale) / u64::from(UNIT_SCALE);
        let for_crossings = u64::from(part.for_a_dozen_crossings()) * u64::from(self.dozens);
        (scaled + for_crossings).min(MAX_ITEMS as u64) as usize
    }
}
