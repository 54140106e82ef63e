//! Keeps the regions' numbers right through an edit, at a cost that follows the smaller side of what it joins or parts.
//!
//! The new chambers are first added to the old chart's, which can only join regions. Then the old ones are taken away,
//! which can only part them. Either way two floods race, and the one that is spent first is renumbered (Even and
//! Shiloach, 1981). So the larger side is never walked to its end.

use super::flood::{Bed, Floods, Flow, Listed, UNMARKED, unlisted};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::bake::atlas::{Atlas, UNNUMBERED};
use crate::nav::bake::charts::for_each_chamber_not_in;
use crate::nav::bake::neighbours::Neighbours;
use crate::nav::bake::regions::number_new_chambers;
use crate::nav::blob::chart::Slot;
use crate::nav::blob::directory::Entry;
use crate::nav::blob::group::Chamber;

/// The region of an old chamber that has been taken away.
const GONE: u32 = UNMARKED;
/// Once numbers reach this, all regions are numbered anew. No one edit can take the rest.
pub(super) const LAST_NUMBER: u32 = 1 << 31;

/// Numbers the chambers of `entry`'s chart, which was made from the one under `old`. `list` must have room for all
/// chambers of both.
#[inline(never)] // Its locals would lie on the stack under the recursions of a bake.
pub(super) fn mend_regions(
    atlas: &mut Atlas<'_>,
    list: &mut [Listed],
    entry: &mut Entry,
    old: Slot,
) -> Result<(), Error> {
    let roots = [entry.root, old];
    if entry.unused_region >= LAST_NUMBER {
        for_each_chamber_not_in(atlas, [entry.root, Slot::BLOCKED], &mut |atlas, chamber| {
            atlas.set_region(chamber, UNNUMBERED);
            Ok(())
        })?;
        (entry.regions, entry.unused_region) = (0, 0);
        return number_new_chambers(atlas, entry, Slot::BLOCKED);
    }
    number_new_chambers(atlas, entry, old)?;
    let mut mender = Mender { roots, entry };
    for_each_chamber_not_in(atlas, roots, &mut |atlas, chamber| mender.join_around(atlas, list, chamber))?;
    for_each_chamber_not_in(atlas, [old, roots[0]], &mut |atlas, chamber| mender.take_away(atlas, list, chamber))
}

struct Mender<'a> {
    /// The new chart and the old.
    roots: [Slot; 2],
    entry: &'a mut Entry,
}

impl Mender<'_> {
    fn bed(&self, region: u32) -> Bed<'_> {
        Bed { roots: &self.roots, region, unless_in: None }
    }

    /// Makes one region of a new chamber's and those of all beside it.
    #[inline(never)]
    fn join_around(&mut self, atlas: &mut Atlas<'_>, list: &mut [Listed], new: &Chamber) -> Result<(), Error> {
        let (mut floods, mut neighbours) = (Floods::new(list), Neighbours::of(new));
        while let Some(other) = neighbours.next(atlas, self.roots[0]) {
            let (regions, mut turn) = ([atlas.region(new), atlas.region(&other)], 0);
            if regions[0] == regions[1] {
                continue;
            }
            floods.add(atlas, 0, new)?;
            floods.add(atlas, 1, &other)?;
            while floods.step(atlas, turn, &self.bed(regions[turn % 2]))? != Flow::Spent {
                turn ^= 1;
            }
            (0..2).for_each(|flood| floods.settle(atlas, flood, regions[(turn ^ 1) % 2]));
            self.entry.regions -= 1;
        }
        Ok(())
    }

    /// Takes away an old chamber, with all other old ones that it joins, and sees what is left of their region.
    fn take_away(&mut self, atlas: &mut Atlas<'_>, list: &mut [Listed], old: &Chamber) -> Result<(), Error> {
        let region = atlas.region(old);
        if region == GONE {
            return Ok(());
        }
        let count = self.list_gone(atlas, list, old)?;
        let (gone, rest) = list.split_at_mut_checked(count).or_internal()?;
        self.part_around(atlas, gone, rest, region)
    }

    /// One flood holds the region's number, and each chamber round the hole that it lacks challenges it.
    #[inline(never)]
    fn part_around(
        &mut self,
        atlas: &mut Atlas<'_>,
        gone: &[Listed],
        rest: &mut [Listed],
        region: u32,
    ) -> Result<(), Error> {
        let (mut floods, mut holder) = (Floods::new(rest), 0);
        for gone in gone.iter().map(unlisted) {
            let mut neighbours = Neighbours::of(&gone);
            while let Some(challenger) = neighbours.next(atlas, self.roots[1]) {
                if atlas.region(&challenger) == region {
                    floods.add(atlas, holder ^ 1, &challenger)?;
                    holder = self.challenge(atlas, &mut floods, holder, region)?;
                }
            }
        }
        self.entry.regions -= u32::from(floods.len(holder) == 0);
        floods.settle(atlas, holder, region);
        Ok(())
    }

    /// Marks and lists the old chambers that are joined to this one, and gives their number.
    #[inline(never)]
    fn list_gone(&self, atlas: &mut Atlas<'_>, list: &mut [Listed], old: &Chamber) -> Result<usize, Error> {
        let (mut floods, [new_root, old_root]) = (Floods::new(list), self.roots);
        floods.fill(atlas, old, &Bed { roots: &[old_root], region: atlas.region(old), unless_in: Some(new_root) })?;
        let count = floods.len(0);
        floods.settle(atlas, 0, GONE);
        Ok(count)
    }

    /// Races the two floods until they meet or one is a region of its own, and gives the one that is left.
    fn challenge(
        &mut self,
        atlas: &mut Atlas<'_>,
        floods: &mut Floods<'_>,
        holder: usize,
        region: u32,
    ) -> Result<usize, Error> {
        let mut turn = holder ^ 1;
        while floods.len(holder) > 0 {
            match floods.step(atlas, turn, &self.bed(region))? {
                Flow::Spreading => turn ^= 1,
                Flow::Met => return floods.hand_over(atlas, holder ^ 1).map(|()| holder),
                Flow::Spent => {
                    floods.settle(atlas, turn, self.entry.add_region());
                    return Ok(turn ^ 1);
                }
            }
        }
        Ok(turn)
    }
}
