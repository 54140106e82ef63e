//! The one type of item that this module sorts, so that one list and one copy of the sort serve every stage.

use crate::math::sort::sort_by;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked {
    pub rank: u64,
    pub value: u64,
}

pub(crate) fn sort_by_rank(items: &mut [Ranked]) {
    sort_by(items, |a, b| a.rank < b.rank);
}
