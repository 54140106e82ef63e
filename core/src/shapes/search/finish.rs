//! The last touches, after which the voxels no longer judge the parts.

use super::align::align_and_simplify;
use super::flats::Plates;
use super::nearness::stays_near;
use super::state::Search;
use crate::base::invariant::Invariant;
use crate::shapes::geometry::{Convex, LANES, Lanes, Points, Samples, larger};

/// A part is buried if none of so many points on it, nor a vertex, is farther than this from the others.
const POINTS: f32 = 400.0;
const SHOWING: f32 = 0.1;

/// A part is a splinter if it has under this share of the mean volume, and reaches so far into the air.
const SPLINTER_SHARE: f32 = 0.01;
const SPLINTER_REACH: f32 = 3.0;

/// Aligns the faces once more, those on thin plates too, drops the parts that are then buried, and blunts
/// splinters.
pub(super) fn finish(search: &mut Search<'_>) {
    for index in 0..search.cover.places() {
        change_if_near(search, |search| align_and_simplify(search, index, Plates::Aligned));
    }
    for index in (0..search.cover.places()).rev() {
        let mut part = *search.cover.get(index);
        if search.cover.count() < 2 || search.polytope.build(&mut part).is_none() {
            continue;
        }
        if is_buried(search, &part, index) {
            change_if_near(search, |search| _ = search.cover.remove(index));
        } else if is_splinter(search) {
            let blunt = search.carver().carved(part, SPLINTER_REACH).unwrap_or(Convex::VACANT);
            change_if_near(search, |search| _ = search.cover.set(index, &blunt));
        }
    }
}

/// Moves every face outward.
pub(crate) fn pad(search: &mut Search<'_>, margin: f32) {
    for index in 0..search.cover.places() {
        let mut part = *search.cover.get(index);
        part.planes_mut().iter_mut().for_each(|plane| plane.offset += margin);
        if !part.is_vacant() && search.polytope.build(&mut part).surely_some().is_some() {
            search.cover.set(index, &part);
        }
    }
}

fn change_if_near(search: &mut Search<'_>, change: impl FnOnce(&mut Search<'_>)) {
    search.cover.start_trial();
    change(search);
    let keeps = search.cover.changed_part(0).is_none() || stays_near(search).is_some();
    search.cover.end_trial(keeps);
}

/// Of the part in the search's polytope. It has too little volume for the IoU to see where it goes.
fn is_splinter(search: &Search<'_>) -> bool {
    let reach =
        search.polytope.vertices().iter().fold(0.0, |most, &vertex| larger(most, search.solid.field.at(vertex).0));
    reach > SPLINTER_REACH
        && search.polytope.volume() < SPLINTER_SHARE * search.solid.volume / search.cover.count() as f32
}

/// The search's polytope must be the part's.
fn is_buried(search: &Search<'_>, part: &Convex, index: usize) -> bool {
    let others = search.cover.neighbours(part.bounds.grown(SHOWING), |other| other != index);
    let is_hidden = |points: Points| {
        let heights = others.iter().fold(Lanes::splat(1.0), |least, other| least.min(other.heights(&points, SHOWING)));
        (heights * -1.0).all_above(-SHOWING)
    };
    let density = POINTS / search.polytope.area();
    let on_faces = || search.polytope.faces().flat_map(|face| Samples::new(&face, density, [0.5; 2]));
    // Halfway to the middle too, since the part may fill a hollow among the others.
    search.polytope.vertices().chunks(LANES).map(Points::of).all(is_hidden)
        && on_faces().all(|batch| {
            is_hidden(batch.points) && is_hidden(batch.points.reached_from(part.middle, Lanes::splat(0.5)))
        })
}
