//! The latest frames, which are kept in rings as they were recorded until keys cover them.

use crate::motion::write::times::KEPT_TIMES;
pub(super) use crate::motion::write::times::{Times, slot};

/// The frames that are kept. More would let keys be chosen further ahead, for 28 bytes a body and frame.
pub(super) const BACKLOG: usize = KEPT_TIMES;

/// One body's ring. All bodies share the ring of ticks.
pub(super) type Poses = [RecordedPose; BACKLOG];

#[derive(Clone, Copy, Default)]
pub(crate) struct RecordedPose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}
