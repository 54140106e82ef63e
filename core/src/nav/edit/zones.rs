//! Changes to a live world's table of zones.

use crate::Error;
use crate::nav::bake::store::Store;
use crate::nav::bake::zones::{record_of, summed_up, write_table};
use crate::nav::blob::body::{Body, long};
use crate::nav::blob::box_tree::{Record, box_of, record, value_of};
use crate::nav::blob::directory::ZONES;
use crate::nav::blob::zones::{MAX_ZONES, ZoneState, Zones};
use crate::nav::geometry::Bounds;

/// The voxels and the state of a zone that has not been removed.
pub(super) fn find(zones: &Zones<'_>, number: u32) -> Result<(Bounds, ZoneState), Error> {
    let zone = &record_of(zones, number);
    match ZoneState(value_of(zone)) {
        ZoneState::REMOVED => Err(Error::BadIndex),
        state => Ok((box_of(zone), state)),
    }
}

/// The lowest number that no zone has.
#[inline(never)] // Here and below: their locals would lie on the stack under the edit.
pub(super) fn free_number(zones: &Zones<'_>) -> Result<u32, Error> {
    (0..MAX_ZONES).find(|&number| find(zones, number).is_err()).ok_or(Error::OutOfRange)
}

/// Replaces the table by a copy with one zone set.
#[inline(never)]
pub(super) fn set_record(store: &mut Store<'_>, number: u32, zone: &Record) -> Result<(), Error> {
    let [address, count] = store.body().halves(ZONES);
    if count > 0 {
        store.retire(address);
    }
    let record = &|body: Body<'_>, own| if own == number { *zone } else { record_of(&Zones::of(body), own) };
    write_table(store, count.max(number + 1), record)
}

/// Sets the state of a zone in place, and says whether that changed it. Only a new rate looks at the other zones.
pub(super) fn set_state(
    store: &mut Store<'_>,
    number: u32,
    change: impl Fn(ZoneState) -> ZoneState,
) -> Result<bool, Error> {
    let ((voxels, old), address) = (find(&Zones::of(store.body()), number)?, store.body().half(ZONES, 0));
    let new = change(old);
    store.write(address + 1 + 2 * number, record(&voxels, new.0));
    let mut zones = Zones::of(store.body());
    zones.closed = zones.closed.wrapping_add(new.is_closed().into()).wrapping_sub(old.is_closed().into());
    let summary = if new.rate() == old.rate() { zones } else { summed_up(zones.tree) }.summary();
    store.write(address, [long(summary)]);
    Ok(new != old)
}
