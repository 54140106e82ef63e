//! The `grow` method, which is that of Boxgen (ExeVirus/boxgen).
//!
//! A box starts at the first voxel that is left, and takes the fullest layer next to it for as long as it stays full
//! enough (`layers`). Its voxels then leave the grid. With nodes, each box stays in one of the `sections` of a regular
//! split.

mod layers;
mod sections;

pub(super) use layers::Thresholds;
use layers::grow_one;

use super::cover::Cover;
use super::node_grid::NodeGrid;
use super::prepare::{Side, VoxelBox};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::voxel::{BitGrid, Window, run_words};

/// Adds the bytes that [`grow`] borrows.
pub(super) fn scratch_size(size: ScratchSize, window: &Window) -> ScratchSize {
    size.add::<u64>(window.all_words())
}

/// Adds boxes to an empty cover. Fails with [`Error::Full`] if it has no room for them.
#[inline(never)]
pub(super) fn grow(
    cover: &mut Cover<'_>,
    nodes: &NodeGrid<'_>,
    thresholds: &Thresholds,
    mut scratch: Scratch<'_>,
) -> Result<(), Error> {
    let grid = &cover.solid.grid;
    let words = scratch.take(grid.words().len(), 0).or_internal()?;
    words.iter_mut().zip(grid.words()).for_each(|(copy, word)| *copy = *word);
    let mut left = BitGrid::new(grid.window(), words).or_internal()?;
    cover.edit(|boxes| grow_from(&mut left, nodes, thresholds, boxes))
}

/// Empties `left`, and lists the boxes that its voxels went into.
fn grow_from(
    left: &mut BitGrid<&mut [u64]>,
    nodes: &NodeGrid<'_>,
    thresholds: &Thresholds,
    boxes: &mut List<'_, VoxelBox>,
) -> Result<(), Error> {
    let ([x0, y0, z0], [x1, y1, z1]) = (nodes.domain.low(), nodes.domain.high());
    for x in x0..x1 {
        for y in y0..y1 {
            for z in z0..z1 {
                if !left.get([x, y, z]) {
                    continue;
                }
                let seed = VoxelBox::voxel([x, y, z]);
                let voxels = grow_one(&left.view(), nodes, thresholds, seed);
                let kept = voxels.volume() > thresholds.voxels && nodes.can_hold(voxels);
                if kept {
                    boxes.push(voxels)?;
                }
                clear(left, if kept { voxels } else { seed });
            }
        }
    }
    Ok(())
}

fn clear(grid: &mut BitGrid<&mut [u64]>, voxels: VoxelBox) {
    let (window, start, end) = (grid.window(), voxels.low()[0], voxels.high()[0]);
    let words = grid.words_mut();
    for [_, y, z] in voxels.with(Side::new(0, true), start as i32 + 1).iter() {
        for (word, bits) in run_words(start as usize, end as usize) {
            if let Some(word) = words.get_mut(window.row_start(y as usize, z as usize) + word).surely_some() {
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

    use super::layers::at_least;
    use super::*;
    use crate::boxes::prepare::WHOLE;
    use crate::math::hash::Random;

    /// Counts all six layers each time, a voxel at a time.
    fn grow_plainly(mut left: Vec<[u32; 3]>, whole: VoxelBox, thresholds: &Thresholds) -> Vec<VoxelBox> {
        let mut boxes = Vec::new();
        left.sort_unstable();
        while let Some(&seed) = left.first() {
            let count =
                |voxels: VoxelBox| left.iter().filter(|&&at| voxels.contains(VoxelBox::voxel(at))).count() as u32;
            let larger_by_one = |voxels: VoxelBox| {
                let sides = Side::all().filter(|&side| voxels.plane(side) != whole.plane(side));
                let larger = sides.map(|side| voxels.with(side, voxels.plane(side) + side.outward()));
                let allowed = larger.filter(|&larger| {
                    let (filled, gained) = (count(larger), count(larger) - count(voxels));
                    let net = (filled + count(voxels)).saturating_sub(voxels.volume());
                    gained > 0
                        && at_least(gained, larger.volume() - voxels.volume(), thresholds.quality)
                        && (filled == larger.volume() || at_least(gained, net, thresholds.quality))
                        && at_least(filled, larger.volume(), thresholds.fill)
                });
                allowed.min_by_key(|&larger| u32::MAX - count(larger))
            };
            let voxels =
                core::iter::successors(Some(VoxelBox::voxel(seed)), |&voxels| larger_by_one(voxels)).last().unwrap();
            if voxels.volume() > thresholds.voxels {
                boxes.push(voxels);
                left.retain(|&at| !voxels.contains(VoxelBox::voxel(at)));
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
            let whole = VoxelBox::of_size(size);
            let solid: Vec<_> = whole.iter().filter(|_| random.below(100) < density).collect();
            let mut grid = BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap();
            solid.iter().for_each(|&at| grid.set(at, true));
            let nodes = NodeGrid::new(whole, [&[]; 3], &mut Scratch::new(&mut [])).unwrap();
            let share = |percent: u32| percent * WHOLE as u32 / 100;
            let thresholds = Thresholds { fill: share(70), quality: share(random.below(30)), voxels: random.below(12) };
            let mut slots = Box::new_uninit_slice(solid.len());
            let mut boxes = List::new(&mut slots);
            grow_from(&mut grid.view_mut(), &nodes, &thresholds, &mut boxes).unwrap();
            assert_eq!(*boxes, grow_plainly(solid, whole, &thresholds));
        }
    }
}
