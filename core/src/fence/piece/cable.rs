//! Cables, and the pieces that the blocks cut them into.

use core::marker::PhantomData;
use core::ops::BitOr;

use crate::fence::line::position::{ONE, check_block, hash, is_lattice, snap, snap_point, unsnap, unsnap_point};
use crate::fence::line::walk::Walk;
use crate::fence::{Block, Crossing, MAX_COORDINATE, MAX_SPAN, Position};
use crate::{Error, Scalar};

/// The offset of a cable's end, such as its height on a pole, can lead this far past the last block.
const MAX_PIECE_COORDINATE: i32 = MAX_COORDINATE + (1 << 15);

/// A straight cable with a square cross-section.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cable<S> {
    /// One end. In a fence, its `block` is the pole and its `offset` is (0.5, height, 0.5).
    pub from: Position<S>,
    /// The other end, at most [`MAX_SPAN`] blocks away along each axis.
    pub to: Position<S>,
    /// The side of the cross-section, in blocks: above 0, at most 1.
    pub width: S,
    /// Varies the texture's start, the bends and the sparks.
    pub seed: u32,
}

/// The state of a [`Piece`]: any of the constants below, joined by `|`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub u32);

impl Flags {
    /// The piece is missing: it has no boxes, no mesh and no sparks.
    pub const BROKEN: Self = Self(1);
    /// Unbroken cable joins the piece to a powered pole.
    pub const LIVE: Self = Self(2);
    /// The piece before is broken, so the first half of this one bends.
    pub const BENT_ENTRY: Self = Self(4);
    /// The piece after is broken, so the second half of this one bends.
    pub const BENT_EXIT: Self = Self(8);

    /// Whether all of `flags` are set.
    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// These flags if `condition` holds, else none.
    pub(crate) const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self(0) }
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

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
        let mut pieces = Pieces { walk: Walk::NONE, piece: Piece::default(), scalar: PhantomData };
        let cable = &mut pieces.piece.cable;
        self.snap_into(cable)?;
        pieces.walk.start(&cable.from, &cable.checked_delta()?);
        Ok(pieces)
    }

    #[inline]
    fn snap_into(&self, snapped: &mut Cable<i32>) -> Result<(), Error> {
        self.from.snap_into(&mut snapped.from)?;
        self.to.snap_into(&mut snapped.to)?;
        (snapped.width, snapped.seed) = (snap(self.width)?, self.seed);
        Ok(())
    }
}

struct Pieces<S> {
    walk: Walk,
    piece: Piece<i32>,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Iterator for Pieces<S> {
    type Item = Piece<S>;

    #[inline]
    fn next(&mut self) -> Option<Piece<S>> {
        self.piece.move_to(self.walk.next_with_length().as_ref()?);
        Some(self.piece.unsnapped())
    }
}

impl Cable<i32> {
    #[inline]
    fn unsnapped<S: Scalar>(self) -> Cable<S> {
        Cable { from: self.from.unsnapped(), to: self.to.unsnapped(), width: unsnap(self.width), seed: self.seed }
    }

    /// From one end to the other, if the cable is valid.
    pub(crate) fn checked_delta(&self) -> Result<[i32; 3], Error> {
        half_width(self.width)?;
        match self.to.since(&self.from, MAX_SPAN) {
            None => Err(Error::SpanTooLong),
            Some([0, 0, 0]) => Err(Error::ZeroLength),
            Some(delta) => Ok(delta),
        }
    }

    /// A random number for this cable's height at this place. It is the same for either direction.
    pub(crate) fn hash_at(&self, place: &[i32]) -> u32 {
        hash(self.seed.wrapping_add(self.from.offset[1].wrapping_add(self.to.offset[1]) as u32), place)
    }
}

impl<S: Scalar> Piece<S> {
    /// The name of this piece in its fence.
    pub fn id(&self) -> PieceId {
        PieceId { poles: [self.cable.from.block, self.cable.to.block], level: self.level, block: self.block }
    }

    /// Runs `job` on the piece in lattice units.
    #[inline]
    pub(crate) fn snapped<T>(&self, job: impl FnOnce(&Piece<i32>) -> Result<T, Error>) -> Result<T, Error> {
        let converted;
        let piece = if is_lattice::<S>() {
            // SAFETY: `S` is `Q16`, a transparent `i32`, and a piece has the C layout.
            unsafe { &*core::ptr::from_ref(self).cast::<Piece<i32>>() }
        } else {
            let mut cable = Cable::default();
            self.cable.snap_into(&mut cable)?;
            let (entry, exit) = (snap_point(&self.entry)?, snap_point(&self.exit)?);
            converted = Piece { cable, level: self.level, block: self.block, entry, exit, flags: self.flags };
            &converted
        };
        piece.check()?;
        job(piece)
    }
}

impl Piece<i32> {
    #[inline]
    pub(crate) fn unsnapped<S: Scalar>(&self) -> Piece<S> {
        if is_lattice::<S>() {
            // SAFETY: `S` is `Q16`, a transparent `i32`, and a piece has the C layout.
            return unsafe { core::mem::transmute_copy(self) };
        }
        let (entry, exit) = (unsnap_point(self.entry), unsnap_point(self.exit));
        Piece { cable: self.cable.unsnapped(), level: self.level, block: self.block, entry, exit, flags: self.flags }
    }

    fn check(&self) -> Result<(), Error> {
        let inside = |point: &[i32; 3]| point.iter().all(|value| (0..=ONE).contains(value));
        let is_in_reach = self.block.iter().all(|value| (-MAX_PIECE_COORDINATE..=MAX_PIECE_COORDINATE).contains(value));
        check_block(&self.cable.from.block)?;
        check_block(&self.cable.to.block)?;
        if is_in_reach && inside(&self.entry) && inside(&self.exit) { Ok(()) } else { Err(Error::OutOfRange) }
    }

    pub(crate) fn move_to(&mut self, crossing: &Crossing<i32>) {
        (self.block, self.entry, self.exit) = (crossing.block, crossing.entry, crossing.exit);
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.flags.contains(Flags::BROKEN)
    }

    /// `point` from the low corner of the piece's block, unless it is more than `max_blocks` away along an axis.
    pub(crate) fn local(&self, point: &Position<i32>, max_blocks: i32) -> Option<[i32; 3]> {
        point.since(&Position { block: self.block, offset: [0; 3] }, max_blocks)
    }
}

/// Half of a valid width, rounded up.
pub(crate) fn half_width(width: i32) -> Result<i32, Error> {
    if (1..=ONE).contains(&width) { Ok((width + 1) >> 1) } else { Err(Error::InvalidOption) }
}
