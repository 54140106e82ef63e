//! Changes of several boxes at once, which no single side could climb to. Most are undone unless they pay.

use super::search::{SOLID_WORTH, Search, Sharing};
use crate::Error;
use crate::base::invariant::Invariant;
use crate::boxes::prepare::{Counts, VoxelBox};

/// A new box is the best that climbs from this many seeds; a box around a hole, from fewer. Each seed costs a climb.
pub(super) const SEEDS_PER_BOX: u32 = 6;
const SEEDS_PER_CARVED_BOX: u32 = 3;
const SEEDS_PER_CARVED_BOX_IN_CROWD: u32 = 2;

/// A box is carved only if its air costs as much as this many new boxes must gain. Fewer would try smaller holes too.
const LEAST_CARVED_AIR: i64 = 4;

/// The price of air while boxes climb around a hole. At a lower one they would reach across it again.
const CARVING_PRICE: i64 = 16 * SOLID_WORTH;

/// The most boxes that one carving adds. More would go around more holes at once, and waste more when it is undone.
const MOST_CARVED_BOXES: usize = 7;

/// In a crowd, the box to carve is the airiest of at least this many. More find more air, for a query each.
const CARVING_SAMPLE: usize = 16;

/// In a crowd, at least this many boxes nearby are tried for a stretch. More may find one that takes less air.
const STRETCHED_CANDIDATES: usize = 32;

/// Takes out a box or two, lets the rest close in, and adds as many again. Keeps the result unless it is worse.
pub(super) fn refit_some(search: &mut Search<'_, '_>) {
    let count = search.len();
    debug_assert!(count > 0);
    search.cover.work += 1;
    search.save();

    let (first, second) = (search.random.below(count as u32) as usize, search.random.below(count as u32) as usize);
    let weaker = if search.worth(first) < search.worth(second) { first } else { second };
    let mut hole = search.remove(weaker);
    let dice = search.random.next();
    let (takes_two, closes_in) = (dice & 1 == 0, dice & 2 == 0);
    if takes_two && let Some(neighbour) = some_neighbour(search, hole) {
        hole = hole.hull(search.remove(neighbour));
    }
    if closes_in {
        search.settle();
    }
    for _ in search.len()..count {
        if let Some((voxels, _)) = search.best_new_box(1, hole) {
            search.insert(voxels).surely();
        }
    }
    search.settle();
    if search.gain() < 0 {
        search.restore();
    }
}

/// One of the boxes that touch `voxels`, at random.
fn some_neighbour(search: &mut Search<'_, '_>, voxels: VoxelBox) -> Option<usize> {
    let around = voxels.grown(1);
    let mut touching = search.cover.overlapping(around);
    let chosen = search.random.below(touching.clone().count() as u32);
    touching.nth(chosen as usize).map(|(index, _)| index)
}

/// Replaces a box that reaches across a hole, such as a doorway, by several around it, if each more gains
/// `least_score`.
///
/// No new box could free that air. The box is the one with the most air to itself, after `skip` others.
#[inline(never)]
pub(super) fn carve(search: &mut Search<'_, '_>, least_score: i64, limit: usize, skip: usize) -> bool {
    let Some(index) = airiest(search, LEAST_CARVED_AIR * least_score, skip) else { return false };
    let (count, price) = (search.len(), search.air_price);
    search.save();
    let hole = search.remove(index);
    let seeds = if search.cover.is_crowded() { SEEDS_PER_CARVED_BOX_IN_CROWD } else { SEEDS_PER_CARVED_BOX };
    search.air_price = CARVING_PRICE;
    while search.len() < limit.min(count + MOST_CARVED_BOXES)
        && let Some((voxels, score)) = search.best_new_box(seeds, hole)
        && score >= least_score
        && search.insert(voxels).is_ok()
    {}
    search.air_price = price;
    // In a crowd that would move hundreds of others, and cost far more than the carving.
    if !search.cover.is_crowded() {
        search.settle();
    }
    let more = search.len().saturating_sub(count) as i64;
    let paid = search.gain() >= least_score * more.max(1);
    if !paid {
        search.restore();
    }
    paid
}

