//! Poles, spans, breaks and power.

pub(super) mod breaks;
pub(super) mod cells;
pub(super) mod lists;
pub(super) mod options;
pub(super) mod pick;
pub(super) mod poles;
pub(super) mod power;
pub(super) mod query;
pub(super) mod rotation;
pub(super) mod save;
pub(super) mod spans;
pub(super) mod state;
pub(super) mod touch;
