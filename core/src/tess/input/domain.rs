//! The grid, checked and in the units that the algorithm uses.

use crate::Error;
use crate::tess::Options;
use crate::tess::geometry::cell::MAX_LEVEL;
use crate::tess::geometry::predicates::{Point, STEP_BITS};

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Columns and rows of finest cells.
    pub cells: Point,
    /// The level of the finest cells, at least 1.
    pub depth: u32,
    /// The scale of the largest cell, and of the largest that a border crosses.
    pub max_scale: u32,
    pub max_border_scale: u32,
    pub balance: bool,
    pub edge_closes: bool,
    /// Let tests compare the boundary walk with the sweep, and the quick way for balanced trees with the plain one.
    #[cfg(test)]
    pub always_sweep: bool,
    #[cfg(test)]
    pub never_quick: bool,
}

impl Frame {
    #[inline(never)]
    pub fn new<S>(options: &Options<S>) -> Result<Self, Error> {
        let [columns, rows] = options.cells;
        let longer = columns.max(rows);
        if columns == 0 || rows == 0 || longer > 1 << MAX_LEVEL {
            return Err(Error::InvalidOption);
        }
        let scale = |side: u32| side.checked_ilog2().unwrap_or(MAX_LEVEL).min(MAX_LEVEL);
        Ok(Self {
            cells: Point::new(columns as i32, rows as i32),
            depth: scale(longer.max(2) - 1) + 1,
            max_scale: scale(options.max_cell),
            max_border_scale: scale(options.max_border_cell),
            balance: options.balance,
            edge_closes: options.edge_closes,
            #[cfg(test)]
            always_sweep: false,
            #[cfg(test)]
            never_quick: false,
        })
    }

    /// The number of diagonals through grid points.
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

    /// Whether a lattice point is in the grid or on its edge.
    pub const fn holds(&self, p: Point) -> bool {
        p.x as u32 <= self.high().x as u32 && p.y as u32 <= self.high().y as u32
    }

    /// The finest cell that holds a lattice point, or the nearest. A wall belongs to the cell north or east of it.
    pub fn cell_at(&self, p: Point) -> Point {
        Point::new((p.x >> STEP_BITS).min(self.cells.x - 1).max(0), (p.y >> STEP_BITS).min(self.cells.y - 1).max(0))
    }
}
