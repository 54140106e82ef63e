//! Adds parts while the goal asks for more, improves them, and drops those that it can do without.

use super::align::align_all;
use super::climb::Pace;
use super::moves::{add_part, try_drop, try_refit, try_resettle, weak_part};
use super::nearness::stays_near;
use super::rows::{Held, Rows};
use super::state::Search;
use crate::shapes::geometry::{larger, smaller};

/// With no goal given, parts are added up to this many, and while one adds this share of the solid. More of either fit
/// better, and cost the game more to test against.
const USUAL_PARTS: usize = 32;
const USUAL_GAIN: f32 = 0.008;

/// Otherwise a part must add this share of what each would hold, or a larger one of thin voxels, which are only roughly
/// where the mesh is; and this many voxels. Less would let in specks and slivers.
const LEAST_SHARE: f32 = 0.004;
const LEAST_THIN_SHARE: f32 = 0.06;
const LEAST_GAIN: f32 = 3.0;

/// An IoU from which the parts are taken to be the mesh itself.
pub(super) const EXACT: f32 = 0.9995;

/// The price of air while parts are added. At a fair one, the first would reach across doors that later ones can spare.
const ADDING_PRICE: f32 = 6.0;

/// Adding stops once the tries that gain too little are so many ahead of those that pay. More may find a small part,
/// and take longer.
const MOST_MISSES: usize = 8;

/// An estimate of the IoU is rarely too low by more than this.
const ROUGH_IOU: f32 = 0.05;

/// Parts that are to enclose are improved at this share of the price of air, so that they leave less out.
const ENCLOSING_PRICE_SHARE: f32 = 0.3;

/// About three milliseconds on a desktop.
const WORK_PER_EFFORT: f32 = 80_000.0;

/// Polishing takes so many steps, by so many times the points, and they shrink by this share.
const POLISHING_ROUNDS: u32 = 8;
const POLISHING_POINTS: f32 = 3.0;
const POLISHING_SHRINKAGE: f32 = 0.7;

/// An estimate of a small loss may be wrong by so many voxels.
const ESTIMATE_ERROR: f32 = 20.0;

/// Among so few parts, dropping is tried for each. Among more, it is for about a third.
const FEW_PARTS: usize = 16;

fn least_gain(search: &Search<'_>) -> f32 {
    let (volume, thin) = (search.solid.volume, search.solid.mesh_report.thin_voxels as f32);
    let of_count = (volume * LEAST_SHARE + thin * LEAST_THIN_SHARE) / search.goal.most as f32;
    larger(if search.goal.is_open { volume * USUAL_GAIN } else { of_count }, LEAST_GAIN)
}

/// Adds parts until the goal has enough, or none gains enough, and says how many. `aim` stands for its IoU.
pub(super) fn add_parts(search: &mut Search<'_>, aim: f32) -> usize {
    let (goal, before) = (search.goal, search.cover.count());
    let most = if goal.is_open { goal.most.min(USUAL_PARTS) } else { goal.most };
    if before > 0 {
        // Enclosing parts leave no seed.
        search.air_price = 1.0;
        (0..2).for_each(|_| search.climb_all(&search.pace(2)));
    }
    let mut wants = Wants::Iou;
    // What is left of a round thing in the end is a thin skin, which no part can take without some air.
    for price in [ADDING_PRICE, 1.0] {
        let (mut misses, mut next_count) = (0usize, 1);
        search.air_price = price;
        while search.cover.count() < most && misses < MOST_MISSES && wants != Wants::Nothing {
            if search.cover.count() >= next_count {
                (wants, next_count) = (what_is_wanted(search, aim), search.cover.count() * 17 / 16 + 1);
                continue;
            }
            let least_room = goal.nearness.filter(|_| wants == Wants::Nearness).unwrap_or(0.0);
            let least_gain = if search.cover.count() == 0 { f32::MIN } else { least_gain(search) };
            misses =
                if add_part(search, least_gain, least_room).is_some() { misses.saturating_sub(1) } else { misses + 1 };
        }
        if search.cover.count() <= USUAL_PARTS {
            break;
        }
    }
    search.cover.count() - before
}

/// What another part would be for.
#[derive(Clone, Copy, PartialEq)]
enum Wants {
    Iou,
    Nearness,
    Nothing,
}

