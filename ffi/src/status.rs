//! The status that every fallible call returns.

use core::ffi::c_char;

use gabion_core::Error;

/// What became of a call. `gabion_status_message` puts it in words.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum gabion_status {
    /// The call did its job.
    GABION_OK = 0,
    /// A pointer is null, or is not aligned for its type.
    GABION_BAD_POINTER = 1,
    /// An option or argument has a value that the call does not take.
    GABION_INVALID_OPTION = 2,
    /// A number is NaN or infinite.
    GABION_NOT_FINITE = 3,
    /// A coordinate or a size is past the limit that the call states.
    GABION_OUT_OF_RANGE = 4,
    /// An index names something that does not exist.
    GABION_BAD_INDEX = 5,
    /// The input holds nothing to work on.
    GABION_EMPTY = 6,
    /// The scratch memory is too small.
    GABION_SCRATCH_TOO_SMALL = 7,
    /// An output buffer is too small.
    GABION_OUTPUT_TOO_SMALL = 8,
    /// The memory of a long-lived object is full.
    GABION_FULL = 9,
    /// Stored data is damaged, cut off or of another kind.
    GABION_DAMAGED = 10,
    /// Stored data comes from a newer version of the format.
    GABION_UNSUPPORTED_VERSION = 11,
    /// The object is not in a state that allows this call.
    GABION_WRONG_STATE = 12,
    /// Nothing matches the query.
    GABION_NOT_FOUND = 13,
    /// The item exists already.
    GABION_ALREADY_EXISTS = 14,
    /// Something is in the way.
    GABION_BLOCKED = 15,
    /// The number type cannot hold the result.
    GABION_PRECISION_LOST = 16,
    /// So few boxes cannot enclose the mesh within the reach of their nodes.
    GABION_TOO_FEW_BOXES = 17,
    /// No path joins the start to the goal.
    GABION_UNREACHABLE = 18,
    /// The start lies in blocked space.
    GABION_START_BLOCKED = 19,
    /// The goal lies in blocked space.
    GABION_GOAL_BLOCKED = 20,
    /// A point lies outside the world.
    GABION_OUTSIDE = 21,
    /// Two lines give different regions to the same place.
    GABION_CONTRADICTORY_LABELS = 22,
    /// A region's border does not close.
    GABION_OPEN_REGION = 23,
    /// A frame's time is not after the time of the frame before.
    GABION_TIME_RUNS_BACKWARD = 24,
    /// The error bound is too tight for the number type.
    GABION_BOUND_TOO_TIGHT = 25,
    /// A quaternion is too far from unit length to be a rotation.
    GABION_BAD_ROTATION = 26,
    /// A span names a pole that does not exist.
    GABION_NO_SUCH_POLE = 27,
    /// A span or a direction has no length.
    GABION_ZERO_LENGTH = 28,
    /// A span is longer than the limit.
    GABION_SPAN_TOO_LONG = 29,
    /// Gabion has a fault: something that its code relies on did not hold. Another try will not help.
    GABION_INTERNAL = 30,
    /// A packet has come before one that it builds on.
    GABION_PACKET_MISSING = 31,
    /// A packet has come again, or too late.
    GABION_PACKET_REPEATED = 32,
}

use gabion_status::*;

/// Writes the way from each error of the core to its status, and from that to its message.
macro_rules! statuses {
    ($($error:ident $({ $field:ident })? => $status:ident,)*) => {
        impl From<Error> for gabion_status {
            fn from(error: Error) -> Self {
                match error {
                    $(Error::$error { .. } => $status,)*
                    _ => GABION_INTERNAL,
                }
            }
        }

        fn error_of(status: i32) -> Option<Error> {
            $(if status == $status as i32 {
                return Some(Error::$error $({ $field: 0 })?);
            })*
            None
        }
    };
}

statuses! {
    InvalidOption => GABION_INVALID_OPTION,
    NotFinite => GABION_NOT_FINITE,
    OutOfRange => GABION_OUT_OF_RANGE,
    BadIndex => GABION_BAD_INDEX,
    Empty => GABION_EMPTY,
    ScratchTooSmall { needed } => GABION_SCRATCH_TOO_SMALL,
    OutputTooSmall { needed } => GABION_OUTPUT_TOO_SMALL,
    Full => GABION_FULL,
    Damaged => GABION_DAMAGED,
    UnsupportedVersion => GABION_UNSUPPORTED_VERSION,
    WrongState => GABION_WRONG_STATE,
    NotFound => GABION_NOT_FOUND,
    AlreadyExists => GABION_ALREADY_EXISTS,
    Blocked => GABION_BLOCKED,
    PrecisionLost => GABION_PRECISION_LOST,
    TooFewBoxes => GABION_TOO_FEW_BOXES,
    Unreachable => GABION_UNREACHABLE,
    StartBlocked => GABION_START_BLOCKED,
    GoalBlocked => GABION_GOAL_BLOCKED,
    Outside => GABION_OUTSIDE,
    ContradictoryLabels => GABION_CONTRADICTORY_LABELS,
    OpenRegion => GABION_OPEN_REGION,
    TimeRunsBackward => GABION_TIME_RUNS_BACKWARD,
    BoundTooTight => GABION_BOUND_TOO_TIGHT,
    BadRotation => GABION_BAD_ROTATION,
    NoSuchPole => GABION_NO_SUCH_POLE,
    ZeroLength => GABION_ZERO_LENGTH,
    SpanTooLong => GABION_SPAN_TOO_LONG,
    Internal => GABION_INTERNAL,
    PacketMissing => GABION_PACKET_MISSING,
    PacketRepeated => GABION_PACKET_REPEATED,
}

/// A `gabion_status` in words. The text is static; any value is safe to pass.
#[unsafe(no_mangle)]
pub extern "C" fn gabion_status_message(status: i32) -> *const c_char {
    let message = match error_of(status) {
        Some(error) => error.message(),
        None if status == GABION_OK as i32 => c"ok",
        None if status == GABION_BAD_POINTER as i32 => c"a pointer is null, or is not aligned for its type",
        None => c"unknown status",
    };
    message.as_ptr()
}
