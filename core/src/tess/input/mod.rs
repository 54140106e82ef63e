pub(super) mod domain;
pub(super) mod lattice;
pub(super) mod read;
