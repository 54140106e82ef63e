//! The program that `seek` builds against version 1.0.0. It works on the files of its current folder.
//!
//! | Argument | Reads | Prints |
//! |---|---|---|
//! | `record` | `times`, `positions`, `rotations`, and writes `clip` | the bytes |
//! | `seek` | `clip` | the seconds of each way to seek |

use std::fs;

use crate::seeker::{record, time_seeks};

pub fn main() {
    match &*std::env::args().nth(1).expect("a job") {
        "record" => {
            let (positions, rotations) = (read("positions", f32::from_le_bytes), read("rotations", f32::from_le_bytes));
            let clip = record(&read("times", i64::from_le_bytes), positions.as_chunks().0, rotations.as_chunks().0);
            fs::write("clip", &clip).expect("room for the clip");
            println!("{}", clip.len());
        }
        "seek" => time_seeks(&fs::read("clip").expect("a clip")).iter().for_each(|seconds| println!("{seconds}")),
        job => panic!("no such job: {job}"),
    }
}

fn read<T, const N: usize>(name: &str, from_bytes: fn([u8; N]) -> T) -> Vec<T> {
    fs::read(name).expect(name).as_chunks().0.iter().copied().map(from_bytes).collect()
}
