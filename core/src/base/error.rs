//! The one error type of all modules.

use core::ffi::CStr;
use core::fmt;

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An option or argument has a value that the call does not take.
    InvalidOption,
    /// A number is NaN or infinite.
    NotFinite,
    /// A coordinate or a size is past the limit that the call states.
    OutOfRange,
    /// An index names something that does not exist.
    BadIndex,
    /// The input holds nothing to work on.
    Empty,
    /// The scratch memory is too small.
    ScratchTooSmall {
        /// Bytes to try next.
        needed: usize,
    },
    /// An output buffer is too small.
    OutputTooSmall {
        /// Items that the output must hold.
        needed: usize,
    },
    /// The memory of a long-lived object is full.
    Full,
    /// Stored data is damaged, cut off or of another kind.
    Damaged,
    /// Stored data comes from a newer version of the format.
    UnsupportedVersion,
    /// The object is not in a state that allows this call.
    WrongState,
    /// Nothing matches the query.
    NotFound,
    /// The item exists already.
    AlreadyExists,
    /// Something is in the way.
    Blocked,
    /// The number type cannot hold the result.
    PrecisionLost,
    /// So few boxes cannot enclose the mesh within the reach of their nodes.
    TooFewBoxes,
    /// No path joins the start to the goal.
    Unreachable,
    /// The start lies in blocked space.
    StartBlocked,
    /// The goal lies in blocked space.
    GoalBlocked,
    /// A point lies outside the world.
    Outside,
    /// Two lines give different regions to the same place.
    ContradictoryLabels,
    /// A region's border does not close.
    OpenRegion,
    /// A frame's time is not after the time of the frame before.
    TimeRunsBackward,
    /// The error bound is too tight for the number type.
    BoundTooTight,
    /// A quaternion is too far from unit length to be a rotation.
    BadRotation,
    /// A span names a pole that does not exist.
    NoSuchPole,
    /// A span or a direction has no length.
    ZeroLength,
    /// A span is longer than the limit.
    SpanTooLong,
    /// Gabion has a fault: something that its code relies on did not hold. A debug build stops there instead.
    Internal,
    /// A packet has come before one that it builds on.
    PacketMissing,
    /// A packet has come again, or too late.
    PacketRepeated,
}

impl Error {
    /// The error in words, without its figures.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::InvalidOption => c"an option or argument has a value that the call does not take",
            Self::NotFinite => c"a number is NaN or infinite",
            Self::OutOfRange => c"a coordinate or a size is past the limit that the call states",
            Self::BadIndex => c"an index names something that does not exist",
            Self::Empty => c"the input holds nothing to work on",
            Self::ScratchTooSmall { .. } => c"the scratch memory is too small",
            Self::OutputTooSmall { .. } => c"an output buffer is too small",
            Self::Full => c"the memory of a long-lived object is full",
            Self::Damaged => c"stored data is damaged, cut off or of another kind",
            Self::UnsupportedVersion => c"stored data comes from a newer version of the format",
            Self::WrongState => c"the object is not in a state that allows this call",
            Self::NotFound => c"nothing matches the query",
            Self::AlreadyExists => c"the item exists already",
            Self::Blocked => c"something is in the way",
            Self::PrecisionLost => c"the number type cannot hold the result",
            Self::TooFewBoxes => c"so few boxes cannot enclose the mesh within the reach of their nodes",
            Self::Unreachable => c"no path joins the start to the goal",
            Self::StartBlocked => c"the start lies in blocked space",
            Self::GoalBlocked => c"the goal lies in blocked space",
            Self::Outside => c"a point lies outside the world",
            Self::ContradictoryLabels => c"two lines give different regions to the same place",
            Self::OpenRegion => c"a region's border does not close",
            Self::TimeRunsBackward => c"a frame's time is not after the time of the frame before",
            Self::BoundTooTight => c"the error bound is too tight for the number type",
            Self::BadRotation => c"a quaternion is too far from unit length to be a rotation",
            Self::NoSuchPole => c"a span names a pole that does not exist",
            Self::ZeroLength => c"a span or a direction has no length",
            Self::SpanTooLong => c"a span is longer than the limit",
            Self::Internal => c"a fault in Gabion itself; please report it, with the input",
            Self::PacketMissing => c"a packet has come before one that it builds on",
            Self::PacketRepeated => c"a packet has come again, or too late",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message().to_str().unwrap_or_default())?;
        match self {
            Self::ScratchTooSmall { needed } | Self::OutputTooSmall { needed } => {
                write!(formatter, " ({needed} needed)")
            }
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Error {}
