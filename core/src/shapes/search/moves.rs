//! Changes that no part could climb to: parts are added, fitted anew, and dropped. Most are undone unless they pay.

use super::climb::Pace;
use super::flats;
use super::state::{Group, Search};
use crate::shapes::geometry::{Convex, Matrix, Vec3, larger, unit_float};

/// The part that climbs from a point of the solid. It starts small, and square to the surface there.
pub(super) fn grow(search: &mut Search<'_>, seed: Vec3, air_price: f32) -> Option<Convex> {
    let (field, random) = (&search.solid.field, &mut search.random);
    let (distance, slope) = field.at(seed);
    let second = if unit_float(random) < 0.5 {
        field.at(seed + Vec3::random(random) * 6.0).1
    } else {
        Matrix::IDENTITY.0[random.below(3) as usize % 3]
    };
    let frame = Matrix::frame(slope.unit_or_x(), second);
    let mut part = Convex::seed(seed, &frame, larger(-distance / 2.0, 0.5), search.goal.max_faces);
    search.polytope.build(&mut part)?;
    let pace = search.pace(10);
    Some(search.climbed(&part, None, &Pace { points: pace.points * 0.5, air_price, ..pace }))
}

/// Adds the best of a few new parts, if it gains more than `least_gain`, and lets its neighbours make way.
///
/// Its seed is more than `least_room` from the other parts.
pub(super) fn add_part(search: &mut Search<'_>, least_gain: f32, least_room: f32) -> Option<()> {
    let mut best = None;
    for _ in 0..3 {
        if search.seeds.is_empty() {
            search.sow(search.solid.bounds());
        }
        let Some(part) = search.seed(least_room).and_then(|seed| grow(search, seed, search.air_price)) else {
            continue;
        };
        search.cover.start_trial();
        search.cover.add(&part);
        let gain = search.gain();
        search.cover.end_trial(false);
        best = best.filter(|&(most, _)| most >= gain).or(Some((gain, part)));
    }
    let (gain, part) = best?;
    search.cover.start_trial();
    search.cover.add(&part);
    let mut group = Group::new();
    search.gather(&part, &mut group);
    search.settle(&group, 2);
    group.iter().for_each(|&index| flats::snap(search, index));
    let pays = gain > least_gain || search.gain() > least_gain;
    search.cover.end_trial(pays);
    pays.then_some(())
}

/// Takes out a part or two, and grows as many again: in the same place, or anywhere. It leaves the trial open.
pub(super) fn try_refit(search: &mut Search<'_>) {
    let dice = unit_float(&mut search.random);
    let (moves_away, takes_two) = (dice < 0.35, dice > 1.0 - 0.25);
    let index = weak_part(search, if moves_away { 3.0 } else { 1.0 } as u32);
    let (count, mut group) = (search.cover.count(), Group::new());
    search.cover.start_trial();
    let old = search.cover.remove(index);
    search.gather(&old, &mut group);
    let mut hole = old.bounds;
    if takes_two && let Some(&other) = group.get(search.random.below(group.len() as u32) as usize) {
        hole = hole.hull(search.cover.remove(other).bounds);
    }
    if moves_away || unit_float(&mut search.random) < 0.3 {
        search.settle(&group, 1);
    }
    for _ in search.cover.count()..count {
        search.sow(if moves_away { search.solid.bounds() } else { hole });
        // Dearer air keeps some parts from reaching across holes.
        let air_price = search.air_price * (1.0 + 1.0 * unit_float(&mut search.random));
        if let Some(part) = search.seed(0.0).and_then(|seed| grow(search, seed, air_price)) {
            group.retain(|&index| !search.cover.get(index).is_vacant());
            search.cover.add(&part).into_iter().for_each(|index| _ = group.push(index));
            search.gather(&part, &mut group);
        }
    }
    search.settle(&group, 2);
}

/// Takes out a part, and lets its neighbours close in. It leaves the trial open.
pub(super) fn try_drop(search: &mut Search<'_>, index: usize) {
    let mut group = Group::new();
    search.cover.start_trial();
    let old = search.cover.remove(index);
    search.gather(&old, &mut group);
    search.settle(&group, 5);
    group.iter().for_each(|&index| flats::snap(search, index));
}

/// The one that is worth the least of some parts, drawn at random.
pub(super) fn weak_part(search: &mut Search<'_>, drawn: u32) -> usize {
    let mut weakest = (f32::MAX, 0);
    for _ in 0..drawn {
        let rank = search.random.below(search.cover.count() as u32) as usize;
        let index = search.cover.parts().nth(rank).map_or(0, |(index, _)| index);
        let worth = if drawn > 1 { search.worth(index) } else { 0.0 };
        if worth < weakest.0 {
            weakest = (worth, index);
        }
    }
    weakest.1
}
