//! The `grow` method, which is that of Boxgen (ExeVirus/boxgen).
//!
//! A box starts at the first voxel that is left, and takes the fullest layer next to it for as long as it stays full
//! enough. Its voxels then leave the grid. With nodes, each box stays in one block of a regular split.

use crate::Error;
use crate::base::cpu::dispatch;
use crate::base::list::List;
use crate::boxes::fit::WHOLE;
use crate::boxes::node_grid::Nodes;
use crate::boxes::prepare::counted_grid::voxels_set;
use crate::boxes::prepare::voxel_box::{Cells, Side};
use crate::voxel::{BitGrid, span_words};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The least share of a box that is solid, of [`WHOLE`].
    pub fill: u32,
    /// The least share of a new layer that is solid.
    pub quality: u32,
    /// A box of this many voxels or fewer is dropped.
    pub voxels: u32,
}

/// Empties `left`, and lists the boxes that its voxels went into.
pub(crate) fn grow(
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

dispatch! {
    fn grow_one(left: &BitGrid<&[u64]>, nodes: &Nodes<'_>, limits: &Limits, seed: Cells) -> Cells {
        let (block, mut cells, mut filled) = (nodes.block_of(seed), seed, 1);
        let holds_all = nodes.can_hold(block);
        // The solid voxels in the layer beyond each side, and the side that moved last with the layer that it took.
        let mut gains = [0; 6];
        let mut moved: Option<(Side, Cells)> = None;
        loop {
            let mut best = None;
            let mut most = 0;
            // Seeds are taken in order of x, so nothing is left beyond the first side.
            for (side, gained) in Side::all().zip(&mut gains).skip(1) {
                if cells.plane(side) == block.plane(side) {
                    continue;
                }
                let plane = cells.plane(side) + side.outward();
                match moved {
                    Some((last, taken)) if last.axis() != side.axis() => {
                        *gained += voxels_set(left, taken.swept(side, plane))
                    }
                    Some((last, _)) if last != side => {}
                    _ => *gained = voxels_set(left, cells.swept(side, plane)),
                }
                let gained = *gained;
                if gained <= most {
                    continue;
                }
                let (layer, larger) = (cells.swept(side, plane), cells.with(side, plane));
                // Boxgen's program, unlike its description, also weighs a layer against the box's solid less its air.
                let net = (2 * filled + gained).saturating_sub(cells.volume());
                if at_least(gained, layer.volume(), limits.quality)
                    && (filled + gained == larger.volume() || at_least(gained, net, limits.quality))
                    && at_least(filled + gained, larger.volume(), limits.fill)
                    && (holds_all || nodes.can_hold(larger))
                {
                    (most, best) = (gained, Some((side, layer)));
                }
            }
            let Some((_, layer)) = best else { return cells };
            (filled, cells, moved) = (filled + most, cells.hull(layer), best);
        }
    }
}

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

#[cfg(test)]
mod tests {
    use std::boxed::Box;
    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::base::scratch::Scratch;
    use crate::boxes::prepare::counted_grid::Solid;
    use crate::math::hash::Random;
    use crate::voxel::Window;

    /// Counts all six layers at each step, a voxel at a time.
    fn grow_plainly(mut left: Vec<[u32; 3]>, whole: Cells, limits: &Limits) -> Vec<Cells> {
        let mut boxes = Vec::new();
        left.sort_unstable();
        while let Some(&seed) = left.first() {
            let count = |cells: Cells| left.iter().filter(|&&at| cells.contains(Cells::voxel(at))).count() as u32;
            let step = |cells: Cells| {
                let sides = Side::all().filter(|&side| cells.plane(side) != whole.plane(side));
                let larger = sides.map(|side| cells.with(side, cells.plane(side) + side.outward()));
                let allowed = larger.filter(|&larger| {
                    let (filled, gained) = (count(larger), count(larger) - count(cells));
                    let net = (filled + count(cells)).saturating_sub(cells.volume());
                    gained > 0
                        && at_least(gained, larger.volume() - cells.volume(), limits.quality)
                        && (filled == larger.volume() || at_least(gained, net, limits.quality))
                        && at_least(filled, larger.volume(), limits.fill)
                });
                allowed.min_by_key(|&larger| u32::MAX - count(larger))
            };
            let cells = core::iter::successors(Some(Cells::voxel(seed)), |&cells| step(cells)).last().unwrap();
            if cells.volume() > limits.voxels {
                boxes.push(cells);
                left.retain(|&at| !cells.contains(Cells::voxel(at)));
            } else {
                left.remove(0);
            }
        }
        boxes
    }

    #[test]
    fn running_counts_give_the_boxes_of_fresh_ones() {
        let mut random = Random::new(1);
        for size in [[7, 6, 8], [70, 3, 2]].repeat(10) {
            let (window, density) = (Window::of_size(size), 50 + random.below(45));
            let whole = Cells::new([0; 3], size);
            let solid: Vec<_> = whole.voxels().filter(|_| random.below(100) < density).collect();
            let mut grid = BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap();
            solid.iter().for_each(|&at| grid.set(at, true));
            let nodes = Nodes::new(&Solid::without_table(grid.view()), [&[]; 3], &mut Scratch::new(&mut [])).unwrap();
            let share = |percent: u32| percent * WHOLE as u32 / 100;
            let limits = Limits { fill: share(70), quality: share(random.below(30)), voxels: random.below(12) };
            let mut slots = Box::new_uninit_slice(solid.len());
            let mut boxes = List::new(&mut slots);
            grow(&mut grid.view_mut(), &nodes, &limits, &mut boxes).unwrap();
            assert_eq!(*boxes, grow_plainly(solid, whole, &limits));
        }
    }
}
