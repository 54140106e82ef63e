//! A first look at a recording: how far it reaches, and what seems amiss.

use anyhow::Result;
use gabion_formats::motion::{Pose, Spool};

use super::origin::Extents;

/// A squared length outside this range is more likely three coordinates and a part of a quaternion.
const LIKELY_SQUARED_LENGTHS: std::ops::Range<f64> = 0.8..1.25;
/// With fewer poses, bodies that last one frame are no sign of a fault.
const MIN_FLICKERING_POSES: usize = 100;
/// As seconds since 1970 this is past the year 5000, and as milliseconds it is 1973.
const LATEST_LIKELY_SECONDS: f64 = 1e11;

#[derive(Default)]
pub struct Survey {
    /// Over the frames that the origin may depend on.
    pub extents: Extents,
    /// The largest coordinate, and its frame and body.
    farthest: (f64, usize, usize),
    farthest_name: Option<String>,
    first_far_from_unit: Option<usize>,
    start: f64,
    poses: usize,
    /// How often a body is back after an absence.
    returns: usize,
}

impl Survey {
    /// The extents are those of the first `foreseen` frames.
    pub fn of(recording: &mut Spool, foreseen: usize) -> Result<Self> {
        let mut survey = Self { extents: Extents::new(recording.bodies()), ..Self::default() };
        let mut last_frames = vec![None; recording.bodies()];
        recording.play_present(|frame, _, present| {
            for &(body, ref pose) in present {
                if frame < foreseen {
                    survey.extents.add(body, pose.position);
                }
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
        for value in pose.position {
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

    /// A sentence on the pose that lies farthest out.
    pub fn farthest(&self) -> String {
        let (distance, frame, body) = self.farthest;
        let name = self.farthest_name.as_ref().map(|name| format!(" (`{name:.40}`)")).unwrap_or_default();
        format!("In frame {frame}, body {body}{name} is {distance:.4e} out")
    }
}
