//! Finds where rays along the axes cross walls, ramps and roofs: the parts that are wider than they are thick.

use crate::base::bits::set_bits;
use crate::boxes::prepare::{CountedGrid, Side, VoxelBox};

/// A ray that passes within this many voxels of a part's outline, or half its thickness, goes around the part.
/// Fewer would close more of a rim, but take legs and rails for sheets.
const RIM: u32 = 2;

/// A run of solid voxels along an axis, with air at both ends.
pub(super) struct Crossing {
    first: [u32; 3],
    axis: usize,
    length: u32,
}

impl Crossing {
    /// The run that starts at a solid voxel, if it is at most `longest` long.
    fn starting_at(first: [u32; 3], axis: usize, longest: u32, solid: &CountedGrid<'_>) -> Option<Self> {
        let run = Self { first, axis, length: 0 };
        Some(Self { length: (1..=longest).find(|&along| !solid.grid.get(run.voxel(along)))?, ..run })
    }

    /// The same for the run that holds a solid voxel.
    fn through(mut voxel: [u32; 3], axis: usize, longest: u32, solid: &CountedGrid<'_>) -> Option<Self> {
        let axis = axis.min(2);
        for _ in 0..longest {
            let mut before = voxel;
            before[axis] = voxel[axis].wrapping_sub(1);
            if !solid.grid.get(before) {
                return Self::starting_at(voxel, axis, longest, solid);
            }
            voxel = before;
        }
        None
    }

    pub fn middle(&self) -> VoxelBox {
        VoxelBox::voxel(self.voxel(self.length / 2))
    }

    pub fn voxels(&self) -> VoxelBox {
        VoxelBox::voxel(self.first).hull(VoxelBox::voxel(self.voxel(self.length - 1)))
    }

    /// The run with a margin at both ends, of at most half the way to the next solid: a roof does not close a floor.
    pub fn ray(&self, mut margin: u32, solid: &CountedGrid<'_>) -> VoxelBox {
        let with_margin = |margin| lengthened(self.voxels(), self.axis, margin).intersection(solid.whole);
        while margin > 0 && solid.count(with_margin(2 * margin)) > self.length {
            margin /= 2;
        }
        with_margin(margin)
    }

    fn voxel(&self, along: u32) -> [u32; 3] {
        core::array::from_fn(|axis| self.first[axis] + if axis == self.axis { along } else { 0 })
    }

    pub fn is_of_sheet(&self, solid: &CountedGrid<'_>) -> bool {
        // What falls meets a steep roof at a low angle. Only a level ray can tell that it is a sheet.
        let level = |axis| Self::through(self.middle().low(), axis, self.length + 1, solid);
        self.is_of_wide_part(solid)
            || (self.axis == 1 && [0, 2].into_iter().filter_map(level).any(|run| run.is_of_wide_part(solid)))
    }

    /// Whether the part is twice as wide as the run is long, both ways. A leg or a rail is not.
    fn is_of_wide_part(&self, solid: &CountedGrid<'_>) -> bool {
        // The solid beside the middle, up to `rise` voxels along the ray. There is none outside the grid.
        let beside = |side: Side, by: u32, rise: u32| {
            let ray = lengthened(self.middle(), self.axis, rise).intersection(solid.whole);
            let plane = ray.plane(side) + by as i32 * side.outward();
            let is_inside = (solid.whole.plane(side) - plane) * side.outward() >= 0;
            if is_inside { solid.count(ray.with(side, plane).with(side.opposite(), plane - side.outward())) } else { 0 }
        };
        // A sheet may rise by a voxel for each voxel across. One that rises more is crossed along another axis.
        let goes_on = |side: Side, by: u32| beside(side, by, by) > 0;
        // A floor has no rim where a wall stands on it, however thin the wall.
        let meets_wall = |side: Side| beside(side, 1, self.length + 2 * RIM) > self.length + 2 * RIM;
        let (rim, near) = ((self.length / 2).max(RIM), self.length.max(RIM));
        Side::all().filter(|side| side.axis() != self.axis).all(|side| {
            (goes_on(side, rim) || meets_wall(side))
                && (goes_on(side, near)
                    || (goes_on(side.opposite(), near) && goes_on(side.opposite(), 2 * self.length)))
        })
    }
}

fn lengthened(voxels: VoxelBox, axis: usize, margin: u32) -> VoxelBox {
    let (grown, low) = (voxels.grown(margin), Side::new(axis, false));
    voxels.with(low, grown.plane(low)).with(low.opposite(), grown.plane(low.opposite()))
}

/// Visits the crossings that are at most `longest` long.
pub(super) fn for_each_crossing(solid: &CountedGrid<'_>, longest: u32, visit: &mut dyn FnMut(&Crossing)) {
    let (grid, [width, height, depth]) = (&solid.grid, solid.whole.size());
    // All is air before the first word, row and slice.
    let word_at = |word: usize, y: u32, z: u32| grid.row(y, z).get(word).copied().unwrap_or(0);
    for [_, y, z] in VoxelBox::of_size([1, height, depth]).iter() {
        for (word, &bits) in grid.row(y, z).iter().enumerate().filter(|(_, bits)| **bits != 0) {
            let before = [
                bits << 1 | word_at(word.wrapping_sub(1), y, z) >> 63,
                word_at(word, y.wrapping_sub(1), z),
                word_at(word, y, z.wrapping_sub(1)),
            ];
            for axis in 0..3 {
                for x in set_bits(bits & !before[axis]).take_while(|x| 64 * word + x < width as usize) {
                    if let Some(run) = Crossing::starting_at([(64 * word + x) as u32, y, z], axis, longest, solid) {
                        visit(&run);
                    }
                }
            }
        }
    }
}
