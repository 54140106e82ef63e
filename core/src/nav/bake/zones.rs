//! Writes a table of zones. It is a function of the zones that there are, whatever came and went before.

use super::store::Store;
use super::tally::Tally;
use crate::Error;
use crate::base::index::Indexed;
use crate::nav::blob::body::{Body, Long, long};
use crate::nav::blob::box_tree::{BoxTree, RECORDS_PER_BOX, Record, box_of, value_of};
use crate::nav::blob::directory::ZONES;
use crate::nav::blob::zones::{PLAIN_RATE, ZoneState, Zones};
use crate::nav::geometry::Bounds;

/// What holds the place of a zone that was removed, while a later one is left.
pub(crate) const NO_ZONE: Record = [[0; 8]; 2];

const WORDS_PER_ZONE: u32 = (RECORDS_PER_BOX * size_of::<Record>() / size_of::<Long>()) as u32;

/// The words in a table of `count` zones.
pub(crate) fn table_words(count: u32) -> u32 {
    1 + WORDS_PER_ZONE * count
}

/// The zones of a world that is baked anew. Behind `dyn`, their code is not linked for a bake of voxels.
pub(crate) trait Table {
    fn copy_into(&self, store: &mut Store<'_>) -> Result<(), Error>;
    fn add_to(&self, tally: &mut Tally, world: &Bounds);
}

impl Table for Zones<'_> {
    fn copy_into(&self, store: &mut Store<'_>) -> Result<(), Error> {
        write_table(store, self.count(), &|_, number| record_of(self, number))
    }

    fn add_to(&self, tally: &mut Tally, world: &Bounds) {
        tally.add_words(table_words(self.count()));
        self.tree.boxes().iter().for_each(|zone| tally.add_box(&box_of(zone), world));
    }
}

/// Gives the store a table of the zones that are numbered below `end`. `zone` may read the store's old one.
pub(crate) fn write_table(
    store: &mut Store<'_>,
    end: u32,
    zone: &dyn Fn(Body<'_>, u32) -> Record,
) -> Result<(), Error> {
    let (body, draft) = store.draft();
    let count = (0..end).rfind(|&number| zone(body, number) != NO_ZONE).map_or(0, |last| last + 1);
    let (len, mut address) = (table_words(count) as usize, 0);
    if count > 0 {
        let (summary, records) = draft.spare.get_mut(..len).and_then(<[_]>::split_first_mut).ok_or(Error::Full)?;
        let records: &mut [Record] = records.as_chunks_mut().0;
        records.iter_mut().zip(0..count).for_each(|(record, number)| *record = zone(body, number));
        *summary = long(summed_up(BoxTree::build(records)).summary());
        address = store.keep(len);
    }
    store.write(ZONES, [long([address, count])]);
    Ok(())
}

/// The record of the zone with this number.
pub(crate) fn record_of(zones: &Zones<'_>, number: u32) -> Record {
    zones.tree.boxes().at(number).unwrap_or(NO_ZONE)
}

/// Counts what the first word of a table holds.
pub(crate) fn summed_up(tree: BoxTree<'_>) -> Zones<'_> {
    let mut zones = Zones { tree, ..Zones::default() };
    for state in tree.boxes().iter().map(|zone| ZoneState(value_of(zone))) {
        zones.closed += u16::from(state.is_closed());
        if state.has_cost() {
            zones.priced += 1;
            zones.discount = zones.discount.max(PLAIN_RATE.saturating_sub(state.rate()) as u16);
        }
    }
    zones
}
