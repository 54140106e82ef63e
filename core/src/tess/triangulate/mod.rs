pub(super) mod balanced;
pub(super) mod builder;
pub(super) mod front;
pub(super) mod leaves;
pub(super) mod placed_cell;
pub(super) mod scan;
pub(super) mod uncut;
pub(super) mod walk;
