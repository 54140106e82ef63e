//! Snap rounding within a leaf, after which no two of its fragments cross.
//!
//! Every end of a fragment, and every crossing rounded to the lattice, makes its pixel hot, and each fragment is bent
//! through the centres of the hot pixels that it passes (Hobby, "Practical segment intersection with finite precision
//! output", 1999). Fragments stay in their leaf, so the only effect on a neighbour is a new vertex on the shared wall.
//! The next tile cannot be told of one, so crossings are first moved off the seams.

use super::cut_tree::{CutTree, Fragment, Mark};
use super::kd_forest::{KdForest, Search};
use crate::base::FAST_PATHS;
use crate::base::index::{Indexed, NONE};
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::collections::{Ranked, sort_by_rank};
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, along, crossing, passes_pixel};
use crate::tess::input::Stretch;
use crate::tess::quadtree::Child;

/// What snap rounding has done so far.
#[derive(Default)]
pub(crate) struct SnapRounding {
    /// How many vertices were added, and the first.
    pub crossings: u32,
    pub first_crossing: Option<Point>,
    /// Whether one was added to a south or west wall, and so to a leaf that may be finished.
    pub reached_back: bool,
}

impl SnapRounding {
    /// `order` is working room.
    #[cold]
    pub fn round(
        &mut self,
        cuts: &mut CutTree<'_>,
        leaf: Child,
        square: &Square,
        order: &mut List<'_, Ranked>,
    ) -> Result<(), Stop> {
        if cuts.domain.touches_seam(square) {
            self.step_off_seams(cuts, leaf, square)?;
        }
        let hot = find_hot_pixels(cuts, leaf, square, order)?;
        // The order in which they were found depends on the search.
        sort_by_rank(order);
        for at in order.iter().map(|crossing| Point::unpack(crossing.rank)) {
            self.crossings = self.crossings.wrapping_add(1);
            self.first_crossing.get_or_insert(at);
            self.add_vertex(cuts, square, at)?;
        }
        let mut next = cuts.first_fragment(leaf);
        while let Some(fragment) = cuts.fragments.at(next) {
            *cuts.fragments.at_mut(next).or_internal()? = bend(cuts, hot, &fragment, order)?;
            next = fragment.next;
        }
        Ok(())
    }

    /// Makes each fragment leave a seam by one step straight inward, after which none cross within that step.
    fn step_off_seams(&mut self, cuts: &mut CutTree<'_>, leaf: Child, square: &Square) -> Result<(), Stop> {
        let mut index = cuts.first_fragment(leaf);
        while let Some(Fragment { stretch, next: following }) = cuts.fragments.at(index) {
            let (from, to) = (cuts.domain.off_seams(stretch.from), cuts.domain.off_seams(stretch.to));
            if stretch.from != stretch.to && !square.share_a_wall(stretch.from, stretch.to) {
                let mut next = following;
                for &(step, inner) in &[(Stretch { to: from, ..stretch }, from), (Stretch { from: to, ..stretch }, to)]
                {
                    if step.from != step.to {
                        next = cuts.fragments.add(Fragment { stretch: step, next })?;
                        self.add_vertex(cuts, square, inner)?;
                    }
                }
                *cuts.fragments.at_mut(index).or_internal()? =
                    Fragment { stretch: Stretch { from, to, ..stretch }, next };
            }
            index = following;
        }
        Ok(())
    }

    fn add_vertex(&mut self, cuts: &mut CutTree<'_>, square: &Square, at: Point) -> Result<(), Stop> {
        debug_assert_eq!(cuts.domain.off_seams(at), at);
        self.reached_back |= square.is_on_low_wall(at);
        cuts.mark(at, Mark::Added)
    }
}

/// Gives the root of a tree that has each hot pixel once, and lists those that only a crossing makes hot.
fn find_hot_pixels(
    cuts: &mut CutTree<'_>,
    leaf: Child,
    square: &Square,
    crossings: &mut List<'_, Ranked>,
) -> Result<u32, Stop> {
    let fragments = plant_fragments(cuts, leaf, square)?;
    let (forest, mut hot) = (&mut cuts.forest, NONE);
    let count = forest.len();
    heat_ends(forest, count, square, &mut hot)?;

    crossings.truncate(0);
    for index in 0..count {
        // Of two fragments that cross, the smaller starts within its extent of the larger, and not east of it.
        let ends = *forest.ends(index).or_internal()?;
        let search = &mut Search::new(fragments, &ends, extent(&ends)).west_of(ends[1].x);
        while let Some(other) = forest.next(search) {
            if extent(other) <= extent(&ends)
                && let Some(at) = crossing(ends, *other)
                && forest.add(&mut hot, square, &[at; 2])?
            {
                crossings.push(Ranked { rank: at.packed(), value: 0 })?;
            }
        }
    }
    Ok(hot)
}

/// Makes the distinct fragments of a leaf the only tree of the forest, and gives its root.
fn plant_fragments(cuts: &mut CutTree<'_>, leaf: Child, square: &Square) -> Result<u32, Stop> {
    cuts.forest.clear();
    let (mut root, mut next) = (NONE, cuts.first_fragment(leaf));
    while let Some(fragment) = cuts.fragments.get(next as usize) {
        let Stretch { from, to, .. } = fragment.stretch.forward();
        cuts.forest.add(&mut root, square, &[from, to])?;
        next = fragment.next;
    }
    Ok(root)
}

/// Adds the ends of the forest's first `count` nodes to the tree of hot pixels.
fn heat_ends(forest: &mut KdForest<'_>, count: u32, square: &Square, hot: &mut u32) -> Result<(), Stop> {
    let mut last = [Point::new(-1, -1); 2];
    for index in 0..count {
        let ends = *forest.ends(index).or_internal()?;
        // Most fragments share an end with the one before.
        for &at in ends.iter().filter(|&at| !(FAST_PATHS && last.contains(at))) {
            forest.add(hot, square, &[at; 2])?;
        }
        last = ends;
    }
    Ok(())
}

/// The longer side of the box round a forward fragment.
fn extent([from, to]: &[Point; 2]) -> i32 {
    (to.x - from.x).max((to.y - from.y).abs())
}

/// Breaks a fragment at the hot pixels that it passes. Gives the part to take its place, which leads to the others.
fn bend(cuts: &mut CutTree<'_>, hot: u32, fragment: &Fragment, order: &mut List<'_, Ranked>) -> Result<Fragment, Stop> {
    let Stretch { mut from, to, border } = fragment.stretch.forward();
    order.truncate(0);
    let search = &mut Search::new(hot, &[from, to], 0);
    while let Some(&[at, _]) = cuts.forest.next(search) {
        if at != from && at != to && passes_pixel(from, to, at) {
            order.push(Ranked { rank: along(from, to, at) as u64, value: at.packed() })?;
        }
    }
    sort_by_rank(order);
    let mut next = fragment.next;
    for to in order.iter().map(|pixel| Point::unpack(pixel.value)) {
        next = cuts.fragments.add(Fragment { stretch: Stretch { from, to, border }, next })?;
        from = to;
    }
    Ok(Fragment { stretch: Stretch { from, to, border }, next })
}
