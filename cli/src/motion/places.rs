//! Gives the bodies of a recording their places, which are what the core calls bodies.
//!
//! Where places are shared, all is decided from the frames so far, as a stream needs it to be.

use anyhow::{Result, ensure};
use gabion_core::motion::{Label, MAX_BODIES, MAX_NAME_BYTES};
use gabion_formats::motion::{Pose, Spool};

use crate::reporter::Reporter;

/// Up to this many poses, present or not, every body of a clip keeps its index, as version 1.0.0 had it.
const MAX_UNSHARED_POSES: usize = 1 << 23;
/// An empty place takes time too, so a small file could otherwise stand for any amount of work.
const MAX_SPARSE_POSES: f64 = 5e8;
/// Neither limit holds if one pose in this many is present.
const SPARSENESS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Each body has the place of its number.
    None,
    /// A body takes the first place that is free, and its label has its number.
    ByNumber,
    /// The same, but bodies are numbered as they appear: later rows of a long table could change their own numbers.
    ByAppearance,
}

impl Sharing {
    pub fn of(recording: &Spool, is_stream: bool, is_asked: bool) -> Self {
        let poses = recording.times().len().saturating_mul(recording.bodies());
        let is_sparse = poses > MAX_UNSHARED_POSES.max(recording.poses().saturating_mul(SPARSENESS));
        if is_stream && recording.is_long() {
            Self::ByAppearance
        } else if is_asked || recording.bodies() > MAX_BODIES as usize || (is_sparse && !is_stream) {
            Self::ByNumber
        } else {
            Self::None
        }
    }
}

/// Refuses too many frames of places that are mostly empty.
pub fn check_filled(frames: f64, places: usize, poses: f64) -> Result<()> {
    ensure!(
        frames * places as f64 <= MAX_SPARSE_POSES.max(SPARSENESS as f64 * poses),
        "{frames:.0} frames with up to {places} bodies at once leave nearly every frame empty; the limit is \
         {MAX_SPARSE_POSES:.0} poses, absent ones included, unless a quarter of them are present"
    );
    Ok(())
}

/// Each body's name, as a label can hold it.
pub fn label_names(recording: &Spool, reporter: &mut Reporter) -> Vec<String> {
    let (names, most) =
        (|| (0..recording.bodies()).map(|body| recording.name(body).unwrap_or_default()), MAX_NAME_BYTES);
    let mut long = names().filter(|name| name.len() > most as usize);
    if let Some(first) = long.next() {
        let count = long.count() + 1;
        reporter.warn(format_args!("{count} of the names are cut to {most} bytes, the first of them `{first:.40}…`"));
    }
    names().map(|name| name[..name.floor_char_boundary(most as usize)].to_owned()).collect()
}

/// Who is where, frame after frame.
#[derive(Clone)]
pub struct Places<'a> {
    sharing: Sharing,
    names: &'a [String],
    /// For each body that has had a place: the last one, and its label's number.
    homes: Vec<Option<(usize, u64)>>,
    appeared: u64,
    /// For each place: the body that had it last, and its pose in this frame.
    pub bodies: Vec<usize>,
    pub poses: Vec<Option<Pose>>,
    /// Those that this frame brings.
    pub labels: Vec<Label<'a>>,
}

/// What the places come to over a whole recording.
pub struct Needs {
    pub places: u32,
    /// The most in one packet.
    pub labels: usize,
}

impl<'a> Places<'a> {
    /// There is a name, which may be empty, for each body.
    pub fn new(sharing: Sharing, names: &'a [String]) -> Self {
        let (homes, bodies, poses, labels) = (vec![None; names.len()], Vec::new(), Vec::new(), Vec::new());
        Self { sharing, names, homes, appeared: 0, bodies, poses, labels }
    }

    /// Moves on to the next frame, in which these bodies exist.
    pub fn take(&mut self, present: &[(usize, Pose)]) {
        self.labels.clear();
        self.poses.fill(None);
        if self.sharing == Sharing::None && self.bodies.is_empty() {
            (0..self.names.len()).for_each(|body| self.give(body, body));
        }
        let mut homeless = Vec::new();
        for &(body, pose) in present {
            match self.homes[body] {
                Some((place, _)) if self.bodies[place] == body => self.poses[place] = Some(pose),
                _ => homeless.push((body, pose)),
            }
        }
        let mut place = 0;
        for (body, pose) in homeless {
            place += self.poses[place..].iter().take_while(|pose| pose.is_some()).count();
            self.give(place, body);
            self.poses[place] = Some(pose);
        }
    }

    /// The place may be the next new one.
    fn give(&mut self, place: usize, body: usize) {
        let first_number = if self.sharing == Sharing::ByAppearance { self.appeared } else { body as u64 };
        self.appeared += u64::from(self.homes[body].is_none());
        let id = self.homes[body].map_or(first_number, |(_, id)| id);
        self.homes[body] = Some((place, id));
        let is_new = place == self.bodies.len();
        if is_new {
            self.bodies.push(body);
            self.poses.push(None);
        }
        self.bodies[place] = body;
        // A body's own number is no name, and a place without a label stands for the body of its index.
        let name = if self.names[body] == id.to_string() { "" } else { &self.names[body] };
        if !(is_new && id == place as u64 && name.is_empty()) {
            self.labels.push(Label { body: place as u32, id, name: name.as_bytes() });
        }
    }

    pub fn needs(mut self, recording: &mut Spool, packet_frames: usize) -> Result<Needs> {
        let (frames, poses) = (recording.times().len(), recording.poses());
        let check = |places: usize| {
            ensure!(places <= MAX_BODIES as usize, "at most {MAX_BODIES} bodies can exist at once, and {places} do");
            check_filled(frames as f64, places, poses as f64)
        };
        if self.sharing == Sharing::None {
            check(self.names.len())?;
            return Ok(Needs { places: self.names.len() as u32, labels: self.names.len() });
        }
        let (mut labels, mut most) = (0, 0);
        recording.play_present(|frame, _, present| {
            self.take(present);
            labels = self.labels.len() + if frame.is_multiple_of(packet_frames) { 0 } else { labels };
            most = most.max(labels);
            check(self.bodies.len())
        })?;
        Ok(Needs { places: self.bodies.len().max(1) as u32, labels: most })
    }
}
