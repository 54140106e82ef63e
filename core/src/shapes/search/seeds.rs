//! Where new parts start: voxels of the solid that no part holds.

use super::cover::Cover;
use super::rows::{Rows, Scanner};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::math::hash::Random;
use crate::shapes::geometry::{Bounds, Vec3, larger, smaller};
use crate::shapes::prepare::Solid;

/// Seeds are kept for a while, since finding them takes a look at all the parts. There is one for each part, and these.
const SPARE_SEEDS: usize = 32;

/// Room past this is as good as any.
const AMPLE_ROOM: f32 = 8.0;

/// Seeds come from one in so many of the rows that an estimate counts.
const SPARSER: i32 = 4;

/// A new part starts from the roomiest of so many seeds. More would pass over thin things.
const DRAWN_SEEDS: u32 = 4;

pub(super) struct Seeds<'a>(List<'a, Vec3>);

impl<'a> Seeds<'a> {
    pub fn scratch_size(size: ScratchSize, parts: usize) -> ScratchSize {
        size.add::<Vec3>(parts + SPARE_SEEDS)
    }

    pub fn new(parts: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        scratch.take_list(parts + SPARE_SEEDS).or_internal().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Draws seeds evenly from few of the rows, or from all if those have none.
    pub fn sow(
        &mut self,
        scanner: &mut Scanner<'_>,
        cover: &Cover<'_>,
        solid: &Solid<'_>,
        rows: Rows,
        random: &mut Random,
    ) {
        let wanted = self.0.capacity().min(cover.count() + SPARE_SEEDS);
        self.0.truncate(0);
        for stride in [rows.stride * SPARSER + 1, 1] {
            let mut seen = 0;
            let rows = Rows { stride, phase: random.below(stride as u32) as i32, ..rows };
            scanner.for_each_left_out(cover, solid, rows, &mut |seed| {
                seen += 1;
                if self.0.len() < wanted {
                    self.0.push(seed).surely();
                } else if let Some(slot) = self.0.get_mut(random.below(seen) as usize) {
                    *slot = seed;
                }
            });
            if !self.is_empty() {
                return;
            }
        }
    }

    /// Uses up a few seeds, and gives the one that is farthest from the parts, if that is more than `least_room`.
    pub fn roomiest(&mut self, cover: &Cover<'_>, least_room: f32, random: &mut Random) -> Option<Vec3> {
        let (mut best, mut tries, ample) = (None, 0, larger(AMPLE_ROOM, 2.0 * least_room));
        while tries < DRAWN_SEEDS
            && let Some(seed) = self.0.swap_remove(random.below(self.0.len() as u32) as usize)
        {
            let near = cover.meeting(Bounds::around([seed]).grown(ample));
            let room = near.fold(ample, |least, index| smaller(least, cover.get(index).height(seed)));
            if room > least_room {
                best = best.filter(|&(most, _)| most >= room).or(Some((room, seed)));
                tries += 1;
            }
        }
        best.map(|(_, seed)| seed)
    }
}
