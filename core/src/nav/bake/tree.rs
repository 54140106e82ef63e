//! Builds the octree that a brush makes of an old one, in one depth-first pass. What it leaves alone is shared.

use super::brush::{Brush, Stroke};
use super::ledger::BLOCK_HEAD;
use super::sector::{Sector, brick, copy_into, corner_count, set_free};
use super::store::Store;
use super::tally::Tally;
use crate::Error;
use crate::nav::blob::octree::{
    ALL_CHILDREN, BRICK_LEVEL, Content, EMPTY, FULL, Octree, SECTOR_LEVEL, branch, child_content, children_address,
    root_level,
};
use crate::nav::geometry::{Bounds, Point, octant};

/// The root of a world that is all blocked. No other branch has only full children.
pub(crate) const FULL_ROOT: u64 = branch(ALL_CHILDREN, 0, 0);

struct Painter<'a, 'b> {
    store: &'a mut Store<'b>,
    world: &'a Bounds,
    old_root: u64,
    brush: &'a mut dyn Brush,
    /// The voxels that the brush covers.
    area: &'a Bounds,
    sector: &'a mut Sector,
    tally: &'a mut Tally,
    /// When the store is full, the pass goes on for the tally's sake. What it builds then means nothing.
    is_full: bool,
    /// What the brush failed with. The rest of the world is then passed over.
    outcome: Result<(), Error>,
}

/// Gives the new root's word, or `None` if the store is full. An error is the brush's.
#[inline(never)] // Its locals would lie on the stack under the charts' recursions.
pub(crate) fn paint(
    store: &mut Store<'_>,
    (world, old_root): (&Bounds, u64),
    (brush, area): (&mut dyn Brush, &Bounds),
    sector: &mut Sector,
    tally: &mut Tally,
) -> Result<Option<u64>, Error> {
    let mut painter = Painter { store, world, old_root, brush, area, sector, tally, is_full: false, outcome: Ok(()) };
    let content = painter.build(&[0; 3], root_level(world), if old_root == FULL_ROOT { FULL } else { old_root });
    painter.outcome?;
    Ok((!painter.is_full).then_some(if content == FULL { FULL_ROOT } else { content }))
}

impl Painter<'_, '_> {
    /// Recurses once for each level above a brick, so at most 12 deep. To keep the stack low, its steps are not inlined.
    fn build(&mut self, origin: &Point, level: u32, old: Content) -> Content {
        if level >= SECTOR_LEVEL
            && let Some(content) = self.survey(origin, level, old)
        {
            if content != old {
                self.retire_all(old, level);
            }
            return self.tallied(origin, level, content);
        }
        let (mut children, mut common) = ([EMPTY; 8], FULL);
        for (content, child) in children.iter_mut().zip(0..) {
            let corner = octant(origin, child, 1 << (level - 1));
            if self.world.contains(&corner) {
                *content = match level - 1 {
                    BRICK_LEVEL => self.brick(&corner),
                    below => self.build(&corner, below, child_content(self.store.body(), old, child)),
                };
                common &= *content;
            }
        }
        let content = self.merge((common != FULL).then_some(&children), old);
        self.tallied(origin, level, content)
    }

    #[inline(never)]
    fn tallied(&mut self, origin: &Point, level: u32, content: Content) -> Content {
        if level >= SECTOR_LEVEL
            && let covered = Bounds::cube(origin, level, self.area)
            && !covered.is_empty()
        {
            self.tally.add_cube(content, &covered, self.world);
        }
        content
    }

    /// The new content of a cube, if it is the old one or all of a kind. If not, a sector's voxels are then at hand.
    #[inline(never)]
    fn survey(&mut self, origin: &Point, level: u32, old: Content) -> Option<Content> {
        let covered = Bounds::cube(origin, level, self.area);
        if covered.is_empty() || self.outcome.is_err() {
            return Some(old);
        }
        let stroke = self.brush.survey(&covered, level).unwrap_or_else(|error| {
            self.outcome = Err(error);
            Stroke::Miss
        });
        let is_all_covered = covered == Bounds::cube(origin, level, self.world);
        match stroke {
            Stroke::Miss => return Some(old),
            Stroke::Carve if is_all_covered || old == EMPTY => return Some(EMPTY),
            Stroke::Fill if is_all_covered || old == FULL => return Some(FULL),
            _ if level == SECTOR_LEVEL => self.paint_sector(origin, old, &covered, stroke),
            _ => {}
        }
        None
    }

    #[inline(never)]
    fn paint_sector(&mut self, origin: &Point, old: Content, covered: &Bounds, stroke: Stroke) {
        *self.sector = Sector::default();
        if old != FULL {
            let tree = Octree { voxels: *self.world, body: self.store.body(), root: self.old_root };
            copy_into(self.sector, origin, &tree, &Bounds::cube(origin, SECTOR_LEVEL, self.world));
        }
        match stroke {
            Stroke::Mixed => self.brush.paint(covered, self.sector),
            _ => set_free(self.sector, covered, stroke == Stroke::Carve),
        }
        self.tally.add_corners(corner_count(self.sector));
    }

    #[inline(never)]
    fn brick(&self, origin: &Point) -> Content {
        brick(self.sector, origin, &self.world.hi).unwrap_or(FULL)
    }

    /// Writes the words of a cube's mixed children, of which a full cube has none. Those outside the world are empty.
    #[inline(never)]
    fn merge(&mut self, children: Option<&[Content; 8]>, old: Content) -> Content {
        let is_as_before = |(&content, child)| content == child_content(self.store.body(), old, child);
        if children.is_some_and(|children| children.iter().zip(0..).all(is_as_before)) {
            return old;
        }
        children_address(old).inspect(|&address| self.store.retire(address));
        let Some(children) = children else { return FULL };
        let mask =
            |passes: fn(Content) -> bool| children.iter().rfold(0, |mask, &child| mask << 1 | u8::from(passes(child)));
        let (occupied, mixed) = (mask(|child| child != EMPTY), mask(is_mixed));
        if mixed == 0 {
            return branch(occupied, 0, 0);
        }
        self.tally.add_words(BLOCK_HEAD + mixed.count_ones());
        let address =
            self.store.add(children.iter().filter(|&&child| is_mixed(child)).map(|child| child.to_le_bytes()));
        self.is_full |= address.is_err();
        branch(occupied, mixed, address.unwrap_or(0))
    }

    /// Recurses as deep as [`Self::build`].
    fn retire_all(&mut self, content: Content, level: u32) {
        if level > BRICK_LEVEL
            && let Some(address) = children_address(content)
        {
            self.store.retire(address);
            (0..8).for_each(|child| self.retire_all(child_content(self.store.body(), content, child), level - 1));
        }
    }
}

fn is_mixed(content: Content) -> bool {
    content != EMPTY && content != FULL
}
