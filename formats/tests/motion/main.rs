//! The files of the motion module, as tools and people write them.

mod animation;
mod contacts;
mod dmat;
mod gltf;
mod gltf_files;
mod paper;
mod tables;
mod teleports;

use gabion_formats::motion::Pose;

fn fault<T: std::fmt::Debug>(result: gabion_formats::Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn about_z(angle: f64, position: [f64; 3]) -> Pose {
    Pose { position, rotation: [0.0, 0.0, (angle / 2.0).sin(), (angle / 2.0).cos()] }
}
