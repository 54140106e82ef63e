//! The `fit` method: how many boxes to add, and when to stop.

pub(crate) mod distance;
pub(crate) mod free_space;
pub(crate) mod leaks;
pub(crate) mod refine;
pub(crate) mod search;
pub(crate) mod sheets;
pub(crate) mod thin_parts;

use crate::Error;
use crate::boxes::cover::Counts;
use crate::boxes::fit::leaks as seal;
use crate::boxes::fit::search::{SOLID_WORTH, Search, Sharing};
use crate::boxes::fit::thin_parts::{close_gaps, widest_gap};
use crate::boxes::prepare::blur::Blur;
use crate::boxes::prepare::voxel_box::Cells;
use crate::math::int::div_floor;

/// One, as an IoU.
pub(crate) const WHOLE: i64 = 1 << 16;

/// With no goal given, boxes are added up to this many, and while one adds this part of the solid.
const USUAL_BOXES: usize = 32;
const LEAST_GAIN: u64 = 400;

/// Slanted sheets take more boxes, in eighths of the usual count: so many spread over them, and so many in all.
const SPREAD_EIGHTHS: usize = 14;
const SEALED_EIGHTHS: usize = 15;

/// How often a target is raised because boxes for thin parts pulled the IoU back under it.
const MOST_ROUNDS: u32 = 8;

/// About a millisecond on a desktop.
const WORK_PER_EFFORT: u64 = 50_000;

/// The work that carving and settling may take before they are held to half of all.
const FREE_TIDYING: u64 = 40 * WORK_PER_EFFORT;

/// A price at which no box takes any air.
const NO_AIR: i64 = 1 << 34;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub max_boxes: Option<usize>,
    pub iou: Option<i64>,
    pub enclose: bool,
    pub effort: u32,
    /// The voxels of the solid itself. To enclose it, the grid holds more.
    pub volume: u32,
    pub blur: Blur,
    /// The mesh has faces along the axes only, so an exact cover is worth a try.
    pub blocky: bool,
}

impl Goal {
    /// Whether the caller gave neither a count nor an IoU.
    pub fn is_open(&self) -> bool {
        self.max_boxes.is_none() && self.iou.is_none()
    }

    /// Whether passages must stay open, and leaks be closed.
    pub fn keeps_passages(&self) -> bool {
        self.is_open() && !self.enclose
    }

    /// The mesh's volume, and what boxes that hold these voxels hold of it.
    #[inline(never)]
    pub fn against_mesh(&self, Counts { solid, air }: Counts) -> (i32, Counts) {
        let volume = self.volume as i32;
        // Enclosing boxes hold the whole solid, and the voxels around it that the grid adds are excess.
        let held = if self.enclose { volume } else { solid };
        self.blur.sharpen(volume, Counts { solid: held, air: air + solid - held })
    }

    fn iou_of(&self, covered: Counts) -> i64 {
        let (volume, Counts { solid, air }) = self.against_mesh(covered);
        div_floor(i64::from(solid) * WHOLE, (volume + air) as u64)
    }

    /// Whether there is a target, and boxes that hold these voxels reach it.
    fn is_reached(&self, covered: Counts) -> bool {
        self.iou.is_some_and(|target| self.iou_of(covered) >= target)
    }

    /// What one phase of the search may spend.
    pub fn work(&self) -> u64 {
        u64::from(self.effort) * WORK_PER_EFFORT
    }
}

