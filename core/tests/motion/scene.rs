//! Recordings to test with, and the measure of their error, in `f64`.

use gabion_core::motion::{
    ABSENT, Clip, Cursor, Encoder, EncoderOptions, Frame, Playback, Pose, TELEPORTED, cursor_scratch_size,
    encoder_output_size, encoder_scratch_size,
};
use gabion_core::{Error, Q16};

pub const SECOND: i64 = 7_200_000;
pub const TICKS: i64 = SECOND / 60;
pub const IDENTITY: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub position: [f64; 3],
    pub rotation: [f64; 4],
    pub flags: u8,
}

pub fn at(position: [f64; 3], rotation: [f64; 4]) -> State {
    State { position, rotation, flags: 0 }
}

/// A turn by the length of `vector`, about it.
pub fn turn(vector: [f64; 3]) -> [f64; 4] {
    let angle = length(vector);
    let [x, y, z] = vector.map(|part| if angle == 0.0 { 0.0 } else { part / angle * (angle / 2.0).sin() });
    [x, y, z, (angle / 2.0).cos()]
}

pub fn product([x, y, z, w]: [f64; 4], [a, b, c, d]: [f64; 4]) -> [f64; 4] {
    [
        w * a + x * d + y * c - z * b,
        w * b + y * d + z * a - x * c,
        w * c + z * d + x * b - y * a,
        w * d - x * a - y * b - z * c,
    ]
}

pub fn length(vector: [f64; 3]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    length([a[0] - b[0], a[1] - b[1], a[2] - b[2]])
}

pub fn degrees_between([x, y, z, w]: [f64; 4], other: [f64; 4]) -> f64 {
    let [x, y, z, w] = product(other, [-x, -y, -z, w]);
    2.0 * length([x, y, z]).atan2(w.abs()).to_degrees()
}

pub fn widen<S: Playback>(pose: Pose<S>) -> State {
    let flags = if pose.present { 0 } else { ABSENT };
    State { position: pose.position.map(S::to_f64), rotation: pose.rotation.map(S::to_f64), flags }
}

pub fn bounds(position_error: f32, rotation_error: f32) -> EncoderOptions {
    let mut options = EncoderOptions::default();
    (options.position_error, options.rotation_error) = (position_error, rotation_error);
    options
}

pub struct Random(pub u64);

impl Random {
    /// From 0 to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 ^ self.0 >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.unit() * items.len() as f64) as usize]
    }

    pub fn vector(&mut self, size: f64) -> [f64; 3] {
        [(); 3].map(|()| (2.0 * self.unit() - 1.0) * size)
    }
}

pub struct Scene {
    pub times: Vec<i64>,
    pub frames: Vec<Vec<State>>,
}

impl Scene {
    /// One body at 60 frames a second.
    pub fn of(frames: usize, state: impl Fn(f64) -> State) -> Self {
        let times = (0..frames as i64).map(|frame| frame * TICKS).collect();
        Self { times, frames: (0..frames).map(|frame| vec![state(frame as f64)]).collect() }
    }

    /// Bodies that now and then change what they do: rest, fly, spin, tumble, jitter, jump, vanish, touch.
    pub fn wild(seed: u64, frames: usize, bodies: usize, size: f64) -> Self {
        let mut random = Random(seed);
        let (jitter, mut time) = (random.pick(&[0.0, 0.0, 1e-5, 0.9]), random.pick(&[0, -5 * SECOND, 1 << 60]));
        let pauses = random.pick(&[0.0, 0.01]);
        let mut scene = Self { times: Vec::new(), frames: vec![Vec::new(); frames] };
        for _ in 0..frames {
            scene.times.push(time);
            time += (TICKS as f64 * (1.0 - jitter * random.unit())) as i64;
            time += if random.unit() < pauses { random.pick(&[SECOND, 290 * SECOND, 1 << 31, 1 << 40]) } else { 0 };
        }
        (0..bodies).for_each(|_| scene.add_wild_body(&mut random, size));
        scene
    }

