//! What the encoder is given for each moment, and why it may refuse that.

use core::fmt;

use super::backlog::RecordedPose;
use crate::base::invariant::Invariant;
use crate::{Error, Strided};

/// A body's flag: it does not exist in this frame, and its pose is not read.
pub const ABSENT: u8 = 1;
/// A body's flag: it touches something in this frame. A key is placed wherever that starts or stops.
pub const TOUCHING: u8 = 2;
/// A body's flag: it was put where it is in this frame. It plays as waiting at its last pose, and does not glide here.
pub const TELEPORTED: u8 = 8;

/// One moment of a simulation, with an item for each body.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// In ticks: later than the frame before, and within ±2⁶² of zero.
    pub time: i64,
    /// From the clip's origin.
    pub positions: Strided<'a, [f32; 3]>,
    /// Quaternions `x, y, z, w`, of either sign and of a length from 0.5 to 2.
    pub rotations: Strided<'a, [f32; 4]>,
    /// [`ABSENT`], [`TOUCHING`] and [`TELEPORTED`], or an empty slice if no body has any.
    pub flags: &'a [u8],
}

impl Frame<'_> {
    /// Whether it has an item for each of this many bodies, and no unknown flag.
    pub(crate) fn is_well_formed(&self, bodies: usize) -> bool {
        self.positions.len() == bodies
            && self.rotations.len() == bodies
            && (self.flags.is_empty() || self.flags.len() == bodies)
            && self.flags.iter().all(|flags| flags & !(ABSENT | TOUCHING | TELEPORTED) == 0)
    }

    pub(crate) fn flags_of(&self, body: usize) -> u8 {
        self.flags.get(body).copied().unwrap_or(0)
    }

    /// The frame is well formed.
    pub(crate) fn pose_of(&self, body: usize) -> RecordedPose {
        RecordedPose { position: self.positions.get(body).surely(), rotation: self.rotations.get(body).surely() }
    }
}

/// Why a frame was not taken, and where the fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameError {
    /// What is wrong.
    pub cause: Error,
    /// The frame's number, from 0.
    pub frame: u32,
    /// The body's number, if the fault is one body's.
    pub body: Option<u32>,
}

impl fmt::Display for FrameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "frame {}", self.frame)?;
        if let Some(body) = self.body {
            write!(formatter, ", body {body}")?;
        }
        write!(formatter, ": {}", self.cause)
    }
}

impl core::error::Error for FrameError {}
