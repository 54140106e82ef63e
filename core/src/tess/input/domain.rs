//! The domain: the rectangle of cells to mesh, and how to grade it. These are the options, checked and without units.

use super::options::Options;
use crate::Error;
use crate::math::int::clamp;
use crate::tess::geometry::{MAX_LEVEL, Point, STEP_BITS};

#[derive(Clone, Copy)]
pub(crate) struct Domain {
    /// Columns and rows of finest cells.
    pub cells: Point,
    /// The level of the finest cells, from 1 to [`MAX_LEVEL`].
    pub depth: u32,
    /// The scale of the largest cell: the logarithm of its side, in finest cells.
    pub max_scale: u32,
    /// The same for the cells that a border crosses.
    pub max_border_scale: u32,
    pub balance: bool,
    pub edge_closes: bool,
    /// Lets a test compare the walk with the scan.
    #[cfg(test)]
    pub always_scan: bool,
    /// Lets a test compare the quick way for balanced trees with the plain one.
    #[cfg(test)]
    pub never_quick: bool,
}

impl Domain {
    pub fn new<S>(options: &Options<S>) -> Result<Self, Error> {
        let [columns, rows] = options.cells;
        let longer = columns.max(rows);
        if columns == 0 || rows == 0 || longer > 1 << MAX_LEVEL {
            return Err(Error::InvalidOption);
        }
        // A side of 0 sets no limit.
        let scale = |side: u32| side.checked_ilog2().unwrap_or(MAX_LEVEL).min(MAX_LEVEL);
        Ok(Self {
            cells: Point::new(columns as i32, rows as i32),
            depth: scale(longer.max(2) - 1) + 1,
            max_scale: scale(options.max_cell),
            max_border_scale: scale(options.max_border_cell),
            balance: options.balance,
            edge_closes: options.edge_closes,
            #[cfg(test)]
            always_scan: false,
            #[cfg(test)]
            never_quick: false,
        })
    }

    /// The number of rising diagonals through the corners of finest cells.
    pub const fn diagonals(&self) -> u32 {
        (self.cells.x + self.cells.y + 1) as u32
    }

    /// The north-east corner, on the lattice.
    pub const fn high(&self) -> Point {
        Point::new(self.cells.x << STEP_BITS, self.cells.y << STEP_BITS)
    }

    pub const fn has_cell(&self, cell: Point) -> bool {
        (cell.x as u32) < self.cells.x as u32 && (cell.y as u32) < self.cells.y as u32
    }

    /// Whether a lattice point is within the domain or on its edge.
    pub const fn holds(&self, p: Point) -> bool {
        p.x as u32 <= self.high().x as u32 && p.y as u32 <= self.high().y as u32
    }

    /// Whether a lattice point is within the domain and not on its edge.
    pub const fn surrounds(&self, p: Point) -> bool {
        p.x > 0 && p.y > 0 && p.x < self.high().x && p.y < self.high().y
    }

    /// The finest cell that holds a lattice point, or the nearest. A wall belongs to the cell north or east of it.
    pub fn cell_at(&self, p: Point) -> Point {
        let index = |steps: i32, count: i32| clamp(steps >> STEP_BITS, 0, count - 1);
        Point::new(index(p.x, self.cells.x), index(p.y, self.cells.y))
    }
}
