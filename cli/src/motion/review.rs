//! What came of a job: the worst errors, and the page that plays the bodies and plots each one's path, keys and error.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use gabion_formats::motion::Pose;

use super::film::{self, Film, jumps_between};
use super::upright::seems_z_up;
use crate::context::Context;
use crate::output::Outputs;
use crate::view::{self, Page};

/// The seconds at which a body's position has keys, and those at which its rotation has.
pub type KeyTimes = [Vec<f64>; 2];

/// A page plots this many bodies, and about this many frames of each, or of all together.
const MAX_BODIES: usize = 100;
const MAX_MOMENTS: usize = 2000;
const MAX_MOMENTS_IN_ALL: usize = 50_000;
/// Past this many times its share of moments, a stretch in which a body comes or goes is left blank.
const ROOM_FOR_CHANGES: usize = 3;
/// In letters.
const MAX_NAME_LENGTH: usize = 80;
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
    fn add_to(self, moments: &mut Vec<Self>, is_due: bool, share: usize) {
        let is_full = moments.len() >= ROOM_FOR_CHANGES * share;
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

/// `most`, if there is to be a page.
fn shown(most: usize, context: &Context) -> usize {
    if context.view.is_some() { most } else { 0 }
}

pub struct Review {
    /// The largest distance, and the largest angle in degrees.
    pub worst: [f64; 2],
    /// The bounds to draw, if there are any.
    pub bounds: Option<[f64; 2]>,
    bodies: Vec<Vec<Moment>>,
    film: Film,
    frames: usize,
    /// How many moments each body may have, and how many keys of a kind.
    share: usize,
    frames_per_moment: usize,
    is_compared: bool,
}

impl Review {
    pub fn new(frames: usize, bodies: usize, context: &Context) -> Self {
        let film = Film::new(frames, bodies.min(shown(film::MAX_BODIES, context)));
        let bodies = vec![Vec::new(); bodies.min(shown(MAX_BODIES, context))];
        let share = MAX_MOMENTS.min(MAX_MOMENTS_IN_ALL / bodies.len().max(1));
        let frames_per_moment = frames.div_ceil(share).max(1);
        Self { worst: [0.0; 2], bounds: None, bodies, film, frames: 0, share, frames_per_moment, is_compared: false }
    }

    /// Takes in a decoded frame, and the `recorded` one if that is known.
    pub fn add(&mut self, time: f64, decoded: &[Option<Pose>], recorded: Option<&[Option<Pose>]>) {
        let is_due = self.frames.is_multiple_of(self.frames_per_moment);
        for (body, pose) in decoded.iter().enumerate() {
            let pair = pose.as_ref().zip(recorded.and_then(|recorded| recorded[body].as_ref()));
            let errors = pair.map_or([0.0; 2], |(decoded, recorded)| decoded.error(recorded));
            self.worst = worse(self.worst, errors);
            self.film.add(Some(self.frames), time, body, *pose);
            if let Some(moments) = self.bodies.get_mut(body) {
                Moment { time, pose: *pose, errors }.add_to(moments, is_due, self.share);
            }
        }
        (self.frames, self.is_compared) = (self.frames + 1, recorded.is_some());
    }

    /// Takes in a body that comes or goes.
    pub fn add_between_frames(&mut self, time: f64, body: usize, pose: Option<Pose>) {
        self.film.add(None, time, body, pose);
        if let Some(moments) = self.bodies.get_mut(body) {
            let has_room = moments.len() < ROOM_FOR_CHANGES * self.share;
            Moment { time, pose, errors: [0.0; 2] }.add_to(moments, has_room, self.share);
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
        let tracks = Vec::from_iter((0..self.film.bodies()).map(|body| self.film.samples(body, source.jumps_of(body))));
        if source.z_up || seems_z_up(&tracks) {
            page.z_up();
        }
        page.figure(if source.is_shared { "Bodies at once" } else { "Bodies" }, source.bodies);
        page.figure("Frames", self.frames);
        page.figure("Position keys", source.key_counts[0]).figure("Rotation keys", source.key_counts[1]);
        figures.iter().for_each(|(name, value)| _ = page.figure(name, value));
        if self.is_compared {
            page.figure("Worst distance", format_args!("{:.3e}", self.worst[0]));
            page.figure("Worst angle", format_args!("{:.4}°", self.worst[1]));
        }
        self.note_omissions(&mut page, source);
        let names = source.labels(self.film.bodies());
        let played = page.layer("Bodies", view::palette(0));
        for (body, (name, samples)) in names.iter().zip(tracks).enumerate() {
            played.colour(view::palette(body)).track(name, samples);
        }
        // The chooser opens on its first entry, which should be a body that does something.
        let mut bodies = Vec::from_iter(0..self.bodies.len());
        bodies.rotate_left(source.keys.iter().position(|keys| keys[0].len() + keys[1].len() > 4).unwrap_or(0));
        for body in bodies {
            self.draw(&mut page, body, &names[body], source);
        }
        outputs.write(path, |out| page.write(out))
    }

    fn note_omissions(&self, page: &mut Page, source: &Source<'_>) {
        if source.bodies > self.film.bodies() {
            page.note(format_args!("Only the first {} bodies are played.", self.film.bodies()));
        }
        if source.bodies > self.bodies.len() {
            page.note(format_args!("Only the first {} bodies have paths and plots.", self.bodies.len()));
        }
        if self.film.stride > 1 {
            page.note(format_args!("One frame in {} is played; bodies go straight between those.", self.film.stride));
        }
        if source.keys.iter().flatten().any(|keys| keys.len() > self.share) {
            page.note(format_args!("At most {} of a body's keys of each kind are shown.", self.share));
        }
    }

    fn draw(&self, page: &mut Page, body: usize, name: &str, source: &Source<'_>) {
        let moments = &self.bodies[body];
        let thinned =
            |keys: &Vec<f64>| Vec::from_iter(keys.iter().copied().step_by(keys.len().div_ceil(self.share).max(1)));
        let keys = source.keys[body].each_ref().map(thinned);
        let travels = |from: &Moment, to: &Moment| {
            from.pose.and(to.pose).is_some() && !jumps_between(source.jumps_of(body), from.time, to.time)
        };
        // A layer takes far more of the page than a line, so all visits share two.
        let visits =
            moments.chunk_by(travels).map(|visit| visit.iter().filter_map(|moment| Some(moment.pose?.position)));
        let faint = page.layer("All paths", view::GREY).opacity(0.35);
        visits.clone().for_each(|visit| _ = faint.polyline(visit));
        let chosen = page.layer("Path", view::GREEN).only_for(name);
        visits.for_each(|visit| _ = chosen.polyline(visit));
        for (channel, (title, colour)) in
            [("Position keys", view::ORANGE), ("Rotation keys", view::BLUE)].into_iter().enumerate()
        {
            let place = |time: &f64| moments.get(moments.partition_point(|moment| moment.time < time - 1e-6))?.pose;
            page.layer(title, colour)
                .only_for(name)
                .points(keys[channel].iter().filter_map(place).map(|pose| pose.position));
            let plot =
                page.plot(name, if self.is_compared { TITLES[channel] } else { ["Position", "Rotation"][channel] });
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
    /// Whether those are places, which one body after another may have.
    pub is_shared: bool,
    /// The position keys of all bodies, and the rotation keys.
    pub key_counts: [usize; 2],
    /// Of the bodies that the page shows.
    keys: Vec<KeyTimes>,
    /// Each body's name. Where that is empty or missing, the page numbers it.
    pub names: Vec<String>,
    /// The rising times at which each body jumps. It may be shorter than the bodies.
    pub jumps: Vec<Vec<f64>>,
    pub z_up: bool,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, bodies: impl Iterator<Item = KeyTimes>, z_up: bool, context: &Context) -> Self {
        let mut source = Self {
            path,
            bodies: 0,
            is_shared: false,
            key_counts: [0; 2],
            keys: Vec::new(),
            names: Vec::new(),
            jumps: Vec::new(),
            z_up,
        };
        for keys in bodies {
            source.bodies += 1;
            source.key_counts = [0, 1].map(|channel| source.key_counts[channel] + keys[channel].len());
            source.keys.extend((source.bodies <= shown(MAX_BODIES, context)).then_some(keys));
        }
        source
    }

    /// How many of the bodies a page plays; none, if there is to be no page.
    pub fn played(&self, context: &Context) -> usize {
        self.bodies.min(shown(film::MAX_BODIES, context))
    }

    fn jumps_of(&self, body: usize) -> &[f64] {
        self.jumps.get(body).map_or(&[], Vec::as_slice)
    }

    /// What the page calls the first `count` bodies. The chooser tells them apart by it, so no two are the same.
    fn labels(&self, count: usize) -> Vec<String> {
        let mut taken = HashSet::new();
        let label = |body: usize| {
            let name = self.names.get(body).filter(|name| !name.is_empty());
            let mut label = name.map_or_else(|| format!("Body {body}"), |name| format!("{name:.MAX_NAME_LENGTH$}"));
            while !taken.insert(label.clone()) {
                label += &format!(" ({body})");
            }
            label
        };
        (0..count).map(label).collect()
    }
}
