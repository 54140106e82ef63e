//! The domain: the rectangle of cells to mesh, and how to grade it. These are the options, checked and without units.
//!
//! It is the whole grid, or one tile. The stages count cells and steps from its own south-west corner.

use super::options::Options;
use crate::Error;
use crate::base::FAST_PATHS;
use crate::base::invariant::Invariant;
use crate::math::int::clamp;
use crate::tess::geometry::{Cell, MAX_LEVEL, Point, STEP_BITS, Square, Wall};

#[derive(Clone, Copy)]
pub(crate) struct Domain {
    /// Columns and rows of finest cells.
    pub cells: Point,
    /// The levels from its root down to the finest cells, from 1 to [`MAX_LEVEL`].
    pub depth: u32,
    /// The cell of the whole grid that is its root.
    pub root: Cell,
    /// The columns and rows of the whole grid that lie west and south of it.
    pub offset: Point,
    /// Columns and rows of the whole grid.
    pub grid: Point,
    /// The scale of the largest cell: the logarithm of its side, in finest cells.
    pub max_scale: u32,
    /// The same for the cells that a border crosses.
    pub max_border_scale: u32,
    /// For each wall, whether it is a seam: whether another tile lies beyond it.
    seams: [bool; 4],
    pub balance: bool,
    pub edge_closes: bool,
    pub delaunay: bool,
    /// Lets a test compare the walk with the scan.
    #[cfg(test)]
    pub always_scan: bool,
    /// Lets a test compare the fast paths with the plain code.
    #[cfg(test)]
    pub never_quick: bool,
}

/// The scale of a cell with at most this side. A side of 0 sets no limit.
fn scale_of(side: u32) -> u32 {
    side.checked_ilog2().unwrap_or(MAX_LEVEL).min(MAX_LEVEL)
}

impl Domain {
    /// The whole grid, whichever tile the options name.
    pub fn whole<S>(options: &Options<S>) -> Result<Self, Error> {
        let ([columns, rows], tile_side) = (options.cells, options.tile_side);
        let longer = columns.max(rows);
        let is_tile_side = tile_side == 0 || (tile_side > 1 && tile_side == 1 << scale_of(tile_side));
        if columns == 0 || rows == 0 || longer > 1 << MAX_LEVEL || !is_tile_side {
            return Err(Error::InvalidOption);
        }
        let cells = Point::new(columns as i32, rows as i32);
        Ok(Self {
            cells,
            depth: scale_of(longer.max(2) - 1) + 1,
            root: Cell::ROOT,
            offset: Point::new(0, 0),
            grid: cells,
            max_scale: scale_of(options.max_cell),
            max_border_scale: scale_of(options.max_border_cell),
            seams: [false; 4],
            balance: options.balance,
            edge_closes: options.edge_closes,
            delaunay: options.delaunay,
            #[cfg(test)]
            always_scan: false,
            #[cfg(test)]
            never_quick: false,
        })
    }

    /// The tile that the options name. Without tiles, the whole grid is the only one.
    pub fn new<S>(options: &Options<S>) -> Result<Self, Error> {
        let whole = Self::whole(options)?;
        let ([column, row], grid, depth) = (options.tile, whole.grid, whole.tile_depth(options));
        if column > (grid.x as u32 - 1) >> depth || row > (grid.y as u32 - 1) >> depth {
            return Err(Error::InvalidOption);
        }
        let (offset, side) = (Point::new((column << depth) as i32, (row << depth) as i32), 1 << depth);
        let rest = grid.minus(offset);
        Ok(Self {
            cells: Point::new(rest.x.min(side), rest.y.min(side)),
            depth,
            root: Cell::new(column, row, whole.depth - depth).or_internal()?,
            offset,
            seams: [row > 0, column > 0, rest.x > side, rest.y > side],
            ..whole
        })
    }

    /// Of the whole grid: the depth of its tiles.
    pub fn tile_depth<S>(&self, options: &Options<S>) -> u32 {
        scale_of(options.tile_side).min(self.depth)
    }

    /// Whether to take the fast paths that have plain code beside them.
    pub const fn is_quick(&self) -> bool {
        #[cfg(test)]
        if self.never_quick {
            return false;
        }
        FAST_PATHS
    }

    /// The number of rising diagonals through the corners of finest cells.
    pub const fn diagonals(&self) -> u32 {
        (self.cells.x + self.cells.y + 1) as u32
    }

    /// The north-east corner, on the lattice.
    pub const fn high(&self) -> Point {
        self.cells.in_steps()
    }

    /// The same point in the steps of the whole grid.
    pub const fn on_grid(&self, p: Point) -> Point {
        p.plus(self.offset.in_steps())
    }

    pub const fn square_on_grid(&self, square: &Square) -> Square {
        Square { low: self.on_grid(square.low), side: square.side }
    }

    pub const fn has_cell(&self, cell: Point) -> bool {
        (cell.x as u32) < self.cells.x as u32 && (cell.y as u32) < self.cells.y as u32
    }

    /// Whether a lattice point is within the domain or on its edge.
    pub const fn holds(&self, p: Point) -> bool {
        p.x as u32 <= self.high().x as u32 && p.y as u32 <= self.high().y as u32
    }

    /// Whether a square lies within the whole grid.
    pub const fn grid_holds(&self, square: &Square) -> bool {
        let (low, high, limit) = (self.on_grid(square.low), self.on_grid(square.high()), self.grid.in_steps());
        low.x >= 0 && low.y >= 0 && high.x <= limit.x && high.y <= limit.y
    }

    /// Whether a lattice point is within the whole grid and not on its edge.
    pub const fn grid_surrounds(&self, p: Point) -> bool {
        self.grid_holds(&Square { low: Point::new(p.x - 1, p.y - 1), side: 2 })
    }

    /// The finest cell that holds a lattice point, or the nearest. A wall belongs to the cell north or east of it.
    pub fn cell_at(&self, p: Point) -> Point {
        let index = |steps: i32, count: i32| clamp(steps >> STEP_BITS, 0, count - 1);
        Point::new(index(p.x, self.cells.x), index(p.y, self.cells.y))
    }

    /// Whether the stretches are followed, to split the cells that they pass.
    pub fn refines_borders(&self) -> bool {
        self.max_border_scale < self.depth.min(self.max_scale)
    }

    pub fn has_seams(&self) -> bool {
        self.seams != [false; 4]
    }

    pub const fn is_seam(&self, wall: Wall) -> bool {
        self.seams[wall as usize]
    }

    /// Along each axis: -1 if a square lies on the low seam, 1 if on the high one, and else 0.
    pub fn seams_beside(&self, square: &Square) -> Point {
        let ([south, west, east, north], low, high) = (self.seams, square.low, square.high());
        let sign = |is_low: bool, is_high: bool| i32::from(is_high) - i32::from(is_low);
        Point::new(
            sign(west && low.x == 0, east && high.x == self.high().x),
            sign(south && low.y == 0, north && high.y == self.high().y),
        )
    }

    /// For a square that is smaller than the root.
    pub fn touches_seam(&self, square: &Square) -> bool {
        self.has_seams() && self.seams_beside(square) != Point::new(0, 0)
    }

    /// The nearest point that is on no seam.
    pub fn off_seams(&self, p: Point) -> Point {
        p.minus(self.seams_beside(&Square { low: p, side: 0 }))
    }
}
