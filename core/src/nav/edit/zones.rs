//! Changes to a live world's table of zones.

use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::nav::bake::store::Store;
use crate::nav::blob::body::long;
use crate::nav::blob::box_tree::{BoxTree, RECORDS_PER_BOX, Record, box_of, record, value_of};
use crate::nav::blob::directory::ZONES;
use crate::nav::blob::zones::{MAX_ZONES, PLAIN_RATE, ZoneState, Zones};
use crate::nav::geometry::Bounds;

/// The voxels and the state of a zone that has not been removed.
pub(super) fn find(zones: &Zones<'_>, number: u32) -> Result<(Bounds, ZoneState), Error> {
    let zone = zones.tree.boxes().at(number).map(|zone| (box_of(&zone), ZoneState(value_of(&zone))));
    zone.filter(|&(_, state)| state != ZoneState::REMOVED).ok_or(Error::BadIndex)
}

/// The lowest number that no zone has.
pub(super) fn free_number(zones: &Zones<'_>) -> Result<u32, Error> {
    (0..MAX_ZONES).find(|&number| find(zones, number).is_err()).ok_or(Error::OutOfRange)
}

/// Adds a copy of the table with one zone set, and gives its address and the number of zones in it.
pub(super) fn add_table(store: &mut Store<'_>, number: u32, zone: Record) -> Result<[u32; 2], Error> {
    let (body, draft) = store.draft();
    let old = Zones::of(body).tree.boxes();
    let count = old.len().max(number as usize + 1);
    let len = 1 + 2 * RECORDS_PER_BOX * count;
    let (summary, records) = draft.spare.get_mut(..len).and_then(<[_]>::split_first_mut).ok_or(Error::Full)?;
    let records: &mut [Record] = records.as_chunks_mut().0;
    records.iter_mut().zip(old).for_each(|(new, old)| *new = *old);
    *records.at_mut(number).or_internal()? = zone;
    *summary = long(summed_up(BoxTree::build(records)).summary());
    Ok([store.keep(len), count as u32])
}

fn summed_up(tree: BoxTree<'_>) -> Zones<'_> {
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

/// Changes the state of a zone in place. Only a change of its rate looks at the other zones.
pub(super) fn set_state(
    store: &mut Store<'_>,
    number: u32,
    change: impl Fn(ZoneState) -> ZoneState,
) -> Result<(), Error> {
    let ((voxels, old), address) = (find(&Zones::of(store.body()), number)?, store.body().half(ZONES, 0));
    let new = change(old);
    store.write(address + 1 + 2 * number, record(&voxels, new.0));
    let mut zones = Zones::of(store.body());
    zones.closed = zones.closed.wrapping_add(new.is_closed().into()).wrapping_sub(old.is_closed().into());
    let summary = if new.rate() == old.rate() { zones } else { summed_up(zones.tree) }.summary();
    store.write(address, [long(summary)]);
    Ok(())
}
