//! The pieces that the blocks cut a cable into.

use core::any::Any;

use super::cable::Cable;
use super::flags::Flags;
use crate::fence::line::position::{Block, MAX_COORDINATE, Position, all_within, check_block};
use crate::fence::line::walk::{Crossing, Walk};
use crate::math::steps::{ONE, snap_point, unsnap_point};
use crate::{Error, Q16, Scalar};

/// The offset of a cable's end, such as its height on a pole, can lead this far past the last block.
const MAX_PIECE_COORDINATE: i32 = MAX_COORDINATE + (1 << 15);

/// One cable in one block. It is plain data: a game that keeps its own fences can store pieces, or make them up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Piece<S> {
    /// The whole cable.
    pub cable: Cable<S>,
    /// Which of its fence's heights the cable hangs at.
    pub level: u32,
    /// The block.
    pub block: Block,
    /// Where the cable's axis enters the block: from the block's low corner, 0 to 1.
    pub entry: [S; 3],
    /// Where it leaves.
    pub exit: [S; 3],
    /// Whether the piece is broken, live or bent.
    pub flags: Flags,
}

/// Names a piece of a fence. It stays valid through edits, saving and loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceId {
    /// The poles of its span, in either order.
    pub poles: [Block; 2],
    /// Which of the fence's heights its cable hangs at.
    pub level: u32,
    /// Its block.
    pub block: Block,
}

impl<S: Scalar> Cable<S> {
    /// One piece for each block in which the cable has some length, in order, with no flag set and at level 0.
    ///
    /// Fails with [`Error::ZeroLength`], [`Error::SpanTooLong`], or [`Error::InvalidOption`] for the width.
    pub fn pieces(&self) -> Result<impl Iterator<Item = Piece<S>> + use<S>, Error> {
        let (cable, mut walk) = (self.snapped()?, Walk::EMPTY);
        walk.start(&cable.from, &cable.checked_delta()?);
        Ok(walk.filter(Crossing::has_length).map(move |Crossing { block, entry, exit }| {
            Piece { cable, level: 0, block, entry, exit, flags: Flags::default() }.unsnapped()
        }))
    }
}

impl<S: Scalar> Piece<S> {
    /// The name of this piece in its fence.
    pub fn id(&self) -> PieceId {
        PieceId { poles: [self.cable.from.block, self.cable.to.block], level: self.level, block: self.block }
    }

    /// Calls `read` with the piece in steps, if its numbers are in range.
    ///
    /// A caller may have made the piece up, so it need not lie on its cable.
    pub(super) fn read_snapped<T>(&self, read: impl FnOnce(&Piece<i32>) -> Result<T, Error>) -> Result<T, Error> {
        let converted;
        // Reading Q16.16 where it lies spares a small board a kilobyte of flash.
        let piece = if let Some(fixed) = (self as &dyn Any).downcast_ref::<Piece<Q16>>() {
            // SAFETY: `Q16` is a transparent `i32`, and a piece has the C layout.
            unsafe { &*core::ptr::from_ref(fixed).cast::<Piece<i32>>() }
        } else {
            let (cable, entry, exit) = (self.cable.snapped()?, snap_point(&self.entry)?, snap_point(&self.exit)?);
            converted = Piece { cable, level: self.level, block: self.block, entry, exit, flags: self.flags };
            &converted
        };
        piece.check_ranges()?;
        read(piece)
    }
}

impl Piece<i32> {
    #[inline]
    fn check_ranges(&self) -> Result<(), Error> {
        check_block(&self.cable.from.block)?;
        check_block(&self.cable.to.block)?;
        let is_in_world = all_within(&self.block, -MAX_PIECE_COORDINATE, MAX_PIECE_COORDINATE);
        let is_in_block = all_within(&self.entry, 0, ONE) && all_within(&self.exit, 0, ONE);
        if is_in_world && is_in_block { Ok(()) } else { Err(Error::OutOfRange) }
    }

    #[inline(never)]
    pub(crate) fn unsnapped<S: Scalar>(&self) -> Piece<S> {
        let (entry, exit) = (unsnap_point(self.entry), unsnap_point(self.exit));
        Piece { cable: self.cable.unsnapped(), level: self.level, block: self.block, entry, exit, flags: self.flags }
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.flags.contains(Flags::BROKEN)
    }

    pub(crate) fn is_live(&self) -> bool {
        self.flags.contains(Flags::LIVE)
    }

    /// Whether either half leaves the straight line.
    pub(super) fn is_bent(&self) -> bool {
        self.flags.contains(Flags::BENT_ENTRY) || self.flags.contains(Flags::BENT_EXIT)
    }

    /// `point` from the low corner of the piece's block, unless it is more than `max_blocks` away along an axis.
    pub(crate) fn local(&self, point: &Position<i32>, max_blocks: i32) -> Option<[i32; 3]> {
        point.since(&Position::low_corner(self.block), max_blocks)
    }
}
