//! What came of a job: the worst errors, and the page that plots each body's path, keys and error.

use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use gabion_formats::motion::Pose;

use crate::context::Context;
use crate::output::Outputs;
use crate::view::{self, Page};

/// The seconds at which a body's position has keys, and those at which its rotation has.
pub type KeyTimes = [Vec<f64>; 2];

/// A page shows this many bodies, and about this many frames of each.
const MAX_BODIES: usize = 100;
const MAX_MOMENTS: usize = 2000;
/// Past this many moments of one body, a stretch in which it comes or goes is left blank.
const MAX_MOMENTS_WITH_CHANGES: usize = 3 * MAX_MOMENTS;
const TITLES: [&str; 2] = ["Position error", "Rotation error (degrees)"];

/// A body over one frame, or over several: the first's time and pose, and the worst errors.
#[derive(Clone, Copy)]
struct Moment {
    time: f64,
    pose: Option<Pose>,
    errors: [f64; 2],
}

impl Moment {
    /// Merges with the last moment unless a new one `is_due`, but never so that an absence is lost.
    fn add_to(self, moments: &mut Vec<Self>, is_due: bool) {
        let is_full = moments.len() >= MAX_MOMENTS_WITH_CHANGES;
        match moments.last_mut() {
            Some(last) if !is_due && (is_full || last.pose.is_some() == self.pose.is_some()) => {
                (last.pose, last.errors) = (self.pose.and(last.pose), worse(last.errors, self.errors));
            }
            _ => moments.push(self),
        }
    }
}

fn worse([a, b]: [f64; 2], [c, d]: [f64; 2]) -> [f64; 2] {
    [a.max(c), b.max(d)]
}

fn shown_bodies(context: &Context) -> usize {
    if context.view.is_some() { MAX_BODIES } else { 0 }
}

pub struct Review {
    /// The largest distance, and the largest angle in degrees.
    pub worst: [f64; 2],
    /// The bounds to draw, if there are any.
    pub bounds: Option<[f64; 2]>,
    bodies: Vec<Vec<Moment>>,
    frames: usize,
    frames_per_moment: usize,
    is_compared: bool,
}

impl Review {
    pub fn new(frames: usize, bodies: usize, context: &Context) -> Self {
        let bodies = vec![Vec::new(); bodies.min(shown_bodies(context))];
        let frames_per_moment = frames.div_ceil(MAX_MOMENTS).max(1);
        Self { worst: [0.0; 2], bounds: None, bodies, frames: 0, frames_per_moment, is_compared: false }
    }

    /// Takes in a decoded frame, and the `recorded` one if that is known.
    pub fn add(&mut self, time: f64, decoded: &[Option<Pose>], recorded: Option<&[Option<Pose>]>) {
        let is_due = self.frames.is_multiple_of(self.frames_per_moment);
        for (body, pose) in decoded.iter().enumerate() {
            let pair = pose.as_ref().zip(recorded.and_then(|recorded| recorded[body].as_ref()));
            let errors = pair.map_or([0.0; 2], |(decoded, recorded)| decoded.error(recorded));
            self.worst = worse(self.worst, errors);
            if let Some(moments) = self.bodies.get_mut(body) {
                Moment { time, pose: *pose, errors }.add_to(moments, is_due);
            }
        }
        (self.frames, self.is_compared) = (self.frames + 1, recorded.is_some());
    }

    /// Takes in a body that comes or goes.
    pub fn add_between_frames(&mut self, time: f64, body: usize, pose: Option<Pose>) {
        if let Some(moments) = self.bodies.get_mut(body) {
            Moment { time, pose, errors: [0.0; 2] }.add_to(moments, moments.len() < MAX_MOMENTS_WITH_CHANGES);
        }
    }