    fn add_wild_body(&mut self, random: &mut Random, size: f64) {
        let mut state = at(random.vector(size / 2.0), turn(random.vector(3.0)));
        let ([mut velocity, mut pull, mut spin, mut twist], mut noise) = ([[0.0; 3]; 4], 0.0);
        let (restless, mut before) = (random.pick(&[0.004, 0.03, 0.3]), self.times[0]);
        for (frame, &time) in self.frames.iter_mut().zip(&self.times) {
            if frame.is_empty() && time == before || random.unit() < restless {
                let scales = [&[0.0, 1e-4, 1e-2][..], &[0.0, 1e-5], &[0.0, 0.02, 0.4, 1.7], &[0.0, 0.0, 1e-5, 0.01]];
                [velocity, pull, spin, twist] =
                    scales.map(|scales| (random.pick(scales), random.vector(1.0))).map(|(s, v)| v.map(|v| v * s));
                (noise, state.flags) = (random.pick(&[0.0, 0.0, 0.0, 1e-6, 3e-4]), random.pick(&[0, 0, 0, 0, 1, 2]));
                state.position = random.pick(&[state.position, state.position, Random(random.0).vector(size / 2.0)]);
            }
            let step = ((time - before) as f64 / TICKS as f64).min(2.0);
            for axis in 0..3 {
                state.position[axis] = (state.position[axis] + velocity[axis] * step * size).clamp(-size, size);
                (velocity[axis], spin[axis]) = (velocity[axis] + pull[axis] * step, spin[axis] + twist[axis] * step);
            }
            (state.rotation, before) = (product(turn(spin.map(|part| part * step)), state.rotation), time);
            let (shake, scale) = (random.vector(noise), random.pick(&[1.0, -1.0, 1.003, -0.99]));
            let position = [0, 1, 2].map(|axis| state.position[axis] + shake[axis] * size);
            frame.push(State {
                position,
                rotation: product(turn(shake), state.rotation).map(|part| part * scale),
                ..state
            });
        }
    }

    /// Flags about one pose in `rarity` as a teleport.
    pub fn with_teleports(mut self, seed: u64, rarity: f64) -> Self {
        let mut random = Random(seed);
        for state in self.frames.iter_mut().flatten() {
            state.flags |= if random.unit() * rarity < 1.0 { TELEPORTED } else { 0 };
        }
        self
    }

    /// The frames whose ticks are among `times`.
    pub fn only(&self, times: &[i64]) -> Self {
        let frame = |time| self.frames[self.times.binary_search(time).unwrap()].clone();
        Self { times: times.to_vec(), frames: times.iter().map(frame).collect() }
    }

    pub fn record(&self, options: &EncoderOptions) -> Vec<u8> {
        self.record_flushing(options, |_| false).concat()
    }

    /// The pieces that the encoder gave, with a flush after each frame that `flushes` names.
    pub fn record_flushing(&self, options: &EncoderOptions, flushes: impl Fn(usize) -> bool) -> Vec<Vec<u8>> {
        let bodies = self.frames[0].len() as u32;
        let mut scratch = Box::new_uninit_slice(encoder_scratch_size(bodies));
        let mut encoder = Encoder::new(bodies, options, &mut scratch).unwrap();
        let (mut output, mut pieces) = (vec![0xA5; encoder_output_size(bodies)], Vec::new());
        let mut keep = |bytes: &[u8]| pieces.extend((!bytes.is_empty()).then(|| bytes.to_vec()));
        for frame in 0..self.times.len() {
            let count = self.with_frame(frame, |frame| encoder.push(frame, &mut output)).unwrap();
            keep(&output[..count]);
            let count = if flushes(frame) { encoder.flush(&mut output).unwrap() } else { 0 };
            keep(&output[..count]);
        }
        let count = encoder.finish(&mut output).unwrap();
        keep(&output[..count]);
        pieces
    }

