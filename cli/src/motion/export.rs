//! Writes decoded frames one at a time, as DMAT, CSV or a glTF animation.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::dmat::Encoding;
use gabion_formats::motion::{Order, Pose, csv};
use serde_json::json;

use super::review::{Review, Source};
use crate::context::{Context, output_format, progress};
use crate::output::Outputs;
use crate::reporter::Reporter;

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

/// What is decoded at some time.
pub enum Decoded<'a> {
    Frame(&'a [Option<Pose>]),
    /// One body that comes or goes between frames. Only an animation and a page can show that.
    Body(usize, Option<Pose>),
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
    /// Writes `frames` frames, and reports. For each one's number, `decode` visits all since the frame before.
    pub fn run(
        &self,
        source: &Source<'_>,
        frames: f64,
        mut decode: impl FnMut(usize, &mut dyn FnMut(f64, Decoded<'_>) -> Result<()>) -> Result<()>,
        mut reporter: Reporter,
        context: &Context,
    ) -> Result<()> {
        let (bodies, limit) = (source.bodies, if self.format == Format::Glb { MAX_ANIMATED_POSES } else { MAX_POSES });
        ensure!(
            frames * bodies as f64 <= limit,
            "{frames:.0} frames of {bodies} bodies are past the limit of {limit:.0} poses in this format; use a longer --step"
        );
        let frames = frames as usize;
        let (mut review, mut has_absent) = (Review::new(frames, bodies, context), false);
        let mut outputs = Outputs::sparing(self.inputs);
        outputs.write(self.path, |out| {
            let mut writer = Writer::start(self, out, source, frames)?;
            let mut visit = |time: f64, decoded: Decoded<'_>| {
                match decoded {
                    Decoded::Frame(poses) => {
                        review.add(time, poses, None);
                        has_absent |= poses.contains(&None);
                    }
                    Decoded::Body(body, pose) => review.add_between_frames(time, body, pose),
                }
                Ok(writer.add(time, decoded)?)
            };
            let mut numbers = progress("decompressing", frames).wrap_iter(0..frames);
            numbers.try_for_each(|frame| decode(frame, &mut visit)).map_err(io::Error::other)?;
            writer.finish()
        })?;
        review.write_page(source, &[], context, &mut outputs)?;
        outputs.commit()?;
        if has_absent && self.format == Format::Dmat {
            reporter
                .warn("DMAT cannot say that a body does not exist, so such a body stands at zero; .csv and .glb can");
        }
        reporter.print(
            context,
            &json!({"frames": frames, "bodies": bodies}),
            format_args!("{frames} frames of {bodies} bodies"),
        )
    }
}

/// An output that is being written.
struct Writer<'a> {
    export: &'a Export<'a>,
    out: &'a mut dyn Write,
    /// Of no bodies, unless the output is one.
    animation: Animation,
}

impl<'a> Writer<'a> {
    fn start(export: &'a Export<'a>, out: &'a mut dyn Write, source: &Source<'_>, frames: usize) -> io::Result<Self> {
        let mut animated = 0;
        match export.format {
            Format::Dmat => export.encoding.write_header(out, frames, 1 + 7 * source.bodies)?,
            Format::Csv => csv::write_header(out, source.bodies, export.order)?,
            Format::Glb => animated = source.bodies,
        }
        Ok(Self { export, out, animation: Animation::new(animated, source.z_up) })
    }

    fn add(&mut self, time: f64, decoded: Decoded<'_>) -> io::Result<()> {
        let &Export { format, order, encoding, .. } = self.export;
        match (decoded, format) {
            (Decoded::Frame(poses), Format::Dmat) => {
                encoding.write_values(self.out, &[time])?;
                for pose in poses {
                    encoding.write_values(self.out, &pose.unwrap_or(Pose::IDENTITY).to_numbers(order))?;
                }
            }
            (Decoded::Frame(poses), Format::Csv) => csv::write_frame(self.out, time, poses, order)?,
            (Decoded::Frame(poses), Format::Glb) => self.animation.push(time, poses),
            (Decoded::Body(body, pose), _) => self.animation.push_body(time, body, pose),
        }
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        if self.export.format == Format::Glb { self.animation.write(self.out, self.export.cube_size) } else { Ok(()) }
    }
}
