pub(super) mod cell;
pub(super) mod predicates;
