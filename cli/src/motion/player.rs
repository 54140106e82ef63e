//! A clip's poses in `f64` and in the world's coordinates, played in the number type that `--fixed` picks.

use std::mem::MaybeUninit;

use anyhow::{Result, ensure};
use gabion_core::Q16;
use gabion_core::motion::{Clip, Cursor, Playback};
use gabion_formats::motion::Pose;

use super::clock::Clock;
use super::review::KeyTimes;

pub struct Player<'a> {
    cursor: Cursor<'a>,
    fixed: bool,
    pub origin: [f64; 3],
}

impl<'a> Player<'a> {
    pub fn new(clip: &Clip<'a>, fixed: bool, scratch: &'a mut [MaybeUninit<u8>]) -> Result<Self> {
        ensure!(
            !fixed || clip.plays_fixed(),
            "Q16.16 cannot keep this clip's position error of {}: it needs at least 0.00005, and a scene within ±32767",
            clip.position_error()
        );
        Ok(Self { cursor: Cursor::new(clip, scratch)?, fixed, origin: clip.origin().map(|value| value as f64) })
    }

    pub fn poses(&mut self, time: i64) -> Vec<Option<Pose>> {
        if self.fixed { self.poses_in::<Q16>(time) } else { self.poses_in::<f32>(time) }
    }

    fn poses_in<S: Playback>(&mut self, time: i64) -> Vec<Option<Pose>> {
        let bodies = self.cursor.clip().body_count() as usize;
        let (mut positions, mut rotations) = (vec![[S::ZERO; 3]; bodies], vec![[S::ZERO; 4]; bodies]);
        let mut present = vec![0; bodies];
        let played = self.cursor.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into());
        played
            .and(self.cursor.presence(time, present.as_mut_slice().into()))
            .expect("the type and the sizes were checked");
        let pose = |body: usize| Pose {
            position: std::array::from_fn(|axis| self.origin[axis] + positions[body][axis].to_f64()),
            rotation: rotations[body].map(S::to_f64),
        };
        (0..bodies).map(|body| (present[body] != 0).then(|| pose(body))).collect()
    }
}

/// When each body has keys.
pub fn key_times(clip: &Clip<'_>) -> Vec<KeyTimes> {
    let seconds = |tick| Clock { ticks_per_second: clip.ticks_per_second() }.seconds(tick);
    let keys =
        |body| [clip.position_keys(body).map(seconds).collect(), clip.rotation_keys(body).map(seconds).collect()];
    (0..clip.body_count()).map(keys).collect()
}