pub(crate) fn fit(search: &mut Search<'_, '_>, goal: &Goal) -> Result<(), Error> {
    if goal.blocky && goal.iou.is_none_or(|target| target == WHOLE) && cover_exactly(search, goal) {
        return Ok(());
    }
    if goal.keeps_passages() {
        // What is a gap away along each axis is √3 gaps away.
        let slack = (widest_gap(search) * 7 / 4).max(3);
        // Among nodes the unit is known: nobody walks through a lamp shade.
        let least_radius = if search.nodes.is_used() { search.nodes.quarter_node() } else { 0 };
        search.keep_space_free(free_space::Limits { slack, least_radius })?;
    }
    if goal.enclose {
        return enclose(search, goal);
    }
    let mut aim = *goal;
    for _ in 0..MOST_ROUNDS {
        raise_iou(search, &aim);
        let was_reached = aim.is_reached(search.covered);
        if goal.max_boxes.is_none() || goal.iou.is_some() {
            close_gaps(search, goal.max_boxes.unwrap_or(usize::MAX), goal.iou.is_some());
        }
        // Boxes for thin parts take air, so the others must aim higher.
        let shortfall = goal.iou.unwrap_or(0) - goal.iou_of(search.covered);
        if !was_reached || shortfall <= 0 {
            break;
        }
        aim.iou = aim.iou.map(|iou| (iou + shortfall + WHOLE / 256).min(WHOLE));
    }
    if goal.is_open() {
        seal::close_leaks(search, usual_count(search) * SEALED_EIGHTHS / 8);
    }
    Ok(())
}

