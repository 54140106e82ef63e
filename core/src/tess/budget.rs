//! Sharing the scratch among lists whose lengths depend on the data.

use super::borders::Segment;
use super::frame::Frame;
use super::front::Slot;
use super::list::{Full, List, MAX_ITEMS};
use crate::scratch::{Scratch, ScratchSize};

/// The lists that grow with the data.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// The table, the stack of covers and the entries through the south edge.
    Labels,
    Nodes,
    Leaves,
    Corners,
    Pieces,
    /// The working room of one step at a time.
    Work,
}

/// A guess at the bytes of each part, in units of `UNIT`. Scratch is shared out in these proportions, whatever its size.
pub(super) struct Budget {
    units: [u32; 6],
    fixed_bytes: usize,
}

const UNIT: usize = 64;

impl Budget {
    pub fn new(frame: &Frame, points: usize, lines: usize) -> Self {
        let fixed_bytes = ScratchSize::new()
            .add::<Segment>(points)
            .add::<[u32; 2]>(lines)
            .add::<Slot>(frame.diagonals())
            .add::<u64>(32)
            .bytes();
        let (points, lines) = (points.min(1 << 24) as u32, lines.min(1 << 24) as u32);
        let (mut nodes, mut open_ground) = (2, 0);
        for scale in 1..=frame.depth & 15 {
            let all = ((frame.cells.x as u32 >> scale) + 1) * ((frame.cells.y as u32 >> scale) + 1);
            let perimeter = (2 * (frame.cells.x + frame.cells.y) as u32) >> scale;
            let along_borders = if scale > frame.max_border_scale.min(frame.max_scale) { 4 * perimeter } else { 0 };
            let uneven_edge = (frame.cells.x | frame.cells.y) & ((1 << scale) - 1) != 0;
            let near_borders = all.min(2 * points + along_borders + if uneven_edge { perimeter } else { 0 });
            nodes += near_borders;
            open_ground += if scale > frame.max_scale { all - near_borders } else { 0 };
        }
        let units = [
            16 + 4 * lines + points / 16,
            8 + (nodes + open_ground) / 3,
            4 + nodes / 4,
            4 + points / 4 * 3,
            16 + points + nodes / 2,
            64 + points / 2,
        ];
        Self { units, fixed_bytes }
    }

    fn total(&self) -> usize {
        self.units.iter().sum::<u32>() as usize
    }

    pub fn bytes(&self) -> usize {
        self.fixed_bytes.saturating_add(self.total().saturating_mul(UNIT))
    }

    /// The bytes of a part, out of scratch of this size.
    #[inline(never)]
    pub fn share(&self, part: Part, scratch_size: usize) -> usize {
        let unit = scratch_size.saturating_sub(self.fixed_bytes).checked_div(self.total()).unwrap_or(0);
        self.units[part as usize] as usize * unit
    }
}

/// A list of as many items as fit in `bytes`.
#[inline]
pub(super) fn list_in<'a, T: Copy>(scratch: &mut Scratch<'a>, bytes: usize) -> Result<List<'a, T>, Full> {
    Ok(scratch.take_list((bytes / size_of::<T>().max(1)).min(MAX_ITEMS))?)
}
