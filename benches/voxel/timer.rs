//! The program that `peers` builds against version 1.0.0. It takes a resolution, reads `vertices` and `triangles` in
//! its current folder, and prints the seconds of the surface and of the solid.

use std::time::Instant;

use gabion_core::voxel::{Mesh, Mode};

use crate::common::read_numbers;
use crate::job::Job;

pub fn main() {
    let resolution = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("a resolution");
    let (vertices, triangles) =
        (read_numbers("vertices", f32::from_ne_bytes), read_numbers("triangles", u32::from_ne_bytes));
    for mode in [Mode::Surface, Mode::Solid] {
        let mut job = Job::new(Mesh::new(vertices.as_chunks().0, triangles.as_chunks().0), mode, resolution, 1);
        let (begun, mut samples) = (Instant::now(), Vec::new());
        while samples.len() < 5 || begun.elapsed().as_secs_f64() < 0.5 {
            let start = Instant::now();
            job.run();
            samples.push(start.elapsed());
        }
        println!("{}", samples.iter().min().expect("a sample").as_secs_f64());
    }
}
