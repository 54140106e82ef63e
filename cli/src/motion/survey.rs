//! A first look at a recording: how far it reaches, and what seems amiss.

use anyhow::Result;
use gabion_formats::motion::{Pose, Spool};

/// A squared length outside this range is more likely three coordinates and a part of a quaternion.
const LIKELY_SQUARED_LENGTHS: std::ops::Range<f64> = 0.8..1.25;
/// With fewer poses, bodies that last one frame are no sign of a fault.
const MIN_FLICKERING_POSES: usize = 100;
/// As seconds since 1970 this is past the year 5000, and as milliseconds it is 1973.
const LATEST_LIKELY_SECONDS: f64 = 1e11;

#[derive(Default)]
pub struct Survey {
    /// The lowest and the highest coordinate on each axis.
    ranges: [[f64; 2]; 3],
    /// The largest coordinate, and its frame and body.
    farthest: (f64, usize, usize),
    farthest_name: Option<String>,
    first_far_from_unit: Option<usize>,
    start: f64,
    poses: usize,
    /// How often a body is back after an absence.
    returns: usize,
}

/// The bodies that exist in a frame.
pub fn present(poses: &[Option<Pose>]) -> impl Iterator<Item = (usize, &Pose)> {
    poses.iter().enumerate().filter_map(|(body, pose)| Some((body, pose.as_ref()?)))
}

impl Survey {
    pub fn of(recording: &mut Spool) -> Result<Self> {
        let mut survey = Self { ranges: [[f64::MAX, f64::MIN]; 3], ..Self::default() };
        let mut last_frames = vec![None; recording.bodies()];
        recording.play(|frame, _, poses| {
            for (body, pose) in present(poses) {
                survey.add(frame, body, pose);
                survey.returns += usize::from(last_frames[body].replace(frame).is_some_and(|last| last + 1 < frame));
            }
            anyhow::Ok(())
        })?;
        survey.start = recording.times().first().copied().unwrap_or_default();
        survey.farthest_name = recording.name(survey.farthest.2).map(str::to_owned);
        Ok(survey)
    }

    fn add(&mut self, frame: usize, body: usize, pose: &Pose) {
        self.poses += 1;
        for ([low, high], value) in self.ranges.iter_mut().zip(pose.position) {
            (*low, *high) = (low.min(value), high.max(value));
            if value.abs() > self.farthest.0 {
                self.farthest = (value.abs(), frame, body);
            }
        }
        if !LIKELY_SQUARED_LENGTHS.contains(&pose.rotation.iter().map(|part| part * part).sum()) {
            self.first_far_from_unit.get_or_insert(frame);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let swapped = self.first_far_from_unit.map(|frame| {
            let advice = "if the positions come first, give --position-first or a header";
            format!("in frame {frame} a quaternion is far from unit length; {advice}")
        });
        let flickers = (self.poses >= MIN_FLICKERING_POSES && 2 * self.returns > self.poses).then(|| {
            "bodies vanish between most of their rows; give all rows of one frame the very same time".to_owned()
        });
        let late = (self.start > LATEST_LIKELY_SECONDS).then(|| {
            format!("the times start at {:e} seconds; a header can name another unit, as `time_ms` does", self.start)
        });
        [swapped, flickers, late].into_iter().flatten()
    }

    /// Zero on each axis where that leaves the bound room in both number types, and the middle of the scene elsewhere.
    pub fn origin(&self, position_error: f64) -> [i64; 3] {
        let reach = (1e6 * position_error).min(32000.0);
        self.ranges
            .map(|[low, high]| if -reach <= low && high <= reach { 0 } else { low.midpoint(high).round() as i64 })
    }

    /// A sentence on the pose that lies farthest out.
    pub fn farthest(&self) -> String {
        let (distance, frame, body) = self.farthest;
        let name = self.farthest_name.as_ref().map(|name| format!(" (`{name:.40}`)")).unwrap_or_default();
        format!("In frame {frame}, body {body}{name} is {distance:.4e} out")
    }
}