fn what_is_wanted(search: &mut Search<'_>, aim: f32) -> Wants {
    let has_tolerance = search.goal.has_tolerance();
    // Past an exact fit, more parts would only chase single voxels.
    let aim = if search.goal.iou.is_some() || has_tolerance { smaller(aim, EXACT) } else { EXACT };
    let rows = search.some_rows(search.cover.bounds());
    let is_reached = search.held_in(rows).iou(search.solid) > aim - ROUGH_IOU && search.iou() >= aim;
    match (is_reached, has_tolerance) {
        (false, _) => Wants::Iou,
        (true, true) => Wants::Nearness,
        (true, false) => Wants::Nothing,
    }
}

/// Fits parts again, a few at a time, for this share of the effort.
pub(super) fn improve(search: &mut Search<'_>, share: f32) {
    const ROUNDS: u32 = 3;
    for round in 0..ROUNDS {
        let iou = search.iou();
        if search.reach.is_none() {
            search.air_price = larger(iou, 0.5) * if search.goal.enclose { ENCLOSING_PRICE_SHARE } else { 1.0 };
        }
        if iou >= EXACT || search.cover.count() == 0 {
            return;
        }
        if search.reach.is_none() {
            (round..2).for_each(|_| search.climb_all(&search.pace(2)));
        }
        let end = search.work() + (search.goal.effort as f32 * share * WORK_PER_EFFORT / ROUNDS as f32) as u64;
        while search.work() < end {
            search.work += 1;
            if search.reach.is_some() && search.random.below(2) == 0 {
                try_resettle(search);
            } else {
                try_refit(search);
            }
            let keeps = search.cover.count() > 0 && search.gain() > 0.0 && still_gains_when_near(search);
            search.cover.end_trial(keeps);
        }
    }
}

/// Parts that must stay near climb at a low price of air, but are judged at a fair one.
fn still_gains_when_near(search: &mut Search<'_>) -> bool {
    search.reach.is_none() || (stays_near(search).is_some() && search.won().score(1.0) > 0.0)
}

/// Takes ever smaller steps, by more points, so that the faces come to rest.
pub(super) fn polish(search: &mut Search<'_>) {
    let pace = search.pace(1);
    for round in 0..POLISHING_ROUNDS {
        let gain = pace.gain * (1.0 - round as f32 / POLISHING_ROUNDS as f32 * POLISHING_SHRINKAGE);
        search.climb_all(&Pace { points: pace.points * POLISHING_POINTS, gain, ..pace });
    }
    align_all(search);
}

/// Tries to do without each part in turn, the latest first.
pub(super) fn drop_parts(search: &mut Search<'_>) {
    let mut held = search.held();
    // A count asks for the best fit. Only an exact one, or a few parts that want no more, may be as good with fewer.
    let is_content = search.cover.count() < search.goal.most.min(FEW_PARTS) || held.iou(search.solid) >= EXACT;
    if search.goal.is_count() && !is_content {
        return;
    }
    for index in (0..search.cover.places()).rev() {
        if search.cover.count() > 1 && !search.cover.get(index).is_vacant() && is_weak(search, index) {
            try_drop(search, index);
            let left = held_if_enough(search, held);
            search.cover.end_trial(left.is_some());
            held = left.unwrap_or(held);
        }
    }
}

/// What the parts hold after a trial that dropped one, if the goal is content with that.
fn held_if_enough(search: &mut Search<'_>, before: Held) -> Option<Held> {
    let goal = search.goal;
    let is_enough = |search: &Search<'_>, won: Held| match goal.iou {
        Some(target) => before.with(won).iou(search.solid) >= target,
        None if goal.is_open || goal.is_count() => won.score(1.0) > -least_gain(search),
        None => true,
    };
    // Most fail so clearly that an estimate shows it, even with half its loss.
    let Held { solid, air } = search.won();
    is_enough(search, Held { solid: solid / 2.0 + ESTIMATE_ERROR, air: air / 2.0 }).then_some(())?;
    stays_near(search)?;
    let won = search.won_in(Rows::all(search.cover.changed()));
    is_enough(search, won).then(|| before.with(won))
}

/// Whether a part is worth less than two others, drawn at random. Among a few, any may be.
fn is_weak(search: &mut Search<'_>, index: usize) -> bool {
    if search.cover.count() <= FEW_PARTS {
        return true;
    }
    let other = weak_part(search, 2);
    search.worth(index) <= search.worth(other)
}
