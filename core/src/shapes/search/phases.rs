//! The phases of a search.

use super::climb::Pace;
use super::flats;
use super::mend::{Adding, mend, widest_gap};
use super::moves::{add_part, try_drop, try_refit, weak_part};
use super::state::Search;
use crate::shapes::geometry::{Convex, Matrix, larger, smaller};

/// The field may be wrong by this much.
const FIELD_ERROR: f32 = 0.5;

pub(crate) fn fit(search: &mut Search<'_>) {
    let goal = search.goal;
    if let Some(tolerance) = goal.tolerance {
        if fit_within(search, tolerance).is_some() && goal.iou.is_none_or(|target| search.iou() >= target) {
            return;
        }
    }
    if goal.is_open {
        fit_open(search);
    } else if let Some(target) = goal.iou {
        fit_to_iou(search, target);
    } else {
        fit_count(search);
    }
}

pub(crate) fn distance(search: &mut Search<'_>) -> f32 {
    let mut farthest = widest_gap(search);
    for index in 0..search.cover.places() {
        let part = *search.cover.get(index);
        farthest = larger(farthest, search.carver().farthest(part) + FIELD_ERROR);
    }
    farthest
}

fn fit_count(search: &mut Search<'_>) {
    add_parts(search, search.goal.most, 3.0, 0.0);
    improve(search, 1.0);
    polish(search);
    if search.iou() > 0.999 {
        drop_parts(search, &mut |search| search.gain() >= 0.0);
    }
    finish(search);
}

fn fit_open(search: &mut Search<'_>) {
    let reach = larger(search.solid.bounds().size().0[0] / 24.0, 2.0);
    let least_gain = search.solid.volume * 0.004;
    search.air_limit = Some(reach);
    add_parts(search, search.goal.most.min(32), least_gain, 0.0);
    improve(search, 0.7);
    drop_parts(search, &mut |search| search.gain() > -least_gain);
    polish(search);
    mend(search, search.solid.bounds(), reach, Adding::Past(reach / 2.0));
    finish(search);
}

fn fit_to_iou(search: &mut Search<'_>, target: f32) {
    loop {
        let count = search.cover.count();
        add_parts(search, search.goal.most.min(count + 1 + count / 4), 3.0, 0.0);
        let iou = search.iou();
        if search.cover.count() == count || 1.0 - iou < (1.0 - target) * 1.3 {
            break;
        }
    }
    improve(search, 1.0);
    polish(search);
    finish(search);
}

fn fit_within(search: &mut Search<'_>, tolerance: f32) -> Option<()> {
    let reach = if search.goal.enclose { 0.0 } else { tolerance - 0.05 };
    search.air_limit = Some(tolerance - FIELD_ERROR);
    add_parts(search, search.goal.most, 0.0, tolerance);
    search.air_price = 0.3;
    polish(search);
    mend(search, search.solid.bounds(), reach, Adding::Past(f32::MAX))?;
    search.reach = Some(reach);
    drop_parts(search, &mut |_| true);
    for _ in 0..2 {
        improve(search, 1.0 / 2.0);
        drop_parts(search, &mut |_| true);
    }
    Some(())
}

fn finish(search: &mut Search<'_>) {
    if search.goal.enclose {
        enclose(search);
    }
}

fn enclose(search: &mut Search<'_>) {
    search.air_limit = None;
    let mut price = search.air_price;
    for _ in 0..6 {
        price *= 0.6;
        search.air_price = price;
        let pace = search.pace(3);
        search.climb_all(&Pace { points: pace.points * 4.0, gain: 1.0, ..pace });
    }
    (0..search.cover.places()).for_each(|index| flats::snap(search, index));
    for reach in [4.0, 1.0, 0.0] {
        if mend(search, search.solid.bounds(), reach, Adding::Never).is_none() {
            let bounds = search.solid.bounds();
            let mut all = Convex::seed(
                (bounds.low + bounds.high) * 0.5,
                &Matrix::IDENTITY,
                bounds.size().length() / 2.0,
                search.goal.max_faces,
            );
            search.polytope.build(&mut all);
            search.cover.set(0, &all);
        }
    }
}

fn add_parts(search: &mut Search<'_>, most: usize, least_gain: f32, least_room: f32) {
    let mut misses = 0;
    search.air_price = 2.0;
    while search.cover.count() < most && misses < 3 {
        misses = if add_part(search, least_gain, least_room).is_some() { 0 } else { misses + 1 };
    }
}

fn holds(search: &mut Search<'_>) -> bool {
    search.reach.is_none_or(|reach| mend(search, search.cover.changed().grown(reach), reach, Adding::Never).is_some())
}

fn improve(search: &mut Search<'_>, share: f32) {
    let iou = search.iou();
    if iou > 0.9995 {
        return;
    }
    if search.reach.is_none() {
        search.air_price = larger(iou, 0.5) * if search.goal.enclose { 0.2 } else { 1.0 };
        (0..3).for_each(|_| search.climb_all(&search.pace(2)));
    }
    let end = search.work() + (search.goal.effort as f32 * share * 70000.0) as u64;
    while search.work() < end {
        search.work += 1;
        try_refit(search);
        let keeps = search.gain() > 0.0 && holds(search);
        search.cover.end_trial(keeps);
    }
}

fn drop_parts(search: &mut Search<'_>, may_go: &mut dyn FnMut(&mut Search<'_>) -> bool) {
    let _ = weak_part;
    for index in (0..search.cover.places()).rev() {
        if search.cover.count() > 1 && !search.cover.get(index).is_vacant() {
            try_drop(search, index);
            let keeps = may_go(search) && holds(search);
            search.cover.end_trial(keeps);
        }
    }
}

fn polish(search: &mut Search<'_>) {
    let pace = search.pace(1);
    for round in 0..12 {
        let gain = pace.gain * (1.0 - round as f32 / 12.0 * 0.7);
        search.climb_all(&Pace { points: pace.points * 4.0, gain, ..pace });
    }
    for index in 0..search.cover.places() {
        flats::snap(search, index);
        flats::drop_bevels(search, index);
    }
    let _ = smaller;
}
