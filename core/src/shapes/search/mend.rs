//! Closes gaps: a part is stretched where that is allowed and cheap, and otherwise one is added.

use super::gaps::for_each_gap;
use super::moves::grow;
use super::state::Search;
use crate::shapes::geometry::{Bounds, Convex, Matrix, Plane, Polytope, Vec3, larger, smaller};
use crate::shapes::options::Kind;

/// Parts that are tried for one gap. More would find a cheaper stretch now and then.
const TRIED_PARTS: usize = 4;

/// A part for a gap is the longest that grows from so many seeds. On a thin rod, most stay short.
const TRIED_SEEDS: u32 = 6;

/// A stretch that gains less volume than this is taken without trying others.
const SLIGHT_VOLUME: f32 = 20.0;

/// Planes tilt for a stretch that is longer than this. For less they stay parallel, so that flats stay flat.
const LEAST_LEAN: f32 = 0.05;

/// A plane goes a little too far, which spares a stretch for each next point: up to this far, or with a limit of air,
/// whose check is slow, by this share of that.
const OVERSHOOT: f32 = 0.02;
const OVERSHOOT_SHARE: f32 = 0.1;

/// Whether a gap may get a part of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adding {
    Never,
    /// Where no part may stretch so far.
    WhereNeeded,
    /// And no part stretches.
    Always,
}

/// Brings the parts within `reach` of all the solid in a box, if it can. No part loses anything by it.
pub(super) fn mend(search: &mut Search<'_>, within: Bounds, reach: f32, adding: Adding) -> Option<()> {
    for_each_gap(search, within, reach, &mut |search, points| {
        match adding {
            Adding::Never => stretch(search, points, reach),
            Adding::WhereNeeded => stretch(search, points, reach).or_else(|| add(search, points, reach)),
            Adding::Always => add(search, points, reach),
        }
        .map(|()| reach)
    })
}

/// How far the solid gets from the parts, to a quarter of a voxel.
pub(super) fn widest_gap(search: &mut Search<'_>) -> f32 {
    let mut widest = 0.0;
    for_each_gap(search, search.solid.bounds(), 0.25, &mut |search, points| {
        let to_all =
            |(_, part): (usize, &Convex)| points.iter().fold(0.0, |most, &point| larger(most, part.distance(point)));
        widest = larger(widest, search.cover.parts().map(to_all).fold(f32::MAX, smaller));
        Some(widest + 0.25)
    });
    widest
}

/// Stretches the part that gains the least volume by it.
fn stretch(search: &mut Search<'_>, points: &[Vec3], reach: f32) -> Option<()> {
    let mut best: Option<(f32, usize, Convex)> = None;
    for index in likely_parts(search, points, reach) {
        if best.is_some_and(|(least, ..)| least < SLIGHT_VOLUME) {
            break;
        }
        let part = *search.cover.get(index);
        search.polytope.build(&mut { part })?;
        let before = search.polytope.volume();
        if let Some(part) = stretched(search, part, points, reach) {
            let gained = search.polytope.volume() - before;
            best = best.filter(|&(least, ..)| least <= gained).or(Some((gained, index, part)));
        }
    }
    best.and_then(|(_, index, part)| search.cover.set(index, &part).then_some(()))
}

/// The parts that may gain the least volume by a stretch, by a rough guess. The likeliest comes first.
fn likely_parts(search: &mut Search<'_>, points: &[Vec3], reach: f32) -> impl Iterator<Item = usize> + use<> {
    let (mut likely, first) = ([(f32::MAX, 0); TRIED_PARTS], points.first().copied().unwrap_or_default());
    search.work += search.cover.count() as u64;
    for (index, part) in search.cover.parts() {
        // About that of one face, which grows as it is pushed.
        let area = |push: f32| {
            let side = part.bounds.size().length() + 2.0 * push;
            side * side / (2 * part.planes().len()) as f32
        };
        if (part.bounds.distance(first) - reach) * area(0.0) < likely[TRIED_PARTS - 1].0 {
            let push = points.iter().fold(0.0, |most, &point| larger(most, part.distance(point))) - reach;
            let pushes = part.planes().iter().map(|plane| smaller(larger(plane.height(first), 0.0), push));
            let mut next = (larger(pushes.sum(), push) * area(push), index);
            for kept in &mut likely {
                if next.0 < kept.0 {
                    core::mem::swap(kept, &mut next);
                }
            }
        }
    }
    likely.into_iter().filter(|&(guess, _)| guess < f32::MAX).map(|(_, index)| index)
}

