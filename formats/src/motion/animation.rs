//! Frames as a glTF animation, with a small cube for each body.

use std::io::{self, Write};

use super::Pose;
use super::quaternion::{add_scaled, canonical, dot};
use crate::glb::{Glb, Primitive};

/// Keys of one property. Of a run of equal values only the ends are kept, so a body at rest is nearly free.
#[derive(Clone, Debug)]
struct Track<const N: usize> {
    seconds: Vec<f32>,
    values: Vec<[f32; N]>,
}

impl<const N: usize> Track<N> {
    const EMPTY: Self = Self { seconds: Vec::new(), values: Vec::new() };

    fn push(&mut self, time: f32, value: [f64; N]) {
        let value = value.map(|part| part as f32);
        // glTF's times are `f32` and must rise, so hours into a clip two frames can fall together.
        if self.seconds.last() == Some(&time) || self.values.ends_with(&[value, value]) {
            self.seconds.pop();
            self.values.pop();
        }
        self.seconds.push(time);
        self.values.push(value);
    }
}

/// An animation in the making. It starts at time 0, with the first frame.
#[derive(Debug)]
pub struct Animation {
    /// Each body's translation, rotation and scale.
    bodies: Vec<(Track<3>, Track<4>, Track<3>)>,
    start: Option<f64>,
    z_up: bool,
}

impl Animation {
    /// With `z_up`, poses are turned from a world in which Z is up into glTF's, in which Y is.
    pub fn new(bodies: usize, z_up: bool) -> Self {
        Self { bodies: vec![(Track::EMPTY, Track::EMPTY, Track::EMPTY); bodies], start: None, z_up }
    }

    /// Adds a frame. A body that does not exist shrinks to nothing.
    pub fn push(&mut self, time: f64, poses: &[Option<Pose>]) {
        let time = (time - *self.start.get_or_insert(time)) as f32;
        for ((translations, rotations, scales), pose) in self.bodies.iter_mut().zip(poses) {
            scales.push(time, [f64::from(pose.is_some()); 3]);
            let Some(Pose { position: [a, b, c], rotation: [x, y, z, w] }) = *pose else { continue };
            let (position, rotation) = if self.z_up { ([a, c, -b], [x, z, -y, w]) } else { ([a, b, c], [x, y, z, w]) };
            // Blender interpolates the four numbers one by one, so a flip of sign would be a whirl.
            let (rotation, last) =
                (canonical(rotation), rotations.values.last().map_or([0.0; 4], |last| last.map(f64::from)));
            rotations.push(time, add_scaled([0.0; 4], rotation, if dot(rotation, last) < 0.0 { -1.0 } else { 1.0 }));
            translations.push(time, position);
        }
    }

    /// Writes a GLB file. Each body is a node named `body N`, whose cube has edges of length `size`.
    pub fn write(&self, out: &mut dyn Write, size: f64) -> io::Result<()> {
        let corners: [[f32; 3]; 8] =
            std::array::from_fn(|corner| std::array::from_fn(|axis| ((corner >> axis & 1) as f32 - 0.5) * size as f32));
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);

        let (mut glb, mut cube) = (Glb::default(), Primitive::new(&corners, triangles.as_flattened()));
        cube.material = Some(glb.material("body", [245, 158, 66]));
        let mesh = glb.mesh("body", &[cube]);
        for (body, (translations, rotations, scales)) in self.bodies.iter().enumerate() {
            let node = glb.node(&format!("body {body}"), mesh);
            if let (Some(position), Some(rotation)) = (translations.values.first(), rotations.values.first()) {
                glb.place(node, position.map(f64::from), rotation.map(f64::from), [1.0; 3]);
            }
            glb.animate_translation(node, &translations.seconds, &translations.values);
            glb.animate_rotation(node, &rotations.seconds, &rotations.values);
            if scales.values.contains(&[0.0; 3]) {
                glb.animate_scale(node, &scales.seconds, &scales.values);
            }
        }
        glb.write(out)
    }
}