    /// Writes the page, if one was asked for.
    pub fn write_page(
        &self,
        source: &Source<'_>,
        figures: &[(&str, &dyn Display)],
        context: &Context,
        outputs: &mut Outputs,
    ) -> Result<()> {
        let Some(path) = &context.view else { return Ok(()) };
        let mut page = Page::new(source.path.file_name().unwrap_or_default().display());
        if source.z_up {
            page.z_up();
        }
        page.figure("Bodies", source.bodies).figure("Frames", self.frames);
        page.figure("Position keys", source.key_counts[0]).figure("Rotation keys", source.key_counts[1]);
        figures.iter().for_each(|(name, value)| _ = page.figure(name, value));
        if self.is_compared {
            page.figure("Worst distance", format_args!("{:.3e}", self.worst[0]));
            page.figure("Worst angle", format_args!("{:.4}°", self.worst[1]));
        }
        if source.bodies > self.bodies.len() {
            page.note(format_args!("Only the first {} bodies are shown.", self.bodies.len()));
        }
        // The chooser opens on its first entry, which should be a body that does something.
        let mut bodies = Vec::from_iter(0..self.bodies.len());
        bodies.rotate_left(source.keys.iter().position(|keys| keys[0].len() + keys[1].len() > 4).unwrap_or(0));
        for body in bodies {
            self.draw(&mut page, body, &source.keys[body]);
        }
        outputs.write(path, |out| page.write(out))
    }

    fn draw(&self, page: &mut Page, body: usize, keys: &KeyTimes) {
        let (name, moments) = (format!("Body {body}"), &self.bodies[body]);
        for visit in moments.split(|moment| moment.pose.is_none()) {
            let path = || visit.iter().filter_map(|moment| Some(moment.pose?.position));
            page.layer("All paths", view::GREY).opacity(0.35).polyline(path());
            page.layer("Path", view::GREEN).only_for(&name).polyline(path());
        }
        for (channel, (title, colour)) in
            [("Position keys", view::ORANGE), ("Rotation keys", view::BLUE)].into_iter().enumerate()
        {
            let place = |time: &f64| moments.get(moments.partition_point(|moment| moment.time < time - 1e-6))?.pose;
            page.layer(title, colour)
                .only_for(&name)
                .points(keys[channel].iter().filter_map(place).map(|pose| pose.position));
            let plot =
                page.plot(&name, if self.is_compared { TITLES[channel] } else { ["Position", "Rotation"][channel] });
            plot.marks("keys", colour, keys[channel].iter().copied());
            if self.is_compared {
                plot.line("error", view::GREEN, moments.iter().map(|moment| [moment.time, moment.errors[channel]]));
                self.bounds.iter().for_each(|bounds| _ = plot.limit("bound", view::RED, bounds[channel]));
            } else {
                let parts = [("x", view::RED), ("y", view::GREEN), ("z", view::BLUE), ("w", view::GREY)];
                for (part, (title, colour)) in parts.into_iter().take(3 + channel).enumerate() {
                    let value = |pose: Pose| if channel == 0 { pose.position[part] } else { pose.rotation[part] };
                    plot.line(
                        title,
                        colour,
                        moments.iter().map(|moment| [moment.time, moment.pose.map_or(f64::NAN, value)]),
                    );
                }
            }
        }
    }
}

/// What a page is about.
pub struct Source<'a> {
    pub path: &'a Path,
    pub bodies: usize,
    /// The position keys of all bodies, and the rotation keys.
    pub key_counts: [usize; 2],
    /// Of the bodies that the page shows.
    keys: Vec<KeyTimes>,
    pub z_up: bool,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, bodies: impl Iterator<Item = KeyTimes>, z_up: bool, context: &Context) -> Self {
        let mut source = Self { path, bodies: 0, key_counts: [0; 2], keys: Vec::new(), z_up };
        for keys in bodies {
            source.bodies += 1;
            source.key_counts = [0, 1].map(|channel| source.key_counts[channel] + keys[channel].len());
            source.keys.extend((source.bodies <= shown_bodies(context)).then_some(keys));
        }
        source
    }
}
