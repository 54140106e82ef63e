//! Frames as a glTF animation, with a small cube for each body.

use std::io::{self, Write};

use super::quaternion::{add_scaled, canonical, dot};
use super::{Identity, Pose};
use crate::glb::{Glb, Primitive, Track};

/// Keys of one property, at times that rise.
#[derive(Clone, Debug)]
struct Keys<const N: usize> {
    seconds: Vec<f32>,
    values: Vec<[f32; N]>,
}

impl<const N: usize> Keys<N> {
    const EMPTY: Self = Self { seconds: Vec::new(), values: Vec::new() };

    /// Of a run of equal values only the ends are kept, so a body at rest is nearly free.
    fn push(&mut self, time: f32, value: [f32; N]) {
        if self.values.ends_with(&[value, value]) {
            self.pop();
        }
        self.append(time, value);
    }

    /// glTF's times are `f32` and must rise. So a second value at one time moves the first to the `f32` before, if that
    /// is free, and the two make a jump.
    fn append(&mut self, time: f32, value: [f32; N]) {
        if self.seconds.last() == Some(&time)
            && let Some(first) = self.pop().filter(|first| *first != value)
            && self.seconds.last().map_or(time > 0.0, |before| *before < time.next_down())
        {
            self.append(time.next_down(), first);
        }
        // Doubling would leave up to half of a large animation's memory unused.
        if self.seconds.len() == self.seconds.capacity() {
            let more = self.seconds.len() / 8 + 2;
            self.seconds.reserve_exact(more);
            self.values.reserve_exact(more);
        }
        self.seconds.push(time);
        self.values.push(value);
    }

    fn pop(&mut self) -> Option<[f32; N]> {
        self.seconds.pop().and(self.values.pop())
    }

    /// Keeps the last value until `time`.
    fn hold(&mut self, time: f32) {
        if let Some(&last) = self.values.last() {
            self.append(time, last);
        }
    }

    fn track(&self, path: &'static str, is_stepped: bool) -> Track<'_, N> {
        Track { path, is_stepped, seconds: &self.seconds, values: &self.values }
    }
}

/// glTF cannot hide a node, so a body that does not exist has a scale of zero.
const HIDDEN: [f32; 3] = [0.0; 3];
const SHOWN: [f32; 3] = [1.0; 3];

#[derive(Clone, Debug)]
struct Body {
    translations: Keys<3>,
    rotations: Keys<4>,
    scales: Keys<3>,
    name: String,
}

impl Body {
    fn is_shown(&self) -> bool {
        self.scales.values.last() == Some(&SHOWN)
    }

    fn hold(&mut self, time: f32) {
        self.translations.hold(time);
        self.rotations.hold(time);
    }

    fn push(&mut self, time: f32, pose: Option<Pose>) {
        let scale = if pose.is_some() { SHOWN } else { HIDDEN };
        if self.scales.values.is_empty() && time > 0.0 {
            self.scales.push(0.0, HIDDEN);
        }
        // It stands still until it is gone, and stays there until it is back.
        if self.scales.values.last() != Some(&scale) {
            self.hold(time);
        }
        self.scales.push(time, scale);
        let Some(Pose { position, rotation }) = pose else { return };
        // Blender interpolates the four numbers one by one, so a flip of sign would be a whirl.
        let last = self.rotations.values.last().map_or([0.0; 4], |last| last.map(f64::from));
        let rotation = canonical(rotation);
        let rotation = add_scaled([0.0; 4], rotation, if dot(rotation, last) < 0.0 { -1.0 } else { 1.0 });
        self.rotations.push(time, rotation.map(|part| part as f32));
        self.translations.push(time, position.map(|part| part as f32));
    }
}

/// An animation in the making. It starts at time 0, with the first frame.
#[derive(Clone, Debug)]
pub struct Animation {
    bodies: Vec<Body>,
    /// Those that may be shown. The others cost nothing while they are gone.
    shown: Vec<usize>,
    start: Option<f64>,
    /// The time of the last key, which rounding must not let a later one precede.
    latest: f32,
    z_up: bool,
}

impl Animation {
    /// With `z_up`, poses are turned from a world in which Z is up into glTF's, in which Y is.
    pub fn new(bodies: usize, z_up: bool) -> Self {
        Self::of(&Vec::from_iter((0..bodies as u64).map(Identity::unnamed)), z_up)
    }

