//! The `grow` method, which is that of Boxgen (ExeVirus/boxgen).
//!
//! A box starts at the first voxel that is left, and takes the fullest layer next to it for as long as it stays full
//! enough. Its voxels then leave the grid. With nodes, each box stays in one block of a regular split.

use super::cells::{Cells, Side};
use super::fit::WHOLE;
use super::nodes::Nodes;
use super::solid::popcount;
use crate::Error;
use crate::scratch::List;
use crate::voxel::{BitGrid, span_words};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The least share of a box that is solid, of [`WHOLE`].
    pub fill: u32,
    /// The least share of a new layer that is solid.
    pub quality: u32,
    /// A box of this many voxels or fewer is dropped.
    pub voxels: u32,
}

/// Empties `left`, and lists the boxes that its voxels went into.
pub(super) fn grow(
    left: &mut BitGrid<&mut [u64]>,
    nodes: &Nodes<'_>,
    limits: &Limits,
    boxes: &mut List<'_, Cells>,
) -> Result<(), Error> {
    let ([x0, y0, z0], [x1, y1, z1]) = (nodes.domain.low(), nodes.domain.high());
    for x in x0..x1 {
        for y in y0..y1 {
            for z in z0..z1 {
                if !left.get([x, y, z]) {
                    continue;
                }
                let seed = Cells::voxel([x, y, z]);
                let cells = grow_one(&left.view(), nodes, limits, seed);
                let kept = cells.volume() > limits.voxels && nodes.can_hold(cells);
                if kept {
                    boxes.push(cells)?;
                }
                clear(left, if kept { cells } else { seed });
            }
        }
    }
    Ok(())
}

fn grow_one(left: &BitGrid<&[u64]>, nodes: &Nodes<'_>, limits: &Limits, mut cells: Cells) -> Cells {
    let (block, mut filled) = (nodes.block_of(cells), 1);
    loop {
        let mut best = (0, cells);
        for side in Side::all().filter(|&side| cells.plane(side) != block.plane(side)) {
            let plane = cells.plane(side) + side.outward();
            let (layer, larger) = (cells.swept(side, plane), cells.with(side, plane));
            if layer.volume() <= best.0 {
                continue;
            }
            let gained = popcount(left, layer);
            // Boxgen's program, unlike its description, also weighs a layer against the box's solid less its air.
            let net = (2 * filled + gained).saturating_sub(cells.volume());
            if gained > best.0
                && at_least(gained, layer.volume(), limits.quality)
                && (filled + gained == larger.volume() || at_least(gained, net, limits.quality))
                && at_least(filled + gained, larger.volume(), limits.fill)
                && nodes.can_hold(larger)
            {
                best = (gained, larger);
            }
        }
        if best.0 == 0 {
            return cells;
        }
        (filled, cells) = (filled + best.0, best.1);
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn at_least(filled: u32, total: u32, share: u32) -> bool {
    u64::from(filled) * WHOLE as u64 >= u64::from(total) * u64::from(share)
}

fn clear(grid: &mut BitGrid<&mut [u64]>, cells: Cells) {
    let (window, start, end) = (grid.window(), cells.low()[0], cells.high()[0]);
    let words = grid.words_mut();
    for [_, y, z] in cells.with(Side::new(0, true), start as i32 + 1).voxels() {
        for (word, bits) in span_words(start as usize, end as usize) {
            if let Some(word) = words.get_mut(window.row_start(y as usize, z as usize) + word) {
                *word &= !bits;
            }
        }
    }
}
