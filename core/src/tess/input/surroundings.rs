//! The surroundings of a tile: which cells along its seams have the input near them.
//!
//! A corner splits the cells round it and, for balance, those up to their own side away. The tiles on both sides of a
//! seam note the same corners here, so they split its cells alike without building each other's trees.

use super::domain::Domain;
use super::stretch::Stretch;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::math::int::clamp;
use crate::tess::failure::{Stop, push_counted};
use crate::tess::geometry::{Point, STEP_BITS, STEPS_PER_CELL, Square, Wall, clip};

/// Beyond any point.
const FAR: i32 = 1 << 29;

/// A bit for each wall, each scale, and each cell of that scale along the wall's line, from one tile before the wall to
/// one after. It says that something lies abreast of the cell, within twice its side of the line.
pub(crate) struct Surroundings<'a> {
    words: List<'a, u32>,
    /// The last corner noted, if it lies within a finest cell. Others in that cell add nothing.
    last: Point,
}

/// A cell along the line of a wall.
#[derive(Clone, Copy)]
struct Berth {
    wall: Wall,
    scale: u32,
    /// Any of its finest cells, counted from the south or west end of the wall.
    along: i32,
}

impl Berth {
    /// The index of its word, and its bit there. Each wall has a binary heap of four bits for each finest cell.
    fn bit(self, domain: &Domain) -> (u32, u32) {
        let side = 1 << domain.depth;
        debug_assert!((-side..2 * side).contains(&self.along) && self.scale > 0);
        let (heap_len, from_tile_before) = (4 * side, side + self.along);
        let index = (self.wall as i32 * heap_len + ((heap_len + from_tile_before) >> self.scale)) as u32;
        (index / u32::BITS, 1 << (index % u32::BITS))
    }
}

impl<'a> Surroundings<'a> {
    /// The length of the list that it needs.
    pub fn words(domain: &Domain) -> u32 {
        if domain.has_seams() { 1 << (domain.depth - 1) } else { 0 }
    }

    /// It must be cleared before use.
    pub const fn new(words: List<'a, u32>) -> Self {
        Self { words, last: Point::new(FAR, FAR) }
    }

    pub(super) fn clear(&mut self, domain: &Domain) -> Result<(), Stop> {
        Ok((0..Self::words(domain)).try_for_each(|_| push_counted(&mut self.words, 0))?)
    }

    /// Notes a stretch that has not been cropped.
    #[inline]
    pub(super) fn add(&mut self, domain: &Domain, stretch: &Stretch) {
        let Stretch { from, to, .. } = *stretch;
        if !Self::meet(domain, [from.least(to), from.most(to)]) {
            return;
        }
        for corner in [from, to] {
            if corner.cell() != self.last.cell() {
                self.add_corner(domain, corner);
            }
        }
        if domain.refines_borders() {
            self.add_border(domain, [from, to]);
        }
    }

    /// Whether a box meets the tile or those round it.
    pub(super) fn meet(domain: &Domain, [low, high]: [Point; 2]) -> bool {
        let side = STEPS_PER_CELL << domain.depth;
        high.x.min(high.y) >= -side && low.x.max(low.y) <= 2 * side
    }

    /// Whether the input comes near enough to split a cell on a seam. The cells that mirror it in its seams get the same answer.
    pub fn are_near(&self, domain: &Domain, square: &Square) -> bool {
        // Four tiles meet at a cell on two seams. They all go by the upright one, for the cells on both sides of theirs.
        let seams = domain.seams_beside(square);
        let (wall, along, mirror) = match (seams.x, seams.y) {
            (0, across) => (if across < 0 { Wall::South } else { Wall::North }, square.low.x, 0),
            (across, mirror) => (if across < 0 { Wall::West } else { Wall::East }, square.low.y, mirror),
        };
        // The cell, its mirror image along that wall if it has one, and a neighbour at each end.
        (mirror.min(0) - 1..mirror.max(0) + 2).any(|step| {
            let berth = Berth { wall, scale: square.scale(), along: (along + step * square.side) >> STEP_BITS };
            let (word, bit) = berth.bit(domain);
            self.words.at(word).surely() & bit != 0
        })
    }

    fn add_corner(&mut self, domain: &Domain, corner: Point) {
        if !corner.is_cell_corner() {
            self.last = corner;
        }
        for &wall in Wall::ALL.iter().filter(|&&wall| domain.is_seam(wall)) {
            let (at, side) = (seen_from(domain, wall, corner), 1 << domain.depth);
            let (along, cells_between) = (at.x >> STEP_BITS, (at.y.max(!at.y) >> STEP_BITS) as u32);
            let mut scale = (cells_between | 1).ilog2().max(corner.corner_scale() + 1);
            // The larger cells round one that was set are set too.
            while scale < domain.depth
                && (-side..2 * side).contains(&along)
                && self.set(domain, Berth { wall, scale, along })
            {
                scale += 1;
            }
        }
    }

    fn add_border(&mut self, domain: &Domain, ends: [Point; 2]) {
        for &wall in Wall::ALL.iter().filter(|&&wall| domain.is_seam(wall)) {
            let (ends, side) = (ends.map(|end| seen_from(domain, wall, end)), 1 << domain.depth);
            for scale in domain.max_border_scale + 1..domain.depth {
                let reach = (2 * STEPS_PER_CELL) << scale;
                let Some([a, b]) = clip(ends, [Point::new(-FAR, -reach), Point::new(FAR, reach)]) else { continue };
                let first = clamp(a.x.min(b.x) >> STEP_BITS, -side, 2 * side);
                let last = clamp(a.x.max(b.x) >> STEP_BITS, -side - 1, 2 * side - 1);
                for index in first >> scale..(last >> scale) + 1 {
                    self.set(domain, Berth { wall, scale, along: index << scale });
                }
            }
        }
    }

    /// Gives whether the bit was clear.
    fn set(&mut self, domain: &Domain, berth: Berth) -> bool {
        let (word, bit) = berth.bit(domain);
        self.words.at_mut(word).surely_some().is_some_and(|word| core::mem::replace(word, *word | bit) & bit == 0)
    }
}

/// A point, turned and moved so that a wall runs along y = 0.
const fn seen_from(domain: &Domain, wall: Wall, at: Point) -> Point {
    let level = if wall.is_high() { STEPS_PER_CELL << domain.depth } else { 0 };
    at.transposed_if(wall.is_upright()).minus(Point::new(0, level))
}
