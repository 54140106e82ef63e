//! Binary search of a table that is read in place.

/// The last index below `count` that `is_reached`, or 0. Indices that are reached come first.
#[inline]
pub(super) fn last_reached(count: u32, mut is_reached: impl FnMut(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, count);
    while low + 1 < high {
        let middle = low + (high - low) / 2;
        if is_reached(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
