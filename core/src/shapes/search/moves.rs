//! Changes that no part could climb to: parts are added, fitted anew, and dropped. Most are undone unless they pay.

use super::align::align_changes;
use super::climb::Pace;
use super::state::{Group, Search};
use crate::shapes::geometry::{Convex, Matrix, Vec3, larger, unit_float};
use crate::shapes::options::Kind;

/// A new part takes so many steps as a box, and then so many as what it is, by so many points. It settles later.
const BOX_STEPS: u32 = 6;
const FREE_STEPS: u32 = 3;
const GROWING_POINTS: f32 = 120.0;

/// How far from a seed the surface is looked at. In the middle of a thin thing the field has no slope.
const LOOKS: [f32; 2] = [2.0, 6.0];

/// A part that is added is the best of so many. Each costs a climb.
const CANDIDATES: usize = 3;

/// Among so many parts, each has many neighbours to test. A new one then has no rivals, and the others make way later,
/// which keeps the time in proportion to the parts.
const CROWD: usize = 128;

/// These shares of the refits move a part elsewhere, the weakest of so many, or take out two.
const MOVING_SHARE: f32 = 0.35;
const DRAWN_PARTS: u32 = 3;
const PAIRED_SHARE: f32 = 0.33;

/// Rounds in which the neighbours settle after a refit, and after a drop, which they must make up for alone.
const REFIT_ROUNDS: u32 = 2;
const DROP_ROUNDS: u32 = 4;

/// The part that climbs from a point of the solid. It starts small, and square to the surface there.
pub(super) fn grow(search: &mut Search<'_>, seed: Vec3, keeps_seed: bool) -> Option<Convex> {
    let (field, random) = (&search.solid.field, &mut search.random);
    // Two looks at the surface show which way an edge or a rod runs.
    let [first, second] = LOOKS.map(|away| field.at(seed + Vec3::random(random) * away).1);
    let frame = Matrix::frame(first.unit_or_x(), second);
    let mut part = Convex::seed(seed, &frame, larger(-field.of_voxel(seed) / 2.0, 0.5), search.goal.max_faces);
    search.polytope.build(&mut part)?;
    let pace = search.pace(BOX_STEPS);
    let pace = Pace { points: GROWING_POINTS, kept: keeps_seed.then_some(seed), ..pace };
    // Faces that tilt on their own would slant across the corners of windows, where a box stops at the frame.
    if search.goal.max_faces >= 6 {
        search.climber(None).climb(&mut part, &Pace { kind: Kind::Box, ..pace });
    }
    search.climber(None).climb(&mut part, &Pace { steps: FREE_STEPS, ..pace });
    search.carve(&part)
}

/// Adds the best of a few new parts, if it gains more than `least_gain`, and lets its neighbours make way.
///
/// Its seed is more than `least_room` from the other parts.
pub(super) fn add_part(search: &mut Search<'_>, least_gain: f32, least_room: f32) -> Option<()> {
    let is_crowded = search.cover.count() >= CROWD;
    let mut best = None;
    for _ in 0..if is_crowded { 1 } else { CANDIDATES } {
        if search.seeds.is_empty() {
            search.sow(search.solid.bounds());
        }
        let Some(part) = search.seed(least_room).and_then(|seed| grow(search, seed, false)) else { continue };
        search.cover.start_trial();
        search.cover.add(&part);
        let gain = search.gain();
        search.cover.end_trial(false);
        best = best.filter(|&(most, _)| most >= gain).or(Some((gain, part)));
    }
    let (gain, part) = best?;
    let has_settled = !is_crowded && add_and_settle(search, &part, larger(least_gain, gain / 2.0));
    (has_settled || (gain > least_gain && search.cover.add(&part).is_some())).then_some(())
}

/// Adds a part and lets its neighbours make way, if all that gains more than `least_gain`.
fn add_and_settle(search: &mut Search<'_>, part: &Convex, least_gain: f32) -> bool {
    let mut group = Group::new();
    search.cover.start_trial();
    search.cover.add(part).into_iter().for_each(|index| _ = group.push(index));
    search.gather(part, &mut group);
    search.settle(&group, 1);
    align_changes(search);
    let keeps = search.carve_changes().is_some() && search.gain() > least_gain;
    search.cover.end_trial(keeps);
    keeps
}

/// Takes out a part or two, and grows as many again: in the same place, or anywhere. It leaves the trial open.
pub(super) fn try_refit(search: &mut Search<'_>) {
    let dice = unit_float(&mut search.random);
    let (moves_away, takes_two) = (dice < MOVING_SHARE, dice > 1.0 - PAIRED_SHARE);
    let index = weak_part(search, if moves_away { DRAWN_PARTS } else { 1 });
    let (count, mut group) = (search.cover.count(), Group::new());
    search.cover.start_trial();
    let old = search.cover.remove(index);
    search.gather(&old, &mut group);
    let mut hole = old.bounds;
    if takes_two && let Some(&other) = group.get(search.random.below(group.len() as u32) as usize) {
        hole = hole.hull(search.cover.remove(other).bounds);
    }
    if moves_away {
        search.settle(&group, 1);
    }
    for _ in search.cover.count()..count {
        search.sow(if moves_away { search.solid.bounds() } else { hole });
        if let Some(part) = search.seed(0.0).and_then(|seed| grow(search, seed, false)) {
            group.retain(|&index| !search.cover.get(index).is_vacant());
            search.cover.add(&part).into_iter().for_each(|index| _ = group.push(index));
            search.gather(&part, &mut group);
        }
    }
    search.settle(&group, REFIT_ROUNDS);
}

/// Lets one part climb. It leaves the trial open.
pub(super) fn try_resettle(search: &mut Search<'_>) {
    let (index, mut group) = (weak_part(search, 1), Group::new());
    _ = group.push(index);
    search.cover.start_trial();
    search.settle(&group, REFIT_ROUNDS);
}

/// Takes out a part, and lets its neighbours close in. It leaves the trial open.
pub(super) fn try_drop(search: &mut Search<'_>, index: usize) {
    let mut group = Group::new();
    search.cover.start_trial();
    let old = search.cover.remove(index);
    search.gather(&old, &mut group);
    search.settle(&group, DROP_ROUNDS);
    if search.reach.is_none() {
        align_changes(search);
    }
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
