//! Keeps the parts and the solid near each other: within a tolerance both ways, or with all of the solid enclosed.

use super::align::{align_all, align_changes};
use super::climb::Pace;
use super::goal::Goal;
use super::mend::{Adding, mend, widest_gap};
use super::state::Search;
use crate::base::invariant::Invariant;
use crate::shapes::geometry::{Convex, Matrix, Vec3, larger, smaller};

/// The field may put a point this much too near to the solid.
const FIELD_ERROR: f32 = 0.5;

/// And this much where voxels were set for thin things, since those stand out from the mesh.
const THIN_FIELD_ERROR: f32 = 1.0;

/// Snapping and rounding move the mesh and the parts by less than this.
const OUTPUT_ERROR: f32 = 0.05;

/// To enclose, the price of air falls so often by this factor. Lower, a few points in the solid would rule a step.
const CHEAPENINGS: u32 = 4;
const CHEAPENING: f32 = 0.62;

/// The steps after each fall, their points, and their gain. That is low, since what overshoots must be stretched.
const SWELLING_STEPS: u32 = 3;
const SWELLING_POINTS: f32 = 900.0;
const SWELLING_GAIN: f32 = 0.6;

pub(super) fn limit_air(search: &mut Search<'_>) {
    let error = if search.solid.mesh_report.thin_voxels > 0 { THIN_FIELD_ERROR } else { FIELD_ERROR };
    // The smallest part needs one voxel.
    search.air_limit = search.goal.nearness.map(|nearness| larger(nearness - error, 1.0));
    search.cavities = search.air_limit.map_or(search.cavities, |limit| search.solid.field.cavities(limit / 2.0));
}

/// Makes the trial keep the parts as near as they were, if it can.
pub(super) fn stays_near(search: &mut Search<'_>) -> Option<()> {
    let Some(reach) = search.reach else { return Some(()) };
    align_changes(search);
    search.carve_changes()?;
    mend(search, search.cover.changed().grown(reach), reach, Adding::Never)
}

/// How far the parts get from the solid, or it from them.
pub(crate) fn distance(search: &mut Search<'_>) -> f32 {
    let mut farthest = widest_gap(search);
    for index in 0..search.cover.places() {
        let part = *search.cover.get(index);
        farthest = larger(farthest, search.carver().farthest(part));
    }
    // Both figures may be too high, and the search has proved its own.
    search.goal.nearness.map_or(farthest, |kept| smaller(farthest, kept - OUTPUT_ERROR))
}

/// Brings parts and solid within `nearness` of each other. Gives `None` if the parts run out.
pub(super) fn keep_within(search: &mut Search<'_>, nearness: f32) -> Option<()> {
    let Goal { is_open, enclose, .. } = search.goal;
    cheapen_air(search, if enclose { CHEAPENINGS } else { u32::from(!is_open) });
    for index in 0..search.cover.places() {
        let carved = search.carve(&{ *search.cover.get(index) });
        search.cover.set(index, &carved.unwrap_or(Convex::VACANT));
    }
    if is_open {
        // A thin thing gets a part of its own, where a stretch would cost much air.
        mend(search, search.solid.bounds(), nearness, Adding::Always)?;
    }
    close_gaps(search, if enclose { 0.0 } else { nearness - OUTPUT_ERROR })
}

/// Brings the parts within `reach` of all the solid, and keeps them so. Gives `None` if they run out.
pub(super) fn close_gaps(search: &mut Search<'_>, reach: f32) -> Option<()> {
    search.reach = Some(reach);
    mend(search, search.solid.bounds(), reach, Adding::WhereNeeded)
}

/// Gives the parts that did not pay by their volume to things that have none near them, such as a pole.
pub(super) fn spend_spare_parts(search: &mut Search<'_>) {
    if search.cover.count() < search.goal.most && search.reach.is_none() {
        mend(search, search.solid.bounds(), Goal::usual_nearness(search.solid), Adding::Always);
    }
}

/// Stretches the parts over all of the solid. Should that leave one unsound, a part around the grid takes their place.
pub(super) fn enclose(search: &mut Search<'_>) {
    cheapen_air(search, CHEAPENINGS);
    let bounds = search.solid.bounds();
    if mend(search, bounds, 0.0, Adding::Never).is_none() {
        let (middle, half) = ((bounds.low + bounds.high) * 0.5, bounds.size() * 0.5);
        let mut all = Convex::seed(middle, &Matrix::IDENTITY, 0.0, search.goal.max_faces);
        all.planes_mut().iter_mut().for_each(|plane| plane.offset += Vec3(plane.normal.0.map(f32::abs)).dot(half));
        search.polytope.build(&mut all).surely();
        search.cover.clear();
        search.cover.add(&all).surely();
    }
    search.reach = Some(0.0);
}

/// Lets the parts swell, so that little is left to stretch them over.
fn cheapen_air(search: &mut Search<'_>, rounds: u32) {
    for _ in 0..rounds {
        search.air_price *= CHEAPENING;
        let pace = search.pace(SWELLING_STEPS);
        search.climb_all(&Pace { points: SWELLING_POINTS, gain: SWELLING_GAIN, ..pace });
    }
    align_all(search);
}
