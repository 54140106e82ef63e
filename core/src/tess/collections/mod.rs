pub(super) mod ranked;
pub(super) mod table;
pub(super) mod tally;
