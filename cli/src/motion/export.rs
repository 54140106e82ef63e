//! Writes decoded frames one at a time, as DMAT, CSV or a glTF animation.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::dmat::Encoding;
use gabion_formats::motion::{Identity, Order, Pose, csv};
use serde_json::json;

use super::listed;
use super::places::check_filled;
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
    /// For each place, the pose and the body that is there.
    Frame { poses: &'a [Option<Pose>], bodies: &'a [Option<usize>] },
    /// One body between frames, about where it comes, goes or jumps. Only an animation and a page can show that.
    Body { place: usize, body: usize, pose: Option<Pose> },
    /// A body waits until now, and then is at its next pose.
    Jump(usize),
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
    pub bodies: &'a [Identity],
    /// Whether the bodies share places, so that a table should have no cells for those that do not exist.
    pub is_shared: bool,
    /// About how many poses exist in all frames.
    pub poses: f64,
}

/// How many frames lie `step` apart from the start of a span to its end, which counts if a step all but reaches it.
pub fn frames_in(span: f64, step: f64) -> f64 {
    (span / step + 1e-6).floor() + 1.0
}

/// Refuses too many poses, present or not.
pub fn check_size(frames: f64, bodies: usize, advice: &str) -> Result<()> {
    ensure!(
        frames * bodies.max(1) as f64 <= MAX_POSES,
        "{frames:.0} frames of {bodies} bodies are past the limit of {MAX_POSES:.0} poses; {advice}"
    );
    Ok(())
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
        let (mut writer, bodies) = (Writer::new(self, source.z_up, &mut reporter), self.bodies.len());
        self.check_limits(&writer, frames, source.bodies)?;
        let frames = frames as usize;
        let (mut review, mut has_absent) = (Review::new(frames, source.bodies, context), false);
        let mut outputs = Outputs::sparing(self.inputs);
        outputs.write(self.path, |out| {
            if self.format == Format::Dmat {
                self.encoding.write_header(out, frames, 1 + 7 * bodies)?;
            }
            let mut present = Vec::new();
            let mut visit = |time: f64, decoded: Decoded<'_>| {
                match decoded {
                    Decoded::Frame { poses, bodies: tenants } => {
                        review.add(time, poses, None);
                        present.clear();
                        present.extend(tenants.iter().zip(poses).filter_map(|(body, pose)| body.zip(*pose)));
                        present.sort_unstable_by_key(|(body, _)| *body);
                        has_absent |= present.len() < bodies;
                        self.write_frame(&mut writer, out, time, &present)?;
                    }
                    Decoded::Body { place, body, pose } => {
                        review.add_between_frames(time, place, pose);
                        writer.animate(|animation| animation.push_body(time, body, pose));
                    }
                    Decoded::Jump(body) => writer.animate(|animation| animation.hold(time, body)),
                }
                Ok(())
            };
            let mut numbers = progress("decompressing", frames).wrap_iter(0..frames);
            numbers.try_for_each(|frame| decode(frame, &mut visit)).map_err(io::Error::other)?;
            if let Writer::Glb(animation) = writer { animation.finish(out, self.cube_size) } else { Ok(()) }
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

    fn check_limits(&self, writer: &Writer, frames: f64, places: usize) -> Result<()> {
        let (advice, poses) = ("use a longer --step, or pick a --body", self.poses.max(frames));
        let limit = match writer {
            Writer::Glb(_) => MAX_ANIMATED_POSES,
            Writer::Csv(table) if table.is_long() => MAX_POSES,
            _ => return check_size(frames, self.bodies.len(), advice),
        };
        ensure!(poses <= limit, "{poses:.0} poses are past the limit of {limit:.0} in this format; {advice}");
        check_filled(frames, places, poses)
    }

    fn write_frame(
        &self,
        writer: &mut Writer,
        out: &mut dyn Write,
        time: f64,
        present: &[(usize, Pose)],
    ) -> io::Result<()> {
        match writer {
            Writer::Dmat => {
                self.encoding.write_values(out, &[time])?;
                for pose in Pose::of_all(present, self.bodies.len()) {
                    self.encoding.write_values(out, &pose.unwrap_or(Pose::IDENTITY).to_numbers(self.order))?;
                }
            }
            Writer::Csv(table) => table.write_frame(out, time, present)?,
            Writer::Glb(animation) => animation.push_present(time, present),
        }
        Ok(())
    }
}

/// What an output keeps from frame to frame.
enum Writer {
    Dmat,
    Csv(csv::Writer),
    Glb(Animation),
}

impl Writer {
    fn new(export: &Export<'_>, z_up: bool, reporter: &mut Reporter) -> Self {
        match export.format {
            Format::Dmat => Self::Dmat,
            Format::Glb => Self::Glb(Animation::of(export.bodies, z_up)),
            Format::Csv => {
                let table = csv::Writer::new(export.bodies, export.is_shared, export.order);
                let names = export.bodies.iter().map(|body| body.name_or("")).zip(table.names());
                let changed = names.filter(|(own, written)| own != *written).map(|(_, name)| format!("`{name:.40}`"));
                let changed = listed(changed);
                if !changed.is_empty() {
                    reporter.warn(format_args!("names that a table cannot hold or tell apart became {changed}"));
                }
                Self::Csv(table)
            }
        }
    }

    fn animate(&mut self, act: impl FnOnce(&mut Animation)) {
        if let Self::Glb(animation) = self {
            act(animation);
        }
    }
}
