//! One change to a live world, which is made whole or not at all.

use super::flood::Listed;
use super::regions::mend_regions;
use super::zones::set_record;
use crate::Error;
use crate::base::invariant::Invariant;
use crate::nav::bake::atlas::Atlas;
use crate::nav::bake::brush::Brush;
use crate::nav::bake::charts::rebuild_chart;
use crate::nav::bake::sector::Sector;
use crate::nav::bake::store::Store;
use crate::nav::bake::tally::{Refusal, Tally};
use crate::nav::bake::tree::paint;
use crate::nav::bake::zones::table_words;
use crate::nav::blob::body::{Body, Long, long};
use crate::nav::blob::box_tree::Record;
use crate::nav::blob::chart::Chart;
use crate::nav::blob::directory::{EDITION, Entry, MAX_RADII, ZONES};
use crate::nav::blob::octree::SECTOR;
use crate::nav::geometry::Bounds;

/// The spare words that each chamber needs while regions are mended.
const WORDS_PER_CHAMBER: u32 = (size_of::<Listed>() / size_of::<Long>()) as u32;
/// A group that is rebuilt is guessed to take this many times its old words, with its blocks' heads and its branches.
const GROWTH: u32 = 3;

/// The spare words that a world needs for any change.
pub(super) fn reserve(body: Body<'_>) -> u32 {
    (0..body.chart_count()).map(|number| body.entry(number).chambers * WORDS_PER_CHAMBER).max().unwrap_or(0)
}

/// Makes the views and searches of a world outdated.
pub(super) fn raise_edition(store: &mut Store<'_>) {
    let [edition, charts] = store.body().halves(EDITION);
    store.write(EDITION, [long([edition.wrapping_add(1), charts])]);
}

pub(super) struct Change<'a> {
    pub store: Store<'a>,
    pub world: &'a Bounds,
    /// That of the octree.
    pub root: &'a mut u64,
    pub sector: &'a mut Sector,
    /// Those of the new charts, until all are built.
    pub entries: &'a mut [Entry; MAX_RADII + 1],
    /// The voxels that may change, or whose zones may.
    pub area: Bounds,
}

impl Change<'_> {
    pub fn paint(&mut self, brush: &mut dyn Brush) -> Result<(), Refusal> {
        let (mut tally, old) = (Tally::default(), (self.world, *self.root));
        let painted = paint(&mut self.store, old, (brush, &self.area), self.sector, &mut tally);
        let outcome = match painted.surely() {
            Some(root) if root == *self.root => Ok(()),
            Some(root) => self.rechart(root),
            None => Err(Error::Full),
        };
        self.end(outcome, &mut tally)
    }

    /// Adds or removes the zone that covers the area.
    pub fn set_zone(&mut self, number: u32, zone: &Record) -> Result<(), Refusal> {
        let (mut tally, old @ [_, count]) = (Tally::default(), self.store.body().halves(ZONES));
        let outcome = set_record(&mut self.store, number, zone).and_then(|()| self.rechart(*self.root));
        if outcome.is_err() {
            self.store.write(ZONES, [long(old)]);
        }
        tally.add_words(table_words(count + 1));
        self.end(outcome, &mut tally)
    }

    /// Builds each chart for a new octree, and switches over if all fit.
    #[inline(never)] // Its locals would lie on the stack under the octree's recursion.
    fn rechart(&mut self, root: u64) -> Result<(), Error> {
        let (charts, mut most_chambers) = (0..self.store.body().chart_count(), 0);
        for (entry, number) in self.entries.iter_mut().zip(charts.clone()) {
            *entry = self.store.body().entry(number);
            let old_chambers = entry.chambers;
            let added = rebuild_chart(&mut self.store, (self.world, root), entry, &self.area, self.sector)?;
            most_chambers = most_chambers.max(old_chambers + added);
        }
        if self.store.split().1.len() < (most_chambers * WORDS_PER_CHAMBER) as usize {
            return Err(Error::Full);
        }
        *self.root = root;
        raise_edition(&mut self.store);
        charts.into_iter().try_for_each(|number| self.switch_chart(number)).or_internal()
    }

    #[inline(never)]
    fn switch_chart(&mut self, number: u32) -> Result<(), Error> {
        let (old, entry) = (self.store.body().entry(number).root, self.entries.get_mut(number as usize).or_internal()?);
        let (mut atlas, list) = Atlas::of(&mut self.store, self.world, entry.girth());
        mend_regions(&mut atlas, list.as_chunks_mut().0, entry, old)?;
        self.store.write(Entry::address(number), entry.words());
        Ok(())
    }

    #[inline(never)]
    fn end(&mut self, outcome: Result<(), Error>, tally: &mut Tally) -> Result<(), Refusal> {
        self.store.end_change(outcome.is_ok());
        outcome.map_err(|error| {
            let body = self.store.body();
            tally.add_words(self.store.top + reserve(body));
            tally.add_words(self.charted_words().saturating_mul(GROWTH));
            tally.add_box(&self.area, self.world);
            tally.refusal(error, &self.store, self.world, &body.radii(body.chart_count()))
        })
    }

    /// The words of the groups that the change may rebuild.
    fn charted_words(&self) -> u32 {
        let (body, mut words) = (self.store.body(), 0);
        for entry in (0..body.chart_count()).map(|number| body.entry(number)) {
            let chart = Chart::new(body, entry.root, entry.girth(), self.world);
            for group in chart.groups_in(&chart.girth.stations_around(&self.area).grown(SECTOR)) {
                words += (group.words(body).len() + group.cells(body).len()) as u32;
            }
        }
        words
    }
}
