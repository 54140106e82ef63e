//! A clip's poses in `f64` and in the world's coordinates, played in the number type that `--fixed` picks.

use std::mem::MaybeUninit;
use std::path::Path;

use anyhow::{Result, ensure};
use gabion_core::Q16;
use gabion_core::motion::{Clip, Cursor, Playback};
use gabion_formats::motion::Pose;

use super::clock::Clock;
use super::jumps::jump_ticks;
use super::review::Source;
use crate::context::Context;

pub struct Player<'a> {
    cursor: Cursor<'a>,
    fixed: bool,
    pub origin: [f64; 3],
    poses: Vec<Option<Pose>>,
}

impl<'a> Player<'a> {
    pub fn new(clip: &Clip<'a>, fixed: bool, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self> {
        ensure!(
            !fixed || clip.plays_fixed(),
            "Q16.16 cannot keep this clip's position error of {}: it needs at least 0.00005, and a scene within ±32767",
            clip.position_error()
        );
        let origin = clip.origin().map(|value| value as f64);
        Ok(Self { cursor: Cursor::new(clip, scratch)?, fixed, origin, poses: Vec::new() })
    }

    pub fn poses(&mut self, time: i64) -> Result<&[Option<Pose>]> {
        if self.fixed { self.play::<Q16>(time) } else { self.play::<f32>(time) }?;
        Ok(&self.poses)
    }

    pub fn pose(&self, body: u32, time: i64) -> Result<Option<Pose>> {
        if self.fixed { self.sample::<Q16>(body, time) } else { self.sample::<f32>(body, time) }
    }

    fn play<S: Playback>(&mut self, time: i64) -> Result<()> {
        let bodies = self.cursor.clip().body_count() as usize;
        let (mut positions, mut rotations) = (vec![[S::ZERO; 3]; bodies], vec![[S::ZERO; 4]; bodies]);
        let mut present = vec![0; bodies];
        self.cursor.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into())?;
        self.cursor.presence(time, present.as_mut_slice().into())?;
        let pose = |body: usize| (present[body] != 0).then(|| in_world(self.origin, positions[body], rotations[body]));
        self.poses.clear();
        self.poses.extend((0..bodies).map(pose));
        Ok(())
    }

    fn sample<S: Playback>(&self, body: u32, time: i64) -> Result<Option<Pose>> {
        let pose = self.cursor.clip().sample::<S>(body, time)?;
        Ok(pose.present.then(|| in_world(self.origin, pose.position, pose.rotation)))
    }
}

fn in_world<S: Playback>(origin: [f64; 3], position: [S; 3], rotation: [S; 4]) -> Pose {
    Pose {
        position: std::array::from_fn(|axis| origin[axis] + position[axis].to_f64()),
        rotation: rotation.map(S::to_f64),
    }
}

/// A clip's bodies and keys, for the report and the page.
pub fn source<'a>(path: &'a Path, clip: &Clip<'_>, z_up: bool, context: &Context) -> Source<'a> {
    let seconds = |tick| Clock { ticks_per_second: clip.ticks_per_second() }.seconds(tick);
    let keys =
        |body| [clip.position_keys(body).map(seconds).collect(), clip.rotation_keys(body).map(seconds).collect()];
    let mut source = Source::new(path, (0..clip.body_count()).map(keys), z_up, context);
    source.jumps =
        (0..source.played(context) as u32).map(|body| jump_ticks(clip, body).map(seconds).collect()).collect();
    source
}
