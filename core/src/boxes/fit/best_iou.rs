//! Adds boxes while the goal asks for more, and improves them, for the IoU alone.

use super::goal::{Goal, WORK_PER_EFFORT};
use super::leaks;
use super::moves::{SEEDS_PER_BOX, carve, give_up_shared_air, refit_some};
use super::search::{SOLID_WORTH, Search, Sharing};
use crate::boxes::cover::FEW_BOXES;
use crate::boxes::prepare::{Counts, VoxelBox};
use crate::math::int::div_floor;

/// With no goal given, boxes are added up to this many, and while one adds this part of the solid. More of either fit
/// better, and cost the game more to test against.
const USUAL_BOXES: usize = 32;
const LEAST_GAIN: u64 = 400;

/// No box is larger than a node's reach, so a large object takes this many boxes for every so many cubes between nodes.
const BOXES_PER_REACH: usize = 2;
const CUBES_PER_REACH: usize = 4;

/// So many eighths of the usual count spread over slanted sheets. More would leave fewer leaks to stretch boxes over.
const SPREAD_EIGHTHS: usize = 14;

/// The first boxes are priced as if the fit were half done. Cheaper air would let them swallow what later ones need.
const LEAST_PRICE: i64 = SOLID_WORTH / 2;

/// Adding stops after this many tries in a row that gain too little. More may find a small part, and take longer.
const MOST_MISSES: usize = 4;

/// From this many boxes on, with no effort and with full care, a new one gets a seed less for each doubling, down to
/// the least. More of either take longer, for a little IoU.
const BOXES_WITH_ALL_SEEDS: [u32; 2] = [32, 256];
const LEAST_SEEDS: u32 = 2;

/// Among few boxes, carving is tried for one new box in this many. More often would open holes sooner, but most tries
/// are undone.
const CARVE_EVERY: usize = 4;

/// Carving and settling may take the work of this much effort, and then so many sixteenths of all: with no effort, and
/// with full care. More take longer, for a little IoU.
const FREE_TIDYING: [u32; 2] = [4, 40];
const TIDYING_SIXTEENTHS: [u32; 2] = [5, 8];

/// The work that giving up shared air may take. Past it, the remaining boxes keep theirs.
const SHARED_AIR_WORK: u64 = 160 * WORK_PER_EFFORT;

pub(super) fn raise_iou(search: &mut Search<'_, '_>, goal: &Goal) {
    search.sharing = Sharing::BreaksTies;
    add_boxes(search, goal, goal.max_boxes.unwrap_or(search.capacity()));
    if search.knows_free_space() && leaks::has_many_leaks(search) {
        let usual = usual_count(search);
        leaks::spread(search, usual * SPREAD_EIGHTHS / 8, least_score(goal, usual));
        search.air_price = fair_price(search, goal);
        search.settle_all();
    } else {
        improve(search, goal);
    }
    // Improving may have left room to reach the target with fewer.
    while goal.is_reached(search.covered) && drop_weakest(search, goal) {}
    search.sharing = Sharing::Ignored;
    search.settle_all();
    // With a count, boxes crowd each other and this is slow for what it gains.
    if goal.max_boxes.is_none() {
        let end = search.cover.work + SHARED_AIR_WORK;
        for index in 0..search.len() {
            if search.cover.work < end {
                give_up_shared_air(search, index);
            }
        }
    }
    search.trim();
}

/// The price of air at which raising the score raises the IoU: the IoU so far.
fn fair_price(search: &Search<'_, '_>, goal: &Goal) -> i64 {
    let Counts { solid, air } = search.covered;
    div_floor(i64::from(solid) * SOLID_WORTH, (goal.volume as i32 + air) as u64)
}

/// Enclosing sets its own prices.
fn update_price(search: &mut Search<'_, '_>, goal: &Goal) {
    if !goal.enclose {
        search.air_price = fair_price(search, goal).max(LEAST_PRICE);
    }
}

/// The boxes that are usual for an object of this size: more where it lies across many nodes.
pub(super) fn usual_count(search: &Search<'_, '_>) -> usize {
    USUAL_BOXES.max(search.nodes.occupied / CUBES_PER_REACH * BOXES_PER_REACH)
}

/// What one of about `count` boxes must score, with no goal given.
fn least_score(goal: &Goal, count: usize) -> i64 {
    div_floor(i64::from(goal.volume) * SOLID_WORTH * USUAL_BOXES as i64, LEAST_GAIN * count.max(1) as u64)
}

/// The later a box comes, the less its choice matters, and the more a climb costs.
fn seeds_per_box(search: &Search<'_, '_>, goal: &Goal) -> u32 {
    let first = goal.by_care(BOXES_WITH_ALL_SEEDS) as usize;
    let doublings = (0..SEEDS_PER_BOX - LEAST_SEEDS).filter(|doubling| search.len() >= first << doubling).count();
    SEEDS_PER_BOX - doublings as u32
}

/// Adds boxes up to `limit`, until the target is reached or no new box gains enough.
pub(super) fn add_boxes(search: &mut Search<'_, '_>, goal: &Goal, limit: usize) {
    let limit = if goal.is_open() { limit.min(usual_count(search)) } else { limit };
    let least_score = if goal.is_open() { least_score(goal, limit) } else { 1 };
    let free_tidying = u64::from(goal.by_care(FREE_TIDYING)) * WORK_PER_EFFORT;
    let sixteenths = u64::from(goal.by_care(TIDYING_SIXTEENTHS));
    let (mut misses, mut tidying, start) = (0, 0, search.cover.work);
    while search.len() < limit && misses < MOST_MISSES {
        if !goal.enclose && goal.is_reached(search.covered) {
            return;
        }
        update_price(search, goal);
        let best =
            search.best_new_box(seeds_per_box(search, goal), VoxelBox::NONE).filter(|&(_, score)| score >= least_score);
        let score_to_beat = best.map_or(least_score, |(_, score)| score);

        // Hundreds of boxes disturb each other so much that tidying after each would take nearly all the time.
        let before = search.cover.work;
        let may_tidy = tidying < free_tidying + (before - start) * sixteenths / 16;
        let may_carve = best.is_none() || (may_tidy && (search.cover.is_crowded() || search.len() % CARVE_EVERY == 1));
        let added = (may_carve && carve(search, score_to_beat, limit, misses))
            || best.is_some_and(|(voxels, _)| search.insert(voxels).is_ok());
        misses = if added { 0 } else { misses + 1 };
        if may_tidy {
            search.settle();
        }
        tidying += search.cover.work - before;
    }
    search.settle();
}

/// Fits boxes again, a few at a time, while the effort lasts.
pub(super) fn improve(search: &mut Search<'_, '_>, goal: &Goal) {
    let end = search.cover.work + goal.work();
    while search.cover.work < end && search.len() > 0 && search.covered != goal.exact() {
        update_price(search, goal);
        refit_some(search);
    }
}

/// Removes the box that matters least, in a crowd that of a sample, if the target holds without it.
#[inline(never)]
fn drop_weakest(search: &mut Search<'_, '_>, goal: &Goal) -> bool {
    let weakest = search.indices().take(FEW_BOXES).min_by_key(|&index| search.worth(index));
    let Some(index) = weakest.filter(|_| search.len() > 1) else { return false };
    search.save();
    search.remove(index);
    search.settle();
    let holds = goal.is_reached(search.covered);
    if !holds {
        search.restore();
    }
    holds
}
