//! Closes the leaks that the best IoU leaves, since a slanted wall, ramp or roof fits best as slats.

use super::moves::{SEEDS_PER_BOX, take_in};
use super::search::{SOLID_WORTH, Search};
use super::sheets::{Crossing, for_each_crossing};
use super::thin_parts::widest_gap;
use crate::boxes::prepare::{Counts, VoxelBox};

/// With more leaks than this part of the solid's voxels, stretching a box over each would take much air.
const MANY_LEAKS: u32 = 100;

/// The price of air falls to this while boxes spread over sheets. A lower one leaves fewer leaks, and a lower IoU.
const SPREADING_PRICE: i64 = SOLID_WORTH / 16;

/// A leak gets a box of its own if a stretch would take more air than this part of the solid.
const DEAREST_STRETCH: u32 = 400;

/// The longest crossing that is looked at, in reaches: a quarter of the longest side.
const THICKEST: u32 = 6;

/// In voxels. With less, the stairs of a slanted sheet would each need a box.
const LEAST_REACH: u32 = 2;

/// A box past the usual count must gain one part in this many of what the others do on average. More parts would leave
/// fewer leaks, for more boxes.
const SPREADING_GAIN: i64 = 4;

/// How far from a sheet a box still stops what crosses it.
fn reach(search: &Search<'_, '_>) -> u32 {
    widest_gap(search).max(LEAST_REACH)
}

/// The ray on which a box would stop what crosses a sheet here, if none does.
fn leak(search: &Search<'_, '_>, crossing: &Crossing, reach: u32) -> Option<VoxelBox> {
    let Search { cover, nodes, .. } = search;
    let is_open = |ray: VoxelBox| !cover.has_box_in(ray);
    if !nodes.domain.contains(crossing.middle()) || !is_open(crossing.voxels()) {
        return None;
    }
    let ray = crossing.ray(reach, &cover.solid).intersection(nodes.domain);
    (is_open(ray) && crossing.is_of_sheet(&cover.solid)).then_some(ray)
}

#[inline(never)]
pub(super) fn has_many_leaks(search: &Search<'_, '_>) -> bool {
    let (solid, reach, mut count) = (&search.cover.solid, reach(search), 0);
    for_each_crossing(solid, THICKEST * reach, &mut |crossing| {
        count += u32::from(leak(search, crossing, reach).is_some());
    });
    count > solid.count(solid.whole) / MANY_LEAKS
}

/// Spreads boxes evenly over the sheets, by making air cheap for a while. Few leaks are left, and small ones.
///
/// Boxes are added up to `usual` while one scores `least_score`. Free space may keep so few from covering the sheets,
/// so more follow while each gains enough.
#[inline(never)]
pub(super) fn spread(search: &mut Search<'_, '_>, usual: usize, least_score: i64) {
    search.air_price = SOLID_WORTH;
    while search.air_price > SPREADING_PRICE {
        search.air_price /= 2;
        search.settle_all();
        while (search.len() < usual || search.air_price == SPREADING_PRICE)
            && let Some((voxels, score)) = search.best_new_box(SEEDS_PER_BOX, VoxelBox::NONE)
            && if search.len() < usual { score >= least_score } else { is_worth_one_more(search, voxels, score) }
            && search.insert(voxels).is_ok()
        {
            search.settle();
        }
    }
}

/// Whether free space hems a new box in, and the box gains enough to go past the usual count.
fn is_worth_one_more(search: &Search<'_, '_>, voxels: VoxelBox, score: i64) -> bool {
    let is_hemmed_in = !search.spares_free_space(voxels.grown(1).intersection(search.nodes.domain));
    is_hemmed_in && SPREADING_GAIN * score * search.len() as i64 >= search.score(search.covered)
}

/// Stretches boxes, or adds some, until each ray along an axis that crosses a sheet meets one. Past `usual` boxes, any
/// stretch that spares the free space comes before a new box.
#[inline(never)]
pub(super) fn close_leaks(search: &mut Search<'_, '_>, usual: usize) {
    let (solid, reach, before) = (search.cover.solid, reach(search), search.covered);
    let most_air = (solid.count(solid.whole) / DEAREST_STRETCH) as i32;
    let most_boxes = match search.capacity() {
        _ if !search.knows_free_space() => usize::MAX,
        // Narrow passages took more than the usual boxes already, and a few more spare much air.
        capacity if search.len() > usual => capacity,
        capacity => capacity.min(usual),
    };
    for_each_crossing(&solid, THICKEST * reach, &mut |crossing: &Crossing| {
        search.cover.is_sealed = search.cover.is_sealed || crossing.is_of_sheet(&solid);
        if let Some(ray) = leak(search, crossing, reach) {
            // With no box left, a leak is the lesser harm than a closed passage.
            _ = take_in(search, ray, crossing.middle(), most_air, most_boxes);
        }
    });
    if search.covered != before {
        search.settle_all();
        for index in (0..search.len()).rev() {
            if search.own_share(index) == Counts::ZERO {
                search.remove(index);
            }
        }
    }
}
