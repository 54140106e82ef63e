//! A ray's count of crossings: a byte at first, and wider where a byte overflows.

pub(super) trait Count: Copy + Ord + From<i8> + 'static {
    /// For a count that is wider than a byte, how many voxels of a row are counted at a time. It divides a word, and
    /// leaves a word of the band room for the crossings past the last voxel.
    const STRIP: Option<u32>;

    /// Adds `change`, and notes if that wraps.
    fn advance(&mut self, change: Self, overflowed: &mut bool);
}

impl Count for i8 {
    const STRIP: Option<u32> = None;

    fn advance(&mut self, change: Self, overflowed: &mut bool) {
        let wrapped;
        (*self, wrapped) = self.overflowing_add(change);
        *overflowed |= wrapped;
    }
}

impl Count for i32 {
    const STRIP: Option<u32> = Some(8);

    /// No mesh has faces enough to wrap it.
    fn advance(&mut self, change: Self, _: &mut bool) {
        *self += change;
    }
}