/// The index of the box with the most air to itself, after `skip` others, if that air costs at least `least_cost`.
///
/// In a crowd it is the airiest of a sample, which grows until it has such a box.
#[inline(never)]
fn airiest(search: &mut Search<'_, '_>, least_cost: i64, skip: usize) -> Option<usize> {
    let price = search.air_price;
    let is_enough = |(air, _): (i32, usize)| i64::from(air) * price >= least_cost;
    // Each try in a crowd has a new sample, so it need skip none.
    let skip = if search.cover.is_crowded() { 0 } else { skip };
    let mut found = (i32::MAX, 0);
    for _ in 0..skip + 1 {
        let below = core::mem::take(&mut found);
        for (seen, index) in search.indices().enumerate() {
            if search.cover.is_crowded() && seen >= CARVING_SAMPLE && is_enough(found) {
                break;
            }
            let share = (search.own_share(index).air, index);
            found = if share < below { found.max(share) } else { found };
        }
    }
    is_enough(found).then_some(found.1)
}

/// Stretches the box that takes the least air for it until it meets `target`. Else `voxel`, which is part of the
/// target, gets a new box: if no box may go there, or if that air is past `most_air` with fewer than `most_boxes`.
///
/// Fails with [`Error::TooFewBoxes`] if that cannot be either.
pub(super) fn take_in(
    search: &mut Search<'_, '_>,
    target: VoxelBox,
    voxel: VoxelBox,
    most_air: i32,
    most_boxes: usize,
) -> Result<(), Error> {
    debug_assert!(target.contains(voxel));
    let mut best: Option<(usize, VoxelBox, Counts)> = None;
    let (around, mut from) = (stretching_range(search, target), 0);
    while let Some((index, voxels)) = search.cover.next_overlapping(around, from) {
        let stretched = voxels.reaching(target);
        from = index + 1;
        if search.allows(stretched) {
            let won = search.cover.uncovered(stretched);
            best = best.filter(|(.., least)| least.air <= won.air).or(Some((index, stretched, won)));
        }
    }
    match best {
        Some((index, stretched, won)) if won.air <= most_air || search.len() >= most_boxes => {
            search.cover.replace(index, stretched);
            search.covered = search.covered + won;
            Ok(())
        }
        _ if search.nodes.can_hold(voxel) => search.insert(voxel).map_err(|_| Error::TooFewBoxes),
        _ => Err(Error::TooFewBoxes),
    }
}

/// Where to look for a box to stretch to `target`: everywhere, or in a crowd as far as it takes to find enough.
fn stretching_range(search: &Search<'_, '_>, target: VoxelBox) -> VoxelBox {
    let whole = search.cover.solid.whole;
    let mut around = if search.cover.is_crowded() { target } else { whole };
    let mut margin = 1;
    while !around.contains(whole) {
        let able = search.cover.overlapping(around).filter(|(_, voxels)| search.allows(voxels.reaching(target)));
        if able.count() >= STRETCHED_CANDIDATES {
            break;
        }
        (around, margin) = (target.grown(margin), 2 * margin);
    }
    around
}

/// Draws a box and those around it back from air that they share, if that pays. None of them would leave it alone.
#[inline(never)]
pub(super) fn give_up_shared_air(search: &mut Search<'_, '_>, index: usize) {
    let Some(&voxels) = search.cover.boxes().get(index).surely_some() else { return };
    if search.cover.solid.counts(voxels).air == search.own_share(index).air {
        return;
    }
    search.save();
    for sharing in [Sharing::AirCosts, search.sharing] {
        search.sharing = sharing;
        search.disturb(voxels);
        search.settle();
    }
    if search.gain() < 0 {
        search.restore();
    }
}