    pub fn with_frame<T>(&self, frame: usize, act: impl FnOnce(&Frame<'_>) -> T) -> T {
        let states = &self.frames[frame];
        let positions = Vec::from_iter(states.iter().map(|state| state.position.map(|part| part as f32)));
        let rotations = Vec::from_iter(states.iter().map(|state| state.rotation.map(|part| part as f32)));
        let flags = Vec::from_iter(states.iter().map(|state| state.flags));
        act(&Frame {
            time: self.times[frame],
            positions: positions[..].into(),
            rotations: rotations[..].into(),
            flags: &flags,
        })
    }

    /// Holds a clip of the whole scene to its bounds.
    #[track_caller]
    pub fn check<'a>(&self, bytes: &'a [u8]) -> Clip<'a> {
        let clip = self.check_cut_off(bytes);
        assert_eq!((clip.is_complete(), clip.frame_count() as usize), (true, self.times.len()));
        clip
    }

    /// Holds every frame that the clip has to its bounds, in each number type that it should play in.
    #[track_caller]
    pub fn check_cut_off<'a>(&self, bytes: &'a [u8]) -> Clip<'a> {
        let clip = Clip::open(bytes).unwrap();
        let (error, frames) = (clip.position_error(), &self.frames[..clip.frame_count() as usize]);
        let present = frames.iter().flatten().filter(|state| state.flags & ABSENT == 0);
        let is_in_range = present.flat_map(|state| state.position).all(|part| part.abs() as f32 <= 32767.0 - error);
        assert_eq!(clip.plays_fixed(), (5e-5..=1000.0).contains(&error) && is_in_range);
        self.check_in::<f32>(&clip);
        if clip.plays_fixed() {
            self.check_in::<Q16>(&clip);
        }
        clip
    }

    fn check_in<S: Playback>(&self, clip: &Clip<'_>) {
        let mut scratch = Box::new_uninit_slice(cursor_scratch_size(clip.body_count()));
        let mut cursor = Cursor::new(clip, &mut scratch).unwrap();
        for (frame, &time) in (0..clip.frame_count()).zip(&self.times) {
            assert_eq!(clip.frame_time(frame), Some(time));
            self.check_frame(
                frame as usize,
                &play::<S>(&mut cursor, time),
                [clip.position_error(), clip.rotation_error()],
            );
        }
    }

    /// Holds the poses of one frame to the bounds.
    #[track_caller]
    pub fn check_frame<S: Playback>(&self, frame: usize, poses: &[Pose<S>], [distance_bound, degrees_bound]: [f32; 2]) {
        assert_eq!(poses.len(), self.frames[frame].len());
        for (body, (state, &pose)) in self.frames[frame].iter().zip(poses).enumerate() {
            let (decoded, expected) = (widen(pose), if pose.present { *state } else { at([0.0; 3], IDENTITY) });
            let errors =
                [distance(decoded.position, expected.position), degrees_between(decoded.rotation, expected.rotation)];
            let is_within = errors[0] <= distance_bound.into() && errors[1] <= degrees_bound.into();
            assert!(is_within && decoded.flags == state.flags & ABSENT, "frame {frame}, body {body}: {errors:?}");
            assert!((decoded.rotation.iter().map(|part| part * part).sum::<f64>() - 1.0).abs() < 1e-4);
        }
    }
}

pub fn play<S: Playback>(cursor: &mut Cursor<'_>, time: i64) -> Vec<Pose<S>> {
    let bodies = cursor.bodies().len();
    let (mut positions, mut rotations, mut present) =
        (vec![[S::ONE; 3]; bodies], vec![[S::ONE; 4]; bodies], vec![9; bodies]);
    cursor.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into()).unwrap();
    cursor.presence(time, present.as_mut_slice().into()).unwrap();
    (0..bodies)
        .map(|body| Pose { position: positions[body], rotation: rotations[body], present: present[body] == 1 })
        .collect()
}

/// Body 0 at a time counted in frames.
pub fn sample(clip: &Clip<'_>, frame: f64) -> State {
    widen(clip.sample::<f32>(0, (frame * TICKS as f64) as i64).unwrap())
}

/// A call's bytes, with just the room that it asks for. What is in the output beforehand must not matter.
pub fn written(mut call: impl FnMut(&mut [u8]) -> Result<usize, Error>) -> Result<Vec<u8>, Error> {
    let needed = match call(&mut [0x5A; 7]) {
        Err(Error::OutputTooSmall { needed }) => needed,
        other => return other.map(|size| vec![0; size]),
    };
    let mut output = vec![0xA5; needed];
    assert_eq!(call(&mut output), Ok(needed));
    Ok(output)
}

pub fn frame_times(clip: &Clip<'_>) -> Vec<i64> {
    (0..clip.frame_count()).map(|frame| clip.frame_time(frame).unwrap()).collect()
}

/// Each of `times`, and some ticks between it and the next.
pub fn with_times_between(times: &[i64]) -> Vec<i64> {
    let between = times.windows(2).flat_map(|pair| [pair[0], pair[0] + 1, pair[0].midpoint(pair[1]), pair[1] - 1]);
    between.chain(times.last().copied()).collect()
}
