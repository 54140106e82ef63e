//! The shapes that an edit paints with.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::math::int::sqrt;
use crate::nav::bake::brush::{Brush, Stroke};
use crate::nav::bake::sector::{Sector, change_rows, run};
use crate::nav::blob::octree::{SECTOR, SECTOR_LEVEL};
use crate::nav::geometry::{Bounds, Girth, Point, VOXEL, VOXEL_BITS, cube_origin, distance_squared, dot, times};
use crate::voxel::BitGrid;

/// The voxels whose centres a box of steps holds.
pub(super) fn centres_in(steps: &Bounds) -> Bounds {
    Girth::new(0).stations_in(steps)
}

/// Fills or carves all that it covers.
pub(super) struct Flat(pub Stroke);

impl Brush for Flat {
    fn survey(&mut self, _: &Bounds, _: u32) -> Result<Stroke, Error> {
        Ok(self.0)
    }

    fn paint(&mut self, _: &Bounds, _: &mut Sector) {
        debug_assert!(false, "the stroke is never mixed");
    }
}

/// Fills or carves the voxels whose centres it holds.
pub(super) struct Ball {
    /// In steps, as the radius is.
    pub centre: Point,
    pub radius: i32,
    pub stroke: Stroke,
}

impl Brush for Ball {
    fn survey(&mut self, voxels: &Bounds, _: u32) -> Result<Stroke, Error> {
        let (centres, own) = (Girth::new(0).places(voxels), Bounds::at(&self.centre));
        // The gaps to a box that is turned inside out are those to its farthest corner.
        let [nearest, farthest] = [own.gaps(&centres), own.gaps(&Bounds { lo: centres.hi, hi: centres.lo })];
        let holds = |gaps: &Point| dot(gaps, gaps) <= times(self.radius, self.radius);
        Ok(match (holds(&nearest), holds(&farthest)) {
            (false, _) => Stroke::Miss,
            (true, false) => Stroke::Mixed,
            (true, true) => self.stroke,
        })
    }

    fn paint(&mut self, voxels: &Bounds, sector: &mut Sector) {
        let first_centre = cube_origin(&voxels.lo, SECTOR_LEVEL)[0] * VOXEL + VOXEL / 2;
        change_rows(sector, voxels, |row, y, z, inside| {
            let nearest = [self.centre[0], y * VOXEL + VOXEL / 2, z * VOXEL + VOXEL / 2];
            if let Ok(rest) = u64::try_from(times(self.radius, self.radius) - distance_squared(&nearest, &self.centre))
            {
                let (middle, half) = (self.centre[0] - first_centre, sqrt(rest) as i32);
                let held = inside & run((middle - half + VOXEL - 1) >> VOXEL_BITS, (middle + half) >> VOXEL_BITS);
                *row = if self.stroke == Stroke::Carve { *row | held } else { *row & !held };
            }
        });
    }
}

/// The voxels of a grid, whose lowest lies at `offset`.
pub(super) struct Stencil<'a> {
    pub grid: &'a BitGrid<&'a [u64]>,
    pub offset: Point,
}

impl Brush for Stencil<'_> {
    fn survey(&mut self, _: &Bounds, _: u32) -> Result<Stroke, Error> {
        Ok(Stroke::Mixed)
    }

    fn paint(&mut self, voxels: &Bounds, sector: &mut Sector) {
        let first = (voxels.lo[0] - self.offset[0]) as u32;
        let (word, shift) = ((first / u64::BITS) as usize, first % u64::BITS);
        change_rows(sector, voxels, |row, y, z, inside| {
            let words = self.grid.row((y - self.offset[1]) as u32, (z - self.offset[2]) as u32);
            let (own, next) = (words.get(word).copied().surely(), words.get(word + 1).copied().unwrap_or(0));
            let blocked = ((own >> shift | next << 1 << (u64::BITS - 1 - shift)) as u16) << (voxels.lo[0] % SECTOR);
            *row = *row & !inside | inside & !blocked;
        });
    }
}
