//! A whole recording in memory.

use std::path::Path;

use super::dmat::Matrix;
use super::quaternion::{Quaternion, add_scaled, dot, turn_between};
use super::roster::Roster;
use super::spool::Spool;
use crate::{Error, Result};

/// The most poses to hold in memory for a table whose bodies are mostly absent.
const MAX_SPARSE_POSES: usize = 1 << 23;

/// Where a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: [f64; 3],
    /// `x, y, z, w`.
    pub rotation: Quaternion,
}

/// The order of a body's seven numbers in a file that does not name them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// `qx qy qz qw px py pz`.
    #[default]
    RotationFirst,
    /// `px py pz qx qy qz qw`.
    PositionFirst,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0] };

    pub fn from_numbers(numbers: [f64; 7], order: Order) -> Self {
        let (([x, y, z, w, a, b, c], Order::RotationFirst) | ([a, b, c, x, y, z, w], Order::PositionFirst)) =
            (numbers, order);
        Self { position: [a, b, c], rotation: [x, y, z, w] }
    }

    pub fn to_numbers(self, order: Order) -> [f64; 7] {
        let Self { position: [a, b, c], rotation: [x, y, z, w] } = self;
        match order {
            Order::RotationFirst => [x, y, z, w, a, b, c],
            Order::PositionFirst => [a, b, c, x, y, z, w],
        }
    }

    /// The pose of each of this many `bodies`, from those that exist, which are in order.
    pub fn of_all(present: &[(usize, Self)], bodies: usize) -> impl Iterator<Item = Option<Self>> {
        let mut present = present.iter().peekable();
        (0..bodies).map(move |body| present.next_if(|(own, _)| *own == body).map(|(_, pose)| *pose))
    }

    /// The bodies that exist in a frame.
    pub fn present(poses: &[Option<Self>]) -> Vec<(usize, Self)> {
        poses.iter().enumerate().filter_map(|(body, pose)| Some((body, (*pose)?))).collect()
    }

    /// The distance to another pose, and the angle in degrees.
    pub fn error(&self, other: &Self) -> [f64; 2] {
        let offset = add_scaled(self.position, other.position, -1.0);
        [dot(offset, offset).sqrt(), turn_between(self.rotation, other.rotation).1.to_degrees()]
    }
}

/// Frames of the same bodies, with finite numbers, rising times and quaternions of a length near 1.
///
/// It takes 64 bytes a pose; a [`Spool`] takes none.
#[derive(Clone, Debug)]
pub struct Recording {
    times: Vec<f64>,
    /// Frame by frame, then body by body; `None` while a body does not exist.
    poses: Vec<Option<Pose>>,
    pub(super) roster: Roster,
}

/// The same motion is equal under any names.
impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        self.times == other.times && self.poses == other.poses
    }
}

impl Recording {
    /// Checks the frames. `poses` holds the same number of bodies for each time.
    pub fn new(times: Vec<f64>, poses: Vec<Option<Pose>>) -> Result<Self> {
        if times.is_empty() || poses.is_empty() || !poses.len().is_multiple_of(times.len()) {
            return Err(Error::new("the recording has no frame, or no body"));
        }
        let recording = Self { roster: Roster::unnamed(poses.len() / times.len()), times, poses };
        for (frame, (time, poses)) in recording.frames().enumerate() {
            check_frame(&recording.times[..frame], time, poses).map_err(Error::new)?;
        }
        Ok(recording)
    }

    /// Reads what [`Spool::read`] does.
    pub fn read(path: &Path, order: Order) -> Result<Self> {
        Self::unwind(Spool::read(path, order)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn unwind(mut spool: Spool) -> Result<Self> {
        spool.check_filled(MAX_SPARSE_POSES)?;
        let mut poses = Vec::with_capacity(spool.times().len() * spool.bodies());
        spool.play(|_, _, frame| {
            poses.extend_from_slice(frame);
            Ok::<_, Error>(())
        })?;
        Ok(Self { times: spool.times, poses, roster: spool.roster })
    }

    /// Each column is a frame: its time, then seven numbers for each body.
    pub fn from_matrix(matrix: &Matrix, order: Order) -> Result<Self> {
        check_rows(matrix.rows)?;
        let bodies = matrix.columns().flat_map(|column| column[1..].as_chunks().0);
        let poses = bodies.map(|numbers| Some(Pose::from_numbers(*numbers, order))).collect();
        Self::new(matrix.columns().map(|column| column[0]).collect(), poses)
    }

    pub fn bodies(&self) -> usize {
        self.poses.len() / self.times.len()
    }

    /// In seconds.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// Each frame's time, and its bodies.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (f64, &[Option<Pose>])> {
        self.times.iter().copied().zip(self.poses.chunks_exact(self.bodies()))
    }

    /// One body in each frame.
    pub fn body(&self, body: usize) -> impl Iterator<Item = Option<Pose>> {
        self.frames().map(move |(_, poses)| poses[body])
    }
}

/// Whether the columns of a matrix can be frames.
pub(super) fn check_rows(rows: usize) -> Result<()> {
    if rows % 7 == 1 {
        return Ok(());
    }
    Err(Error::new(format_args!(
        "a recording has a row of times and 7 rows for each body, but this has {rows} rows (the header is `columns rows`)"
    )))
}

/// Checks the frame that follows those at the `earlier` times.
pub(super) fn check_frame(earlier: &[f64], time: f64, poses: &[Option<Pose>]) -> std::result::Result<(), String> {
    let frame = earlier.len();
    if !time.is_finite() {
        return Err(format!("frame {frame}: the time is {time}"));
    }
    if let Some(before) = earlier.last().filter(|before| time <= **before) {
        let fault = if time < *before { "runs backward" } else { "stands still" };
        return Err(format!("frame {frame}: time {fault} for every body, from {before} to {time}"));
    }
    let mut present = poses.iter().enumerate().filter_map(|(body, pose)| Some((body, pose.as_ref()?)));
    present
        .try_for_each(|(body, pose)| check_pose(pose).map_err(|fault| format!("frame {frame}, body {body}: {fault}")))
}

pub(super) fn check_pose(&Pose { position, rotation }: &Pose) -> std::result::Result<(), String> {
    if let Some(number) = position.iter().chain(&rotation).find(|number| !number.is_finite()) {
        return Err(format!("a number is {number}"));
    }
    let length = dot(rotation, rotation).sqrt();
    if !(0.5..=2.0).contains(&length) {
        return Err(format!("the quaternion's length is {length:.3}, not 1; are the numbers in another order?"));
    }
    Ok(())
}