/// The part with its planes pushed out until it is near the points, if it is then sound and within the limit of air.
/// The search's polytope is then its own.
fn stretched(search: &mut Search<'_>, mut part: Convex, points: &[Vec3], reach: f32) -> Option<Convex> {
    for &point in points {
        // At a sharp corner a plane goes less far than the part does. It goes on until it passes the point.
        let mut push = part.distance(point) - reach;
        if push > LEAST_LEAN && search.goal.kind == Kind::Hull {
            lean_towards(search.polytope, &mut part, point, push);
        }
        while !part.is_within(point, reach) {
            let more =
                smaller(search.air_limit.map_or(OVERSHOOT, |limit| smaller(limit * OVERSHOOT_SHARE, 0.25)), 4.0 * push)
                    + 1e-3;
            for plane in part.planes_mut().iter_mut().filter(|plane| plane.height(point) > 0.0) {
                plane.offset += smaller(plane.height(point), push) + more;
            }
            push = 2.0 * push + 1e-3;
        }
    }
    let is_sound = search.allows(&mut part);
    (is_sound && points.iter().all(|&point| part.is_within(point, reach))).then_some(part)
}

/// Brings the planes up to `push` nearer to a point. Each tilts about its face's far side, which takes half the air.
fn lean_towards(polytope: &mut Polytope, part: &mut Convex, point: Vec3, push: f32) {
    let mut leaning = *part;
    if polytope.build(&mut leaning).is_none() {
        return;
    }
    for (plane, face) in leaning.planes_mut().iter_mut().zip(polytope.faces()) {
        let rise = smaller(plane.height(point), push);
        if rise > 0.0
            && let Some(along) = (plane.foot(point) - face.middle()).unit()
        {
            let span =
                along.dot(point) + face.corners.iter().fold(f32::MIN, |most, &corner| larger(most, -along.dot(corner)));
            let normal = (plane.normal - along * (rise / larger(span, 1.0))).unit_or_x();
            let target = plane.foot(point) + plane.normal * rise;
            *plane = Plane { normal, offset: larger(polytope.support(normal), normal.dot(target)) };
        }
    }
    if polytope.build(&mut leaning).is_some() {
        *part = leaning;
    }
}

/// Adds a part that is near the points: one that grows from the solid around them, or from them, or else a small one.
fn add(search: &mut Search<'_>, points: &[Vec3], reach: f32) -> Option<()> {
    let &gap = points.first().filter(|_| search.cover.count() < search.goal.most)?;
    search.sow(Bounds::around([gap]).grown(reach + 1.0));
    let mut free = None;
    for _ in 0..TRIED_SEEDS {
        let part = search.seed(0.0).and_then(|seed| grow(search, seed, false));
        let near = part.filter(|part| points.iter().all(|&point| part.is_within(point, reach)));
        let size = |part: Option<Convex>| part.map_or(0.0, |part| part.bounds.size().length());
        free = if size(near) > size(free) { near } else { free };
    }
    let part = free.or_else(|| grow(search, gap, true).and_then(|part| stretched(search, part, points, reach)));
    let mut small = Convex::seed(gap, &Matrix::IDENTITY, 0.51, search.goal.max_faces);
    search.polytope.build(&mut small)?;
    search.cover.add(&part.unwrap_or(small)).map(drop)
}
