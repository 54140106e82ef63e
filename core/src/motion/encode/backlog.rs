//! The latest frames, which are kept in rings as they were recorded until keys cover them.

/// The frames that are kept. More would let keys be chosen further ahead, for 28 bytes a body and frame.
pub(super) const BACKLOG: usize = 64;

/// One body's ring, and the ring of ticks that all bodies share.
pub(super) type Poses = [RecordedPose; BACKLOG];
pub(super) type Times = [i64; BACKLOG];

#[derive(Clone, Copy, Default)]
pub(super) struct RecordedPose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

/// Where a frame lies in the rings.
pub(super) fn slot(frame: u32) -> usize {
    frame as usize % BACKLOG
}
