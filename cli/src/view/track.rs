//! A rigid body that the page plays.

use serde_json::{Value, json};

use super::frame::Frame;
use super::{Colour, encode};

/// A body's pose at some time. From there it travels to the next sample's, unless it `waits`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    /// The position and the quaternion; `None` from this time until the body exists again.
    pub pose: Option<([f64; 3], [f64; 4])>,
    /// Whether it stays until the next sample, and is then there at once.
    pub waits: bool,
}

pub(super) struct Track {
    pub name: String,
    pub colour: Colour,
    /// In order of time.
    pub samples: Vec<Sample>,
}

impl Track {
    pub fn positions(&self) -> impl Iterator<Item = [f64; 3]> {
        self.samples.iter().filter_map(|sample| Some(sample.pose?.0))
    }

    /// Times are counted from `start`, so that a date fits `f32`. A quaternion of zeros says that the body is absent.
    pub fn to_json(&self, frame: &Frame, start: f64) -> Value {
        let poses = || self.samples.iter().map(|sample| sample.pose.unwrap_or_default());
        let whole = |part: f64| ((part * f64::from(i16::MAX)).round() as i16).to_le_bytes();
        json!({
            "name": self.name,
            "colour": self.colour,
            "times": encode(self.samples.iter().flat_map(|sample| ((sample.time - start) as f32).to_le_bytes())),
            "points": frame.encode(&Vec::from_iter(poses().map(|(position, _)| position))),
            "rotations": encode(poses().flat_map(|(_, rotation)| rotation).flat_map(whole)),
            "waits": encode(self.samples.iter().map(|sample| u8::from(sample.waits))),
        })
    }
}