    /// As [`new`](Self::new), for bodies that may have names.
    pub fn of(bodies: &[Identity], z_up: bool) -> Self {
        let body = |body: &Identity| Body {
            translations: Keys::EMPTY,
            rotations: Keys::EMPTY,
            scales: Keys::EMPTY,
            name: body.name_or("body "),
        };
        Self { bodies: bodies.iter().map(body).collect(), shown: Vec::new(), start: None, latest: 0.0, z_up }
    }

    /// Adds a frame. A body vanishes at the first frame without it, and appears at the first with it, both at once.
    pub fn push(&mut self, time: f64, poses: &[Option<Pose>]) {
        self.push_present(time, &Pose::present(poses));
    }

    /// As [`push`](Self::push), from the bodies that exist, which are in order.
    pub fn push_present(&mut self, time: f64, present: &[(usize, Pose)]) {
        self.move_to(time);
        for body in std::mem::take(&mut self.shown) {
            if present.binary_search_by_key(&body, |(body, _)| *body).is_err() {
                self.push_body(time, body, None);
            }
        }
        present.iter().for_each(|&(body, pose)| self.push_body(time, body, Some(pose)));
    }

    /// Makes a body wait where it is until `time`, so that it jumps to the pose that it is given for then.
    pub fn hold(&mut self, time: f64, body: usize) {
        self.move_to(time);
        self.bodies.get_mut(body).into_iter().for_each(|body| body.hold(self.latest));
    }

    fn move_to(&mut self, time: f64) {
        self.latest = self.latest.max((time - *self.start.get_or_insert(time)) as f32);
    }

    /// Adds one body's pose between frames.
    pub fn push_body(&mut self, time: f64, body: usize, pose: Option<Pose>) {
        self.move_to(time);
        self.shown.extend(pose.map(|_| body));
        let turned = |Pose { position: [a, b, c], rotation: [x, y, z, w] }| Pose {
            position: [a, c, -b],
            rotation: [x, z, -y, w],
        };
        if let Some(body) = self.bodies.get_mut(body) {
            body.push(self.latest, if self.z_up { pose.map(turned) } else { pose });
        }
    }

    /// Writes a GLB file. Each body is a node of its name, or `body N`, whose cube has edges of length `size`.
    pub fn write(&self, out: &mut dyn Write, size: f64) -> io::Result<()> {
        self.clone().finish(out, size)
    }

    /// As [`write`](Self::write), without the memory for a copy.
    pub fn finish(mut self, out: &mut dyn Write, size: f64) -> io::Result<()> {
        // The animation lasts to the last frame even if nothing does.
        self.bodies.iter_mut().filter(|body| !body.is_shown()).for_each(|body| body.push(self.latest, None));
        let corners: [[f32; 3]; 8] =
            std::array::from_fn(|corner| std::array::from_fn(|axis| ((corner >> axis & 1) as f32 - 0.5) * size as f32));
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);

        let (mut glb, mut cube) = (Glb::default(), Primitive::new(&corners, triangles.as_flattened()));
        cube.material = Some(glb.material("body", [245, 158, 66]));
        let mesh = glb.mesh("body", &[cube]);
        let mut floats = Vec::new();
        for Body { translations, rotations, scales, name } in &self.bodies {
            let node = glb.node(name, mesh);
            // A viewer that does not play shows the first frame.
            let position = translations.values.first().map_or(Pose::IDENTITY.position, |first| first.map(f64::from));
            let rotation = rotations.values.first().map_or(Pose::IDENTITY.rotation, |first| first.map(f64::from));
            glb.place(node, position, rotation, scales.values.first().unwrap_or(&SHOWN).map(f64::from));
            floats.extend(glb.describe(node, &translations.track("translation", false)));
            floats.extend(glb.describe(node, &rotations.track("rotation", false)));
            if scales.values.contains(&HIDDEN) {
                floats.extend(glb.describe(node, &scales.track("scale", true)));
            }
        }
        glb.write_followed_by(&floats, out)
    }
}
