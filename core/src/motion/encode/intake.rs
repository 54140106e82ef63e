//! Checks each frame before an encoder or a sender takes it.

use core::ops::RangeInclusive;

use super::backlog::RecordedPose;
use super::frame::{ABSENT, Frame, FrameError};
use super::options::EncoderOptions;
use super::precision::Precision;
use crate::Error;
use crate::motion::format::label::Label;
use crate::motion::format::layout::MAX_TICKS;

/// A quaternion may have a length from 0.5 to 2.
const QUATERNION_LENGTHS_SQUARED: RangeInclusive<f64> = 0.25..=4.0;

pub(crate) struct Intake {
    reach_squared: f64,
    fixed_range: f32,
    require_fixed: bool,
    drop_bad_poses: bool,
    last_time: i64,
    /// Of the frames that were taken: their count, the poses that they lost, and whether the rest play in Q16.16.
    pub frames: u32,
    pub dropped: u64,
    pub plays_fixed: bool,
}

/// What was found in a frame that can be taken.
#[derive(Clone, Copy)]
pub(crate) struct Findings {
    dropped: u32,
    plays_fixed: bool,
}

impl Intake {
    pub fn new(options: &EncoderOptions, precision: &Precision) -> Self {
        Self {
            reach_squared: precision.reach_squared(),
            fixed_range: precision.fixed_range,
            require_fixed: options.require_fixed,
            drop_bad_poses: options.drop_bad_poses,
            last_time: i64::MIN,
            frames: 0,
            dropped: 0,
            plays_fixed: precision.suits_fixed(),
        }
    }

    pub fn refusal(&self, cause: Error, body: Option<u32>) -> FrameError {
        FrameError { cause, frame: self.frames, body }
    }

    /// Checks a frame that should have this many `bodies`.
    pub fn check(&self, frame: &Frame<'_>, bodies: usize) -> Result<Findings, FrameError> {
        self.check_time_and_shape(frame, bodies).map_err(|cause| self.refusal(cause, None))?;
        let mut findings = Findings { dropped: 0, plays_fixed: true };
        for body in (0..bodies).filter(|body| frame.flags_of(*body) & ABSENT == 0) {
            match self.check_pose(&frame.pose_of(body)) {
                Ok(plays_fixed) => findings.plays_fixed &= plays_fixed,
                Err(_) if self.drop_bad_poses => findings.dropped += 1,
                Err(cause) => return Err(self.refusal(cause, Some(body as u32))),
            }
        }
        Ok(findings)
    }

    /// Checks the labels of a frame of this many `bodies`, and gives their count and the bytes of their names.
    pub fn check_labels<'l>(
        &self,
        labels: impl Iterator<Item = Label<'l>>,
        bodies: usize,
        longest_name: u32,
    ) -> Result<(usize, usize), FrameError> {
        let (mut count, mut name_bytes) = (0, 0);
        for Label { body, name, .. } in labels {
            if body as usize >= bodies {
                return Err(self.refusal(Error::BadIndex, Some(body)));
            } else if name.len() > longest_name as usize || count == bodies {
                return Err(self.refusal(Error::OutOfRange, Some(body)));
            }
            (count, name_bytes) = (count + 1, name_bytes + name.len());
        }
        Ok((count, name_bytes))
    }

    /// A body's flags in a frame that was checked. One whose pose is dropped is absent.
    #[inline]
    pub fn flags(&self, frame: &Frame<'_>, body: usize, findings: Findings) -> u8 {
        let is_dropped = findings.dropped > 0 && self.check_pose(&frame.pose_of(body)).is_err();
        if is_dropped { ABSENT } else { frame.flags_of(body) }
    }

    pub fn take(&mut self, frame: &Frame<'_>, findings: Findings) {
        (self.frames, self.last_time) = (self.frames + 1, frame.time);
        self.dropped += u64::from(findings.dropped);
        self.plays_fixed &= findings.plays_fixed;
    }

    fn check_time_and_shape(&self, frame: &Frame<'_>, bodies: usize) -> Result<(), Error> {
        if !frame.is_well_formed(bodies) {
            Err(Error::InvalidOption)
        } else if frame.time.unsigned_abs() > MAX_TICKS as u64 || self.frames == u32::MAX {
            Err(Error::OutOfRange)
        } else if frame.time <= self.last_time {
            Err(Error::TimeRunsBackward)
        } else {
            Ok(())
        }
    }

    /// Whether a pose that can be recorded also plays in Q16.16.
    #[inline]
    fn check_pose(&self, RecordedPose { position, rotation }: &RecordedPose) -> Result<bool, Error> {
        let squared =
            |values: &[f32]| values.iter().fold(0.0, |sum, value| sum + f64::from(*value) * f64::from(*value));
        let (distance_squared, length_squared) = (squared(position), squared(rotation));
        let plays_fixed = position.iter().all(|value| value.abs() <= self.fixed_range);
        if !(distance_squared + length_squared).is_finite() {
            Err(Error::NotFinite)
        } else if !QUATERNION_LENGTHS_SQUARED.contains(&length_squared) {
            Err(Error::BadRotation)
        } else if distance_squared > self.reach_squared || (self.require_fixed && !plays_fixed) {
            Err(Error::BoundTooTight)
        } else {
            Ok(plays_fixed)
        }
    }
}