/// Adds boxes and improves them, for the IoU alone.
#[inline]
fn raise_iou(search: &mut Search<'_, '_>, goal: &Goal) {
    search.sharing = Sharing::BreaksTies;
    add_boxes(search, goal, goal.max_boxes.unwrap_or(search.cover.boxes.capacity()));
    let usual = usual_count(search);
    if search.knows_free_space() && seal::has_many_leaks(search) {
        seal::spread(search, usual * SPREAD_EIGHTHS / 8, least_score(goal, usual));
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
        let end = search.cover.work + 4 * FREE_TIDYING;
        for index in 0..search.len() {
            if search.cover.work < end {
                search.give_up_shared_air(index);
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

fn update_price(search: &mut Search<'_, '_>, goal: &Goal) {
    if !goal.enclose {
        // The first boxes are priced as if the fit were half done, or they would swallow what later ones need.
        search.air_price = fair_price(search, goal).max(SOLID_WORTH / 2);
    }
}

/// The boxes that are usual for an object of this size: more where it spans many nodes.
fn usual_count(search: &Search<'_, '_>) -> usize {
    USUAL_BOXES.max(2 * search.nodes.regions())
}

/// What one of about `count` boxes must score, with no goal given.
fn least_score(goal: &Goal, count: usize) -> i64 {
    div_floor(i64::from(goal.volume) * SOLID_WORTH * USUAL_BOXES as i64, LEAST_GAIN * count.max(1) as u64)
}

fn add_boxes(search: &mut Search<'_, '_>, goal: &Goal, limit: usize) {
    let unguided = goal.is_open();
    let limit = if unguided { limit.min(usual_count(search)) } else { limit };
    let least_score = if unguided { least_score(goal, limit) } else { 1 };
    let (mut misses, mut tidying, start) = (0, 0, search.cover.work);
    while search.len() < limit && misses < 4 {
        if !goal.enclose && goal.is_reached(search.covered) {
            return;
        }
        update_price(search, goal);
        let best = search.best_new_box(6, Cells::NONE).filter(|&(_, score)| score >= least_score);
        let score_to_beat = best.map_or(least_score, |(_, score)| score);
        // Hundreds of boxes disturb each other so much that tidying after each would take nearly all the time.
        let before = search.cover.work;
        let may_tidy = tidying < FREE_TIDYING + (before - start) / 2;
        let carved =
            (best.is_none() || (may_tidy && search.len() % 4 == 1)) && carve(search, score_to_beat, limit, misses);
        let added = carved || best.is_some_and(|(cells, _)| search.insert(cells).is_ok());
        misses = if added { 0 } else { misses + 1 };
        if may_tidy {
            search.settle();
        }
        tidying += search.cover.work - before;
    }
    search.settle();
}

/// Replaces a box that spans a hole, such as a doorway, by several around it, if each more gains at least `least_score`.
///
/// No new box could free that air. The box is the one with the most air to itself, after `skip` others.
#[inline(never)]
fn carve(search: &mut Search<'_, '_>, least_score: i64, limit: usize, skip: usize) -> bool {
    let mut airiest = (i32::MAX, 0);
    for _ in 0..skip + 1 {
        let below = core::mem::take(&mut airiest);
        for index in 0..search.len() {
            let share = (search.own_share(index).air, index);
            airiest = if share < below { airiest.max(share) } else { airiest };
        }
    }
    let (count, before, price) = (search.len(), search.covered, search.air_price);
    if i64::from(airiest.0) * price < 4 * least_score {
        return false;
    }
    search.save();
    let hole = search.remove(airiest.1);
    search.air_price = 16 * SOLID_WORTH;
    while search.len() < limit.min(count + 7)
        && let Some((cells, score)) = search.best_new_box(3, hole)
        && score >= least_score
        && search.insert(cells).is_ok()
    {}
    search.air_price = price;
    search.settle();
    let more = search.len().saturating_sub(count) as i64;
    let paid = search.score(search.covered) - search.score(before) >= least_score * more.max(1);
    if !paid {
        search.restore();
    }
    paid
}

fn improve(search: &mut Search<'_, '_>, goal: &Goal) {
    let end = search.cover.work + goal.work();
    let perfect = Counts { solid: goal.volume as i32, air: 0 };
    while search.cover.work < end && search.len() > 0 && search.covered != perfect {
        update_price(search, goal);
        search.refit_some();
    }
}

/// Removes the box that matters least if the target holds without it.
#[inline(never)]
fn drop_weakest(search: &mut Search<'_, '_>, goal: &Goal) -> bool {
    let weakest = (0..search.len()).min_by_key(|&index| search.worth(index));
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

/// Covers the solid and nothing else, if that takes few enough boxes. Otherwise it leaves none.
#[inline(never)]
fn cover_exactly(search: &mut Search<'_, '_>, goal: &Goal) -> bool {
    let limit = goal.max_boxes.unwrap_or(2 * usual_count(search));
    search.air_price = NO_AIR;
    while search.len() < 2 * limit
        && let Some((cells, _)) = search.best_new_box(4, Cells::NONE)
        && search.insert(cells).is_ok()
    {
        search.settle();
    }
    let exact = Counts { solid: goal.volume as i32, air: 0 };
    if search.covered == exact {
        // Refitting keeps the cover whole, and now and then finds a box to spare.
        let end = search.cover.work + goal.work().min(goal.work() / 32 * search.len() as u64);
        while search.cover.work < end && search.len() > 1 {
            search.refit_some();
            if let Some(index) = (0..search.len()).find(|&index| search.own_share(index).solid == 0) {
                search.remove(index);
            }
        }
        search.trim();
    }
    let done = search.covered == exact && search.len() <= limit;
    if !done {
        search.cover.boxes.truncate(0);
        search.covered = Counts::default();
    }
    done
}

/// Covers every voxel: fits as usual, makes air cheaper step by step, and stretches boxes over what is left.
fn enclose(search: &mut Search<'_, '_>, goal: &Goal) -> Result<(), Error> {
    let most = goal.max_boxes.unwrap_or(search.cover.boxes.capacity());
    let mut limit = if goal.iou.is_some() { 1 } else { most };
    loop {
        search.air_price = SOLID_WORTH;
        search.settle_all();
        add_boxes(search, goal, limit);
        for shift in 2..9 {
            search.air_price = SOLID_WORTH >> shift;
            search.settle_all();
            add_boxes(search, goal, limit);
            if shift == 4 || shift == 6 {
                improve(search, goal);
            }
        }
        let whole = stretch_over_rest(search, most, goal.max_boxes.is_none());
        search.trim();
        let reached = whole.is_ok() && (goal.iou.is_none() || goal.is_reached(search.covered));
        if reached || limit >= most {
            return whole;
        }
        limit = most.min(limit.max(search.len()) + 1 + limit / 2);
    }
}

fn stretch_over_rest(search: &mut Search<'_, '_>, most: usize, may_add: bool) -> Result<(), Error> {
    let most_air = if may_add { search.covered.solid / 200 } else { i32::MAX };
    while let Some(voxel) = search.uncovered_voxel() {
        search.take_in(voxel, voxel, most_air, most)?;
        if search.len() > most {
            return Err(Error::TooFewBoxes);
        }
    }
    Ok(())
}
