//! Closes gaps: a part is stretched where that is allowed and cheap, and otherwise one is added.

use super::gaps::for_each_gap;
use super::moves::grow;
use super::state::Search;
use crate::shapes::geometry::{Bounds, Convex, Matrix, Vec3, larger, smaller};

/// Whether a gap may get a part of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adding {
    Never,
    /// Where the gap is wider than this, or stretching is not allowed.
    Past(f32),
}

/// Brings the parts within `reach` of all the solid in a box, if it can. No part loses anything by it.
pub(super) fn mend(search: &mut Search<'_>, within: Bounds, reach: f32, adding: Adding) -> Option<()> {
    for_each_gap(search, within, reach, &mut |search, points| {
        let may_add = search.cover.count() < search.goal.most;
        let farthest = match adding {
            Adding::Past(width) if may_add => width,
            _ => f32::MAX,
        };
        stretch(search, points, reach, farthest)
            .or_else(|| (may_add && adding != Adding::Never).then(|| add(search, points, reach))?)
            .map(|()| reach)
    })
}

/// How far the solid gets from the parts, to a quarter of a voxel.
pub(super) fn widest_gap(search: &mut Search<'_>) -> f32 {
    let mut widest = 0.25;
    for_each_gap(search, search.solid.bounds(), widest, &mut |search, points| {
        let to_all =
            |(_, part): (usize, &Convex)| points.iter().fold(0.0, |most, &point| larger(most, part.distance(point)));
        widest = larger(widest, search.cover.parts().map(to_all).fold(f32::MAX, smaller)) + 0.25;
        Some(widest)
    });
    widest
}

/// Stretches the part that gains the least volume by it, among those that need to go no farther than `farthest`.
fn stretch(search: &mut Search<'_>, points: &[Vec3], reach: f32, farthest: f32) -> Option<()> {
    let mut refused = [usize::MAX; 3];
    for attempt in 0..refused.len() {
        let mut best = None;
        for (index, part) in search.cover.parts().filter(|(index, _)| !refused.contains(index)) {
            let width = points.iter().fold(0.0, |most, &point| larger(most, part.bounds.distance(point))) - reach;
            if width > farthest || best.is_some_and(|(least, _)| width * part.bounds.size().length() >= least) {
                continue;
            }
            let pushes = points
                .iter()
                .flat_map(|&point| part.planes().iter().map(move |plane| larger(plane.height(point), 0.0)));
            let width = points.iter().fold(0.0, |most, &point| larger(most, part.height(point))) - reach;
            let cost = larger(pushes.sum::<f32>() - reach, 0.0) * part.bounds.size().length();
            if width <= farthest && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, index));
            }
        }
        search.work += search.cover.count() as u64;
        let (_, index) = best?;
        let part = *search.cover.get(index);
        if stretched(search, part, points, reach).is_some_and(|part| search.cover.set(index, &part)) {
            return Some(());
        }
        refused[attempt] = index;
    }
    None
}

/// The part with its planes pushed out until it is near the points, if it is then sound and within the limit of air.
fn stretched(search: &mut Search<'_>, mut part: Convex, points: &[Vec3], reach: f32) -> Option<Convex> {
    for &point in points {
        // At a sharp corner a plane goes less far than the part does. It goes on until it passes the point.
        let mut push = part.distance(point) - reach;
        while !part.is_within(point, reach) {
            // A little more spares a stretch for each next point, but would part faces that lie in one plane.
            let more = smaller(push, 0.02) + 1e-3;
            for plane in part.planes_mut().iter_mut().filter(|plane| plane.height(point) > 0.0) {
                plane.offset += smaller(plane.height(point), push) + more;
            }
            push = 2.0 * push + 1e-3;
        }
    }
    let is_sound = match search.air_limit {
        Some(limit) => search.carver().allows(&mut part, limit),
        None => search.polytope.build(&mut part).is_some(),
    };
    (is_sound && points.iter().all(|&point| part.is_within(point, reach))).then_some(part)
}

/// Adds a part that is near the points: one that has grown from them if that stays near, or else a small one.
fn add(search: &mut Search<'_>, points: &[Vec3], reach: f32) -> Option<()> {
    let &seed = points.first()?;
    let mut small = Convex::seed(seed, &Matrix::IDENTITY, 0.51, search.goal.max_faces);
    search.polytope.build(&mut small)?;
    let grown = grow(search, seed, search.air_price).and_then(|part| stretched(search, part, points, reach));
    search.cover.add(&grown.unwrap_or(small)).map(drop)
}
