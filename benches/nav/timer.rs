//! The program that `released` builds against version 1.0.0. It works on the files of its current folder.
//!
//! | Arguments | Reads | Prints |
//! |---|---|---|
//! | `bake` size, origin, spacing | `grid`, and writes `blob` | the seconds and the bytes |
//! | `fly` passes, radius | `blob`, `trips` | the mean seconds, then each length, or NaN for no path |

use std::fs;

use gabion_core::nav::World;
use gabion_core::voxel::{BitGrid, Lattice, Window};

use crate::common::read_numbers;
use crate::flier::{AMPLE_SCRATCH, Flier, PASSES, time_bake};

pub fn main() {
    let job = std::env::args().nth(1).expect("a job");
    let numbers = Vec::from_iter(std::env::args().skip(2).map(|word| word.parse::<f32>().expect("a number")));
    match (&*job, &*numbers) {
        ("bake", &[width, height, depth, x, y, z, spacing]) => {
            let window = Window::of_size([width, height, depth].map(|side| side as u32));
            let grid = BitGrid::new(window, read_numbers("grid", u64::from_le_bytes)).expect("a grid");
            let (seconds, blob) = time_bake(PASSES, &grid, &Lattice { origin: [x, y, z], spacing });
            fs::write("blob", &blob).expect("room for the blob");
            println!("{seconds} {}", blob.len());
        }
        ("fly", &[passes, radius]) => {
            let (blob, coordinates) = (fs::read("blob").expect("a blob"), read_numbers("trips", f32::from_le_bytes));
            let (world, trips) = (World::open(&blob).expect("a world"), coordinates.as_chunks().0.as_chunks().0);
            let (mean, lengths) = Flier::new(&world, radius, AMPLE_SCRATCH).time_trips(passes as usize, trips);
            println!("{mean}");
            lengths.iter().for_each(|length| println!("{}", length.unwrap_or(f32::NAN)));
        }
        _ => panic!("no such job: {job} {numbers:?}"),
    }
}
