//! Writes decoded frames one at a time, as DMAT, CSV or a glTF animation.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::dmat::Encoding;
use gabion_formats::motion::{Order, Pose, csv};
use serde_json::json;

use super::review::{Review, Source};
use crate::context::{Context, output_format, progress, warn};
use crate::output::Outputs;

/// The most poses in one output. A clip of a few bytes can stand for any number.
const MAX_POSES: f64 = 5e8;
/// An animation is built in memory.
const MAX_ANIMATED_POSES: f64 = 1e7;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Dmat,
    Csv,
    Glb,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        output_format(path, &[("dmat", Self::Dmat), ("csv", Self::Csv), ("glb", Self::Glb)])
    }
}

/// An output, and how to write it.
pub struct Export<'a> {
    pub path: &'a Path,
    /// The files that it must not replace.
    pub inputs: &'a [PathBuf],
    pub format: Format,
    pub order: Order,
    pub encoding: Encoding,
    pub cube_size: f64,
}

/// How many frames lie `step` apart from the start of a span to its end, which counts if a step all but reaches it.
pub fn frames_in(span: f64, step: f64) -> f64 {
    (span / step + 1e-6).floor() + 1.0
}

impl Export<'_> {
    /// Writes `frames` frames, each the time and poses that `decode` gives for its number, and reports.
    pub fn run(
        &self,
        source: &Source<'_>,
        frames: f64,
        mut decode: impl FnMut(usize) -> (f64, Vec<Option<Pose>>),
        context: &Context,
    ) -> Result<()> {
        let (bodies, limit) =
            (source.keys.len(), if self.format == Format::Glb { MAX_ANIMATED_POSES } else { MAX_POSES });
        ensure!(
            frames * bodies as f64 <= limit,
            "{frames:.0} frames of {bodies} bodies are past the limit of {limit:.0} poses in this format; use a longer --step"
        );
        let frames = frames as usize;
        let (mut review, mut has_absent) = (Review::new(frames, bodies, context), false);
        let decoded = (0..frames).map(&mut decode).inspect(|(time, poses)| {
            review.add(*time, poses, None);
            has_absent |= poses.contains(&None);
        });
        let mut outputs = Outputs::sparing(self.inputs);
        outputs
            .write(self.path, |out| self.write(out, source, progress("decompressing", frames).wrap_iter(decoded)))?;
        review.write_page(source, &[], context, &mut outputs)?;
        outputs.commit()?;
        if has_absent && self.format == Format::Dmat {
            warn("DMAT cannot say that a body does not exist, so such a body stands at zero; .csv and .glb can");
        }
        context.report(&json!({"frames": frames, "bodies": bodies}), format_args!("{frames} frames of {bodies} bodies"))
    }

    fn write(
        &self,
        out: &mut dyn Write,
        source: &Source<'_>,
        mut frames: impl ExactSizeIterator<Item = (f64, Vec<Option<Pose>>)>,
    ) -> io::Result<()> {
        let bodies = source.keys.len();
        match self.format {
            Format::Dmat => {
                self.encoding.write_header(out, frames.len(), 1 + 7 * bodies)?;
                frames.try_for_each(|(time, poses)| {
                    let numbers = poses.iter().flat_map(|pose| pose.unwrap_or(Pose::IDENTITY).to_numbers(self.order));
                    self.encoding.write_values(out, &Vec::from_iter([time].into_iter().chain(numbers)))
                })
            }
            Format::Csv => {
                csv::write_header(out, bodies, self.order)?;
                frames.try_for_each(|(time, poses)| csv::write_frame(out, time, &poses, self.order))
            }
            Format::Glb => {
                let mut animation = Animation::new(bodies, source.z_up);
                frames.for_each(|(time, poses)| animation.push(time, &poses));
                animation.write(out, self.cube_size)
            }
        }
    }
}
